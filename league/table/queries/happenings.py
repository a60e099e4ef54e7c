"""Everything that happened in one session, in the order of play."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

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
from league.table.queries.table import Seated, Table


def _in_a_session(model: type[Happening]) -> Prepared[Happening]:
    return Prepared(lambda: model.live.filter(session=Blank("session")).order_by("id"))


# In the order that they take when they share a position.
_KINDS = {
    model: _in_a_session(model) for model in (Holding, TitleChange, Match, Challenge, Payment, Placement)
}
_DICE = Prepared(lambda: CornerDice.live.filter(match__session=Blank("session")))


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


def load_happenings(
    campaign: Campaign, session: Session | None, *, position_gap: int = POSITION_GAP
) -> list[Happened]:
    """With no session, what happened before the first. `position_gap` turns an entry's revision into a position."""
    rounds = dict(Round.live.filter(session=session).values_list("pk", "number"))
    hanging: dict[tuple[type, type, int], list[Any]] = defaultdict(list)
    placed: list[tuple[tuple[int, int, int], int | None, Any]] = []
    for rank, (model, query) in enumerate(_KINDS.items(), start=1):
        fact: Any
        for fact in query.objects(session=session.pk) if session else _before_any_session(campaign, model):
            fact.campaign, fact.session = campaign, session
            if match_id := getattr(fact, "match_id", None):
                hanging[model, Match, match_id].append(fact)
            elif challenge_id := getattr(fact, "challenge_id", None):
                hanging[model, Challenge, challenge_id].append(fact)
            else:
                placed.append(((fact.position, rank, fact.pk), rounds.get(fact.round_id), fact))
    if session:
        for rolled in _DICE.objects(session=session.pk):
            hanging[CornerDice, Match, rolled.match_id].append(rolled)
        uses = EffectUse.live.filter(session=session).select_related("plot", "placement__sticker")
        for use in uses.order_by("id"):
            if use.match_id:
                hanging[EffectUse, Match, use.match_id].append(use)
            elif not use.pending_id:
                # A plot card played between matches. Its payments also stand by themselves, just after it.
                paid = [fact for *_, fact in placed if isinstance(fact, Payment) and fact.use_id == use.pk]
                hanging[Payment, EffectUse, use.pk] = paid
                placed.append(((use.position, 0, use.pk), rounds.get(use.round_id or 0), use))
        for revision, round_number, change in _seat_changes(session):
            placed.append(((revision * position_gap, 0, 0), round_number, change))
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
        for (position, _, pk), round_number, what in sorted(placed, key=lambda row: row[0])
    ]


def _before_any_session(campaign: Campaign, model: type[Happening]) -> list[Happening]:
    return list(model.live.filter(campaign=campaign, session=None).order_by("id"))


def opening_entry_id(session: Session) -> int:
    """Of the entry that seated its first players, which in a replaced night is not the session's own."""
    return Round.live.get(session=session, number=Round.DRAFT).entry_id


def _seat_changes(session: Session) -> list[tuple[int, int | None, SeatChange]]:
    """A seat has no position, so these take their place from the entries that made them."""
    seats = {seat.pk: seat for seat in Seat.live.filter(session=session).select_related("entry")}
    opening = opening_entry_id(session)
    late = (seat for seat in seats.values() if seat.entry_id != opening)
    edits = Edit.live.filter(model="seat", row__in=seats, field="left_in").select_related("entry")
    return [
        *((seat.entry.revision, seat.joined_in, SeatChange(seat.player_id, True)) for seat in late),
        *(
            (
                edit.entry.revision,
                edit.entry.round_number,
                SeatChange(seats[edit.row].player_id, edit.after is None),
            )
            for edit in edits
        ),
    ]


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
    played = [
        PlotPlayed(rounds[use.match_id], use.position, table.seated(use.player_id), use.name, use.match_id)
        for use in uses
        if use.plot_id and use.player_id and use.match_id in rounds
    ]
    moves = PlotMove.live.filter(session=table.session, how=PlotMove.How.PLAYED)
    in_matches = Counter((plot.round_number, plot.player, plot.name) for plot in played)
    for number, at, pk, name in moves.values_list("round__number", "position", "player_id", "plot__name"):
        if in_matches[number, table.seated(pk), name]:
            in_matches[number, table.seated(pk), name] -= 1
        else:
            played.append(PlotPlayed(number, at, table.seated(pk), name, None))
    return sorted(played, key=lambda plot: plot.position)
