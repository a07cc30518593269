"""Taking back one's own last act, if it rolled no dice."""

from campaigns.acts import Turn, act
from campaigns.cards import Card, whole_card
from campaigns.models import Entry, Seat
from campaigns.refusals import NotAllowed, Refusal

from .games import table_hooks
from .mistakes import strike_out

SHARED_UNDOABLE = ("note", "award", "call", "pencil")
# How far back to look for someone's last act, so that asking stays quick in a long campaign.
UNDO_REACH = 500


def undoable_act(seat: Seat) -> Card:
    """The seat's last act at the table, if it can be taken back."""
    campaign = seat.campaign
    own = campaign.entries.filter(actor=seat, on_table=True, number__gt=campaign.revision - UNDO_REACH)
    last = own.exclude(request_key=None).order_by("-number").first()
    if last and last.is_roll:
        remedy = (
            "Void it under ⋯ on its card" if seat.is_guide else f"Ask the {campaign.game.guide} to void it"
        )
        raise NotAllowed(f"Your last act rolled dice, so it cannot be undone. {remedy}.")
    kinds = (*SHARED_UNDOABLE, *table_hooks(campaign.game).undoable)
    if not last or last.kind not in kinds or last.session_id != campaign.open_session_id:
        raise Refusal("You have nothing to undo. Only your last act can be, and only in its own session.")
    card = whole_card(last)
    if any(child.entry.is_roll for child in card.children):
        raise Refusal(
            "Your last act cannot be undone, because dice have been rolled for it since."
            f" The {campaign.game.guide} can void those rolls, under ⋯ on their cards."
        )
    if last.amends:
        # A void or a correction has already settled the points.
        later = (
            child.entry for child in whole_card(last.amends).children if child.entry.number > last.number
        )
        if any(entry.kind in ("void", "correction") for entry in later):
            raise Refusal(f"The {campaign.game.guide} has changed that roll since.")
    return card


def undoable_on(roll: Entry, seat: Seat) -> Entry | None:
    """The seat's last act, if it can be taken back and is on this roll's card, as a spend is."""
    try:
        last = undoable_act(seat).entry
    except Refusal:
        return None
    return last if last.amends_id == roll.pk else None


@act
def undo(turn: Turn, number: int) -> None:
    """`number` is the act that the page offered to undo."""
    card = undoable_act(turn.seat)
    if card.entry.number != number:
        raise Refusal("You have done something else since. Open Undo again.")
    strike_out(turn, card, f"{turn.seat} undid: {card.entry.text}", "Undone")
