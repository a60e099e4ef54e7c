import re

import pytest

from league.assisted.actions.pending import begin_match, call_off
from league.assisted.queries import load_hands
from league.campaigns.actions import set_switches
from league.cards.queries.decks import PLOTS
from league.models import Match
from league.table.queries.pending import load_pending
from tests.assisted.pages.screen import Screen


@pytest.fixture(autouse=True)
def with_two_wrestlers_each(assisted, night):
    night.trade("Mags", "Bo")
    set_switches(night.campaign, plot_hands=True)


def book(night, *names):
    begin_match(night.table, event=night.card("Rumble"), players=list(map(night.player, names)))


def deal(night, client):
    """Bo holds Fine, and Ana holds Run-in."""
    night.match("Rex", "Ox")
    keeps, gives = (PLOTS.find(night.campaign, name).pk for name in ("Fine", "Run-in"))
    client.post(night.url("plot-draw", Match.live.get().pk), {"keeps": keeps, "gives": gives})


@pytest.fixture
def dealt(night, owner_client):
    deal(night, owner_client)


@pytest.mark.parametrize(("players", "heading"), [(["Ana", "Bo"], "Bo"), ([], "Ana’s opponent")])
def test_the_page_after_the_first_pick_is_the_same_whoever_was_picked(night, screen, players, heading):
    pages = []
    for name in ("Rex", "Kid"):
        book(night, *players)
        screen.look().press(name).look()
        assert f"Pass to {heading}" in screen.text
        counters = r'value="[\w-]{20,}"|(based_on" value|revision)="\d+"|ring/\d+'
        pages.append(re.sub(counters, "", screen.answer.text))
        call_off(night.stamp(), table=night.table, pending=load_pending(night.table), uses=[])
    assert pages[0] == pages[1]


def test_passing_the_phone_for_a_pick_takes_no_tap(night, screen):
    book(night, "Ana", "Bo")
    screen.look().press("Ox")
    assert "Pass to Ana" in screen.text
    screen.press("Kid")
    assert load_pending(night.table).billing == "Kid v Ox"


def test_both_picking_one_free_agent_on_one_phone_starts_again(night, screen):
    night.add("wrestlers", "Sal")
    book(night, "Ana", "Bo")
    assert "Both corners picked Sal" in screen.look().press("Sal").press("Sal").text


def test_with_a_phone_each_nothing_is_passed(night, player_client):
    ana, bo = (Screen(player_client(night, name), night) for name in ("Ana", "Bo"))
    deal(night, bo.client)
    book(night, "Ana", "Bo")
    assert "Pass to" not in ana.look().press("Rex").text
    assert "Play Run-in" in ana.plots_of("Ana").text


def test_the_only_player_without_a_phone_is_shown_their_hand(night, screen, player_client):
    for name in ("Ana", "Cy"):
        player_client(night, name)
    deal(night, screen.client)
    assert "Play Fine" in screen.plots_of("Bo").text


@pytest.mark.parametrize("page", ["plots", "plot-pass"])
def test_a_hand_shows_only_in_answer_to_a_tap(night, screen, dealt, page):
    address = f"{night.url(page)}?hand={night.player('Bo').id}"
    assert "Pass to Bo" in screen.look(address).text
    assert "Fine" in screen.press("Show my cards").text
    assert screen.answer.status_code == 200
    assert "Fine" not in screen.look(address).answer.text


def test_a_draw_shows_at_once_and_is_hidden_after_a_reload(night, screen):
    night.match("Rex", "Ox")
    address = night.url("plot-draw", Match.live.get().pk)
    assert "Pass to Bo" in screen.look(address).text
    drawn = screen.press("Draw two").answer
    first, second = (plot.name for plot in load_hands(night.table).of(night.player("Bo")))
    assert not re.search(f"{first}|{second}", screen.look(address).answer.text)
    assert second in screen.press("Show my cards").text
    screen.answer = drawn
    screen.press(first)
    assert [plot.name for plot in load_hands(night.table).of(night.player("Ana"))] == [first]


@pytest.mark.parametrize("effect", ["you roll +2", "opponent rerolls highest", "you collect $2 if you lose"])
def test_no_step_of_a_match_names_a_card_in_a_hand(night, screen, dealt, effect):
    night.edit("plots", "Fine", effects=[effect])
    # The undo line would name the edit.
    night.pay("Cy", 1)
    assert "Fine" not in screen.begin().answer.text
    assert "Fine" not in screen.press("Roll whatever").answer.text


def test_a_card_s_question_has_no_address_to_come_back_to(night, screen, dealt):
    night.edit("plots", "Fine", effects=["opponent rerolls highest"])
    screen.begin().press("Use these dice", red=6, blue=2)
    screen.plots_of("Bo").press("Show my cards").press("Play Fine")
    asked = screen.answer
    assert "Fine" in screen.text
    assert "Fine" not in screen.look(screen.address).answer.text
    screen.answer = asked
    screen.press("Use these dice", red=3)
    assert load_hands(night.table).of(night.player("Bo")) == []
