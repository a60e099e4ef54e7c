"""A session summed up, for its page and its printed sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from league.models import Belt, Edit, Payment, Placement, Session
from league.phrases import counted
from league.records.history.book import Book, ChallengeLine, open_book
from league.records.history.prose import Mention, Prose, say
from league.records.order import POSITION_GAP, place
from league.records.play.effects import load_uses
from league.records.play.happenings import PlotPlayed, load_plots_played
from league.records.play.results import Result, best_rated
from league.records.play.standings import Standing, night_winners, standings
from league.records.play.table import Seated, Table
from league.records.titles.lineage import Lineage, Reign


@dataclass(frozen=True)
class ChampionLine:
    belt: Belt
    reign: Reign | None
    words: Prose

    @property
    def story(self) -> str:
        return str(self.words)


@dataclass(frozen=True)
class ResultLine:
    result: Result
    belts_won: list[str]
    decided_by: str = ""


@dataclass(frozen=True)
class Night:
    table: Table
    standings: list[Standing]
    winners: list[Seated]
    champions: list[ChampionLine]
    results: list[ResultLine]
    promos: Sequence[ChallengeLine] = ()

    @property
    def why_no_winner(self) -> str:
        return "No goal was met" if self.table.session.win_by == "goals" else "The piles were not counted"

    @cached_property
    def match_of_the_night(self) -> Result | None:
        return best_rated(self.table.results)

    @property
    def any_carried(self) -> bool:
        return any(row.carried for row in self.standings)

    @property
    def any_from_cards(self) -> bool:
        return any(line.kind == Payment.Kind.EFFECT for row in self.standings for line in row.player.ledger)

    @cached_property
    def plots_played(self) -> list[PlotPlayed]:
        return load_plots_played(self.table, load_uses(self.table))

    @cached_property
    def stickers(self) -> list[Placement]:
        placed = Placement.live.filter(session=self.table.session).select_related("sticker", "card")
        return list(placed.order_by("position", "id"))


def load_night(table: Table, book: Book | None = None) -> Night:
    book = book or open_book(table.campaign)
    champions = []
    for lineage in _belts_in_play(book, table.session):
        reign = lineage.at_end_of(table.session)
        held = reign if reign and reign.wrestler else None
        champions.append(ChampionLine(lineage.belt, held, _story(table, reign)))
    return Night(
        table=table,
        standings=standings(table),
        winners=night_winners(table),
        champions=champions,
        results=[
            ResultLine(r, [belt.name for belt in book.belts_won.get(r.id, ())], book.deciders.get(r.id, ""))
            for r in table.results
        ],
        promos=book.promos.get(table.session.number, ()),
    )


def _belts_in_play(book: Book, session: Session) -> list[Lineage]:
    """A belt that was added or retired after a night ended changes nothing about that night."""
    endings = Edit.live.filter(model="session", row=session.pk, field="ended").select_related("entry")
    if (ending := endings.first() if session.ended else None) is None:
        return [line for line in book.lineages if not line.belt.retired]
    end = place(session.date, session.number, ending.entry.revision * POSITION_GAP)
    return [
        line
        for line in book.lineages
        if not line.retired_at(end) and (line.belt.entry_id < ending.entry_id or line.at_end_of(session))
    ]


def _story(table: Table, reign: Reign | None) -> Prose:
    if reign is None:
        return say("No champion on record")
    tonight = table.session.number
    when = {None: "after the session", 0: "in the draft"}.get(
        reign.round_number, f"in round {reign.round_number}"
    )
    if reign.wrestler is None:
        return say("Vacated {}", when) if reign.session_number == tonight else say("Still vacant")
    defences = sum(session == tonight for _, session, _ in reign.defended_at)
    if reign.session_number == tonight:
        how = say("beat {}", Mention("card", reign.beat.id, reign.beat_name)) if reign.beat else "awarded"
        return say("New: {} {}{}", how, when, f"; {counted(defences, 'defence')}" if defences else "")
    if defences:
        return say("Retained: {} tonight", counted(defences, "defence"))
    return say("Retained: no defence tonight" if table.holder(reign.wrestler) else "Dormant: not on a roster")
