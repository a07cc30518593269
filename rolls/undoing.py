"""Taking back one's own acts that rolled no dice, the newest first."""

from collections.abc import Mapping

from django.db.models import Exists, OuterRef, Q

from campaigns.acts import Acting, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.models import Entry, Seat
from journal import notes
from personas.access import controlled_persona
from printing.pencil import require_own_marks
from toolkit.refusals import NotAllowed, Refusal

from . import calls, revealing
from .corrections import strike_out
from .hooks import Undoable, table_hooks

_SHARED = {
    "note": Undoable("It leaves everyone's log but yours.", has_words=lambda entry: True),
    "award": Undoable(
        "The points go back.", for_guides=True, has_words=lambda entry: bool(entry.data.get("without_words"))
    ),
    "call": Undoable(
        "Nobody is asked any longer. Dice that were rolled for it stand.",
        for_guides=True,
        reverse=calls.withdraw_call,
    ),
    "pencil": Undoable("The marks leave the ledger.", require=require_own_marks),
    "reveal": Undoable(
        "The roll is secret again, and leaves the others' logs.",
        require=revealing.require_unused,
        reverse=revealing.undo_reveal,
    ),
    "handout": Undoable(
        "It leaves the table, and the note has the readers that it had before.",
        require=notes.require_handout_keeper,
        reverse=notes.undo_reveal,
    ),
}
# How far back to look for someone's last act, so that asking stays quick in a long campaign.
UNDO_REACH = 500


def undoable_kinds(seat: Seat) -> Mapping[str, Undoable]:
    return {**_SHARED, **table_hooks(seat.campaign.game).undoable}


def last_act(seat: Seat) -> Card:
    """The seat's newest act that can be taken back. Its own dice and an ended session bar the way."""
    campaign, voids = seat.campaign, Entry.objects.filter(kind="void")
    own = campaign.entries.filter(actor=seat, on_table=True, number__gt=campaign.revision - UNDO_REACH)
    went_with_its_card = Exists(voids.filter(amends=OuterRef("amends")))
    standing = own.exclude(request_key=None).exclude(Exists(voids.filter(amends=OuterRef("pk"))))
    acts = standing.filter(Q(roll__isnull=False) | Q(~went_with_its_card, kind__in=undoable_kinds(seat)))
    last = acts.order_by("-number").first()
    if not last or last.session_id not in (None, campaign.open_session_id):
        raise Refusal("You have nothing to undo. What was done in a session that has ended stays done.")
    if last.is_roll:
        remedy = (
            "Void it under ⋯ on its card" if seat.is_guide else f"Ask the {campaign.game.guide} to void it"
        )
        raise NotAllowed(f"Your last act rolled dice, so it cannot be undone. {remedy}.")
    card = whole_card(last)
    require_undoable(card, seat)
    return card


def require_undoable(card: Card, seat: Seat) -> None:
    """By the seat's role and personas of today."""
    entry, kind = card.entry, undoable_kinds(seat)[card.entry.kind]
    if kind.for_guides or not entry.is_visible_to(seat):
        seat.require_guide()
    if "persona" in entry.data:
        controlled_persona(seat, entry.data["persona"])
    kind.require(card, seat)


def undoable_on(roll: Entry, seat: Seat) -> Entry | None:
    """The seat's last act, if it can be taken back and is on this roll's card, as a spend is."""
    try:
        last = last_act(seat).entry
    except Refusal:
        return None
    return last if last.amends_id == roll.pk else None


@act
def undo(acting: Acting, number: int) -> None:
    """`number` is the act that the page offered to undo."""
    card = last_act(acting.seat)
    if card.entry.number != number:
        raise Refusal("You have done something else since. Open Undo again.")
    _reverse(acting, card)


@act
def undo_marks(acting: Acting, number: int) -> None:
    """Paper is checked long after it is entered, so its marks can be undone at any time."""
    card = whole_card(seen_entry(acting.seat, number))
    if card.entry.kind != "pencil" or card.is_void:
        raise Refusal("Those marks are not in the ledger.")
    require_undoable(card, acting.seat)
    _reverse(acting, card)


def _reverse(acting: Acting, card: Card) -> None:
    entry, kind = card.entry, undoable_kinds(acting.seat)[card.entry.kind]
    if kind.reverse:
        kind.reverse(acting, card)
    elif kind.has_words(entry):
        audience, owner_id = entry.audience, entry.owner_id
        strike_out(acting, card, f"{acting.seat} took that back.", "Taken back", with_words=True)
        if told := entry.data.get("without_words"):
            # Balances must not move with no line to say why.
            acting.log("undone", f"{acting.seat} undid: {told}", audience=audience, owner_id=owner_id)
    else:
        strike_out(acting, card, f"{acting.seat} undid: {entry.text}", "Undone")
