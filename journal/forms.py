"""The editor's fields."""

import csv
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.models.journal import Readers
from toolkit.forms import LineField, LinesField
from toolkit.invisible_characters import tidied
from toolkit.obsidian_syntax import WIKILINK, wikilink

from .passages import KEY_LENGTH, passages_in, secrets_in
from .saving import FACTS_LIMIT, PASSAGE_LIMIT, TEXT_LIMIT

MOST_NAMES = 50
LONGEST_NAME = 120


def _hides_nothing(value: str) -> None:
    if passages_in(value):
        raise ValidationError("All of the page's readers see this. Keep secrets and comments in its text.")


class OpenLineField(LineField):
    default_validators = [_hides_nothing]


class NamesField(OpenLineField):
    """Typed with commas, and quotes around one that has its own. They are stored one on each line."""

    def clean(self, value: Any) -> str:
        (typed,) = csv.reader([super().clean(value)], skipinitialspace=True)
        names = dict.fromkeys(tidied(name).lstrip("#") for name in typed)
        names.pop("", None)
        if len(names) > MOST_NAMES or max(map(len, names), default=0) > LONGEST_NAME:
            raise ValidationError(f"Give at most {MOST_NAMES}, each of up to {LONGEST_NAME} characters.")
        return "\n".join(names)


def as_typed(names: str) -> str:
    def quoted(name: str) -> str:
        return '"{}"'.format(name.replace('"', '""')) if "," in name or name.startswith('"') else name

    return ", ".join(map(quoted, names.splitlines()))


class PageTextForm(forms.Form):
    text = LinesField(
        max_length=TEXT_LIMIT + KEY_LENGTH * PASSAGE_LIMIT,
        required=False,
        error_messages={"max_length": f"It can be up to {TEXT_LIMIT:,} characters."},
    )


class NoteForm(PageTextForm):
    title = OpenLineField(max_length=120, error_messages={"required": "Give the page a title."})
    readers = forms.ChoiceField(choices=Readers.choices, required=False)
    is_handout = forms.BooleanField(required=False)
    kind = OpenLineField(max_length=30, required=False)
    new_kind = OpenLineField(label="Another kind", max_length=30, required=False)
    aliases = NamesField(label="Also called", max_length=MOST_NAMES * LONGEST_NAME, required=False)
    tags = NamesField(max_length=MOST_NAMES * LONGEST_NAME, required=False)
    place = OpenLineField(label="Lies in", max_length=300, required=False)
    facts = LinesField(max_length=FACTS_LIMIT, required=False)
    caption = OpenLineField(max_length=200, required=False)
    forget_titles = forms.BooleanField(required=False)
    remove_picture = forms.BooleanField(required=False)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if not all(secret.words for secret in secrets_in(text)):
            raise ValidationError(
                "A secret is empty. Put its words right under [!secret], as an empty line ends it."
            )
        return text

    def clean_place(self) -> str:
        place: str = self.cleaned_data["place"]
        return wikilink(link).target if (link := WIKILINK.fullmatch(place)) else place

    def clean_facts(self) -> str:
        facts: str = self.cleaned_data["facts"]
        if secrets_in(facts):
            raise ValidationError("A secret goes in the text. To hide a fact, put it between %% and %%.")
        return facts

    def clean(self) -> dict[str, Any]:
        """A field that was not sent is left as it is."""
        values = self.cleaned_data
        values["kind"] = (values.pop("new_kind", "") or values.get("kind", "")).lower()[:30] or None
        return values | {
            name: None for name in ("aliases", "tags", "place", "facts", "caption") if name not in self.data
        }
