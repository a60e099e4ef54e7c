"""Matching a file's names to a deck, making rows for the ones it lacks, and saying what came of it."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from league.cards.actions.cards import checked_name
from league.cards.queries.decks import Deck
from league.corrections.queries.account import Account
from league.models import Campaign, Entry, Named, PastReign
from league.names import match_key, name_key, tidy
from league.refusal import Refusal
from league.spreadsheets.cells import plain_name
from league.spreadsheets.questions import Asker
from league.spreadsheets.sheet import Row
from league.spreadsheets.similar_names import Mention, same_names

_N = TypeVar("_N", bound=Named)


@dataclass
class Outcome:
    """What an import did, or in a dry run would do."""

    # The summary, if the file changes nothing.
    unchanged: str = "Nothing to import: no rows"
    # One for each thing added or changed. Empty when the file changes nothing.
    lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    entry: Entry | None = None
    # What follows “Imported”. Blank when the file changes nothing.
    imported: str = ""
    # The names that it creates, under a plural such as “wrestlers”.
    new_names: dict[str, list[str]] = field(default_factory=dict)
    # Who will hold each belt that the file bears on, as sentences.
    champions: list[str] = field(default_factory=list)
    # What it changes in the records that were here already.
    account: Account | None = None
    # For each history that runs on into the sessions, the first reign that they record.
    already_played: list[PastReign] = field(default_factory=list)
    is_dry_run: bool = False

    @property
    def digest(self) -> str:
        """A save names the outcome that was shown."""
        return hashlib.sha256(repr((self.lines, self.new_names, self.champions)).encode()).hexdigest()[:24]

    @property
    def summary(self) -> str:
        verb = "Would import" if self.is_dry_run else "Imported"
        return f"{verb} {self.imported}" if self.imported else self.unchanged


def champion_line(belt: str, champion: str) -> str:
    return f"{belt}: {champion} is champion" if champion else f"{belt} is vacant"


class Register(Generic[_N]):
    def __init__(self, campaign: Campaign, deck: Deck[_N]) -> None:
        self.deck = deck
        self.known = deck.by_key(campaign)
        self._however_quoted = {match_key(key): row for key, row in self.known.items()}
        # Not saved yet.
        self.new: list[_N] = []
        self._taken = deck.rival_keys(campaign)

    def find(self, name: str) -> _N | None:
        return self.known.get(name_key(name)) or self._however_quoted.get(match_key(name))

    def undecorated(self, written: str) -> str:
        """Unless a card really has that name."""
        return tidy(written) if self.find(written) else plain_name(written)

    def names(self) -> list[str]:
        return [row.name for row in self.known.values()]

    def settled(
        self, mentions: list[Mention], asker: Asker, apart: Collection[frozenset[str]] = ()
    ) -> dict[str, str]:
        """The name that each stands for, once any that is new and very like another has been asked about."""
        new = [mention for mention in mentions if not self.find(mention.name)]
        are_people = self.deck.slug in ("players", "wrestlers")
        as_written = {mention.name: mention.name for mention in mentions}
        return as_written | same_names(new, self.names(), asker, endings=are_people, apart=apart)

    def new_names(self) -> dict[str, list[str]]:
        return {self.deck.label.lower(): [row.name for row in self.new]} if self.new else {}

    def enter(self, row: Row, column: str, name: str) -> _N:
        if found := self.find(name):
            return found
        key = name_key(name)
        try:
            name = checked_name(name)
        except Refusal as refusal:
            raise row.refusal(column, str(refusal)) from None
        if self.deck.rival and key in self._taken:
            raise row.refusal(column, f"there is already a {self.deck.rival.noun} with that name.")
        self.known[key] = self.deck.model(name=name, key=key, **self.deck.fixed)
        self._however_quoted[match_key(name)] = self.known[key]
        self.new.append(self.known[key])
        return self.known[key]
