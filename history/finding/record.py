"""What happened: published recaps, and the log."""

from functools import lru_cache

from markupsafe import Markup

from campaigns.cards import Card
from campaigns.entry_kinds import data_of
from campaigns.models import Audience, GameSession
from journal.linking import TalkLinks
from rolls.models import Recap
from toolkit.obsidian_syntax import without_local_links
from toolkit.text import day
from toolkit.words import plain

from ..models import SearchRow
from ..search import cards_of, count_and_narrow, matching, whole_cards_among
from .results import Group, Hit, Search, prose_of


@lru_cache(maxsize=1024)
def _plain_recap(title: str, text: str) -> str:
    """Without the targets of its labelled links, which may name hidden pages."""
    return plain(f"{title} {without_local_links(text)}")


def recaps(search: Search) -> Group:
    """Newest first."""
    campaign, links = search.seat.campaign, TalkLinks(search.seat)
    rows = (
        Recap.objects.published(campaign).reverse().values_list("session__number", "session__title", "text")
    )
    found = [(number, title, text) for number, title, text in rows if search.is_in(_plain_recap(title, text))]
    hits = [
        Hit(
            search.marked(GameSession.named(number, title)),
            campaign.url("recap", number),
            search.excerpt(prose_of(links.told(text))),
        )
        for number, title, text in found[: search.most]
    ]
    return Group("Recaps", hits, len(found))


def log(search: Search) -> Group:
    """Newest first."""
    count, found = count_and_narrow(SearchRow.objects.visible_to(search.seat).filter(matching(search.typed)))
    cards = cards_of(whole_cards_among(found).order_by("-number")[: search.most], search.seat)
    return Group("The log", [_hit(search, card) for card in cards], count, search.path("log", "q"))


def _hit(search: Search, card: Card) -> Hit:
    entries, game = [part.entry for part in card.walk()], search.seat.campaign.game
    sentences = " ".join(entry.text for entry in entries)
    more = (words for entry in entries for words in data_of(entry, game).search_words())
    text = f"{sentences} {' · '.join(dict.fromkeys(words for words in more if words not in sentences))}"
    return Hit(
        Markup(),
        search.path("log", "q", before=card.entry.number + 1),
        search.excerpt(without_local_links(TalkLinks(search.seat).told(text)).strip()),
        tags=(day(card.entry.at), *["Void"] * card.is_void),
        warnings=() if card.entry.audience == Audience.TABLE else ("Secret",),
    )
