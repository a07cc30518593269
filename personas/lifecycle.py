"""Acts that move a persona through its life: begun, finished, approved, copied, handed over, retired."""

from django.db.models import QuerySet

from campaigns.acts import Turn, act
from campaigns.models import Audience, Campaign, Seat
from toolkit.refusals import Refusal

from . import ledger
from .access import run_persona
from .hooks import hooks_of, house_rules_of
from .models import Persona, Portrait

PERSONA_LIMIT = 1000
IMPORTED = "imported"

Status = Persona.Status


@act
def begin(turn: Turn, name: str) -> None:
    build = hooks_of(turn.campaign.game).new_build(turn.campaign)
    persona = add_persona(turn, name=name, build_json=build.model_dump_json())
    ledger.record(turn, persona, "begun", f"{turn.seat} began {persona}.", on_table=False)


@act
def copy(turn: Turn, persona_id: int) -> None:
    """The copy is unfinished. It has the same purchases at today's prices, and no points or advances."""
    original = _players_persona(turn, persona_id)
    hooks = hooks_of(turn.campaign.game)
    build = hooks.refreshed(hooks.tidied(original.build.model_copy(update={"advances": ()})), turn.campaign)
    kept = {name: getattr(original, name) for name in ("gear", "notes", "private_notes", "portrait_digest")}
    persona = add_persona(
        turn, name=f"{original.name[:73]} (copy)", build_json=build.model_dump_json(), **kept
    )
    if original.portrait_digest:
        Portrait.objects.create(persona=persona, jpeg=original.portrait.jpeg)
    kind = IMPORTED if _came_from_a_file(original) else "begun"
    ledger.record(turn, persona, kind, f"{turn.seat} copied {original}.", on_table=False)


def add_persona(turn: Turn, **fields: object) -> Persona:
    if turn.campaign.personas.exclude(status__in=Persona.PUT_AWAY).count() >= PERSONA_LIMIT:
        raise Refusal(f"A campaign holds at most {PERSONA_LIMIT} sheets that are not retired.")
    turn.redraw = True
    return turn.campaign.personas.create(seat=turn.seat, **fields)


@act
def finish(turn: Turn, persona_id: int) -> None:
    persona = run_persona(turn.seat, persona_id, Status.DRAFT)
    if persona.sheet.missing:
        raise Refusal(" ".join(persona.sheet.missing))
    persona.review_note = ""
    if needs_approval(persona) and not turn.seat.is_guide:
        _move(
            turn,
            persona,
            Status.SUBMITTED,
            f"{turn.seat} sent {persona} for approval.",
            audience=Audience.PRIVATE,
        )
    else:
        _bring_into_play(turn, persona, f"{persona} joined the party.")


def needs_approval(persona: Persona) -> bool:
    rules = house_rules_of(persona.campaign)
    return bool(persona.sheet.problems) or rules.needs_approval or _came_from_a_file(persona)


def _came_from_a_file(persona: Persona) -> bool:
    """Such a build brings its own prices, so breaking no rule proves nothing."""
    return persona.ledger.order_by("pk").values_list("entry__kind", flat=True).first() == IMPORTED


@act
def approve(turn: Turn, persona_id: int, shown_digest: str) -> None:
    turn.seat.require_guide()
    persona = run_persona(turn.seat, persona_id, Status.SUBMITTED)
    if shown_digest != persona.build_digest:
        raise Refusal(f"{persona} has changed since this page was drawn. Reload it.")
    exceptions = ", with exceptions" if persona.sheet.problems else ""
    _bring_into_play(turn, persona, f"{turn.seat} approved {persona}{exceptions}.")


def _bring_into_play(turn: Turn, persona: Persona, text: str) -> None:
    persona.exceptions = persona.sheet.problems
    # Coming back from a rebuild refills nothing.
    points = {} if persona.points else hooks_of(turn.campaign.game).opening_points(persona.sheet)
    _move(turn, persona, Status.READY, text, points=points)


@act
def send_back(turn: Turn, persona_id: int, note: str) -> None:
    """The guide returns or reopens a persona. A player can take back one that is still waiting."""
    allowed = (Status.SUBMITTED, Status.READY) if turn.seat.is_guide else (Status.SUBMITTED,)
    persona = _players_persona(turn, persona_id, *allowed)
    persona.review_note = note if turn.seat.is_guide else ""
    text = f"{turn.seat} sent {persona} back to the builder. {persona.review_note}".strip()
    _move(turn, persona, Status.DRAFT, text, audience=Audience.PRIVATE)


@act
def retire(turn: Turn, persona_id: int) -> None:
    persona = run_persona(turn.seat, persona_id, Status.READY, Status.DRAFT)
    if persona.status == Status.READY:
        _move(turn, persona, Status.RETIRED, f"{persona} retired.")
    else:
        _move(turn, persona, Status.SHELVED, f"{turn.seat} set {persona} aside.", on_table=False)


@act
def bring_back(turn: Turn, persona_id: int) -> None:
    persona = run_persona(turn.seat, persona_id, Status.RETIRED, Status.SHELVED)
    if persona.status == Status.RETIRED:
        _move(turn, persona, Status.READY, f"{persona} came back to the party.")
    else:
        _move(turn, persona, Status.DRAFT, f"{turn.seat} took {persona} up again.", on_table=False)


@act
def hand_over(turn: Turn, persona_id: int, seat_id: int) -> None:
    persona = _players_persona(turn, persona_id)
    heir = playing_seats(turn.campaign).filter(pk=seat_id).first()
    if not heir:
        raise Refusal("Choose someone who plays in this campaign.")
    if heir.pk != persona.seat_id:
        text = f"{turn.seat} handed {persona} from {persona.seat} to {heir}."
        persona.seat = heir
        _move(turn, persona, Status(persona.status), text, on_table=persona.status == Status.READY)


def playing_seats(campaign: Campaign) -> QuerySet[Seat]:
    return campaign.seats.present().exclude(role=Seat.Role.SPECTATOR).select_related("user")


def _players_persona(turn: Turn, persona_id: int, *statuses: Persona.Status) -> Persona:
    persona = run_persona(turn.seat, persona_id, *statuses)
    if persona.is_npc:
        raise Refusal(f"That is for players' sheets, and {persona} is an NPC.")
    return persona


def _move(
    turn: Turn,
    persona: Persona,
    status: Persona.Status,
    text: str,
    *,
    points: dict[str, int] | None = None,
    audience: Audience | None = None,
    on_table: bool = True,
) -> None:
    persona.status = status
    persona.save(update_fields=["status", "seat", "review_note", "exceptions"])
    ledger.record(turn, persona, "status", text, points=points, audience=audience, on_table=on_table)
    turn.redraw = True
