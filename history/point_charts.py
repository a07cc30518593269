"""A persona's points over the campaign."""

from dataclasses import dataclass
from itertools import count, groupby
from operator import itemgetter

from campaigns.models import Seat
from campaigns.models.visibility import seen_by
from personas.hooks import persona_hooks
from personas.models import LedgerLine, Persona

from .hooks import history_hooks

# About as many steps as a chart on a phone can show.
MOST_STEPS = 120
NEWEST_LINES = 10
MOST_TICKS = 9
MOST_LEVELS = 5


@dataclass(frozen=True)
class PointChart:
    name: str
    held: list[int]
    """After each change."""
    sessions: list[int | None]
    """The number of the session in which each change was made."""

    @property
    def levels(self) -> range:
        """Round amounts to label, from 0 to the most that was held or just past it."""
        most = max(*self.held, 1)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if step * MOST_LEVELS >= most)
        return range(0, most + step, step)

    @property
    def ticks(self) -> list[tuple[int, int]]:
        """The place of a session's first change, for as many sessions as there is room to name."""
        ticks: list[tuple[int, int]] = []
        for place, session in enumerate(self.sessions):
            has_room = not ticks or place - ticks[-1][0] >= len(self.held) / MOST_TICKS
            if session and has_room and session not in self.sessions[:place]:
                ticks.append((place, session))
        return ticks

    @property
    def by_session(self) -> list[tuple[str, int]]:
        rows = []
        for session, changes in groupby(zip(self.sessions, self.held, strict=True), itemgetter(0)):
            held = list(changes)[-1][1]
            rows.append((f"Session {session}" if session else "Between sessions", held))
        return rows


def point_charts_of(persona: Persona, seat: Seat) -> list[PointChart]:
    """Of a long history, only the newest lines and an even sample of the others are read."""
    ids = list(persona.ledger.order_by("pk").values_list("pk", flat=True))
    if len(ids) > 2 * MOST_STEPS:
        ids = ids[:: len(ids) // MOST_STEPS + 1] + ids[-NEWEST_LINES:]
    lines = LedgerLine.objects.filter(seen_by(seat, "entry__"), pk__in=ids).order_by("pk")
    history = [
        (balances | shown if persona.is_onlooked else balances, session)
        for balances, shown, session in lines.values_list("balances", "shown", "entry__session__number")
    ]
    game, point_charts = seat.campaign.game, []
    for kind in history_hooks(game).charted_points:
        point_chart = PointChart(persona_hooks(game).point_names[kind][1], [], [])
        for balances, session in history:
            if kind in balances and point_chart.held[-1:] != [balances[kind]]:
                point_chart.held.append(balances[kind])
                point_chart.sessions.append(session)
        point_charts.append(point_chart)
    return [point_chart for point_chart in point_charts if point_chart.held]
