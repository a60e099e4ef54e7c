from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Campaign, Session
from league.records.play.next_night import load_next_night
from league.views.doors import door, whole_number

_SIZES = range(Session.FEWEST_PLAYERS, Session.MOST_PLAYERS + 1)
_USUAL_SIZE = 4
# By number of players: a round has one match for each, and a small group has lines to spare.
_MATCH_LINES = {2: 3, 3: 4, 4: 4, 5: 5}
_NOTE_LINES = {2: 8, 3: 5, 4: 5, 5: 3}


@door()
def paper_sheet(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    coming = load_next_night(campaign)
    wanted = (whole_number(request.GET.get("players")), len(coming.last_players), _USUAL_SIZE)
    size = next(size for size in wanted if size and size in _SIZES)
    context = {
        "coming": coming,
        "size": size,
        "sizes": _SIZES,
        "seats": range(size),
        "rounds": range(1, Session.ROUNDS + 1),
        "match_lines": range(_MATCH_LINES[size]),
        "note_lines": range(_NOTE_LINES[size]),
    }
    return render(request, "print/paper_sheet.html", context)
