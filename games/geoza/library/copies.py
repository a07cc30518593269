"""Library items as frozen values, which is how a sheet keeps them."""

from typing import ClassVar, Literal

from personas.shelves import Copy
from toolkit.frozen import Frozen


class SkillCopy(Copy):
    rolls_on: tuple[str, ...]
    """Its default Attribute or Edge. Of two, the larger pool is used."""
    untrained: bool = False
    subject: Literal["", "after", "before"] = ""
    """Where its subject is written: `Language: X` or `X Lore`."""

    @property
    def takes_subject(self) -> bool:
        return bool(self.subject)

    def named(self, subject: str) -> str:
        if not subject:
            return self.name
        return f"{subject} {self.name}" if self.subject == "before" else f"{self.name}: {subject}"


class AspectCopy(Copy):
    price: int | None = None
    """For each rank. None follows the house rule."""
    unfavorable: bool = False
    max_rank: int = 5
    myth_pool: int = 0
    """For each rank."""
    raises_cap: bool = False
    """Lets the Attribute that is its subject go one higher: to 6, for a human."""
    takes_subject: bool = False

    def named(self, subject: str) -> str:
        return f"{self.name} ({subject})" if subject else self.name


class Option(Frozen):
    key: str
    rank: int
    subject: str = ""
    """If the item takes a subject and this is empty, the player names it."""


class Grant(Frozen):
    """A skill or Aspect that comes with a template. With several options, the player picks one."""

    kind: Literal["skill", "aspect"]
    options: tuple[Option, ...]

    @property
    def answers(self) -> tuple[str, ...]:
        """How a build records the pick of each option: as the text of its trait."""
        return tuple(f"{self.kind}|{option.key}|{option.subject}".rstrip("|") for option in self.options)


class Span(Frozen):
    average: int
    low: int
    high: int


class Body(Frozen):
    label: str
    frame: int = 0
    height: Span
    somatype: Span


class TemplateCopy(Copy):
    slot_prefix: ClassVar[str]
    """Stored builds hold it, in the keys of their choices."""
    ratings: dict[str, int] = {}
    """By the name of an Attribute or Edge."""
    grants: tuple[Grant, ...] = ()


class HeritageCopy(TemplateCopy):
    slot_prefix = "heritage"
    price: int = 0
    caps: dict[str, int] = {}
    faith_object: str = ""
    bodies: tuple[Body, ...]
    traits: str = ""
    recommends: tuple[str, ...] = ()
    """Keys of Aspects."""


class VocationCopy(TemplateCopy):
    slot_prefix = "vocation"
    price: int | None = None
    """None is what its contents would cost."""


# Far past the rules, which are only notes. These keep a slip of the thumb from making a 90-die pool.
LIMITS = {
    "attribute": (0, 12),
    "edge": (-6, 6),
    "skill": (0, 15),
    "specialization": (0, 1),
    "aspect": (0, 20),
    "renown": (0, 99),
}
