"""Saves that waited on a phone, which may have played on into a later round."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from league.journal.actions.entries import Stamp
from league.journal.queries.entries import listed_entries
from league.models import Campaign
from league.names import tidy
from league.refusal import Overtaken
from league.table.queries.table import Table
from league.web.access import Role
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import back, to, whole_number


def round_shown(request: HttpRequest) -> int | None:
    """The round that the phone showed, which offline can be ahead of its page's."""
    return whole_number(request.POST.get("round"))


def stamp_in_round(request: HttpRequest, table: Table) -> Stamp:
    """A phone that has reached this round is not overtaken by its start, whoever saved that first."""
    stamp = stamp_of(request)
    if round_shown(request) == table.round.number and stamp.based_on != table.campaign.revision:
        return replace(stamp, follows=stamp.follows | {table.round.entry.token})
    return stamp


def round_entered(request: HttpRequest, table: Table) -> int | None:
    """Tonight's round that the phone showed, if the table has left it."""
    shown = round_shown(request)
    if not shown or is_from_an_earlier_session(request, table):
        return None
    return shown if shown < table.round.number else None


def check_session(request: HttpRequest, table: Table) -> None:
    """Refuses what was entered before tonight's session began."""
    if is_from_an_earlier_session(request, table):
        raise Overtaken(
            "This was entered in an earlier session, and is not saved. If it applies tonight, save it again."
        )


def check_round(request: HttpRequest, table: Table) -> None:
    """Refuses what was entered in another round than the table's."""
    if (shown := round_shown(request)) not in (None, table.round.number):
        raise Overtaken(
            f"This was entered in round {shown}, and the table is in round {table.round.number}. "
            "It is not saved. If it still applies, save it again."
        )


def is_from_an_earlier_session(request: HttpRequest, table: Table) -> bool:
    """Every session has the same round numbers."""
    based_on = whole_number(request.POST.get("based_on"))
    if round_shown(request) is None or based_on in (None, table.campaign.revision):
        return False
    return based_on in range(table.session.entry.revision)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
@require_POST
def take_back(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The phone undid something that it had sent without hearing back, so it may or may not be saved."""
    token = tidy(request.POST.get("taken_back", ""))
    # A duplicate is a part of somebody else's entry, which stays.
    if entry := listed_entries(campaign).filter(token=token, voided=False).first():
        return HttpResponseRedirect(to(campaign, "undo", entry.pk), preserve_request=True)
    return back(request)
