"""Telling a secret, passing it on, and taking it back."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from campaigns.acts import Act, act
from campaigns.cards import Card
from campaigns.entry_kinds import NoteId, Shown, Typed
from campaigns.models import Audience, Entry, Seat
from campaigns.models.journal import Readers
from campaigns.seating import first_guide
from campaigns.undoable_entries import SelfReversing, take_back
from personas.models import Persona
from toolkit.markdown import opening
from toolkit.refusals import NotAllowed, Refusal
from toolkit.text import short_digest

from .models import Learning, Secret
from .passages import as_seen, secrets_in

CARD_LENGTH = 1500


class SecretTold(SelfReversing, kind="secret", audience=Audience.TABLE):
    template, filter_label, is_in_recaps = "journal/cards/secret.html", "Secrets", True
    undoing = "It leaves their log, and they no longer know it."
    note: NoteId
    """Its title is not kept, as the page may be hidden from the hearer."""
    who: Shown
    to: Shown
    words: Typed
    by_guide: bool

    def require_undoable(self, card: Card, seat: Seat) -> None:
        if self.by_guide:
            seat.require_guide()
        if seat.is_guide and Learning.objects.filter(source__telling=card.entry).exists():
            raise Refusal("That secret has been passed on since. Take it back under Who knows what.")

    def reverse(self, act: Act, card: Card) -> None:
        if not _forget(act, Learning.objects.filter(telling=card.entry)):
            take_back(act, card.entry, f"{act.seat} took a secret back.")


def words_of(secret: Secret) -> str:
    """As they stand today, without comments. There are none if they have left the page, or it is deleted."""
    found = () if secret.note.deleted_at else secrets_in(secret.note.text)
    return next((as_seen(each.words) for each in found if each.key == secret.key), "")


def known_secrets(seat: Seat) -> QuerySet[Secret]:
    """What a player was told, they can read and pass on, even if its page is hidden from them."""
    return Secret.objects.known_to(seat).exclude(note__readers=Readers.PRIVATE).select_related("note")


def hearers_for(seat: Seat) -> list[Persona]:
    party = seat.campaign.personas.filter(is_npc=False, status=Persona.Status.READY).only(
        "name", "seat", "campaign"
    )
    return list((party if seat.is_guide else party.exclude(seat=seat)).order_by("pk"))


def learnings_seen(
    seat: Seat, secrets: Q, persona: Persona | None = None
) -> dict[tuple[int, str], list[Learning]]:
    """By page and key. A player knows what their personas and the table heard, and whom they told."""
    found = Learning.objects.filter(secrets, secret__note__campaign=seat.campaign_id)
    if not seat.is_guide:
        told = Q() if persona else Q(telling__owner=seat.pk, telling__actor=seat.pk)
        found = found.filter(Q(pk__in=Learning.objects.held_by(seat, persona)) | told)
    related = found.select_related("secret", "persona", "telling__session")
    heavy = (f"persona__{name}" for name in ("build_json", "gear", "notes", "private_notes"))
    by_secret = defaultdict(list)
    for learning in related.defer(*heavy).order_by("pk"):
        by_secret[learning.secret.note_id, learning.secret.key].append(learning)
    return by_secret


def can_take_back(learning: Learning, seat: Seat) -> bool:
    """A player takes back only what they told themselves."""
    telling = learning.telling
    return seat.plays and (
        seat.is_guide or (telling.actor_id == seat.pk and not telling.read(SecretTold).by_guide)
    )


@act
def tell(act: Act, note_id: int, key: str, hearer_id: int | None, shown_digest: str) -> None:
    """With no hearer, to the table. `shown_digest` is of the words that the teller was looking at."""
    seat, secret = act.seat, known_secrets(act.seat).filter(note=note_id, key=key).first()
    if not secret or not (words := words_of(secret)):
        raise Refusal("That secret has no words to tell, or is no longer there. Reload the page.")
    if short_digest(words) != shown_digest:
        raise Refusal("This secret has been reworded since this page was drawn. Reload it.")
    hearer = next((each for each in hearers_for(seat) if each.pk == hearer_id), None)
    if hearer_id and not hearer:
        raise Refusal(f"Choose another player's {act.campaign.game.persona} that is in play.")
    # A player must not find out what others know by trying to tell them.
    if any(
        each.persona_id in (None, hearer_id) for each in learnings_seen(seat, Q(secret=secret))[note_id, key]
    ):
        return
    is_source = seat.is_guide or secret.author_id == seat.pk
    source = None if is_source else secret.learnings.held_by(seat).earliest("pk")
    who, to = str(source.persona if source and source.persona else seat), str(hearer or "the table")
    told = SecretTold(note=note_id, who=who, to=to, words=opening(words, CARD_LENGTH), by_guide=seat.is_guide)
    text = f"{who} told {to} a secret."
    if not hearer:
        telling = card = act.log(told, text)
    elif seat.is_guide:
        telling = card = act.log(told, text, owner_id=hearer.seat_id, audience=Audience.PRIVATE)
    else:
        telling = act.log(told, text, audience=Audience.PRIVATE)
        card = act.log(told, text, owner_id=hearer.seat_id, audience=Audience.OWNER)
    secret.learnings.create(persona=hearer, source=source, telling=telling, card=card)


@act
def take_secret_back(act: Act, note_id: int, key: str, learning_id: int) -> None:
    """From one hearer, and from all who had it from them."""
    seen = learnings_seen(act.seat, Q(pk=learning_id, secret__note=note_id))[note_id, key]
    if not seen:
        raise Refusal("That has been taken back already.")
    if not can_take_back(seen[0], act.seat):
        raise NotAllowed(f"That is for whoever told it, or the {act.campaign.game.guide}, to take back.")
    _forget(act, seen)


def _forget(act: Act, learnings: Iterable[Learning]) -> bool:
    lost = list(learnings)
    for learning in lost:
        lost += Learning.objects.filter(source=learning)
    for entry in Entry.objects.filter(pk__in=[pk for each in lost for pk in (each.telling_id, each.card_id)]):
        # A player who takes back their own telling is not shown whom it had reached since.
        is_theirs = act.seat.is_guide or entry.actor_id == act.seat.pk
        take_back(
            act,
            entry,
            "A secret was taken back.",
            keeper=act.seat if is_theirs else first_guide(act.campaign),
        )
    Learning.objects.filter(pk__in=[each.pk for each in lost]).delete()
    return bool(lost)
