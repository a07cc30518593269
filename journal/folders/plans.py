"""What an import is to do, as it is stored between the preview and the answer to it."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Max
from pydantic import BaseModel, Field

from campaigns.models import Seat
from toolkit.refusals import Refusal
from toolkit.text import digest_of

from ..directory import Directory, Listing
from ..models import Learning, Version
from .matching import names_of

MOST_LISTED = 200


class Change(BaseModel):
    """To one page, or the making of one."""

    note_id: int = 0
    was: str = ""
    """The page's digest when the preview was made."""
    values: dict[str, str]
    needs_tick: bool = False
    digests: dict[str, str]
    pictures: dict[str, str]
    """These two are for its `ImportedFile`."""


class Line(BaseModel):
    name: str
    note_id: int = 0
    remarks: list[str] = []


class Group(BaseModel):
    """Only its first lines are kept."""

    count: int = 0
    lines: list[Line] = []

    def add(self, name: str, *remarks: str, note_id: int = 0) -> None:
        self.count += 1
        if len(self.lines) < MOST_LISTED:
            self.lines.append(
                Line(name=name[:300], note_id=note_id, remarks=[each[:400] for each in remarks[:10]])
            )


class Preview(BaseModel):
    name: str
    new: Group = Group()
    changed: Group = Group()
    shared: Group = Group()
    """Changed too, and in what players read."""
    held: Group = Group()
    """Changed only if they are ticked."""
    edited_here: Group = Group()
    same: int = 0
    warnings: Group = Group()
    refused: Group = Group()
    passed_over: dict[str, Group] = {}
    kinds: Counter[str] = Field(default_factory=Counter)
    """Of the new pages."""
    pictures: int = 0
    """That the journal does not have yet."""
    names: set[str] = set()
    note_ids: list[int] = []
    held_ids: list[int] = []
    hidden_ids: list[int] = []
    """Of shown NPCs' empty pages, which are taken from the table as they are filled."""
    footing: str = ""

    @property
    def changes(self) -> int:
        return self.changed.count + self.shared.count


class Marks(NamedTuple):
    """How the journal stands at one moment."""

    pages: list[Listing]
    saves: dict[int, int]
    tellings: dict[int, int]
    """Both have the newest of each page."""


def marks_of(seat: Seat, note_ids: list[int] | None = None) -> Marks:
    notes = seat.campaign.notes.all() if note_ids is None else note_ids
    saves = Version.objects.filter(note__in=notes).values_list("note").annotate(Max("pk"))
    tellings = Learning.objects.filter(secret__note__in=notes).values_list("secret__note").annotate(Max("pk"))
    return Marks(Directory(seat).pages, dict(saves), dict(tellings))


def footing(marks: Marks, preview: Preview) -> str:
    """Of all that a preview rests on: which pages have the files' names, and all about those that change."""
    named = [(it.pk, it.title, it.path, it.readers) for it in marks.pages if names_of(it) & preview.names]
    return digest_of(str((named, [(marks.saves.get(pk), marks.tellings.get(pk)) for pk in preview.note_ids])))


def require_fresh(seat: Seat, preview: Preview) -> None:
    if footing(marks_of(seat, preview.note_ids), preview) != preview.footing:
        raise Refusal("Some of these pages have changed since the preview was made. Choose the files again.")
