"""The guide's acts on the table as a whole: game sessions and the current Difficulty."""

from collections.abc import Sequence

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from campaigns.acts import Act, act
from campaigns.cards import whole_card
from campaigns.models import Campaign
from campaigns.scheduling import attendees_of, next_number, take_up_plan
from personas import ledger
from personas.entries import Lapse
from personas.hooks import house_rules_of, persona_hooks
from personas.ledger_effects import Effect, Step
from personas.models import LedgerLine, Persona
from personas.models.personas import NOTE_FIELDS
from toolkit.refusals import Refusal
from toolkit.text import listed, number

from .awards import give
from .entries import DifficultyChange, SessionChange
from .voids_and_corrections import strike_out


@act
def open_session(act: Act, title: str) -> None:
    act.seat.require_guide()
    campaign = act.campaign
    if campaign.open_session:
        raise Refusal(f"{campaign.open_session} is already open.")
    planned_title = take_up_plan(campaign)
    campaign.open_session = campaign.sessions.create(
        number=next_number(campaign), title=title or planned_title
    )
    campaign.save(update_fields=["open_session"])
    act.log(SessionChange(), f"{campaign.open_session} begins")
    act.redraw = True


def lapsing_points(campaign: Campaign) -> dict[Persona, dict[str, int]]:
    """What each persona would lose if the session ended now."""
    return {persona: lost for persona in _unsettled(campaign) if (lost := _lapsing(persona))}


def _unsettled(campaign: Campaign) -> list[Persona]:
    """Those whose ledgers have moved since a session last ended."""
    newest = LedgerLine.objects.filter(persona=OuterRef("pk")).order_by("-pk").values("effect")[:1]
    personas = campaign.personas.with_points().annotate(effect=Subquery(newest)).defer(*NOTE_FIELDS)
    return [
        each for each in personas.order_by("pk") if each.points and not vars(each)["effect"].get("shows_all")
    ]


def _most_kept(persona: Persona) -> dict[str, int]:
    return persona_hooks(persona.campaign.game).most_kept(persona.sheet)


def _lapsing(persona: Persona) -> dict[str, int]:
    held = persona.points
    return {kind: held[kind] - most for kind, most in _most_kept(persona).items() if held[kind] > most}


def _ending(persona: Persona) -> Effect:
    """Even where nothing lapses now, as a later void may give back what then would have."""
    lapses = tuple(Step(kind=kind, most=most) for kind, most in _most_kept(persona).items())
    return Effect(steps=lapses, shows_all=True)


@act
def end_session(act: Act, session_id: int, xp: int | None = None, persona_ids: Sequence[int] = ()) -> None:
    """`xp` is a parting award to each of these personas."""
    act.seat.require_guide()
    campaign, session = act.campaign, act.campaign.open_session
    if not session or session.pk != session_id:
        raise Refusal("That session has already ended.")
    if xp:
        if not persona_ids:
            raise Refusal("Choose who gets the XP, or leave it empty.")
        give(act, list(persona_ids), "xp", xp)
    hooks, unsettled = persona_hooks(campaign.game), _unsettled(campaign)
    lapsing = {persona: lost for persona in unsettled if (lost := _lapsing(persona))}
    for persona, lost in lapsing.items():
        text = (
            f"{persona} lost {listed(hooks.worded(lost))} held above the pool, which lapsed with the session."
        )
        ledger.record(act, persona, Lapse(), text, points=_ending(persona))
    ending = act.log(SessionChange(), f"{session} ends")
    with act.in_bulk():
        for persona in unsettled:
            if persona not in lapsing:
                ledger.post(act, ending, persona, _ending(persona))
    session.attendees.set(attendees_of(session))
    session.ended_at = timezone.now()
    session.save(update_fields=["ended_at"])
    campaign.open_session = None
    campaign.save(update_fields=["open_session"])
    act.redraw = True


@act
def reopen_session(act: Act, session_id: int) -> None:
    """For one ended by accident. What lapsed comes back."""
    act.seat.require_guide()
    campaign, session = act.campaign, act.campaign.sessions.order_by("number").last()
    if campaign.open_session_id or not session or session.pk != session_id:
        raise Refusal("Only the latest session can be reopened, and only while none is open.")
    session.ended_at, campaign.open_session = None, session
    session.save(update_fields=["ended_at"])
    campaign.save(update_fields=["open_session"])
    ending = campaign.entries.filter(session=session, kind=SessionChange.kind).latest("number")
    ledger.strike(act, act.log(SessionChange(), f"{session} goes on"), [ending])
    for lapse in map(whole_card, campaign.entries.filter(session=session, kind=Lapse.kind)):
        if not lapse.is_void:
            strike_out(act, lapse, f"Given back with the reopened session: {lapse.entry.text}", "Given back")
    act.redraw = True


@act
def set_difficulty(act: Act, difficulty: int) -> None:
    act.seat.require_guide()
    campaign = act.campaign
    if difficulty != campaign.difficulty:
        campaign.difficulty = difficulty
        campaign.save(update_fields=["difficulty"])
        name = house_rules_of(campaign).steps.get(difficulty)
        act.log(DifficultyChange(), f"Difficulty is {number(difficulty)}{f', {name}' if name else ''}.")
        act.redraw = True
