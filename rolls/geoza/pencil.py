"""Myth Points and XP, as marked on paper."""

from collections.abc import Mapping

from campaigns.formats import counted
from campaigns.refusals import Refusal
from personas.models import Persona
from rulebook import geoza

from ..printing.pencil import Mark, Pencil


def _changes(persona: Persona, marks: Mapping[str, int], printed: Mapping[str, int]) -> dict[str, int]:
    """Paper does not say in what order things happened, so marks stand if any order allows them."""
    held, pool, bought = persona.points["myth"], persona.sheet.myth_pool, marks["bought"]
    at_hand, xp = held + bought + marks["myth"], persona.points["xp"] + marks["xp"]
    if marks["spent"] > at_hand:
        raise Refusal(f"{persona} has only {counted(at_hand, 'Myth Point')} to spend.")
    if bought > xp:
        raise Refusal(f"A Myth Point costs 1 XP, and {persona} has {xp or 'none'}.")
    if bought and (not pool or held + bought - marks["spent"] > pool):
        raise Refusal(f"XP cannot buy past {persona}'s pool of {pool}.")
    myth = at_hand - marks["spent"]
    if not persona.campaign.open_session_id:
        # The evening is over, and with it whatever was awarded above the pool.
        myth -= geoza.lapsing(myth, max(pool, held))
    changes = {"myth": myth - held, "xp": marks["xp"] - bought}
    return {kind: change for kind, change in changes.items() if change}


PENCIL = Pencil(
    marks=(
        Mark("spent", "Myth Points spent"),
        Mark("bought", "Myth Points bought with XP"),
        Mark("myth", "Myth Points awarded", for_guides=True),
        Mark("xp", "XP awarded", for_guides=True),
    ),
    changes=_changes,
)
