"""Nights between computer seats at the real table, where a person only ever taps the main button."""

import io

import pytest
from django.core.management import call_command

from league.campaigns.actions import create_campaign
from league.cards.starter import add_starter_set
from league.models import Entry, HouseRules, PlotMove, Session
from league.table.forms import COMPUTER_NAMES
from tests.assisted.pages.screen import Screen
from tests.cast import Group

pytestmark = pytest.mark.sweep

# The seats, the nights, the house rules and the switches. Between them they have every value of every rule.
TABLES = {
    "five seats by the book": (5, 1, {}, {"plot_hands": True}),
    "carrying debts": (
        2,
        2,
        {"die_sides": 4, "debt": "yes", "carry_cash": "yes", "absent_champion": "vacate", "pawns": 3},
        {"plot_hands": True},
    ),
    "playing for goals": (
        3,
        1,
        {
            "die_sides": 20,
            "absent_champion": "reveal",
            "win_by": "goals",
            "sticker_rewards": "goals",
            "pawns": 4,
        },
        {"plot_hands": True},
    ),
    "no board": (2, 1, {"territory_dice": "all"}, {"booking_board": False}),
    "no money or effects": (3, 1, {}, {"results_only": True, "effects": False}),
}
MAIN_BUTTONS = (
    *("Let it stand", "Roll whatever", "Save result", "Roll off"),
    *("Shuffle and reveal", "Start round", "End session"),
)
MOST_TAPS = 120


def play_a_night(screen, seats):
    night = screen.night
    start = {"date": "2026-03-14", "computer": list(range(1, seats + 1))}
    screen.client.post(night.url("start"), start)
    screen.look()
    for _ in range(MOST_TAPS):
        assert "could not move" not in screen.text
        assert "computer-go-on" not in screen.answer.text
        assert "against the rules" not in screen.text
        table = screen.answer.context["table"]
        if table.round.number == Session.ROUNDS and "table/round_over.html" in templates(screen):
            screen.client.post(night.url("end"))
            return
        if "assisted/events.html" in templates(screen) and not night.campaign.booking_board:
            screen.press(screen.answer.context["events"][len(table.results)].name)
        else:
            screen.press(MAIN_BUTTONS)
    raise AssertionError(f"The night never ended: {screen.text}")


def templates(screen):
    return [template.name for template in screen.answer.templates]


def test_the_tables_cover_every_house_rule():
    for name in HouseRules.NAMES:
        column = Session._meta.get_field(name)
        tried = {rules.get(name, column.default) for _, _, rules, _ in TABLES.values()}
        assert tried == set(dict(column.flatchoices) or (4, 6, 20))


@pytest.mark.parametrize("kind", TABLES)
def test_computer_seats_play_whole_nights_and_the_records_verify(db, owner_client, kind):
    seats, nights, rules, switches = TABLES[kind]
    group = Group(create_campaign(name="Machines", rules=rules))
    add_starter_set(group.stamp())
    group.switch(assistant=True, **switches)
    for belt, champion in {"World": "Rex Granite", "Hardcore": "Kid Comet"}.items():
        group.award(belt, champion)
    for _ in range(nights):
        play_a_night(Screen(owner_client, group, opened=False), seats)
        table = group.table
        assert table.session.ended
        assert [player.name for player in table.players] == list(COMPUTER_NAMES[:seats])
        assert len(table.picks) == 6 * seats
        assert len(table.results) - len(table.extras) == Session.ROUNDS * seats
    assert PlotMove.live.filter(how=PlotMove.How.PLAYED).exists() == group.campaign.plot_hands
    unexplained = Entry.objects.filter(by_computer=True, reason="")
    assert not unexplained.exists()
    printed = io.StringIO()
    call_command("verify", stdout=printed)
    assert "all is in order" in printed.getvalue()
