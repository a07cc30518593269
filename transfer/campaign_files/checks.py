"""Whether an imported campaign hangs together: its numbers, its sums, and every page that shows it."""

import re
from collections import Counter

from django.db.models import F, Q, TextField
from django.db.models.functions import Cast, Length

from campaigns import cards
from campaigns.games import GAMES
from campaigns.models import Campaign, Seat
from history.index import store_indexes
from personas.effects import Effect
from personas.hooks import house_rules_of, persona_hooks
from personas.library import require_room
from personas.lifecycle import PERSONA_LIMIT
from personas.models import Persona
from rolls.models import Roll

from .. import sheet_files
from ..files.formats import CAMPAIGN
from ..files.tables import batches
from ..files.untrusted import draw_page, trying
from .novelty import Novelty

# It becomes part of a template's name.
_KIND = re.compile(r"[a-z0-9_-]+")


def check_campaign(guide: Seat) -> None:
    campaign = guide.campaign
    _check_settings(guide)
    _check_log(campaign)
    _check_pictures(campaign)
    _check_library(guide)
    for persona in campaign.personas.iterator(20):
        with trying(CAMPAIGN, f"the sheet of {persona}"):
            sheet_files.check_build(persona)
            sheet_files.check_points(persona, persona.points)
        _check_ledger(persona)
        with trying(CAMPAIGN, f"the sheet of {persona}"):
            sheet_files.draw_sheet(guide, persona)
    seats = {seat.pk: seat for seat in campaign.seats.select_related("user")}
    _check_cards(guide, seats)
    for seat in seats.values():
        with trying(CAMPAIGN, f"the table of {seat}"):
            draw_page(seat, campaign.url("table"))
    with trying(CAMPAIGN, "the log's index"):
        store_indexes(campaign.pk)
    for name in ("campaign-home", "sessions", "journal", "dice"):
        with trying(CAMPAIGN, f"the {name.removeprefix('campaign-')} page"):
            draw_page(guide, campaign.url(name))


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise CAMPAIGN.inconsistent(fault)


def _check_settings(guide: Seat) -> None:
    campaign = guide.campaign
    _require(campaign.game_key in GAMES, f"this site has no game called “{campaign.game_key}”")
    _require(campaign.name.strip(), "the campaign has no name")
    _require(guide.is_guide and not guide.left_at, f"it was not exported by a {campaign.game.guide}")
    with trying(CAMPAIGN, "the house rules"):
        low, high = house_rules_of(campaign).difficulty_limits
    _require(low <= campaign.difficulty <= high, f"its Difficulty is not from {low} to {high}")
    unended = set(campaign.sessions.filter(ended_at=None).values_list("pk", flat=True))
    _require(unended == {campaign.open_session_id} - {None}, "a session is neither open nor ended")
    in_use = campaign.personas.exclude(status__in=Persona.PUT_AWAY).count()
    _require(in_use <= PERSONA_LIMIT, f"it has more than {PERSONA_LIMIT} sheets that are not retired")


def _check_log(campaign: Campaign) -> None:
    entries = campaign.entries.order_by("pk")
    links = entries.values_list("pk", "number", "kind", "root", "amends", "amends__root")
    for place, (pk, number, kind, root, amends, its_root) in enumerate(links.iterator(), 1):
        _require(number == place, f"log entry {place} is missing or out of order")
        _require(_KIND.fullmatch(kind), f"log entry {number} is of no known kind")
        _require(not amends or amends < pk, f"log entry {number} amends one that is not before it")
        top = its_root or amends
        _require(root == top, f"log entry {number} is not on the card of the one that it amends")
    _require(campaign.revision == entries.count(), f"its log should have {campaign.revision} entries")


def _check_library(guide: Seat) -> None:
    """All are loaded before any is drawn, because one shelf's page names the items of others."""
    campaign, shelves = guide.campaign, persona_hooks(guide.campaign.game).shelves
    for shelf in shelves:
        with trying(CAMPAIGN, f"the shelf of {shelf.plural}"):
            require_room(shelf, len(shelf.contents(campaign).all))
    for shelf in shelves:
        with trying(CAMPAIGN, f"the shelf of {shelf.plural}"):
            draw_page(guide, campaign.url("shelf", shelf.slug))


def _check_pictures(campaign: Campaign) -> None:
    for owners, picture in ((campaign.personas, "portrait"), (campaign.notes, "picture")):
        named, stored = Q((f"{picture}_digest__regex", "^[0-9a-f]{16}$")), Q((f"{picture}__isnull", False))
        neither = Q((f"{picture}_digest", "")) & ~stored
        odd = owners.exclude((named & stored) | neither).first()
        _require(not odd, f"the {picture} of {odd} is missing or misnamed")


def _check_ledger(persona: Persona) -> None:
    kinds, total = persona_hooks(persona.campaign.game).point_names, Counter[str]()
    for line in persona.ledger.order_by("pk").annotate(number=F("entry__number")).iterator():
        number = vars(line)["number"]
        fault = f"the ledger of {persona} does not add up at log entry {number}"
        for points in (line.changes, line.balances, line.shown):
            _require(all(kind in kinds and type(amount) is int for kind, amount in points.items()), fault)
        total.update(line.changes)
        _require(line.balances == dict(total) and line.shown.keys() <= total.keys(), fault)
        with trying(CAMPAIGN, f"the ledger of {persona}"):
            effect = Effect.model_validate(line.effect)
        _require(all(step.kind in kinds for step in (*effect.steps, *effect.closing)), fault)
        _require(all(earlier < number for earlier in effect.reaches), fault)


def _check_cards(guide: Seat, seats: dict[int, Seat]) -> None:
    """A card is drawn for a guide and for its owner, who between them are shown every part of it."""
    campaign, novelty = guide.campaign, Novelty(guide.campaign)
    size = Length("text") + Length(Cast("data", TextField()))
    roots = campaign.entries.filter(root=None).order_by("number").values_list("pk", size)
    for batch in batches(roots.iterator(), lambda root: root[1]):
        entries = cards.entries_on(pk for pk, _ in batch)
        rolled = dict(Roll.objects.filter(entry__in=entries).values_list("entry", "persona"))
        for entry in entries:
            marked = {entry.pk: entry.data.get("persona")} if entry.is_roll else {}
            found = {entry.pk: rolled[entry.pk]} if entry.pk in rolled else {}
            _require(marked == found, f"log entry {entry.number} and the list of rolls disagree")
        for card in filter(novelty.is_in, cards.assemble(entries)):
            parts = sorted((part.entry for part in card.walk()), key=lambda entry: entry.number)
            with trying(CAMPAIGN, f"log entry {card.entry.number}"):
                for seat in {guide, *(seats[part.owner_id] for part in parts)}:
                    for seen in cards.seen_cards(parts, seat):
                        cards.render_card(seen, seat)
