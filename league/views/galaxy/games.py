"""Past card games, and the all-time table."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from league.assistant.galaxy import read_hands
from league.models import Campaign, GalaxyGame
from league.records.history.galaxy_careers import all_time
from league.records.play.galaxy import games_of, load_game, load_games
from league.views.doors import door, to

_PAGE_SIZE = 40


@door()
def games(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    played = load_games(campaign.pk, games_of(campaign).order_by("-date", "-number"))
    page = Paginator(played, _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "galaxy/games.html", {"careers": all_time(played), "page": page})


@door()
def game(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    row = games_of(campaign).filter(number=number, ended=True).first()
    # Undo comes back to this address, having reopened the game or taken it away.
    if row is None and GalaxyGame.objects.filter(campaign=campaign, number=number).exists():
        return redirect(to(campaign, "galaxy"))
    return render(
        request,
        "galaxy/game.html",
        {**_result(campaign, number), "is_latest": row == games_of(campaign).last()},
    )


@door()
def printed(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    return render(request, "galaxy/print.html", _result(campaign, number))


def _result(campaign: Campaign, number: int) -> dict[str, object]:
    played = load_game(get_object_or_404(games_of(campaign), number=number))
    hands = sorted(read_hands(played), key=lambda hand: (not hand.player.seat.won, -hand.player.belts))
    return {"game": played, "hands": hands}
