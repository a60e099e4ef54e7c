"""The table screen: whichever step the night has reached."""

import json
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST

from league.actions.deeds import new_token
from league.actions.play import sessions
from league.actions.play.cash import count_piles
from league.assistant import chance
from league.assistant.rounds import backdating_warnings, propose_round, settle_turn_order
from league.exchange.archive.snapshots import after_round
from league.forms.play.sessions import EndSessionForm, RollOffForm, StartSessionForm
from league.models import Campaign, Seat
from league.records.cards.box import load_box
from league.records.order import latest_session
from league.records.play.piles import piles_to_count
from league.records.play.standings import standings
from league.records.play.table import Table, load_table, open_table
from league.refusal import AlreadyRecorded, Refusal
from league.views.access import Role, visit_of
from league.views.assisted.screen import assisted_page
from league.views.assisted.steps import reminders
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, table_door, to
from league.views.play.draft import draft_page
from league.views.play.scorebook import scorebook_page
from league.views.play.waiting import check_round, check_session, round_shown, stamp_in_round


@door()
def table(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if (now := open_table(campaign)) is None:
        return _start_page(request, campaign, None)
    if not visit_of(request).can_play:
        return render(request, "play/watching.html", {"table": now})
    if now.drafting:
        return draft_page(request, now)
    if not campaign.assistant or {"by_outcome", "no_contest"} & set(request.GET):
        return scorebook_page(request, now)
    return assisted_page(request, now) or render(
        request,
        "play/round_over.html",
        {"table": now, "standings": standings(now), **reminders(request, now)},
    )


@door(get=Role.PLAYER, post=Role.PLAYER)
def start(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = StartSessionForm(posted(request))
    if not form.is_valid():
        return _start_page(request, campaign, form if form.is_bound else None)
    with refusals_on(request, form):
        session = sessions.start_session(
            stamp_of(request), date=form.cleaned_data["date"], players=form.players(), goals=form.goals()
        )
        return done(request, None, warnings=backdating_warnings(campaign, session.date))
    return _start_page(request, campaign, form)


def _start_page(request: HttpRequest, campaign: Campaign, form: StartSessionForm | None) -> HttpResponse:
    last = latest_session(campaign)
    box = load_box(campaign, stickers=False)
    seats = Seat.live.filter(session=last).order_by("number").values_list("player_id", "goal")
    goals = [(box.players[pk].name, goal) for pk, goal in seats if goal]
    if form is None:
        regulars = [box.players[pk] for pk, _ in seats] if last else sorted(box.people(), key=lambda p: p.id)
        form = StartSessionForm(None, regulars=[person.name for person in regulars if not person.retired])
    return form_page(
        request,
        form,
        "play/start.html",
        last=last,
        # The night may have ended past midnight.
        just_ended=last and (timezone.localdate() - last.date).days <= 1,
        people=box.people(),
        last_goals=goals and json.dumps(goals),
    )


@table_door()
@require_POST
def next_round(request: HttpRequest, table: Table) -> HttpResponse:
    check_session(request, table)
    if (shown := round_shown(request)) is not None and shown < table.round.number:
        raise AlreadyRecorded(f"Round {shown + 1} has already started.")
    check_round(request, table)
    proposal = propose_round(table)
    sessions.start_round(stamp_in_round(request, table), table=table, proposal=proposal)
    if not table.drafting:
        after_round(table.campaign)
    return done(request, None, warnings=proposal.warnings)


@table_door()
def roll_off(request: HttpRequest, table: Table) -> HttpResponse:
    form = RollOffForm(posted(request), table=table)
    if not form.level:
        raise Refusal("The turn order is settled.")
    if "in_app" in request.POST:
        order, rolled = settle_turn_order(table, lambda: chance.source().randint(1, table.session.die_sides))
        sessions.set_turn_order(stamp_of(request), table=table, order=order, roll_offs=rolled)
        return done(request, None)
    if form.is_valid():
        with refusals_on(request, form):
            sessions.settle_roll_off(stamp_of(request), table=table, winner=form.cleaned_data["winner"])
            return done(request, None)
    return form_page(request, form, table=table, heading="Roll-off", button="Put them first")


@table_door()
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
            sessions.end_session(stamp, table=now, goals_met=form.goals_met())
            after_round(table.campaign)
            return done(request, None, then=to(table.campaign, "session", table.session.number))
    return form_page(
        request,
        form,
        "play/end.html",
        table=table,
        standings=standings(table),
        uncounted=piles_to_count(table),
    )
