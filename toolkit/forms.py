"""Form fields that every package uses."""

from typing import Any

from django import forms

from .invisible_characters import tidied
from .markdown import TEXT_LIMIT
from .text import LARGEST_INTEGER


class KeyField(forms.CharField):
    """Picks out something stored, whose name may hold characters that a `LineField` would drop."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class LineField(forms.CharField):
    """One line of text. What shows as nothing counts as nothing."""

    def to_python(self, value: Any) -> str:
        return tidied(super().to_python(value) or "")


class LinesField(forms.CharField):
    """Several lines, whose ends count as one character each, as they do in the browser."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class WholeNumberField(forms.IntegerField):
    def __init__(self, low: int, high: int, **options: Any) -> None:
        message = f"Enter a whole number from {low} to {high}."
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        super().__init__(min_value=low, max_value=high, error_messages=errors, **options)


class IdField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), "Choose one from the page.")
        super().__init__(min_value=1, max_value=LARGEST_INTEGER, error_messages=errors, **options)


class PlaceForm(forms.Form):
    """A place in a numbered list. Unlike a page number, it stays put as the list grows."""

    after = WholeNumberField(0, LARGEST_INTEGER, required=False)
    before = WholeNumberField(0, LARGEST_INTEGER, required=False)


class TextForm(forms.Form):
    text = LinesField(max_length=TEXT_LIMIT, required=False)
