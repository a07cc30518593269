"""What a recap says of Gieden's blows, casts, checks and Taints."""

from campaigns.cards import Card
from campaigns.models import Audience, Entry
from history.hooks import Highlight
from rulebook import gieden
from toolkit.markdown import literal
from toolkit.text import counted

from .play.magic import price_paid
from .play.outcomes import Facts

HEAVY_BLOW = 3


def deed_of(card: Card) -> Highlight:
    """What came of a roll. It has no weight if nothing did."""
    roll = card.facts
    match card.entry.kind:
        case "attack":
            return _attack(card)
        case "dodge":
            return _dodge(roll, tells_damage=not card.entry.amends_id)
        case "cast" if price_paid(card)["risky"]:
            return Highlight(4, "casting past the last circle")
        case "cast" if roll["successes"]:
            return Highlight(1, f"cast at rank {roll['rank']}")
        case "exhaustion" if not roll["successes"]:
            return Highlight(1, f"tiring after {counted(roll['exertion'], 'round')}")
    return Highlight()


def _attack(card: Card) -> Highlight:
    """Only an answer that the whole table saw can tell what it did."""
    attack = card.facts
    for answer in card.children:
        if answer.entry.kind in ("dodge", "hit") and answer.entry.audience == Audience.TABLE:
            boxes = gieden.damage(attack["successes"], attack["rate"], answer.facts.get("successes", 0))
            target = literal(attack["target_name"])
            if answer.is_void or not (boxes and target):
                continue
            if answer.facts.get("fells"):
                return Highlight(4, f"filling the last of {target}'s health boxes")
            return Highlight(1 + (boxes >= HEAVY_BLOW), f"wounding {target} for {_boxes(boxes)}")
    return Highlight()


def _dodge(roll: Facts, tells_damage: bool) -> Highlight:
    """On its attack's card, it leaves the damage for the attack to tell."""
    threat = gieden.damage(roll["incoming"], roll["rate"])
    if not roll["boxes"] and threat >= HEAVY_BLOW:
        return Highlight(2, f"escaping a blow of {_boxes(threat)}")
    if tells_damage and roll["boxes"] >= HEAVY_BLOW:
        return Highlight(2, f"losing {_boxes(roll['boxes'])}")
    return Highlight()


def _boxes(count: int) -> str:
    return counted(count, "health box", "health boxes")


def recap_sections(cards: list[Card]) -> dict[str, list[str]]:
    lines, verdict_number = [], 0
    for entry in (card.entry for card in cards):
        if entry.kind == "verdict":
            lines.append(entry.text)
            verdict_number = entry.number
        elif entry.kind == "mark" and entry.data["field"] == "taints":
            lines.append(entry.text)
        # Release 0.2.0 logged each Taint as a change to the sheet, even one that a verdict had just told of.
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
