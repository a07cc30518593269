"""Names, and other text of one line."""

import regex

_JOINING = (
    r"[[\p{L}\p{M}]&&[\p{scx=Arabic}\P{Joining_Type=U}\P{Indic_Syllabic_Category=Other}]--\p{scx=Latin}]"
)
_JOINING = rf"[{_JOINING}--\p{{Default_Ignorable_Code_Point}}]"
_UNSPACED = r"\p{Line_Break=Complex_Context}"
_EMOJI = r"\p{Extended_Pictographic}"
# Characters that show as nothing are part of the spelling in these places.
_SPELLING = (
    rf"(?<={_JOINING})[\u200c\u200d]{{1,2}}|[\u200c\u200d](?={_JOINING})",  # in Persian, and India's scripts
    rf"(?<={_UNSPACED})\u200b(?={_UNSPACED})",  # between the words of Thai, Khmer and their neighbours
    r"(?<=[\p{Mongolian}&&\p{L}])[\u180b-\u180f]{1,2}",
    r"(?<=\p{Han})[\ufe00-\ufe02\U000e0100-\U000e01ef]",  # a family name's own form of a character
    rf"(?<={_EMOJI})[\ufe0e\ufe0f]|\ufe0f(?=\u20e3)",
    rf"(?<={_EMOJI}[\ufe0f\p{{Emoji_Modifier}}]?)\u200d(?={_EMOJI})",
    r"(?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,6}\U000e007f",  # the flags of Scotland and Wales
)
# NUL is left for the caller to refuse.
_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Noncharacter_Code_Point}\ufff9-\ufffc--\x00]"
_STRAY = regex.compile(f"({'|'.join(_SPELLING)})|{_INVISIBLE}", regex.VERSION1)


def tidied(text: str) -> str:
    """With runs of white space closed up, and without the stray characters that show as nothing."""
    words = text.replace("\N{BRAILLE PATTERN BLANK}", " ").split()
    return " ".join(filter(None, (_STRAY.sub(r"\1", word) for word in words)))
