"""Where a build keeps its answers to a template's questions, and how they follow an edit of the template."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..library.copies import Grant, Option, TemplateCopy


def pick_slot(template: TemplateCopy, place: int) -> str:
    return _slot(template, "pick", sum(len(other.options) > 1 for other in template.grants[:place]))


def subject_slot(template: TemplateCopy, place: int, option: Option) -> str:
    earlier = sum(other.key == option.key for grant in template.grants[:place] for other in grant.options)
    return _slot(template, template.grants[place].kind, option.key, earlier)


def _slot(template: TemplateCopy, *place: object) -> str:
    return "|".join(map(str, (template.slot_prefix, template.key, *place)))


class _Asked(NamedTuple):
    about: Grant | Option
    answers: tuple[str, ...]
    """Empty if any text will do."""


def _asked(template: TemplateCopy) -> Iterator[tuple[str, _Asked]]:
    for place, grant in enumerate(template.grants):
        if len(grant.options) > 1:
            yield pick_slot(template, place), _Asked(grant, grant.answers)
        for option in grant.options:
            if not option.subject:
                yield subject_slot(template, place, option), _Asked(option, ())


def realigned(choices: Mapping[str, str], old: TemplateCopy, new: TemplateCopy) -> dict[str, str]:
    """Slots are numbered, so an edit shifts them. Each answer moves to the question that it fits best."""
    own = {slot: answer for slot, answer in choices.items() if slot.startswith(_slot(new, ""))}
    if not own:
        return dict(choices)
    before = dict(_asked(old))
    fits = sorted(
        (before.get(source) != asked, source != target, source, target)
        for target, asked in _asked(new)
        for source, answer in own.items()
        if source.rpartition("|")[0] == target.rpartition("|")[0]
        and (answer in asked.answers or not asked.answers)
    )
    moves: dict[str, str] = {}
    for *_, source, target in fits:
        if source not in moves and target not in moves.values():
            moves[source] = target
    kept = {slot: answer for slot, answer in choices.items() if slot not in moves}
    return kept | {target: own[source] for source, target in moves.items()}
