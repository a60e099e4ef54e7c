"""Who may enter the admin, and which campaign it shows them."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, QueryDict

from league.models import Entry
from league.web.access import admit, campaigns_run, devices_of
from league.web.responses import whole_number

# As Django's own filter names it.
PARAMETER = "campaign__id__exact"
ALL = "all"


def is_for_organisers(request: HttpRequest) -> bool:
    """The admin's index and its lists. Django's other pages, such as autocomplete, stay the owner's."""
    route = request.resolver_match
    if route is None or route.app_name != "admin":
        return False
    return route.url_name in ("index", "app_list") or (route.url_name or "").startswith("league_")


def has_permission(request: HttpRequest) -> bool:
    """False leads to the sign-in page. A phone that is in already is told that it may not."""
    if request.user.is_superuser:
        return True
    if not is_for_organisers(request) or not devices_of(request).exists():
        return False
    allowed = campaigns_run(request)
    if asked := whole_number(_asked_for(request)):
        allowed = allowed.filter(pk=asked)
    if not allowed.exists():
        raise PermissionDenied
    return True


def each_context(request: HttpRequest) -> dict[str, Any]:
    """Makes a page one of its campaign's, which keeps up with it and closes when the role is taken back."""
    if "visit" not in vars(request) and (campaign_id := whole_number(chosen_campaign(request))):
        admit(request, campaign_id)
    return admin.AdminSite.each_context(admin.site, request)


def chosen_campaign(request: HttpRequest) -> str:
    """An id, or ALL. With none in the address, the campaign that was last changed."""
    asked = _asked_for(request)
    if asked == ALL or whole_number(asked):
        return asked
    if visit := vars(request).get("visit"):
        return str(visit.campaign.pk)
    in_use = campaigns_run(request).filter(archived=False, practice=False)
    entries = Entry.objects.filter(campaign__in=in_use)
    return str(entries.order_by("-id").values_list("campaign", flat=True).first() or ALL)


def _asked_for(request: HttpRequest) -> str:
    came_from = QueryDict(request.GET.get("_changelist_filters", ""))
    return request.GET.get(PARAMETER) or came_from.get(PARAMETER) or ""
