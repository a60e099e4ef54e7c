"""One session as it stands: what the table screen shows and every proposal reasons from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from league.cards.queries.catalogue import CardFace, Catalogue, load_catalogue
from league.journal.queries.order import Moment, being_played
from league.models import (
    Booking,
    Campaign,
    Card,
    EffectUse,
    GoalKind,
    Holding,
    Match,
    Payment,
    PendingMatch,
    Round,
    Seat,
    Session,
)
from league.prepared import Blank, Prepared
from league.table.queries.results import COLUMNS_WITHIN_SESSION, Result, managers_in
from league.titles.queries.champions import HeldBelt, load_belts, load_belts_won_in


class CardMove(NamedTuple):
    card: CardFace
    # None when the card left play.
    player_id: int | None
    how: str
    position: int


class LedgerLine(NamedTuple):
    player_id: int
    amount: int
    kind: str
    reason: str
    round_number: int | None
    position: int
    match_id: int | None
    card_id: int | None = None


@dataclass(eq=False)
class Seated:
    """A player at the table. `id` is the player's."""

    id: int
    name: str
    seat: Seat
    ledger: list[LedgerLine] = field(default_factory=list)

    @property
    def cash(self) -> int:
        return sum(line.amount for line in self.ledger)

    @property
    def carried(self) -> int:
        return sum(line.amount for line in self.ledger if line.kind == Payment.Kind.CARRIED)

    @property
    def present(self) -> bool:
        return self.seat.left_in is None

    @property
    def computer(self) -> bool:
        return self.seat.computer


@dataclass(frozen=True)
class Pick:
    """One pick of the draft: a card, or a stack of that many dollars."""

    position: int
    player_id: int
    card: CardFace | None
    money: int | None


@dataclass(frozen=True)
class Table:
    """A session at its latest round. `seats` is by player id, and `holders` is player ids by card id."""

    campaign: Campaign
    session: Session
    round: Round
    catalogue: Catalogue
    seats: dict[int, Seated]
    holders: dict[int, int]
    picks: list[Pick]
    belts: list[HeldBelt]
    results: list[Result]
    moves: list[CardMove] = field(default_factory=list)
    # Ids of the results that were begun as extra matches.
    extras: set[int] = field(default_factory=set)
    # Belt ids by player id. Read only when somebody's goal is a belt.
    belts_won: dict[int, set[int]] = field(default_factory=dict)
    # Tonight's uses of limited effects, if somebody has read them ahead.
    limited_uses: list[EffectUse] | None = None

    @property
    def moment(self) -> Moment:
        """Where in the order of play the next thing done at this table goes."""
        return Moment(self.session, self.round)

    @property
    def drafting(self) -> bool:
        return self.round.number == Round.DRAFT

    @cached_property
    def players(self) -> list[Seated]:
        """Those still at the table, in seat order."""
        return [player for player in self.seats.values() if player.present]

    @cached_property
    def turn_groups(self) -> list[list[Seated]]:
        """Poorest first. Whoever joined after the round began goes last."""
        waiting = {player.seat.number: player for player in self.players}
        groups = []
        for numbers in self.round.turn_order:
            if group := [waiting.pop(number) for number in numbers if number in waiting]:
                groups.append(group)
        return groups + [[player] for player in waiting.values()]

    @cached_property
    def round_results(self) -> list[Result]:
        return [result for result in self.results if result.round_number == self.round.number]

    @cached_property
    def regular_results(self) -> list[Result]:
        """This round's, without its extra matches."""
        return [result for result in self.round_results if result.id not in self.extras]

    @cached_property
    def regular_matches(self) -> int:
        """One a player. Somebody who sits down when the others have played theirs does not reopen the round."""
        began = set().union(*self.round.turn_order)
        late = {player.id for player in self.players if player.seat.number not in began}
        others = len(self.players) - len(late)
        others_have_played = 0 < others <= len(self.regular_results)
        if others_have_played and late.isdisjoint(managers_in(self.regular_results, self.catalogue)):
            return others
        return len(self.players)

    @cached_property
    def matches_due(self) -> int:
        """The regular matches, less those that were skipped, and the extra ones played so far."""
        # Counted by the query that reads the round.
        skipped: int = getattr(self.round, "skipped", None) or 0
        # An event that is skipped because its player has left is one match fewer, not two.
        booked = max(self.regular_matches, sum(map(len, self.round.turn_order)))
        extra = len(self.round_results) - len(self.regular_results)
        return min(self.regular_matches, booked - skipped) + extra

    @property
    def may_have_a_pending_match(self) -> bool:
        """Known from the query that read the round, so that a scorebook night need not look for one."""
        return bool(getattr(self.round, "assisted", True))

    @property
    def matches_by_round(self) -> list[int]:
        """From the draft, which has none, to this round."""
        numbers = [result.round_number for result in self.results]
        return [numbers.count(number) for number in range(self.round.number + 1)]

    @property
    def matches_left(self) -> int:
        return max(self.matches_due - len(self.round_results), 0)

    @property
    def vacant_belts(self) -> list[HeldBelt]:
        return [belt for belt in self.belts if belt.holder is None and not belt.retired]

    @property
    def all_belts_vacant(self) -> bool:
        in_use = [belt for belt in self.belts if not belt.retired]
        return bool(in_use) and all(belt.holder is None for belt in in_use)

    @cached_property
    def computers(self) -> list[Seated]:
        """The seats that move by themselves. With the assistant off, people record for them."""
        return [player for player in self.players if player.computer and self.campaign.assistant]

    @cached_property
    def people(self) -> list[Seated]:
        """The players who make their own moves."""
        return [player for player in self.players if player not in self.computers]

    def seated(self, player_id: int) -> Seated:
        """By an id as stored, which may have been merged since."""
        return self.seats[self.catalogue.players[player_id].id]

    def holder(self, card: CardFace) -> Seated | None:
        return self.seats.get(self.holders.get(card.id, 0))

    @cached_property
    def _in_play(self) -> list[CardFace]:
        return [card for pk, card in self.catalogue.cards.items() if pk in self.holders]

    def held(self, kind: str, by: Seated | None = None) -> list[CardFace]:
        """The cards of that kind that a player holds, or that anybody does."""
        cards = [card for card in self._in_play if card.kind == kind]
        return [card for card in cards if self.holders[card.id] == by.id] if by else cards

    def unheld(self, kind: str) -> list[CardFace]:
        return [card for card in self.catalogue.deck(kind) if card.id not in self.holders]

    def roster(self, player: Seated) -> list[CardFace]:
        return self.held(Card.Kind.WRESTLER, player)

    def belts_of(self, wrestler: CardFace) -> list[HeldBelt]:
        """Those that they hold, apart from retired ones."""
        return [
            belt for belt in self.belts if belt.holder and belt.holder.id == wrestler.id and not belt.retired
        ]


@dataclass(frozen=True)
class Scene:
    """The cards and belts as they are now, with the table if a session is being played."""

    campaign: Campaign
    table: Table | None
    catalogue: Catalogue
    belts: list[HeldBelt]


def _latest_round(of_session: Q) -> QuerySet[Round]:
    scratched = Booking.live.filter(round=OuterRef("pk"), scratched=True).order_by().values("round")
    skipped = Subquery(scratched.annotate(count=Count("pk")).values("count"))
    assisted = Exists(PendingMatch.objects.filter(round=OuterRef("pk")))
    return Round.live.filter(of_session).annotate(skipped=skipped, assisted=assisted).order_by("-number")[:1]


_TONIGHT = Q(session=Blank("session"))

_SEATS = Prepared(lambda: Seat.live.filter(_TONIGHT).order_by("number"))
_LATEST_ROUND = Prepared(lambda: _latest_round(_TONIGHT))
_OPEN_ROUND = Prepared(
    lambda: _latest_round(Q(session=Subquery(being_played().values("pk")))).select_related("session")
)
_PAYMENTS = Prepared(
    lambda: (
        Payment.live.filter(_TONIGHT, id__gte=Blank("first"))
        .order_by("position", "id")
        .values_list(
            "player_id", "amount", "kind", "reason", "round__number", "position", "match_id", "card_id"
        )
    )
)
_RESULTS = Prepared(
    lambda: (
        Match.live.filter(_TONIGHT, id__gte=Blank("first"))
        .order_by("position", "id")
        .values_list("id", "pending__extra", *COLUMNS_WITHIN_SESSION)
    )
)

_HOLDINGS = Prepared(
    lambda: (
        Holding.live.filter(_TONIGHT, id__gte=Blank("first"))
        .order_by("position", "id")
        .values_list("card_id", "player_id", "how", "position")
    )
)


def open_table(campaign: Campaign) -> Table | None:
    """The session being played."""
    for round_ in _OPEN_ROUND.objects(campaign=campaign.pk):
        return _table(campaign, round_, load_catalogue(campaign, as_of=round_.session))
    return None


def load_scene(campaign: Campaign) -> Scene:
    if table := open_table(campaign):
        return Scene(campaign, table, table.catalogue, table.belts)
    catalogue = load_catalogue(campaign)
    return Scene(campaign, None, catalogue, load_belts(campaign, catalogue))


def load_table(
    campaign: Campaign, session: Session, *, catalogue: Catalogue | None = None, with_belts: bool = True
) -> Table:
    """A caller that needs no stickers can lend a catalogue that it has read already."""
    catalogue = catalogue or load_catalogue(campaign, as_of=session)
    return _table(campaign, latest_round(session), catalogue, with_belts=with_belts)


def latest_round(session: Session) -> Round:
    round_ = _LATEST_ROUND.objects(session=session.pk)[0]
    round_.session = session
    return round_


def load_seats(session: Session) -> list[Seat]:
    """In draft order, those of players who have left included."""
    return _SEATS.objects(session=session.pk)


def _table(campaign: Campaign, round_: Round, catalogue: Catalogue, *, with_belts: bool = True) -> Table:
    session = round_.session
    seats: dict[int, Seated] = {}
    for seat in load_seats(session):
        person = catalogue.players[seat.player_id]
        seats.setdefault(person.id, Seated(person.id, person.name, seat))
    belts = load_belts(campaign, catalogue, as_of=session) if with_belts else []
    bare = Table(campaign, session, round_, catalogue, seats, holders={}, picks=[], belts=belts, results=[])
    return extended(with_belts_won(bare), payment=0, holding=0, match=0)


def with_belts_won(table: Table) -> Table:
    """With `belts_won` read afresh, if somebody's goal is a belt."""
    if not any(player.seat.goal_kind == GoalKind.BELT for player in table.seats.values()):
        return table
    won = load_belts_won_in(table.session, table.catalogue)
    return replace(table, belts_won={player_id: belts for (_, player_id), belts in won.items()})


def extended(
    table: Table, *, payment: int | None = None, holding: int | None = None, match: int | None = None
) -> Table:
    """With the session's rows from each of those ids on. It adds to the given table's lists."""
    session, catalogue, holders = table.session, table.catalogue, table.holders
    if payment is not None:
        for player_id, *rest in _PAYMENTS.rows(session=session.pk, first=payment):
            line = LedgerLine(catalogue.players[player_id].id, *rest)
            table.seats[line.player_id].ledger.append(line)
            if line.kind == Payment.Kind.DRAFT:
                table.picks.append(Pick(line.position, line.player_id, None, line.amount))
    if holding is not None:
        for move in load_moves(session, catalogue, first=holding):
            table.moves.append(move)
            if move.how == Holding.How.DRAFTED and move.player_id:
                table.picks.append(Pick(move.position, move.player_id, move.card, None))
        holders = card_holders(table.moves)
    if match is not None:
        for pk, extra, *rest in _RESULTS.rows(session=session.pk, first=match):
            table.results.append(Result(pk, session.pk, session.number, session.date, *rest))
            if extra:
                table.extras.add(pk)
    table.picks.sort(key=lambda pick: pick.position)
    return replace(table, holders=holders)


def load_moves(session: Session, catalogue: Catalogue, *, first: int = 0) -> list[CardMove]:
    """In the order of play, with merges followed. `first` is the lowest id wanted."""
    moves = []
    for card_id, player_id, how, position in _HOLDINGS.rows(session=session.pk, first=first):
        holder_id = catalogue.players[player_id].id if player_id else None
        moves.append(CardMove(catalogue.cards[card_id], holder_id, how, position))
    return moves


def card_holders(moves: Iterable[CardMove]) -> dict[int, int]:
    """Player ids by card id, after these moves."""
    latest = {move.card.id: move.player_id for move in moves}
    return {card_id: player_id for card_id, player_id in latest.items() if player_id}
