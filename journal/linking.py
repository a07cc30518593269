"""Drawing links, pictures and the names that link themselves, as one seat may see them."""

import re
from collections.abc import Hashable, Iterator
from functools import lru_cache
from urllib.parse import urlencode

from markupsafe import Markup, escape

from campaigns.models import Seat
from toolkit.link_rewriting import Written, rewritten
from toolkit.markdown import as_html
from toolkit.obsidian_syntax import DEFINITION, WIKILINK, Links, Reference, local_link, wikilink
from toolkit.words import WORD, plain, words_in

from .directory import Directory, Listing

PICTURE_NAME = re.compile(r"(?:.*/)?([0-9a-f]{16})\.jpg")
LONGEST_COMMON_WORD = 4
"""A name of one word, up to this long, needs its capital: "Will" is a man, and "will" is not."""

_plain_word = lru_cache(maxsize=4096)(plain)


def needs_capital(phrase: tuple[str, ...]) -> bool:
    return len(phrase) == 1 and len(phrase[0]) <= LONGEST_COMMON_WORD and phrase[0].islower()


def names_in(text: str, directory: Directory) -> Iterator[tuple[int, int, Listing]]:
    """From where to where each stands. The longest name wins."""
    words, at = list(WORD.finditer(text)), 0
    while at < len(words):
        phrase: tuple[str, ...] = ()
        best = None
        for last in range(at, len(words)):
            phrase += (_plain_word(words[last][0]),)
            if not directory.starts_a_name(phrase):
                break
            is_common = needs_capital(phrase) and words[at][0].islower()
            if not is_common and (page := directory.spoken_of(phrase)):
                best = last, page
        if best:
            yield words[at].start(), words[best[0]].end(), best[1]
            at = best[0]
        at += 1


def without_dead_ends(text: str, directory: Directory, folder: str = "") -> str:
    """For one who reads a text but never its source: `[[The heir|a beggar]]` must not name a hidden page."""

    def is_dead(link: Reference | None) -> bool:
        return bool(
            link and not PICTURE_NAME.fullmatch(link.target) and not directory.resolve(link.target, folder)
        )

    def bare(written: Written) -> str | None:
        if not is_dead(link := written.reference):
            return None
        if "![" in link.label:
            return link.label
        words = (link._replace(label="") if link.embeds else link).words
        return written.as_wikilink(" ".join(re.sub(r"[][|#*]", "", words).split()), "")

    return rewritten(
        DEFINITION.sub(lambda it: "" if is_dead(local_link(it["address"])) else it[0], text), bare
    )


def heading_id(words: str) -> str:
    return "-".join(("h", *words_in(words)))


class PageLinks(Links):
    """For the text of a page, where only what was written as a link is one."""

    def __init__(self, seat: Seat, folder: str = "") -> None:
        self.directory, self.campaign, self.folder = Directory(seat), seat.campaign, folder

    def tag_to(self, page: Listing, heading: str = "", look: str = "page-link") -> Markup:
        # Not through `url` for each page, which would push the table's own paths out of its cache.
        path = f"{self.campaign.url('journal')}{page.pk}/{f'#{heading_id(heading)}' if heading else ''}"
        return Markup(f'<a class="{look}" href="{escape(path)}">')

    def opening_tag(self, reference: Reference) -> Markup:
        if not reference.target:
            return Markup('<a href="#{}">').format(heading_id(reference.heading))
        if page := self.directory.resolve(reference.target, self.folder):
            return self.tag_to(page, reference.heading)
        query = urlencode({"title": Reference(reference.target).words[:120]})
        return Markup('<a class="page-link missing" href="{}?{}">').format(
            self.campaign.url("unwritten"), query
        )

    def link(self, reference: Reference) -> Markup:
        """A link to a former title reads as today's."""
        page = self.directory.resolve(reference.target, self.folder)
        if page and plain(Reference(reference.target).words) in map(plain, page.former_titles):
            return self.tag_to(page, reference.heading) + (reference.label or page.title) + Markup("</a>")
        return super().link(reference)

    def picture(self, reference: Reference) -> Markup:
        caption, width = reference.caption_and_width
        if not (name := PICTURE_NAME.fullmatch(reference.target)):
            is_file = re.search(r"\.[a-zA-Z][a-zA-Z0-9]{1,5}$", reference.target)
            if is_file and not self.directory.resolve(reference.target, self.folder):
                return Markup('<span class="tag">{}</span>').format(
                    caption or Reference(reference.target).words
                )
            return super().picture(reference)
        return Markup('<img src="{}" alt="{}" loading="lazy"{}>').format(
            self.picture_address(name[1]),
            caption or "A picture",
            Markup(f' width="{width}"' if width else ""),
        )

    def picture_address(self, digest: str) -> str:
        return self.campaign.url("journal-picture", digest)

    def heading_id(self, words: str) -> str:
        return heading_id(words)

    def line(self, text: str) -> Markup:
        """One that is not Markdown, but may have [[links]]."""
        parts, at = [], 0
        for written in WIKILINK.finditer(text):
            if (reference := wikilink(written)).target:
                parts += [self.text(text[at : written.start()]), self.link(reference)]
                at = written.end()
        return Markup("").join([*parts, self.text(text[at:])])

    def markdown(self, text: str, deeper: int = 0) -> Markup:
        return as_html(text, deeper, self)


class TalkLinks(PageLinks):
    """For the log and recaps, where names link themselves too."""

    @property
    def key(self) -> Hashable:
        return self.directory.key

    def text(self, words: str) -> Markup:
        parts, at = [], 0
        for start, end, page in names_in(words, self.directory):
            parts += [
                words[at:start],
                self.tag_to(page, look="page-link named"),
                words[start:end],
                Markup("</a>"),
            ]
            at = end
        return Markup("").join([*parts, words[at:]])

    def heading_id(self, words: str) -> str:
        return ""

    def told(self, text: str) -> str:
        """Still as it was typed, but naming no page that the seat may not read."""
        return text if self.directory.seat.is_guide else without_dead_ends(text, self.directory)

    def line(self, text: str) -> Markup:
        return super().line(self.told(text))

    def markdown(self, text: str, deeper: int = 0) -> Markup:
        return super().markdown(self.told(text), deeper)

    def page(self, note_id: int) -> Markup:
        """Its title, or nothing."""
        page = self.directory.get(note_id)
        return self.tag_to(page) + page.title + Markup("</a>") if page else Markup()

    def persona(self, persona_id: int | None, name: str) -> Markup:
        """By whatever name it had then."""
        page = self.directory.of_persona(persona_id)
        return self.tag_to(page, look="page-link named") + name + Markup("</a>") if page else self.text(name)
