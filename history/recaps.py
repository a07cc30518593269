"""The guide's acts on a recap: saving a draft, publishing it and taking it back."""

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.acts import Turn, act
from campaigns.discord import outbox
from campaigns.models import Audience, GameSession
from rolls.models import Recap
from toolkit.markdown import literal
from toolkit.refusals import NoteClash, Refusal
from toolkit.text import digest_of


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
    is_reworded = publish and text != recap.text
    recap.draft = text
    if publish:
        recap.text, recap.published_at = text, recap.published_at or timezone.now()
    recap.save()
    if is_news:
        told = f"{turn.seat} published the recap of {recap.session}."
        outbox.queue_recap(
            turn.campaign, turn.log(outbox.RECAP, told, {"session": number}), as_markdown(recap)
        )
        return
    _note(turn, f"edited the recap of {recap.session}")
    if is_reworded and (unsent := outbox.recall_recap(turn.campaign, number)):
        outbox.queue_recap(turn.campaign, unsent, as_markdown(recap))


@act
def withdraw(turn: Turn, number: int) -> None:
    recap = _recap(turn, number)
    if recap.published_at:
        recap.text, recap.published_at = "", None
        recap.save()
        outbox.recall_recap(turn.campaign, number)
        _note(turn, f"took back the recap of {recap.session}")


def _recap(turn: Turn, number: int) -> Recap:
    turn.seat.require_guide()
    return recap_of(get_object_or_404(turn.campaign.sessions, number=number))


def _note(turn: Turn, did: str) -> None:
    turn.log("recap_draft", f"{turn.seat} {did}.", audience=Audience.GUIDES, on_table=False)
