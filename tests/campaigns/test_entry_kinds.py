"""A kind of entry is declared once, and what its declaration lacks stops the site from starting."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from pydantic import ValidationError

from campaigns.entry_kinds import KINDS, Data, EntryData, Number, PersonaId, Typed
from campaigns.models import Audience
from campaigns.undoable_entries import SelfReversing, Undoable
from geoza_site.start_up import check_kinds


@pytest.fixture(autouse=True)
def _forget_new_kinds():
    known = dict(KINDS)
    yield
    KINDS.clear()
    KINDS.update(known)


def test_a_kind_must_say_who_sees_it():
    with pytest.raises(TypeError, match="who sees it"):

        class Omen(EntryData, kind="omen"):
            pass


def test_a_name_is_taken_once():
    with pytest.raises(TypeError, match="the only “note”"):

        class Jotting(EntryData, kind="note", audience=Audience.TABLE):
            pass


@pytest.mark.parametrize("annotation", [int, int | None, list[int]])
def test_an_integer_must_say_whether_it_is_an_id(annotation):
    with pytest.raises(TypeError, match=r"Omen\.seer must be a Number or an id"):

        class Omen(EntryData, kind="omen", audience=Audience.TABLE):
            seer: annotation


@pytest.mark.parametrize(
    ("base", "body", "fault"),
    [
        (EntryData, {"template": "rolls/cards/omen.html"}, "has no template"),
        (Undoable, {}, "how it is undone"),
        (SelfReversing, {"undoing": "It is forgotten."}, "how it is undone"),
    ],
)
def test_an_omission_stops_the_start(base, body, fault):
    check_kinds()
    type(base)("Omen", (base,), {"__module__": __name__, **body}, kind="omen", audience=Audience.TABLE)
    with pytest.raises(ImproperlyConfigured, match=fault):
        check_kinds()


def test_ids_and_typed_words_are_found_by_their_types_at_any_depth():
    class Witness(Data):
        who: PersonaId
        said: Typed

    class Omen(EntryData, kind="omen", audience=Audience.TABLE):
        persona: Number
        witnesses: list[Witness]

    def rewrite(role, value):
        return value + 10 if role == "personas.Persona" else ""

    stored = {"persona": 1, "witnesses": [{"who": 2, "said": "A comet"}]}
    assert Omen.rewritten(stored, rewrite) == {"persona": 1, "witnesses": [{"who": 12, "said": ""}]}
    with pytest.raises(ValidationError):
        Omen.rewritten(stored | {"seat": 3}, rewrite)
