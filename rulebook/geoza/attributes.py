"""Attributes, their Edges, and the notation in which they are written."""

import re
from dataclasses import dataclass
from types import MappingProxyType

EDGES = MappingProxyType(
    {
        "Physique": ("Strength", "Constitution"),
        "Coordination": ("Dexterity", "Quickness"),
        "Intellect": ("Perception", "Logic"),
        "Charisma": ("Presence", "Willpower"),
        "Aura": ("Empathy", "Affinity"),
        "Insight": ("Source", "Structure"),
        "Faith": ("Conviction", "Communion"),
    }
)
OPTIONAL_ATTRIBUTES = ("Insight", "Faith")
# Every name that can be rolled, Attribute or Edge, with the Attribute that it belongs to.
ATTRIBUTE_OF = MappingProxyType(
    {name: attribute for attribute, edges in EDGES.items() for name in (attribute, *edges)}
)

_NOTATION = re.compile(r"([a-z]+) ?(?:\(([a-z ,]+)\) ?)?(?:: ?)?([0-9]{1,3})(?: ?\(([-+0-9 ,]+)\))?", re.I)
_FAITH_ASIDE = re.compile(r" ?\((?! ?[-+−–0-9 ,]+\))([^()]+)\)|: ?([^()]*[^()0-9 ])(?= [(0-9])")


@dataclass(frozen=True)
class Rating:
    """An Attribute with the modifiers of its two Edges. It prints in the game's notation."""

    attribute: str
    value: int
    edges: tuple[int, int] = (0, 0)
    faith_object: str = ""

    def __post_init__(self) -> None:
        if self.attribute not in EDGES:
            raise ValueError(f"{self.attribute} is not an Attribute.")

    def __str__(self) -> str:
        held = {name: edge for name, edge in self.modifiers.items() if edge}
        name = f"{self.attribute} ({self.faith_object})" if self.faith_object else self.attribute
        if not held:
            return f"{name} {self.value}"
        modifiers = ",".join(f"{edge:+d}" for edge in held.values())
        return f"{name} ({', '.join(held)}) {self.value} ({modifiers})"

    @property
    def modifiers(self) -> dict[str, int]:
        return dict(zip(EDGES[self.attribute], self.edges, strict=True))

    @property
    def absent(self) -> bool:
        return self.value == 0 and self.attribute in OPTIONAL_ATTRIBUTES

    def usual(self, name: str) -> str:
        """What a skill that names this rolls on: for the Attribute with two negative Edges, the milder."""
        if name == self.attribute and max(self.edges) < 0:
            return max(self.modifiers, key=self.modifiers.__getitem__)
        return name

    def effective(self, name: str) -> int:
        """The pool for the Attribute itself or for one of its Edges. An absent Attribute has none."""
        if ATTRIBUTE_OF.get(name) != self.attribute:
            raise ValueError(f"{name} is not an Edge of {self.attribute}.")
        return 0 if self.absent else self.value + self.modifiers.get(name, 0)


def read_rating(text: str) -> Rating:
    """Read notation such as `Coordination (Dexterity, Quickness) 4 (+1,+2)` or `Faith (The Sun) 2`."""
    text, faith_object = _without_faith_object(" ".join(text.split()))
    match = _NOTATION.fullmatch(re.sub("[−–]", "-", text))
    if not match:
        raise ValueError("Write a rating like Physique 3, or Physique (Constitution) 3 (+1).")
    rating = Rating(match[1].title(), int(match[3]))
    names = [name.strip().title() for name in match[2].split(",")] if match[2] else []
    numbers = match[4].replace(" ", "").split(",") if match[4] else []
    if len(set(names)) != len(names) or len(names) != len(numbers):
        raise ValueError("Name each Edge once, and give each one modifier.")
    modifiers = rating.modifiers
    for name, number in zip(names, numbers, strict=True):
        if name not in modifiers:
            raise ValueError(f"{name} is not an Edge of {rating.attribute}.")
        if not re.fullmatch(r"[-+]?[0-9]{1,3}", number):
            raise ValueError(f"Write the modifier of {name} like +1 or -2.")
        modifiers[name] = int(number)
    first, second = modifiers.values()
    return Rating(rating.attribute, rating.value, (first, second), faith_object)


def _without_faith_object(text: str) -> tuple[str, str]:
    """The notation that is left, and the object: whatever stands beside Faith and is not an Edge."""
    if not re.match(r"faith(?![a-z])", text, re.I):
        return text, ""
    names = [name.strip() for aside in _FAITH_ASIDE.findall(text) for name in "".join(aside).split(",")]
    edges = ", ".join(name for name in names if name.title() in EDGES["Faith"])
    faith_object = ", ".join(name for name in names if name.title() not in EDGES["Faith"])
    rest = _FAITH_ASIDE.sub("", text)[len("Faith") :]
    return f"Faith ({edges}){rest}" if edges else f"Faith{rest}", faith_object


def from_aria(value: int) -> int:
    """Halve an Aria rating or modifier, rounding away from zero."""
    half = (abs(value) + 1) // 2
    return half if value >= 0 else -half
