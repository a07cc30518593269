"""Taking back one's own acts that rolled no dice, the newest first."""

from django.db.models import Exists, OuterRef, Q

from campaigns.acts import Act, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.entries import Void
from campaigns.entry_kinds import data_of, kinds_of
from campaigns.models import Entry, Seat
from campaigns.undoable_entries import SelfReversing, Undoable
from personas.access import controlled_persona
from personas.entries import PencilMarks, persona_id_in
from toolkit.refusals import NotAllowed, Refusal

from . import calls
from .entries import Award, AwardUndone, Call
from .voids_and_corrections import strike_out

# How far back to look for someone's last act, so that asking stays quick in a long campaign.
UNDO_REACH = 500


def undoable_data(card: Card, seat: Seat) -> Undoable:
    data = data_of(card.entry, seat.campaign.game)
    assert isinstance(data, Undoable)
    return data


def last_act(seat: Seat) -> Card:
    """The seat's newest act that can be taken back. Its own dice and an ended session bar the way."""
    campaign, voids = seat.campaign, Entry.objects.filter(kind=Void.kind)
    own = campaign.entries.filter(actor=seat, on_table=True, number__gt=campaign.revision - UNDO_REACH)
    went_with_its_card = Exists(voids.filter(amends=OuterRef("amends")))
    standing = own.exclude(request_key=None).exclude(Exists(voids.filter(amends=OuterRef("pk"))))
    kinds = [name for name, kind in kinds_of(campaign.game).items() if issubclass(kind, Undoable)]
    acts = standing.filter(Q(roll__isnull=False) | Q(~went_with_its_card, kind__in=kinds))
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
    data = undoable_data(card, seat)
    if data.only_guides_undo or not card.entry.is_visible_to(seat):
        seat.require_guide()
    if persona_id := persona_id_in(card.entry):
        controlled_persona(seat, persona_id)
    data.require_undoable(card, seat)


def undoable_on(roll: Entry, seat: Seat) -> Entry | None:
    """The seat's last act, if it can be taken back and is on this roll's card, as a spend is."""
    try:
        last = last_act(seat).entry
    except Refusal:
        return None
    return last if last.amends_id == roll.pk else None


@act
def undo(act: Act, number: int) -> None:
    """`number` is the act that the page offered to undo."""
    card = last_act(act.seat)
    if card.entry.number != number:
        raise Refusal("You have done something else since. Open Undo again.")
    _reverse(act, card)


@act
def undo_marks(act: Act, number: int) -> None:
    """Paper is checked long after it is entered, so its marks can be undone at any time."""
    card = whole_card(seen_entry(act.seat, number))
    if card.entry.kind != PencilMarks.kind or card.is_void:
        raise Refusal("Those marks are not in the ledger.")
    require_undoable(card, act.seat)
    _reverse(act, card)


def _reverse(act: Act, card: Card) -> None:
    entry, data = card.entry, undoable_data(card, act.seat)
    if isinstance(data, SelfReversing):
        data.reverse(act, card)
    elif isinstance(data, Call):
        calls.withdraw_call(act, card)
    elif data.has_words:
        audience, owner_id = entry.audience, entry.owner_id
        strike_out(act, card, f"{act.seat} took that back.", "Taken back", with_words=True)
        if isinstance(data, Award):
            text = f"{act.seat} undid: {data.without_words}"
            act.log(AwardUndone(), text, audience=audience, owner_id=owner_id)
    else:
        strike_out(act, card, f"{act.seat} undid: {entry.text}", "Undone")
