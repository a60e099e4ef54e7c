"""Who is at the table tonight, their goals, and what they hold."""

from django.http import HttpRequest, HttpResponse

from league.actions.play import rosters, seats
from league.forms.play.seats import GoalsForm, JoinForm, LeaveForm, TradeForm
from league.records.history.book import open_book
from league.records.play.table import Table
from league.records.story.goal_offers import offer_goals
from league.views.access import visit_of
from league.views.doors import done, form_page, posted, refusals_on, stamp_of, table_door


@table_door()
def goals(request: HttpRequest, table: Table) -> HttpResponse:
    form = GoalsForm(posted(request), table=table)
    if form.is_valid():
        with refusals_on(request, form):
            seats.set_goals(stamp_of(request), table=table, goals=form.goals())
            return done(request, None)
    offers = offer_goals(open_book(table.campaign), [player.name for player in table.players], table)
    own_first = sorted(table.players, key=lambda player: player.id != visit_of(request).player_id)
    players = [(form[f"goal_{player.id}"], offers[player.name]) for player in own_first]
    return form_page(
        request, form, "goals/choose.html", table=table, players=players, heading="Goals", button="Save goals"
    )


@table_door()
def join(request: HttpRequest, table: Table) -> HttpResponse:
    form = JoinForm(posted(request))
    if form.is_valid():
        with refusals_on(request, form):
            seats.join_session(stamp_of(request), table=table, **form.cleaned_data)
            return done(request, None)
    when = "They go last this round" if table.drafting or table.matches_left else "They start next round"
    intro = f"{when}. Their wrestlers join their roster as they are used, or by a trade."
    return form_page(request, form, table=table, heading="A player joins", intro=intro, button="Deal them in")


@table_door()
def leave(request: HttpRequest, table: Table) -> HttpResponse:
    form = LeaveForm(posted(request), table=table)
    if form.is_valid():
        with refusals_on(request, form):
            seats.leave_session(stamp_of(request), table=table, **form.cleaned_data)
            return done(request, None)
    intro = "Their cards leave play. Their cash and results stay in tonight’s standings."
    if table.session.results_only:
        intro += " Count their pile first, under Actions, if it is to have a place there."
    return form_page(
        request, form, table=table, heading="A player leaves", intro=intro, button="Say goodnight"
    )


@table_door()
def trade(request: HttpRequest, table: Table) -> HttpResponse:
    form = TradeForm(posted(request), table=table, initial=request.GET.dict())
    if form.is_valid():
        with refusals_on(request, form):
            rosters.trade(stamp_of(request), table=table, **form.cleaned_data)
            return done(request, None)
    return form_page(request, form, table=table, heading="Trade", button="Save trade")
