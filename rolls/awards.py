"""The guide's hand on the ledger."""

from campaigns.acts import Act, act
from campaigns.models import Audience
from personas import ledger
from personas.access import playing_personas
from personas.hooks import persona_hooks
from personas.ledger_effects import Effect, adding
from toolkit.refusals import Refusal
from toolkit.text import listed

from .entries import Award


@act
def award(act: Act, persona_ids: list[int], kind: str, amount: int, reason: str = "") -> None:
    """A negative amount adjusts a balance down, and needs its reason."""
    act.seat.require_guide()
    give(act, persona_ids, kind, amount, reason)


def give(act: Act, persona_ids: list[int], kind: str, amount: int, reason: str = "") -> None:
    hooks = persona_hooks(act.campaign.game)
    if kind not in hooks.awards:
        raise Refusal("Choose what to award.")
    if amount < 0 and not reason:
        raise Refusal("Give a reason for taking points away.")
    personas = playing_personas(act.seat, persona_ids)
    for persona in personas:
        if (held := persona.points.get(kind, 0)) + amount < 0:
            raise Refusal(f"{persona} has only {listed(hooks.worded({kind: held}))}.")
    verb = "gain" if amount > 0 else "lose"
    does = f"{verb}s" if len(personas) == 1 else f"each {verb}"
    text = f"{listed(map(str, personas))} {does} {listed(hooks.worded({kind: abs(amount)}))}"
    audience = Audience.GUIDES if any(persona.is_npc for persona in personas) else Audience.TABLE
    data = Award(without_words=f"{text}.", reason=reason) if reason else Award()
    entry = act.log(data, f"{text}: {reason}" if reason else f"{text}.", audience=audience)
    with act.in_bulk():
        for persona in personas:
            ledger.post(act, entry, persona, Effect(steps=adding({kind: amount})))
