"""What a person wrote goes with them from one seat of a campaign to another."""

from django.db.models import Q

from campaigns.acts import Act
from campaigns.models import Seat

from .directory import restamp
from .models import Picture, Secret, Version


def take_writing_along(act: Act, earlier: Seat) -> None:
    """From an imported player's seat, only what is on the pages that have moved."""
    act.campaign.notes.filter(persona__seat=act.seat, persona__is_npc=False).update(author=act.seat)
    act.campaign.notes.filter(persona__seat=earlier, persona__is_npc=False).update(author=earlier)
    moved = Q(note__author=act.seat) if earlier.kept_for else Q()
    Secret.objects.filter(moved, author=earlier).update(author=act.seat)
    Version.objects.filter(moved, campaign=act.campaign, author=earlier).update(author=act.seat)
    if not earlier.kept_for:
        Picture.objects.filter(uploader=earlier).update(uploader=act.seat)
    restamp(act.campaign)
