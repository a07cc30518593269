from collections.abc import Iterable

from campaigns.acts import Turn, act
from campaigns.formats import listed
from campaigns.refusals import Refusal
from personas import ledger
from personas.access import playing_persona
from personas.games import hooks_of


@act
def award(turn: Turn, persona_ids: Iterable[int], kind: str, amount: int, reason: str = "") -> None:
    turn.seat.require_guide()
    hooks = hooks_of(turn.campaign.game)
    if kind not in hooks.awards:
        raise Refusal("Choose what to award.")
    personas = [playing_persona(turn.seat, persona_id) for persona_id in dict.fromkeys(persona_ids)]
    if not personas:
        raise Refusal("Choose who gets the award.")
    points = {kind: amount}
    gain = "gains" if len(personas) == 1 else "each gain"
    text = f"{listed(map(str, personas))} {gain} {listed(hooks.worded(points))}"
    entry = turn.log("award", f"{text}: {reason}" if reason else f"{text}.")
    for persona in personas:
        ledger.post(turn, entry, persona, points)
