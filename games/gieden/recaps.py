"""What a recap says of Gieden's blows, casts, checks and Taints."""

from campaigns.cards import Card
from campaigns.models import Audience, Entry
from history.hooks import Highlight
from personas.entries import SheetChange
from rulebook import gieden
from toolkit.markdown import literal
from toolkit.text import counted

from .entries import (
    Answer,
    AttackRoll,
    CastRoll,
    DodgeRoll,
    ExhaustionCheck,
    Hit,
    MarkChange,
    Outcome,
    Verdict,
)
from .play.magic import price_paid

HEAVY_BLOW = 3


def deed_of(card: Card) -> Highlight:
    """What came of a roll. It has no weight if nothing did."""
    match card.entry.kind:
        case AttackRoll.kind:
            return _attack(card)
        case DodgeRoll.kind:
            return _dodge(card.read(DodgeRoll), tells_damage=not card.entry.amends_id)
        case CastRoll.kind if price_paid(card).risky:
            return Highlight(4, "casting past the last circle")
        case CastRoll.kind if (cast := card.read(CastRoll)).successes:
            return Highlight(1, f"cast at rank {cast.rank}")
        case ExhaustionCheck.kind if not (check := card.read(ExhaustionCheck)).successes:
            return Highlight(1, f"tiring after {counted(check.exertion, 'round')}")
    return Highlight()


def _attack(card: Card) -> Highlight:
    """Only an answer that the whole table saw can tell what it did."""
    attack = card.read(AttackRoll)
    for answer in card.children:
        if answer.entry.kind in (DodgeRoll.kind, Hit.kind) and answer.entry.audience == Audience.TABLE:
            boxes = attack.boxes(answer.read(Outcome).successes if answer.entry.is_roll else 0)
            target = literal(attack.target_name)
            if answer.is_void or not (boxes and target):
                continue
            if answer.read(Answer).fells:
                return Highlight(4, f"filling the last of {target}'s health boxes")
            return Highlight(1 + (boxes >= HEAVY_BLOW), f"wounding {target} for {_boxes(boxes)}")
    return Highlight()


def _dodge(roll: DodgeRoll, tells_damage: bool) -> Highlight:
    """On its attack's card, it leaves the damage for the attack to tell."""
    threat = gieden.damage(roll.incoming, roll.rate)
    if not roll.boxes and threat >= HEAVY_BLOW:
        return Highlight(2, f"escaping a blow of {_boxes(threat)}")
    if tells_damage and roll.boxes >= HEAVY_BLOW:
        return Highlight(2, f"losing {_boxes(roll.boxes)}")
    return Highlight()


def _boxes(count: int) -> str:
    return counted(count, "health box", "health boxes")


def recap_sections(cards: list[Card]) -> dict[str, list[str]]:
    lines, verdict_number = [], 0
    for entry in (card.entry for card in cards):
        if entry.kind == Verdict.kind:
            lines.append(entry.text)
            verdict_number = entry.number
        elif entry.kind == MarkChange.kind and entry.read(MarkChange).field == "taints":
            lines.append(entry.text)
        # Release 0.2.0 logged each Taint as a change to the sheet, even one that a verdict had just told of.
        elif (
            entry.kind == SheetChange.kind
            and (taint := _taint_in(entry))
            and entry.number != verdict_number + 1
        ):
            lines.append(f"{entry.text.rstrip('.')}: {taint}")
    return {"Taints and risks": [literal(line) for line in lines]}


def _taint_in(entry: Entry) -> str:
    """The one that this change to a sheet added or removed."""
    for label, before, after in entry.read(SheetChange).changes:
        if label == "Taints":
            shorter, longer = sorted(
                (before.split("; "), after.split("; ")), key=lambda held: len("".join(held))
            )
            return "; ".join(taint for taint in longer if taint not in shorter)
    return ""
