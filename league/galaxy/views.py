"""The card game: starting one, playing it, and past games."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from league.campaigns.actions import set_switches
from league.cards.queries.catalogue import Catalogue, load_catalogue
from league.galaxy.actions import (
    SetUp,
    end_game,
    log_final_score,
    record_bout,
    set_deck_and_rules,
    start_game,
)
from league.galaxy.forms import BoutForm, DeckForm, FinalScoreForm, ResultForm, StartGameForm
from league.galaxy.proposals import read_deck, read_hands, verdict_now, verdict_of_score
from league.galaxy.queries import CardGame, all_time, games_of, load_game, load_games, open_game
from league.journal.queries.order import latest_session
from league.models import Campaign, GalaxyGame, Seat
from league.refusal import Refusal
from league.web.access import Role
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, posted, refusals_on, to

_PAGE_SIZE = 40


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def start(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return _start_page(request, campaign)


def _start_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    catalogue = load_catalogue(campaign, stickers=False)
    form = StartGameForm(posted(request), regulars=_regulars(campaign, catalogue))
    if form.is_valid():
        with refusals_on(request, form):
            set_up = SetUp(form.cleaned_data["date"], form.players())
            start_game(stamp_of(request), set_up=set_up)
            return done(request, None, then=to(campaign, "galaxy"))
    last = games_of(campaign).filter(ended=True).last()
    return form_page(
        request,
        form,
        "galaxy/start.html",
        people=catalogue.people(),
        last=last and load_game(last),
    )


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def final_score(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    catalogue = load_catalogue(campaign, stickers=False)
    form = FinalScoreForm(posted(request), regulars=_regulars(campaign, catalogue))
    if form.is_valid():
        with refusals_on(request, form):
            rule = campaign.galaxy_loser_can_win
            verdict = verdict_of_score(form.belts(), form.out(), loser_can_win=rule)
            set_up = SetUp(form.cleaned_data["date"], form.players())
            game = log_final_score(stamp_of(request), set_up=set_up, verdict=verdict)
            return done(request, None, then=to(campaign, "galaxy-game", game.number))
    return form_page(
        request,
        form,
        "galaxy/score.html",
        people=catalogue.people(),
        heading="A final score",
        intro="For a game played without Ringside. Out is whoever laid a third pair.",
        button="Save score",
        cancel=to(campaign, "galaxy"),
    )


@campaign_view(get=Role.ORGANISER)
def deck(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = DeckForm(posted(request), campaign=campaign)
    landing = to(campaign, "galaxy")
    if form.is_valid():
        with refusals_on(request, form):
            cards = read_deck(form.cleaned_data["deck"])
            entry = set_deck_and_rules(stamp_of(request), deck=cards, rules=form.rules())
            return done(request, entry, then=landing)
    return form_page(
        request,
        form,
        heading="Deck and house rules",
        intro="Type the cards from your own box in place of Ringside’s stand-ins. "
        "Changes count from the next game.",
        button="Save",
        cancel=landing,
    )


def _regulars(campaign: Campaign, catalogue: Catalogue) -> list[str]:
    """Whoever last sat down together, at either game."""
    game, session = games_of(campaign).last(), latest_session(campaign)
    if game and (session is None or game.entry_id > session.entry_id):
        ids = [player.id for player in load_game(game).players]
    else:
        seats = Seat.live.filter(session=session).order_by("number")
        ids = list(seats.values_list("player_id", flat=True))
    people = [catalogue.players[pk] for pk in ids]
    return [person.name for person in people if not person.retired]


@campaign_view()
@require_safe
def galaxy(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if (row := open_game(campaign)) is None:
        return _start_page(request, campaign)
    form_class = BoutForm if campaign.galaxy_referee else ResultForm
    return _play_page(request, form_class(None, game=load_game(row)))


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def bout(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    if request.method != "POST":
        return redirect(to(campaign, "galaxy"))
    if (game := _in_play(campaign, number)) is None:
        return _too_late(request, campaign, number)
    form = _sent_form(request.POST, game)
    if form.is_valid():
        with refusals_on(request, form):
            proposal = form.proposal()
            record_bout(stamp_of(request), game=game, proposal=proposal)
            for warning in proposal.warnings:
                messages.warning(request, warning)
            if proposal.verdict:
                return redirect(to(campaign, "galaxy-game", number))
            return redirect(to(campaign, "galaxy"))
    return _play_page(request, form)


@campaign_view(get=Role.PLAYER)
@require_safe
def preview(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    context: dict[str, object] = {}
    game = _in_play(campaign, number)
    if game and (form := _sent_form(request.GET, game)).is_valid():
        try:
            proposal = form.proposal()
            ending = proposal.verdict and proposal.verdict.told(game.names)
            context = {"proposal": proposal, "ending": ending}
        except Refusal as refusal:
            context = {"problem": refusal}
    return render(request, "galaxy/preview.html", context)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def end(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    if (game := _in_play(campaign, number)) is None:
        return _too_late(request, campaign, number)
    form, verdict = Form(posted(request)), verdict_now(game)
    if form.is_valid():
        with refusals_on(request, form):
            end_game(stamp_of(request), game=game, verdict=verdict)
            return done(request, None, then=to(campaign, "galaxy-game", number))
    return form_page(
        request,
        form,
        "galaxy/end.html",
        hands=read_hands(game),
        leaders=[game.players[place] for place in verdict.winners],
        heading=f"End game {number}",
        button="End the game",
        cancel=to(campaign, "galaxy"),
    )


@campaign_view(post=Role.PLAYER)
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


@campaign_view()
def games(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    played = load_games(campaign.pk, games_of(campaign).order_by("-date", "-number"))
    page = Paginator(played, _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "galaxy/games.html", {"careers": all_time(played), "page": page})


@campaign_view()
def game(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    row = games_of(campaign).filter(number=number, ended=True).first()
    # Undo comes back to this address, having reopened the game or taken it away.
    ever_played = GalaxyGame.objects.filter(campaign=campaign, number=number)
    if row is None and ever_played.exists():
        return redirect(to(campaign, "galaxy"))
    context = {**_result(campaign, number), "is_latest": row == games_of(campaign).last()}
    return render(request, "galaxy/game.html", context)


@campaign_view()
def printed(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    return render(request, "galaxy/print.html", _result(campaign, number))


def _result(campaign: Campaign, number: int) -> dict[str, object]:
    played = load_game(get_object_or_404(games_of(campaign), number=number))
    hands = read_hands(played)
    hands.sort(key=lambda hand: (not hand.player.seat.won, -hand.player.belts))
    return {"game": played, "hands": hands}
