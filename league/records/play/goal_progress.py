"""How far a player has got with their goal. It rests on one night's records and on no other night's."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from league.models import GoalKind
from league.phrases import counted, dollars, ordinal
from league.records.cards.box import Box
from league.records.play.goals import Goal
from league.records.play.results import Result


@dataclass(frozen=True)
class PlayersNight:
    """What a goal is judged on. Each figure is None where the records do not know it."""

    box: Box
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


def progress(goal: Goal, night: PlayersNight) -> Progress:
    cards, players, target = night.box.cards, night.box.players, goal.amount or 1
    won, form = [], []
    for result in night.results:
        if result.winner and players[result.winner_player_id].id == night.player_id:
            won.append(result)
            form.append(True)
        if result.winner and players[result.loser_player_id].id == night.player_id:
            form.append(False)
    losses = form.count(False)
    match GoalKind(goal.kind):
        case GoalKind.BELT:
            taken = (
                night.box.belt_id(goal.belt_id) in night.belts_won if goal.belt_id else bool(night.belts_won)
            )
            return Progress(taken, "Belt won" if taken else "Not won", settled=taken)
        case GoalKind.UNBEATEN:
            return Progress(bool(won) and not losses, f"{len(won)}–{losses}", settled=losses > 0)
        case GoalKind.WINNING_RECORD:
            return Progress(len(won) > losses, f"{len(won)}–{losses}")
        case GoalKind.WINS:
            return _wins(len(won), target)
        case GoalKind.STREAK:
            run = max((len(list(same)) for winning, same in groupby(form) if winning), default=0)
            words = f"Best run {run}, {target} needed" if run > target else f"Best run {run} of {target}"
            return Progress(run >= target, words, settled=run >= target)
        case GoalKind.BEAT_PLAYER:
            rival = players.get(goal.rival_id or 0)
            return _wins(sum(players[result.loser_player_id] is rival for result in won), target)
        case GoalKind.BEAT_WRESTLER:
            wrestler = cards.get(goal.wrestler_id or 0)
            return _wins(sum(cards[result.loser_id] is wrestler for result in won), target)
        case GoalKind.WIN_WITH:
            wrestler = cards.get(goal.wrestler_id or 0)
            return _wins(sum(cards[result.winner_id] is wrestler for result in won), target)
        case GoalKind.EARNINGS:
            return _money(night.earned, target, unknown="Pile not counted")
        case GoalKind.TERRITORIES:
            return _money(night.territory, target, unknown="Not on record")
        case GoalKind.RICHEST:
            if night.rank is None:
                return Progress(None, "Piles not counted")
            return Progress(night.rank == 1, f"In {ordinal(night.rank)} place")


def _wins(count: int, target: int) -> Progress:
    words = f"{count} wins, {target} needed" if count > target else f"{count} of {counted(target, 'win')}"
    return Progress(count >= target, words, settled=count >= target)


def _money(amount: int | None, target: int, *, unknown: str) -> Progress:
    if amount is None:
        return Progress(None, unknown)
    got, wanted = dollars(amount), dollars(target)
    return Progress(amount >= target, f"{got}, {wanted} needed" if amount > target else f"{got} of {wanted}")
