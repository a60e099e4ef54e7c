"""What cards paid in later matches, read again through the engine once something earlier has changed.

A payment follows only if the engine, asked about the records as they were, gives just what was stored.
Any other was the players' doing. So a match is asked about at its night's table as that was loaded.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import replace
from functools import cache
from itertools import chain
from math import inf

from django.db.models import F

from league.cards.queries.catalogue import Catalogue, load_catalogue
from league.corrections.actions.amendments import write_card_payments
from league.corrections.actions.following import write_kept, write_piles
from league.corrections.proposals.recorded import ANYTHING_EARLIER, Recorded, payments_hang_on
from league.corrections.queries.belt_records import BeltRecords, Bout
from league.corrections.queries.following import BeltRewrites, GoingIn
from league.corrections.queries.results import StoredMatch, load_stored
from league.journal.actions.entries import EntryWriter
from league.journal.queries.order import Moment
from league.matches.proposals.reading import limited_uses, may_collect
from league.models import Campaign, Card, GoalKind, Match, Payment, Placement, Seat, Session
from league.prepared import Blank, Prepared
from league.sides import winner_first
from league.table.queries.moments import effects_edited_since, restore_effects, wound_back
from league.table.queries.results import Result
from league.table.queries.table import Seated, Table, extended, load_table
from league.titles.queries.champions import HeldBelt

# Some of `ANYTHING_EARLIER`, and the ids of single cards whose limits are now spent or free.
_Changed = Set[str | int]
_MATCH = Prepared(lambda: Match.live.filter(pk=Blank("match")).select_related("round", "entry"))


class LaterPayments:
    def __init__(self, campaign: Campaign, before: BeltRecords, *, keep: bool) -> None:
        self._campaign, self._before, self._keep = campaign, before, keep
        # By session id, each night whose cash or goals may have changed, as it was.
        self.tables_before: dict[int, Table] = {}
        # Some payment follows, or would if it were not kept.
        self.reach_later = False
        # The ids of the sessions whose cash or results the change itself alters.
        self._altered: set[int] = set()
        # By match id, for those to read again: their rows, and the keys of the effects overridden.
        self._asked: dict[int, tuple[StoredMatch, set[str]]] = {}
        # By match id: the kinds of test that now have another answer in it.
        self._reached: dict[int, set[str]] = defaultdict(set)
        # Not known until the change has been made.
        self._belts: BeltRewrites | None = None
        # The ids of sessions whose cards were, in every match, as their table has them.
        self._same_cards: set[int] = set()
        # No card's effects have been edited after this revision.
        self._unedited_since: float = inf
        # The last table to be wound back, the match's id, and what came of it.
        self._wound: tuple[Table, int, Table] | None = None
        self._hang_on = cache(payments_hang_on)

    def before_altering(self, night: Session, position: int | None) -> None:
        table = self.tables_before[night.pk] = load_table(self._campaign, night)
        if position is not None:
            self._altered.add(night.pk)
            for result in table.results:
                if result.position > position:
                    self._ask_about(table, result, ANYTHING_EARLIER)

    def follow(self, writer: EntryWriter, belts: BeltRewrites, catalogue: Catalogue) -> list[Table]:
        """Gives the nights of `tables_before` as they now are, in order.

        Call it before the belts are rewritten. The catalogue is as the change has left it.
        """
        self._belts, self._unedited_since = belts, inf
        aiming = Seat.live.filter(campaign=self._campaign, goal_kind=GoalKind.BELT)
        rewritten = belts.nights | {award.session_id for award in belts.flipped}
        judged = rewritten & set(aiming.values_list("session_id", flat=True))
        reached = set(self._altered)
        for bout, tests in [*belts.reached.items(), *_lost_under_another_name(self._before, catalogue)]:
            self._reached[bout.id] |= tests
            reached.add(bout.session_id)
        tables = []
        for table in self._tables({*reached, *judged, *self.tables_before}):
            if (pk := table.session.pk) in judged:
                self.tables_before.setdefault(pk, table)
            now = self._follow_night(writer, table, belts) if pk in reached else table
            if pk in self.tables_before:
                tables.append(now)
        return tables

    def _tables(self, session_ids: Set[int | None]) -> Iterator[Table]:
        """In order. Nights with no sticker placed between them share a catalogue."""
        placed = Placement.live.filter(session__campaign=self._campaign)
        stickered = sorted(set(placed.values_list("session__date", "session__number")))
        catalogues: dict[int, Catalogue] = {}
        nights = Session.live.filter(pk__in=session_ids).annotate(revision=F("entry__revision"))
        for night in nights.order_by("date", "number"):
            when = night.date, night.number
            if (stage := bisect_right(stickered, when)) not in catalogues:
                catalogues[stage] = load_catalogue(self._campaign, as_of=night)
            if when not in stickered and not self._edited_since(night.revision):
                self._same_cards.add(night.pk)
            yield load_table(self._campaign, night, catalogue=catalogues[stage], with_belts=False)

    def _follow_night(self, writer: EntryWriter, was: Table, belts: BeltRewrites) -> Table:
        night, was = was.session, replace(was, limited_uses=limited_uses(was))
        all_asked = night.pk in self._altered
        table = self._with_piles(writer, was) if all_asked else was
        for result in was.results:
            if not all_asked:
                self._ask_about(was, result, _what_differs(was, table, result))
            if result.id not in self._asked:
                continue
            stored, overridden = self._asked.pop(result.id)
            match = stored.match
            going_in = belts.going_in.get(match.pk) or self._as_it_was(match.pk)
            recorded = _recorded(self._table_at(table, match), stored, going_in)
            proposal = recorded.following(overridden)
            changed = recorded.differences(proposal)
            self.reach_later |= bool(changed)
            write_kept(writer, match, recorded.carriers(overridden.union(changed if self._keep else ())))
            if self._keep or not changed:
                continue
            self.tables_before.setdefault(night.pk, was)
            writer.moment = Moment(night, match.round, match.position)
            write_card_payments(writer, recorded.table, stored, proposal)
            table = self._with_piles(writer, _with_cash_read_again(table))
        return table

    def _with_piles(self, writer: EntryWriter, table: Table) -> Table:
        """Makes up the piles that were counted later that night, and gives the table as it then is."""
        moved = write_piles(writer, self.tables_before[table.session.pk], table)
        return _with_cash_read_again(table) if moved else table

    def _ask_about(self, table: Table, result: Result, changed: _Changed) -> None:
        """Notes what the players overrode in the match, if its cards could tell what has changed."""
        if self._could_tell(table, result, changed | self._reached.get(result.id, set())):
            (match,) = _MATCH.objects(match=result.id)
            then = self._with_losers_of_the_time(self._table_at(table, match), match)
            stored = load_stored(match, table.catalogue)
            if self._edited_since(match.entry.revision):
                restore_effects(then, match, stored.plots)
            recorded = _recorded(then, stored, self._as_it_was(match.pk))
            self._asked[match.pk] = stored, recorded.overridden()

    def _could_tell(self, table: Table, result: Result, changed: _Changed) -> bool:
        bout, _ = self._before.stored_holders.get(result.id, (None, None))
        if not (changed and bout and bout.with_effects):
            return False
        cards = table.catalogue.cards
        has_moved = result.event_id and cards[result.event_id].city != result.city
        if has_moved or table.session.pk not in self._same_cards:
            cards = self._table_at(table, _MATCH.objects(match=result.id)[0]).catalogue.cards
        failing: frozenset[str] = frozenset()
        if self._belts:
            was = self._as_it_was(result.id)
            failing = was.failing_tests() & self._belts.going_in.get(result.id, was).failing_tests()
        event = cards.get(result.event_id or 0)
        territories = [move.card.id for move in table.moves if move.card.kind == Card.Kind.TERRITORY]
        for pk in filter(None, [result.red_id, result.blue_id, result.event_id, *territories]):
            if self._hang_on(cards[pk], failing).isdisjoint(changed):
                continue
            if pk not in territories or may_collect(cards[pk], event) or _paid_in(table, result, pk):
                return True
        return False

    def _with_losers_of_the_time(self, table: Table, match: Match) -> Table:
        """A loss under a name that this change merges was somebody else's."""
        if "has_lost" not in self._reached.get(match.pk, ()):
            return table
        cards, results = self._before.catalogue.cards, []
        for result in table.results:
            is_theirs = result.winner and cards[result.loser_id] in (
                cards[match.red_id],
                cards[match.blue_id],
            )
            results.append(result if is_theirs else replace(result, winner=""))
        return replace(table, results=results)

    def _table_at(self, table: Table, match: Match) -> Table:
        if self._wound and self._wound[0] is table and self._wound[1] == match.pk:
            return self._wound[2]
        assert match.round
        then = wound_back(table, match.round, match.position)
        if self._edited_since(match.entry.revision):
            restore_effects(then, match)
        self._wound = table, match.pk, then
        return then

    def _edited_since(self, revision: int) -> bool:
        """Asking takes as long as the campaign is old, so it is not asked again for a later entry."""
        if revision < self._unedited_since and not effects_edited_since(self._campaign, revision):
            self._unedited_since = revision
        return revision < self._unedited_since

    def _as_it_was(self, match_id: int) -> GoingIn:
        return GoingIn.at(*self._before.stored_holders[match_id])


def _paid_in(table: Table, result: Result, territory_id: int) -> bool:
    """A sheet can have a territory collect outside its cities, and those may have been edited since."""
    family = table.catalogue.card_family(territory_id)
    lines = chain.from_iterable(player.ledger for player in table.seats.values())
    return any(line.match_id == result.id and line.card_id in family for line in lines)


def _with_cash_read_again(table: Table) -> Table:
    seats = {pk: replace(player, ledger=[]) for pk, player in table.seats.items()}
    picks = [pick for pick in table.picks if pick.card]
    uses = limited_uses(replace(table, limited_uses=None))
    return extended(replace(table, seats=seats, picks=picks, limited_uses=uses), payment=0)


def _what_differs(was: Table, now: Table, result: Result) -> _Changed:
    """What the night's earlier payments have changed going into that match."""
    if now is was:
        return set()
    cards, found = was.catalogue.cards, set[str | int]()
    for use in set(limited_uses(was)) ^ set(limited_uses(now)):
        if use.card_id and use.position < result.position:
            found.add(cards[use.card_id].id)
    before, after = _cash_going_in(was, result), _cash_going_in(now, result)
    red, blue = was.seated(result.red_player_id).id, was.seated(result.blue_player_id).id
    if len({(cash[red] > cash[blue], cash[red] < cash[blue]) for cash in (before, after)}) > 1:
        found |= {"richer", "poorer"}
    for player in was.seats.values():
        if before[player.id] != after[player.id]:
            found.add("richest")
            if min(before[player.id], after[player.id]) + _worst_takings(player, result) <= 0:
                found.add("shortfall")
    return found


def _cash_going_in(table: Table, result: Result) -> dict[int, int]:
    cash = {}
    for player in table.seats.values():
        cash[player.id] = sum(line.amount for line in player.ledger if line.position < result.position)
    return cash


def _worst_takings(player: Seated, result: Result) -> int:
    """From that match, if they paid for its effects before they collected from any."""
    own = [line for line in player.ledger if line.match_id == result.id]
    return sum(line.amount for line in own if line.amount < 0 or line.kind != Payment.Kind.EFFECT)


def _recorded(table: Table, stored: StoredMatch, going_in: GoingIn) -> Recorded:
    """The match, at a table with those belts. One in other hands is out of play, as far as its cards can tell."""
    cards, match = table.catalogue.cards, stored.match
    winner, loser = winner_first(match.winner, cards[match.red_id], cards[match.blue_id])
    champions = {"winner": winner, "loser": loser}
    belts = [
        HeldBelt(belt_id, "", retired=holder == "another", holder=champions.get(holder))
        for belt_id, holder in going_in.holders.items()
    ]
    return Recorded(replace(table, belts=belts), stored, going_in.terms)


def _lost_under_another_name(before: BeltRecords, now: Catalogue) -> Iterator[tuple[Bout, set[str]]]:
    """The matches of a wrestler whom a merge makes one with an earlier loser of that night."""
    cards = now.cards
    if all(cards[card.id].id == card.id for card in before.catalogue.faces()):
        return
    losers: dict[int, set[int]] = defaultdict(set)
    for bout, _ in before.stored_holders.values():
        wrestlers = {bout.winner.id, bout.loser.id}
        others = losers[bout.session_id] - wrestlers
        if {cards[pk] for pk in others} & {cards[pk] for pk in wrestlers}:
            yield bout, {"has_lost"}
        if bout.decided:
            losers[bout.session_id].add(bout.loser.id)
