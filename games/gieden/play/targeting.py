"""Choosing an attack's target and its numbers."""

from dataclasses import dataclass, replace

from campaigns.models import Seat
from personas.access import at_the_table
from personas.models import Persona
from personas.models.personas import NOTE_FIELDS, PersonaQuerySet
from rolls.dice import recent_rolls
from rolls.fights.turn_order import order_of
from rulebook import gieden
from toolkit.refusals import Refusal

from ..entries import AttackRoll
from ..sheet.build import Attack, Trait
from ..sheet.sheet import sheet_of
from .dice_pools import Choice, Plan, is_down


@dataclass(frozen=True)
class Aim:
    target: int | None = None
    rate: str = ""
    dodge_difficulty: int | None = None

    def filled_from(self, plan: Plan) -> "Aim":
        """Whatever is empty takes the stat block's value, or else the usual one."""
        usual = plan.listed or Attack(name=plan.name, dice=plan.pool)
        return Aim(self.target, self.rate or usual.rate, self.dodge_difficulty or usual.dodge_difficulty)


def usual_attack(choice: Choice) -> Choice:
    """To hit is 6, or what the stat block lists, whatever the table's difficulty."""
    if choice.difficulty or Trait.read(choice.test).kind == "attack":
        return choice
    return replace(choice, difficulty=gieden.USUAL_DIFFICULTY)


def _in_sight(seat: Seat) -> PersonaQuerySet:
    playing = seat.campaign.personas.filter(status=Persona.Status.READY).with_points().defer(*NOTE_FIELDS)
    return playing if seat.is_guide else playing.filter(hidden=False)


def target_of(seat: Seat, attacker: Persona, aim: Aim) -> Persona | None:
    if not aim.target:
        return None
    if aim.target == attacker.pk:
        raise Refusal("Choose someone else to attack.")
    for target in at_the_table(seat, _in_sight(seat).filter(pk=aim.target)):
        return target
    raise Refusal("That target is not in play. Tap Attack, and choose another.")


def targets_for(seat: Seat, attacker: Persona) -> list[Persona]:
    """Those in the fight, if there is one. The other side comes first, and of each side the fallen last."""
    order = order_of(seat.campaign)
    in_sight = _in_sight(seat).order_by("pk")
    near = [fighter.persona for fighter in order.seen_by(seat)] if order else in_sight
    others = (each for each in near if each != attacker)
    return sorted(others, key=lambda each: (each.is_npc == attacker.is_npc, is_down(each)))


def first_offer(attacker: Persona, choice: Choice, targets: list[Persona]) -> tuple[Choice, Aim]:
    """The last attack's target and weapon, as most attacks repeat the one before."""
    foes = [each.pk for each in targets if each.is_npc != attacker.is_npc and not is_down(each)]
    target, sheet = next(iter(foes), None), sheet_of(attacker)
    if entry := recent_rolls(attacker, AttackRoll.kind).first():
        last = entry.read(AttackRoll)
        target, (kind, key) = last.target if last.target in foes else target, Trait.read(last.choice)
        if not sheet.attacks and (kind == "stat" or (kind == "skill" and key in sheet.skills)):
            is_usual = kind == "skill" and last.stat == sheet.build.skills[key].stat
            return Choice(last.choice, "" if is_usual else last.stat), Aim(target, last.rate)
    return choice, Aim(target)
