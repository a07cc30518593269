"""Gieden in recaps, searches and statistics."""

from collections.abc import Mapping
from fractions import Fraction

from campaigns.cards import Card
from campaigns.formats import counted, percent
from campaigns.markdown import literal
from campaigns.models import Campaign, Entry
from rulebook import gieden

from ..casual import LARGEST_POOL
from ..memory.games import Dial, Drama, MemoryHooks, Stakes, Throw

# Larger numbers of successes are rare, and are counted together with this one.
MANY = 7
LONG_ODDS = Fraction(1, 6)
VERY_LONG_ODDS = Fraction(1, 25)
HEAVY_BLOW = 3


def _throw_of(card: Card) -> Throw | None:
    """Initiative has no successes, and a check at Physicality 0 has no dice."""
    roll = card.facts
    if "successes" not in roll or not roll["dice"]:
        return None
    result = min(roll["successes"], MANY)
    return Throw((len(roll["dice"]), roll["needed"]), result, result)


def _odds(stakes: Stakes) -> list[Fraction]:
    odds = [Fraction()] * (MANY + 1)
    for successes, chance in gieden.odds(*stakes).items():
        odds[min(successes, MANY)] += chance
    return odds


def _stakes_for(campaign: Campaign, dials: Mapping[str, int]) -> Stakes:
    return dials["pool"], gieden.needed(dials["difficulty"], dials["penalty"])


def _drama(card: Card) -> Drama:
    """Results against long odds, casts past the last circle, and heavy blows that got through."""
    if not (throw := _throw_of(card)):
        return Drama()
    odds, roll = _odds(throw.stakes), card.facts
    if roll.get("risky"):
        return Drama(3, "casting past the last circle")
    if roll.get("boxes", 0) >= HEAVY_BLOW:
        return Drama(2, f"and lost {roll['boxes']} health boxes")
    chance = sum(odds[throw.result :], Fraction()) if throw.result else odds[0]
    why = f"only {percent(chance)} likely".replace("only <", "less than ")
    return Drama((chance <= LONG_ODDS) + (chance <= VERY_LONG_ODDS), why)


def _recap_sections(cards: list[Card]) -> dict[str, list[str]]:
    lines, verdict_number = [], 0
    for entry in (card.entry for card in cards):
        if entry.kind == "verdict":
            lines.append(entry.text)
            verdict_number = entry.number
        # A verdict writes its Taint on the sheet too, in the entry that follows it.
        elif entry.kind == "sheet" and (taint := _taint_in(entry)) and entry.number != verdict_number + 1:
            lines.append(f"{entry.text.rstrip('.')}: {taint}")
    return {"Taints and risks": [literal(line) for line in lines]}


def _taint_in(entry: Entry) -> str:
    """The one that this change to a sheet added or removed."""
    for label, before, after in entry.data["changes"]:
        if label == "Taints":
            shorter, longer = sorted(
                (before.split("; "), after.split("; ")), key=lambda held: len("".join(held))
            )
            return "; ".join(taint for taint in longer if taint not in shorter)
    return ""


HOOKS = MemoryHooks(
    result_name="Successes",
    results=(
        "No success",
        *(counted(successes, "success", "successes") for successes in range(1, MANY)),
        f"{MANY} or more",
    ),
    first_success=1,
    kinds={
        "attack": "Attacks",
        "dodge": "Dodges",
        "cast": "Casts",
        "exhaustion": "Exhaustion checks",
        "verdict": "Taints and risks",
    },
    throw_of=_throw_of,
    odds=_odds,
    faces_of=lambda card: list(card.entry.data["dice"]),
    dials={"pool": Dial("Dice", 1, LARGEST_POOL, 4), "penalty": Dial("Penalty", 0, 10, 0)},
    stakes_for=_stakes_for,
    charted_points=("xp",),
    drama=_drama,
    recap_sections=_recap_sections,
)
