"""Print and play: poker-size cards, stickers that fit them, and the bits that go with them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import BELTS, DECKS, PLOTS, STICKERS, stickers_by_kind
from league.cards.queries.pictures import Label, printed_card, sticker_label
from league.galaxy.queries import current_deck
from league.journal.queries.order import open_session
from league.models import Campaign, Card
from league.rules.turns import MONEY_STACKS
from league.web.decorators import campaign_view
from league.web.responses import whole_number

CARDS_A_PAGE = 9
STICKERS_A_PAGE = 60
MOST_COPIES = 9
_SHEETS = (*(slug for slug in DECKS if slug != "players"), "table")
_PLAYER_COLOURS = ("red", "blue", "green", "purple", "orange")
_PAWNS = Counter(dict.fromkeys(_PLAYER_COLOURS, 4))
# How many of each value.
_COINS = Counter({1: 34, 5: 27, 10: 18, 20: 9})

# The partial of print/faces.html that draws a piece, and what it shows.
Piece = tuple[str, Any]


@campaign_view()
def print_and_play(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Lists the decks that have something to print."""
    decks = []
    for deck in DECKS.values():
        pieces = _stickers(campaign) if deck is STICKERS else list(_cards(campaign, deck.slug))
        if pieces:
            decks.append((deck, len(pieces)))
    context = {"heading": "Print and play", "tab": "more", "decks": decks}
    return render(request, "cards/print_and_play.html", context)


@campaign_view()
def print_cards(request: HttpRequest, campaign: Campaign, slug: str) -> HttpResponse:
    """The sheets for one deck, the table's pieces, the rules, the card game, or everything."""
    if slug not in (*_SHEETS, "everything", "galaxy", "rules"):
        raise Http404
    wanted = _SHEETS if slug == "everything" else (slug,)
    copies = min(whole_number(request.GET.get("copies")) or 1, MOST_COPIES)
    cards: list[Piece] = []
    for sheet in wanted:
        cards += _cards(campaign, sheet)
    stickers = []
    if "stickers" in wanted:
        for label in _stickers(campaign):
            stickers += [label] * copies
    has_rules = slug == "rules" or "table" in wanted
    context = {
        "label": DECKS[slug].label if slug in DECKS else "Print and play",
        "only_rules": slug == "rules",
        "house": has_rules and (open_session(campaign) or campaign),
        "card_pages": _pages(cards, CARDS_A_PAGE),
        "sticker_pages": _pages(stickers, STICKERS_A_PAGE),
        "copies": copies,
        "copy_choices": (1, 2, 3, 4),
        "pawns": list(_PAWNS.elements()) if "table" in wanted else [],
        "coins": list(_COINS.elements()),
    }
    return render(request, "print/cards.html", context)


def _cards(campaign: Campaign, slug: str) -> Iterator[Piece]:
    deck = DECKS.get(slug)
    if deck and deck.model is Card:
        for card in load_catalogue(campaign).deck(deck.noun):
            yield deck.noun, printed_card(card)
    elif deck is PLOTS:
        for plot in PLOTS.in_use(campaign):
            yield from [("plot", plot)] * plot.copies
    elif deck is BELTS:
        for belt in BELTS.in_use(campaign).order_by("id"):
            yield "belt", belt
    elif slug == "table":
        for amount in MONEY_STACKS:
            yield "stack", amount
    elif slug == "galaxy":
        hand = (*current_deck(campaign), "V")
        for colour in _PLAYER_COLOURS:
            for face in hand:
                left, _, right = face.partition(">")
                yield "galaxy", (colour, left, right)


def _stickers(campaign: Campaign) -> list[Label]:
    return [sticker_label(sticker) for sticker in stickers_by_kind(campaign)]


def _pages(pieces: list[Any], size: int) -> list[list[Any]]:
    return [pieces[start : start + size] for start in range(0, len(pieces), size)]
