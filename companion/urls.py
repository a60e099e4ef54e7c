from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.generic import RedirectView
from django_htmx.http import HttpResponseClientRefresh

from league.models import Campaign
from league.web.middleware import outside_one_moment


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
    return HttpResponseClientRefresh()


urlpatterns = [
    path("health/", health, name="health"),
    path("load-afresh/", load_afresh, name="load-afresh"),
    # The admin's own form would be a second place to guess the password, with no limit.
    path("admin/login/", login_not_required(RedirectView.as_view(pattern_name="sign-in", query_string=True))),
    path("admin/", admin.site.urls),
    path("", include("league.urls")),
]
