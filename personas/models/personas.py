from functools import cached_property, lru_cache

from django.db import models
from django.db.models import Exists, OuterRef, Q, Subquery

from campaigns.games import BaseGame
from campaigns.models import Audience, Campaign, Entry, Seat
from toolkit.refusals import NotAllowed, Refusal
from toolkit.text import digest_of

from ..base_builds import BaseBuild, BaseSheet, SheetHooks
from ..ledger_effects import Balances

NOTE_LIMIT = 30_000
NOTE_FIELDS = ("gear", "notes", "private_notes")


class PersonaQuerySet(models.QuerySet["Persona"]):
    def visible_to(self, seat: Seat) -> "PersonaQuerySet":
        """The table shares finished sheets, less their secrets. Guides see all, and players their own."""
        # Through the campaign, so that each persona has it without a query.
        personas = seat.campaign.personas.with_points()
        if seat.is_guide:
            return personas
        own = Q(seat_id=seat.pk)
        shared = personas.filter(own | Q(status__in=Persona.FINISHED), is_npc=False)
        return shared.annotate(is_onlooked=~own)  # type: ignore[no-redef]

    def with_points(self) -> "PersonaQuerySet":
        newest = LedgerLine.objects.filter(persona=OuterRef("pk")).order_by("-pk")
        return self.annotate(
            newest_balances=Subquery(newest.values("balances")[:1]),
            newest_shown=Subquery(newest.values("shown")[:1]),
        )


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

    is_onlooked = False
    """Whether it was read for another player. Its points and build then leave out what is still secret."""

    def __str__(self) -> str:
        return self.name

    @property
    def build(self) -> BaseBuild:
        return self.sheet.build

    @property
    def sheet(self) -> BaseSheet:
        return self._sheet_without_secrets if self.is_onlooked else _read(self.campaign.game, self.build_json)

    @cached_property
    def _sheet_without_secrets(self) -> BaseSheet:
        game, whole = self.campaign.game, _read(self.campaign.game, self.build_json)
        if self.balances.shown == self.balances.true:
            return whole
        build = game.part(SheetHooks).without_secrets(whole.build, self.balances, self.secret_entries())
        return _read(game, build.model_dump_json())

    @property
    def build_digest(self) -> str:
        return digest_of(self.build_json)

    @cached_property
    def balances(self) -> Balances:
        """From the ledger's newest line, which `with_points` fetches along with the persona."""
        if "newest_balances" in (read := vars(self)):
            true = read["newest_balances"] or {}
            return Balances(true, true | (read["newest_shown"] or {}))
        newest = self.ledger.order_by("pk").last()
        return newest.both_balances if newest else Balances({}, {})

    @property
    def points(self) -> dict[str, int]:
        return self.balances.shown if self.is_onlooked else self.balances.true

    def secret_entries(self) -> models.QuerySet[Entry]:
        """Those of its ledger that the table has not been shown, and that no session's end has followed."""
        secret = Entry.objects.filter(ledger_lines__persona=self).exclude(audience=Audience.TABLE)
        return secret.exclude(Exists(self.campaign.sessions.filter(ended_at__gte=OuterRef("at"))))

    def url(self, name: str, *args: object) -> str:
        return self.campaign.url(name, self.pk, *args)

    def is_known_to(self, seat: Seat) -> bool:
        """Whether the seat is shown its true balances."""
        return seat.is_guide or (self.seat_id == seat.pk and not self.is_npc)

    def is_controlled_by(self, seat: Seat) -> bool:
        return self.is_known_to(seat) and seat.role != Seat.Role.SPECTATOR

    def is_in_hands_of(self, seat: Seat) -> bool:
        """Whether its choices are the seat's own. An NPC's are any guide's."""
        return seat.is_guide if self.is_npc else self.seat_id == seat.pk

    def require_controlled_by(self, seat: Seat) -> None:
        if not self.is_controlled_by(seat):
            raise NotAllowed(f"{self} is another player's {self.campaign.game.persona}.")

    def require_status(self, *statuses: Status) -> None:
        if self.status not in statuses:
            raise Refusal(f"{self} is {self.get_status_display().lower()}, so that can't be done now.")


@lru_cache(maxsize=512)
def _read(game: BaseGame, build_json: str) -> BaseSheet:
    hooks: SheetHooks[BaseBuild, BaseSheet] = game.part(SheetHooks)
    return hooks.sheet_type(hooks.build_type.model_validate_json(build_json))


class Portrait(models.Model):
    persona = models.OneToOneField(Persona, models.CASCADE, primary_key=True)
    jpeg = models.BinaryField()


class LedgerLine(models.Model):
    """An event in a persona's history, with any points that it moved. Never changed or deleted."""

    persona = models.ForeignKey(Persona, models.CASCADE, related_name="ledger", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="ledger_lines")
    effect = models.JSONField(default=dict)
    """An `Effect`: what the act does to whatever balances it finds."""
    changes = models.JSONField(default=dict)
    balances = models.JSONField(default=dict)
    """The sum of every line's changes up to this one, so that reading it does not slow with the years."""
    shown = models.JSONField(default=dict)
    """What the table sees instead, of the balances that a secret act has moved."""

    class Meta:
        indexes = [models.Index(fields=["persona", "id"], name="ledger_of_persona")]

    @property
    def both_balances(self) -> Balances:
        return Balances(self.balances, self.balances | self.shown)
