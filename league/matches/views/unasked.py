"""The chips of a result that was entered with no preview, as it is offline.

Refusing it would save the results that wait behind it out of order. So it is
saved, and the table asks the phone that sent it until somebody answers.
"""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from league.matches.proposals.chips import chips
from league.matches.proposals.reading import Reading
from league.models import Entry, Match
from league.table.queries.table import Table
from league.web.decorators import table_view
from league.web.responses import back, to, whole_number

_UNASKED = "unasked"


def ask_later(request: HttpRequest, table: Table, reading: Reading, entry: Entry) -> None:
    """Keeps the chips that were never shown, if there are any. `entry` saved the result."""
    if table.session.results_only or not reading.report.effects or "chips_shown" in request.POST:
        return
    lines = []
    for chip in chips(reading):
        if chip.line.status in ("asked", "open") and not chip.line.part.plot:
            lines.append({"question": chip.line.question, "name": chip.line.part.name, "pays": chip.pays})
    if lines:
        tonight = {result.id for result in table.results}
        earlier = [each for each in request.session.get(_UNASKED, ()) if each["match"] in tonight]
        request.session[_UNASKED] = [*earlier, {"match": Match.live.get(entry=entry).pk, "lines": lines}]


@table_view()
@require_POST
def answer(request: HttpRequest, table: Table) -> HttpResponse:
    """A yes opens the result, where the chips are."""
    match_id = whole_number(request.POST.get("match"))
    request.session[_UNASKED] = [
        each for each in request.session.get(_UNASKED, ()) if each["match"] != match_id
    ]
    said_yes = match_id and request.POST.get("applied")
    return back(request, to(table.campaign, "match-correct", match_id or 0) if said_yes else "")
