"""From the names in a sheet to the campaign's cards, belts and players."""

from difflib import get_close_matches
from typing import Any

from league.actions.cards import write_new
from league.actions.deeds import Stamp, deed
from league.exchange.sheets.parts import Reading
from league.models import Campaign
from league.names import match_key, name_key
from league.records.cards.box import Box, CardFace
from league.records.cards.decks import BELTS, CARD_DECKS, DECKS, PLAYERS, Deck
from league.records.cards.near_names import near_duplicates
from league.records.play.table import Seated, Table
from league.refusal import Refusal


def find(campaign: Campaign, name: str, *decks: Deck[Any]) -> Any:
    """The row of that name in the first deck that has one."""
    for deck in decks:
        if row := deck.find(campaign, name):
            return row
    nouns = " or ".join(deck.noun for deck in decks)
    known = {name_key(near): near for deck in decks if (near := deck.nearest(campaign, name))}
    nearest = get_close_matches(name_key(name), known, 1, 0)
    hint = f"The nearest is “{known[nearest[0]]}”." if nearest else "Add the campaign’s cards first."
    if other := next((deck for deck in CARD_DECKS.values() if deck.find(campaign, name)), None):
        hint = f"That name is among the {other.slug}. {hint}"
    raise Refusal(f"There is no {nouns} called “{name}”. {hint}")


def find_card(campaign: Campaign, box: Box, name: str, *decks: Deck[Any]) -> CardFace:
    """As `find`, asking the database only about a name that is not on a card of the first deck."""
    known = box.cards_by_name.get((decks[0].fixed["kind"], name_key(name)))
    return known or box.cards[find(campaign, name, *decks).pk]


def find_or_add_belt(stamp: Stamp, name: str, created: list[str]) -> int:
    belt = BELTS.find(stamp.campaign, name)
    if belt is None:
        with deed(stamp.again(), "card") as doing:
            belt = write_new(doing, BELTS, {"name": name})
            doing.says(f"Added the belt {belt.name}")
        created.append(f"the belt {belt.name}")
    return belt.pk


def add_named_cards(stamp: Stamp, reading: Reading) -> None:
    """Those that the document names and the campaign lacks."""
    campaign = stamp.campaign
    slugs = {slug for named in reading.document.cards for slug in named.decks}
    known = {slug: set(map(match_key, DECKS[slug].by_key(campaign))) for slug in slugs}
    for named in reading.document.cards:
        if not any(match_key(named.name) in known[slug] for slug in named.decks):
            deck = DECKS[named.decks[0]]
            with reading.at(*named.path):
                with deed(stamp.again(), "card") as doing:
                    row = write_new(doing, deck, {"name": named.name})
                    doing.says(f"Added the {deck.noun} {row.name}")
                reading.warn(*near_duplicates(campaign, [row]))
            known[deck.slug].add(match_key(row.name))
            reading.created.append(f"the {deck.noun} {row.name}")


def seated(table: Table, name: str) -> Seated:
    for sitter in table.seats.values():
        if name_key(sitter.name) == name_key(name):
            return sitter
    player = PLAYERS.find(table.campaign, name)
    if player is None or player.pk not in table.seats:
        raise not_playing(name, [player.name for player in table.seats.values()])
    return table.seats[player.pk]


def not_playing(name: str, players: list[str]) -> Refusal:
    return Refusal(f"“{name}” is not one of the players, who are: {', '.join(players)}.")
