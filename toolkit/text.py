"""How names, numbers and times read on a page or in a log sentence."""

import hashlib
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime
from fractions import Fraction

from django.utils import timezone
from markupsafe import Markup

LARGEST_INTEGER = 2**31 - 1
"""What an integer column holds on either database."""


def folded(name: str) -> str:
    """A name without the differences that keyboards make: case, width, spacing and curly apostrophes."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def number(value: float) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else number(value)


def percent(chance: Fraction, places: int = 0) -> str:
    """Rounded, but never to 0% or 100% unless it is exactly that."""
    if chance.denominator == 1:
        return f"{100 * chance.numerator}%"
    value, step = 100 * chance.numerator / chance.denominator, 10**-places
    if value < step:
        return f"<{step}%"
    if value > 100 - step:
        return f">{100 - step}%"
    return f"{value:.{places}f}%"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{number(count)} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {joiner} {last}" if first else last


def day(when: date) -> str:
    """An instant falls on the day that it was in the reader's zone."""
    if isinstance(when, datetime):
        when = timezone.localdate(when)
    return f"{when.day} {when:%B %Y}"


def direction(text: object) -> str:
    """What dir="auto" would choose, which WeasyPrint cannot: the way that the first letter runs."""
    ways = (unicodedata.bidirectional(letter) for letter in str(text))
    return "ltr" if next((way for way in ways if way in ("L", "R", "AL")), "L") == "L" else "rtl"


def moment(when: datetime, style: str = "time") -> Markup:
    """A time in UTC, which the page's script rewrites in the viewer's zone: many readers share one card."""
    text = when.strftime("%H:%M UTC" if style == "time" else "%d %b %Y, %H:%M UTC")
    return Markup(f'<time datetime="{when.isoformat(timespec="seconds")}" data-style="{style}">{text}</time>')


def digest_of(content: str | bytes) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def short_digest(content: str | bytes) -> str:
    """For a picture's name, or a form's hidden field."""
    return digest_of(content)[:16]
