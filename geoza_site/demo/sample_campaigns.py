"""The sample campaigns, one for each game, made by the same acts as real play."""

from itertools import count

from campaigns.acts import writing
from campaigns.founding import found_campaign
from campaigns.models import Campaign, User
from campaigns.seating import take_seat
from games.game import INSTALLED
from toolkit.text import folded

from .sample_writing import remember

GUIDE = "Sample Guide"
PLAYERS = ("Sample Ana", "Sample Ben", "Sample Cleo", "Sample Dev")


def add_sample_campaigns() -> list[Campaign]:
    """Adds those that are missing. Returns them all, in the order of the games."""
    campaigns = []
    with writing():
        for game in INSTALLED:
            campaign = Campaign.objects.filter(is_sample=True, game_key=game.key).first()
            if not campaign:
                guide = found_campaign(_sample_user(GUIDE), game.demo.title, game, is_sample=True)
                campaign = guide.campaign
                players = [take_seat(campaign, _sample_user(name)) for name in PLAYERS]
                game.demo.play(guide, players)
                remember(guide, players)
            campaigns.append(campaign)
    return campaigns


def _sample_user(name: str) -> User:
    """Never a real person's account, even if one has taken the name."""
    for suffix in count(1):
        candidate = name if suffix == 1 else f"{name} {suffix}"
        user = User.objects.filter(folded_name=folded(candidate)).first()
        if not user or user.is_sample:
            break
    return user or User.objects.create_user(candidate, is_sample=True)
