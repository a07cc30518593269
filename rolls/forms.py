from typing import Any

from django import forms

from campaigns.forms import WholeNumberField
from campaigns.models import Seat
from personas.games import hooks_of


class DifficultyForm(forms.Form):
    """Has a difficulty within the limits of the seat's game."""

    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data)
        self.fields["difficulty"] = WholeNumberField(
            *hooks_of(seat.campaign.game).house_rules.difficulty_limits
        )
