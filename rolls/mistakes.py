"""The guide's remedies for a wrong roll, each a new entry: void and correct."""

from collections import Counter, defaultdict

from campaigns.acts import Turn, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.refusals import Refusal
from personas import ledger
from personas.games import hooks_of
from personas.models import LedgerLine

from .games import table_hooks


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


def standing_roll(turn: Turn, number: int) -> Card:
    card = whole_card(seen_entry(turn.seat, number))
    if not card.entry.is_roll:
        raise Refusal("That is not a roll.")
    if card.is_void:
        raise Refusal("That roll is void.")
    return card


@act
def void(turn: Turn, number: int, reason: str = "") -> None:
    turn.seat.require_guide()
    card, why = standing_roll(turn, number), f": {reason}" if reason else ""
    roll = card.entry.data
    strike_out(
        turn, card, f"{turn.seat} voided {roll['who']}'s {roll['test']}{why}", f"Voided by {turn.seat}{why}"
    )
    for receipt in turn.campaign.entries.filter(number=number + 1, kind="blind"):
        turn.log("void", f"{turn.seat} voided it.", {"label": f"Voided by {turn.seat}"}, amends=receipt)


@act
def correct(turn: Turn, number: int, difficulty: int) -> None:
    turn.seat.require_guide()
    card = standing_roll(turn, number)
    if "difficulty" not in card.facts:
        raise Refusal("That roll had no Difficulty.")
    if difficulty != card.facts["difficulty"]:
        table_hooks(turn.campaign.game).correct(turn, card, difficulty)
