"""Putting things right, always by a new entry: void, correct, undo and reveal."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from campaigns.acts import Turn, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.models import Audience, Entry, Seat
from campaigns.refusals import NotAllowed, Refusal
from personas import ledger
from personas.games import hooks_of
from personas.models import LedgerLine

from .games import table_hooks

SHARED_UNDOABLE = ("note", "award", "call", "pencil")
# How far back to look for someone's last act, so that asking stays quick in a long campaign.
UNDO_REACH = 500


def strike_out(turn: Turn, card: Card, text: str, label: str) -> None:
    """Void an entry, and give back all that it and its amendments moved."""
    entry = turn.log("void", text, {"label": label}, amends=card.entry)
    # A sheet pane may show more that follows from the entry than its points.
    turn.redraw = True
    moved: dict[int, Counter[str]] = defaultdict(Counter)
    for line in LedgerLine.objects.filter(entry__in=[part.entry for part in card.walk()]):
        moved[line.persona_id].update(line.changes)
    hooks = hooks_of(turn.campaign.game)
    for persona in turn.campaign.personas.filter(pk__in=moved).with_points():
        back = {kind: -amount for kind, amount in moved[persona.pk].items() if amount}
        ledger.post(turn, entry, persona, back)
        if any(persona.points[kind] < 0 for kind in back if kind in hooks.awards):
            raise Refusal(f"{persona} has already spent what that gave.")


def _standing_roll(turn: Turn, number: int) -> Card:
    card = whole_card(seen_entry(turn.seat, number))
    if not card.entry.is_roll:
        raise Refusal("That is not a roll.")
    if card.is_void:
        raise Refusal("That roll is void.")
    return card


@act
def void(turn: Turn, number: int, reason: str = "") -> None:
    turn.seat.require_guide()
    card, why = _standing_roll(turn, number), f": {reason}" if reason else ""
    roll = card.entry.data
    strike_out(
        turn, card, f"{turn.seat} voided {roll['who']}'s {roll['test']}{why}", f"Voided by {turn.seat}{why}"
    )
    for receipt in turn.campaign.entries.filter(number=number + 1, kind="blind"):
        turn.log("void", f"{turn.seat} voided it.", {"label": f"Voided by {turn.seat}"}, amends=receipt)


@act
def correct(turn: Turn, number: int, difficulty: int) -> None:
    turn.seat.require_guide()
    card = _standing_roll(turn, number)
    if "difficulty" not in card.facts:
        raise Refusal("That roll had no Difficulty.")
    if difficulty != card.facts["difficulty"]:
        table_hooks(turn.campaign.game).correct(turn, card, difficulty)


@act
def reveal(turn: Turn, number: int) -> None:
    """A guide can reveal any roll, and a player their own private one."""
    card = _standing_roll(turn, number)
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


def _own_parts(card: Card) -> Iterator[Entry]:
    """A roll and its amendments, without anyone's answer to it: that is a secret of its own."""
    yield card.entry
    for child in card.children:
        if not child.entry.is_roll and child.entry.data.get("persona") in (
            None,
            card.entry.data.get("persona"),
        ):
            yield from _own_parts(child)


def undoable_act(seat: Seat) -> Card:
    """The seat's last act at the table, if it can be taken back."""
    campaign = seat.campaign
    own = campaign.entries.filter(actor=seat, on_table=True, number__gt=campaign.revision - UNDO_REACH)
    last = own.exclude(request_key=None).order_by("-number").first()
    if last and last.is_roll:
        raise NotAllowed(f"Your last act rolled dice, so only the {campaign.game.guide} can void it.")
    kinds = (*SHARED_UNDOABLE, *table_hooks(campaign.game).undoable)
    if not last or last.kind not in kinds or last.session_id != campaign.open_session_id:
        raise Refusal("You have nothing to undo. Only your last act can be, and only in its own session.")
    card = whole_card(last)
    if any(child.entry.is_roll for child in card.children):
        raise Refusal("Dice have been rolled for that since.")
    if last.amends:
        # A void or a correction has already settled the points.
        later = (
            child.entry for child in whole_card(last.amends).children if child.entry.number > last.number
        )
        if any(entry.kind in ("void", "correction") for entry in later):
            raise Refusal(f"The {campaign.game.guide} has changed that roll since.")
    return card


@act
def undo(turn: Turn, number: int) -> None:
    """`number` is the act that the page offered to undo."""
    card = undoable_act(turn.seat)
    if card.entry.number != number:
        raise Refusal("You have done something else since. Open Undo again.")
    strike_out(turn, card, f"{turn.seat} undid: {card.entry.text}", "Undone")
