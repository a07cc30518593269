"""Starting a campaign, stocked with its game's starter library."""

from personas.hooks import persona_hooks
from personas.library import add_starter_library

from .acts import writing
from .games import BaseGame
from .models import Campaign, Seat, User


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
            house_rules=persona_hooks(game).house_rules().model_dump(mode="json"),
            request_key=key,
            is_sample=is_sample,
        )
        campaign.invites.create()
        add_starter_library(campaign)
        return campaign.seats.create(user=user, role=Seat.Role.GUIDE)
