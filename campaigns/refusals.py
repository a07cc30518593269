"""Saying no, in a sentence meant for the player."""

from typing import Any

from django.forms import BaseForm


class Refusal(Exception):
    status = 422


class NotAllowed(Refusal):
    status = 403


class NoteClash(Refusal):
    """The note was saved from somewhere else since this copy of it was opened."""


def cleaned(form: BaseForm) -> dict[str, Any]:
    """The form's values, or a refusal that names the first thing wrong with them."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    raise Refusal(f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0]))
