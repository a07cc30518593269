"""Acts that move a persona through its life: begun, finished, approved, copied, handed over, retired."""

from typing import Any

from django.db.models import QuerySet

from campaigns.acts import Act, act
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
def begin(act: Act, name: str) -> None:
    build = persona_hooks(act.campaign.game).new_build(act.campaign)
    persona = add_persona(act, name=name, build_json=build.model_dump_json())
    ledger.record(act, persona, Begun(), f"{act.seat} began {persona}.")


@act
def copy(act: Act, persona_id: int) -> None:
    """The copy is unfinished. It has the same purchases at today's prices, and no points or advances."""
    original = _players_persona(act, persona_id)
    hooks = persona_hooks(act.campaign.game)
    build = hooks.refreshed(hooks.tidied(original.build.but(advances=())), act.campaign)
    kept = {name: getattr(original, name) for name in ("gear", "notes", "private_notes", "portrait_digest")}
    persona = add_persona(
        act, name=f"{original.name[:73]} (copy)", build_json=build.model_dump_json(), **kept
    )
    if original.portrait_digest:
        Portrait.objects.create(persona=persona, jpeg=original.portrait.jpeg)
    kind = SheetImport if _came_from_a_file(original) else Begun
    ledger.record(act, persona, kind(), f"{act.seat} copied {original}.", on_table=False)


def add_persona(act: Act, **fields: object) -> Persona:
    if act.campaign.personas.exclude(status__in=Persona.PUT_AWAY).count() >= PERSONA_LIMIT:
        raise Refusal(f"A campaign holds at most {PERSONA_LIMIT} sheets that are not retired.")
    act.redraw = True
    return act.campaign.personas.create(seat=act.seat, **fields)


@act
def finish(act: Act, persona_id: int) -> None:
    persona = controlled_persona(act.seat, persona_id, Status.DRAFT)
    if persona.sheet.missing:
        raise Refusal(" ".join(persona.sheet.missing))
    persona.review_note = ""
    if needs_approval(persona) and not act.seat.is_guide:
        text = f"{act.seat} sent {persona} for approval."
        _move(act, persona, Status.SUBMITTED, text, audience=Audience.PRIVATE)
    else:
        _bring_into_play(act, persona, f"{persona} joined the party.")


def needs_approval(persona: Persona) -> bool:
    rules = house_rules_of(persona.campaign)
    return bool(persona.sheet.problems) or rules.needs_approval or _came_from_a_file(persona)


def _came_from_a_file(persona: Persona) -> bool:
    """Such a build brings its own prices, so breaking no rule proves nothing."""
    return persona.ledger.order_by("pk").values_list("entry__kind", flat=True).first() == SheetImport.kind


@act
def approve(act: Act, persona_id: int, shown_digest: str) -> None:
    act.seat.require_guide()
    persona = controlled_persona(act.seat, persona_id, Status.SUBMITTED)
    if shown_digest != persona.build_digest:
        raise Refusal(f"{persona} has changed since this page was drawn. Reload it.")
    exceptions = ", with exceptions" if persona.sheet.problems else ""
    _bring_into_play(act, persona, f"{act.seat} approved {persona}{exceptions}.")


def _bring_into_play(act: Act, persona: Persona, text: str) -> None:
    persona.exceptions = persona.sheet.problems
    # Coming back from a rebuild refills nothing.
    points = {} if persona.points else persona_hooks(act.campaign.game).opening_points(persona.sheet)
    _move(act, persona, Status.READY, text, points=points)


@act
def send_back(act: Act, persona_id: int, note: str) -> None:
    """The guide returns or reopens a persona. A player can take back one that is still waiting."""
    allowed = (Status.SUBMITTED, Status.READY) if act.seat.is_guide else (Status.SUBMITTED,)
    persona = _players_persona(act, persona_id, *allowed)
    persona.review_note = note if act.seat.is_guide else ""
    text = f"{act.seat} sent {persona} back to the builder. {persona.review_note}".strip()
    _move(act, persona, Status.DRAFT, text, audience=Audience.PRIVATE)


@act
def retire(act: Act, persona_id: int) -> None:
    persona = controlled_persona(act.seat, persona_id, Status.READY, Status.DRAFT)
    if persona.status == Status.READY:
        _move(act, persona, Status.RETIRED, f"{persona} retired.")
    else:
        _move(act, persona, Status.SHELVED, f"{act.seat} set {persona} aside.", on_table=False)


@act
def bring_back(act: Act, persona_id: int) -> None:
    persona = controlled_persona(act.seat, persona_id, Status.RETIRED, Status.SHELVED)
    if persona.status == Status.RETIRED:
        _move(act, persona, Status.READY, f"{persona} came back to the party.")
    else:
        _move(act, persona, Status.DRAFT, f"{act.seat} took {persona} up again.", on_table=False)


@act
def hand_over(act: Act, persona_id: int, heir: int) -> None:
    persona = _players_persona(act, persona_id)
    if not (seat := playing_seats(act.campaign).filter(pk=heir).first()):
        raise Refusal("Choose someone who plays in this campaign.")
    if seat.pk != persona.seat_id:
        text = f"{act.seat} handed {persona} from {persona.seat} to {seat}."
        persona.seat = seat
        _move(act, persona, Status(persona.status), text, on_table=persona.status == Status.READY)


def playing_seats(campaign: Campaign) -> QuerySet[Seat]:
    return campaign.seats.present().exclude(role=Seat.Role.SPECTATOR).select_related("user")


def _players_persona(act: Act, persona_id: int, *statuses: Persona.Status) -> Persona:
    persona = controlled_persona(act.seat, persona_id, *statuses)
    if persona.is_npc:
        raise Refusal(f"That is for players' sheets, and {persona} is an NPC.")
    return persona


def _move(act: Act, persona: Persona, status: Persona.Status, text: str, **recorded: Any) -> None:
    persona.status = status
    persona.save(update_fields=["status", "seat", "review_note", "exceptions"])
    ledger.record(act, persona, StatusChange(), text, **recorded)
    act.redraw = True
