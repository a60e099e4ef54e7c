"""Warnings about a name that may be a slip for another."""

from collections.abc import Iterable

from league.models import Campaign, Named
from league.names import NearNames
from league.records.cards.decks import deck_of


def near_duplicates(campaign: Campaign, rows: Iterable[Named]) -> list[str]:
    warnings = []
    for row in rows:
        deck = deck_of(row)
        others = {key: other for key, other in deck.by_key(campaign).items() if other.pk != row.pk}
        if key := NearNames(others).near(row.name):
            warnings.append(
                f"{row} is very like the {deck.noun} {others[key]}. If they are the same, use Tidy up."
            )
    return warnings
