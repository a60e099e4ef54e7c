"""The page that takes a whole night, and the address that it sends the night to."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from league.actions.deeds import Stamp
from league.models import Campaign
from league.records.cards.decks import STICKERS
from league.records.play.next_night import NextNight, load_next_night
from league.views.access import Role, visit_of
from league.views.doors import REFUSED, door, to

# Plain HTTP allows no service worker, so there the browser's own cache is all that can open the page offline.
_KEPT_BY_THE_BROWSER = f"private, max-age={60 * 24 * 60 * 60}"


@door(get=Role.PLAYER, post=Role.PLAYER)
def night_sheet(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if "Ringside-Forget" in request.headers:
        # An answer that may not be stored takes the place of the cached page.
        return HttpResponse(status=204)
    coming = load_next_night(campaign)
    response = render(request, "night_sheet/page.html", {"coming": coming, "known": _known(campaign, coming)})
    response["Cache-Control"] = _KEPT_BY_THE_BROWSER
    return response


def _known(campaign: Campaign, coming: NextNight) -> dict[str, Any]:
    """The names that the page offers, each with a word about it."""
    stickers = STICKERS.rows(campaign).filter(retired=False)
    return {
        "results_only": campaign.results_only,
        "players": [[person.name, ""] for person in coming.people],
        "wrestlers": [[card.name, ""] for card in coming.box.deck("wrestler")],
        "territories": [[card.name, "Territory"] for card in coming.box.deck("territory")],
        "events": [[card.name, card.city] for card in coming.box.deck("event")],
        "stickers": [[sticker.name, sticker.kind.title()] for sticker in stickers],
        "belts": [[belt.name, ""] for belt in coming.belts],
    }


@door(get=Role.PLAYER, post=Role.PLAYER, lock=False)
def send(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Previews the night, or with `save` stores it."""
    from league.exchange.night_sheet.sending import preview_night, save_night

    if request.method != "POST":
        return redirect(to(campaign, "night-sheet"))
    saving = "save" in request.POST
    act = save_night if saving else preview_night
    answer = act(Stamp(campaign, visit_of(request).author), request.POST.get("night", ""))
    if answer.refusal:
        return JsonResponse({"refusal": answer.refusal, **asdict(answer.spot)}, status=REFUSED)
    saved = not answer.changed if answer.earlier else saving
    html = render_to_string("night_sheet/answer.html", {"answer": answer, "saved": saved}, request)
    return JsonResponse({"html": html, "saved": saved})
