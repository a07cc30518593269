from typing import Any

from campaigns.models import Seat
from personas.models import Persona
from toolkit.refusals import obstacle

from .hooks import fight_hooks
from .rounds import require_round_over
from .turn_order import TurnOrder, order_of


def panel(seat: Seat, cast: list[Persona], playable: list[Persona]) -> dict[str, Any]:
    """The context of templates/rolls/fights/pane.html. `cast` has the sheets that the seat may read."""
    order = order_of(seat.campaign, cast)
    fighting = {fighter.persona_id for fighter in order.fighters} if order else set()
    return {
        "next_npc": _next_npc(order) if order and seat.is_guide and playable else None,
        "order": order,
        "unfinished_round": obstacle(require_round_over, order) if order and seat.is_guide else "",
        "bystanders": [persona for persona in playable if persona.pk not in fighting],
        "pending_prompts": fight_hooks(seat.campaign.game).pending_prompts(seat, playable)
        if playable
        else (),
    }


def _next_npc(order: TurnOrder) -> Persona | None:
    """The first that has not had its turn, or else the first of the next round."""
    npcs = [fighter for fighter in order.active if fighter.persona.is_npc]
    waiting = [fighter for fighter in npcs if fighter.acted_in < order.fight.round]
    return next((fighter.persona for fighter in waiting or npcs), None)
