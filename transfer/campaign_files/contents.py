"""What a campaign file holds. A test fails for any model that is in neither list."""

from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Annotated, Any, Literal, NotRequired, cast

from django.db import models
from pydantic import AfterValidator, Field

from campaigns.campaign_rows import tables_of_a_campaign
from personas.models import LibraryItem
from toolkit.pictures import whole_jpeg
from toolkit.text import LARGEST_INTEGER

from ..files import tables
from ..files.archives import Manifest
from ..files.untrusted import one_line, storable

# With the fields of each that stay behind. Every shelf of the library goes too.
EXPORTED: dict[str, tuple[str, ...]] = {
    "campaigns.campaign": (
        "library_stamp",
        "journal_stamp",
        "request_key",
        "is_sample",
        "deleted_at",
        "posts_to_discord",
    ),
    "campaigns.seat": ("user", "reclaim_token", "kept_for"),
    "campaigns.entry": (),
    "campaigns.gamesession": (),
    "campaigns.gamesession_attendees": (),
    "campaigns.nextsession": (),
    "campaigns.reply": (),
    "campaigns.note": (),
    "campaigns.notepicture": (),
    "journal.learning": (),
    "journal.map": ("awaited_until",),
    "journal.picture": (),
    "journal.pin": (),
    "journal.secret": (),
    "journal.tile": (),
    "journal.version": (),
    "personas.persona": (),
    "personas.portrait": (),
    "personas.ledgerline": (),
    "rolls.roll": (),
    "rolls.recap": (),
    "rolls.fight": (),
    "rolls.fighter": (),
}
# Accounts, and whatever lets its holder in or speaks for the campaign.
LEFT_OUT = (
    "campaigns.user",
    "campaigns.signinlink",
    "campaigns.sentform",
    "campaigns.invite",
    "campaigns.webhook",
    "campaigns.discordpost",
    # These can be made again.
    "campaigns.pdf",
    "campaigns.printjob",
    "history.searchrow",
    "journal.link",
    "journal.words",
    # What importing notes keeps for itself.
    "journal.importedfile",
    "journal.importpart",
    "journal.noteimport",
)

LONGEST_TEXT = 1_000_000
_EARLIEST, _LATEST = datetime(1900, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)

_Name = Annotated[str, AfterValidator(one_line), Field(min_length=1, max_length=40)]


class CampaignManifest(Manifest):
    seat_names: list[_Name]
    """In the order of the seats."""
    exported_by: int
    """The seat that the importer takes."""


class CampaignTable(tables.Table):
    """Its rows may come from anyone, so each value is held to its field's limits."""

    @cached_property
    def is_numbered(self) -> bool:
        """Otherwise its rows share the ids of the table that they hang from."""
        return not self.model._meta.pk.is_relation

    @property
    def can_follow(self) -> bool:
        """Whether it is of pictures that can be written after the other tables, a few at a time."""
        return self.holds_pictures and not self.model._meta.related_objects

    def type_of(self, field: tables.Field) -> Any:
        checked = _checked(field, tables.plain_type(field))
        checked = checked | None if field.null else checked
        # So that files written before a field was added still open.
        return (
            cast(Any, NotRequired)[checked]
            if field.has_default() or field.null or (field.blank and not field.primary_key)
            else checked
        )


def _checked(field: tables.Field, plain: Any) -> Any:
    if field.choices:
        unchosen = [""] if field.blank else []
        return cast(Any, Literal)[(*(value for value, _ in field.flatchoices), *unchosen)]
    if isinstance(field, models.JSONField):
        shape = type(field.get_default())
        return Annotated[shape, AfterValidator(storable)]
    if field.name == "name":
        return Annotated[str, Field(max_length=field.max_length), AfterValidator(one_line)]
    if plain is str:
        return Annotated[str, Field(max_length=field.max_length or LONGEST_TEXT), AfterValidator(storable)]
    if plain is int:
        largest = 2**15 - 1 if isinstance(field, models.SmallIntegerField) else LARGEST_INTEGER
        is_positive = field.get_internal_type().startswith("Positive")
        return Annotated[int, Field(ge=0 if is_positive else -largest, le=largest)]
    if plain is bytes:
        return Annotated[bytes, AfterValidator(whole_jpeg)]
    if isinstance(field, models.DateTimeField):
        return Annotated[plain, Field(gt=_EARLIEST, lt=_LATEST)]
    return plain


@cache
def exported_tables() -> list[CampaignTable]:
    return [
        CampaignTable(model, EXPORTED.get(model._meta.label_lower, ()))
        for model in tables_of_a_campaign()
        if model._meta.label_lower in EXPORTED or issubclass(model, LibraryItem)
    ]
