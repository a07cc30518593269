"""The latest recap on a campaign's Home."""

from collections.abc import Iterator, Mapping

from campaigns.models import Campaign, Seat
from campaigns.views.home import HomePart, ToDo
from rolls.models import Recap
from toolkit.markdown import opening

RECAP_OPENING = 600


def last_recap(seat: Seat, seats: Mapping[int, Seat]) -> HomePart:
    recap = Recap.objects.published(seat.campaign).last()
    context = {"recap": recap, "recap_opening": recap and opening(recap.text, RECAP_OPENING)}
    return HomePart(_unpublished(seat.campaign) if seat.is_guide else (), context)


def _unpublished(campaign: Campaign) -> Iterator[ToDo]:
    last = campaign.sessions.exclude(ended_at=None).order_by("-number")
    for number, published_at in last.values_list("number", "recap__published_at")[:1]:
        if not published_at:
            yield ToDo(f"Publish the recap of Session {number}", campaign.url("edit-recap", number))
