"""Who is asking, and what they may do in a campaign."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from django.http import Http404, HttpRequest

from league.models import Campaign

OWNER_NAME = "Owner"


class Role(IntEnum):
    SPECTATOR = 1
    PLAYER = 2
    OWNER = 3


@dataclass
class Visit:
    campaign: Campaign
    role: Role
    author: str
    # The player whose phone this is. None for the owner's own device and for spectators.
    player_id: int | None = None
    # The revision that a submitted form was based on, kept for when it is shown again.
    based_on: int | None = None

    @property
    def can_play(self) -> bool:
        return self.role >= Role.PLAYER

    @property
    def is_owner(self) -> bool:
        return self.role is Role.OWNER


def admit(request: HttpRequest, campaign_id: int) -> Visit:
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    if campaign is None or not request.user.is_superuser:
        raise Http404
    visit = Visit(campaign, Role.OWNER, OWNER_NAME)
    vars(request)["visit"] = visit
    return visit


def visit_of(request: HttpRequest) -> Visit:
    visit: Visit = vars(request)["visit"]
    return visit


def context(request: HttpRequest) -> dict[str, Any]:
    visit = vars(request).get("visit")
    return {"visit": visit, "campaign": visit.campaign} if visit else {}
