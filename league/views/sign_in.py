"""The owner gets in by the link printed at start, or by a password they have set."""

import os

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from league.forms.sign_in import NewPasswordForm, SignInForm
from league.views.doors import form_page, posted

# The server's workers are separate processes, so the token reaches them through the environment.
OWNER_TOKEN_VARIABLE = "RINGSIDE_OWNER_TOKEN"


def owner() -> User:
    defaults = {"is_staff": True, "is_superuser": True, "password": make_password(None)}
    return User.objects.get_or_create(username="owner", defaults=defaults)[0]


@login_not_required
def owner_link(request: HttpRequest, token: str) -> HttpResponse:
    expected = os.environ.get(OWNER_TOKEN_VARIABLE)
    if expected and constant_time_compare(token, expected):
        auth.login(request, owner())
    elif not request.user.is_authenticated:
        messages.error(request, "That link is from an earlier start. Use the one that Ringside printed last.")
        return redirect("sign-in")
    return redirect("front")


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponse:
    user = owner()
    form = SignInForm(posted(request), owner=user)
    if form.is_valid():
        auth.login(request, user)
        wanted = request.GET.get("next", "")
        safe = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
        return redirect(wanted if safe else "front")
    return form_page(request, form, "sign_in.html", has_password=user.has_usable_password())


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


def password(request: HttpRequest) -> HttpResponse:
    form = NewPasswordForm(posted(request))
    if form.is_valid():
        user = owner()
        user.set_password(form.cleaned_data["password"])
        user.save()
        auth.update_session_auth_hash(request, user)
        messages.success(request, "Password set. Your other devices can sign in with it.")
        return redirect("campaigns")
    return form_page(
        request,
        form,
        heading="Owner’s password",
        intro="Lets you sign in on another device without the link. The link always works, so a forgotten "
        "password locks nobody out.",
        button="Set password",
    )
