"""Acts that move a persona through its life: begun, finished, approved, copied, handed over, retired."""

from django.db.models import QuerySet

from campaigns.acts import Acting, act
from campaigns.models import Audience, Campaign, Seat
from toolkit.refusals import Refusal

from . import ledger
from .access import controlled_persona
from .entries import Begun, SheetImport, StatusChange
from .hooks import house_rules_of, persona_hooks
from .models import Persona, Portrait

PERSONA_LIMIT = 1000

Status = Persona.Status


@act
def begin(acting: Acting, name: str) -> None:
    build = persona_hooks(acting.campaign.game).new_build(acting.campaign)
    persona = add_persona(acting, name=name, build_json=build.model_dump_json())
    ledger.record(acting, persona, Begun(), f"{acting.seat} began {persona}.")


@act
def copy(acting: Acting, persona_id: int) -> None:
    """The copy is unfinished. It has the same purchases at today's prices, and no points or advances."""
    original = _players_persona(acting, persona_id)
    hooks = persona_hooks(acting.campaign.game)
    build = hooks.refreshed(hooks.tidied(original.build.but(advances=())), acting.campaign)
    kept = {name: getattr(original, name) for name in ("gear", "notes", "private_notes", "portrait_digest")}
    persona = add_persona(
        acting, name=f"{original.name[:73]} (copy)", build_json=build.model_dump_json(), **kept
    )
    if original.portrait_digest:
        Portrait.objects.create(persona=persona, jpeg=original.portrait.jpeg)
    kind = SheetImport if _came_from_a_file(original) else Begun
    ledger.record(acting, persona, kind(), f"{acting.seat} copied {original}.", on_table=False)


def add_persona(acting: Acting, **fields: object) -> Persona:
    if acting.campaign.personas.exclude(status__in=Persona.PUT_AWAY).count() >= PERSONA_LIMIT:
        raise Refusal(f"A campaign holds at most {PERSONA_LIMIT} sheets that are not retired.")
    acting.redraw = True
    return acting.campaign.personas.create(seat=acting.seat, **fields)


@act
def finish(acting: Acting, persona_id: int) -> None:
    persona = controlled_persona(acting.seat, persona_id, Status.DRAFT)
    if persona.sheet.missing:
        raise Refusal(" ".join(persona.sheet.missing))
    persona.review_note = ""
    if needs_approval(persona) and not acting.seat.is_guide:
        _move(
            acting,
            persona,
            Status.SUBMITTED,
            f"{acting.seat} sent {persona} for approval.",
            audience=Audience.PRIVATE,
        )
    else:
        _bring_into_play(acting, persona, f"{persona} joined the party.")


def needs_approval(persona: Persona) -> bool:
    rules = house_rules_of(persona.campaign)
    return bool(persona.sheet.problems) or rules.needs_approval or _came_from_a_file(persona)


def _came_from_a_file(persona: Persona) -> bool:
    """Such a build brings its own prices, so breaking no rule proves nothing."""
    return persona.ledger.order_by("pk").values_list("entry__kind", flat=True).first() == SheetImport.kind


@act
def approve(acting: Acting, persona_id: int, shown_digest: str) -> None:
    acting.seat.require_guide()
    persona = controlled_persona(acting.seat, persona_id, Status.SUBMITTED)
    if shown_digest != persona.build_digest:
        raise Refusal(f"{persona} has changed since this page was drawn. Reload it.")
    exceptions = ", with exceptions" if persona.sheet.problems else ""
    _bring_into_play(acting, persona, f"{acting.seat} approved {persona}{exceptions}.")


def _bring_into_play(acting: Acting, persona: Persona, text: str) -> None:
    persona.exceptions = persona.sheet.problems
    # Coming back from a rebuild refills nothing.
    points = {} if persona.points else persona_hooks(acting.campaign.game).opening_points(persona.sheet)
    _move(acting, persona, Status.READY, text, points=points)


@act
def send_back(acting: Acting, persona_id: int, note: str) -> None:
    """The guide returns or reopens a persona. A player can take back one that is still waiting."""
    allowed = (Status.SUBMITTED, Status.READY) if acting.seat.is_guide else (Status.SUBMITTED,)
    persona = _players_persona(acting, persona_id, *allowed)
    persona.review_note = note if acting.seat.is_guide else ""
    text = f"{acting.seat} sent {persona} back to the builder. {persona.review_note}".strip()
    _move(acting, persona, Status.DRAFT, text, audience=Audience.PRIVATE)


@act
def retire(acting: Acting, persona_id: int) -> None:
    persona = controlled_persona(acting.seat, persona_id, Status.READY, Status.DRAFT)
    if persona.status == Status.READY:
        _move(acting, persona, Status.RETIRED, f"{persona} retired.")
    else:
        _move(acting, persona, Status.SHELVED, f"{acting.seat} set {persona} aside.", on_table=False)


@act
def bring_back(acting: Acting, persona_id: int) -> None:
    persona = controlled_persona(acting.seat, persona_id, Status.RETIRED, Status.SHELVED)
    if persona.status == Status.RETIRED:
        _move(acting, persona, Status.READY, f"{persona} came back to the party.")
    else:
        _move(acting, persona, Status.DRAFT, f"{acting.seat} took {persona} up again.", on_table=False)


@act
def hand_over(acting: Acting, persona_id: int, heir: int) -> None:
    persona = _players_persona(acting, persona_id)
    if not (seat := playing_seats(acting.campaign).filter(pk=heir).first()):
        raise Refusal("Choose someone who plays in this campaign.")
    if seat.pk != persona.seat_id:
        text = f"{acting.seat} handed {persona} from {persona.seat} to {seat}."
        persona.seat = seat
        _move(acting, persona, Status(persona.status), text, on_table=persona.status == Status.READY)


def playing_seats(campaign: Campaign) -> QuerySet[Seat]:
    return campaign.seats.present().exclude(role=Seat.Role.SPECTATOR).select_related("user")


def _players_persona(acting: Acting, persona_id: int, *statuses: Persona.Status) -> Persona:
    persona = controlled_persona(acting.seat, persona_id, *statuses)
    if persona.is_npc:
        raise Refusal(f"That is for players' sheets, and {persona} is an NPC.")
    return persona


def _move(
    acting: Acting,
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
    ledger.record(acting, persona, StatusChange(), text, points=points, audience=audience, on_table=on_table)
    acting.redraw = True
