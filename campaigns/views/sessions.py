"""Keeping one's place in a long list."""

from django import forms

from ..forms import WholeNumberField


class PlaceForm(forms.Form):
    """A place in a numbered list. Unlike a page number, it stays put as the list grows."""

    after = WholeNumberField(0, 2**31 - 1, required=False)
    before = WholeNumberField(0, 2**31 - 1, required=False)
