from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password

from league.forms.fields import Form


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
