"""Addresses and downloads."""

import re
from functools import lru_cache

from django.urls import reverse
from django.utils.http import content_disposition_header


def saved_as(*parts: object, suffix: str, inline: bool = False) -> dict[str, str]:
    """The header that makes a response a file, with a name that any system allows."""
    name = " ".join(re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", " - ".join(map(str, parts))).split())
    return {"Content-Disposition": content_disposition_header(not inline, f"{name[:120]}.{suffix}") or ""}


@lru_cache(maxsize=4096)
def path_to(name: str, *args: object) -> str:
    """`reverse`, remembered: a table page asks for the same few paths on every card."""
    return reverse(name, args=args)
