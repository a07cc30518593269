from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm

from .formats import LARGEST_INTEGER, folded
from .lines import tidied
from .models import User

PASSWORD_LIMIT = 200
FOLDED_NAME_LIMIT = 160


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


class NewPasswordForm(forms.Form):
    password = forms.CharField(
        strip=False,
        max_length=PASSWORD_LIMIT,
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password


class NewAccountForm(NewPasswordForm):
    name = LineField(
        label="Your name",
        max_length=40,
        help_text="What the table calls you. You sign in with it, too.",
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )

    TAKEN = "Someone here already has that name. Choose another, or sign in if it is you."

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if len(folded(name)) > FOLDED_NAME_LIMIT:
            raise forms.ValidationError("Choose a shorter name.")
        if User.objects.filter(folded_name=folded(name)).exists():
            raise forms.ValidationError(self.TAKEN, code="taken")
        return name


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": "That name and password do not match. Check both and try again."}

    def clean_username(self) -> str:
        # Folded here, so that the count of failed tries cannot be dodged by changing a capital.
        name = folded(self.cleaned_data["username"])
        if len(name) > FOLDED_NAME_LIMIT:
            raise forms.ValidationError("Nobody has a name that long.")
        # An account from version 0.2.0 may have an invisible character in its name.
        return name if User.objects.filter(folded_name=name).exists() else folded(tidied(name)) or name


class PlaceForm(forms.Form):
    """A place in a numbered list. Unlike a page number, it stays put as the list grows."""

    after = WholeNumberField(0, LARGEST_INTEGER, required=False)
    before = WholeNumberField(0, LARGEST_INTEGER, required=False)
