"""A recap's first draft, written from the log by plain rules."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Max

from campaigns.cards import Card, seen_cards
from campaigns.formats import listed
from campaigns.markdown import TEXT_LIMIT, literal, opening
from campaigns.models import Entry, GameSession, Seat
from campaigns.scheduling import attendees_of
from personas.models import LedgerLine

from ..games import table_hooks
from .games import memory_hooks

TURNING_POINTS = 6


def first_draft(session: GameSession) -> str:
    cards = _what_the_table_saw(session)
    played = [card for card in cards if card.entry.session_id]
    sections = {
        "Turning points": _turning_points(session, played),
        **memory_hooks(session.campaign.game).recap_sections(cards),
        "Handouts": list(dict.fromkeys(literal(each.data["title"]) for each in _of_kind(played, "handout"))),
        "Awards": [literal(award.text) for award in _of_kind(cards, "award")],
        "Advances": _advances(_of_kind(cards, "sheet")),
    }
    blocks = [_cast(session, played)]
    for heading, lines in sections.items():
        if lines:
            blocks += [f"## {heading}", "\n".join(f"- {line}" for line in lines)]
    return opening("\n\n".join(filter(None, blocks)), TEXT_LIMIT - 1)


def _what_the_table_saw(session: GameSession) -> list[Card]:
    """Every part of a card that stands, since the session before: XP is often spent between two.

    It is read from a spectator's seat, whoever asks, because the whole table will read the recap.
    """
    campaign = session.campaign
    onlooker = Seat(campaign=campaign, role=Seat.Role.SPECTATOR)
    earlier = campaign.sessions.filter(number__lt=session.number).order_by("number").last()
    since = _last_number(earlier) if earlier else 0
    roots = campaign.entries.filter(number__range=(since + 1, _last_number(session)))
    amendments = Entry.objects.filter(root__in=roots.values("pk"))
    entries = sorted({*roots, *amendments}, key=lambda entry: entry.number)
    return [part for card in seen_cards(entries, onlooker) for part in _standing(card)]


def _last_number(session: GameSession) -> int:
    entries = session.campaign.entries.filter(session=session)
    return int(entries.aggregate(last=Max("number", default=0))["last"])


def _standing(card: Card) -> Iterator[Card]:
    if not card.is_void:
        yield card
        for child in card.children:
            yield from _standing(child)


def _of_kind(cards: list[Card], kind: str) -> list[Entry]:
    return [card.entry for card in cards if card.entry.kind == kind]


def _cast(session: GameSession, cards: list[Card]) -> str:
    names = [literal(str(seat)) for seat in attendees_of(session)]
    rolled = {card.entry.data["persona"] for card in cards if card.entry.is_roll}
    party = session.campaign.personas.filter(pk__in=rolled - {None}, is_npc=False).order_by("pk")
    played = [f"**{literal(name)}**" for name in party.values_list("name", flat=True)]
    sentences = (played and f"With {listed(played)}.", names and f"At the table: {listed(names)}.")
    return " ".join(sentence for sentence in sentences if sentence)


def _turning_points(session: GameSession, cards: list[Card]) -> list[str]:
    """The most dramatic rolls in their order, each scene led by the guide's last note before it."""
    game = session.campaign.game
    drama = {card.entry.number: memory_hooks(game).drama(card) for card in cards if card.entry.is_roll}
    # Of equals the later is taken, as an evening builds to its end.
    chosen = sorted(drama, key=lambda number: (drama[number].weight, number))[-TURNING_POINTS:]
    guides = set(session.campaign.seats.filter(role=Seat.Role.GUIDE).values_list("pk", flat=True))
    lines, scene = [], ""
    for card in cards:
        entry = card.entry
        if entry.kind == "note" and entry.actor_id in guides:
            scene = f"*{literal(entry.text)}* "
        elif entry.number in chosen and drama[entry.number].weight:
            who, test = literal(entry.data["who"]), literal(entry.data["test"])
            result = filter(None, (table_hooks(game).verdict(card).words, drama[entry.number].why))
            lines.append(f"{scene}**{who}** rolled {test}: {', '.join(result)}.")
            scene = ""
    return lines


def _advances(entries: list[Entry]) -> list[str]:
    """Changes to a sheet that cost XP, less those that were taken back."""
    paid = dict(LedgerLine.objects.filter(entry__in=entries).values_list("entry", "changes"))
    by_persona: dict[int, list[str]] = defaultdict(list)
    for entry in entries:
        lines, xp = by_persona[entry.data["persona"]], paid[entry.pk].get("xp", 0)
        if xp < 0:
            changes = (
                f"{label} {before or 'none'} → {after}" for label, before, after in entry.data["changes"]
            )
            lines.append(literal(f"{entry.text.rstrip('.')}: {'; '.join(changes)}."))
        elif xp and lines:
            lines.pop()
    return [line for lines in by_persona.values() for line in lines]
