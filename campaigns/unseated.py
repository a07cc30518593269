"""Why a campaign no longer opens for someone. Only those who have held a seat in it are told."""

from django.http import Http404

from .models import Seat, User


class Unseated(Http404):
    def __init__(self, title: str, text: str) -> None:
        super().__init__(title)
        self.title, self.text = title, text


def no_seat(user: User, campaign_id: int) -> Http404:
    """It does not name the campaign, which may have been renamed since they left."""
    seat = user.seats.filter(campaign=campaign_id).select_related("campaign").first()
    if not seat:
        return Http404()
    guide = seat.campaign.game.guide
    if seat.left_at:
        return Unseated(
            "You no longer have a seat",
            "You left this campaign, or were removed from it. Your rolls and sheets stay with the table."
            f" To come back, ask its {guide} for the invite link.",
        )
    if seat.campaign.deleted_at:
        if not seat.campaign.seats.present().filter(role=Seat.Role.GUIDE).exists():
            return Unseated("This campaign was deleted", f"It has no {guide} who could bring it back.")
        who = (
            "You can bring it back from your campaigns" if seat.is_guide else f"Its {guide} can bring it back"
        )
        return Unseated("This campaign was deleted", f"{who}, as it was, until it is erased.")
    return Http404()
