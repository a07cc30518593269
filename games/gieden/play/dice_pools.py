"""A roll as it stands before the dice: its pool, the number needed, and the exact odds."""

from dataclasses import dataclass, replace
from fractions import Fraction

from campaigns.models import Seat
from personas.models import Persona
from rulebook import gieden
from toolkit.refusals import Refusal

from ..library.library import skills_of
from ..sheet.build import Attack, Trait
from ..sheet.sheet import Condition, sheet_of

DETERMINATION = "determination"


@dataclass(frozen=True)
class Choice:
    """What the player asked for. Whatever is empty takes the sheet's or the table's default."""

    test: str
    """`stat|Strength`, `skill|dodge`, `attack|Claws` from a stat block, or `determination`."""
    stat: str = ""
    difficulty: int | None = None


@dataclass(frozen=True)
class Plan:
    name: str
    parts: tuple[tuple[str, int], ...]
    """Where the dice come from."""
    difficulty: int
    penalty: int
    stat: str = ""
    """The Stat that goes with a skill."""
    listed: Attack | None = None

    @property
    def pool(self) -> int:
        return sum(dice for _, dice in self.parts)

    @property
    def needed(self) -> int:
        return gieden.needed(self.difficulty, self.penalty)

    @property
    def obstacle(self) -> str:
        """Why it cannot be rolled, if it cannot."""
        if self.pool:
            return ""
        return f"{self.name} has no dice.{' Try it with another Stat.' if self.stat else ''}"

    @property
    def chance(self) -> Fraction:
        return gieden.chance(self.pool, self.difficulty, self.penalty) if self.pool else Fraction()

    @property
    def odds(self) -> dict[int, Fraction]:
        return gieden.odds(self.pool, self.difficulty, self.penalty) if self.pool else {0: Fraction(1)}

    def with_stat(self, stat: str, dots: int) -> "Plan":
        return replace(self, stat=stat, parts=((stat, dots), *self.parts[1:]))


def condition_of(persona: Persona) -> Condition:
    return Condition(sheet_of(persona), persona.points)


def is_down(persona: Persona) -> bool:
    """As far as the table knows."""
    return not Condition(sheet_of(persona), persona.balances.shown).health


def plan_for(persona: Persona, seat: Seat, choice: Choice) -> Plan:
    now, trait = condition_of(persona), Trait.read(choice.test)
    sheet, penalty = now.sheet, now["penalty"]
    difficulty = choice.difficulty or seat.campaign.difficulty
    if choice.test == DETERMINATION:
        return plan_determination(now, difficulty)
    if trait.kind == "stat" and trait.key in sheet.stats:
        return Plan(trait.key, ((trait.key, sheet.stat(trait.key)),), difficulty, penalty)
    if trait.kind == "skill":
        skill = sheet.build.skills.get(trait.key) or skills_of(seat.campaign).take(trait.key, seat)
        stat = choice.stat or skill.stat
        if stat not in sheet.stats:
            raise Refusal("Choose a Stat to roll it with.")
        parts = ((stat, sheet.stat(stat)), (skill.name, sheet.skill_rating(skill).dots))
        return Plan(skill.name, parts, difficulty, penalty, stat)
    for attack in sheet.attacks:
        if trait == ("attack", attack.name):
            difficulty = choice.difficulty or attack.hit_difficulty
            return Plan(attack.name, ((attack.name, attack.dice),), difficulty, penalty, listed=attack)
    raise Refusal("Choose a Stat, a skill or an attack from the sheet.")


def plan_determination(now: Condition, difficulty: int = gieden.USUAL_DIFFICULTY) -> Plan:
    return Plan(
        "Determination", (("Temporary Determination", now.determination),), difficulty, now["penalty"]
    )


def plan_check(now: Condition) -> Plan:
    parts = (("Physicality", now.sheet.stat("Physicality")),)
    return Plan("Exhaustion check", parts, gieden.USUAL_DIFFICULTY, now["penalty"])


def plan_dodge(now: Condition, difficulty: int) -> Plan:
    """Anyone can try, even with no dots in Dodge, or with no such skill in the library."""
    sheet = now.sheet
    stat = sheet.build.skills["dodge"].stat if "dodge" in sheet.skills else "Dexterity"
    parts = ((stat, sheet.stat(stat)), ("Dodge", sheet.rating(Trait("skill", "dodge")).dots))
    return Plan("Dodge", parts, difficulty, now["penalty"])


def plan_cast(now: Condition, discipline: str) -> Plan:
    if discipline not in now.sheet.disciplines:
        raise Refusal("Choose a discipline from the Magic Circle.")
    if not now.sheet.stat("Magical Talent"):
        raise Refusal("With Magical Talent 0, a character can never cast.")
    dots = now.sheet.disciplines[discipline].dots
    if not dots:
        raise Refusal(f"{discipline} has no dots, so it cannot be cast.")
    return Plan(discipline, ((discipline, dots),), gieden.USUAL_DIFFICULTY, now["penalty"])
