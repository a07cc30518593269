"""Who knows a secret, and the controls that change that."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django import forms
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import Note, Seat
from campaigns.models.journal import Readers
from campaigns.responses import key_of, page
from personas.models import Persona
from toolkit.forms import IdField, PlaceForm
from toolkit.refusals import cleaned
from toolkit.text import short_digest

from .. import secrets
from ..linking import TalkLinks
from ..models import Learning
from ..passages import as_seen, secrets_in

SECRETS_A_PAGE = 30


class TellForm(forms.Form):
    hearer = IdField(required=False)
    shown = forms.CharField(max_length=16)


class TakeBackForm(forms.Form):
    learning = IdField()


@dataclass(frozen=True)
class Telling:
    """One secret's foot, as one seat is shown it."""

    note_id: int
    key: str
    digest: str
    knowers: list[tuple[Learning, bool]]
    """With whether the seat can take each back."""
    can_tell: bool
    hearers: list[Persona]

    @property
    def knowing(self) -> set[int | None]:
        """The personas' ids, and None for the table."""
        return {learning.persona_id for learning, _ in self.knowers}

    @property
    def words_told(self) -> str:
        return self.knowers[-1][0].telling.read(secrets.SecretTold).words


class Tellings:
    def __init__(
        self,
        seat: Seat,
        hearers: list[Persona],
        learnings: Mapping[tuple[int, str], list[Learning]],
        notes: Iterable[Note],
    ) -> None:
        self.seat, self.hearers, self.learnings = seat, hearers, learnings
        self.passages = {
            (note.pk, each.key): (note, each) for note in notes for each in secrets_in(note.text)
        }

    def of(self, note_id: int, key: str) -> Telling:
        """One that has left its page can only be taken back."""
        seat, (note, passage) = self.seat, self.passages.get((note_id, key), (None, None))
        acts = seat.plays and not seat.is_borrowed
        return Telling(
            note_id,
            key,
            short_digest(as_seen(passage.words)) if passage else "",
            [
                (each, acts and secrets.can_take_back(each, seat))
                for each in self.learnings.get((note_id, key), [])
            ],
            bool(acts and note and note.readers != Readers.PRIVATE and not note.deleted_at),
            self.hearers,
        )


def _foot(request: HttpRequest, seat: Seat, note_id: int, key: str) -> HttpResponse:
    notes = [each.note for each in secrets.known_secrets(seat).filter(note=note_id, key=key)]
    learnings = secrets.learnings_seen(seat, Q(secret__note=note_id, secret__key=key))
    telling = Tellings(seat, secrets.hearers_for(seat), learnings, notes).of(note_id, key)
    return page(request, seat, "journal/secret_foot.html", telling=telling)


@require_POST
@seated
def tell(request: HttpRequest, seat: Seat, note_id: int, key: str) -> HttpResponse:
    asked = cleaned(TellForm(request.POST))
    secrets.tell(seat, key_of(request), note_id, key, asked["hearer"], asked["shown"])
    return _foot(request, seat, note_id, key)


@require_POST
@seated
def take_back(request: HttpRequest, seat: Seat, note_id: int, key: str) -> HttpResponse:
    secrets.take_secret_back(
        seat, key_of(request), note_id, key, cleaned(TakeBackForm(request.POST))["learning"]
    )
    return _foot(request, seat, note_id, key)


@seated
def known(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Every secret that has been told, as far as the seat knows. Those of hidden pages are read here."""
    is_told = Exists(Learning.objects.filter(secret=OuterRef("pk")))
    told = secrets.known_secrets(seat).filter(is_told).order_by("-pk")
    if before := cleaned(PlaceForm(request.GET))["before"]:
        told = told.filter(pk__lt=before)
    found = list(told[: SECRETS_A_PAGE + 1])
    listed, links = found[:SECRETS_A_PAGE], TalkLinks(seat)
    learnings = secrets.learnings_seen(seat, Q(secret__in=listed))
    return page(
        request,
        seat,
        "journal/known.html",
        secrets=[(each, words) for each in listed if (words := secrets.words_of(each)) or seat.is_guide],
        links=links,
        tellings=Tellings(seat, secrets.hearers_for(seat), learnings, (each.note for each in listed)),
        older=listed[-1].pk if len(found) > SECRETS_A_PAGE else None,
    )
