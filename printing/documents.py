"""A document is a template and what it draws. The same one makes a PDF, or a page for a browser to print."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.utils import timezone

from campaigns.models import Seat
from toolkit.text import digest_of

LETTERS_A_PAGE = 3000
LINES_A_PAGE = 40
# WeasyPrint holds every page in memory until the last is set.
MOST_PAGES = 250
_LETTER_COUNTRIES = ("-us", "-ca", "-mx", "-ph")
_RELEASE = version("geoza-table")


@dataclass(frozen=True)
class PrintRequest:
    """Who asks for a document, and with what options. They are the same in a link and in a post."""

    request: HttpRequest
    seat: Seat
    earlier_options: QueryDict | None = None
    """Those of a job, when its document is composed again."""

    @property
    def options(self) -> QueryDict:
        if self.earlier_options is not None:
            return self.earlier_options
        return self.request.POST if self.request.method == "POST" else self.request.GET

    @property
    def paper(self) -> str:
        language = self.request.headers.get("Accept-Language", "").split(",")[0].lower()
        usual = "letter" if language.endswith(_LETTER_COUNTRIES) else "a4"
        return "letter" if self.options.get("paper", usual).lower() == "letter" else "a4"

    def wants(self, option: str) -> bool:
        return option in self.options.getlist("with", ["portrait", "notes", "pictures"])

    def carried_to(self, path: str, **more: str) -> str:
        query = self.options.copy()
        query.pop("key", None)
        for name, value in {"paper": self.paper, **more}.items():
            query[name] = value
        return f"{path}?{query.urlencode()}"


@dataclass(frozen=True)
class Document:
    asked: PrintRequest
    title: str
    template: str
    data: dict[str, Any]
    look: str = ""
    """Names a further stylesheet, static/printing/paper-<look>.css."""
    pages: int = 1
    """Roughly, for the progress bar."""

    @property
    def stylesheets(self) -> list[str]:
        looks = ["printing/paper.css", *([f"printing/paper-{self.look}.css"] if self.look else [])]
        return [*looks, f"games/{self.asked.seat.campaign.game_key}/paper.css"]

    @property
    def context(self) -> dict[str, Any]:
        campaign = self.asked.seat.campaign
        return self.data | {
            "title": self.title,
            "seat": self.asked.seat,
            "campaign": campaign,
            "game": campaign.game,
            "today": timezone.localdate(),
            "paper": self.asked.paper,
            "stylesheets": self.stylesheets,
        }

    @cached_property
    def html(self) -> str:
        return render_to_string(self.template, self.context | {"in_browser": False})

    @cached_property
    def digest(self) -> str:
        """With the release in it, so that no copy outlives a fault in how it was drawn."""
        return digest_of("".join((_RELEASE, self.html, *map(_asset_digest, self.stylesheets))))


@dataclass(frozen=True)
class Printable:
    """A kind of document that the Print page offers."""

    slug: str
    name: str
    """It may hold {game.guide} and the like, as may `hint`."""
    hint: str
    compose: Callable[[PrintRequest], Document]
    options: str = ""
    """A template of fields for its form."""
    is_long: bool = False
    for_guides: bool = False


def as_address(jpeg: bytes | memoryview) -> str:
    """One that holds the picture itself, so that there is nothing to fetch."""
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def asset_paths(names: list[str]) -> list[str]:
    return [str(settings.ASSET_DIR / "static" / name) for name in names]


@cache
def _asset_digest(name: str) -> str:
    return digest_of((settings.ASSET_DIR / "static" / name).read_bytes())
