"""A page of the journal, to hand across the table."""

import re
from collections.abc import Callable
from copy import copy
from typing import NamedTuple

from django.db.models.functions import Length
from django.http import Http404
from markupsafe import Markup

from campaigns.models import Note, Seat
from journal.backlinks import places_around
from journal.linking import PICTURE_NAME
from journal.map_pictures import overview_jpeg
from journal.models import Picture
from journal.reading import as_read, below_title, facts_of, folder_of, onlooker, seat_of, sections_of
from journal.secrets import hearers_for
from personas.models import Persona
from toolkit.obsidian_syntax import Reference
from toolkit.refusals import Refusal

from .documents import LETTERS_A_PAGE, LINES_A_PAGE, MOST_PAGES, Document, PrintRequest, as_address
from .paper_links import PaperLinks

WHOLE = "whole"
MOST_PICTURES = 300
MOST_MEGABYTES = 30
"""Both count a picture each time that it is shown."""
PICTURES_A_PAGE = 2
WIDTH_STEP = 100
"""In pixels. The stylesheet has a class for each step, as the site allows no style attribute."""

_PICTURE = re.compile(r'<img data-digest="([0-9a-f]{16})" alt="([^"]*)"[^>]*>')
_LINE = re.compile(r"<(?:br|p|li|td|h\d)\b|(?<!>)\n")
# WeasyPrint logs the whole address of a picture that has no description.
_NO_CAPTION = "A picture"
_INSTEAD = "Under Print options, you can print it from the browser"


class Plate(NamedTuple):
    """A picture at the head of a handout."""

    address: str
    caption: str = ""
    is_beside: bool = False


class _Links(PaperLinks):
    def picture(self, reference: Reference) -> Markup:
        """With no source yet, so that only those which are really printed are fetched."""
        if not (name := PICTURE_NAME.fullmatch(reference.target)):
            return super().picture(reference)
        caption, width = reference.caption_and_width
        look = f"w{-(-int(width) // WIDTH_STEP)}" if width else ""
        return Markup('<img data-digest="{}" alt="{}" class="{}">').format(
            name[1], caption or _NO_CAPTION, look
        )


def handout(asked: PrintRequest, stored: Note, *, in_browser: bool = False) -> Document:
    """A guide's copy holds what the table may read, unless they ask for more."""
    reader, persona = _reader(asked)
    if reader is not asked.seat:
        # As it would be read if it were handed out, whoever may read it today.
        stored = copy(stored)
        stored.readers, stored.is_handout = Note.Readers.SHARED, True
    note, links = as_read(stored, reader, persona), _Links(reader, folder_of(stored))
    sections, facts = list(sections_of(below_title(note), links)), list(facts_of(note, links))
    html = "".join([*(section.html for section in sections), *(f"<p>{name}{it}" for name, it in facts)])
    wants_pictures = asked.wants("pictures")
    digests = [digest for digest, _ in _PICTURE.findall(html)] if wants_pictures else []
    pages = 1 + max(len(note.text + note.facts) // LETTERS_A_PAGE, len(_LINE.findall(html)) // LINES_A_PAGE)
    if pages > MOST_PAGES and not in_browser:
        raise Refusal(f"That would be about {pages} pages, and a PDF holds {MOST_PAGES}. {_INSTEAD}.")
    illustrated = _placing((_linked if in_browser else _embedded)(asked.seat, digests))
    places = places_around(note.place, folder_of(note), links.directory)
    data = {
        "note": note,
        "places": [place.title for place in places] or list(filter(None, [Reference(note.place).words])),
        "plates": _plates(note, reader) if wants_pictures else [],
        "facts": facts,
        "sections": [section._replace(html=illustrated(section.html)) for section in sections],
        "persona": persona,
        "is_whole": reader.is_guide,
    }
    pages += len(digests) // PICTURES_A_PAGE
    return Document(asked, note.title, "printing/paper/handout.html", data, "books", pages)


def _reader(asked: PrintRequest) -> tuple[Seat, Persona | None]:
    seat, choice = asked.seat, asked.options.get("reader", "")
    if not seat.is_guide or choice == WHOLE:
        return seat, None
    if not choice:
        return onlooker(seat), None
    for persona in hearers_for(seat):
        if str(persona.pk) == choice:
            return seat_of(persona, seat), persona
    raise Http404


def _plates(note: Note, reader: Seat) -> list[Plate]:
    plates, persona = [], note.persona
    if note.picture_digest:
        plates.append(Plate(as_address(note.picture.jpeg), note.caption, is_beside=note.kind == "person"))
    elif persona and persona.portrait_digest and (reader.is_guide or not persona.hidden):
        plates.append(Plate(as_address(persona.portrait.jpeg), is_beside=True))
    if map := getattr(note, "map", None):
        plates.append(Plate(as_address(overview_jpeg(map))))
    return plates


def _linked(seat: Seat, digests: list[str]) -> dict[str, str]:
    """A browser fetches them itself, so there is no limit."""
    return {digest: seat.campaign.url("journal-picture", digest) for digest in digests}


def _embedded(seat: Seat, digests: list[str]) -> dict[str, str]:
    advice = f"{_INSTEAD}, or leave out the pictures."
    if len(digests) > MOST_PICTURES:
        raise Refusal(f"This page shows {len(digests):,} pictures, and a PDF holds {MOST_PICTURES}. {advice}")
    pictures = Picture.objects.filter(campaign=seat.campaign_id, digest__in=set(digests))
    sizes = dict(pictures.values_list("digest", Length("jpeg")))
    if sum(sizes.get(digest, 0) for digest in digests) > MOST_MEGABYTES * 2**20:
        raise Refusal(
            f"This page has more than the {MOST_MEGABYTES} MB of pictures that a PDF holds. {advice}"
        )
    return {digest: as_address(jpeg) for digest, jpeg in pictures.values_list("digest", "jpeg")}


def _placing(addresses: dict[str, str]) -> Callable[[Markup], Markup]:
    def placed(picture: re.Match[str]) -> str:
        digest, caption = picture.groups()
        if digest not in addresses:
            return "" if caption == _NO_CAPTION else f"<i>{caption}</i>"
        return picture[0].replace("<img", f'<img src="{addresses[digest]}"', 1)

    return lambda html: Markup(_PICTURE.sub(placed, html))
