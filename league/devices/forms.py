"""Signing in, and taking a seat."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password

from league.web.fields import Form, Ids, Name


class SignInForm(Form):
    password = forms.CharField(
        label="Owner’s password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, *, owner: User) -> None:
        super().__init__(data)
        self.owner = owner

    def clean_password(self) -> None:
        if not self.owner.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not the password.")


class NewPasswordForm(Form):
    password = forms.CharField(
        label="New password",
        help_text="Eight characters or more.",
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SeatForm(Form):
    """A name that was tapped, or else one that was typed."""

    player = Name("Player", required=False)
    name = Name("Your name", required=False)
    # The players whom the page showed with no phone.
    free = Ids()

    def clean(self) -> None:
        self.cleaned_data["name"] = self.cleaned_data.get("player") or self.cleaned_data.get("name")
        if not self.cleaned_data["name"] and not self.errors:
            self.add_error("name", "Tap your name, or type it.")
