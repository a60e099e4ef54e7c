"""The card game being played."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from league.actions.campaigns import set_switches
from league.actions.play import galaxy as actions
from league.assistant import galaxy as referee
from league.forms.galaxy import BoutForm, ResultForm
from league.models import Campaign
from league.records.play.galaxy import CardGame, games_of, load_game, open_game
from league.refusal import Refusal
from league.views.access import Role
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to
from league.views.galaxy.set_up import start_page


@door()
@require_safe
def galaxy(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if (row := open_game(campaign)) is None:
        return start_page(request, campaign)
    form = (BoutForm if campaign.galaxy_referee else ResultForm)(None, game=load_game(row))
    return _play_page(request, form)


@door(get=Role.PLAYER, post=Role.PLAYER)
def bout(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    if request.method != "POST":
        return redirect(to(campaign, "galaxy"))
    if (game := _in_play(campaign, number)) is None:
        return _too_late(request, campaign, number)
    form = _sent_form(request.POST, game)
    if form.is_valid():
        with refusals_on(request, form):
            proposal = form.proposal()
            actions.record_bout(stamp_of(request), game=game, proposal=proposal)
            for warning in proposal.warnings:
                messages.warning(request, warning)
            return redirect(
                to(campaign, "galaxy-game", number) if proposal.verdict else to(campaign, "galaxy")
            )
    return _play_page(request, form)


@door(get=Role.PLAYER)
@require_safe
def preview(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    context: dict[str, object] = {}
    if (game := _in_play(campaign, number)) and (form := _sent_form(request.GET, game)).is_valid():
        try:
            proposal = form.proposal()
            context = {"proposal": proposal, "ending": proposal.verdict and proposal.verdict.told(game.names)}
        except Refusal as refusal:
            context = {"problem": refusal}
    return render(request, "galaxy/preview.html", context)


@door(get=Role.PLAYER, post=Role.PLAYER)
def end(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    if (game := _in_play(campaign, number)) is None:
        return _too_late(request, campaign, number)
    form, verdict = Form(posted(request)), referee.verdict_now(game)
    if form.is_valid():
        with refusals_on(request, form):
            actions.end_game(stamp_of(request), game=game, verdict=verdict)
            return done(request, None, then=to(campaign, "galaxy-game", number))
    return form_page(
        request,
        form,
        "galaxy/end.html",
        hands=referee.read_hands(game),
        leaders=[game.players[place] for place in verdict.winners],
        heading=f"End game {number}",
        button="End the game",
        cancel=to(campaign, "galaxy"),
    )


@door(post=Role.PLAYER)
@require_POST
def assistant(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    set_switches(campaign, galaxy_referee=request.POST.get("assistant") == "on")
    return redirect(to(campaign, "galaxy"))


def _in_play(campaign: Campaign, number: int) -> CardGame | None:
    row = games_of(campaign).filter(number=number, ended=False).first()
    return load_game(row) if row else None


def _too_late(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    if request.method == "POST":
        messages.error(request, f"Game {number} is no longer being played, so that was not saved.")
    return redirect(to(campaign, "galaxy"))


def _sent_form(data: QueryDict, game: CardGame) -> BoutForm | ResultForm:
    """Going by what was sent, since another phone may have switched the referee meanwhile."""
    return (BoutForm if "challenger" in data else ResultForm)(data, game=game)


def _play_page(request: HttpRequest, form: BoutForm | ResultForm) -> HttpResponse:
    return form_page(
        request,
        form,
        "galaxy/play.html",
        game=form.game,
        hands=form.hands,
        turn=next(hand.player for hand in form.hands if hand.on_turn),
        refereed=isinstance(form, BoutForm),
    )
