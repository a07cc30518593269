"""The guide's acts on a recap: saving or restoring a draft, publishing it and taking it back."""

from collections.abc import Callable, Iterator
from typing import Annotated

from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import Field

from campaigns.acts import Act, act
from campaigns.discord import outbox
from campaigns.discord.delivery import RECAP
from campaigns.entry_kinds import EntryData
from campaigns.models import Audience, GameSession, Seat
from campaigns.models.journal import Readers
from journal.models import Version
from journal.passages import as_seen
from journal.versions import State, as_text, back_from, version_by
from rolls.models import Recap
from toolkit.differences import patch_between
from toolkit.markdown import literal
from toolkit.obsidian_syntax import without_local_links
from toolkit.refusals import EditClash, Refusal
from toolkit.text import LARGEST_INTEGER, digest_of


class RecapPublished(EntryData, kind=RECAP, audience=Audience.TABLE):
    template = "history/cards/recap.html"
    session: Annotated[int, Field(ge=0, le=LARGEST_INTEGER)]
    """Its number."""


class RecapEdit(EntryData, kind="recap_draft", audience=Audience.GUIDES, on_table=False):
    """It holds none of the draft."""


def recap_of(session: GameSession) -> Recap:
    """A blank one if none is saved."""
    return getattr(session, "recap", None) or Recap(session=session)


def as_markdown(recap: Recap) -> str:
    """For elsewhere, where the journal's links lead nowhere."""
    return f"# {literal(str(recap.session))}\n\n{without_local_links(recap.text)}\n"


def versions_of(recap: Recap) -> Iterator[tuple[Version, State]]:
    """Of its draft, so they are for the guides."""
    return back_from({"text": recap.draft}, recap.session.recap_versions.all())


@act
def write(act: Act, number: int, text: str, opened_digest: str, publish: bool) -> None:
    recap = _recap(act, number)
    if text != recap.draft and digest_of(recap.draft) != opened_digest:
        raise EditClash
    published = as_seen(text)
    if publish and not published:
        raise Refusal("Write something that the table may read first." if text else "Write something first.")
    is_news = publish and not recap.published_at
    is_reworded = publish and published != recap.text
    _set_draft(act.seat, recap, text)
    if publish:
        recap.text, recap.published_at = published, recap.published_at or timezone.now()
    recap.save()
    if is_news:
        told = f"{act.seat} published the recap of {recap.session}."
        outbox.queue_recap(act.campaign, act.log(RecapPublished(session=number), told), as_markdown(recap))
        return
    _note(act, f"edited the recap of {recap.session}")
    if is_reworded and (unsent := outbox.recall_recap(act.campaign, number)):
        outbox.queue_recap(act.campaign, unsent, as_markdown(recap))


@act
def restore(act: Act, number: int, version_id: int) -> None:
    """As the draft. What is published stays until that is."""
    recap = _recap(act, number)
    state = next((state for version, state in versions_of(recap) if version.pk == version_id), None)
    if not state:
        raise Http404
    _set_draft(act.seat, recap, state["text"])
    recap.save()
    _note(act, f"brought back an earlier recap of {recap.session}")


def shows_picture(seat: Seat, name: str) -> bool:
    is_shown = Q(text__contains=name) | (Q(draft__contains=name) if seat.is_guide else Q())
    return Recap.objects.filter(is_shown, session__campaign=seat.campaign_id).exists()


def rewrite_all(guide: Seat, rewritten: Callable[[str], str]) -> None:
    """Inside another act."""
    for recap in Recap.objects.filter(session__campaign=guide.campaign_id).select_related("session"):
        if (texts := (rewritten(recap.draft), rewritten(recap.text))) != (recap.draft, recap.text):
            _set_draft(guide, recap, texts[0])
            recap.text = texts[1]
            recap.save()


def _set_draft(guide: Seat, recap: Recap, text: str) -> None:
    if text == recap.draft:
        return
    now, session = timezone.now(), recap.session
    if recap.draft:
        # One from before 0.4.0 has no version yet.
        unrecorded = version_by(guide, recap.published_at or now, Readers.GUIDES, session=session)
        earlier = session.recap_versions.order_by("pk").last() or unrecorded
        earlier.patch = patch_between(as_text({"text": text}), as_text({"text": recap.draft}))
        earlier.save()
    version_by(guide, now, Readers.GUIDES, session=session).save()
    recap.draft = text


@act
def withdraw(act: Act, number: int) -> None:
    recap = _recap(act, number)
    if recap.published_at:
        recap.text, recap.published_at = "", None
        recap.save()
        outbox.recall_recap(act.campaign, number)
        _note(act, f"took back the recap of {recap.session}")


def _recap(act: Act, number: int) -> Recap:
    act.seat.require_guide()
    return recap_of(get_object_or_404(act.campaign.sessions, number=number))


def _note(act: Act, did: str) -> None:
    act.log(RecapEdit(), f"{act.seat} {did}.")
