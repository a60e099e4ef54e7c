"""A read-only view for a television, and a player's card to share."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django_htmx.http import HttpResponseClientRedirect

from league.commentary.queries.big_screen import load_billboard
from league.commentary.queries.player_card import PlayerCard, player_card
from league.models import Campaign
from league.record_book.queries.opening import open_book
from league.web.decorators import campaign_view
from league.web.responses import picture_file, to


@campaign_view()
def big_screen(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if request.headers.get("HX-Request"):
        # It has scripts and styles of its own, and htmx would swap in only its body.
        return HttpResponseClientRedirect(request.path)
    context = {"board": load_billboard(campaign)}
    return render(request, "commentary/big_screen.html", context)


@campaign_view()
def card_to_share(request: HttpRequest, campaign: Campaign, player_id: int) -> HttpResponse:
    page = to(campaign, "player", player_id)
    if (card := _player_card(campaign, player_id)) is None:
        return redirect(page)
    context = {
        "heading": "Card to share",
        "noun": "card",
        "subject": card.player.name,
        "subject_address": page,
        "picture": to(campaign, "player-card-image", card.player.id),
        "description": str(card),
    }
    return render(request, "commentary/player_card.html", context)


@campaign_view()
def card_image(request: HttpRequest, campaign: Campaign, player_id: int) -> HttpResponse:
    from league.sharing.pictures.player import player_png

    if (card := _player_card(campaign, player_id)) is None:
        raise Http404
    name = slugify(f"{card.player.name[:40]} player card") + ".png"
    return picture_file(request, name, player_png(campaign, card))


def _player_card(campaign: Campaign, player_id: int) -> PlayerCard | None:
    book = open_book(campaign)
    if (player := book.catalogue.players.get(player_id)) is None:
        raise Http404
    return player_card(book, player)
