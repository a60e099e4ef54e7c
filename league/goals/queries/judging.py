"""How far a player has got with their goal, going by one night's records and no other's."""

from collections.abc import Collection, Sequence
from dataclasses import astuple, dataclass
from typing import Any

from league.cards.queries.catalogue import Catalogue
from league.models import Card, GoalKind, Payment, Seat
from league.phrases import counted, dollars, ordinal
from league.streaks import streaks_in
from league.table.queries.piles import known_cash, known_ranks
from league.table.queries.results import Result
from league.table.queries.table import LedgerLine, Seated, Table

# A seat's columns, in the order of `Goal`'s fields.
GOAL_COLUMNS = (
    "goal",
    "goal_kind",
    "goal_amount",
    "goal_belt_id",
    "goal_wrestler_id",
    "goal_rival_id",
)


@dataclass(frozen=True, slots=True)
class Goal:
    """With no kind, only the players can judge it. Ids are as stored."""

    text: str = ""
    kind: str = ""
    amount: int | None = None
    belt_id: int | None = None
    wrestler_id: int | None = None
    rival_id: int | None = None

    def columns(self) -> dict[str, Any]:
        """As a seat stores it."""
        return dict(zip(GOAL_COLUMNS, astuple(self), strict=True))


@dataclass(frozen=True)
class PlayersNight:
    """What a goal is judged on. Each figure is None where the records do not know it."""

    catalogue: Catalogue
    player_id: int
    # Everyone's, in the order of play.
    results: Sequence[Result]
    belts_won: Collection[int]
    earned: int | None
    territory: int | None
    rank: int | None


@dataclass(frozen=True)
class Progress:
    # The verdict if the night ended now. None where the records cannot say.
    met: bool | None
    words: str
    # No later match can change the verdict.
    settled: bool = False


def goal_progress(table: Table) -> dict[int, Progress]:
    """By player id, for those whose goal Ringside can judge."""
    aiming = [player for player in table.seats.values() if player.seat.goal_kind]
    ranks = known_ranks(table) if aiming else {}
    found = {}
    for player in aiming:
        night = players_night(table, player, ranks[player.id])
        found[player.id] = progress(_goal_of(player.seat), night)
    return found


def goal_verdicts(table: Table) -> dict[int, bool | None]:
    """Whether each player met their goal, by player id. None until the night has ended."""
    so_far = goal_progress(table)
    return {pk: verdict(player.seat, so_far.get(pk)) for pk, player in table.seats.items()}


def verdict(seat: Seat, so_far: Progress | None) -> bool | None:
    """What the records say, if the seat's verdict follows them, or else what was said."""
    if so_far and seat.goal_judged:
        return so_far.met
    return verdict_as_said(seat.goal, seat.goal_met)


def verdict_as_said(goal: str, met: bool | None) -> bool | None:
    """A player with no goal has failed at nothing, but may have met an unwritten one."""
    return met if goal or met else None


def is_overruled(seat: Seat, so_far: Progress | None) -> bool:
    """Whether the players' verdict stands against that of the records."""
    if seat.goal_judged or seat.goal_met is None or so_far is None or so_far.met is None:
        return False
    return seat.goal_met != so_far.met


def players_night(table: Table, player: Seated, rank: int | None = None) -> PlayersNight:
    """The player's night so far, at this table."""
    cash = known_cash(table, player)
    takes = [line.amount for line in player.ledger if _is_from_a_territory(line, table)]
    return PlayersNight(
        catalogue=table.catalogue,
        player_id=player.id,
        results=table.results,
        belts_won=table.belts_won.get(player.id, ()),
        earned=None if cash is None else cash - player.carried,
        territory=None if table.session.results_only else sum(takes),
        rank=rank,
    )


def _is_from_a_territory(line: LedgerLine, table: Table) -> bool:
    """Its take, or what one of its effects or stickers paid its holder."""
    if line.kind == Payment.Kind.EFFECT and line.card_id and line.amount > 0:
        is_a_territory = table.catalogue.cards[line.card_id].kind == Card.Kind.TERRITORY
        return is_a_territory and table.session.territory_goals_count_effects
    return line.kind == Payment.Kind.TERRITORY


def progress(goal: Goal, night: PlayersNight) -> Progress:
    """Judges a goal that has a kind."""
    cards, players = night.catalogue.cards, night.catalogue.players
    target = goal.amount or 1
    won, form = _wins_and_form(night)
    losses = form.count(False)
    match GoalKind(goal.kind):
        case GoalKind.BELT:
            return _belt(goal, night)
        case GoalKind.UNBEATEN:
            unbeaten = bool(won) and not losses
            return Progress(unbeaten, f"{len(won)}–{losses}", settled=losses > 0)
        case GoalKind.WINNING_RECORD:
            return Progress(len(won) > losses, f"{len(won)}–{losses}")
        case GoalKind.WINS:
            return _wins(len(won), target)
        case GoalKind.STREAK:
            return _streak(form, target)
        case GoalKind.BEAT_PLAYER:
            rival = players.get(goal.rival_id or 0)
            return _wins(sum(players[win.loser_player_id] is rival for win in won), target)
        case GoalKind.BEAT_WRESTLER:
            wrestler = cards.get(goal.wrestler_id or 0)
            return _wins(sum(cards[win.loser_id] is wrestler for win in won), target)
        case GoalKind.WIN_WITH:
            wrestler = cards.get(goal.wrestler_id or 0)
            return _wins(sum(cards[win.winner_id] is wrestler for win in won), target)
        case GoalKind.EARNINGS:
            return _money(night.earned, target, unknown="Pile not counted")
        case GoalKind.TERRITORIES:
            return _money(night.territory, target, unknown="Not on record")
        case GoalKind.RICHEST:
            if night.rank is None:
                return Progress(None, "Piles not counted")
            return Progress(night.rank == 1, f"In {ordinal(night.rank)} place")


def _goal_of(seat: Seat) -> Goal:
    return Goal(*(getattr(seat, column) for column in GOAL_COLUMNS))


def _wins_and_form(night: PlayersNight) -> tuple[list[Result], list[bool]]:
    """The matches that they won, and True or False for each win or loss in turn.

    A match between two of their own wrestlers is a win and then a loss.
    """
    players = night.catalogue.players
    won, form = [], []
    for result in night.results:
        if result.winner and players[result.winner_player_id].id == night.player_id:
            won.append(result)
            form.append(True)
        if result.winner and players[result.loser_player_id].id == night.player_id:
            form.append(False)
    return won, form


def _belt(goal: Goal, night: PlayersNight) -> Progress:
    taken = bool(night.belts_won)
    if goal.belt_id:
        taken = night.catalogue.belt_id(goal.belt_id) in night.belts_won
    return Progress(taken, "Belt won" if taken else "Not won", settled=taken)


def _wins(count: int, target: int) -> Progress:
    if count > target:
        return Progress(True, f"{count} wins, {target} needed", settled=True)
    met = count == target
    return Progress(met, f"{count} of {counted(target, 'win')}", settled=met)


def _streak(form: list[bool], target: int) -> Progress:
    lengths = [len(streak) for winning, streak in streaks_in(form, bool) if winning]
    best = max(lengths, default=0)
    words = f"{best}, {target} needed" if best > target else f"{best} of {target}"
    return Progress(best >= target, f"Best run {words}", settled=best >= target)


def _money(amount: int | None, target: int, *, unknown: str) -> Progress:
    if amount is None:
        return Progress(None, unknown)
    got, wanted = dollars(amount), dollars(target)
    words = f"{got}, {wanted} needed" if amount > target else f"{got} of {wanted}"
    return Progress(amount >= target, words)
