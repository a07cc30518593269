"""Rolling a test, and spending and buying Myth Points."""

from django.http import Http404

from campaigns.acts import Turn, act
from campaigns.formats import counted, number
from campaigns.models import Entry
from campaigns.refusals import NotAllowed, Refusal
from personas import ledger
from personas.access import playing_persona
from rulebook import geoza

from ..dice import faces_for, log_roll
from .plans import Choice, plan_for


@act
def roll(turn: Turn, persona_id: int, choice: Choice, entered: str | None = None) -> None:
    """`entered` is the faces of physical dice."""
    persona = playing_persona(turn.seat, persona_id)
    plan = plan_for(persona.sheet, turn.seat, choice)
    if plan.obstacle:
        raise Refusal(plan.obstacle)
    outcome = plan.resolve(faces_for(plan.pool, entered))
    facts = {
        "test": plan.name,
        "skill": plan.row.rank if plan.row else None,
        "rolls_on": plan.rolls_on,
        "specialization": plan.specialization,
        "bonus": plan.bonus,
        "difficulty": plan.difficulty,
        "difficulty_name": plan.difficulty_name,
        "no_die": plan.no_die,
        "physical": entered is not None,
        "dice": [[die.face, die.part] for die in outcome.dice],
        "kept": outcome.kept,
        "total": outcome.total,
        "margin": outcome.margin,
        "shift": outcome.shift,
        "degree": outcome.degree.value,
    }
    text = f"{persona} rolled {plan.name} against Difficulty {number(plan.difficulty)}: {outcome.degree}."
    log_roll(turn, persona, "test", text, facts)


@act
def spend_myth(turn: Turn, roll_number: int, points: int, already_spent: int) -> None:
    """`already_spent` is what the card showed, so that one offer cannot be taken from two devices."""
    test = Entry.objects.visible_to(turn.seat).filter(number=roll_number, kind="test").first()
    if not test:
        raise Http404
    persona = playing_persona(turn.seat, test.data["persona"])
    if persona.seat_id != turn.seat.pk:
        raise NotAllowed(f"Only {persona}'s player can spend their Myth Points.")
    if not test.session_id or test.session_id != turn.campaign.open_session_id:
        raise Refusal("Myth Points can be spent only on a roll of the session that is open.")
    spent = sum(spend.data["points"] for spend in test.amendments.filter(kind="spend"))
    degree = geoza.Degree(test.data["degree"]).shifted(spent)
    offers, held = geoza.myth_offers(degree), persona.points["myth"]
    if points not in offers:
        raise Refusal("Nothing is higher than Mythic Success, so nothing was spent.")
    if points > held:
        raise Refusal(f"{persona} has {counted(held, 'Myth Point') if held else 'no Myth Points'} left.")
    if spent != already_spent:
        raise Refusal(f"This roll has just been raised to {degree}, so nothing more was spent.")
    text = f"{persona} spent {counted(points, 'Myth Point')} on {test.data['test']}: {offers[points]}."
    ledger.record(turn, persona, "spend", text, {"points": points}, points={"myth": -points}, amends=test)


@act
def buy_myth(turn: Turn, persona_id: int) -> None:
    persona = playing_persona(turn.seat, persona_id)
    if persona.points["myth"] >= persona.sheet.myth_pool:
        raise Refusal(f"{persona}'s pool of {persona.sheet.myth_pool} is full. XP cannot buy past it.")
    if persona.points["xp"] < 1:
        raise Refusal(f"A Myth Point costs 1 XP, and {persona} has none.")
    ledger.record(
        turn, persona, "purchase", f"{persona} bought a Myth Point for 1 XP.", points={"myth": 1, "xp": -1}
    )
