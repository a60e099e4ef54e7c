"""The table screen at whichever step the night has reached, and starting, ending and dating a session."""

import json
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from league.assisted.automatic import roll_off_in_the_app
from league.assisted.views.automatic import ROLLING, leave_to_the_app, open_the_round
from league.assisted.views.screen import assisted_page
from league.assisted.views.steps import reminders
from league.backups.snapshots import take_after_commit
from league.campaigns.actions import set_keep
from league.cards.queries.catalogue import Catalogue, load_catalogue
from league.corrections.past import playing
from league.journal.actions.entries import new_token
from league.journal.queries.order import latest_session, open_session
from league.matches.views.scorebook import scorebook_page
from league.models import Campaign
from league.models.campaigns import Keep
from league.next_show.queries import coming_date
from league.next_show.views import tonight_page
from league.practice.queries import learner_at, learners_draw
from league.record_book.queries.night import load_night
from league.record_book.queries.opening import pinned_book
from league.refusal import AlreadyRecorded, Refusal
from league.table.actions.cash import count_piles
from league.table.actions.sessions import (
    end_session,
    settle_roll_off,
    start_round,
    start_session,
)
from league.table.forms import EndSessionForm, RollOffForm, StartSessionForm
from league.table.proposals import backdating_warnings, propose_round
from league.table.queries.piles import piles_to_count
from league.table.queries.regulars import Regular, regulars_of
from league.table.queries.standings import standings
from league.table.queries.table import Table, load_table, open_table
from league.table.views.seats import draft_page
from league.table.views.waiting import check_round, check_session, round_shown, stamp_in_round
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of, table_view
from league.web.responses import done, form_page, numbered_session, posted, refusals_on, to
from league.web.shared_pages import SharedPage


@campaign_view()
def table(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    shared = SharedPage(request)
    if page := shared.kept():
        return page
    if (now := open_table(campaign)) is None:
        if campaign.practice:
            return render(request, "practice/night_over.html")
        return _between_nights(request, campaign)
    if not visit_of(request).can_play:
        return render(request, "table/watching.html", {"table": now})
    if now.drafting:
        return draft_page(request, now)
    if not campaign.assistant or {"by_outcome", "no_contest"} & set(request.GET):
        return shared.draw(lambda any_phone: scorebook_page(any_phone, now))
    if draw := learners_draw(now):
        return render(request, "practice/draw.html", {"table": now, "draw": draw})
    if page := assisted_page(request, now):
        return page
    context = {"table": now, "standings": standings(now), **reminders(request, now)}
    return render(
        request, "practice/round_over.html" if learner_at(now) else "table/round_over.html", context
    )


def _between_nights(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """A new campaign has nothing to show, so it goes straight to seating its first night."""
    if visit_of(request).can_play and not (latest_session(campaign) or coming_date(campaign)):
        return _start_page(request, campaign, None)
    return tonight_page(request, campaign)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def start(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if request.method == "GET" and open_session(campaign):
        return redirect(to(campaign, "table"))
    form = StartSessionForm(posted(request))
    if not form.is_valid():
        return _start_page(request, campaign, form if form.is_bound else None)
    _check_not_started(campaign, form)
    with refusals_on(request, form):
        keep = form.cleaned_data["keep"] or campaign.keeps
        if form.computers() and keep != Keep.DICE:
            needed = f"Choose “{Keep.DICE.label}”, or give every seat to a person."
            raise Refusal(f"The computer plays only when Ringside keeps the dice. {needed}", field="keep")
        if keep != campaign.keeps:
            set_keep(campaign, keep)
        session = start_session(
            stamp_of(request),
            date=form.cleaned_data["date"],
            players=form.players(),
            computers=form.computers(),
            goals=form.goals(),
        )
        return done(request, None, warnings=backdating_warnings(campaign, session.date))
    return _start_page(request, campaign, form)


def _check_not_started(campaign: Campaign, form: StartSessionForm) -> None:
    """Two phones may both tap Start, and the slower should simply join the draft."""
    if session := open_session(campaign):
        seated = regulars_of(session.pk, load_catalogue(campaign, stickers=False))
        asked = [Regular(name, goal, name in form.computers()) for name, goal in form.goals().items()]
        if seated == asked and session.date == form.cleaned_data["date"]:
            raise AlreadyRecorded(f"Session {session.number} has already started.")


def _start_page(request: HttpRequest, campaign: Campaign, form: StartSessionForm | None) -> HttpResponse:
    last = latest_session(campaign)
    catalogue = load_catalogue(campaign, stickers=False)
    if last:
        regulars = regulars_of(last.pk, catalogue)
    else:
        by_arrival = sorted(catalogue.people(), key=lambda person: person.id)
        regulars = [Regular(person.name) for person in by_arrival]
    goals = [(regular.name, regular.goal) for regular in regulars if regular.goal]
    if form is None:
        form = StartSessionForm(
            None,
            regulars=[regular.name for regular in regulars],
            computers=[regular.name for regular in regulars if regular.computer],
        )
    return form_page(
        request,
        form,
        "table/start.html",
        last=last,
        people=catalogue.people(),
        last_goals=goals and json.dumps(goals),
    )


@table_view
@require_POST
def next_round(request: HttpRequest, table: Table) -> HttpResponse:
    check_session(request, table)
    if (shown := round_shown(request)) is not None and shown < table.round.number:
        raise AlreadyRecorded(f"Round {shown + 1} has already started.")
    check_round(request, table)
    proposal = propose_round(table)
    stamp = stamp_in_round(request, table)
    # The end of the draft may vacate belts.
    with playing(stamp, table.session if proposal.vacated else None) as change:
        change.entry = start_round(stamp, table=table, proposal=proposal)
    if not table.drafting:
        take_after_commit(table.campaign)
        open_the_round(request, table)
    return done(request, None, warnings=proposal.warnings)


@table_view
def roll_off(request: HttpRequest, table: Table) -> HttpResponse:
    form = RollOffForm(posted(request), table=table)
    if not form.level:
        raise Refusal("The turn order is settled.")
    if "in_app" in request.POST:
        roll_off_in_the_app(stamp_of(request), table)
        leave_to_the_app(request, table, ROLLING, is_left=True)
        return done(request, None)
    if form.is_valid():
        with refusals_on(request, form):
            settle_roll_off(stamp_of(request), table=table, winner=form.cleaned_data["winner"])
            leave_to_the_app(request, table, ROLLING, is_left=False)
            return done(request, None)
    return form_page(request, form, table=table, heading="Roll-off", button="Put them first")


@table_view
def end(request: HttpRequest, table: Table) -> HttpResponse:
    form = EndSessionForm(posted(request), table=table)
    if form.is_valid():
        with refusals_on(request, form):
            stamp, now = stamp_of(request), table
            if piles := form.piles():
                counted = count_piles(replace(stamp, token=new_token()), table=table, piles=piles)
                # An entry of its own, so that undoing the ending keeps the count.
                stamp = replace(stamp, follows=stamp.follows | {counted.token})
                now = load_table(table.campaign, table.session)
            end_session(stamp, table=now, goals_met=form.goals_met())
            return done(request, None, then=to(table.campaign, "session", table.session.number))
    return form_page(
        request,
        form,
        "table/end.html",
        table=table,
        standings=standings(table),
        uncounted=piles_to_count(table),
    )


def numbered_table(campaign: Campaign, number: int, *, catalogue: Catalogue | None = None) -> Table:
    """The table of the session that an address names, or else a 404."""
    if (book := pinned_book(campaign)) is None:
        return load_table(campaign, numbered_session(campaign, number), catalogue=catalogue)
    # A published session has eight pages or so, which can share one table.
    tables: dict[int, Table] = book.cache.setdefault(numbered_table, {})
    if number not in tables:
        session = numbered_session(campaign, number)
        tables[number] = load_table(campaign, session, catalogue=book.catalogue)
    return tables[number]


@campaign_view()
def printed(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """A session's standings, laid out for paper."""
    night = load_night(numbered_table(campaign, number))
    return render(request, "print/standings.html", {"night": night})
