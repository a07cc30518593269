"""A page as one seat may read it or edit it."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from copy import copy
from typing import NamedTuple

from django.shortcuts import get_object_or_404
from markupsafe import Markup

from campaigns.models import Note, Seat
from campaigns.models.journal import Readers
from personas.models import Persona
from toolkit.differences import patched
from toolkit.text import folded

from .directory import Directory, folder_in
from .linking import PageLinks, without_dead_ends
from .models import Secret
from .passages import EVERY_KEY, as_seen, comments_in, passages_in, secrets_in

# Noncharacters, which stand for a comment while the Markdown around it is drawn.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_TAG_OR_COMMENT = re.compile(f"<[^>]*>|{_OPEN}([0-9]+){_CLOSE}")


class Section(NamedTuple):
    html: Markup
    key: str = ""
    """If it is a secret."""


def seen_note(seat: Seat, note_id: int) -> Note:
    """Whole, with secrets that the seat may not know."""
    return get_object_or_404(Note.objects.visible_to(seat), pk=note_id)


def folder_of(note: Note) -> str:
    return folder_in(note.path)


def onlooker(seat: Seat, role: Seat.Role = Seat.Role.SPECTATOR) -> Seat:
    """Someone who has written nothing, and so reads just what everyone of that role may."""
    other = copy(seat)
    other.pk, other.role, other.is_borrowed = 0, role, True
    return other


def seat_of(persona: Persona, guide: Seat) -> Seat:
    """Its player's, as a guide may look from it."""
    seat = copy(guide)
    seat.pk, seat.role, seat.is_borrowed = persona.seat_id, Seat.Role.PLAYER, True
    return seat


def known_keys(
    seat: Seat, notes: Iterable[Note], persona: Persona | None = None
) -> dict[int, Container[str]]:
    """By each page's id: the passages that the seat may read."""
    if seat.is_guide:
        return defaultdict(lambda: EVERY_KEY)
    holding = [note for note in notes if passages_in(note.text) or passages_in(note.facts)]
    keys: dict[int, set[str]] = defaultdict(set)
    for note_id, key in (
        Secret.objects.known_to(seat, persona).filter(note__in=holding).values_list("note", "key")
    ):
        keys[note_id].add(key)
    return defaultdict(set, keys)


def own_keys(seat: Seat, note: Note) -> Container[str]:
    """The passages that the seat may edit, and see the past of. What it was only told is not among them."""
    if seat.is_guide:
        return EVERY_KEY
    return set(note.secrets.filter(author_id=seat.pk).values_list("key", flat=True)) if note.pk else set()


def as_known(note: Note, seat: Seat, keys: Container[str], *, to_read: bool = False) -> Note:
    """A copy with only those passages, which is safe to give to a template. It must not be saved."""
    known = copy(note)
    known.text, known.facts = as_seen(note.text, keys), as_seen(note.facts, keys)
    if not (seat.is_guide or note.readers == Readers.PRIVATE):
        directory, folder = Directory(seat), folder_of(note)
        known.place = note.place if directory.resolve(note.place, folder) else ""
        # Someone who only reads a guide's page is not shown what its editor would show them.
        if (to_read and note.is_by_guide) or not has_source(note, seat):
            known.text, known.facts = (
                without_dead_ends(it, directory, folder) for it in (known.text, known.facts)
            )
    return known


def has_source(note: Note, seat: Seat) -> bool:
    """Whether the seat is given its Markdown and its history."""
    return (
        seat.is_guide or note.is_owned_by(seat) or not (note.is_handout or seat.role == Seat.Role.SPECTATOR)
    )


def as_read(note: Note, seat: Seat, persona: Persona | None = None) -> Note:
    return as_known(note, seat, known_keys(seat, [note], persona)[note.pk], to_read=True)


def as_edited(note: Note, seat: Seat) -> Note:
    return as_known(note, seat, own_keys(seat, note))


def below_title(note: Note) -> str:
    """Its text, without a first heading that only repeats its title, as an imported note's often does."""
    first, _, rest = note.text.partition("\n")
    return rest if first.startswith("# ") and folded(first[2:]) == folded(note.title) else note.text


def sections_of(text: str, links: PageLinks, deeper: int = 0) -> Iterator[Section]:
    """Of a text from `as_known`. Each secret is drawn apart, so that it is plain just what is hidden."""
    at = 0
    for secret in secrets_in(text):
        if between := text[at : secret.start].strip("\n"):
            yield Section(drawn(between, links, deeper))
        yield Section(drawn(secret.words, links, deeper), secret.key)
        at = secret.end
    if rest := text[at:].strip("\n"):
        yield Section(drawn(rest, links, deeper))


def drawn(text: str, links: PageLinks, deeper: int | None = 0) -> Markup:
    """With its comments marked as such. With no depth, it is one line, and not Markdown."""
    text = text.replace(_OPEN, "")
    comments = comments_in(text)
    marked = patched(text, ((it.start, it.end, f"{_OPEN}{at}{_CLOSE}") for at, it in enumerate(comments)))
    html = links.line(marked) if deeper is None else links.markdown(marked, deeper)

    def shown(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        return Markup('<span class="comment">{}</span>').format(links.line(comments[int(found[1])].words))

    return Markup(_TAG_OR_COMMENT.sub(shown, html)) if comments else html


def facts_of(note: Note, links: PageLinks) -> Iterator[tuple[str, Markup]]:
    """Of a page from `as_known`: each name and value. A line that is no such pair has no name."""
    comments = comments_in(note.facts)
    lines = patched(note.facts, ((it.start, it.end, it.source.replace("\n", " ")) for it in comments))
    for line in filter(str.strip, lines.split("\n")):
        name, colon, value = line.partition(": ")
        is_pair = colon and not passages_in(name) and "[[" not in name
        yield (name, drawn(value, links, None)) if is_pair else ("", drawn(line, links, None))
