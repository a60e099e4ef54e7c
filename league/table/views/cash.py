"""Cash at the table: explaining it, changing it, and challenges."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.assisted.actions.board import answer_callout
from league.assisted.proposals.booking import booking_state
from league.models import Campaign
from league.table.actions.cash import change_cash, count_pile, count_piles, record_challenge
from league.table.forms import CashForm, ChallengeForm, PileForm, PilesForm
from league.table.proposals import propose_cash, propose_challenge
from league.table.queries.board import load_board
from league.table.queries.table import Table
from league.table.views.table import numbered_table
from league.web.decorators import campaign_view, stamp_of, table_view
from league.web.responses import done, form_page, posted, refusals_on, to


@campaign_view()
def ledger(request: HttpRequest, campaign: Campaign, number: int, player_id: int) -> HttpResponse:
    """One player's payments in one session, each with the balance that it left."""
    table = numbered_table(campaign, number)
    if (player := table.seats.get(player_id)) is None:
        raise Http404
    lines, balance = [], 0
    for line in player.ledger:
        balance += line.amount
        lines.append((line, balance))
    return render(request, "table/ledger.html", {"table": table, "player": player, "lines": lines})


@table_view
def cash(request: HttpRequest, table: Table) -> HttpResponse:
    form = CashForm(posted(request), table=table, initial=request.GET.dict())
    if form.is_valid():
        with refusals_on(request, form):
            proposal = propose_cash(
                table,
                player=form.cleaned_data["player"],
                amount=form.change(),
                reason=form.why(),
                other=form.cleaned_data["other"],
            )
            change_cash(stamp_of(request), table=table, proposal=proposal)
            return done(request, None, warnings=proposal.warnings)
    return form_page(request, form, table=table, heading="Cash in or out", button="Save")


@table_view
def pile(request: HttpRequest, table: Table) -> HttpResponse:
    form = PileForm(posted(request), table=table, initial=request.GET.dict())
    if form.is_valid():
        with refusals_on(request, form):
            count_pile(stamp_of(request), table=table, **form.cleaned_data)
            return done(request, None)
    intro = "Sets a player’s cash to what their pile holds. The difference goes in their ledger."
    return form_page(request, form, table=table, heading="Count a pile", intro=intro, button="Set cash")


@table_view
def piles(request: HttpRequest, table: Table) -> HttpResponse:
    form = PilesForm(posted(request), table=table)
    if form.is_valid():
        with refusals_on(request, form):
            count_piles(stamp_of(request), table=table, piles=form.piles())
            return done(request, None)
    intro = "Type the dollars in each pile. One that you leave blank stays as it is."
    return form_page(
        request,
        form,
        "table/piles.html",
        table=table,
        heading="Count the piles",
        intro=intro,
        button="Save piles",
    )


@table_view
def challenge(request: HttpRequest, table: Table) -> HttpResponse:
    """While the board is being booked, a challenge begins as a call-out instead."""
    if request.method == "GET" and table.campaign.assistant and table.campaign.booking_board:
        slot = booking_state(table, load_board(table)).may_challenge
        if slot:
            return redirect(to(table.campaign, "board-challenge", slot.id))
    form = ChallengeForm(posted(request), table=table)
    if form.is_valid():
        with refusals_on(request, form):
            promo = form.cleaned_data.pop("promo")
            proposal = replace(propose_challenge(table, **form.cleaned_data), promo=promo)
            if called := load_board(table).unanswered(proposal.challenger, proposal.challenged):
                answer_callout(stamp_of(request), table=table, called=called, answer=proposal)
            else:
                record_challenge(stamp_of(request), table=table, proposal=proposal)
            return done(request, None, warnings=proposal.warnings)
    return form_page(request, form, "table/challenge.html", table=table, heading="Challenge")
