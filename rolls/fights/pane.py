from typing import Any

from campaigns.models import Seat
from personas.models import Persona

from .games import fighting_of
from .order import order_of


def panel(seat: Seat, cast: list[Persona], playable: list[Persona]) -> dict[str, Any]:
    """The context of templates/fights/pane.html. `cast` has the sheets that the seat may read, NPCs too."""
    order = order_of(seat.campaign, cast)
    fighting = {fighter.persona_id for fighter in order.fighters} if order else set()
    return {
        "order": order,
        "bystanders": [persona for persona in playable if persona.pk not in fighting],
        "duties": fighting_of(seat.campaign.game).duties(seat, playable) if playable else (),
    }
