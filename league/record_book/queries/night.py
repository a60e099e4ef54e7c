"""A session summed up: its standings, its champions and its results."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from django.db.models import QuerySet

from league.journal.queries.order import POSITION_GAP, place
from league.matches.queries import load_uses
from league.models import Belt, Edit, Payment, Placement, Session
from league.notes.queries import CallOut
from league.phrases import counted
from league.prepared import Blank, Prepared
from league.record_book.queries.book import Book, ChallengeLine
from league.record_book.queries.call_outs import call_outs
from league.record_book.queries.opening import open_book
from league.record_book.queries.prose import Prose, beaten_by, say
from league.table.queries.happenings import PlotPlayed, load_plots_played
from league.table.queries.results import Result, best_rated
from league.table.queries.standings import Standing, night_winners, standings
from league.table.queries.table import Seated, Table
from league.titles.queries.reigns import Lineage, Reign


@dataclass(frozen=True)
class ChampionLine:
    belt: Belt
    reign: Reign | None
    words: Prose


@dataclass(frozen=True)
class ResultLine:
    result: Result
    belts_won: list[str]
    decided_by: str


@dataclass(frozen=True)
class Night:
    table: Table
    standings: list[Standing]
    winners: list[Seated]
    champions: list[ChampionLine]
    results: list[ResultLine]
    promos: Sequence[ChallengeLine]
    call_outs: Sequence[CallOut]

    @property
    def held_belts(self) -> list[tuple[ChampionLine, Reign]]:
        """The belts that had a champion as play ended, each with that reign."""
        return [(line, line.reign) for line in self.champions if line.reign]

    @property
    def why_no_winner(self) -> str:
        if self.table.session.win_by == "goals":
            return "No goal was met"
        return "The piles were not counted"

    @cached_property
    def match_of_the_night(self) -> Result | None:
        return best_rated(self.table.results)

    @property
    def any_goals(self) -> bool:
        return any(row.player.seat.goal or row.goal_met is not None for row in self.standings)

    @property
    def any_carried(self) -> bool:
        return any(row.carried for row in self.standings)

    @property
    def any_from_cards(self) -> bool:
        ledgers = chain.from_iterable(row.player.ledger for row in self.standings)
        return any(line.kind == Payment.Kind.EFFECT for line in ledgers)

    @cached_property
    def plots_played(self) -> list[PlotPlayed]:
        return load_plots_played(self.table, load_uses(self.table))

    @cached_property
    def stickers(self) -> list[Placement]:
        """Those placed during the night, or earned by it. Any other came after it ended."""
        return _PLACED.objects(session=self.table.session.pk)


def _placed() -> QuerySet[Placement]:
    placed = Placement.live.filter(session=Blank("session")).exclude(round=None, earned_by=None)
    return placed.select_related("sticker", "card").order_by("position", "id")


_PLACED = Prepared(_placed)


def load_night(table: Table, book: Book | None = None) -> Night:
    """The table's session as it stands, or as it ended."""
    book = book or open_book(table.campaign)
    champions = []
    for lineage in _belts_in_play(book, table.session):
        reign = lineage.at_end_of(table.session)
        held = reign if reign and reign.wrestler else None
        champions.append(ChampionLine(lineage.belt, held, _belt_story(table, reign)))
    results = []
    for result in table.results:
        belts = [belt.name for belt in book.belts_won.get(result.id, ())]
        results.append(ResultLine(result, belts, book.deciders.get(result.id, "")))
    return Night(
        table=table,
        standings=standings(table),
        winners=night_winners(table),
        champions=champions,
        results=results,
        promos=book.promos.get(table.session.number, ()),
        call_outs=call_outs(book, table.session.number),
    )


def _first_ending() -> QuerySet[Edit, Any]:
    endings = Edit.live.filter(model="session", row=Blank("session"), field="ended")
    return endings.order_by("id").values_list("entry_id", "entry__revision")[:1]


_ENDING = Prepared(_first_ending)


def _belts_in_play(book: Book, session: Session) -> list[Lineage]:
    """A belt that was added or retired after a night ended changes nothing about it."""
    endings = _ENDING.rows(session=session.pk) if session.ended else []
    if not endings:
        return [line for line in book.lineages if not line.belt.retired]
    [(entry_id, revision)] = endings
    end = place(session.date, session.number, revision * POSITION_GAP)
    in_play = []
    for line in book.lineages:
        existed = line.belt.entry_id < entry_id or line.at_end_of(session)
        if existed and not line.retired_at(end):
            in_play.append(line)
    return in_play


def _belt_story(table: Table, reign: Reign | None) -> Prose:
    if reign is None:
        return say("No champion on record")
    tonight = table.session.number
    is_new = reign.session_number == tonight
    if reign.wrestler is None:
        return say("Vacated {}", _when(reign)) if is_new else say("Still vacant")
    defences = reign.defences_in(tonight)
    if is_new:
        how = say("beat {}", beaten_by(reign)) if reign.beat else "awarded"
        since = f"; {counted(defences, 'defence')}" if defences else ""
        return say("New: {} {}{}", how, _when(reign), since)
    if defences:
        return say("Retained: {} tonight", counted(defences, "defence"))
    if table.holder(reign.wrestler):
        return say("Retained: no defence tonight")
    return say("Dormant: not on a roster")


def _when(reign: Reign) -> str:
    if reign.round_number is None:
        return "after the session"
    return f"in round {reign.round_number}" if reign.round_number else "in the draft"
