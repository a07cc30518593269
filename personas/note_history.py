"""What each save changed in a persona's notes, and who may read that."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from campaigns.models import Entry, Seat
from toolkit.differences import stretches
from toolkit.refusals import Refusal

from .entries import Change, NoteSave, SheetChange, TextEdit
from .models import Persona
from .models.personas import NOTE_FIELDS

LABELS = {field: field.replace("_", " ").capitalize() for field in NOTE_FIELDS}


@dataclass(frozen=True)
class Save:
    field: str
    edits: list[TextEdit]

    @property
    def label(self) -> str:
        return LABELS[self.field]

    @property
    def removed(self) -> str:
        return _joined(edit.removed for edit in self.edits)

    @property
    def added(self) -> str:
        return _joined(edit.added for edit in self.edits)


def _joined(passages: Iterable[str]) -> str:
    return " … ".join(passage.strip() for passage in passages if passage.strip())


def _edits_between(before: str, after: str) -> list[TextEdit]:
    edits, at = [], 0
    for change, text in stretches(before, after):
        if change == "removed":
            edits.append(TextEdit(at, text, ""))
            continue
        if change == "added":
            edits.append(TextEdit(at, "", text))
        at += len(text)
    return edits


def save_of(field: str, before: str, after: str) -> NoteSave:
    return NoteSave.model_validate({"field": field, "edits": _edits_between(before, after)})


def _whole_texts(entry: Entry) -> tuple[str, str, str] | None:
    """The field, and its texts before and after, as version 0.2.0 logged them."""
    match entry.read(SheetChange).changes if entry.kind == SheetChange.kind and not entry.on_table else ():
        case [(label, before, after)]:
            return next(((field, before, after) for field in LABELS if LABELS[field] == label), None)
    return None


def _may_read(seat: Seat, entry: Entry) -> bool:
    """A hand-over gives the notes as they stand. An entry's owner is whoever had the persona at the time."""
    return seat.is_guide or entry.owner_id == seat.pk


def save_in(entry: Entry, seat: Seat) -> Save | None:
    """For a seat that runs the persona: the save that this entry tells of, if that seat may read it."""
    if not _may_read(seat, entry):
        return None
    if whole := _whole_texts(entry):
        return Save(whole[0], _edits_between(*whole[1:]))
    if entry.kind == NoteSave.kind:
        save = entry.read(NoteSave)
        return Save(save.field, save.edits)
    return None


def other_changes(entry: Entry) -> list[Change]:
    """An entry's rows of before and after, which never hold the words of a note."""
    return (
        entry.read(SheetChange).changes if entry.kind == SheetChange.kind and not _whole_texts(entry) else []
    )


def texts_changed_since(persona: Persona, moment: datetime, seat: Seat) -> dict[str, str]:
    """Each such field as it stood then, or empty if that cannot be told."""
    texts: dict[str, str] = {}
    lines = persona.ledger.filter(
        entry__at__gt=moment, entry__kind__in=(NoteSave.kind, SheetChange.kind)
    ).order_by("pk")
    for entry in (line.entry for line in lines.select_related("entry").iterator()):
        field = (
            entry.read(NoteSave).field if entry.kind == NoteSave.kind else (_whole_texts(entry) or ("",))[0]
        )
        if field and field not in texts:
            texts[field] = ""
            with suppress(Refusal):
                texts[field] = text_before(persona, entry, seat)[1]
    return texts


def text_before(persona: Persona, entry: Entry, seat: Seat) -> tuple[str, str]:
    """The field that the entry changed, and its whole text just before that."""
    if not (wanted := save_in(entry, seat)):
        raise Refusal("That is not a change to a note that you can read.")
    if whole := _whole_texts(entry):
        return whole[:2]
    since = persona.ledger.filter(entry__kind=NoteSave.kind, entry__number__gte=entry.number).order_by("-pk")
    text = getattr(persona, wanted.field)
    saves = since.filter(entry__data__field=wanted.field).select_related("entry")
    for edits in (line.entry.read(NoteSave).edits for line in saves.iterator()):
        if not edits or not all(text.startswith(edit.added, edit.at) for edit in edits):
            raise Refusal("That version cannot be put together again. Copy what you need from History.")
        for at, removed, added in reversed(edits):
            text = text[:at] + removed + text[at + len(added) :]
    return wanted.field, text
