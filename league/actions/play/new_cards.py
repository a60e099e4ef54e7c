"""Cards that are first named in the middle of a deed at the table."""

from dataclasses import replace
from typing import Any, TypeVar

from league.actions.cards import add_card
from league.actions.deeds import Stamp
from league.models import Named
from league.records.cards.decks import Deck

_N = TypeVar("_N", bound=Named)


def find_or_add(stamp: Stamp, deck: Deck[_N], name: str, **values: Any) -> tuple[_N, Stamp]:
    """The card, and the stamp to use it with. Undoing that use then takes a new card away as well."""
    if row := deck.find(stamp.campaign, name):
        return row, stamp
    added = add_card(stamp.again(), deck=deck, values={"name": name, **values})
    return added, replace(stamp, continues=added.entry)
