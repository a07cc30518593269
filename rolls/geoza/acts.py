"""Rolling a test, and spending and buying Myth Points."""

from campaigns.acts import Turn, act
from campaigns.cards import seen_entry, whole_card
from campaigns.formats import counted
from campaigns.refusals import NotAllowed, Refusal
from personas import ledger
from personas.access import playing_persona, playing_with_points
from personas.models import Persona
from rulebook import geoza

from ..dice import PLAINLY, Manner
from .outcomes import degree_of, make_test, spent_on
from .plans import Choice, plan_for


@act
def roll(turn: Turn, persona_id: int, choice: Choice, manner: Manner = PLAINLY) -> None:
    roll_for(turn, playing_persona(turn.seat, persona_id), choice, manner)


def roll_for(turn: Turn, persona: Persona, choice: Choice, manner: Manner) -> None:
    make_test(turn, persona, plan_for(persona.sheet, turn.seat, choice), manner)


@act
def spend_myth(turn: Turn, roll_number: int, points: int, already_spent: int) -> None:
    """`already_spent` is what the card showed, so that one offer cannot be taken from two devices."""
    test = seen_entry(turn.seat, roll_number)
    if test.kind != "test" or not test.data["persona"]:
        raise Refusal("Myth Points are spent on a persona's test.")
    persona, card = playing_with_points(turn.seat, test.data["persona"]), turn.card_to_amend(test)
    if persona.seat_id != turn.seat.pk and not persona.is_npc:
        raise NotAllowed(f"Only {persona}'s player can spend their Myth Points.")
    if card.is_void:
        raise Refusal("That roll is void.")
    if not test.session_id or test.session_id != turn.campaign.open_session_id:
        raise Refusal("Myth Points can be spent only on a roll of the session that is open.")
    degree, held = degree_of(card), persona.points["myth"]
    offers = geoza.myth_offers(degree)
    if points not in offers:
        raise Refusal("Nothing is higher than Mythic Success, so nothing was spent.")
    if points > held:
        raise Refusal(f"{persona} has {counted(held, 'Myth Point') if held else 'no Myth Points'} left.")
    if spent_on(card) != already_spent:
        raise Refusal(f"This roll has just changed to {degree}, so nothing more was spent.")
    text = f"{persona} spent {counted(points, 'Myth Point')} on {test.data['test']}: {offers[points]}."
    ledger.record(turn, persona, "spend", text, {"points": points}, points={"myth": -points}, amends=test)


@act
def tell_story(turn: Turn, roll_number: int, story: str) -> None:
    """One line on what fate did. A later line replaces it on the card."""
    test = seen_entry(turn.seat, roll_number)
    if test.kind != "test" or not spent_on(whole_card(test)):
        raise Refusal("No Myth Point has been spent on that.")
    if test.owner_id != turn.seat.pk and not turn.seat.is_guide:
        raise NotAllowed("That story is for the roll's player or the Mythguide to tell.")
    turn.log("story", story, amends=test)


@act
def buy_myth(turn: Turn, persona_id: int) -> None:
    persona = playing_persona(turn.seat, persona_id)
    if persona.points["myth"] >= persona.sheet.myth_pool:
        raise Refusal(f"{persona}'s pool of {persona.sheet.myth_pool} is full. XP cannot buy past it.")
    if persona.points["xp"] < 1:
        raise Refusal(f"A Myth Point costs 1 XP, and {persona} has none.")
    text = f"{persona} bought a Myth Point for 1 XP."
    ledger.record(turn, persona, "purchase", text, points={"myth": 1, "xp": -1})
