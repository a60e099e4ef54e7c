"""Taking a seat that has a phone, or that holds secrets."""

import datetime

import pytest
from django.test import Client
from django.utils import timezone

from league.assisted.actions.hands import draw_after_match
from league.assisted.actions.pending import begin_match, pick_wrestler
from league.assisted.queries import load_hands
from league.cards.queries.decks import PLOTS
from league.journal.queries.entries import last_entries
from league.models import Device, Entry, Player, PlotMove
from tests.devices.invites import join_link
from tests.web.markup import squeezed


@pytest.fixture
def night(night):
    return night.switch(assistant=True, booking_board=False, plot_hands=True)


def deal(night):
    """Bo holds Swerve, and Ana holds Fine."""
    night.match("Rex", "Ox")
    keeps, gives = (PLOTS.find(night.campaign, name) for name in ("Swerve", "Fine"))
    draw = load_hands(night.table).draws_due[0]
    draw_after_match(night.stamp(), table=night.table, draw=draw, cards=[keeps, gives], gives=gives)


def sees_hand(client, night):
    return "Play <bdi>Swerve" in squeezed(client.get(night.url("plots")).text)


def is_in(client, night):
    return client.get(night.url("table")).status_code == 200


def table(client, night):
    return squeezed(client.get(night.url("table")).text)


def answer(client, night, word="yes", device=None):
    device = device or Device.objects.filter(player__name="Bo").latest("id")
    return client.post(night.url("seat-move", device.pk), {"agree": word}, follow=True)


def test_the_hand_stays_with_the_old_phone_and_the_move_is_on_record(night, player_client, spectator_client):
    old, ana = player_client(night, "Bo"), player_client(night, "Ana")
    deal(night)
    new = player_client(night, "Bo")
    assert (sees_hand(old, night), sees_hand(new, night)) == (True, False)
    assert "Swerve" not in new.get(night.url("plot-pass")).text
    assert "A new phone (Browser) took Bo’s seat" in ana.get(night.url("journal")).text
    for phone in (old, ana, spectator_client(night)):
        assert "has taken <bdi>Bo</bdi>’s seat" in table(phone, night)
    assert "stay hidden here until" in table(new, night)


@pytest.mark.parametrize("who", ["Bo", "Ana", "Owner"])
def test_the_old_phone_another_player_or_the_owner_agrees(who, night, player_client, owner_client):
    phones = {"Bo": player_client(night, "Bo"), "Ana": player_client(night, "Ana"), "Owner": owner_client}
    deal(night)
    new = player_client(night, "Bo")
    answer(phones[who], night)
    assert (sees_hand(new, night), is_in(phones["Bo"], night)) == (True, False)
    entry = Entry.objects.latest("id")
    assert (entry.author, entry.summary) == (who, f"{who} agreed that the new phone (Browser) is Bo’s")
    assert f"<bdi>{who}</bdi> agreed" in table(phones["Ana"], night)


def test_saying_no_signs_the_new_phone_out(night, player_client):
    old, new = player_client(night, "Bo"), player_client(night, "Bo")
    device = Device.objects.latest("id")
    answer(old, night, "no")
    assert (is_in(old, night), is_in(new, night)) == (True, False)
    assert "settled already" in answer(old, night, device=device).text
    assert "settled already" in answer(old, night, "no").text
    assert is_in(old, night)


def test_the_new_phone_logs_results_meanwhile_and_undo_passes_over_the_move(night, player_client):
    old, match = player_client(night, "Bo"), night.match("Rex", "Ox")
    new = player_client(night, "Bo")
    move = Entry.objects.latest("id")
    assert last_entries(night.campaign).undo == match
    assert new.post(night.url("undo", move.pk)).status_code == 403
    assert night.url("undo", move.pk) not in old.get(night.url("journal")).text
    new.post(night.url("next-round"))
    assert (night.table.round.number, Entry.objects.latest("id").author) == (2, "Bo")


def test_one_person_with_two_browsers_cannot_agree_with_themself(night, player_client):
    player_client(night, "Bo")
    deal(night)
    stranger, also_new = player_client(night, "Zed"), player_client(night, "Bo")
    new = player_client(night, "Bo")
    latecomer = player_client(night, "Cy")
    for browser in (new, also_new, stranger, latecomer):
        assert 'name="agree"' not in table(browser, night)
        assert "cannot answer" in answer(browser, night).text
    assert not sees_hand(new, night)


def test_on_the_wifi_a_player_cannot_agree_from_the_same_handset(night, lan):
    def join(name, address):
        client = Client(REMOTE_ADDR=address)
        client.post(join_link(night.campaign), {"player": name})
        return client

    join("Bo", "192.168.1.2")
    ana, cy = join("Ana", "192.168.1.3"), join("Cy", "192.168.1.4")
    deal(night)
    private_window = join("Bo", "192.168.1.3")
    answer(ana, night)
    assert not sees_hand(private_window, night)
    answer(cy, night)
    assert sees_hand(private_window, night)


def test_waiting_out_the_old_phone_or_tapping_again_gains_nothing(night, player_client):
    old = player_client(night, "Bo")
    deal(night)
    new = player_client(night, "Bo")
    old.post(night.url("this-device"))
    new.post(join_link(night.campaign), {"player": "Bo"})
    assert not sees_hand(new, night)
    assert Entry.objects.filter(summary__contains="took Bo’s seat").count() == 1


def test_a_hand_that_the_owner_kept_waits_until_somebody_agrees(night, player_client, owner_client):
    ana = player_client(night, "Ana")
    deal(night)
    new = player_client(night, "Bo")
    assert not sees_hand(new, night)
    assert Entry.objects.latest("id").summary == "A new phone (Browser) took Bo’s seat"
    assert "stay hidden here until another player or the owner agrees" in table(new, night)
    assert "Another player or the owner can." in answer(new, night).text
    answer(ana, night)
    assert sees_hand(new, night)
    assert "seat moved to a new phone" in table(owner_client, night)
    Device.objects.update(moved_at=timezone.now() - datetime.timedelta(minutes=4))
    assert "seat moved" not in table(owner_client, night)


def test_a_pick_stays_secret_after_the_phone_that_made_it_has_left(night, player_client, owner_client):
    old, bo = player_client(night, "Bo"), night.player("Bo")
    match = begin_match(night.table, event=night.card("Fair"), players=[bo, night.player("Ana")])
    pick_wrestler(night.table, match, side="red", wrestler=night.card("Ox"), picked_by=bo.id)
    old.post(night.url("this-device"))
    new = player_client(night, "Bo")
    assert "Picked, in secret" in table(new, night)
    answer(owner_client, night)
    assert "Picked, in secret" not in table(new, night)


def test_renaming_a_player_with_no_phone_opens_no_hand(night, player_client, owner_client):
    deal(night)
    zed = player_client(night, "Zed")
    night.undo(Player.live.get(name="Zed").entry)
    night.edit("players", "Bo", name="Zed")
    assert not sees_hand(zed, night)
    answer(owner_client, night, device=Device.objects.get())
    assert sees_hand(zed, night)


def test_a_name_that_comes_to_mean_another_player_opens_no_hand(night, player_client):
    old = player_client(night, "Bo")
    deal(night)
    zed = player_client(night, "Zed")
    night.undo(Player.live.get(name="Zed").entry)
    night.edit("players", "Bo", name="Zed")
    assert (sees_hand(old, night), sees_hand(zed, night)) == (True, False)
    assert "has taken <bdi>Zed</bdi>’s seat" in table(old, night)


def test_the_new_phone_cannot_draw_play_or_pass_plot_cards(night, player_client):
    player_client(night, "Bo")
    deal(night)
    night.match("Kid", "Ox")
    new, bo, swerve = player_client(night, "Bo"), night.player("Bo").id, PLOTS.find(night.campaign, "Swerve")
    assert new.get(night.url("plot-draw", night.table.results[-1].id)).status_code == 403
    tries = {
        "plots": {"player": bo, "plot": swerve.pk},
        "use": {"key": f"p{swerve.pk}-{bo}"},
        "plot-pass": {"card": bo, "to": night.player("Cy").id},
    }
    moves = PlotMove.objects.count()
    for route, sent in tries.items():
        assert "cannot use plot cards until" in new.post(night.url(route), sent, follow=True).text
    assert PlotMove.objects.count() == moves


def test_a_secret_pick_is_neither_shown_nor_changed(night, player_client):
    old, bo = player_client(night, "Bo"), night.player("Bo")
    match = begin_match(night.table, event=night.card("Fair"), players=[bo, night.player("Ana")])
    pick_wrestler(night.table, match, side="red", wrestler=night.card("Ox"), picked_by=bo.id)
    new = player_client(night, "Bo")
    assert ["Picked, in secret" in table(phone, night) for phone in (old, new)] == [False, True]
    bout = f"{night.table.round.pk}-0-{night.card('Fair').id}"
    for guess in ("Ox", "Mags"):
        sent = {"bout": bout, "side": "red", "wrestler": night.card(guess).id}
        assert "already picked" in new.post(night.url("pending-pick"), sent, follow=True).text


def test_the_owner_needs_nobody_to_agree_but_is_seen_to_move(night, player_client, owner_client):
    old, ana = player_client(night, "Bo"), player_client(night, "Ana")
    owner_client.post(join_link(night.campaign), {"player": "Bo"})
    assert not is_in(old, night)
    assert "<bdi>Owner</bdi> agreed" in table(ana, night)


def test_a_move_can_be_agreed_between_nights_and_a_free_seat_needs_none(night, player_client):
    player_client(night, "Bo")
    ana = player_client(night, "Ana")
    assert "has taken" not in table(ana, night)
    night.end()
    player_client(night, "Bo")
    assert 'name="agree"' in table(ana, night)
    answer(ana, night)
    assert Device.objects.filter(player__name="Bo").count() == 1
