"""The guide's acts on a recap: saving a draft, publishing it and taking it back."""

from typing import Annotated

from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import Field

from campaigns.acts import Acting, act
from campaigns.discord import outbox
from campaigns.discord.delivery import RECAP
from campaigns.kinds import EntryData
from campaigns.models import Audience, GameSession
from rolls.models import Recap
from toolkit.markdown import literal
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
    return f"# {literal(str(recap.session))}\n\n{recap.text}\n"


@act
def write(acting: Acting, number: int, text: str, opened_digest: str, publish: bool) -> None:
    recap = _recap(acting, number)
    if text != recap.draft and digest_of(recap.draft) != opened_digest:
        raise EditClash
    if publish and not text:
        raise Refusal("Write something first.")
    is_news = publish and not recap.published_at
    is_reworded = publish and text != recap.text
    recap.draft = text
    if publish:
        recap.text, recap.published_at = text, recap.published_at or timezone.now()
    recap.save()
    if is_news:
        told = f"{acting.seat} published the recap of {recap.session}."
        outbox.queue_recap(
            acting.campaign, acting.log(RecapPublished(session=number), told), as_markdown(recap)
        )
        return
    _note(acting, f"edited the recap of {recap.session}")
    if is_reworded and (unsent := outbox.recall_recap(acting.campaign, number)):
        outbox.queue_recap(acting.campaign, unsent, as_markdown(recap))


@act
def withdraw(acting: Acting, number: int) -> None:
    recap = _recap(acting, number)
    if recap.published_at:
        recap.text, recap.published_at = "", None
        recap.save()
        outbox.recall_recap(acting.campaign, number)
        _note(acting, f"took back the recap of {recap.session}")


def _recap(acting: Acting, number: int) -> Recap:
    acting.seat.require_guide()
    return recap_of(get_object_or_404(acting.campaign.sessions, number=number))


def _note(acting: Acting, did: str) -> None:
    acting.log(RecapEdit(), f"{acting.seat} {did}.")
