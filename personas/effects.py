"""What each ledger line does to the balances. Doing it all again, less one line, is an exact reversal."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from campaigns.refusals import Refusal

from .games import Frozen


class Step(Frozen):
    kind: str
    add: int = 0
    to: int | None = None
    most: int | None = None
    """What is held above this is lost, before adding and after."""
    when: tuple[str, int] | None = None
    """The step is made only if that balance has reached that amount."""
    if_short: str = ""
    """The refusal, if the step may not simply stop at 0."""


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
    shows_all: bool = False
    """From here on, the table sees what secret lines have moved."""

    @property
    def reaches(self) -> tuple[int, ...]:
        return (*self.strikes, *self.recounts, *([self.at] if self.at else []))


class Line(NamedTuple):
    number: int
    effect: Effect
    is_secret: bool


class Balances(NamedTuple):
    true: dict[str, int]
    shown: dict[str, int]
    """As the rest of the table knows them."""


def played(opening: Balances, lines: Sequence[Line], currencies: Collection[str]) -> Balances:
    """Only `currencies` can fall below 0, which is for the caller to refuse."""
    true, shown = dict(opening.true), dict(opening.shown)
    for together in _places(lines):
        steps = [(line, step) for line in together for step in line.effect.steps]
        steps += [(line, step) for line in together for step in line.effect.closing]
        for line, step in steps:
            if step.if_short and true.get(step.kind, 0) + step.add < 0:
                raise Refusal(step.if_short)
            _make(step, true, currencies)
            if not line.is_secret:
                _make(step, shown, currencies)
        if any(line.effect.shows_all for line in together):
            shown = dict(true)
    return Balances(true, shown)


def _places(lines: Sequence[Line]) -> Iterable[list[Line]]:
    """The lines that stand, in the order in which they take effect."""
    struck: set[int] = set()
    places: dict[int, list[Line]] = defaultdict(list)
    for line in reversed(lines):
        if line.number not in struck:
            struck.update(line.effect.strikes)
            places[line.effect.at or line.number].append(line)
    return (places[place][::-1] for place in sorted(places))


def _make(step: Step, balances: dict[str, int], currencies: Collection[str]) -> None:
    if step.when and max(balances.get(step.when[0], 0), 0) < step.when[1]:
        return

    def bounded(amount: int) -> int:
        amount = amount if step.most is None else min(amount, step.most)
        return amount if step.kind in currencies else max(amount, 0)

    held = bounded(balances.get(step.kind, 0))
    balances[step.kind] = bounded(held + step.add if step.to is None else step.to)
