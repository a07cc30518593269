"""Myth Points and XP, as marked on paper."""

from campaigns.formats import counted
from campaigns.refusals import Refusal
from personas.effects import Effect, Step, adding
from personas.models import Persona

from ..printing.pencil import Counts, Mark, Pencil


def _effect(persona: Persona, marks: Counts, printed: Counts, before: Counts) -> Effect:
    moved = {"myth": marks["bought"] + marks["myth"] - marks["spent"], "xp": marks["xp"] - marks["bought"]}
    if persona.campaign.open_session_id:
        return Effect(steps=adding(moved))
    # The evening is over, and with it whatever was awarded above the pool.
    lapse = Step(kind="myth", most=max(persona.sheet.myth_pool, before["myth"]))
    return Effect(steps=adding(moved), closing=(lapse,))


def _check(persona: Persona, marks: Counts, left: Counts) -> str:
    """Paper does not say in what order things happened, so marks stand if any order allows them."""
    pool, bought = persona.sheet.myth_pool, marks["bought"]
    if left["myth"] < 0:
        raise Refusal(f"{persona} has only {counted(marks['spent'] + left['myth'], 'Myth Point')} to spend.")
    if left["xp"] < 0:
        raise Refusal(f"A Myth Point costs 1 XP, and {persona} has {bought + left['xp'] or 'none'}.")
    if bought and (not pool or persona.points["myth"] + bought - marks["spent"] > pool):
        raise Refusal(f"XP cannot buy past {persona}'s pool of {pool}.")
    return ""


PENCIL = Pencil(
    marks=(
        Mark("spent", "Myth Points spent"),
        Mark("bought", "Myth Points bought with XP"),
        Mark("myth", "Myth Points awarded", for_guides=True),
        Mark("xp", "XP awarded", for_guides=True),
    ),
    effect=_effect,
    check=_check,
)
