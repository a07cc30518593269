"""What no database takes is turned away here, before any route can put it in a query."""

import re
from collections.abc import Mapping
from typing import Any

from .text import LARGEST_INTEGER

# Half of a surrogate pair can arrive in a request that names its own character set.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def usable_cookies(cookies: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in cookies.items() if not UNSTORABLE.search(value)}


def names_nothing(address_parts: Mapping[str, Any]) -> bool:
    return any(isinstance(part, int) and part > LARGEST_INTEGER for part in address_parts.values())
