"""Attack, dodge and damage. The answer to an attack goes on its card, and fills the health boxes."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import F

from campaigns.acts import Turn, act
from campaigns.cards import Card, assemble, entries_on
from campaigns.formats import counted
from campaigns.models import Audience, Campaign, Entry, Seat
from campaigns.prepared import prepared
from campaigns.refusals import Refusal
from personas import ledger
from personas.access import playing_with_points
from personas.models import Persona
from rulebook import gieden

from ..dice import PLAINLY, Manner
from .acts import throw_chosen
from .aims import Aim, target_of, usual_attack
from .outcomes import felt, log_throw, require_checked, settle, throw, uncalled
from .plans import Choice, Plan, condition_of, plan_dodge

# An attack waits for its answer for this many log entries, so that finding those that wait stays quick.
REACH = 300

_blows_and_answers = prepared(
    lambda campaign, after: (
        Entry.objects.filter(campaign=campaign, number__gt=after, kind__in=("attack", "dodge", "hit"))
        .annotate(target=F("data__target"))
        .only("pk")
    )
)


@dataclass(frozen=True)
class Blow:
    """An attack that has a target, would fill a box, and no answer yet."""

    card: Card

    @property
    def number(self) -> int:
        return self.card.entry.number

    @property
    def target_id(self) -> int:
        return int(self.card.facts["target"])

    def boxes(self, dodged: int = 0) -> int:
        return gieden.damage(self.card.facts["successes"], self.card.facts["rate"], dodged)

    def dodge_plan(self, target: Persona) -> Plan:
        return plan_dodge(condition_of(target), self.card.facts["dodge_difficulty"])

    def is_unseen_by(self, target: Persona) -> bool:
        """Its target's player is then told that it came, and nothing of who made it or how."""
        return not target.is_npc and self.card.entry.audience != Audience.TABLE


def waiting_blows(campaign: Campaign, target_ids: Collection[int]) -> list[Blow]:
    recent = _blows_and_answers(campaign.pk, campaign.revision - REACH)
    aimed = [entry.pk for entry in recent if vars(entry)["target"] in target_ids]
    cards = [card for root in assemble(entries_on(aimed)) for card in root.walk()]
    standing = [card for card in cards if not card.is_void]
    answered = {card.entry.data.get("answers") for card in standing}
    blows = (Blow(card) for card in standing if card.entry.kind == "attack")
    return [blow for blow in blows if blow.boxes() and blow.number not in answered]


def blow_at(seat: Seat, target: Persona, number: int) -> Blow:
    for blow in waiting_blows(seat.campaign, [target.pk]):
        if blow.number == number:
            return blow
    raise Refusal(f"That attack is no longer waiting for {target}'s answer.")


def attack_for(turn: Turn, persona: Persona, choice: Choice, aim: Aim, manner: Manner) -> None:
    target = target_of(turn.seat, persona, aim)
    plan, facts = throw_chosen(turn, persona, usual_attack(choice), manner)
    aim = aim.filled_from(plan)
    facts |= {
        "target": aim.target,
        "target_name": "" if not target or (target.hidden and not persona.hidden) else target.name,
        "rate": aim.rate,
        "dodge_difficulty": aim.dodge_difficulty,
    }
    log_throw(turn, persona, "attack", facts, uncalled(manner))
    turn.redraw |= bool(target)


@act
def attack(turn: Turn, persona_id: int, choice: Choice, aim: Aim, manner: Manner = PLAINLY) -> None:
    attack_for(turn, playing_with_points(turn.seat, persona_id), choice, aim, manner)


def _card_for_answer(blow: Blow, target: Persona) -> Entry | None:
    """The attack's, unless the target's player could not see it there."""
    return None if blow.is_unseen_by(target) else blow.card.entry


def _fells(target: Persona, boxes: int) -> bool:
    """Whether this fills its last health box."""
    return 0 < condition_of(target).health <= boxes


@act
def dodge(turn: Turn, persona_id: int, number: int, manner: Manner = PLAINLY) -> None:
    target = playing_with_points(turn.seat, persona_id)
    require_checked(target)
    blow, manner = blow_at(turn.seat, target, number), felt(manner)
    on_card = _card_for_answer(blow, target)
    if on_card and on_card.audience != Audience.TABLE:
        manner = manner.at_least(on_card.data["secrecy"])
    facts = throw(blow.dodge_plan(target), manner)
    boxes = blow.boxes(facts["successes"])
    facts |= {
        "answers": number,
        "target": target.pk,
        "incoming": blow.card.facts["successes"],
        "rate": blow.card.facts["rate"],
        "boxes": boxes,
        "fells": _fells(target, boxes),
    }
    settle(turn, log_throw(turn, target, "dodge", facts, manner, on_card), target, wounds=boxes)


@act
def take_hit(turn: Turn, persona_id: int, number: int) -> None:
    target = playing_with_points(turn.seat, persona_id)
    blow = blow_at(turn.seat, target, number)
    ledger.record(
        turn,
        target,
        "hit",
        f"{target} takes the hit: {counted(blow.boxes(), 'box', 'boxes')}.",
        {"answers": number, "target": target.pk, "fells": _fells(target, blow.boxes())},
        points=condition_of(target).moved(wounds=blow.boxes()),
        amends=_card_for_answer(blow, target),
    )
    turn.redraw = True
