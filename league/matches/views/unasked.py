"""The chips of a result that was entered with no preview, as it is offline.

Refusing it would save the results that wait behind it out of order. So it is
saved, and the phone that sent it is asked until somebody answers, even if the
night ends first.
"""

from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from league.matches.proposals.chips import chips
from league.matches.proposals.reading import Reading
from league.models import Campaign, Entry, Match, Session
from league.table.queries.results import Result
from league.table.queries.table import Table, load_table
from league.web.access import Role
from league.web.decorators import campaign_view
from league.web.responses import back, to, whole_number

_UNASKED = "unasked"


class Unasked(NamedTuple):
    session: Session
    result: Result
    lines: list[dict[str, str]]


def ask_later(request: HttpRequest, table: Table, reading: Reading, entry: Entry) -> None:
    """Keeps the chips that were never shown, if there are any. `entry` saved the result."""
    if table.session.results_only or not reading.report.effects or "chips_shown" in request.POST:
        return
    lines = []
    for chip in chips(reading):
        if chip.line.status in ("asked", "open") and not chip.line.part.plot:
            lines.append({"question": chip.line.question, "name": chip.line.part.name, "pays": chip.pays})
    if lines:
        earlier = request.session.get(_UNASKED, ())
        request.session[_UNASKED] = [*earlier, {"match": Match.live.get(entry=entry).pk, "lines": lines}]


def unasked_results(request: HttpRequest, campaign: Campaign) -> Iterator[Unasked]:
    """Those of this campaign that still stand, night by night."""
    lines = {each["match"]: each["lines"] for each in request.session.get(_UNASKED, ())}
    matches = Match.live.filter(campaign=campaign, pk__in=lines)
    for session in Session.live.filter(pk__in=matches.values("session")).order_by("date", "number"):
        for result in load_table(campaign, session).results:
            if result.id in lines:
                yield Unasked(session, result, lines[result.id])


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
@require_POST
def answer(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """A yes opens the result, where the chips are."""
    match_id = whole_number(request.POST.get("match"))
    request.session[_UNASKED] = [
        each for each in request.session.get(_UNASKED, ()) if each["match"] != match_id
    ]
    said_yes = match_id and request.POST.get("applied")
    return back(request, to(campaign, "match-correct", match_id or 0) if said_yes else "")
