"""Saying no, in a sentence meant for the player."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from django.forms import BaseForm
from django.http import Http404

P = ParamSpec("P")
F = TypeVar("F", bound=BaseForm)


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


def valid(form: F) -> F:
    """The form, or a refusal that names the first thing wrong with it."""
    if form.is_valid():
        return form
    name, errors = next(iter(form.errors.items()))
    raise Refusal(f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0]))


def cleaned(form: BaseForm) -> dict[str, Any]:
    return valid(form).cleaned_data
