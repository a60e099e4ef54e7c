"""What cards paid in later matches, read again through the engine once something earlier has changed.

A payment follows only if the engine, asked about the records as they were, gives just what was stored.
Any other was the players' doing. So a night is asked about before anything in it is rewritten.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from math import inf

from django.db.models import F

from league.cards.queries.catalogue import Catalogue
from league.corrections.actions.amendments import write_card_payments
from league.corrections.actions.following import write_kept, write_piles
from league.corrections.proposals.recorded import ANYTHING_EARLIER, EARLIER_PAYMENTS, Recorded, could_follow
from league.corrections.queries.belt_records import BeltRecords, Bout
from league.corrections.queries.following import BeltRewrites, GoingIn
from league.journal.actions.entries import EntryWriter
from league.journal.queries.order import Moment
from league.models import Campaign, GoalKind, Match, Seat, Session
from league.prepared import Blank, Prepared
from league.sides import winner_first
from league.table.queries.moments import effects_edited_since, restore_effects, wound_back
from league.table.queries.table import Table, load_table
from league.titles.queries.champions import HeldBelt

_MATCHES = Prepared(
    lambda: (
        Match.live.filter(session=Blank("session"), with_effects=True)
        .annotate(revision=F("entry__revision"))
        .select_related("round")
        .order_by("position", "id")
    )
)


class LaterPayments:
    def __init__(self, campaign: Campaign, before: BeltRecords, *, keep: bool) -> None:
        self._campaign, self._before, self._keep = campaign, before, keep
        # By session id, each night whose cash or goals may have changed, as it was.
        self.tables_before: dict[int, Table] = {}
        # Some payment follows, or would if it were not kept.
        self.reach_later = False
        # The ids of the sessions whose cash or results have changed.
        self._altered: set[int] = set()
        # By match id, for those to read again: the keys of the effects that the players overrode.
        self._overridden: dict[int, set[str]] = {}
        # By match id: the kinds of test that now have another answer in it.
        self._reached: dict[int, set[str]] = defaultdict(set)
        # No card's effects have been edited after this revision.
        self._unedited_since: float = inf

    def before_altering(self, night: Session, position: int | None) -> None:
        table = self.tables_before[night.pk] = load_table(self._campaign, night)
        if position is not None:
            self._altered.add(night.pk)
            later = [match for match in _MATCHES.objects(session=night.pk) if match.position > position]
            self._ask_about(table, later, ANYTHING_EARLIER)

    def follow(self, writer: EntryWriter, belts: BeltRewrites, catalogue: Catalogue) -> None:
        """Call it before the belts are rewritten. The catalogue is as the change has left it."""
        aiming = Seat.live.filter(campaign=self._campaign, goal_kind=GoalKind.BELT)
        rewritten = belts.nights | {award.session_id for award in belts.flipped}
        judged = rewritten & set(aiming.values_list("session_id", flat=True))
        reached = set(self._altered)
        for bout, tests in [*belts.reached.items(), *_lost_under_another_name(self._before, catalogue)]:
            self._reached[bout.id] |= tests
            reached.add(bout.session_id)
        for night in Session.live.filter(pk__in=reached | judged):
            table = load_table(self._campaign, night)
            if night.pk in judged:
                self.tables_before.setdefault(night.pk, table)
            if night.pk in reached:
                self._follow_night(writer, table, belts)

    def _follow_night(self, writer: EntryWriter, table: Table, belts: BeltRewrites) -> None:
        night, matches = table.session, _MATCHES.objects(session=table.session.pk)
        if night.pk in self._altered:
            table = self._with_piles(writer, table)
        for index, match in enumerate(matches):
            if match.pk in self._reached and night.pk not in self._altered:
                self._ask_about(table, [match], set())
            if (overridden := self._overridden.get(match.pk)) is None:
                continue
            going_in = belts.going_in.get(match.pk) or self._as_it_was(match)
            recorded = _recorded(self._table_at(table, match), match, going_in)
            proposal = recorded.following(overridden)
            changed = recorded.differences(proposal)
            self.reach_later |= bool(changed)
            write_kept(writer, match, recorded.carriers(overridden.union(changed if self._keep else ())))
            if self._keep or not changed:
                continue
            if night.pk not in self._altered:
                self._altered.add(night.pk)
                self.tables_before.setdefault(night.pk, table)
                self._ask_about(table, matches[index + 1 :], EARLIER_PAYMENTS)
            writer.moment = Moment(night, match.round, match.position)
            write_card_payments(writer, recorded.table, match, proposal)
            table = self._with_piles(writer, load_table(self._campaign, night, catalogue=table.catalogue))

    def _with_piles(self, writer: EntryWriter, table: Table) -> Table:
        """Makes up the piles that were counted later that night, and gives the table as it then is."""
        if write_piles(writer, self.tables_before[table.session.pk], table):
            return load_table(self._campaign, table.session, catalogue=table.catalogue)
        return table

    def _ask_about(self, table: Table, matches: Sequence[Match], changed: Set[str]) -> None:
        """Notes what the players overrode, in those of the matches whose cards could tell what has changed."""
        for match in matches:
            then = self._table_at(table, match)
            if could_follow(then, match, changed | self._reached.get(match.pk, set())):
                recorded = _recorded(
                    self._with_losers_of_the_time(then, match), match, self._as_it_was(match)
                )
                self._overridden[match.pk] = recorded.overridden()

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
        assert match.round
        then, revision = wound_back(table, match.round, match.position), vars(match)["revision"]
        # Asking takes as long as the campaign is old, so it is not asked again for a later entry.
        if revision < self._unedited_since:
            if effects_edited_since(self._campaign, revision):
                restore_effects(then, match)
            else:
                self._unedited_since = revision
        return then

    def _as_it_was(self, match: Match) -> GoingIn:
        return GoingIn.at(*self._before.stored_holders[match.pk])


def _recorded(table: Table, match: Match, going_in: GoingIn) -> Recorded:
    """The match, at a table with those belts. One in other hands is out of play, as far as its cards can tell."""
    cards = table.catalogue.cards
    winner, loser = winner_first(match.winner, cards[match.red_id], cards[match.blue_id])
    champions = {"winner": winner, "loser": loser}
    belts = [
        HeldBelt(belt_id, "", retired=holder == "another", holder=champions.get(holder))
        for belt_id, holder in going_in.holders.items()
    ]
    return Recorded(replace(table, belts=belts), match, going_in.terms)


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
