"""Five-player campaigns, played through the real actions and left in a first round."""

import json
from pathlib import Path
from random import Random

from django.db import transaction
from django.utils import timezone

from benchmarks.folders import CAMPAIGN
from league.campaigns.actions import create_campaign
from league.cards.starter import add_starter_set
from league.computer.demo import play_sessions
from league.computer.exhibition import Exhibition
from league.devices.actions import standing_invite
from league.journal.actions.entries import Stamp
from league.models import Campaign, Card, Session
from league.score_sheets.files import session_sheet
from league.table.queries.table import Table

PLAYERS = ("Ana", "Bo", "Cy", "Dee", "Eve")


def main(what: str, argument: str) -> None:
    """Builds a history of so many sessions or a club of so many tables, or writes out sheets."""
    if what == "history" and not Campaign.objects.exists():
        _build(CAMPAIGN, int(argument))
    elif what == "club":
        tables = (_build(f"Table {number}", 1) for number in range(int(argument)))
        print(json.dumps([_seating(table) for table in tables]))
    elif what == "sheets":
        for session in Session.live.filter(ended=True):
            path = Path(argument) / f"{session.number:04}.yaml"
            path.write_text(session_sheet(session), encoding="utf-8")


def result_form(table: Table, turn: int) -> dict[str, int]:
    """A match with an event and a dice count, between wrestlers who change with `turn`."""
    winner, loser = (table.roster(table.players[(turn + seat) % len(PLAYERS)]) for seat in (0, 1))
    events = table.catalogue.deck(Card.Kind.EVENT)
    return {
        "winner": winner[turn % len(winner)].id,
        "loser": loser[turn % len(loser)].id,
        "event": events[turn % len(events)].id,
        "winner_purse": 9,
        "loser_purse": 4,
        "dice": 4,
    }


@transaction.atomic
def _build(name: str, sessions: int) -> Table:
    stamp = Stamp(create_campaign(name=name), "Benchmark")
    add_starter_set(stamp)
    play_sessions(stamp.campaign, sessions=sessions, players=PLAYERS, seed=1)
    night = Exhibition(stamp, Random(1))
    night.open(PLAYERS, timezone.localdate())
    night.play_round(matches=2)
    return night.table


def _seating(table: Table) -> dict[str, object]:
    return {
        "id": table.campaign.pk,
        "invite": standing_invite(table.campaign, "player").code,
        "players": PLAYERS,
        "results": [result_form(table, turn) for turn in range(20)],
    }
