"""Where an import has got to in a sheet, and the cards and players that the sheet names."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from typing import Any, Protocol

from league.assisted.proposals.plot_choices import Unanswered
from league.cards.actions.cards import write_new
from league.cards.queries.catalogue import CardFace, Catalogue
from league.cards.queries.decks import BELTS, CARD_DECKS, DECKS, PLAYERS, Deck, near_duplicates
from league.journal.actions.entries import Stamp, journal_entry
from league.matches.proposals.reading import Reading as MatchReading
from league.models import Campaign, Named
from league.names import match_key, name_key
from league.refusal import Refusal
from league.score_sheets.document import Document
from league.table.queries.table import Seated, Table
from league.yaml_text import Path


class Listener(Protocol):
    """Somebody who can be asked what a sheet does not say. Any of these may refuse the sheet."""

    def begin(self) -> None:
        """A long import may start more than once."""

    def match(self, path: Path, reading: MatchReading) -> None: ...

    def plot(self, path: Path, unanswered: Unanswered | None) -> None: ...

    def end(self, table: Table) -> None: ...


@dataclass
class Reading:
    """Keeps track of where in a sheet an import has got to, so that every message can say."""

    document: Document
    listener: Listener | None = None
    warnings: list[str] = field(default_factory=list)
    created: list[str] = field(default_factory=list)
    path: Path = ()

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Refusals and warnings in the block are about that part of the sheet."""
        self.path = path
        try:
            yield
        except Refusal as refusal:
            raise self.document.refusal(path, str(refusal)) from refusal

    def warn(self, *warnings: str) -> None:
        self.warnings += [self.document.about(self.path, warning) for warning in warnings]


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


def find_card(campaign: Campaign, catalogue: Catalogue, name: str, *decks: Deck[Any]) -> CardFace:
    """As `find`, asking the database only about a name that is not on a card of the first deck."""
    known = catalogue.cards_by_name.get((decks[0].fixed["kind"], name_key(name)))
    return known or catalogue.cards[find(campaign, name, *decks).pk]


def find_or_add_belt(stamp: Stamp, name: str, reading: Reading) -> int:
    """Returns its id."""
    belt: Named = BELTS.find(stamp.campaign, name) or _add(stamp, BELTS, name, reading)
    return int(belt.pk)


def add_named_cards(stamp: Stamp, reading: Reading) -> None:
    """Those that the document names and the campaign lacks."""
    campaign = stamp.campaign

    @cache
    def known(slug: str) -> set[str]:
        return {match_key(key) for key in DECKS[slug].by_key(campaign)}

    for named in reading.document.cards:
        if any(match_key(named.name) in known(slug) for slug in named.decks):
            continue
        deck = DECKS[named.decks[0]]
        with reading.at(*named.path):
            row = _add(stamp, deck, named.name, reading)
            reading.warn(*near_duplicates(campaign, [row]))
        known(deck.slug).add(match_key(row.name))


def _add(stamp: Stamp, deck: Deck[Any], name: str, reading: Reading) -> Named:
    with journal_entry(stamp.again(), "card") as writer:
        row: Named = write_new(writer, deck, {"name": name})
        writer.says(f"Added the {deck.noun} {row.name}")
    reading.created.append(f"the {deck.noun} {row.name}")
    return row


def seated(table: Table, name: str) -> Seated:
    """The player of that name, who must have a seat tonight."""
    for sitter in table.seats.values():
        if name_key(sitter.name) == name_key(name):
            return sitter
    player = PLAYERS.find(table.campaign, name)
    if player is None or player.pk not in table.seats:
        raise not_playing(name, [player.name for player in table.seats.values()])
    return table.seats[player.pk]


def not_playing(name: str, players: list[str]) -> Refusal:
    """The refusal for a name that is none of these players'."""
    return Refusal(f"“{name}” is not one of the players, who are: {', '.join(players)}.")
