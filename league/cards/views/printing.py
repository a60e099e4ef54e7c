"""Print and play: poker-size cards, stickers that fit them, and the bits that go with them."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import BELTS, DECKS, PLOTS, STICKERS
from league.cards.queries.pictures import Label, printed_card, sticker_label
from league.galaxy.queries import current_deck
from league.journal.queries.order import NameOrder
from league.models import Campaign, Card
from league.web.decorators import campaign_view
from league.web.responses import whole_number

CARDS_A_PAGE = 9
STICKERS_A_PAGE = 60
MOST_COPIES = 9
_SHEETS = (*(slug for slug in DECKS if slug != "players"), "table")
_PLAYER_COLOURS = ("red", "blue", "green", "purple", "orange")
_COINS = {1: 34, 5: 27, 10: 18, 20: 9}

# The partial of print/faces.html that draws a piece, and what it shows.
Piece = tuple[str, Any]


@campaign_view()
def print_and_play(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    decks = [
        (deck, len(_stickers(campaign) if deck is STICKERS else _cards(campaign, deck.slug)))
        for deck in DECKS.values()
        if deck.slug in _SHEETS
    ]
    context = {"heading": "Print and play", "tab": "more", "decks": [row for row in decks if row[1]]}
    return render(request, "cards/print_and_play.html", context)


@campaign_view()
def print_cards(request: HttpRequest, campaign: Campaign, slug: str) -> HttpResponse:
    if slug not in (*_SHEETS, "everything", "galaxy"):
        raise Http404
    wanted = _SHEETS if slug == "everything" else (slug,)
    cards = [card for each in wanted for card in _cards(campaign, each)]
    copies = min(whole_number(request.GET.get("copies")) or 1, MOST_COPIES)
    stickers = [label for label in _stickers(campaign) for _ in range(copies)] if "stickers" in wanted else []
    context = {
        "label": DECKS[slug].label if slug in DECKS else "Print and play",
        "card_pages": _pages(cards, CARDS_A_PAGE),
        "sticker_pages": _pages(stickers, STICKERS_A_PAGE),
        "copies": copies,
        "copy_choices": (1, 2, 3, 4),
        "pawns": [colour for colour in _PLAYER_COLOURS for _ in range(4)] if "table" in wanted else [],
        "coins": [value for value, count in _COINS.items() for _ in range(count)],
    }
    return render(request, "print/cards.html", context)


def _cards(campaign: Campaign, slug: str) -> list[Piece]:
    deck = DECKS.get(slug)
    if deck and deck.model is Card:
        return [(deck.noun, printed_card(card)) for card in load_catalogue(campaign).deck(deck.noun)]
    if deck is PLOTS:
        return [
            ("plot", plot) for plot in PLOTS.rows(campaign).filter(retired=False) for _ in range(plot.copies)
        ]
    if deck is BELTS:
        return [
            ("belt", belt)
            for belt in BELTS.rows(campaign).filter(retired=False, merged_into=None).order_by("id")
        ]
    if slug == "table":
        rules = [(f"rules_{part}", None) for part in ("draft", "round", "match", "legacy")]
        return [*(("stack", dollars) for dollars in range(1, 6)), *rules]
    if slug == "galaxy":
        faces = [card.partition(">")[::2] for card in (*current_deck(campaign), "V")]
        hands = [(colour, *face) for colour in _PLAYER_COLOURS for face in faces]
        return [("galaxy", card) for card in hands]
    return []


def _stickers(campaign: Campaign) -> list[Label]:
    stickers = STICKERS.rows(campaign).filter(retired=False).order_by("kind", NameOrder())
    return [sticker_label(sticker) for sticker in stickers]


def _pages(pieces: list[Any], size: int) -> list[list[Any]]:
    return [pieces[start : start + size] for start in range(0, len(pieces), size)]
