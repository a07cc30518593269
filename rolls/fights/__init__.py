"""The turn order of a fight or chase."""

from typing import Any

from campaigns.models import Seat
from personas.models import Persona


def panel(seat: Seat, party: list[Persona]) -> dict[str, Any]:
    """The context of templates/fights/pane.html. `party` has the sheets that the seat may read, NPCs too."""
    return {}
