"""Starting a campaign."""

from collections.abc import Callable

from .acts import writing
from .games import BaseGame
from .models import Campaign, Seat, User

STEPS: list[Callable[[Campaign], None]] = []
"""What other packages add to a new campaign, such as its starter library."""


def found_campaign(user: User, name: str, game: BaseGame, *, key: str = "", is_sample: bool = False) -> Seat:
    """Returns the guide's seat. A second call with one key returns the first campaign."""
    with writing():
        User.objects.select_for_update().get(pk=user.pk)
        if key and (seat := user.seats.filter(campaign__request_key=key).first()):
            return seat
        campaign = Campaign.objects.create(
            name=name,
            game_key=game.key,
            difficulty=game.usual_difficulty,
            request_key=key,
            is_sample=is_sample,
        )
        campaign.invites.create()
        for step in STEPS:
            step(campaign)
        return campaign.seats.create(user=user, role=Seat.Role.GUIDE)
