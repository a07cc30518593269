"""The guide's acts on a recap: saving a draft, publishing it and taking it back."""

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.acts import Turn, act
from campaigns.digests import digest_of
from campaigns.discord import outbox
from campaigns.markdown import literal
from campaigns.models import Audience, GameSession
from campaigns.refusals import NoteClash, Refusal

from ..models import Recap


def recap_of(session: GameSession) -> Recap:
    """A blank one if none is saved."""
    return getattr(session, "recap", None) or Recap(session=session)


def as_markdown(recap: Recap) -> str:
    return f"# {literal(str(recap.session))}\n\n{recap.text}\n"


@act
def write(turn: Turn, number: int, text: str, opened_digest: str, publish: bool) -> None:
    recap = _recap(turn, number)
    if text != recap.draft and digest_of(recap.draft) != opened_digest:
        raise NoteClash
    if publish and not text:
        raise Refusal("Write something first.")
    is_news = publish and not recap.published_at
    recap.draft = text
    if publish:
        recap.text, recap.published_at = text, recap.published_at or timezone.now()
    recap.save()
    if is_news:
        turn.log("recap", f"{turn.seat} published the recap of {recap.session}.", {"session": number})
        outbox.queue(turn.campaign, as_markdown(recap), posts_recaps=True)
    else:
        _note(turn, f"edited the recap of {recap.session}")


@act
def withdraw(turn: Turn, number: int) -> None:
    recap = _recap(turn, number)
    if recap.published_at:
        recap.text, recap.published_at = "", None
        recap.save()
        _note(turn, f"took back the recap of {recap.session}")


def _recap(turn: Turn, number: int) -> Recap:
    turn.seat.require_guide()
    return recap_of(get_object_or_404(turn.campaign.sessions, number=number))


def _note(turn: Turn, did: str) -> None:
    turn.log("recap_draft", f"{turn.seat} {did}.", audience=Audience.GUIDES, on_table=False)
