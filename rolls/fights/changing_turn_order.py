"""Acts on who is in a fight, and in what order."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.http import Http404

from campaigns.acts import Act, act
from campaigns.cards import whole_card
from campaigns.models import Audience
from personas import npcs
from personas.access import playing_personas
from personas.base_builds import Edit
from personas.entries import StatusChange
from personas.hooks import persona_hooks
from personas.models import Persona
from toolkit.refusals import Refusal
from toolkit.text import listed

from ..dice import OPEN_ROLL, RollMode
from ..entries import FighterChange, RollData
from ..models import Fighter
from ..voids_and_corrections import strike_out
from .hooks import fight_hooks
from .turn_order import TurnOrder, fresh_initiative, running_order

MOST_FIGHTERS = 100


def _tell(act: Act, persona: Persona, text: str, on_table: bool = True) -> None:
    audience = Audience.GUIDES if persona.hidden else Audience.TABLE
    act.log(FighterChange(), text, owner_id=persona.seat_id, audience=audience, on_table=on_table)
    act.redraw = True


def enlist(
    act: Act, order: TurnOrder, personas: Sequence[Persona], mode: RollMode, made: bool = False
) -> None:
    fighters, fighting = list(order.fighters), fight_hooks(act.campaign.game)
    if len(fighters) + len(personas) > MOST_FIGHTERS:
        raise Refusal(f"A {order.fight.kind} holds at most {MOST_FIGHTERS}.")
    with act.in_bulk():
        for persona in personas:
            if any(fighter.persona_id == persona.pk for fighter in fighters):
                raise Refusal(f"{persona} is already in the {order.fight.kind}.")
            score = fighting.initiative(act, persona, RollMode(mode.secrecy))
            if not fighting.initiative_kind:
                text = f"{persona} joins the {order.fight.kind}."
                _tell(act, persona, text, on_table=bool(order.fighters))
            fighter = Fighter(fight=order.fight, persona=persona, initiative=score, made_for_it=made)
            for earlier in order.absent:
                if earlier.persona_id == persona.pk:
                    fighter.acted_in = earlier.acted_in
                    earlier.delete()
            _slot_in(fighters, fighter)
    _save_places(fighters)
    act.redraw = True


def _slot_in(fighters: list[Fighter], fighter: Fighter) -> None:
    """It goes ahead of the first with a lower initiative."""
    slower = (at for at, other in enumerate(fighters) if other.initiative < fighter.initiative)
    fighters.insert(next(slower, len(fighters)), fighter)


def _save_places(fighters: list[Fighter]) -> None:
    moved = [fighter for place, fighter in enumerate(fighters) if fighter.pk and fighter.place != place]
    for place, fighter in enumerate(fighters):
        fighter.place = place
    Fighter.objects.bulk_update(moved, ["place"])
    Fighter.objects.bulk_create([fighter for fighter in fighters if not fighter.pk])


def _controlled_fighter(act: Act, persona_id: int) -> tuple[TurnOrder, Fighter]:
    order = running_order(act.campaign)
    for fighter in order.seen_by(act.seat):
        if fighter.persona_id == persona_id:
            fighter.persona.require_controlled_by(act.seat)
            return order, fighter
    raise Http404


def put_away_if_made(act: Act, fighters: Iterable[Fighter]) -> None:
    if made := {fighter.persona_id: str(fighter) for fighter in fighters if fighter.made_for_it}:
        act.campaign.personas.filter(pk__in=made).update(status=Persona.Status.RETIRED)
        text = f"{act.seat} put away {listed(list(made.values()))}."
        act.log(StatusChange(), text, audience=Audience.GUIDES, on_table=False)


@act
def join(act: Act, persona_ids: Iterable[int], mode: RollMode = OPEN_ROLL) -> None:
    enlist(act, running_order(act.campaign), playing_personas(act.seat, persona_ids), mode)


@act
def add_opponents(
    act: Act, name: str, ratings: Edit[Any], count: int = 1, hidden: bool = False, mode: RollMode = OPEN_ROLL
) -> None:
    order = running_order(act.campaign)
    build = ratings.apply(persona_hooks(act.campaign.game).new_build(act.campaign), act.seat)
    enlist(act, order, npcs.add_npcs(act, name, build, count, hidden), mode, made=True)


@act
def enter_initiative(act: Act, persona_id: int, mode: RollMode) -> None:
    """Physical dice take the place of the roll that was made on joining, which stays in the log."""
    order, fighter = _controlled_fighter(act, persona_id)
    if mode.entered is None:
        raise Refusal("Enter what the die shows.")
    replaced = fresh_initiative(fighter)
    if not replaced:
        guide = act.campaign.game.guide
        raise Refusal(f"{fighter} has no initiative roll in this round. The {guide} can change the order.")
    strike_out(act, whole_card(replaced), f"{fighter}'s initiative was replaced.", "Replaced")
    mode = RollMode(mode.secrecy, mode.entered).at_least(replaced.read(RollData).secrecy)
    fighter.initiative = fight_hooks(act.campaign.game).initiative(act, fighter.persona, mode)
    fighter.save(update_fields=["initiative"])
    fighters = [other for other in order.fighters if other is not fighter]
    _slot_in(fighters, fighter)
    _save_places(fighters)


@act
def pause(act: Act, persona_id: int, paused: bool) -> None:
    _, fighter = _controlled_fighter(act, persona_id)
    if fighter.paused != paused:
        fighter.paused = paused
        fighter.save(update_fields=["paused"])
        _tell(act, fighter.persona, f"{fighter} {'pauses' if paused else 'goes on'}.")


@act
def leave(act: Act, persona_id: int) -> None:
    order, fighter = _controlled_fighter(act, persona_id)
    put_away_if_made(act, [fighter])
    _tell(act, fighter.persona, f"{fighter} leaves the {order.fight.kind}.")
    fighter.has_left = True
    fighter.save(update_fields=["has_left"])


@act
def move(act: Act, persona_id: int, place: int) -> None:
    """`place` counts from 1."""
    act.seat.require_guide()
    order, fighter = _controlled_fighter(act, persona_id)
    others = [other for other in order.fighters if other is not fighter]
    _save_places([*others[: place - 1], fighter, *others[place - 1 :]])
    _tell(act, fighter.persona, f"{act.seat} moved {fighter} in the order.", on_table=False)


@act
def end_turn(act: Act, persona_id: int) -> None:
    order, fighter = _controlled_fighter(act, persona_id)
    if fighter is not order.current:
        raise Refusal(f"It is not {fighter}'s turn.")
    fighter.acted_in = order.fight.round
    fighter.save(update_fields=["acted_in"])
    _tell(act, fighter.persona, f"{fighter}'s turn ends.", on_table=False)
