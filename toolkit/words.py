"""Words as every search compares them: without case, accents or whatever else keyboards vary."""

import re
import unicodedata
from collections.abc import Iterable

import regex
from anyascii import anyascii

from .text import folded

# Scripts that put no space between words are taken a character at a time.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_PUNCTUATION = r""".,:;!?"'()\[\]|*\-\p{Pd}\p{Pi}\p{Pf}\p{Cf}"""
WORD = regex.compile(
    rf"(?V1)(?<![\p{{L}}\p{{N}}])-\d+|[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]+|[^\s{_PUNCTUATION}]"
)
_LATIN = regex.compile(r"(?V1)[[\p{Latin}\p{Pd}\p{Pi}\p{Pf}−ʼ]--\p{ASCII}]")
_ACCENTS = re.compile("[\u0300-\u036f]")


def plain(text: str) -> str:
    """Other scripts keep their letters, as many of their words would be spelled alike in ours."""
    if (text := folded(text)).isascii():
        return text
    bare = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))
    return _LATIN.sub(lambda letter: anyascii(letter[0]).lower(), bare)


def words_in(text: str) -> list[str]:
    return WORD.findall(plain(text))


def as_lines(items: Iterable[object]) -> str:
    """With a line end before and after each, so that a database can find one whole, or several in a row."""
    return "".join(f"\n{item}" for item in items) + "\n"
