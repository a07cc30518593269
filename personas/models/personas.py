from functools import cached_property, lru_cache
from typing import Any

from django.db import models
from django.db.models import OuterRef, Q, Subquery

from campaigns.digests import digest_of
from campaigns.games import Game
from campaigns.models import Campaign, Entry, Seat
from campaigns.prepared import prepared
from campaigns.refusals import NotAllowed, Refusal

from ..games import hooks_of

NOTE_LIMIT = 30_000
NOTE_FIELDS = ("gear", "notes", "private_notes")


class PersonaQuerySet(models.QuerySet["Persona"]):
    def visible_to(self, seat: Seat) -> "PersonaQuerySet":
        """The table shares finished sheets. Guides see all, and players their own unfinished ones."""
        # Through the campaign, so that each persona has it without a query.
        personas = seat.campaign.personas.all()
        if seat.is_guide:
            return personas
        return personas.filter(Q(seat_id=seat.pk) | Q(status__in=Persona.FINISHED), is_npc=False)

    def with_points(self) -> "PersonaQuerySet":
        newest = LedgerLine.objects.filter(persona=OuterRef("pk")).order_by("-pk")
        return self.annotate(points=Subquery(newest.values("balances")[:1]))  # type: ignore[no-redef]


class Persona(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", "Being built"
        SUBMITTED = "submitted", "Waiting for approval"
        READY = "ready", "In play"
        RETIRED = "retired", "Retired"
        SHELVED = "shelved", "Set aside"

    FINISHED = (Status.READY, Status.RETIRED)
    PUT_AWAY = (Status.RETIRED, Status.SHELVED)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="personas")
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="personas")
    name = models.CharField(max_length=80)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    is_npc = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    """Of an NPC: whether its name and rolls are kept from the players too."""
    build_json = models.TextField()
    """Text rather than JSONField: it keeps its order, and is the key under which its sheet is remembered."""
    review_note = models.TextField(blank=True)
    exceptions = models.JSONField(default=list)
    """The broken rules that the guide allowed."""
    undoable_advances = models.PositiveIntegerField(default=0)
    """How many of the newest advances have not yet been played with."""
    gear = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    private_notes = models.TextField(blank=True)
    portrait_digest = models.CharField(max_length=16, blank=True)

    objects = PersonaQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def build(self) -> Any:
        return _read(self.campaign.game, self.build_json)[0]

    @property
    def sheet(self) -> Any:
        return _read(self.campaign.game, self.build_json)[1]

    @property
    def build_digest(self) -> str:
        return digest_of(self.build_json)

    @cached_property
    def points(self) -> dict[str, int]:
        """The balances on the ledger's newest line. `with_points` fetches them along with the persona."""
        return next((line.balances for line in _newest_line(self.pk)), {})

    def url(self, name: str, *args: object) -> str:
        return self.campaign.url(name, self.pk, *args)

    def is_run_by(self, seat: Seat) -> bool:
        return seat.is_guide or (self.seat_id == seat.pk and seat.role == Seat.Role.PLAYER)

    def require_run_by(self, seat: Seat) -> None:
        if not self.is_run_by(seat):
            raise NotAllowed(f"{self} is another player's {self.campaign.game.persona}.")

    def require_status(self, *statuses: Status) -> None:
        if self.status not in statuses:
            raise Refusal(f"{self} is {self.get_status_display().lower()}, so that can't be done now.")


@lru_cache(maxsize=512)
def _read(game: Game, build_json: str) -> tuple[Any, Any]:
    hooks = hooks_of(game)
    build = hooks.build_type.model_validate_json(build_json)
    return build, hooks.sheet_of(build)


class Portrait(models.Model):
    persona = models.OneToOneField(Persona, models.CASCADE, primary_key=True)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.persona}"


class LedgerLine(models.Model):
    """An event in a persona's history, with any points that it moved. Never changed or deleted."""

    persona = models.ForeignKey(Persona, models.CASCADE, related_name="ledger", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="ledger_lines")
    changes = models.JSONField(default=dict)
    balances = models.JSONField(default=dict)
    """The sum of every line's changes up to this one, so that reading it does not slow with the years."""

    class Meta:
        indexes = [models.Index(fields=["persona", "id"], name="ledger_of_persona")]

    def __str__(self) -> str:
        return f"{self.persona}: {self.changes}"


_newest_line = prepared(lambda persona: LedgerLine.objects.filter(persona=persona).order_by("-pk")[:1])
