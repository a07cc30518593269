"""Attack, dodge and damage. The answer to an attack goes on its card, and fills the health boxes."""

from dataclasses import asdict, dataclass
from functools import cached_property

from campaigns.acts import Act, act
from campaigns.cards import Card, assemble, whole_card
from campaigns.entries import Void
from campaigns.models import Audience, Campaign, Entry, Seat
from campaigns.request_cache import once_a_revision
from personas import ledger
from personas.access import playing_persona
from personas.ledger_effects import Step
from personas.models import Persona
from rolls.dice import OPEN_ROLL, RollMode
from rolls.entries import FightChange, RollData
from rolls.voids_and_corrections import strike_out
from toolkit.refusals import Refusal
from toolkit.text import counted

from ..entries import Answer, AttackRoll, Correction, DodgeRoll, Hit, NewDay, Rest
from .dice_pools import Choice, Plan, condition_of, plan_dodge
from .skill_rolls import log_throw, never_blind, require_checked, settle, throw, throw_chosen, uncalled
from .targeting import Aim, target_of, usual_attack

# An attack waits for its answer for this many log entries, so that finding those that wait stays quick.
REACH = 300

_BEARING_ON_BLOWS = [
    each.kind for each in (AttackRoll, DodgeRoll, Hit, Correction, Void, FightChange, Rest, NewDay)
]


@dataclass(frozen=True)
class Blow:
    """An attack that has a target, would fill a box, and no answer yet."""

    card: Card

    @property
    def number(self) -> int:
        return self.card.entry.number

    @cached_property
    def attack(self) -> AttackRoll:
        return self.card.read(AttackRoll)

    def dodge_plan(self, target: Persona) -> Plan:
        return plan_dodge(condition_of(target), self.attack.dodge_difficulty)

    def is_unseen_by(self, target: Persona) -> bool:
        """Its target's player is then told that it came, and nothing of who made it or how."""
        return not target.is_npc and self.card.entry.audience != Audience.TABLE


@once_a_revision
def waiting_blows(campaign: Campaign) -> list[Blow]:
    recent = campaign.entries.filter(number__gt=campaign.revision - REACH, kind__in=_BEARING_ON_BLOWS)
    return _waiting_among(assemble(recent.order_by("number")))


def is_waiting(attack: Card, campaign: Campaign) -> bool:
    """Only later entries can end the wait, so an attack that has just been made needs no query."""
    is_newest = attack.entry.number == campaign.revision
    blows = _waiting_among([attack]) if is_newest else waiting_blows(campaign)
    return any(blow.number == attack.entry.number for blow in blows)


def _waiting_among(roots: list[Card]) -> list[Blow]:
    standing = [card for root in roots if not root.is_void for card in root.walk() if not card.is_void]
    waiting: dict[int, Blow] = {}
    for card in sorted(standing, key=lambda card: card.entry.number):
        entry, blow = card.entry, Blow(card)
        if entry.kind == AttackRoll.kind and blow.attack.target and blow.attack.boxes():
            waiting[entry.number] = blow
        elif entry.kind in (DodgeRoll.kind, Hit.kind):
            waiting.pop(entry.read(Answer).answers, None)
        elif entry.kind == NewDay.kind or (entry.kind == FightChange.kind and entry.read(FightChange).ends):
            waiting.clear()
        elif entry.kind == Rest.kind:
            rested = entry.read(Rest).personas
            waiting = {number: blow for number, blow in waiting.items() if blow.attack.target not in rested}
    return list(waiting.values())


def blow_at(seat: Seat, target: Persona, number: int) -> Blow:
    for blow in waiting_blows(seat.campaign):
        if (blow.number, blow.attack.target) == (number, target.pk):
            return blow
    raise Refusal(f"That attack is no longer waiting for {target}'s answer.")


def answers_to(attack: Card) -> list[Card]:
    """Those that stand, on its card or, if it was secret, on their own."""
    entry = attack.entry
    if entry.kind != AttackRoll.kind or not entry.read(AttackRoll).target:
        return []
    later = Entry.objects.filter(
        campaign=entry.campaign_id, number__range=(entry.number, entry.number + REACH)
    )
    return [card for card in map(whole_card, later.filter(data__answers=entry.number)) if not card.is_void]


def require_unanswered(card: Card, seat: Seat) -> None:
    if answers_to(card):
        raise Refusal("This attack has been answered. To correct it, first void its dodge or undo its hit.")


def strike_answers(act: Act, attack: Card) -> None:
    for answer in answers_to(attack):
        text = f"{answer.read(RollData).who}'s dodge" if answer.entry.is_roll else "The hit"
        strike_out(act, answer, f"{text} is void with its attack.", "Void with its attack")


def attack_for(act: Act, persona: Persona, choice: Choice, aim: Aim, mode: RollMode) -> None:
    target = target_of(act.seat, persona, aim)
    plan, facts = throw_chosen(act, persona, usual_attack(choice), mode)
    name = "" if not target or (target.hidden and not persona.hidden) else target.name
    log_throw(
        act, persona, AttackRoll(**facts, **asdict(aim.filled_from(plan)), target_name=name), uncalled(mode)
    )
    act.redraw |= bool(target)


@act
def attack(act: Act, persona_id: int, choice: Choice, aim: Aim, mode: RollMode = OPEN_ROLL) -> None:
    attack_for(act, playing_persona(act.seat, persona_id), choice, aim, mode)


def _card_for_answer(blow: Blow, target: Persona) -> Entry | None:
    """The attack's, unless the target's player could not see it there."""
    return None if blow.is_unseen_by(target) else blow.card.entry


def _fells(target: Persona, boxes: int) -> bool:
    """Whether this fills its last health box."""
    return 0 < condition_of(target).health <= boxes


@act
def dodge(act: Act, persona_id: int, number: int, mode: RollMode = OPEN_ROLL) -> None:
    target = playing_persona(act.seat, persona_id)
    require_checked(target)
    blow, mode = blow_at(act.seat, target, number), never_blind(mode)
    on_card, attack = _card_for_answer(blow, target), blow.attack
    if on_card and on_card.audience != Audience.TABLE:
        mode = mode.at_least(attack.secrecy)
    facts = throw(blow.dodge_plan(target), mode)
    boxes = attack.boxes(facts["successes"])
    facts |= {"answers": number, "target": target.pk, "fells": _fells(target, boxes)}
    roll = DodgeRoll(**facts, incoming=attack.successes, rate=attack.rate, boxes=boxes)
    settle(act, log_throw(act, target, roll, mode, on_card), target, Step(kind="wounds", add=boxes))


@act
def take_hit(act: Act, persona_id: int, number: int) -> None:
    target = playing_persona(act.seat, persona_id)
    blow = blow_at(act.seat, target, number)
    boxes = blow.attack.boxes()
    hit = Hit(answers=number, target=target.pk, fells=_fells(target, boxes))
    text = f"{target} takes the hit: {counted(boxes, 'box', 'boxes')}."
    ledger.record(act, target, hit, text, points={"wounds": boxes}, amends=_card_for_answer(blow, target))
    act.redraw = True
