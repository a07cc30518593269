"""What each ledger line does to the balances. Doing it all again, less one line, is an exact reversal."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from toolkit.frozen import Frozen
from toolkit.refusals import Refusal


class Step(Frozen):
    kind: str
    add: int = 0
    to: int | None = None
    most: int | None = None
    """What is held above this is lost, before adding and after."""
    when: tuple[str, int] | None = None
    """The step is made only if that balance has reached that amount."""


def adding(amounts: Mapping[str, int]) -> tuple[Step, ...]:
    return tuple(Step(kind=kind, add=amount) for kind, amount in amounts.items())


class Effect(Frozen):
    """It names other lines by the numbers of their log entries."""

    steps: tuple[Step, ...] = ()
    closing: tuple[Step, ...] = ()
    """Made after the steps of every line that has the same place."""
    at: int | None = None
    """An earlier line whose place it shares, as a correction does its roll's."""
    strikes: tuple[int, ...] = ()
    """Lines that count for nothing while this one stands."""
    recounts: tuple[int, ...] = ()
    """Lines that have been revealed, or made secret again."""
    follows: int | None = None
    """An earlier line. If one of its steps is no longer made, none of these is."""
    refusal: str = ""
    """Why the change that would bring that about is refused instead."""
    shows: tuple[str, ...] = ()
    """Balances that the line's words tell to whoever sees it."""
    shows_all: bool = False
    """From here on, the table sees what secret lines have moved."""
    secret_from: tuple[str, int] | None = None
    """A secret line has nothing to hide while the table sees less of that balance than that."""

    @property
    def reaches(self) -> tuple[int, ...]:
        return (*self.strikes, *self.recounts, *filter(None, (self.at, self.follows)))


class Line(NamedTuple):
    number: int
    effect: Effect
    is_secret: bool


class Balances(NamedTuple):
    true: dict[str, int]
    shown: dict[str, int]
    """As the rest of the table knows them."""


def played(
    opening: Balances, lines: Sequence[Line], currencies: Collection[str], until: float = inf
) -> Balances:
    """Up to the place `until`. Only `currencies` can fall below 0, which is for the caller to refuse."""
    true, shown = dict(opening.true), dict(opening.shown)
    unmade: set[int] = set()
    for place, together in _places(lines):
        if place >= until:
            break
        made = [line for line in together if _is_made(line.effect, unmade)]
        seen = {line.number for line in made if _is_seen(line, shown)}
        steps = [(line, step) for line in made for step in line.effect.steps]
        steps += [(line, step) for line in made for step in line.effect.closing]
        for line, step in steps:
            if not _make(step, true, currencies):
                unmade.add(line.number)
            if line.number in seen:
                _make(step, shown, currencies)
        shown |= {kind: true[kind] for line in made if line.number in seen for kind in line.effect.shows}
        if any(line.effect.shows_all for line in made):
            shown = dict(true)
    return Balances(true, shown)


def _is_made(effect: Effect, unmade: Collection[int]) -> bool:
    if effect.follows in unmade and effect.refusal:
        raise Refusal(effect.refusal)
    return effect.follows not in unmade


def _is_seen(line: Line, shown: Mapping[str, int]) -> bool:
    secret_from = line.effect.secret_from
    return not line.is_secret or bool(secret_from and shown.get(secret_from[0], 0) < secret_from[1])


def _places(lines: Sequence[Line]) -> Iterable[tuple[int, list[Line]]]:
    """The lines that stand, in the order in which they take effect."""
    struck: set[int] = set()
    places: dict[int, list[Line]] = defaultdict(list)
    for line in reversed(lines):
        if line.number not in struck:
            struck.update(line.effect.strikes)
            places[line.effect.at or line.number].append(line)
    return ((place, places[place][::-1]) for place in sorted(places))


def _make(step: Step, balances: dict[str, int], currencies: Collection[str]) -> bool:
    if step.when and max(balances.get(step.when[0], 0), 0) < step.when[1]:
        return False

    def bounded(amount: int) -> int:
        amount = amount if step.most is None else min(amount, step.most)
        return amount if step.kind in currencies else max(amount, 0)

    held = bounded(balances.get(step.kind, 0))
    balances[step.kind] = bounded(held + step.add if step.to is None else step.to)
    return True
