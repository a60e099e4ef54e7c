"""The owner gets in by the link printed at start, or by a password they have set."""

import os

from django.contrib import auth, messages
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from league.devices.forms import NewPasswordForm, SignInForm
from league.web.access import way_in
from league.web.responses import form_page, is_local, posted

# The server's workers are separate processes, so the token reaches them through the environment.
OWNER_TOKEN_VARIABLE = "RINGSIDE_OWNER_TOKEN"
# Tells the page's script to keep a form on screen instead of showing this answer to it.
SIGNED_OUT_HEADER = "Ringside-Signed-Out"


def owner() -> User:
    """The one user, who is made the first time that they are needed."""
    defaults = {"is_staff": True, "is_superuser": True, "password": make_password(None)}
    return User.objects.get_or_create(username="owner", defaults=defaults)[0]


@way_in
def owner_link(request: HttpRequest, token: str) -> HttpResponse:
    expected = os.environ.get(OWNER_TOKEN_VARIABLE)
    if expected and constant_time_compare(token, expected):
        auth.login(request, owner())
    elif not request.user.is_authenticated:
        return turned_away(
            request, "That link is from an earlier start. Use the one that Ringside printed last."
        )
    return redirect("front")


@way_in
def sign_in(request: HttpRequest) -> HttpResponse:
    user = owner()
    form = SignInForm(posted(request), owner=user)
    if form.is_valid():
        auth.login(request, user)
        wanted = request.GET.get("next", "")
        return redirect(wanted if is_local(wanted) else "front")
    response = form_page(request, form, "devices/sign_in.html", has_password=user.has_usable_password())
    response[SIGNED_OUT_HEADER] = "yes"
    return response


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


def turned_away(request: HttpRequest, why: str) -> HttpResponse:
    """The sign-in page, saying why a link did not work."""
    user = owner()
    context = {"why": why, "form": SignInForm(None, owner=user), "has_password": user.has_usable_password()}
    return render(request, "devices/sign_in.html", context, status=403)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """For a form that fails the CSRF check, as one does when the cookies have gone."""
    get_token(request)
    response = render(request, "403_csrf.html", status=403)
    response[SIGNED_OUT_HEADER] = "yes"
    return response
