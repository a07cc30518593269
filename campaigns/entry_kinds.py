"""How a kind of log entry is declared: as a subclass of `EntryData`, in its package's `entries.py`
or, if it needs the code of its acts, beside those.

Kinds and the names of their fields are stored. So a field is never renamed, and a new one has a default.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, ClassVar, get_args

from pydantic import AfterValidator, ConfigDict, Field, ValidationInfo

from toolkit.frozen import Frozen
from toolkit.text import LARGEST_INTEGER

from .games import BaseGame
from .models import Audience, Entry


def _rewritten_as(role: str) -> AfterValidator:
    def rewrite(value: Any, info: ValidationInfo) -> Any:
        return info.context(role, value) if info.context else value

    return AfterValidator(rewrite)


Number = Annotated[int, Field(ge=-LARGEST_INTEGER, le=LARGEST_INTEGER)]
PersonaId = Annotated[int, _rewritten_as("personas.Persona")]
SeatId = Annotated[int, _rewritten_as("campaigns.Seat")]
NoteId = Annotated[int, _rewritten_as("campaigns.Note")]
SHOWN = "shown"
TYPED = "typed"
Shown = Annotated[str, _rewritten_as(SHOWN)]
"""Words that the card shows beside its text. All who see the entry can search for them."""
Typed = Annotated[str, _rewritten_as(TYPED)]
"""The same, but someone's own, which no export holds once they are taken back."""


class Data(Frozen):
    """An entry's data, or a part of it. A base class reads what it knows of any of its subclasses' data."""

    model_config = ConfigDict(extra="ignore")

    @classmethod
    def __pydantic_init_subclass__(cls, **declared: Any) -> None:
        for name, field in cls.model_fields.items():
            if int in (field.annotation, *get_args(field.annotation)) and not field.metadata:
                raise TypeError(f"{cls.__name__}.{name} must be a Number or an id, which an import changes.")

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)

    @classmethod
    def rewritten(cls, stored: object, rewrite: Callable[[str, Any], Any]) -> dict[str, Any]:
        """Checked. `rewrite` is given each id with its model's label, and words with SHOWN or TYPED."""
        return cls.model_validate(stored, context=rewrite, extra="forbid").stored()


class EntryData(Data):
    kind: ClassVar[str]
    audience: ClassVar[Audience]
    """Who sees it, unless it amends another entry or its act says otherwise."""
    on_table: ClassVar[bool]
    """False for bookkeeping, which has no card."""
    template: ClassVar[str] = "campaigns/cards/plain.html"
    filter_label: ClassVar[str] = ""
    """With one, the log's search can be narrowed to this kind."""
    game_key: ClassVar[str] = ""
    is_in_recaps: ClassVar[bool] = False
    always_amends: ClassVar[bool] = False

    def __init_subclass__(
        cls, kind: str = "", audience: Audience | None = None, on_table: bool = True, game: str = ""
    ) -> None:
        """With no `kind`, it is only a base for others. With no `game`, every game has it."""
        super().__init_subclass__()
        if kind:
            if not audience or KINDS.setdefault((game, kind), cls) is not cls:
                raise TypeError(f"{cls.__name__} must say who sees it, and be the only “{kind}”.")
            cls.kind, cls.audience, cls.on_table, cls.game_key = kind, audience, on_table, game

    def search_words(self) -> list[str]:
        marked: list[tuple[str, Any]] = []
        self.model_validate(self.stored(), context=lambda role, value: marked.append((role, value)))
        # A game's labels, such as "Attacks", say what happened. "Awards" would only be found by "Ward".
        label = self.filter_label if self.game_key else ""
        return [label, *(words for role, words in marked if role in (SHOWN, TYPED))]

    def skills(self) -> Iterable[str]:
        return ()

    def discord_words(self, entry: Entry) -> str:
        """If it is open. What changes a roll is posted, as the channel must not keep a wrong result."""
        return entry.text if entry.amends and (entry.amends.is_roll or entry.amends.amends_id) else ""


KINDS: dict[tuple[str, str], type[EntryData]] = {}


@cache
def kinds_of(game: BaseGame) -> dict[str, type[EntryData]]:
    """By name. A game's own takes the place of a shared one."""
    return {name: kind for key in ("", game.key) for (of, name), kind in KINDS.items() if of == key}


def kind_of(entry: Entry, game: BaseGame) -> type[EntryData]:
    """Up to 0.3.0, an import took any kind. Such an entry is shown by its text."""
    return kinds_of(game).get(entry.kind, EntryData)


def data_of(entry: Entry, game: BaseGame) -> EntryData:
    return entry.read(kind_of(entry, game))
