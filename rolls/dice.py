"""Getting d10s onto the table: thrown here, or read from real ones. Faces run from 0 to 9."""

import re
import secrets
from dataclasses import dataclass, replace

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from campaigns.acts import Act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.models import Audience, Campaign, Entry
from personas.advancing import settle_advances
from personas.entries import persona_id_in
from personas.models import Persona
from toolkit.forms import IdField
from toolkit.refusals import Refusal, cleaned
from toolkit.text import counted

from .entries import Asked, BlindReceipt, Call, RollData, Secrecy
from .models import Roll

RECENT_REACH = 1000


AUDIENCES = (Audience.TABLE, Audience.PRIVATE, Audience.GUIDES)
"""By secrecy."""


@dataclass(frozen=True)
class RollMode:
    """How a roll is made, whatever is rolled. Every roll route reads it with `roll_mode_of`."""

    secrecy: Secrecy = Secrecy.OPEN
    entered: str | None = None
    """What a player keyed in from physical dice."""
    call: int | None = None
    """The number of the called test that it answers."""

    def at_least(self, secrecy: int) -> "RollMode":
        return replace(self, secrecy=Secrecy(max(self.secrecy, secrecy)))


OPEN_ROLL = RollMode()


class _RollModeForm(forms.Form):
    secrecy = forms.ChoiceField(
        choices=[(name.lower(), name) for name in Secrecy.__members__], required=False
    )
    faces = forms.CharField(label="Dice", max_length=200, required=False)
    call = IdField(required=False)


def roll_mode_of(posted: QueryDict) -> RollMode:
    values = cleaned(_RollModeForm(posted))
    entered = values["faces"] if values["faces"] or "physical" in posted else None
    return RollMode(Secrecy[values["secrecy"].upper() or "OPEN"], entered, values["call"])


def faces_for(pool: int, entered: str | None = None) -> list[int]:
    if entered is None:
        return [secrets.randbelow(10) for _ in range(pool)]
    faces = re.findall(r"[^\s,;]+", entered)
    for face in faces:
        if not re.fullmatch("[0-9]", face):
            raise Refusal(
                f"“{face}” is not a face. Enter 0 to 9 for each die, with spaces between. A 10 is a 0."
            )
    if len(faces) != pool:
        raise Refusal(f"This roll takes {counted(pool, 'die', 'dice')}, and you entered {len(faces)}.")
    return [int(face) for face in faces]


def log_roll(
    act: Act, persona: Persona | None, roll: RollData, text: str, mode: RollMode, amends: Entry | None = None
) -> Entry:
    """Every roll of every game is logged through here, so here alone it is decided who sees it.

    With no persona, it is a free pool. `amends` puts it on another roll's card, as for a dodge.
    """
    call = _call_answered(act, persona, mode.call, roll) if mode.call else None
    secrecy = mode.at_least(call.read(Call).secrecy).secrecy if call else mode.secrecy
    is_npc = bool(persona and persona.is_npc)
    if persona and is_npc and (persona.hidden or secrecy):
        secrecy = Secrecy.BLIND
    owner_id = persona.seat_id if persona else act.seat.pk
    roll = roll.but(
        persona=persona and persona.pk,
        who=str(persona or act.seat),
        rolled_by="" if is_npc or owner_id == act.seat.pk else str(act.seat),
        physical=mode.entered is not None,
        secrecy=secrecy,
    )
    entry = act.log(roll, text, owner_id=owner_id, audience=AUDIENCES[secrecy], amends=call or amends)
    act.store(Roll(entry=entry, persona=persona))
    # A call stops asking its player, whoever answered it for them.
    if secrecy == Secrecy.BLIND and not is_npc and (call or not act.seat.is_guide):
        receipt = BlindReceipt(persona=roll.persona, who=roll.who)
        text = f"{roll.who} rolled {roll.test} blind. Only the {act.campaign.game.guide} sees it."
        act.log(receipt, text, owner_id=owner_id, audience=receipt.audience, amends=call)
    if persona:
        settle_advances(persona)
    return entry


def recent_rolls(persona: Persona, kind: str) -> QuerySet[Entry]:
    """Newest first. Only the end of the log is searched, so that asking stays quick in a long campaign."""
    campaign = persona.campaign
    recent = campaign.entries.filter(number__gt=campaign.revision - RECENT_REACH)
    return recent.filter(kind=kind, data__persona=persona.pk).order_by("-number")


def _call_answered(act: Act, persona: Persona | None, number: int, roll: RollData) -> Entry:
    call = whole_card(seen_entry(act.seat, number))
    side, difficulty = side_asked(call, persona, act.campaign), call.read(Call).difficulty
    if (roll.choice, roll.difficulty) != (side.choice, difficulty):
        raise Refusal(f"The call is for {side.test}, against {difficulty}.")
    return call.entry


def require_open_call(call: Card, campaign: Campaign) -> None:
    if call.entry.kind != Call.kind or call.is_void:
        raise Refusal("That test is not being asked for.")
    if call.entry.session_id != campaign.open_session_id:
        raise Refusal("That test was called for before this session began or ended. It can be called again.")


def has_answered(call: Card, persona_id: int) -> bool:
    answers = (child.entry for child in call.children if child.entry.is_roll and not child.is_void)
    return any(persona_id_in(answer) == persona_id for answer in answers)


def side_asked(call: Card, persona: Persona | None, campaign: Campaign) -> Asked:
    """What the whole call still asks of the persona."""
    require_open_call(call, campaign)
    for side in call.read(Call).asked:
        if persona and side.persona == persona.pk:
            if has_answered(call, persona.pk):
                raise Refusal(f"{persona} has already answered.")
            return side
    raise Refusal("That test is not being asked of this sheet.")
