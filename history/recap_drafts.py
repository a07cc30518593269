"""A recap's first draft, written from the log by plain rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from campaigns.cards import Card
from campaigns.models import GameSession, Seat
from campaigns.scheduling import attendance_at
from journal.handout_cards import Handout
from journal.index import opening_of
from journal.secrets import SecretTold
from personas.entries import Change, PencilMarks, SheetChange, persona_id_in
from personas.models import LedgerLine
from rolls.entries import Award, FightChange, RollData, TableNote
from rolls.hooks import table_hooks
from toolkit.markdown import TEXT_LIMIT, literal, opening
from toolkit.obsidian_syntax import without_local_links
from toolkit.text import listed

from .hooks import history_hooks
from .recap_cards import RecapCards, recap_cards_of

SENTENCES_A_PARAGRAPH = 6


def first_draft(session: GameSession) -> str:
    told, attendance = recap_cards_of(session), attendance_at(session)
    party = session.campaign.personas.filter(is_npc=False).values_list("pk", "name")
    names = {pk: f"**{literal(name)}**" for pk, name in party.order_by("pk")}
    sections = {
        **history_hooks(session.campaign.game).recap_sections(told.cards),
        "On paper": _pencil_marks(told.of_kind(PencilMarks), names),
        "Awards": _awards(told.of_kind(Award)),
        "Advances": _advances(told.of_kind(SheetChange), names),
    }
    blocks = list(_story(session, told))
    for heading, lines in sections.items():
        if lines:
            blocks += [f"## {heading}", "\n".join(f"- {line}" for line in lines)]
    blocks.append(_cast([names[pk] for pk in names if pk in told.rollers], attendance))
    return opening("\n\n".join(filter(None, blocks)), TEXT_LIMIT - 1)


def _story(session: GameSession, told: RecapCards) -> Iterator[str]:
    """The guide's table notes set each scene, and its paragraph goes on with what came of it."""
    paragraph: list[str] = []
    has_events, events = False, 0
    for card in (card for card in told.cards if card.entry.session_id == session.pk):
        is_scene = card.entry.kind == TableNote.kind and card.read(TableNote).by_guide
        sentence = _as_sentence(card.entry.text) if is_scene else _event(card, session, told, events)
        if not sentence or sentence in paragraph:
            continue
        if (is_scene and has_events) or len(paragraph) == SENTENCES_A_PARAGRAPH:
            yield " ".join(paragraph)
            paragraph = []
        paragraph.append(sentence)
        has_events = not is_scene
        events += has_events
    yield " ".join(paragraph)


def _event(card: Card, session: GameSession, told: RecapCards, place: int) -> str:
    """A game's wordings are taken in turn, by the event's `place` among those told."""
    entry, game = card.entry, session.campaign.game
    if entry.kind == FightChange.kind:
        return _as_sentence(entry.text)
    if entry.kind == Handout.kind:
        return f"A handout: *{literal(entry.read(Handout).title)}*."
    if entry.kind == SecretTold.kind:
        return f"A secret came out: {_as_sentence(opening_of(entry.read(SecretTold).words))}"
    if not entry.is_roll:
        return ""
    highlight = history_hooks(game).highlight(card)
    if entry.number not in told.turning_points and not highlight.is_always_told:
        return ""
    if highlight.sentences:
        return highlight.sentences[place % len(highlight.sentences)]
    result = table_hooks(game).result(card).words.lower()
    roll = card.read(RollData)
    plainly = f"**{literal(roll.who)}** gets {result} at {literal(roll.test)}"
    return f"{plainly}{highlight.why and ', '}{highlight.why}."


def _as_sentence(text: str) -> str:
    text = without_local_links(text)
    return literal(f"{text}." if text[-1:].isalnum() else text)


def _pencil_marks(cards: list[Card], names: Mapping[int, str]) -> list[str]:
    entered = ((card.read(PencilMarks), card.entry.text) for card in cards)
    return [
        f"{names[data.persona]}. {literal(data.marks)}." if data.marks else literal(text)
        for data, text in entered
        if data.persona and data.persona in names
    ]


def _awards(cards: list[Card]) -> list[str]:
    awards = Counter(_as_sentence(_award(card.read(Award)) or card.entry.text) for card in cards)
    return [award if times == 1 else f"{award} ({times} times)" for award, times in awards.items()]


def _award(award: Award) -> str:
    """A reason such as "for reaching the abbey" runs on from the award, with no colon."""
    return (
        f"{award.without_words.removesuffix('.')} {award.reason}" if award.reason.startswith("for ") else ""
    )


def _advances(cards: list[Card], names: Mapping[int, str]) -> list[str]:
    """Changes to a sheet that cost XP, less those that were taken back."""
    entries = [card.entry for card in cards if persona_id_in(card.entry) in names]
    paid = dict(LedgerLine.objects.filter(entry__in=entries).values_list("entry", "changes"))
    advances: dict[int, list[tuple[int, list[Change]]]] = defaultdict(list)
    for entry in entries:
        own, xp = advances[persona_id_in(entry)], paid.get(entry.pk, {}).get("xp", 0)
        if xp < 0:
            own.append((-xp, entry.read(SheetChange).changes))
        elif xp and own:
            own.pop()
    return [
        f"{names[persona]} spends {sum(xp for xp, _ in own)} XP: "
        + _net_changes([change for _, changes in own for change in changes])
        for persona, own in advances.items()
        if own
    ]


def _net_changes(changes: list[Change]) -> str:
    first = {label: before for label, before, _ in reversed(changes)}
    last = {label: after for label, _, after in changes}
    return literal("; ".join(f"{label} {first[label] or 'none'} → {last[label]}" for label in last) + ".")


def _cast(party: list[str], attendance: Mapping[Seat, bool]) -> str:
    people = [literal(str(seat)) for seat, came in attendance.items() if came]
    sentences = (party and f"With {listed(party)}.", people and f"At the table: {listed(people)}.")
    return " ".join(sentence for sentence in sentences if sentence)
