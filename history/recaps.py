"""The guide's acts on a recap: saving a draft, publishing it and taking it back."""

from typing import Annotated

from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import Field

from campaigns.acts import Act, act
from campaigns.discord import outbox
from campaigns.discord.delivery import RECAP
from campaigns.entry_kinds import EntryData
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
def write(act: Act, number: int, text: str, opened_digest: str, publish: bool) -> None:
    recap = _recap(act, number)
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
        told = f"{act.seat} published the recap of {recap.session}."
        outbox.queue_recap(act.campaign, act.log(RecapPublished(session=number), told), as_markdown(recap))
        return
    _note(act, f"edited the recap of {recap.session}")
    if is_reworded and (unsent := outbox.recall_recap(act.campaign, number)):
        outbox.queue_recap(act.campaign, unsent, as_markdown(recap))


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
