import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from league.assisted.actions import board
from league.assisted.queries import load_hands, plot_deck
from league.campaigns.actions import set_switches
from league.cards.queries.decks import PLOTS
from league.models import Entry, Match
from league.table.queries.board import load_board
from league.table.queries.pending import load_pending
from league.web.responses import REFUSED
from tests.assisted.pages.steps import begin_with_picks, pick, send, throws


def test_a_roll_is_stored_when_made_and_rolling_again_changes_nothing(owner_client, night):
    begin_with_picks(owner_client, night)
    send(owner_client, night, "roll")
    first = throws(night)
    send(owner_client, night, "roll")
    assert throws(night) == first
    assert (first.red.count, first.blue.count, first.winner_purse.count, first.loser_purse.count) == (
        2,
        2,
        3,
        1,
    )


def test_a_player_may_roll_fewer_dice_and_the_match_keeps_those_odds(owner_client, night):
    begin_with_picks(owner_client, night)
    assertContains(send(owner_client, night, "choose", side="blue", count=1), "377/432")
    send(owner_client, night, "roll")
    send(owner_client, night, "save")
    assert Match.live.get().red_odds == pytest.approx(377 / 432)


def test_undoing_a_result_reopens_the_match_with_its_dice(owner_client, night):
    begin_with_picks(owner_client, night)
    send(owner_client, night, "roll")
    rolled = throws(night)
    send(owner_client, night, "save")
    assert load_pending(night.table) is None
    night.undo(Entry.objects.latest("id"))
    assert throws(night) == rolled


def test_a_reroll_is_journalled_keeps_the_other_dice_and_can_be_undone(owner_client, night):
    begin_with_picks(owner_client, night)
    send(owner_client, night, "dice", red_0=6, red_1=1, blue=2, winner_purse=9, loser_purse=4)
    before = throws(night)
    assertContains(
        send(owner_client, night, "reroll", in_app="yes", **{"reroll-red": "1"}), "Rerolled: Rex from 6+1"
    )
    assert (throws(night).red.faces[0], throws(night).blue) == (6, before.blue)
    night.undo(Entry.objects.latest("id"))
    assert throws(night) == before


def test_calling_a_match_off_after_the_roll_is_journalled(owner_client, night):
    begin_with_picks(owner_client, night)
    send(owner_client, night, "roll")
    assertContains(send(owner_client, night, "call-off"), "Called off Rex v Ox after the roll")


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ({"red_0": 9, "red_1": 1}, "cannot roll 9"),
        ({"red": 13}, "cannot roll 13"),
        ({"red_0": 3}, "Tap all 2 dice"),
    ],
)
def test_impossible_real_dice_are_refused(owner_client, night, dice, cause):
    begin_with_picks(owner_client, night)
    assertContains(send(owner_client, night, "dice", **dice), cause, status_code=REFUSED)


def test_the_purses_follow_a_different_winner(owner_client, night):
    begin_with_picks(owner_client, night)
    send(owner_client, night, "dice", red=12, blue=2, winner_purse=9, loser_purse=4)
    send(owner_client, night, "ruling", ruling="blue")
    send(owner_client, night, "save", **{f"take_{night.card('Delta').id}": 1})
    assert (night.cash(), night.champion("World")) == ({"Ana": 4, "Bo": 9, "Cy": 1}, "Ox")


def test_a_save_made_on_an_older_picture_is_held_back(owner_client, night):
    begin_with_picks(owner_client, night)
    send(owner_client, night, "roll")
    seen = load_pending(night.table).row.changed
    send(owner_client, night, "ruling", ruling="none")
    assertContains(
        send(owner_client, night, "save", seen=seen), "changed on another screen", status_code=REFUSED
    )
    assert not Match.live.exists()


def test_the_assistant_asks_once_for_what_a_card_lacks(owner_client, night):
    sal, barn = night.add("wrestlers", "Sal"), night.add("events", "Barn")
    night.trade("Sal", "Ana")
    assertContains(begin_with_picks(owner_client, night, "Sal", "Ox", "Barn"), "will remember it")
    answers = {f"{barn.pk}-skills": "Power", f"{barn.pk}-skills_other": "Mud", f"{sal.pk}-skills": ""}
    assertContains(send(owner_client, night, "cards", **answers), "Tap a number", status_code=REFUSED)
    send(owner_client, night, "cards", **answers, **{f"{barn.pk}-winner_dice": 2, f"{barn.pk}-loser_dice": 1})
    assert (night.card("Barn").skills, night.card("Barn").payout) == (["Power", "Mud"], "2/1")
    send(owner_client, night, "call-off")
    assertContains(begin_with_picks(owner_client, night, "Sal", "Ox", "Barn"), "Courtesy die")


def test_a_wrestler_on_no_roster_is_given_a_manager(owner_client, night):
    assertContains(begin_with_picks(owner_client, night, "Rex", "Mags"), "Who manages")
    send(owner_client, night, "manager", side="blue", player=night.player("Cy").id)
    send(owner_client, night, "roll")
    send(owner_client, night, "save")
    assert night.table.holder(night.card("Mags")).name == "Cy"


def test_a_result_logged_with_the_assistant_off_ends_the_match_in_progress(owner_client, night):
    begin_with_picks(owner_client, night)
    night.match("Ox", "Rex")
    assert load_pending(night.table) is None


def test_a_secret_pick_leaves_no_trace_on_another_phone(player_client, night):
    ana, bo = player_client(night, "Ana"), player_client(night, "Bo")
    ana.post(night.url("pending-begin"), {"event": night.card("Rumble").id})
    entries, seen = Entry.objects.count(), []
    for choice in ("Rex", "Kid"):
        pending = load_pending(night.table).row
        pending.red_id, pending.picked_by_id = night.card(choice).id, night.player("Ana").id
        pending.save()
        seen.append(re.sub(r'value="[\w-]{20,}"|[\w-]{64}', "", bo.get(night.url("table")).text))
    assert seen[0] == seen[1]
    assert "Picked, in secret" in seen[0]
    assert Entry.objects.count() == entries


def test_a_hand_shows_only_to_its_holder_and_the_scribe_acts_for_the_phoneless(
    owner_client, player_client, night
):
    set_switches(night.campaign, plot_hands=True)
    ana, cy = player_client(night, "Ana"), player_client(night, "Cy")
    night.match("Rex", "Ox")
    draw = night.url("plot-draw", Match.live.get().pk)
    assert cy.get(draw).status_code == 403
    cards = {"keeps": PLOTS.find(night.campaign, "Fine").pk, "gives": PLOTS.find(night.campaign, "Run-in").pk}
    owner_client.post(draw, cards)

    def hand(client, name):
        return client.get(night.url("plots"), {"hand": night.player(name).id})

    assertContains(hand(ana, "Ana"), "Play <bdi>Run-in")
    assertContains(hand(owner_client, "Bo"), "Play <bdi>Fine")
    for client, name in ((cy, "Ana"), (owner_client, "Ana"), (ana, "Bo")):
        assertNotContains(hand(client, name), "Play <bdi>")
    assert not Entry.objects.filter(kind="plot", summary__regex="Run-in|Fine").exists()


def test_a_played_plot_card_returns_to_the_deck_when_the_round_ends(owner_client, night):
    played = {"player": night.player("Ana").id, "plot": PLOTS.find(night.campaign, "Fine").pk}
    assertContains(owner_client.post(night.url("plots"), played, follow=True), "An extra match")

    def deck():
        return [plot.name for plot in plot_deck(night.table, load_hands(night.table))]

    assert deck() == ["Run-in", "Swerve"]
    night.next_round()
    assert deck() == ["Fine", "Run-in", "Swerve"]


def test_the_round_ends_with_a_warning_about_a_champion_who_sat_it_out(owner_client, night):
    for winner, loser in (("Rex", "Doc"), ("Kid", "Doc"), ("Doc", "Rex")):
        night.match(winner, loser)
    assertContains(owner_client.get(night.url("table")), "Ox did not")


def test_the_rules_page_states_the_house_rules_in_force(owner_client, night):
    night.end()
    night.rules(die_sides=8, debt="yes")
    response = owner_client.get(night.url("rules"))
    assertContains(response, "Dice have 8 sides")
    assertContains(response, "takes you below zero")


def test_switched_on_midway_it_books_only_what_the_round_still_needs(owner_client, night):
    set_switches(night.campaign, booking_board=True)
    night.match("Rex", "Ox")
    night.match("Kid", "Doc")
    owner_client.post(night.url("reveal"), {"shuffle": ""})
    page = owner_client.post(night.url("roll-off"), {"in_app": "yes"}, follow=True)
    assert len(load_board(night.table).events_left) == 1
    assertContains(page, "<bdi>Ana</bdi> 0")


def test_a_rolled_match_holds_the_round_open_even_with_the_assistant_off(owner_client, night):
    begin_with_picks(owner_client, night)
    send(owner_client, night, "roll")
    set_switches(night.campaign, assistant=False)
    assertContains(owner_client.get(night.url("table")), "Rex v Ox is rolled but not saved")
    owner_client.post(night.url("next-round"))
    assertContains(owner_client.post(night.url("end")), "rolled but not saved", status_code=REFUSED)
    assert (night.table.round.number, night.table.session.ended) == (1, False)


def test_a_player_who_leaves_gives_up_their_space_and_the_event_can_be_skipped(owner_client, night):
    owner_client.post(night.url("reveal"), {"shuffle": ""})
    slot = load_board(night.table).next_up.id
    for name in ("Cy", "Bo"):
        owner_client.post(night.url("pawn"), {"slot": slot, "player": night.player(name).id})
    owner_client.post(night.url("player-leaves"), {"player": night.player("Cy").id})
    owner_client.post(night.url("pawn"), {"slot": slot, "player": night.player("Ana").id})
    assert [player.name for player in load_board(night.table).next_up.players] == ["Ana", "Bo"]
    owner_client.post(night.url("scratch", slot))
    assert len(load_board(night.table).events_left) == 2


def test_every_draw_of_the_round_waits_until_it_is_made(night):
    night.match("Rex", "Ox")
    night.match("Kid", "Doc")
    assert [draw.loser.name for draw in load_hands(night.table).draws_due] == ["Bo", "Cy"]


def test_a_sticker_placed_after_the_roll_waits_for_the_next_match(owner_client, night):
    for name, cash in (("Lunchbox", 100), ("Poster", 500)):
        night.add("stickers", name, kind="persona", cash=cash)
    night.stick("Lunchbox", "Ox")
    begin_with_picks(owner_client, night)
    assertNotContains(send(owner_client, night, "roll"), "Undo: Stuck Lunchbox")
    night.stick("Poster", "Ox")
    assertContains(owner_client.get(night.url("table")), "Undo: Stuck Poster")
    send(owner_client, night, "save")
    assert 100 < night.cash()["Bo"] < 200
    assert night.card("Ox").cash_bonus == 500


def test_a_challenge_logged_by_hand_answers_the_one_on_the_board(owner_client, night):
    night.pay("Ana", 9)
    owner_client.post(night.url("reveal"), {"event": night.card("Rumble").id})
    [slot], ana, bo = load_board(night.table).slots, night.player("Ana").id, night.player("Bo").id
    board.place_pawn(night.stamp(), table=night.table, slot=slot, player=night.player("Ana"))
    [slot] = load_board(night.table).slots
    board.call_out(
        night.stamp(), table=night.table, slot=slot, challenged=night.player("Bo"), offer=3, answer=None
    )
    owner_client.post(
        night.url("challenge"), {"challenger": ana, "challenged": bo, "offer": 3, "accepted": "yes"}
    )
    [called] = load_board(night.table).callouts
    assert [player.name for player in called.slot.players] == ["Ana", "Bo"]
    owner_client.post(night.url("answer", called.id), {"accepted": "yes"})
    assert night.cash()["Ana"] == 6


@pytest.mark.parametrize("assistant", [True, False])
def test_a_player_who_joins_between_rounds_does_not_reopen_the_last(owner_client, night, assistant):
    set_switches(night.campaign, assistant=assistant, booking_board=True)
    for pair in (("Ox", "Rex"), ("Doc", "Kid"), ("Ox", "Doc")):
        night.match(*pair)
    owner_client.post(night.url("player-joins"), {"name": "Dee"})
    assertContains(owner_client.get(night.url("table")), "Start round 2")
    night.next_round()
    assert night.table.matches_left == 4


def test_each_step_keeps_to_its_queries(owner_client, night, django_assert_max_num_queries):
    owner_client.post(night.url("pending-begin"), {"event": night.card("Rumble").id})
    with django_assert_max_num_queries(17):
        owner_client.get(night.url("table"))
    for name in ("Rex", "Ox"):
        pick(owner_client, night, name)
    send(owner_client, night, "roll")
    send(owner_client, night, "ruling", ruling="red")
    with django_assert_max_num_queries(23):
        assertContains(owner_client.get(night.url("table")), "New World champion")
    pending = load_pending(night.table).row
    with django_assert_max_num_queries(34):
        owner_client.post(night.url("pending-save", pending.pk), {"seen": pending.changed})
    assert night.champion("World") == "Rex"
