"""The forms that make an account, sign in and prove who one is."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.db import IntegrityError

from toolkit.forms import LineField
from toolkit.invisible_characters import tidied
from toolkit.text import folded

from .models import User

PASSWORD_LIMIT = 200
FOLDED_NAME_LIMIT = 160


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


class ProofForm(forms.Form):
    """An account with no password, as the demo's are, types its name."""

    proof = forms.CharField(strip=False, max_length=200)

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user, field = user, self.fields["proof"]
        field.label = "Your password" if user.has_usable_password() else "Your name"
        if user.has_usable_password():
            field.widget = forms.PasswordInput({"autocomplete": "current-password"})

    def clean_proof(self) -> str:
        proof: str = self.cleaned_data["proof"]
        if self.user.has_usable_password():
            if not self.user.check_password(proof):
                raise forms.ValidationError("That is not your password.")
        elif folded(proof) != self.user.folded_name:
            raise forms.ValidationError("That is not your name.")
        return proof


def create_account(form: NewAccountForm, *, is_owner: bool = False) -> User | None:
    """None, with the reason on the form, if someone took the name since it was checked."""
    try:
        return User.objects.create_user(
            form.cleaned_data["name"], form.cleaned_data["password"], is_owner=is_owner
        )
    except IntegrityError:
        form.add_error("name", form.TAKEN)
        return None
