"""Showing a secret roll to the table, and making it secret again."""

from collections.abc import Iterator

from campaigns.acts import Act, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.entries import CORRECTION, Void
from campaigns.entry_kinds import EntryData
from campaigns.models import Audience, Entry, Seat
from campaigns.undoable_entries import SelfReversing, narrow, take_back
from personas import ledger
from personas.entries import persona_id_in
from toolkit.refusals import Refusal

from .dice import AUDIENCES
from .entries import Call, RollData
from .hooks import table_hooks
from .voids_and_corrections import require_standing_roll


class Reveal(SelfReversing, kind="reveal", audience=Audience.TABLE):
    undoing, always_amends = "The roll is secret again, and leaves the others' logs.", True

    def discord_words(self, entry: Entry) -> str:
        return ""

    def require_undoable(self, card: Card, seat: Seat) -> None:
        """What others could do only because they saw the roll would be left with no card to stand on."""
        roll = _roll_of(card)
        if _secret_audience(roll) == Audience.GUIDES or roll.entry.owner_id != seat.pk:
            seat.require_guide()
        for child in roll.children:
            is_since = child.entry.number > card.entry.number and not child.is_void
            if is_since and child.entry.kind not in (CORRECTION, Void.kind):
                raise Refusal("That roll has been played on since it was revealed, so it stays in the open.")

    def reverse(self, act: Act, card: Card) -> None:
        roll = _roll_of(card)
        hidden = [part for part in _own_parts(roll) if part.audience == Audience.TABLE]
        narrow(act, hidden, _secret_audience(roll), roll.entry.owner_id)
        if (call := roll.entry.root) and _holds_only_secrets(whole_card(call)):
            narrow(act, [call], Audience.GUIDES, call.owner_id)
        text = f"{act.seat} made a roll secret again."
        ledger.recount(act, take_back(act, card.entry, text, "Undone"), hidden)
        take_back(act, act.campaign.entries.get(number=card.entry.number + 1), text, "Undone")


class Revealed(EntryData, kind="revealed", audience=Audience.TABLE):
    """The roll's card keeps its place in the log, which may be far down, so this new line tells of it."""

    def discord_words(self, entry: Entry) -> str:
        return entry.text


def require_revealable(card: Card) -> None:
    require_standing_roll(card)
    root = card.entry.root
    if root and root.is_roll and root.audience != Audience.TABLE:
        raise Refusal("It is on the card of a roll that is still secret. Reveal that one first.")


@act
def reveal(act: Act, number: int) -> None:
    """A guide can reveal any roll, and a player their own private one."""
    card = whole_card(seen_entry(act.seat, number))
    require_revealable(card)
    roll = card.entry
    if roll.audience == Audience.TABLE:
        return
    opened = [part for part in _own_parts(card) if part.audience == roll.audience]
    # A call of hidden NPCs alone is itself secret, and holds the card.
    opened += [roll.root] if roll.root and roll.root.audience != Audience.TABLE else []
    Entry.objects.filter(pk__in=[part.pk for part in opened]).update(audience=Audience.TABLE)
    roll.audience = Audience.TABLE
    data = card.read(RollData)
    told = f"{act.seat} revealed {data.who}'s {data.test}"
    entry = act.log(Reveal(), f"{told}.", amends=roll)
    act.log(Revealed(), f"{told}: {table_hooks(act.campaign.game).result(card).words}.")
    ledger.recount(act, entry, opened)
    # A pane may have been hiding who made it, as the prompt to dodge does.
    act.redraw = True


def _roll_of(reveal: Card) -> Card:
    assert reveal.entry.amends
    return whole_card(reveal.entry.amends)


def _secret_audience(roll: Card) -> Audience:
    return AUDIENCES[roll.read(RollData).secrecy]


def _holds_only_secrets(call: Card) -> bool:
    is_of_hidden = call.entry.kind == Call.kind and all(side.hidden for side in call.read(Call).asked)
    return is_of_hidden and not any(
        child.entry.audience == Audience.TABLE for child in call.children if child.entry.is_roll
    )


def _own_parts(card: Card) -> Iterator[Entry]:
    """A roll and its amendments, without anyone's answer to it: that is a secret of its own."""
    yield card.entry
    for child in card.children:
        is_own = persona_id_in(child.entry) in (0, persona_id_in(card.entry))
        if is_own and not child.entry.is_roll:
            yield from _own_parts(child)
