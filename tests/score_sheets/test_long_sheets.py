"""The importer keeps one table up to date, so a step costs the same however many came before it."""

from dataclasses import asdict

import pytest
from django.db import connection

from league.prepared import Prepared
from league.table.queries.moments import RunningTable
from league.table.queries.table import load_table
from tests.cast import Group
from tests.score_sheets.sheets import bring_in, one_round

EVERY_KIND = (
    "match: {event: Rumble, red: {wrestler: Rex, roll: [6], purse: [3]}, blue: {wrestler: Ox, roll: [1]}}",
    "sticker: {name: Chair, card: Rex}",
    "award: {title: World, to: Ox}",
    "match: {red: Rex, blue: Ox, winner: Rex, wins: [Tin]}",
    "vacate: Tin",
    "challenge: {from: Ana, to: Bo, offer: 1, answer: accepted}",
    "cash: {player: Bo, amount: 3, reason: Tips}",
    "count: {player: Ana, cash: 4}",
    "release: Delta",
    "trade: {card: Delta, to: Bo}",
)


def described(table):
    def name(card):
        return card and card.name

    return {
        "round": (table.round.pk, table.round.turn_order),
        "cards": [asdict(card) for card in table.catalogue.cards.values()],
        "seats": [(p.id, p.name, p.present, p.ledger) for p in table.seats.values()],
        "holders": list(table.holders.items()),
        "picks": [(p.position, p.player_id, name(p.card), p.money) for p in table.picks],
        "belts": [(belt.id, belt.name, name(belt.holder)) for belt in table.belts],
        "results": table.results,
    }


def test_the_running_table_is_what_reading_it_afresh_gives(group, monkeypatch):
    now, compared = RunningTable.now, []

    def checked(running):
        table = now(running)
        assert described(table) == described(load_table(table.campaign, table.session))
        compared.append(table)
        return table

    monkeypatch.setattr(RunningTable, "now", checked)
    comings = ("join: Zed", "pick: {player: Zed, card: Doc}", "leave: Zed", "order: [Bo, Ana]")
    sheet = one_round(*EVERY_KIND, *comings, *EVERY_KIND) + "  - - vacate: World\ncarried: {Ana: 7}\n"
    bring_in(group, sheet)
    assert len(compared) > 25


@pytest.mark.django_db
def test_each_further_step_costs_the_same_queries_and_rows(monkeypatch):
    rows, cost = Prepared.rows, {}

    def counting_rows(query, **blanks):
        found = rows(query, **blanks)
        cost["rows"] += len(found)
        return found

    def counting_queries(execute, *arguments):
        cost["queries"] += 1
        return execute(*arguments)

    def cost_of(laps):
        group = Group.with_cast(f"{laps} laps")
        cost.update(rows=0, queries=0)
        with monkeypatch.context() as patch, connection.execute_wrapper(counting_queries):
            patch.setattr(Prepared, "rows", counting_rows)
            bring_in(group, one_round(*EVERY_KIND * laps))
        return dict(cost)

    short, middling, long = map(cost_of, (2, 4, 6))
    for measure in ("rows", "queries"):
        assert long[measure] - middling[measure] == middling[measure] - short[measure]
