"""Starting a practice round."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.devices.actions import seat_device
from league.devices.queries import real_seats
from league.models import Campaign
from league.practice.set_up import LEARNER, start_practice
from league.web.access import Role, devices_of
from league.web.decorators import campaign_view
from league.web.responses import to


@require_POST
def try_it_now(request: HttpRequest) -> HttpResponse:
    """The owner's practice, which needs no campaign to start from."""
    return redirect(to(start_practice("owner"), "table"))


@campaign_view(post=Role.PLAYER, lock=False)
@require_POST
def start(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Each player has one practice of their own, which no other phone is let into."""
    if request.user.is_superuser:
        return try_it_now(request)
    if (device := real_seats(devices_of(request)).order_by("id").first()) is None:
        raise PermissionDenied
    learner = f"player {device.player_id}" if device.player_id else f"organiser {device.pk}"
    with transaction.atomic():
        practice = start_practice(learner)
        seat_device(practice, key=device.key, make=device.make, name=LEARNER)
    return redirect(to(practice, "table"))
