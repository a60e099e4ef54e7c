"""The journal, with Undo and Redo."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from league.actions import undo as actions
from league.models import Campaign, Entry
from league.records.play.journal import entries
from league.views.access import Role, visit_of
from league.views.doors import back, door, whole_number

_PAGE_SIZE = 80


@door()
def journal(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    deeds = entries(campaign).select_related("session")
    if number := whole_number(request.GET.get("session")):
        deeds = deeds.filter(session__number=number)
    page = Paginator(deeds, _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "journal.html", {"page": page, "number": number})


@door(post=Role.PLAYER)
@require_POST
def undo(request: HttpRequest, campaign: Campaign, entry_id: int) -> HttpResponse:
    _check_whose(request, campaign, entry_id)
    messages.info(request, f"Undone: {actions.undo(campaign, entry_id).summary}")
    return back(request)


@door(post=Role.PLAYER)
@require_POST
def redo(request: HttpRequest, campaign: Campaign, entry_id: int) -> HttpResponse:
    _check_whose(request, campaign, entry_id)
    messages.info(request, f"Redone: {actions.redo(campaign, entry_id).summary}")
    return back(request)


def _check_whose(request: HttpRequest, campaign: Campaign, entry_id: int) -> None:
    """A player may not reverse what only the owner could have done."""
    owners = Entry.objects.filter(campaign=campaign, pk=entry_id, kind__in=Entry.OWNERS_KINDS)
    if not visit_of(request).is_owner and owners.exists():
        raise PermissionDenied
