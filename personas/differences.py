"""Comparing sheets: for the history, and for library edits that wait to be accepted."""

from dataclasses import dataclass

from campaigns.models import Seat
from toolkit.text import digest_of

from .base_builds import BaseBuild, BaseSheet
from .entries import Change
from .hooks import persona_hooks
from .models import Persona
from .shelves import Copy


def changes_between(before: BaseSheet, after: BaseSheet) -> list[Change]:
    old, new = before.facts, after.facts
    values = [
        _change(label, old.get(label, ""), new.get(label, ""))
        for label in new | old
        if old.get(label, "") != new.get(label, "")
    ]
    terms = [
        Change(label, before.terms[key][1], value)
        for key, (label, value) in after.terms.items()
        if key in before.terms and before.terms[key][1] != value
    ]
    return values + terms


def _change(label: str, before: str, after: str) -> Change:
    """An aside that both values share is left off: `2 (Aura)` to `3 (Aura)` reads as 2 to 3."""
    (old, _, old_aside), (new, _, new_aside) = before.partition(" ("), after.partition(" (")
    return Change(label, old, new) if old_aside == new_aside else Change(label, before, after)


@dataclass(frozen=True)
class Difference:
    """What today's library would make of a persona."""

    persona: Persona
    build: BaseBuild
    changes: list[Change]
    new_problems: list[str]

    @property
    def digest(self) -> str:
        """Sent back on accepting, to prove that this is the difference that was shown."""
        return digest_of(self.build.model_dump_json())


def difference_for(persona: Persona, reader: Seat | None = None) -> Difference | None:
    """Its changes name a hidden item that is new to the sheet only if a guide is to read them."""
    hooks = persona_hooks(persona.campaign.game)
    build = hooks.refreshed(persona.build, persona.campaign)
    if build == persona.build:
        return None
    sheet = hooks.sheet_type(as_read_by(reader, persona, build))
    new_problems = [problem for problem in sheet.problems if problem not in persona.sheet.problems]
    return Difference(persona, build, changes_between(persona.sheet, sheet), new_problems)


def as_read_by(reader: Seat | None, persona: Persona, build: BaseBuild) -> BaseBuild:
    if not (reader and reader.is_guide):
        build = persona_hooks(persona.campaign.game).without_hidden_items(
            build, persona.campaign, persona.sheet
        )
    return build


def keeps_copy(build: BaseBuild, item: Copy) -> bool:
    """Whether an edit of this library item would be a difference for the build to accept."""
    for _, held in build:
        copies = held.values() if isinstance(held, dict) else held if isinstance(held, tuple) else (held,)
        if any(isinstance(copy, type(item)) and copy.key == item.key for copy in copies):
            return True
    return False
