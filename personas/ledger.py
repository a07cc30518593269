"""Recording what happens to a persona, and the points that it moves."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy

from campaigns.acts import Act
from campaigns.feed import Panel
from campaigns.models import Audience, Entry
from toolkit.refusals import Refusal

from .entries import Lapse, OfPersona, persona_id_in
from .hooks import persona_hooks
from .ledger_effects import Balances, Effect, Line, Step, adding, played
from .models import LedgerLine, Persona
from .models.personas import NOTE_FIELDS


def post(act: Act, entry: Entry, persona: Persona, effect: Effect) -> None:
    """Append a line. It is refused if it leaves the persona owing points."""
    before, after = persona.balances, foreseen(persona, Line(entry.number, effect, _hides(entry, persona)))
    if any(after.true.get(kind, 0) < 0 for kind in persona_hooks(act.campaign.game).awards):
        raise Refusal(f"{persona} has already spent what that gave.")
    changes = {kind: held - before.true.get(kind, 0) for kind, held in after.true.items()}
    persona.balances = after
    act.store(
        LedgerLine(
            persona=persona,
            entry=entry,
            effect=effect.model_dump(mode="json", exclude_defaults=True),
            changes={kind: change for kind, change in changes.items() if change or kind not in before.true},
            balances=after.true,
            shown={kind: held for kind, held in after.shown.items() if held != after.true[kind]},
        )
    )
    _send(act, persona, before)


def foreseen(persona: Persona, line: Line) -> Balances:
    """The balances that one more line would leave."""
    opening, earlier = _lines_from(persona, line.effect.reaches)
    true, shown = played(opening, [*earlier, line], persona_hooks(persona.campaign.game).awards)
    # A kind that was ever held keeps its place, so that the changes add up to the balances.
    none = dict.fromkeys((*persona.balances.true, *true, *shown), 0)
    return Balances(none | true, none | {kind: max(held, 0) for kind, held in shown.items()})


def held_before(persona: Persona, entry: Entry) -> Counter[str]:
    """The balances on which that entry's line acts, after every reversal since."""
    opening, lines = _lines_from(persona, (entry.number,))
    return Counter(played(opening, lines, persona_hooks(persona.campaign.game).awards, entry.number).true)


def _lines_from(persona: Persona, numbers: tuple[int, ...]) -> tuple[Balances, list[Line]]:
    """Back to a point, before all of these entries, that no later line reaches past."""
    if not numbers:
        return persona.balances, []
    first, lines, opening = min(numbers), [], Balances({}, {})
    stored = persona.ledger.select_related("entry").defer("entry__text", "entry__data").order_by("-pk")
    for line in stored.iterator(100):
        if line.entry.number < first:
            opening = line.both_balances
            break
        effect = effect_of(line)
        lines.append(Line(line.entry.number, effect, bool(line.effect) and _hides(line.entry, persona)))
        first = min((first, *effect.reaches))
    return opening, lines[::-1]


def effect_of(line: LedgerLine) -> Effect:
    if line.effect:
        return Effect.model_validate(line.effect)
    if line.entry.kind == Lapse.kind:
        return Effect(steps=tuple(Step(kind=kind, most=line.balances[kind]) for kind in line.changes))
    # Release 0.2.0 stored only the changes. They were never secret, and could leave a count below 0.
    moved = {
        kind: max(line.balances[kind], 0) - max(line.balances[kind] - change, 0)
        for kind, change in line.changes.items()
    }
    return Effect(steps=adding(moved))


def _hides(entry: Entry, persona: Persona) -> bool:
    """No player reads an NPC's balances, so there is nothing to keep from them."""
    return entry.audience != Audience.TABLE and not persona.is_npc


def _send(act: Act, persona: Persona, before: Balances) -> None:
    template = act.campaign.game.template("points")
    if persona.balances.true != before.true:
        act.panels.append(Panel(template, {"persona": persona}, persona.is_known_to))
    if persona.balances.shown != before.shown and not persona.is_npc:
        onlooked = copy(persona)
        onlooked.is_onlooked = True
        act.panels.append(Panel(template, {"persona": onlooked}, lambda seat: not persona.is_known_to(seat)))


def strike(act: Act, entry: Entry, struck: Iterable[Entry]) -> None:
    """Make every balance what it would be if those entries had moved nothing."""
    for persona, numbers in _moved_by(act, struck).items():
        post(act, entry, persona, Effect(strikes=numbers))


def recount(act: Act, entry: Entry, changed: Iterable[Entry]) -> None:
    """For entries whose audience has changed."""
    for persona, numbers in _moved_by(act, changed).items():
        post(act, entry, persona, Effect(recounts=numbers))


def _moved_by(act: Act, entries: Iterable[Entry]) -> dict[Persona, tuple[int, ...]]:
    lines = list(LedgerLine.objects.filter(entry__in=list(entries)).values_list("persona", "entry__number"))
    personas = act.campaign.personas.filter(pk__in={pk for pk, _ in lines}).with_points().defer(*NOTE_FIELDS)
    return {each: tuple(number for pk, number in lines if pk == each.pk) for each in personas.order_by("pk")}


def record(
    act: Act,
    persona: Persona,
    data: OfPersona,
    text: str,
    *,
    points: Effect | Mapping[str, int] | None = None,
    audience: str | None = None,
    amends: Entry | None = None,
    on_table: bool = True,
) -> Entry:
    """Log an event of one persona's, and put it in their history. Plain `points` are amounts to add.

    On its own roll, it is seen by all who see the roll. Otherwise an NPC's events are for the guides,
    unless it is shown and `audience` or another's card says otherwise.
    """
    on_own_roll = bool(amends and persona_id_in(amends) == persona.pk)
    if not on_own_roll and (persona.hidden or (persona.is_npc and not audience and not amends)):
        audience = Audience.GUIDES
    data, owner_id = data.but(persona=persona.pk), None if amends else persona.seat_id
    entry = act.log(data, text, owner_id=owner_id, audience=audience, amends=amends, on_table=on_table)
    post(act, entry, persona, points if isinstance(points, Effect) else Effect(steps=adding(points or {})))
    return entry
