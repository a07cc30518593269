"""Spending and buying Myth Points."""

from collections.abc import Iterator

from campaigns.acts import Acting, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.models import Audience, Seat
from personas import ledger
from personas.access import in_play, playing_persona
from personas.effects import Effect, adding
from personas.models import Persona
from rulebook import geoza
from toolkit.refusals import NotAllowed, Refusal, obstacle
from toolkit.text import counted

from .outcomes import degree_of, spent_on


def _persona_of(test: Card, seat: Seat) -> Persona:
    if test.entry.kind != "test" or not test.entry.data["persona"]:
        raise Refusal("Myth Points are spent on a persona's test.")
    if test.is_void:
        raise Refusal("That roll is void.")
    if not (persona := in_play(seat.campaign, test.entry.data["persona"])):
        raise Refusal(f"{test.entry.data['who']} is no longer in play.")
    return persona


def require_spendable(test: Card, seat: Seat) -> None:
    persona = _persona_of(test, seat)
    if not persona.is_in_hands_of(seat):
        raise NotAllowed(f"Only {persona}'s player can spend their Myth Points.")
    if not test.entry.session_id or test.entry.session_id != seat.campaign.open_session_id:
        raise Refusal("Myth Points can be spent only on a roll of the session that is open.")


@act
def spend_myth(acting: Acting, roll_number: int, points: int, already_spent: int) -> None:
    """`already_spent` is what the card showed, so that one offer cannot be taken from two devices."""
    test = seen_entry(acting.seat, roll_number)
    if test.kind != "test" or not test.data["persona"]:
        raise Refusal("Myth Points are spent on a persona's test.")
    persona, card = playing_persona(acting.seat, test.data["persona"]), acting.card_to_amend(test)
    require_spendable(card, acting.seat)
    degree, held = degree_of(card), persona.points["myth"]
    offers = geoza.myth_offers(degree)
    if points not in offers:
        raise Refusal("Nothing is higher than Mythic Success, so nothing was spent.")
    if points > held:
        raise Refusal(f"{persona} has {counted(held, 'Myth Point') if held else 'no Myth Points'} left.")
    if spent_on(card) != already_spent:
        raise Refusal(f"This roll has just changed to {degree}, so nothing more was spent.")
    # By the name on the card, as a hidden NPC may have a new one since its roll was revealed.
    text = (
        f"{test.data['who']} spent {counted(points, 'Myth Point')} on {test.data['test']}: {offers[points]}."
    )
    ledger.record(acting, persona, "spend", text, {"points": points}, points={"myth": -points}, amends=test)


def require_unsettled(spend: Card, seat: Seat) -> None:
    """A correction may have given some of it back already."""
    assert spend.entry.amends
    corrections = whole_card(spend.entry.amends).amended_by("correction")
    if any(each.number > spend.entry.number and each.data["refund"] for each in corrections):
        raise Refusal(f"The {seat.campaign.game.guide} has changed that roll since.")


def require_tellable(test: Card, seat: Seat) -> None:
    if test.entry.kind != "test" or test.is_void or not spent_on(test):
        raise Refusal("No Myth Point has been spent on that.")
    if not seat.is_guide and not _persona_of(test, seat).is_controlled_by(seat):
        raise NotAllowed("That story is for the roll's player or the Mythguide to tell.")


@act
def tell_story(acting: Acting, roll_number: int, story: str) -> None:
    """One line on what fate did. A later line replaces it on the card."""
    test = acting.card_to_amend(seen_entry(acting.seat, roll_number))
    require_tellable(test, acting.seat)
    acting.log("story", story, amends=test.entry)


def offers_on(card: Card, seat: Seat) -> Iterator[str]:
    if seat.plays and card.entry.kind == "test":
        if not obstacle(require_spendable, card, seat):
            yield "spend"
        if not obstacle(require_tellable, card, seat):
            # After its session, the box no longer stands open on every old card.
            yield "tell" if card.entry.session_id == seat.campaign.open_session_id else "tell later"


def require_purchase(persona: Persona) -> None:
    if persona.points["myth"] >= persona.sheet.myth_pool:
        raise Refusal(f"{persona}'s pool of {persona.sheet.myth_pool} is full. XP cannot buy past it.")
    if persona.points["xp"] < 1:
        raise Refusal(f"A Myth Point costs 1 XP, and {persona} has none.")


@act
def buy_myth(acting: Acting, persona_id: int) -> None:
    persona = playing_persona(acting.seat, persona_id)
    require_purchase(persona)
    # Buying into a pool that the table believes full would tell of a secret spend.
    pool = persona.sheet.myth_pool
    audience = Audience.PRIVATE if persona.balances.shown["myth"] >= pool else None
    effect = Effect(steps=adding({"myth": 1, "xp": -1}), secret_from=("myth", pool))
    text = f"{persona} bought a Myth Point for 1 XP."
    ledger.record(acting, persona, "purchase", text, points=effect, audience=audience)
