"""The Cards tab's search, and each wrestler's record."""

from collections import Counter
from typing import Any

from django.db.models import Count

from league.cards.queries.catalogue import CardFace, Catalogue
from league.cards.queries.decks import Deck
from league.models import Campaign, Card, Match, Side
from league.names import match_key

LONGEST_SEARCH = 200


def rows_of_deck(campaign: Campaign, catalogue: Catalogue, deck: Deck[Any], search: str) -> list[Any]:
    """Those that have every word of the search. In name order, with retired ones last."""
    rows = catalogue.deck(deck.noun, retired=True) if deck.model is Card else deck.unmerged(campaign)
    words = match_key(search).split()
    found = [row for row in rows if not words or all(word in _found_by(row) for word in words)]
    return sorted(found, key=lambda row: row.retired)


def _found_by(row: Any) -> str:
    if isinstance(row, CardFace):
        stickers = [sticker.name for sticker in row.stickers]
        facts = [row.hometown, row.city, *row.all_cities, *row.all_skills, *stickers]
    else:
        facts = [getattr(row, "skill", ""), getattr(row, "city", "")]
    return match_key(" ".join([row.name, *facts]))


def records(campaign: Campaign, catalogue: Catalogue) -> dict[int, str]:
    """Wins and losses, by the id of each wrestler who has any. It spares loading the record book."""
    decided = Match.live.filter(campaign=campaign).exclude(winner="")
    wins, losses = Counter[int](), Counter[int]()
    for side in Side.values:
        for wrestler, winner, matches in decided.values_list(side, "winner").annotate(Count("id")):
            tally = wins if winner == side else losses
            tally[catalogue.cards[wrestler].id] += matches
    return {wrestler: f"{wins[wrestler]}–{losses[wrestler]}" for wrestler in wins.keys() | losses.keys()}
