"""The owner gets in by a link, or by a password that they have set."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from league.devices.forms import NewPasswordForm, SignInForm
from league.devices.owner_links import is_one_time_token, owner, spend_one_time_token, start_token
from league.web.access import way_in
from league.web.fields import Form
from league.web.responses import form_page, is_local, posted

# Tells the page's script to keep a form on screen instead of showing this answer to it.
SIGNED_OUT_HEADER = "Ringside-Signed-Out"
_ENDED = "That link no longer works. Sign in with the password, or use the last link that Ringside printed."


@way_in
def owner_link(request: HttpRequest, token: str) -> HttpResponse:
    expected = start_token()
    if expected and constant_time_compare(token, expected):
        auth.login(request, owner())
    elif request.method == "POST" and spend_one_time_token(token):
        auth.login(request, owner())
        return redirect("password")
    elif is_one_time_token(token):
        # A chat app opens a link to preview it, which must not use it up.
        return form_page(
            request,
            Form(),
            heading="Sign in",
            intro="This link signs you in as the owner, once. You can then set a new password.",
            button="Sign in",
        )
    elif not request.user.is_authenticated:
        return turned_away(request, _ENDED)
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
    # A request that was turned away has `next`. One that signed its own phone out was carried out.
    if "next" in request.GET:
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
        intro="Setting it ends the sign-in link, and signs your other devices out. "
        "If you forget it, the command “ringside link” gets you back in.",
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
