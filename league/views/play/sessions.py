"""A session's printed standings, and its date."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.actions.play.sessions import redate_session
from league.forms.play.sessions import DateForm
from league.models import Campaign, Session
from league.records.cards.box import Box
from league.records.history.book import kept_book
from league.records.history.night import load_night
from league.records.play.table import Table, load_table
from league.views.access import Role
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to


def numbered_table(campaign: Campaign, number: int, *, box: Box | None = None) -> Table:
    def load(box: Box | None) -> Table:
        return load_table(
            campaign, get_object_or_404(Session.live, campaign=campaign, number=number), box=box
        )

    if (book := kept_book(campaign)) is None:
        return load(box)
    # A published session has eight pages or so, which can share one table.
    tables: dict[int, Table] = book.chapters.setdefault(numbered_table, {})
    if number not in tables:
        tables[number] = load(book.box)
    return tables[number]


@door()
def printed(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    night = load_night(numbered_table(campaign, number))
    return render(request, "print/standings.html", {"night": night})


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
