"""Everything that the Print page offers, beside single sheets."""

from django.http import Http404

from campaigns.games import BaseGame
from campaigns.models import Seat

from . import aids, sheets
from .chronicle import chronicle
from .documents import Printable
from .hooks import paper_hooks

_FOR_PLAY = (
    Printable("blank", "Blank sheet", "For making a {game.persona} with a pencil.", sheets.blank_sheet),
    Printable(
        "rules", "Rules reference", "One page, with this campaign's house rules.", aids.rules_reference
    ),
    Printable(
        "screen",
        "{game.guide}'s screen",
        "The charts, the odds and the party at a glance.",
        aids.screen,
        for_guides=True,
    ),
    Printable(
        "npcs",
        "NPC cards",
        "A card to cut out for each NPC in play.",
        aids.npc_cards,
        options="printing/npc_options.html",
        is_long=True,
        for_guides=True,
    ),
)
_BOOKS = (
    Printable(
        "party",
        "Party booklet",
        "The party at a glance, then every sheet in play.",
        sheets.booklet,
        options="printing/sheet_options.html",
        is_long=True,
    ),
    Printable(
        "chronicle",
        "Chronicle",
        "The published recaps and the cast, as a book with an index.",
        chronicle,
        options="printing/chronicle_options.html",
        is_long=True,
    ),
)


def printables_of(game: BaseGame) -> tuple[Printable, ...]:
    return *_FOR_PLAY, *paper_hooks(game).printables, *_BOOKS


def printable_for(seat: Seat, slug: str) -> Printable:
    for printable in printables_of(seat.campaign.game):
        if printable.slug == slug:
            if printable.for_guides:
                seat.require_guide()
            return printable
    raise Http404
