"""A person against the computer, through the table's own pages."""

import io
import zipfile
from unittest import mock

import pytest

from league.assisted.actions.hands import draw_after_match
from league.assisted.actions.pending import begin_match, pick_wrestler
from league.assisted.queries import load_hands
from league.campaigns.actions import create_campaign
from league.cards.queries.decks import PLOTS
from league.computer.turns.playing import next_move, play_on
from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Entry, Placement, Seat
from league.refusal import Refusal
from league.table.queries.pending import load_pending
from tests.assisted.pages.screen import Screen
from tests.cast import Group
from tests.devices.invites import join_link


def journal(**only):
    return list(
        Entry.objects.filter(voided=False, **only).order_by("revision").values_list("summary", flat=True)
    )


def reveal(screen, *events):
    for event in events:
        screen.client.post(screen.night.url("reveal"), {"event": screen.night.card(event).id})
    return screen.look()


def begin(screen, event):
    """With the board off, as far as the picks."""
    screen.night.switch(booking_board=False)
    screen.client.post(screen.night.url("pending-begin"), {"event": screen.night.card(event).id})
    return screen.look()


def real_dice(screen, **totals):
    pending = load_pending(screen.night.table)
    sent = {"seen": pending.row.changed, **totals}
    screen.client.post(screen.night.url("pending-dice", pending.row.pk), sent)
    return screen.look()


def deal(night, *, loser, winner):
    """After a match that Ana's Kid has won against Doc, each player holds one card."""
    night.switch(plot_hands=True)
    night.match("Kid", "Doc", event="Gala")
    table, cards = night.table, [PLOTS.find(night.campaign, name) for name in (loser, winner)]
    draw_after_match(
        night.stamp(), table=table, draw=load_hands(table).draws_due[0], cards=cards, gives=cards[1]
    )


def test_it_drafts_in_its_turn_and_says_why(seated, screen):
    night = seated("Ana", "Chip")
    screen.look().press("Shuffle and reveal")
    assert not night.table.picks
    screen.press("Kid")
    assert [night.table.seats[pick.player_id].name for pick in night.table.picks] == ["Ana", "Chip", "Chip"]
    for entry in Entry.objects.filter(by_computer=True):
        assert entry.author == "Chip"
        assert entry.reason and f"{entry.summary} {entry.reason}" in screen.text


def test_with_real_cards_it_waits_to_be_shown_them_and_picks_only_from_those(seated, screen):
    night = seated("Ana", "Chip")
    screen.look().press("Kid")
    assert "Reveal the cards, so that Chip can pick from them" in screen.text
    assert "Tap in the real cards" in screen.text
    screen.client.post(night.url("pool"), {"wrestler": [night.card("Doc").id]})
    assert [pick.card.name if pick.card else pick.money for pick in night.table.picks] == ["Kid", "Doc", 5]


def test_it_sets_a_goal_that_ringside_can_judge(group, owner_client):
    owner_client.post(
        group.url("start"), {"date": "2026-03-14", "keep": "dice", "player_1": "Ana", "computer": 2}
    )
    assert [bool(seat.goal_kind) for seat in Seat.live.order_by("number")] == [False, True]


def test_undo_takes_back_a_persons_move_with_the_replies_and_redo_restores_them(seated, screen):
    seated("Ana", "Chip")
    screen.look().press("Shuffle and reveal")
    before = journal()
    screen.press("Kid")
    after = journal()
    screen.press("Undo: Ana drafted Kid")
    assert journal() == before
    screen.press("Redo: Ana drafted Kid")
    assert journal() == after
    assert not list(campaign_problems(Campaign.objects.get()))


def test_after_one_of_its_own_moves_is_undone_it_waits_to_be_asked(seated, screen):
    night = seated("Ana", "Chip")
    screen.look().press("Shuffle and reveal").press("Kid")
    screen.client.post(night.url("undo", Entry.objects.latest("revision").pk))
    screen.look().look()
    assert len(night.table.picks) == 2
    screen.press("Let Chip move")
    assert len(night.table.picks) == 3


def test_it_waits_for_a_challenge_and_a_second_phones_tap_passes_on_no_other(seated, screen, player_client):
    night = seated("Ana", "Chip", "Bo", "Dot")
    night.add("events", "Bash", city="Leeds", winner_dice=1, loser_dice=1)
    night.draft(Ana=["Rex"], Chip=["Ox", 1], Bo=["Kid", 2], Dot=["Doc", 3])
    night.next_round()
    reveal(screen, "Rumble", "Fair", "Gala", "Bash").press("Rumble")
    assert journal(by_computer=True) == []
    late = Screen(player_client(night, "Bo"), night)
    screen.look().press("No challenge")
    assert journal(by_computer=True)[0].startswith("Chip entered")
    screen.press("Bash")
    so_far = journal()
    assert "Bo may challenge first" in late.press("No challenge").text
    assert journal() == so_far


def test_it_answers_a_challenge_at_once_and_nobody_answers_for_it(seated, screen):
    night = seated("Ana", "Bo", "Chip")
    night.draft(Ana=["Kid", 2], Bo=["Doc", 3], Chip=["Ox", 5])
    night.next_round()
    slot = reveal(screen, "Rumble", "Fair", "Gala").press("Rumble").answer.context["state"].may_challenge
    screen.look(night.url("board-challenge", slot.id)).press(
        "Declined", challenged=night.player("Chip").id, offer=2
    )
    assert "2 dice against 1, and it is paid $2." in screen.text
    assert night.cash() == {"Ana": 0, "Bo": 3, "Chip": 7}


def test_computers_who_are_level_roll_off_by_themselves(seated, screen):
    night = seated("Ana", "Chip", "Dot")
    night.draft(Ana=["Rex", 1], Chip=["Ox"], Dot=["Doc"])
    night.next_round()
    reveal(screen, "Rumble", "Fair", "Gala")
    assert journal(by_computer=True)[0].startswith("Rolled off for turn order")


def test_its_pick_and_its_reason_are_secret_until_both_are_in(duel, screen, player_client):
    begin(screen, "Rumble")
    assert load_pending(duel.table).blue.wrestler.name == "Ox"
    assert "Picked, in secret" in screen.text
    assert "sent out" not in screen.text
    backup = player_client(duel, "Ana").get(duel.url("backup"))
    with zipfile.ZipFile(io.BytesIO(backup.getvalue())) as archive:
        assert not any(b"sent out" in archive.read(name) for name in archive.namelist())
    assert "Chip sent out Ox 2 dice here, and 50% to win if it met Rex." in screen.look().press("Kid").text


@pytest.mark.parametrize("hand", ["Run-in", "Fine"])
@pytest.mark.parametrize("pick", ["Rex", "Kid"])
def test_another_seats_secret_pick_and_hand_change_none_of_its_moves(duel, pick, hand):
    duel.edit("plots", "Run-in", effects=["you roll +9"])
    duel.edit("plots", "Fine", effects=["you collect $1"])
    duel.edit("plots", "Swerve", effects=["you reroll all"])
    deal(duel, loser="Swerve", winner=hand)
    duel.switch(booking_board=False)
    table = duel.table
    pending = begin_match(table, event=duel.card("Rumble"), players=table.players)
    pick_wrestler(table, pending, side="red", wrestler=duel.card(pick), picked_by=None)
    play_on(duel.campaign)
    noted = load_pending(duel.table).row.computer_moves["blue pick"]
    assert (noted["did"], noted["why"]) == ("Chip sent out Ox", "2 dice here, and 50% to win if it met Rex.")


def test_with_real_dice_it_answers_a_roll_that_it_has_lost(duel, screen):
    duel.edit("plots", "Swerve", effects=["you win instead if you lose by 3 or less"])
    deal(duel, loser="Swerve", winner="Fine")
    assert "Swerve" not in begin(screen, "Rumble").press("Rex").text
    chips_hand = screen.client.post(f"{duel.url('plots')}?hand={duel.player('Chip').id}", {"show": ""})
    assert chips_hand.context["tiles"] == []
    real_dice(screen, red=8, blue=6, winner_purse=10, loser_purse=2)
    assert "Chip played Swerve: Ox wins instead That wins the match." in screen.text
    screen.press("Save result")
    assert "Ox beat Rex at Rumble, on Swerve" in journal()


def test_a_roll_that_only_it_could_answer_needs_no_tap_to_stand(duel, screen):
    duel.edit("wrestlers", "Ox", ability="Grit", ability_effects=["may, once a session: you reroll all"])
    begin(screen, "Rumble").press("Rex")
    real_dice(screen, red=3, blue=11, winner_purse=10, loser_purse=2).press("Save result")
    assert journal(by_computer=True) == []


@pytest.mark.parametrize("held", ["Swerve", "Fine"])
@pytest.mark.parametrize("third", ["Chip", "Cy"])
def test_the_wait_after_a_roll_does_not_tell_one_person_what_another_holds(seated, screen, third, held):
    night = seated("Ana", "Bo", third)
    night.draft(Ana=["Rex", "Kid"], Bo=["Ox", "Doc"], **{third: ["Mags"]})
    night.next_round()
    night.edit("plots", "Swerve", effects=["you reroll all"])
    deal(night, loser="Run-in", winner=held)
    begin(screen, "Rumble").press("Rex").press("Ox")
    real_dice(screen, red=3, blue=11, winner_purse=10, loser_purse=2)
    assert "Somebody may still play a plot card" in screen.text
    screen.press("Let it stand").press("Save result")


def test_one_person_is_asked_about_a_roll_only_with_a_card_that_answers_it(duel, screen):
    duel.edit("plots", "Swerve", effects=["you reroll all"])
    deal(duel, loser="Run-in", winner="Fine")
    begin(screen, "Rumble").press("Rex")
    real_dice(screen, red=3, blue=11, winner_purse=10, loser_purse=2).press("Save result")


def test_its_next_move_is_weighed_once_for_all_the_phones(duel, screen, player_client):
    ana = player_client(duel, "Ana")
    with mock.patch("league.computer.tags.next_move", wraps=next_move) as weighed:
        begin(screen, "Rumble")
        assert "Picked, in secret" in ana.get(duel.url("table")).text
    assert weighed.call_count == 1


def test_it_plays_with_cards_that_are_known_only_by_name(db, owner_client):
    night = Group(create_campaign(name="Bare")).switch(assistant=True)
    for deck, names in {"wrestlers": "Al Bea Cal Di", "territories": "North", "events": "Gym Hall"}.items():
        for name in names.split():
            night.add(deck, name)
    owner_client.post(night.url("start"), {"date": "2026-03-14", "computer": [1, 2]})
    screen = Screen(owner_client, night).press("Shuffle and reveal").press("End the draft early")
    assert [len(night.table.roster(player)) for player in night.table.players] == [2, 2]
    screen.press("Shuffle and reveal")
    assert "assisted/ask.html" in [template.name for template in screen.answer.templates]
    event = load_pending(night.table).event
    fields = {name: 2 for name in screen.answer.context["form"].fields if name.endswith("_dice")}
    screen.client.post(night.url("pending-cards", load_pending(night.table).row.pk), fields)
    screen.look().press("Roll whatever").press("Save result")
    assert [result.event_id for result in night.table.results] == [event.id]


def test_it_shares_out_its_draw_and_plays_a_card_that_pays(duel, screen):
    for name, dollars in {"Run-in": 4, "Fine": 4, "Swerve": 4}.items():
        duel.edit("plots", name, effects=[f"you collect ${dollars}"])
    duel.switch(plot_hands=True)
    begin(screen, "Rumble").press("Rex")
    real_dice(screen, red=11, blue=3, winner_purse=10, loser_purse=2).press("Save result")
    assert "Chip drew 2 plot cards and gave one to Ana" in screen.text
    assert duel.cash() == {"Ana": 10, "Chip": 5 + 2 + 4}
    screen.press("Undo: Rex beat Ox")
    assert duel.cash() == {"Ana": 0, "Chip": 5}
    assert not any(load_hands(duel.table).held.values())


def test_the_result_opens_with_the_belts_as_it_wants_them(duel, screen):
    duel.award("World", "Rex")
    duel.award("TV", "Ox")
    begin(screen, "Rumble").press("Rex")
    real_dice(screen, red=3, blue=11, winner_purse=10, loser_purse=2)
    assert "Chip leaves the World title with Rex" in screen.text
    screen.press("Save result")
    assert duel.champion("World") == "Rex"


def test_a_match_between_two_of_its_seats_waits_for_a_person_to_roll_and_to_save(seated, screen):
    night = seated("Ana", "Chip", "Dot")
    night.draft(Ana=["Rex"], Chip=["Ox"], Dot=["Doc"])
    night.next_round()
    begin(screen, "Fair").press("Chip is in this match").press("Dot is in this match")
    pending = load_pending(night.table)
    assert (pending.billing, pending.row.throws) == ("Doc v Ox", {})
    screen.press("Roll whatever")
    assert not night.table.results
    screen.press("Save result")
    assert len(night.table.results) == 1


def test_a_number_of_dice_that_a_person_sets_for_it_stays(duel, screen):
    begin(screen, "Rumble").press("Rex").press("Chip rolls 1 die")
    assert load_pending(duel.table).blue.count == 1


def test_with_the_assistant_off_people_record_for_it_and_may_read_its_hand(duel, screen):
    deal(duel, loser="Swerve", winner="Fine")
    duel.switch(assistant=False)
    address = f"{duel.url('plots')}?hand={duel.player('Chip').id}"
    assert [tile.plot.name for tile in screen.client.post(address, {"show": ""}).context["tiles"]] == [
        "Swerve"
    ]
    play_on(duel.campaign)
    assert journal(by_computer=True) == []


def test_it_places_the_sticker_that_its_goal_earns(group, seated, screen):
    group.rules(sticker_rewards="goals")
    night = seated("Ana", "Chip", goal="Win more than I lose")
    night.draft(Ana=["Rex"], Chip=["Ox", "Delta"])
    night.next_round()
    night.match("Ox", "Rex")
    screen.client.post(night.url("end"))
    assert Placement.live.get().earned_by.name == "Chip"


def test_a_move_that_is_refused_is_left_to_the_people_and_theirs_stands(seated, screen, monkeypatch):
    def refuse(*_, **__):
        raise Refusal("Not now.")

    night = seated("Ana", "Chip")
    monkeypatch.setattr("league.computer.turns.draft.draft_card", refuse)
    screen.look().press("Shuffle and reveal").press("Kid")
    assert "Chip could not move, so do it for them. Not now." in screen.text
    screen.press("Ox")
    assert [card.name for card in night.table.roster(night.player("Chip"))] == ["Ox"]


def test_the_invite_page_does_not_offer_its_seat(duel, client):
    assert "Chip" not in client.get(join_link(duel.campaign)).text
    assert "The computer plays as Chip" in client.post(join_link(duel.campaign), {"name": "chip"}).text
    assert client.get(duel.url("table")).status_code == 302
