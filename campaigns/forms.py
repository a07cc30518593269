from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm

from .formats import folded
from .models import User


class LineField(forms.CharField):
    """One line of text, with runs of white space closed up."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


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
        super().__init__(min_value=1, max_value=2**31 - 1, error_messages=errors, **options)


class NewAccountForm(forms.Form):
    name = LineField(
        label="Your name",
        max_length=40,
        help_text="What the table calls you. You sign in with it, too.",
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = forms.CharField(
        strip=False,
        max_length=200,
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    TAKEN = "Someone here already has that name. Choose another, or sign in if it is you."

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if len(folded(name)) > 160:
            raise forms.ValidationError("Choose a shorter name.")
        if User.objects.filter(folded_name=folded(name)).exists():
            raise forms.ValidationError(self.TAKEN, code="taken")
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": "That name and password do not match. Check both and try again."}

    def clean_username(self) -> str:
        # Folded here, so that the count of failed tries cannot be dodged by changing a capital.
        return folded(self.cleaned_data["username"])
