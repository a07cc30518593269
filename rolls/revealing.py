"""Showing a secret roll to the table."""

from collections.abc import Iterator

from campaigns.acts import Turn, act
from campaigns.cards import Card
from campaigns.models import Audience, Entry
from campaigns.refusals import Refusal

from .games import table_hooks
from .mistakes import standing_roll


@act
def reveal(turn: Turn, number: int) -> None:
    """A guide can reveal any roll, and a player their own private one."""
    card = standing_roll(turn, number)
    roll = card.entry
    if roll.audience == Audience.TABLE:
        return
    opened = [part.pk for part in _own_parts(card) if part.audience == roll.audience]
    if roll.root and roll.root.audience != Audience.TABLE:
        if roll.root.is_roll:
            raise Refusal("It is on the card of a roll that is still secret. Reveal that one first.")
        # A call of hidden NPCs alone is itself secret, and holds the card.
        opened.append(roll.root.pk)
    Entry.objects.filter(pk__in=opened).update(audience=Audience.TABLE)
    roll.audience = Audience.TABLE
    turn.log("reveal", f"{turn.seat} revealed it.", amends=roll)
    # The card keeps its place in the log, which may be far down, so a new line tells of it.
    verdict = table_hooks(turn.campaign.game).verdict(card)
    turn.log("revealed", f"{turn.seat} revealed {roll.data['who']}'s {roll.data['test']}: {verdict.words}.")
    # A pane may have been hiding who made it, as the prompt to dodge does.
    turn.redraw = True


def _own_parts(card: Card) -> Iterator[Entry]:
    """A roll and its amendments, without anyone's answer to it: that is a secret of its own."""
    yield card.entry
    for child in card.children:
        if not child.entry.is_roll and child.entry.data.get("persona") in (
            None,
            card.entry.data.get("persona"),
        ):
            yield from _own_parts(child)
