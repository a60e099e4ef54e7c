"""Who is asking, and what they may do in a campaign."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from league.devices.queries import (
    find_campaign,
    find_device,
    is_confirmed,
    may_have_moves,
    player_of,
    real_seats,
)
from league.models import Campaign, Device
from league.web.middleware import outside_one_moment

OWNER_NAME = "Owner"
ORGANISER_NAME = "Organiser"
SPECTATOR_NAME = "Spectator"

DEVICE_COOKIE = "ringside_device"
# The longest that browsers allow. Each save starts it again.
_DEVICE_COOKIE_AGE = 400 * 24 * 60 * 60
_SCRIPTS_HEADERS = ("HX-Request", "Ringside-Refresh", "Ringside-Campaign")

_View = TypeVar("_View", bound=Callable[..., HttpResponse])


class Role(IntEnum):
    SPECTATOR = 1
    PLAYER = 2
    # Runs one campaign. Whatever is about that campaign alone asks for no more than this.
    ORGANISER = 3
    # Runs the server: makes and lists campaigns, and appoints organisers.
    OWNER = 4


class ComputerTurn(Enum):
    """What computer seats do once a POST has been dealt with."""

    # They make whatever moves are due, if it changed anything.
    FOLLOWS = auto()
    # They do so anyway, and whoever could have challenged has passed.
    ASKED = auto()
    # Nothing: the person has taken something back or has more to enter, or there are none.
    WAITS = auto()


@dataclass
class Visit:
    """Who is behind a request to one campaign. Templates have it as `visit`."""

    campaign: Campaign
    role: Role
    author: str
    # The player whose phone this is. None for spectators, and for an owner who has not taken a seat.
    player_id: int | None = None
    # The revision that a submitted form was based on, kept for when it is shown again.
    based_on: int | None = None
    device_id: int | None = None
    # This phone has taken a seat with a phone or secrets, and sees none until somebody agrees.
    is_unconfirmed: bool = False
    may_have_seat_moves: bool = False
    # The page is being drawn for the published record book, which has no server behind it.
    published: bool = False
    computer: ComputerTurn = ComputerTurn.FOLLOWS

    @property
    def can_play(self) -> bool:
        return self.role >= Role.PLAYER

    @property
    def runs_campaign(self) -> bool:
        """True for the owner, and for a phone that the owner has made this campaign's organiser."""
        return self.role >= Role.ORGANISER

    @property
    def is_owner(self) -> bool:
        """Only for what is about the server. For what is about the campaign, ask `runs_campaign`."""
        return self.role is Role.OWNER

    @property
    def mark(self) -> str:
        return self.campaign.mark


def admit(request: HttpRequest, campaign_id: int) -> Visit | None:
    """Finds out who is asking, and keeps that with the request.

    None for someone who was not let in, whether or not there is such a campaign.
    """
    secret = request.COOKIES.get(DEVICE_COOKIE)
    device = find_device(campaign_id, device_key(secret)) if secret else None
    player = player_of(device) if device else None
    if request.user.is_superuser:
        campaign = device.campaign if device else find_campaign(campaign_id)
        if campaign is None:
            raise Http404
        visit = Visit(campaign, Role.OWNER, OWNER_NAME)
    elif device and device.organises:
        visit = Visit(device.campaign, Role.ORGANISER, ORGANISER_NAME)
    elif device and _is_welcome(request, device):
        visit = Visit(device.campaign, Role.PLAYER if player else Role.SPECTATOR, SPECTATOR_NAME)
    else:
        return None
    if device:
        visit.device_id, visit.is_unconfirmed = device.pk, not is_confirmed(device, player)
    if player:
        visit.author, visit.player_id = player.name, player.pk
    visit.may_have_seat_moves = may_have_moves(device or visit.campaign)
    vars(request)["visit"] = visit
    return visit


def _is_welcome(request: HttpRequest, device: Device) -> bool:
    """A phone that has lost its real seats loses its practice too."""
    return not device.campaign.practice or real_seats(devices_of(request)).exists()


def visit_of(request: HttpRequest) -> Visit:
    """For a request that has been admitted."""
    visit: Visit = vars(request)["visit"]
    return visit


def device_key(secret: str) -> str:
    """What the database holds in place of a device's cookie."""
    return hashlib.sha256(secret.encode()).hexdigest()


def devices_of(request: HttpRequest) -> QuerySet[Device]:
    """This browser's place in each campaign that it was let into."""
    if secret := request.COOKIES.get(DEVICE_COOKIE):
        return Device.objects.filter(key=device_key(secret)).select_related("campaign", "player")
    return Device.objects.none()


def campaigns_run(request: HttpRequest) -> QuerySet[Campaign]:
    """Those for which `runs_campaign` is true. It is for pages that are under no campaign's address."""
    if request.user.is_superuser:
        return Campaign.objects.all()
    return Campaign.objects.filter(pk__in=devices_of(request).filter(organises=True).values("campaign"))


def remember_device(response: HttpResponse, secret: str) -> HttpResponse:
    response.set_cookie(
        DEVICE_COOKIE,
        secret,
        max_age=_DEVICE_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def way_in(view: _View) -> _View:
    """Opens a view to anyone who has its secret.

    An answer of 400 or more counts as a wrong guess, and those are limited.
    """
    vars(view)["limits_guesses"] = True
    return outside_one_moment(login_not_required(view))


def is_refresh(request: HttpRequest) -> bool:
    """The page is fetching itself again, and nobody asked for it."""
    return "Ringside-Refresh" in request.headers


def is_for_a_script(request: HttpRequest) -> bool:
    """The answer will be swapped into a page that is open already."""
    return any(header in request.headers for header in _SCRIPTS_HEADERS)


def context(request: HttpRequest) -> dict[str, Any]:
    """What every template is given."""
    visit = vars(request).get("visit")
    shared: dict[str, Any] = {"visit": visit, "campaign": visit.campaign} if visit else {}
    # The answer to a refused form holds input that loading it again would lose.
    shared["is_swapped_in"] = is_for_a_script(request) and request.method == "GET"
    if is_refresh(request):
        # Showing a message uses it up, and it belongs to the page that the person opens next.
        shared["messages"] = ()
    return shared
