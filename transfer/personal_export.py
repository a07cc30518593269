"""What is one person's in a campaign, as a ZIP that they can keep, even after they have left."""

from collections.abc import Iterator
from copy import copy
from typing import IO

from django.utils import timezone
from django.utils.text import slugify

from campaigns.models import Audience, Entry, Note, Seat
from journal.directory import Directory
from journal.folders.exporting import Member, journal_files, write_zip
from journal.reading import as_edited
from journal.versions import back_from, state_of
from personas import note_history
from personas.models import Persona
from rolls.entries import TableNote
from toolkit.database import snapshot
from toolkit.text import day

from . import sheet_files
from .files.formats import PERSONA

_ABOUT = """What is {seat}'s in {campaign}, as of {today}.

journal/        The journal notes that you wrote, with their pictures. Obsidian opens this folder.
sheets/         Your sheets. Each .json file can be imported into a {game} campaign.
table-notes.md  Your private notes at the table.

A part is missing if you have nothing of that kind. Any text editor opens the .md files.
"""
_SINCE_LEAVING = """
The notes on your sheets are as you left them. A journal note that others have edited since stays with
the table, and the {guide} can send it to you.
"""


def campaign_as_known_to(seat: Seat) -> str:
    """It may have been renamed since they left."""
    if seat.left_at:
        return f"the {seat.campaign.game.title} campaign that you left on {day(seat.left_at)}"
    return seat.campaign.name


def write_own_download(seat: Seat, file: IO[bytes]) -> None:
    with snapshot():
        seat.campaign.refresh_from_db(fields=["journal_stamp"])
        reader = _reader(seat)
        write_zip(file, (each for part in (_about, _journal, _sheets, _table_notes) for each in part(reader)))


def _reader(seat: Seat) -> Seat:
    """A seat that was left keeps its role for the log's sake, but a guide's rights ended with it."""
    reader = copy(seat)
    if seat.left_at and seat.is_guide:
        reader.role = Seat.Role.PLAYER
    return reader


def _about(seat: Seat) -> Iterator[Member]:
    game, today = seat.campaign.game, day(timezone.now())
    about = _ABOUT.format(seat=seat, campaign=campaign_as_known_to(seat), today=today, game=game.title)
    yield "README.txt", about + (_SINCE_LEAVING.format(guide=game.guide) if seat.left_at else "")


def _journal(seat: Seat) -> Iterator[Member]:
    notes = (
        Note.objects.visible_to(seat).filter(author=seat).exclude(persona__isnull=False, text="", facts="")
    )
    if seat.left_at:
        notes = notes.filter(edited_at__lte=seat.left_at)
    pages = Directory(seat).among(notes.values_list("pk", flat=True))
    own = (as_edited(_as_left(note, seat), seat) for note in notes.order_by("pk").iterator(20))
    return ((f"journal/{name}", content) for name, content in journal_files(seat, pages, own))


def _as_left(note: Note, seat: Seat) -> Note:
    """Its secrets and its place can have changed since, as that does not move `edited_at`."""
    if seat.left_at:
        states = back_from(state_of(note), note.versions.all())
        vars(note).update(next((state for version, state in states if version.at <= seat.left_at), {}))
    return note


def _sheets(seat: Seat) -> Iterator[Member]:
    personas = Persona.objects.visible_to(seat).filter(seat=seat).order_by("pk")
    for number, persona in enumerate(personas.iterator(20), 1):
        for field, text in _texts_to_replace(persona, seat).items():
            setattr(persona, field, text)
        name = _file_name(number, persona.name)
        yield f"sheets/{name}.{PERSONA.key}.json", sheet_files.file_of(persona)
        notes = {label: getattr(persona, field) for field, label in note_history.LABELS.items()}
        if parts := [f"## {heading}\n\n{text}" for heading, text in notes.items() if text]:
            yield f"sheets/{name}.md", _page(f"# {persona}", *parts)


def _texts_to_replace(persona: Persona, seat: Seat) -> dict[str, str]:
    as_left = note_history.texts_changed_since(persona, seat.left_at, seat) if seat.left_at else {}
    return as_left if persona.is_controlled_by(seat) else as_left | {"private_notes": ""}


def _table_notes(seat: Seat) -> Iterator[Member]:
    secrets = Entry.objects.visible_to(seat).exclude(audience=Audience.TABLE)
    notes = secrets.filter(kind=TableNote.kind, actor=seat)
    written = notes.order_by("number").values_list("at", "text")
    if parts := [f"## {day(at)}, {timezone.localtime(at):%H:%M}\n\n{text}" for at, text in written]:
        yield "table-notes.md", _page("# Private notes at the table", *parts)


def _file_name(number: int, title: str) -> str:
    """Numbered, as two can share a title, and Windows has names that no file may take."""
    return f"{number}-{slugify(title, allow_unicode=True)[:50]}".rstrip("-")


def _page(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
