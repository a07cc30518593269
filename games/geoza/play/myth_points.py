"""Spending and buying Myth Points."""

from campaigns.acts import Act, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.models import Audience, Entry, Seat
from personas import ledger
from personas.access import in_play, playing_persona
from personas.entries import persona_id_in
from personas.ledger_effects import Effect, adding
from personas.models import Persona
from rulebook import geoza
from toolkit.refusals import NotAllowed, Refusal
from toolkit.text import counted

from ..entries import MythPurchase, SkillTest, Spend, Story
from ..sheet.sheet import sheet_of
from .skill_tests import degree_of, spent_on


def _roller_of(test: Entry) -> int:
    if test.kind == SkillTest.kind and (persona_id := persona_id_in(test)):
        return persona_id
    raise Refusal("Myth Points are spent on a persona's test.")


def _persona_of(test: Card, seat: Seat) -> Persona:
    persona_id = _roller_of(test.entry)
    if test.is_void:
        raise Refusal("That roll is void.")
    if not (persona := in_play(seat.campaign, persona_id)):
        raise Refusal(f"{test.read(SkillTest).who} is no longer in play.")
    return persona


def require_spendable(test: Card, seat: Seat) -> None:
    persona = _persona_of(test, seat)
    if not persona.is_in_hands_of(seat):
        raise NotAllowed(f"Only {persona}'s player can spend their Myth Points.")
    if not test.entry.session_id or test.entry.session_id != seat.campaign.open_session_id:
        raise Refusal("Myth Points can be spent only on a roll of the session that is open.")


@act
def spend_myth(act: Act, roll_number: int, points: int, already_spent: int) -> None:
    """`already_spent` is what the card showed, so that one offer cannot be taken from two devices."""
    test = seen_entry(act.seat, roll_number)
    persona, card = playing_persona(act.seat, _roller_of(test)), whole_card(test)
    require_spendable(card, act.seat)
    degree, held = degree_of(card), persona.points["myth"]
    offers = geoza.myth_offers(degree)
    if points not in offers:
        raise Refusal("Nothing is higher than Mythic Success, so nothing was spent.")
    if points > held:
        raise Refusal(f"{persona} has {counted(held, 'Myth Point') if held else 'no Myth Points'} left.")
    if spent_on(card) != already_spent:
        raise Refusal(f"This roll has just changed to {degree}, so nothing more was spent.")
    data = test.read(SkillTest)
    # By the name on the card, as a hidden NPC may have a new one since its roll was revealed.
    text = f"{data.who} spent {counted(points, 'Myth Point')} on {data.test}: {offers[points]}."
    ledger.record(act, persona, Spend(points=points), text, points={"myth": -points}, amends=test)


def require_tellable(test: Card, seat: Seat) -> None:
    if test.entry.kind != SkillTest.kind or test.is_void or not spent_on(test):
        raise Refusal("No Myth Point has been spent on that.")
    if not seat.is_guide and not _persona_of(test, seat).is_controlled_by(seat):
        raise NotAllowed("That story is for the roll's player or the Mythguide to tell.")


@act
def tell_story(act: Act, roll_number: int, story: str) -> None:
    test = whole_card(seen_entry(act.seat, roll_number))
    require_tellable(test, act.seat)
    act.log(Story(), story, amends=test.entry)


def require_purchase(persona: Persona) -> None:
    if persona.points["myth"] >= sheet_of(persona).myth_pool:
        raise Refusal(f"{persona}'s pool of {sheet_of(persona).myth_pool} is full. XP cannot buy past it.")
    if persona.points["xp"] < 1:
        raise Refusal(f"A Myth Point costs 1 XP, and {persona} has none.")


@act
def buy_myth(act: Act, persona_id: int) -> None:
    persona = playing_persona(act.seat, persona_id)
    require_purchase(persona)
    # Buying into a pool that the table believes full would tell of a secret spend.
    pool = sheet_of(persona).myth_pool
    audience = Audience.PRIVATE if persona.balances.shown["myth"] >= pool else None
    effect = Effect(steps=adding({"myth": 1, "xp": -1}), secret_from=("myth", pool))
    text = f"{persona} bought a Myth Point for 1 XP."
    ledger.record(act, persona, MythPurchase(), text, points=effect, audience=audience)
