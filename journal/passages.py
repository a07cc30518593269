"""The hidden parts of a text: secrets, which can be revealed, and comments, which cannot.

They are found without parsing the Markdown around them, and where there is doubt, more is hidden.
"""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from secrets import token_hex
from typing import NamedTuple

from toolkit.differences import patched
from toolkit.text import digest_of

_CLOSED = r"%%.*?%%|<!--.*?-->"
_COMMENT = re.compile(
    r"(?P<code>^[ \t>]{0,20}(?P<fence>```|~~~)[^`\n]*+\n.*?^[ \t>]{0,20}(?P=fence))"
    rf"|`(?:%%|<!--)`|(?P<comment>{_CLOSED})|(?P<unclosed>(?:%%|<!--).*)",
    re.DOTALL | re.MULTILINE,
)
_IN_CODE = re.compile(rf"(?P<comment>{_CLOSED})|<!--.*", re.DOTALL)
_MASK = "\0"
_LEAD = r"(?:[^\S\n]|[>*_\0\ufeff\u200b]|[-+] |[0-9]{1,9}[.)] )*+"
HIDING_WORD = r"secret(?!ar)|spoiler|hidden|private|(?<![a-z])[gd]m(?:s|only|notes?|info)?(?![a-z])"
_MARK = rf"\[ ?! ?(?:{HIDING_WORD})" + r"[^\]\n]{0,80}?(?P<key>(?:\|[0-9a-f]{6})?)\][*_]{0,3}[+-]?"
_START = re.compile(rf"(?:^{_LEAD}|(?:> ?)?(?<![`\\])){_MARK}", re.IGNORECASE | re.MULTILINE)
# As in Markdown, a line with no ">" still belongs to the quotation above it.
_END = re.compile(r"\n(?=[ \t]*(?:\n|\Z)|#{1,6} |-{3,}[ \t]*(?:\n|\Z))|\Z")
_QUOTING = re.compile(r"^[ \t]*> ?", re.MULTILINE)
_TITLE = re.compile(r"\w[\w '’-]{0,59}")
_REST_OF_LINE = re.compile(r"[ \t]*(?:\n|\Z)")
_BLANK_LINES = re.compile(r"(?:[ \t]*\n)*")
KEY_LENGTH = len("|4f9a1c")
UNSAVED = "?"
"""The key of a secret that has none yet."""


class _Every(Container[str]):
    def __contains__(self, key: object) -> bool:
        return True


EVERY_KEY = _Every()


class Passage(NamedTuple):
    start: int
    end: int
    source: str
    key: str
    """A secret's is in its first line. A comment's is the digest of its words."""
    key_at: tuple[int, int] | None = None
    words_at: int = 0

    @property
    def is_secret(self) -> bool:
        return self.key_at is not None

    @property
    def words(self) -> str:
        """Without the marks that hide it."""
        if self.is_secret:
            title, _, rest = self.source[self.words_at - self.start :].partition("\n")
            title, rest = title.strip(), _QUOTING.sub("", rest)
            return f"{f'**{title}**' if rest.strip() and _TITLE.fullmatch(title) else title}\n{rest}".strip()
        opener, closer = ("%%", "%%") if self.source.startswith("%") else ("<!--", "-->")
        return self.source.removeprefix(opener).removesuffix(closer).strip()


class Cut(NamedTuple):
    at: int
    """In what is left."""
    text: str


def _comments(text: str) -> Iterator[tuple[int, int]]:
    """In a block of code, a mark with no partner is only code, as in a Mermaid diagram."""
    for found in _COMMENT.finditer(text):
        if found["code"]:
            yield from (each.span() for each in _IN_CODE.finditer(text, *found.span()) if each["comment"])
        elif found["comment"] or found["unclosed"]:
            yield found.span()


@lru_cache(maxsize=32)
def passages_in(text: str) -> tuple[Passage, ...]:
    """In order. A comment can lie inside a secret."""
    spans = list(_comments(text)) if "%%" in text or "<!--" in text else []
    found = [
        Passage(start, end, text[start:end], f"%{digest_of(text[start:end])[:15]}") for start, end in spans
    ]
    masked = patched(text, ((start, end, _MASK * (end - start)) for start, end in spans))
    marks = list(_START.finditer(masked))
    limits = [*(mark.start() - (masked[mark.start() - 1] == "\n") for mark in marks[1:]), len(text)]
    for mark, limit in zip(marks, limits, strict=False):
        ending = _END.search(masked, mark.end(), limit)
        start, end = mark.start(), ending.start() if ending else limit
        key = mark["key"][1:].lower() or UNSAVED
        found.append(Passage(start, end, text[start:end], key, mark.span("key"), mark.end()))
    return tuple(sorted(found, key=lambda passage: (passage.start, not passage.is_secret)))


def secrets_in(text: str) -> list[Passage]:
    return [passage for passage in passages_in(text) if passage.is_secret]


def comments_in(text: str) -> list[Passage]:
    return [passage for passage in passages_in(text) if not passage.is_secret]


def as_seen(text: str, keys: Container[str] = ()) -> str:
    """With only these passages, and no gap to show where others were."""
    return cut_out(text, keys)[0].strip()


def cut_out(text: str, keys: Container[str]) -> tuple[str, list[Cut]]:
    kept, cuts, at = "", [], 0
    for start, end in _hidden_spans(text, keys):
        line_start = text.rfind("\n", max(at - 1, 0), start) + 1
        rest = _REST_OF_LINE.match(text, end)
        if rest and line_start >= at and not text[line_start:start].strip(" \t>"):
            start, end = line_start, rest.end()
            if (kept[-2:] + text[at:start])[-2:] in ("", "\n\n") and (blank := _BLANK_LINES.match(text, end)):
                end = blank.end()
        elif start > at and text[start - 1] == " " and (rest or text[end] == " "):
            start -= 1
        start = max(start, at)
        kept += text[at:start]
        cuts.append(Cut(len(kept), text[start:end]))
        at = end
    return kept + text[at:], cuts


def _hidden_spans(text: str, keys: Container[str]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for passage in passages_in(text):
        if passage.key in keys:
            continue
        if spans and not text[spans[-1][1] : passage.start].strip(" \t"):
            spans[-1] = spans[-1][0], max(spans[-1][1], passage.end)
        else:
            spans.append((passage.start, passage.end))
    return spans


def closed(text: str) -> str:
    """A comment with no end runs to the end of the text, and would swallow what is added after it."""
    for found in _COMMENT.finditer(text):
        if found["unclosed"]:
            return text + (" %%" if found["unclosed"].startswith("%") else " -->")
    return text


def with_gaps_closed(text: str) -> str:
    """An empty secret takes in the paragraph after it, which was surely meant, or else goes."""
    patch = []
    for secret in (each for each in secrets_in(text) if not each.words):
        gap = _BLANK_LINES.match(text, secret.end)
        following = gap.end() if gap else secret.end
        is_followed = following < len(text) and not _START.match(text, following) and text[following] != "#"
        patch.append((secret.end, following, "\n") if is_followed else (secret.start, following, ""))
    return patched(text, patch).strip()


def with_keys(text: str, earlier: str = "", allowed: Container[str] = EVERY_KEY) -> str:
    """Each secret gets a key of its own, by which those who learned it keep it wherever it moves.

    Of copies, the one most like the original keeps it. One with none takes that of the very same words.
    """
    secrets = secrets_in(text)
    before = {each.key: each.words for each in secrets_in(earlier) if each.key in allowed}
    claims: dict[str, list[Passage]] = {}
    for secret in secrets:
        if secret.key in allowed and secret.key != UNSAVED:
            claims.setdefault(secret.key, []).append(secret)
    keys = {_likest(copies, before.get(key, "")).start: key for key, copies in claims.items()}
    unclaimed = {words: key for key, words in before.items() if key not in claims and key != UNSAVED}
    patch = []
    for secret in secrets:
        if secret.key_at and secret.start not in keys:
            patch.append((*secret.key_at, f"|{unclaimed.pop(secret.words, '') or token_hex(3)}"))
    return patched(text, patch)


def _likest(copies: list[Passage], words: str) -> Passage:
    original = set(words.split())

    def likeness(copy: Passage) -> tuple[bool, float]:
        own = set(copy.words.split())
        return copy.words == words, len(own & original) / (len(own) + len(original) + 1)

    return max(copies, key=likeness)
