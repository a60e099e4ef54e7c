"""What the big screen shows: the session being played, or else the last one."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import QuerySet

from league.cards.queries.catalogue import CardFace, Person
from league.commentary.queries.contenders import Contender, contenders_by_belt
from league.commentary.queries.introduction import Introduction, introduce_pending
from league.commentary.queries.track_record import track_record_of
from league.journal.queries.order import latest_session, open_session
from league.models import Campaign, Card, Challenge, TitleChange
from league.notes.queries import call_outs_of
from league.phrases import listed, ordinal
from league.prepared import Blank, Prepared
from league.record_book.queries.book import Book
from league.record_book.queries.night import ResultLine
from league.record_book.queries.opening import book_at, open_book
from league.table.queries.board import PROMO, Board, Slot, load_board
from league.table.queries.pending import Pending, load_pending
from league.table.queries.results import Result, best_rated, load_deciders_in
from league.table.queries.standings import Standing, night_winners, standings
from league.table.queries.table import Seated, Table, load_table
from league.titles.queries.reigns import Lineage, Reign


@dataclass(frozen=True)
class Promo:
    challenger: Seated | Person
    challenged: Seated | Person
    words: str
    # None until it is answered.
    accepted: bool | None = None
    # A call-out from before the night.
    in_advance: bool = False

    @property
    def players(self) -> set[int]:
        return {self.challenger.id, self.challenged.id}


_ANSWERED = Prepared(
    lambda: (
        Challenge.live.filter(round=Blank("round"))
        .order_by("position", "id")
        .values_list("position", "challenger_id", "challenged_id", PROMO, "accepted")
    )
)


def _standing_promos(table: Table, board: Board) -> list[Promo]:
    """Oldest first, with those that wait for an answer last."""
    promos = _called_out(table)
    for position, by, to, words, accepted in _ANSWERED.rows(round=table.round.pk):
        promo = Promo(table.seated(by), table.seated(to), words, accepted)
        if not _is_spent(promo, table, position):
            promos.append(promo)
    for called in board.callouts:
        if not called.answered and called.slot.is_open:
            promos.append(Promo(called.challenger, called.challenged, called.promo))
    return [promo for promo in promos if promo.words]


def _called_out(table: Table) -> list[Promo]:
    """A call-out from before the night stands until the two meet."""
    met = [_players(table, result) for result in table.results]
    promos = []
    for line in call_outs_of(table.session, table.catalogue):
        promo = Promo(line.challenger, line.challenged, line.promo, in_advance=True)
        if promo.players not in met:
            promos.append(promo)
    return promos


def _players(table: Table, result: Result) -> set[int]:
    return {table.seated(result.red_player_id).id, table.seated(result.blue_player_id).id}


def _is_spent(promo: Promo, table: Table, position: int) -> bool:
    """If accepted, it stands until the two players meet. If declined, until any result."""
    for result in table.round_results:
        players = _players(table, result)
        if result.position > position and (players == promo.players or not promo.accepted):
            return True
    return False


@dataclass(frozen=True)
class Crowning:
    """The newest entry of the session that made a champion who still reigns."""

    revision: int
    # By the belt's name, the senior belt first.
    reigns: dict[str, Reign] = field(default_factory=dict)

    @property
    def belts(self) -> list[str]:
        return list(self.reigns)

    @property
    def reign(self) -> Reign:
        return next(iter(self.reigns.values()))

    @property
    def which_reigns(self) -> str:
        """`second reign`, or `second World reign and first TV reign`."""
        numbers = {belt: ordinal(reign.own_number or 1) for belt, reign in self.reigns.items()}
        if len(numbers) == 1:
            return f"{numbers[self.belts[0]]} reign"
        return listed(f"{number} {belt} reign" for belt, number in numbers.items())


@dataclass(frozen=True)
class NextUp:
    """A match whose wrestlers are not both known. A corner with no player is None."""

    event: CardFace
    red: Seated | None = None
    blue: Seated | None = None


@dataclass(frozen=True)
class Billboard:
    table: Table | None
    titles: list[tuple[Lineage, list[Contender]]]
    standings: list[Standing]
    winners: list[Seated]
    results: list[ResultLine]
    crowning: Crowning | None = None
    booked: list[Slot] = field(default_factory=list)
    # Only once both picks are in: until then they are secret.
    pending: Pending | None = None
    introduction: Introduction | None = None
    next_up: NextUp | None = None
    promo: Promo | None = None
    caught_up: bool = False

    @property
    def last_corners(self) -> list[CardFace]:
        """Of the last result, its winner first."""
        assert self.table
        last = self.results[-1].result
        return [self.table.catalogue.cards[pk] for pk in (last.winner_id, last.loser_id)]

    @property
    def rosters(self) -> list[tuple[Seated, list[CardFace], list[str]]]:
        """Each player's wrestlers, and what else they drafted."""
        assert self.table
        the_rest = defaultdict(list)
        for pick in self.table.picks:
            if not (pick.card and pick.card.kind == Card.Kind.WRESTLER):
                the_rest[pick.player_id].append(pick.card.name if pick.card else f"${pick.money}")
        rosters = []
        for player in self.table.players:
            rosters.append((player, self.table.roster(player), the_rest[player.id]))
        return rosters

    @property
    def match_of_the_night(self) -> Result | None:
        return best_rated(line.result for line in self.results)

    @property
    def winning_rosters(self) -> list[CardFace]:
        assert self.table
        wrestlers = []
        for player in self.winners:
            wrestlers += self.table.roster(player)
        return wrestlers

    @property
    def round_results(self) -> list[ResultLine]:
        number = self.table.round.number if self.table else None
        return [line for line in self.results if line.result.round_number == number]

    @property
    def unbooked(self) -> range:
        """The numbers of the matches to come, at a table that does not use the booking board."""
        if self.table is None or self.table.session.ended:
            return range(0)
        shown = len(self.round_results) + len(self.booked)
        return range(shown + 1, self.table.matches_due + 1)


def load_billboard(campaign: Campaign) -> Billboard:
    """All that the big screen shows."""
    playing = open_session(campaign)
    session = playing or latest_session(campaign)
    table = load_table(campaign, session) if session else None
    book = book_at(table) if table else open_book(campaign)
    titles = [lineage for lineage in book.lineages if not lineage.belt.retired]
    scenes = [(title, contenders_by_belt(book)[title.belt.pk]) for title in titles]
    if table is None:
        return Billboard(None, scenes, [], [], [])
    record = track_record_of(book)
    billboard = Billboard(
        table=table,
        titles=scenes,
        standings=standings(table),
        winners=[] if playing else night_winners(table),
        results=_result_lines(table, book),
        crowning=_crowning(table, book, titles),
        caught_up=record.caught_up,
    )
    if not playing:
        return billboard
    pending, board = load_pending(table), load_board(table)
    promos = _standing_promos(table, board)
    billboard = replace(billboard, booked=[slot for slot in board.slots if not slot.played])
    if pending and pending.picks_are_in:
        in_the_ring = {corner.player.id for corner in (pending.red, pending.blue) if corner.player}
        theirs = [promo for promo in promos if promo.players == in_the_ring]
        introduction = introduce_pending(table, pending, record)
        return replace(billboard, pending=pending, introduction=introduction, promo=_newest(theirs))
    return replace(billboard, next_up=_next_up(table, board, pending), promo=_on_stage(table, promos))


def _result_lines(table: Table, book: Book) -> list[ResultLine]:
    if not table.results:
        return []
    deciders = load_deciders_in(table.session)
    lines = {}
    for result in table.results:
        lines[result.id] = ResultLine(result, [], deciders.get(result.id, ""))
    for lineage in book.lineages:
        for _, reign in lineage.changes_in(book.nights[-1]):
            if reign.match_id in lines:
                lines[reign.match_id].belts_won.append(lineage.belt.name)
    return list(lines.values())


def _newest(promos: list[Promo]) -> Promo | None:
    return promos[-1] if promos else None


def _on_stage(table: Table, promos: list[Promo]) -> Promo | None:
    """The newest made at the table. Before the first result, the call-outs take turns with the picks."""
    called = [promo for promo in promos if promo.in_advance]
    at_the_table = promos[len(called) :]
    if at_the_table or table.results or not called:
        return _newest(at_the_table)
    return called[len(table.picks) % len(called)]


def _next_up(table: Table, board: Board, pending: Pending | None) -> NextUp | None:
    """A result keeps the stage until the next match is begun."""
    # Not the pending match's own players: without a booking, those would say whose wrestler was picked.
    slot = board.slot_of(pending.event) if pending else board.next_up
    if slot and (pending or not table.round_results):
        return NextUp(slot.event, *slot.players)
    return NextUp(pending.event) if pending else None


def _champions_made() -> QuerySet[TitleChange, Any]:
    changes = TitleChange.live.filter(session=Blank("session"), changed_nothing=False)
    in_order = changes.exclude(wrestler=None).order_by("position", "id")
    return in_order.values_list("belt_id", "entry__revision")


_CHAMPIONS_MADE = Prepared(_champions_made)


def _crowning(table: Table, book: Book, titles: list[Lineage]) -> Crowning | None:
    made = _CHAMPIONS_MADE.rows(session=table.session.pk)
    # A later change to a belt replaces an earlier one.
    revisions = {book.catalogue.belt_id(pk): revision for pk, revision in made}
    by_revision: dict[int, Crowning] = {}
    for title in titles:
        revision = revisions.get(title.belt.pk)
        if revision is not None and title.current:
            crowning = by_revision.setdefault(revision, Crowning(revision))
            # One correction can crown different wrestlers.
            if not crowning.reigns or crowning.reign.wrestler is title.current.wrestler:
                crowning.reigns[title.belt.name] = title.current
    return by_revision[max(by_revision)] if by_revision else None
