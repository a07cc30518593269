"""Acts on who is in a fight, and in what order."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.http import Http404

from campaigns.acts import Turn, act
from campaigns.cards import whole_card
from campaigns.models import Audience
from personas import npcs
from personas.access import playing_personas
from personas.builds import Edit
from personas.hooks import hooks_of
from personas.models import Persona
from toolkit.refusals import Refusal
from toolkit.text import listed

from ..corrections import strike_out
from ..dice import PLAINLY, Manner
from .hooks import fighting_of
from .models import Fighter
from .turn_order import Order, fresh_initiative, running_order

MOST_FIGHTERS = 100


def _tell(turn: Turn, persona: Persona, text: str, on_table: bool = True) -> None:
    """One entry for each fighter, so that a hidden one is never named beside the others."""
    audience = Audience.GUIDES if persona.hidden else Audience.TABLE
    turn.log("fighter", text, owner_id=persona.seat_id, audience=audience, on_table=on_table)
    turn.redraw = True


def enlist(turn: Turn, order: Order, personas: Sequence[Persona], manner: Manner, made: bool = False) -> None:
    fighters, fighting = list(order.fighters), fighting_of(turn.campaign.game)
    if len(fighters) + len(personas) > MOST_FIGHTERS:
        raise Refusal(f"A {order.fight.kind} holds at most {MOST_FIGHTERS}.")
    with turn.in_bulk():
        for persona in personas:
            if any(fighter.persona_id == persona.pk for fighter in fighters):
                raise Refusal(f"{persona} is already in the {order.fight.kind}.")
            score = fighting.initiative(turn, persona, Manner(manner.secrecy))
            if not fighting.rolls_initiative:
                text = f"{persona} joins the {order.fight.kind}."
                _tell(turn, persona, text, on_table=bool(order.fighters))
            fighter = Fighter(fight=order.fight, persona=persona, initiative=score, made_for_it=made)
            for earlier in order.absent:
                if earlier.persona_id == persona.pk:
                    fighter.acted_in = earlier.acted_in
                    earlier.delete()
            _slot_in(fighters, fighter)
    _save_places(fighters)
    turn.redraw = True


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


def _run_fighter(turn: Turn, persona_id: int) -> tuple[Order, Fighter]:
    order = running_order(turn.campaign)
    for fighter in order.seen_by(turn.seat):
        if fighter.persona_id == persona_id:
            fighter.persona.require_run_by(turn.seat)
            return order, fighter
    raise Http404


def put_away_if_made(turn: Turn, fighters: Iterable[Fighter]) -> None:
    if made := {fighter.persona_id: str(fighter) for fighter in fighters if fighter.made_for_it}:
        turn.campaign.personas.filter(pk__in=made).update(status=Persona.Status.RETIRED)
        text = f"{turn.seat} put away {listed(list(made.values()))}."
        turn.log("status", text, audience=Audience.GUIDES, on_table=False)


@act
def join(turn: Turn, persona_ids: Iterable[int], manner: Manner = PLAINLY) -> None:
    enlist(turn, running_order(turn.campaign), playing_personas(turn.seat, persona_ids), manner)


@act
def add_opponents(
    turn: Turn, name: str, ratings: Edit[Any], count: int = 1, hidden: bool = False, manner: Manner = PLAINLY
) -> None:
    order = running_order(turn.campaign)
    build = ratings.apply(hooks_of(turn.campaign.game).new_build(turn.campaign), turn.seat)
    enlist(turn, order, npcs.add_npcs(turn, name, build, count, hidden), manner, made=True)


@act
def enter_initiative(turn: Turn, persona_id: int, manner: Manner) -> None:
    """Physical dice take the place of the roll that was made on joining, which stays in the log."""
    order, fighter = _run_fighter(turn, persona_id)
    if manner.entered is None:
        raise Refusal("Enter what the die shows.")
    replaced = fresh_initiative(fighter)
    if not replaced:
        guide = turn.campaign.game.guide
        raise Refusal(f"{fighter} has no initiative roll in this round. The {guide} can change the order.")
    strike_out(turn, whole_card(replaced), f"{fighter}'s initiative was replaced.", "Replaced")
    manner = Manner(manner.secrecy, manner.entered).at_least(replaced.data["secrecy"])
    fighter.initiative = fighting_of(turn.campaign.game).initiative(turn, fighter.persona, manner)
    fighter.save(update_fields=["initiative"])
    fighters = [other for other in order.fighters if other is not fighter]
    _slot_in(fighters, fighter)
    _save_places(fighters)


@act
def pause(turn: Turn, persona_id: int, paused: bool) -> None:
    _, fighter = _run_fighter(turn, persona_id)
    if fighter.paused != paused:
        fighter.paused = paused
        fighter.save(update_fields=["paused"])
        _tell(turn, fighter.persona, f"{fighter} {'pauses' if paused else 'goes on'}.")


@act
def leave(turn: Turn, persona_id: int) -> None:
    order, fighter = _run_fighter(turn, persona_id)
    put_away_if_made(turn, [fighter])
    _tell(turn, fighter.persona, f"{fighter} leaves the {order.fight.kind}.")
    fighter.has_left = True
    fighter.save(update_fields=["has_left"])


@act
def move(turn: Turn, persona_id: int, place: int) -> None:
    """`place` counts from 1."""
    turn.seat.require_guide()
    order, fighter = _run_fighter(turn, persona_id)
    others = [other for other in order.fighters if other is not fighter]
    _save_places([*others[: place - 1], fighter, *others[place - 1 :]])
    _tell(turn, fighter.persona, f"{turn.seat} moved {fighter} in the order.", on_table=False)


@act
def end_turn(turn: Turn, persona_id: int) -> None:
    order, fighter = _run_fighter(turn, persona_id)
    if fighter is not order.acting:
        raise Refusal(f"It is not {fighter}'s turn.")
    fighter.acted_in = order.fight.round
    fighter.save(update_fields=["acted_in"])
    _tell(turn, fighter.persona, f"{fighter}'s turn ends.", on_table=False)
