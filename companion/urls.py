"""The root of the site, with the few addresses that belong to no subject."""

from itertools import product

from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import include, path, reverse
from django.views.generic import RedirectView
from django_htmx.http import HttpResponseClientRefresh

from league.models import Campaign
from league.web.middleware import outside_one_moment
from league.web.scripts import joined_scripts


@outside_one_moment
@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@outside_one_moment
@login_not_required
def load_afresh(request: HttpRequest) -> HttpResponse:
    """For a tab that still has the scripts and styles of an earlier release."""
    return HttpResponseClientRefresh()


@outside_one_moment
@login_not_required
def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to put Ringside on its home screen."""
    icons = []
    for size, purpose in product((192, 512), ("any", "maskable")):
        icon = {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}"}
        icons.append(icon | {"type": "image/png", "purpose": purpose})
    app = {
        "name": "Ringside",
        "short_name": "Ringside",
        "description": "The record book at the table",
        "start_url": reverse("front"),
        # As "standalone", an iPhone would keep separate cookies, and offer no way back
        # from a download.
        "display": "minimal-ui",
        "background_color": "#1b1714",
        "theme_color": "#1b1714",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


_to_sign_in = RedirectView.as_view(pattern_name="sign-in", query_string=True)


urlpatterns = [
    path("health/", health, name="health"),
    path("load-afresh/", load_afresh, name="load-afresh"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("scripts.js", joined_scripts, name="scripts"),
    # The admin's own form would be a second place to guess the password, with no limit.
    path("admin/login/", login_not_required(_to_sign_in)),
    path("admin/", admin.site.urls),
    path("", include("league.urls")),
]
