from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Campaign
from league.records.decks import CARD_DECKS
from league.records.scene import load_scene
from league.views.doors import door


@door()
def card(request: HttpRequest, campaign: Campaign, card_id: int) -> HttpResponse:
    scene = load_scene(campaign)
    if (face := scene.box.cards.get(card_id)) is None:
        raise Http404
    belts = [belt for belt in scene.belts if belt.holder is face]
    return render(request, "card.html", {"card": face, "belts": belts, "deck": CARD_DECKS[face.kind]})
