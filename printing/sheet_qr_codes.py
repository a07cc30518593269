"""What a sheet's QR code says: the day, and the point in the persona's ledger, at which it was printed."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone

from campaigns.models import Seat
from campaigns.models.visibility import seen_by
from personas.models import LedgerLine, Persona


@dataclass(frozen=True)
class Stamp:
    day: date
    number: int
    """Of a log entry. The ledger is never rewritten, so this is enough, and printing need store nothing."""

    def __str__(self) -> str:
        return f"{self.day:%Y%m%d}-{self.number}"

    @classmethod
    def read(cls, text: str) -> "Stamp":
        day, _, number = text.partition("-")
        if not number.isdecimal() or len(number) > 9:
            raise Http404
        try:
            return cls(date.fromisoformat(day), int(number))
        except ValueError:
            raise Http404 from None

    @classmethod
    def now(cls, persona: Persona, seat: Seat) -> "Stamp":
        seen = seen_by(seat, "entry__")
        # A secret line counts only if it moved a balance that is printed, as the marks are added to those.
        lines = persona.ledger.filter(seen if persona.is_onlooked else seen | ~Q(changes={})).order_by("-pk")
        return cls(timezone.localdate(), lines.values_list("entry__number", flat=True).first() or 0)

    def lines_since(self, persona: Persona) -> QuerySet[LedgerLine]:
        # With the campaign named, the database can go straight to that part of the log.
        return persona.ledger.filter(entry__campaign=persona.campaign_id, entry__number__gt=self.number)

    def points_of(self, persona: Persona) -> dict[str, int]:
        """The balances that were printed."""
        lines = persona.ledger.filter(entry__number__lte=self.number).order_by("-pk")
        return lines.values_list("balances", flat=True).first() or {}
