"""Keeping the table of `SearchRow`s in step with the log."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import regex
from django.db.models import Exists, OuterRef, Subquery
from pydantic import ValidationError

from campaigns.acts import Act, writing
from campaigns.cards import Card, assemble, entries_on
from campaigns.entry_kinds import data_of
from campaigns.games import BaseGame
from campaigns.models import Audience, Campaign, Entry
from journal.directory import name_in
from journal.linking import LONGEST_COMMON_WORD
from personas.entries import persona_id_in
from personas.models import LedgerLine
from rolls.entries import SessionChange
from toolkit.obsidian_syntax import references_in, without_local_links
from toolkit.text import digest_of
from toolkit.words import as_lines, plain, words_in

from .hooks import history_hooks
from .models import SearchRow

ROLL = "roll"
"""A further kind, which every roll has."""
CARDS_AT_A_TIME = 500
CAPITAL = "^"
_PRIVATE_USE = 0xE000
_SHORT_NAME = regex.compile(rf"\b\p{{Lu}}\p{{L}}{{0,{LONGEST_COMMON_WORD - 1}}}\b")


def as_list(items: Iterable[object]) -> str:
    return as_lines(dict.fromkeys(items))


def spoken_words(text: str) -> str:
    """In order, so that a name of several can be found. Then the short ones with a capital, and the links."""
    shown = without_local_links(text)
    capitals = dict.fromkeys(CAPITAL + plain(word) for word in _SHORT_NAME.findall(shown))
    return as_lines([*words_in(shown), *capitals, *(link_sign(each.target) for each in references_in(text))])


def link_sign(target: str) -> str:
    """In letters that nobody types, as a search must not find the name behind a link's words."""
    return "".join(chr(_PRIVATE_USE + byte) for byte in bytes.fromhex(digest_of(name_in(target))[:12]))


def index_act(act: Act) -> None:
    """Who sees an entry changes only along with an amendment, so other cards need not be read again."""
    if any(entry.on_table or entry.root_id for entry in act.entries):
        amended = act.earlier_entries
        SearchRow.objects.filter(entry__in=amended).delete()
        _add_rows(act.campaign, [*amended, *act.entries])


def index_campaign(campaign: Campaign) -> None:
    """In short transactions, and the oldest card last, whose row then says that all the others are there."""
    roots = list(
        campaign.entries.filter(root=None, on_table=True).order_by("-number").values_list("pk", flat=True)
    )
    for start in range(0, len(roots), CARDS_AT_A_TIME):
        with writing():
            entries = entries_on(roots[start : start + CARDS_AT_A_TIME])
            SearchRow.objects.filter(entry__in=entries).delete()
            _add_rows(campaign, entries)


def index_missing() -> None:
    """After a restore, or a migration that emptied the table."""
    oldest = Entry.objects.filter(campaign=OuterRef("pk"), root=None, on_table=True).order_by("number")
    campaigns = Campaign.objects.annotate(oldest=Subquery(oldest.values("pk")[:1])).exclude(oldest=None)
    for campaign in campaigns.exclude(Exists(SearchRow.objects.filter(entry=OuterRef("oldest")))):
        try:
            index_campaign(campaign)
        except ValidationError:
            # It came from a file that was edited by hand, and must not keep the other campaigns closed.
            logging.getLogger(__name__).exception("The log of “%s” cannot be searched in full.", campaign)


def _add_rows(campaign: Campaign, entries: list[Entry]) -> None:
    entries, personas = [entry for entry in entries if entry.on_table], defaultdict(list)
    # The end of a session is a line in everyone's ledger, and is about none of them.
    unnamed = (entry for entry in entries if not (entry.is_roll or persona_id_in(entry)))
    moving = [entry for entry in unnamed if entry.kind != SessionChange.kind]
    for entry_id, persona_id in LedgerLine.objects.filter(entry__in=moving).values_list("entry", "persona"):
        personas[entry_id].append(persona_id)
    parts = (part for card in assemble(entries) for part in _parts_of(card))
    SearchRow.objects.bulk_create(
        _row(campaign.game, part, its_entries, personas) for part, its_entries in parts
    )


def _parts_of(card: Card) -> Iterator[tuple[Card, list[Entry]]]:
    """An amendment is found with what it amends, unless it is a roll or is seen by other people."""
    together = [card]
    for each in together:
        for child in each.children:
            if child.entry.is_roll or _readers(child.entry) != _readers(card.entry):
                yield from _parts_of(child)
            else:
                together.append(child)
    yield card, [each.entry for each in together]


def _readers(entry: Entry) -> tuple[str, int | None]:
    return entry.audience, None if entry.audience == Audience.TABLE else entry.owner_id


def _row(game: BaseGame, part: Card, entries: list[Entry], personas: Mapping[int, list[int]]) -> SearchRow:
    head, hooks, all_data = part.entry, history_hooks(game), [data_of(entry, game) for entry in entries]
    text = " ".join(entry.text for entry in entries)
    more = dict.fromkeys(words for data in all_data for words in data.search_words() if words not in text)
    row = SearchRow(
        entry_id=head.pk,
        **{
            name: getattr(head, name)
            for name in ("campaign_id", "number", "root_id", "session_id", "audience", "owner_id")
        },
        is_in_recaps=any(data.is_in_recaps for data in all_data),
        kinds=as_list([*(entry.kind for entry in entries), *[ROLL] * head.is_roll]),
        personas=as_list(
            pk for entry in entries for pk in (persona_id_in(entry), *personas.get(entry.pk, ())) if pk
        ),
        skills=as_list(all_data[0].skills()),
        words=spoken_words(" ".join((text, *more))),
    )
    if head.is_roll and not part.is_void and (roll := hooks.counted_roll(part)):
        row.roller_id, row.odds_key = persona_id_in(head) or None, " ".join(map(str, roll.odds_key))
        row.by_dice, row.result = roll.by_dice, roll.result
        row.weight = hooks.highlight(part).weight if row.roller_id else 0
    return row
