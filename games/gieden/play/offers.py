"""What Gieden's cards offer a seat."""

from collections.abc import Iterator

from campaigns.cards import Card
from campaigns.models import Seat
from personas.access import in_play
from toolkit.refusals import obstacle

from .attacks import is_waiting
from .magic import awaiting_verdict, require_alterable
from .plans import condition_of

CHANGE_WITH = ("fight", "round", "exhaustion", "rest", "new_day", "cost", "verdict", "void", "dodge", "hit")


def offers_on(card: Card, seat: Seat) -> Iterator[str]:
    entry, leads = card.entry, seat.is_guide and seat.plays
    if entry.kind == "cast":
        # What is left may follow from a secret cast.
        caster = None if seat.is_guide else in_play(seat.campaign, entry.data["persona"])
        if seat.is_guide or (caster and caster.is_known_to(seat)):
            yield "circles left"
        if leads and not obstacle(require_alterable, card, seat):
            yield "alter"
    elif entry.kind == "attack" and leads and not (card.is_void or card.amended_by("dodge")):
        target = in_play(seat.campaign, entry.data["target"])
        if target and is_waiting(card, seat.campaign):
            yield "take"
            if not condition_of(target).is_held_up:
                yield "dodge"
    elif entry.kind == "determination" and leads:
        persona = in_play(seat.campaign, entry.data["persona"])
        if persona and any(each.entry == entry for each in awaiting_verdict(persona)):
            yield "judge"
