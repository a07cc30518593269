from typing import Any

from django import forms

from campaigns.models import Seat
from personas.hooks import persona_hooks
from toolkit.forms import IdField, WholeNumberField


class DifficultyForm(forms.Form):
    """Has a difficulty within the limits of the seat's game."""

    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data)
        self.fields["difficulty"] = WholeNumberField(
            *persona_hooks(seat.campaign.game).house_rules.difficulty_limits
        )


class PersonaIdsField(forms.Field):
    """The act checks whose they are."""

    widget = forms.MultipleHiddenInput

    def __init__(self, required: bool = True) -> None:
        super().__init__(label="Who", required=required, error_messages={"required": "Choose at least one."})

    def to_python(self, value: Any) -> list[int]:
        return list(dict.fromkeys(IdField().clean(each) for each in value or ()))
