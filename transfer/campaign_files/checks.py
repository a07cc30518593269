"""Whether an imported campaign hangs together: its numbers, its links and its sums."""

from collections import Counter

from django.db.models import F, Q
from pydantic import TypeAdapter

from campaigns.entry_kinds import kinds_of
from campaigns.models import Campaign, Seat
from campaigns.models.journal import Readers
from history.index import index_campaign
from journal.maps.checks import require_sound_maps
from journal.models import Learning
from journal.saving import require_within_limits
from journal.secrets import SecretTold
from journal.upgrading import bring_in
from personas.hooks import house_rules_of, persona_hooks
from personas.ledger_effects import Effect
from personas.library import require_room
from personas.lifecycle import PERSONA_LIMIT
from personas.models import Persona
from rolls.entries import RollData

from .. import sheet_files
from ..files.formats import CAMPAIGN
from ..files.untrusted import trying

_FORMER_TITLES = TypeAdapter(dict[str, Readers])


def check_campaign(guide: Seat) -> None:
    campaign = guide.campaign
    _check_settings(guide)
    _check_log(campaign)
    _check_pictures(campaign)
    _check_library(campaign)
    for persona in campaign.personas.iterator(20):
        with trying(CAMPAIGN, f"the sheet of {persona}"):
            sheet_files.check_build(persona)
            sheet_files.check_points(persona, persona.points)
        _check_ledger(persona)
    _check_journal(campaign)
    with trying(CAMPAIGN, "the maps"):
        require_sound_maps(campaign)
    with trying(CAMPAIGN, "the log"):
        index_campaign(campaign)


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise CAMPAIGN.inconsistent(fault)


def _check_settings(guide: Seat) -> None:
    campaign = guide.campaign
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
    entries, kinds = campaign.entries.order_by("pk"), kinds_of(campaign.game)
    links = entries.values_list("pk", "number", "kind", "root", "amends", "amends__root")
    for place, (pk, number, kind, root, amends, its_root) in enumerate(links.iterator(), 1):
        _require(number == place, f"log entry {place} is missing or out of order")
        _require(amends or not kinds[kind].always_amends, f"log entry {number} is about no roll")
        _require(not amends or amends < pk, f"log entry {number} amends one that is not before it")
        _require(
            root == (its_root or amends), f"log entry {number} is not on the card of the one that it amends"
        )
    _require(campaign.revision == entries.count(), f"its log should have {campaign.revision} entries")
    rolls = entries.annotate(rolled=Q(data__has_key="rolled_by")).values_list(
        "number", "kind", "rolled", "roll", "data__persona", "roll__persona"
    )
    for number, kind, rolled, listed, persona, roller in rolls.iterator():
        is_roll = issubclass(kinds[kind], RollData)
        agree = is_roll == bool(rolled) == bool(listed) and (persona == roller or not is_roll)
        _require(agree, f"log entry {number} and the list of rolls disagree")


def _check_library(campaign: Campaign) -> None:
    """All are loaded before any is summed up, because one shelf's items name those of others."""
    shelves = persona_hooks(campaign.game).shelves
    for shelf in shelves:
        with trying(CAMPAIGN, f"the shelf of {shelf.plural}"):
            require_room(shelf, len(shelf.contents(campaign).all))
    for shelf in shelves:
        with trying(CAMPAIGN, f"the shelf of {shelf.plural}"):
            for item in shelf.contents(campaign).all.values():
                shelf.summary(item, campaign)


def _check_pictures(campaign: Campaign) -> None:
    for owners, picture in ((campaign.personas, "portrait"), (campaign.notes, "picture")):
        named, stored = Q((f"{picture}_digest__regex", "^[0-9a-f]{16}$")), Q((f"{picture}__isnull", False))
        neither = Q((f"{picture}_digest", "")) & ~stored
        odd = owners.exclude((named & stored) | neither).first()
        _require(not odd, f"the {picture} of {odd} is missing or misnamed")


def _check_journal(campaign: Campaign) -> None:
    for note in campaign.notes.iterator(20):
        with trying(CAMPAIGN, f"the page “{note}”"):
            _FORMER_TITLES.validate_python(note.former_titles)
            require_within_limits(note)
    learnings = Learning.objects.filter(secret__note__campaign=campaign)
    _require(not learnings.filter(source__gte=F("pk")), "a secret was passed on before it was learned")
    tellings = learnings.exclude(telling__kind=SecretTold.kind, card__kind=SecretTold.kind)
    _require(not tellings, "a secret was learned from a log entry that tells none")
    with trying(CAMPAIGN, "the journal"):
        bring_in(campaign)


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
