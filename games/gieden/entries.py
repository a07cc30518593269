"""Gieden's kinds of entry. `campaigns/entry_kinds.py` says how one is declared."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.entries import CORRECTION
from campaigns.entry_kinds import EntryData, Number, PersonaId, Shown, Typed
from campaigns.models import Audience
from campaigns.undoable_entries import Undoable
from personas.entries import OfPersona
from rolls.entries import RollData
from rulebook import gieden
from toolkit.text import LARGEST_INTEGER, counted

Rate = Literal["1/3", "1/2", "1", "2"]
Face = Annotated[int, Field(ge=1, le=10)]
Count = Annotated[int, Field(ge=0, le=LARGEST_INTEGER)]


class Outcome(EntryData):
    """What follows from a roll's difficulty."""

    difficulty: Number
    needed: Number
    successes: Count

    @property
    def worded(self) -> str:
        return counted(self.successes, "success", "successes") if self.successes else "No success"


class PoolRoll(Outcome, RollData):
    difficulty: Number
    parts: list[tuple[Shown, Number]]
    """Where the dice come from."""
    penalty: Count
    dice: list[Face]
    stat: str = ""
    """The Stat that went with a skill."""


class SkillRoll(PoolRoll, kind="test", audience=Audience.TABLE, game="gieden"):
    template = "games/gieden/cards/test.html"


class AttackRoll(PoolRoll, kind="attack", audience=Audience.TABLE, game="gieden"):
    template, filter_label = "games/gieden/cards/attack.html", "Attacks"
    target: PersonaId | None
    target_name: str
    rate: Rate
    dodge_difficulty: Number

    def boxes(self, dodged: int = 0) -> int:
        return gieden.damage(self.successes, self.rate, dodged)


class Answer(OfPersona):
    """To an attack. It goes on the attack's card, unless that is secret."""

    answers: Number
    """The attack's number."""
    target: PersonaId
    fells: bool = False
    """Whether it filled the last health box."""


class DodgeRoll(Answer, PoolRoll, kind="dodge", audience=Audience.TABLE, game="gieden"):
    template, filter_label = "games/gieden/cards/dodge.html", "Dodges"
    incoming: Count
    rate: Rate
    boxes: Count


class Hit(Answer, Undoable, kind="hit", audience=Audience.TABLE, game="gieden"):
    undoing = "The boxes are emptied. If its fight is still on, the attack waits for its answer again."


class Correction(Outcome, kind=CORRECTION, audience=Audience.TABLE, game="gieden"):
    filter_label = "Corrected"
    boxes: Count = 0
    fells: bool = False
    """These two are set only for a dodge."""


class Cost(EntryData):
    cost: Number
    left: Number
    """Circles, after the cast."""
    risky: bool


class CastRoll(Cost, PoolRoll, kind="cast", audience=Audience.TABLE, game="gieden"):
    template, filter_label = "games/gieden/cards/cast.html", "Casts"
    rank: Number


class CostChange(Cost, Undoable, kind="cost", audience=Audience.TABLE, game="gieden"):
    undoing, only_guides_undo = "The cast costs what it did before.", True


class DeterminationRoll(PoolRoll, kind="determination", audience=Audience.TABLE, game="gieden"):
    template = "games/gieden/cards/determination.html"


class Marking(OfPersona, Undoable):
    """It may have written a Taint or a side effect on the sheet, or rubbed one out."""

    only_guides_undo, is_in_recaps = True, True
    field: Literal["taints", "side_effects"] = "taints"
    mark: Typed = ""
    drop: bool = False

    @property
    def has_words(self) -> bool:
        return bool(self.mark)


class Verdict(Marking, kind="verdict", audience=Audience.TABLE, game="gieden"):
    filter_label, undoing = "Taints and risks", "What follows is yours to record again."


class MarkChange(Marking, kind="mark", audience=Audience.TABLE, game="gieden"):
    filter_label, undoing = "Marks on a sheet", "The sheet is as it was before."


class TrackChange(OfPersona, Undoable, kind="condition", audience=Audience.TABLE, game="gieden"):
    undoing = "The track is as if it had not been set."


class ExhaustionCheck(PoolRoll, kind="exhaustion", audience=Audience.TABLE, game="gieden"):
    template, filter_label = "games/gieden/cards/exhaustion.html", "Exhaustion checks"
    exertion: Count

    @property
    def penalty_gained(self) -> int:
        return int(not self.successes)


class Rest(Undoable, kind="rest", audience=Audience.TABLE, game="gieden"):
    template = "games/gieden/cards/rest.html"
    undoing, only_guides_undo = "Exertion and penalties come back.", True
    personas: list[PersonaId] = []


class NewDay(Rest, kind="new_day", audience=Audience.TABLE, game="gieden"):
    undoing = "Exertion, penalties and marked circles come back."


class InitiativeRoll(RollData, kind="initiative", audience=Audience.TABLE, game="gieden"):
    template = "games/gieden/cards/initiative.html"
    dice: tuple[Face]
    base: Number
    penalty: Count
    total: Number
