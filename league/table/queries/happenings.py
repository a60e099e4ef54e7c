"""Everything that happened in one session, in the order of play."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from league.journal.queries.order import POSITION_GAP
from league.models import (
    Campaign,
    Challenge,
    CornerDice,
    Edit,
    EffectUse,
    Happening,
    Holding,
    Match,
    Payment,
    Placement,
    PlotMove,
    Round,
    Seat,
    Session,
    TitleChange,
)
from league.prepared import Blank, Prepared
from league.table.queries.pending import standing_plot_moves
from league.table.queries.table import Seated, Table


def _in_a_session(model: type[Happening]) -> Prepared[Happening]:
    return Prepared(lambda: model.live.filter(session=Blank("session")).order_by("id"))


# In the order that they take when they share a position.
_KINDS: dict[type[Happening], Prepared[Happening]] = {
    model: _in_a_session(model) for model in (Holding, TitleChange, Match, Challenge, Payment, Placement)
}
_DICE = Prepared(lambda: CornerDice.live.filter(match__session=Blank("session")))
_OURS = Q(session=Blank("session"))
_ROUNDS = Prepared(lambda: Round.live.filter(_OURS).values_list("pk", "number"))
_OPENING = Prepared(lambda: Round.live.filter(_OURS, number=Round.DRAFT).values_list("entry_id"))
_SEATS = Prepared(lambda: Seat.live.filter(_OURS).select_related("entry"))


def _departures_and_returns() -> QuerySet[Edit]:
    seats = Seat.live.filter(_OURS).values("pk")
    return Edit.live.filter(model="seat", row__in=seats, field="left_in").select_related("entry")


_DEPARTURES_AND_RETURNS = Prepared(_departures_and_returns)


@dataclass(frozen=True)
class SeatChange:
    """Somebody joined the table after the session began, or left it."""

    player_id: int
    joined: bool


@dataclass(frozen=True)
class Happened:
    # 0 for the draft, and None outside the session.
    round_number: int | None
    what: Match | Challenge | Payment | Holding | Placement | TitleChange | SeatChange | EffectUse
    # What hangs from a match or a challenge.
    payments: list[Payment]
    dice: list[CornerDice]
    belts: list[TitleChange]
    position: int = 0
    uses: list[EffectUse] = field(default_factory=list)


class _Placed(NamedTuple):
    """Something with a place of its own in the order of play. `rank` orders those that share a position."""

    position: int
    rank: int
    pk: int
    round_number: int | None
    what: Any


def load_happenings(
    campaign: Campaign, session: Session | None, uses: Iterable[EffectUse] = ()
) -> list[Happened]:
    """With no session, what happened before the first. Of effects, it has only those `uses`."""
    rounds = dict(_ROUNDS.rows(session=session.pk)) if session else {}
    # By their own model, then the model and the id of what they hang from.
    hanging: dict[tuple[type, type, int], list[Any]] = defaultdict(list)
    placed: list[_Placed] = []
    for rank, model in enumerate(_KINDS, start=1):
        for fact in _facts(campaign, session, model):
            if match_id := getattr(fact, "match_id", None):
                hanging[model, Match, match_id].append(fact)
            elif challenge_id := getattr(fact, "challenge_id", None):
                hanging[model, Challenge, challenge_id].append(fact)
            else:
                placed.append(_Placed(fact.position, rank, fact.pk, rounds.get(fact.round_id), fact))
    if session:
        for rolled in _DICE.objects(session=session.pk):
            hanging[CornerDice, Match, rolled.match_id].append(rolled)
        payments = [row.what for row in placed if isinstance(row.what, Payment)]
        for use in uses:
            if use.match_id:
                hanging[EffectUse, Match, use.match_id].append(use)
            elif not use.pending_id:
                # A plot card played between matches. Its payments also stand by themselves, just after it.
                hanging[Payment, EffectUse, use.pk] = [paid for paid in payments if paid.use_id == use.pk]
                placed.append(_Placed(use.position, 0, use.pk, rounds.get(use.round_id or 0), use))
        placed += _seat_changes(session)
    placed.sort(key=attrgetter("position", "rank", "pk"))
    return [
        Happened(
            round_number,
            what,
            payments=hanging[Payment, type(what), pk],
            dice=hanging[CornerDice, type(what), pk],
            belts=hanging[TitleChange, type(what), pk],
            position=position,
            uses=hanging[EffectUse, type(what), pk],
        )
        for position, _, pk, round_number, what in placed
    ]


def _facts(campaign: Campaign, session: Session | None, model: type[Happening]) -> list[Any]:
    if session:
        facts = _KINDS[model].objects(session=session.pk)
    else:
        facts = list(model.live.filter(campaign=campaign, session=None).order_by("id"))
    for fact in facts:
        fact.campaign, fact.session = campaign, session
    return facts


def opening_entry_id(session: Session) -> int:
    """Of the entry that seated its first players, which in a replaced night is not the session's own."""
    [[entry_id]] = _OPENING.rows(session=session.pk)
    return int(entry_id)


def _seat_changes(session: Session) -> Iterator[_Placed]:
    """A seat has no position, so these take their place from the entries that made them."""
    seats = {seat.pk: seat for seat in _SEATS.objects(session=session.pk)}
    opening = opening_entry_id(session)
    for seat in seats.values():
        if seat.entry_id != opening:
            change = SeatChange(seat.player_id, joined=True)
            yield _Placed(seat.entry.revision * POSITION_GAP, 0, 0, seat.joined_in, change)
    for edit in _DEPARTURES_AND_RETURNS.objects(session=session.pk):
        change = SeatChange(seats[edit.row].player_id, joined=edit.after is None)
        yield _Placed(edit.entry.revision * POSITION_GAP, 0, 0, edit.entry.round_number, change)


@dataclass(frozen=True)
class PlotPlayed:
    round_number: int
    position: int
    player: Seated
    name: str
    # The match that it had an effect in, where that is known.
    match_id: int | None


def load_plots_played(table: Table, uses: list[EffectUse]) -> list[PlotPlayed]:
    """In the order of play. A card may have left a hand, had an effect in a match, or both."""
    rounds = {result.id: result.round_number for result in table.results}
    played = []
    for use in uses:
        if use.plot_id and use.player_id and use.match_id in rounds:
            player = table.seated(use.player_id)
            played.append(PlotPlayed(rounds[use.match_id], use.position, player, use.name, use.match_id))
    in_matches = Counter((plot.round_number, plot.player, plot.name) for plot in played)
    for round_number, position, player_id, name in _played_from_hands(table):
        player = table.seated(player_id)
        if in_matches[round_number, player, name]:
            in_matches[round_number, player, name] -= 1
        else:
            played.append(PlotPlayed(round_number, position, player, name, None))
    return sorted(played, key=lambda plot: plot.position)


def _played_from_hands(table: Table) -> Iterator[tuple[int, int, int, str]]:
    for move in standing_plot_moves(table):
        if move.how == PlotMove.How.PLAYED:
            yield vars(move)["round_number"], move.position, move.player_id, move.plot.name
