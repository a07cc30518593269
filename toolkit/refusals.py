"""Saying no, in a sentence meant for the player."""

from collections.abc import Callable
from typing import Any, ParamSpec

from django.forms import BaseForm
from django.http import Http404

P = ParamSpec("P")


class Refusal(Exception):
    status = 422


class NotAllowed(Refusal):
    status = 403


class EditClash(Refusal):
    """The note was saved from somewhere else since this copy of it was opened."""


def obstacle(require: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> str:
    """What one of an act's own checks would say, so that its control is drawn only when it would pass."""
    try:
        require(*args, **kwargs)
    except Refusal as refusal:
        return str(refusal)
    except Http404:
        return "That is no longer there."
    return ""


def cleaned(form: BaseForm) -> dict[str, Any]:
    """The form's values, or a refusal that names the first thing wrong with them."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    raise Refusal(f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0]))
