"""The log as CSV, a batch of cards at a time."""

from collections.abc import Iterator

from django.db.models import Q

from campaigns.cards import Card
from campaigns.entries import Void
from campaigns.entry_kinds import data_of
from campaigns.models import Seat
from rolls.entries import RollData
from rolls.hooks import table_hooks
from toolkit.obsidian_syntax import without_local_links
from toolkit.spreadsheet_cells import written

from .hooks import history_hooks
from .models import SearchRow
from .search import cards_of, whole_cards_among

BATCH = 250
HEADERS = (
    *("Number", "Time (UTC)", "Session", "Kind", "By", "Who", "Test", "Difficulty", "Dice", "Final result"),
    *("Text", "Seen by", "Amends", "Void"),
)


def csv_of(seat: Seat, query: Q) -> Iterator[str]:
    """A row for each entry, oldest card first, with a card's amendments under it."""
    campaign = seat.campaign
    sessions = dict(campaign.sessions.values_list("pk", "number"))
    names = dict(campaign.seats.values_list("pk", "user__name"))
    audiences = {"table": "Everyone", "guides": campaign.game.guide}

    def rows(card: Card, amends: int | None = None, void: bool = False) -> Iterator[list[str | int | None]]:
        entry = card.entry
        # Calling off a call leaves its rolls standing, but a void roll takes its spends with it.
        void = card.is_void or (void and not entry.is_roll and entry.kind != Void.kind)
        yield [
            entry.number,
            f"{entry.at:%Y-%m-%d %H:%M:%S}",
            sessions.get(entry.session_id or 0),
            entry.kind,
            names.get(entry.actor_id),
            getattr(data_of(entry, campaign.game), "who", None),
            *_roll_cells(card, seat),
            without_local_links(entry.text),
            audiences.get(entry.audience, "Private"),
            amends,
            "yes" if void else None,
        ]
        for child in card.children:
            yield from rows(child, entry.number, void)

    # Excel takes a file for UTF-8 only if it starts with the byte-order mark.
    yield "\ufeff" + written([HEADERS], ",")
    found, after = whole_cards_among(SearchRow.objects.visible_to(seat).filter(query)).order_by("number"), 0
    while cards := cards_of(found.filter(number__gt=after)[:BATCH], seat):
        after = cards[-1].entry.number
        yield written((row for card in cards for row in rows(card)), ",")


def _roll_cells(card: Card, seat: Seat) -> list[str | int | None]:
    if not card.entry.is_roll:
        return [None] * 4
    game, roll = seat.campaign.game, card.read(RollData)
    # With spaces alone between them, a spreadsheet could take three dice for a date.
    dice = f"[{' '.join(map(str, history_hooks(game).faces_of(card)))}]"
    result = None if card.is_void else table_hooks(game).result(card).words
    return [roll.test, roll.difficulty, dice, result]
