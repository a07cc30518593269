"""Finding cards in the log."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from campaigns.cards import Card, entries_on, seen_cards
from campaigns.models import Seat
from toolkit.words import words_in

from .index import as_list
from .models import SearchRow, SearchRowQuerySet

CARDS_A_PAGE = 20
MOST_HELD = 200


@dataclass(frozen=True)
class Results:
    cards: list[Card]
    """Newest first."""
    newer: bool
    older: bool


def matching(words: str = "", kind: str = "", persona: int | None = None, skill: str = "") -> Q:
    """A word is found whole, or inside a longer one."""
    listed = {"kinds": kind, "personas": persona, "skills": skill}
    return Q(
        *(("words__contains", word) for word in set(words_in(words) or words.split())),
        *((f"{field}__contains", as_list([item])) for field, item in listed.items() if item),
    )


def count_and_narrow(found: SearchRowQuerySet) -> tuple[int, SearchRowQuerySet]:
    """How many there are, and the same rows. If they are few, reading them takes no second scan."""
    newest = list(found.order_by("-number").values_list("pk", "number")[:MOST_HELD])
    if len(newest) < MOST_HELD:
        return len(newest), SearchRow.objects.filter(pk__in=[pk for pk, _ in newest])
    return MOST_HELD + found.filter(number__lt=newest[-1][1]).count(), found


def whole_cards_among(found: SearchRowQuerySet) -> SearchRowQuerySet:
    """A part is left out if its whole card was found too."""
    return found.filter(Q(root_id=None) | ~Exists(found.filter(pk=OuterRef("root_id"))))


def results_of(found: SearchRowQuerySet, seat: Seat, after: int | None, before: int | None) -> Results:
    """Upwards from `after`, or else downwards."""
    rows = whole_cards_among(found)
    if after is not None:
        ahead, behind = rows.filter(number__gt=after).order_by("number"), rows.filter(number__lte=after)
    elif before is not None:
        ahead, behind = rows.filter(number__lt=before).order_by("-number"), rows.filter(number__gte=before)
    else:
        ahead, behind = rows.order_by("-number"), rows.none()
    cards = cards_of(ahead[: CARDS_A_PAGE + 1], seat)
    goes_on, came_past = len(cards) > CARDS_A_PAGE, bool(cards) and behind.exists()
    if after is not None:
        return Results(cards[:CARDS_A_PAGE][::-1], newer=goes_on, older=came_past)
    return Results(cards[:CARDS_A_PAGE], newer=came_past, older=goes_on)


def cards_of(rows: SearchRowQuerySet, seat: Seat) -> list[Card]:
    """Read from the log, and through its rule of visibility again, whatever the rows say."""
    roots = dict(rows.values_list("pk", "root_id"))
    whole = seen_cards(entries_on(root or pk for pk, root in roots.items()), seat)
    parts = {part.entry.pk: part for card in whole for part in card.walk()}
    return [parts[pk] for pk in roots if pk in parts]
