"""The guide's remedies for a wrong roll, each a new entry: void and correct."""

from collections.abc import Iterator

from campaigns.acts import Act, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.entries import Void
from campaigns.models import Audience, Entry, Seat
from campaigns.undoable_entries import take_back
from personas import ledger
from personas.access import in_play
from personas.entries import persona_id_in
from toolkit.refusals import NotAllowed, Refusal

from .entries import BlindReceipt, RollData
from .hooks import table_hooks


def strike_out(act: Act, card: Card, text: str, label: str, *, with_words: bool = False) -> None:
    """Void an entry, and leave everything as if it and its amendments had never been."""
    if with_words:
        entry = take_back(act, card.entry, text, label)
    else:
        entry = act.log(Void(label=label), text, amends=card.entry)
    # A sheet pane may show more that follows from the entry than its points.
    act.redraw = True
    ledger.strike(act, entry, _without_later_rolls(card))
    table_hooks(act.campaign.game).after_strike(act, card)


def _without_later_rolls(card: Card) -> Iterator[Entry]:
    yield card.entry
    for child in card.children:
        if not child.entry.is_roll:
            yield from _without_later_rolls(child)


def require_own_roll(card: Card, seat: Seat) -> None:
    """Anyone's is a guide's. A player has those of their personas, and those that only they can reveal."""
    entry = card.entry
    if not entry.is_roll:
        raise NotAllowed("That is not a roll.")
    is_own = entry.owner_id == seat.pk and (entry.audience == Audience.PRIVATE or not persona_id_in(entry))
    if not (seat.is_guide or is_own):
        persona = in_play(seat.campaign, persona_id_in(entry))
        if not (persona and persona.is_controlled_by(seat)):
            raise NotAllowed("That is not your roll.")


def require_standing_roll(card: Card) -> None:
    if not card.entry.is_roll:
        raise Refusal("That is not a roll.")
    if card.is_void:
        raise Refusal("That roll is void.")


def require_correctable(card: Card, seat: Seat) -> None:
    require_voidable(card, seat)
    if card.read(RollData).difficulty is None:
        raise Refusal("That roll had no Difficulty.")
    table_hooks(seat.campaign.game).require_correctable(card, seat)


def require_voidable(card: Card, seat: Seat) -> None:
    seat.require_guide()
    require_standing_roll(card)


@act
def void(act: Act, number: int, reason: str = "") -> None:
    card, seat = whole_card(seen_entry(act.seat, number)), act.seat
    require_voidable(card, seat)
    roll, why = card.read(RollData), f": {reason}" if reason else ""
    strike_out(act, card, f"{seat} voided {roll.who}'s {roll.test}{why}", f"Voided by {seat}{why}")
    for receipt in act.campaign.entries.filter(number=number + 1, kind=BlindReceipt.kind):
        act.log(Void(label=f"Voided by {seat}"), f"{seat} voided it.", amends=receipt)


@act
def correct(act: Act, number: int, difficulty: int) -> None:
    card = whole_card(seen_entry(act.seat, number))
    require_correctable(card, act.seat)
    if difficulty != card.read(RollData).difficulty:
        table_hooks(act.campaign.game).correct(act, card, difficulty)
