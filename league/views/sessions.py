"""A session's page, and its printed standings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.actions.sessions import redate_session
from league.forms.sessions import DateForm
from league.models import Campaign, Session
from league.records.night import Night, load_night
from league.records.table import Table, load_table
from league.views.access import Role
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to

# Type sizes of the printed sheet, each with the characters a full-width line holds and the lines a page holds.
_TYPE_SIZES = (("roomy", 105, 36), ("snug", 125, 48), ("tight", 150, 62))


def numbered_table(campaign: Campaign, number: int) -> Table:
    return load_table(campaign, get_object_or_404(Session.live, campaign=campaign, number=number))


@door()
def session(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    return render(request, "session.html", {"night": load_night(numbered_table(campaign, number))})


@door()
def printed(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = load_night(numbered_table(campaign, number))
    size = next((name for name, width, room in _TYPE_SIZES if _lines(night, width) <= room), "tiny")
    return render(request, "print/standings.html", {"night": night, "size": size})


def _lines(night: Night, width: int) -> int:
    """Roughly how many lines the sheet needs, from each table's share of the width for its long columns."""

    def wrapped(text: str, share: float) -> int:
        return int(len(text) / (width * share)) + 1

    results = (line.result for line in night.results)
    return (
        2 * wrapped(night.table.campaign.name, 0.3)
        + sum(max(wrapped(s.player.name, 0.2), wrapped(s.player.seat.goal, 0.3)) for s in night.standings)
        + sum(
            max(wrapped(c.story, 0.42), wrapped(c.reign.ring_name if c.reign else "", 0.3))
            for c in night.champions
        )
        + sum(max(wrapped(r.event_name, 0.28), wrapped(r.red_name + r.blue_name, 0.5)) for r in results)
        + sum(wrapped(str(placement), 0.4) for placement in night.stickers) // 2
    )


@door(get=Role.PLAYER, post=Role.PLAYER)
def redate(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = get_object_or_404(Session.live, campaign=campaign, number=number)
    form = DateForm(posted(request), initial={"date": night.date})
    page = to(campaign, "session", number) if night.ended else to(campaign, "table")
    if form.is_valid():
        with refusals_on(request, form):
            return done(
                request, redate_session(stamp_of(request), session=night, **form.cleaned_data), then=page
            )
    intro = "Title histories follow the dates: a night dated before another comes before it."
    return form_page(
        request, form, heading=f"Session {number}", intro=intro, button="Change date", cancel=page
    )
