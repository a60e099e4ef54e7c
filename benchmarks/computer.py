"""How well the computer plays, and how long its moves take at a table."""

import time
from random import Random
from statistics import median
from unittest import mock

from django.utils import timezone

from league import chance
from league.assisted.actions.board import reveal_events, reveal_pool
from league.assisted.actions.pending import store_throws
from league.assisted.proposals.booking import shuffled_events
from league.assisted.proposals.pending import read_pending
from league.campaigns.actions import create_campaign, set_switches
from league.cards.starter import add_starter_set
from league.computer.nights import play_nights
from league.computer.turns.playing import move_due
from league.journal.actions.entries import Stamp, locked
from league.matches.actions import record_match
from league.matches.proposals.match import proposal_of
from league.models import Campaign, Session
from league.table.actions.sessions import end_session, start_round, start_session
from league.table.forms import COMPUTER_NAMES
from league.table.proposals import propose_round, shuffled_pool
from league.table.queries.board import load_board
from league.table.queries.pending import load_pending
from league.table.queries.table import Table, open_table

_NIGHTS = 200
_TIMED_NIGHTS = 10


def main() -> None:
    stamp = Stamp(create_campaign(name="Computer", rules={"sticker_rewards": "goals"}), "Benchmark")
    add_starter_set(stamp)
    _against_random_moves(stamp.campaign)
    set_switches(stamp.campaign, assistant=True, plot_hands=True)
    luck, moves = Random(1), list[tuple[float, float]]()
    with mock.patch.object(chance, "source", lambda: luck):
        for _ in range(_TIMED_NIGHTS):
            moves += _timed_night(stamp, luck)
    print(f"  {len(moves)} moves at a table of five (aim: each under 200 ms)")
    for name, seconds in zip(("By the clock", "Of the processor"), zip(*moves, strict=True), strict=True):
        print(f"  {name}: median {median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms")


def _against_random_moves(campaign: Campaign) -> None:
    """The other player takes any of the legal moves, each as likely as the next."""
    won = level = 0
    choosers = {"Random": Random(1).choice}
    for night in play_nights(
        campaign, players=["Computer", "Random"], seeds=range(_NIGHTS), choosers=choosers
    ):
        cash = {player.name: player.cash for player in night.table.players}
        won += cash["Computer"] > cash["Random"]
        level += cash["Computer"] == cash["Random"]
    print(
        f"  Against random moves: won {won} of {_NIGHTS} nights ({won / _NIGHTS:.0%}, aim: 70%), {level} level"
    )


def _timed_night(stamp: Stamp, luck: Random) -> list[tuple[float, float]]:
    """Each move from reading the table to the commit, by the clock and of the processor's time."""
    campaign, seconds = stamp.campaign, []
    start_session(stamp.again(), date=timezone.localdate(), players=COMPUTER_NAMES, computers=COMPUTER_NAMES)
    while True:
        clock, processor = time.perf_counter(), time.thread_time()
        with locked(campaign):
            if move := move_due(campaign):
                move.make()
        if move:
            seconds.append((time.perf_counter() - clock, time.thread_time() - processor))
        elif table := open_table(campaign):
            _do_the_peoples_part(stamp.again(), table, luck)
        else:
            return seconds


def _do_the_peoples_part(stamp: Stamp, table: Table, luck: Random) -> None:
    if pending := load_pending(table):
        match = read_pending(table, pending)
        if match.state.can_be_answered:
            store_throws(table, pending, match.let_stand(luck))
        elif match.needs_dice:
            store_throws(table, pending, match.rolled_on(luck))
        else:
            record_match(stamp, table=table, proposal=proposal_of(match.reading))
    elif table.drafting and not table.picks:
        reveal_pool(stamp, table=table, cards=shuffled_pool(table, luck))
    elif not table.drafting and table.matches_left:
        reveal_events(stamp, table=table, events=shuffled_events(table, load_board(table), luck))
    elif table.round.number < Session.ROUNDS:
        start_round(stamp, table=table, proposal=propose_round(table))
    else:
        end_session(stamp, table=table, goals_met={})
