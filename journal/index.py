"""Keeping each page's `Words` and `Link` rows in step with it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from django.db.models import Exists, OuterRef, Q

from campaigns.models import Note, Seat
from toolkit.obsidian_syntax import MARKDOWN_LINK, Reference, references_in, without_local_links
from toolkit.words import as_lines, words_in

from .directory import Directory, name_in
from .linking import PICTURE_NAME
from .models import Link, Secret, Words
from .models.index import in_known_passages
from .passages import as_seen, passages_in

OPENING = 160
GUIDES_COMMENTS = "%"
"""One key for all of a page's comments that are no player's."""
_NOT_PROSE = re.compile(r"^(?:```.*?^```|(?:#{1,6} |\||[ >]*\[!|-{3,})[^\n]*)", re.MULTILINE | re.DOTALL)
_ITEM = re.compile(r"^[ >]*[-*+] (?:\[.\] )?", re.MULTILINE)
_MARKS = re.compile(r"^[ >]+|[*`\\]|\b_|_\b|~~|==|</?[a-z][^<>]{0,200}>", re.MULTILINE)


def without_marks(prose: str) -> str:
    prose = MARKDOWN_LINK.sub(lambda link: "" if link["embeds"] else link["label"], prose)
    return " ".join(_MARKS.sub("", _ITEM.sub("· ", prose)).split()).removeprefix("· ")


def opening_of(text: str) -> str:
    """Its first words, as plain text."""
    words = without_marks(without_local_links(_NOT_PROSE.sub("", text))[: 20 * OPENING])
    return words if len(words) <= OPENING else f"{words[:OPENING].rsplit(' ', 1)[0]}…"


def index_notes(notes: Collection[Note]) -> None:
    owned: dict[int, set[str]] = defaultdict(set)
    for note_id, key in Secret.objects.filter(note__in=notes).values_list("note", "key"):
        owned[note_id].add(key)
    Words.objects.filter(note__in=notes).delete()
    Link.objects.filter(note__in=notes).delete()
    texts = [(note, _texts_by_key(note, owned[note.pk])) for note in notes]
    Words.objects.bulk_create(row for note, parts in texts for row in _words(note, parts))
    Link.objects.bulk_create(row for note, parts in texts for row in _links(note, parts))


def _texts_by_key(note: Note, owned: set[str]) -> dict[str, str]:
    texts: dict[str, list[str]] = defaultdict(list)
    for field in (note.text, note.facts):
        texts[""].append(as_seen(field))
        for passage in passages_in(field):
            key = passage.key if passage.key in owned else GUIDES_COMMENTS
            texts[key].append(as_seen(passage.words) if passage.is_secret else passage.words)
    return {key: "\n\n".join(parts) for key, parts in texts.items()}


def _words(note: Note, texts: Mapping[str, str]) -> Iterator[Words]:
    for key, text in texts.items():
        heading = "" if key else f"{note.title} {note.aliases} {note.tags} {note.caption}"
        words = dict.fromkeys(words_in(f"{heading} {without_local_links(text)}"))
        row = Words(note_id=note.pk, key=key, words=as_lines(words))
        if not key:
            pictures = (PICTURE_NAME.fullmatch(each.target) for each in references_in(text) if each.embeds)
            row.opening = opening_of(as_seen(note.text))
            row.face = next((name[1] for name in pictures if name), "")
        yield row


def _links(note: Note, texts: Mapping[str, str]) -> Iterator[Link]:
    def row(key: str, target: str, is_place: bool = False) -> Link:
        ids = {"campaign_id": note.campaign_id, "note_id": note.pk}
        return Link(**ids, key=key, name=name_in(target), target=target[:500], is_place=is_place)

    if note.place:
        yield row("", note.place, is_place=True)
    for key, text in texts.items():
        references: Iterator[Reference] = references_in(text)
        yield from (
            row(key, target) for target in dict.fromkeys(each.target for each in references) if target
        )


def holding(words: str, seat: Seat, most: int | None = None) -> list[int]:
    """Newest first, the ids of pages where the seat can read all of these words, whole or in longer ones."""
    longest, *others = sorted(set(words_in(words) or words.split() or [""]), key=len, reverse=True)
    beside = Words.objects.filter(in_known_passages(seat), note=OuterRef("note"))
    # SQLite tests these in order, so only rows that hold the word are asked who knows them.
    rows = (
        Words.objects.filter(note__in=seat.campaign.notes.values("pk"), words__contains=longest)
        .filter(*(Q(words__contains=word) | Exists(beside.filter(words__contains=word)) for word in others))
        .filter(in_known_passages(seat))
    )
    note_ids = rows.order_by("-note_id").values_list("note_id", flat=True).distinct().iterator(500)
    return list(islice(filter(Directory(seat).get, note_ids), most))
