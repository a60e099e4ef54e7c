"""The backup that the end of a night offers."""

import datetime
import re

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.urls import reverse

from league.assisted.actions.hands import draw_after_match, play_plot
from league.assisted.actions.pending import begin_match, pick_wrestler
from league.assisted.queries import load_hands
from league.cards.queries.decks import DECKS
from league.journal.actions.entries import journal_entry
from league.journal.queries.invariants import campaign_problems
from league.models import LastBackup, PlotMove
from tests.backups.archives import restored, unpacked
from tests.cast import Group
from tests.score_sheets.test_night_sheet import match, text
from tests.web.markup import squeezed


def final_bell(client, night):
    return squeezed(client.get(night.url("ceremony", 1)).text)


def download(client, address):
    """As the page does, with word back once the whole file has come."""
    response = client.get(address)
    if receipt := response.get("Ringside-Receipt"):
        assert client.post(address, headers={"Ringside-Receipt": receipt}).status_code == 204
    return response.getvalue()


def test_a_backup_counts_once_it_has_arrived_and_as_of_when_it_was_made(night, owner_client):
    night.end()
    receipt = owner_client.get(reverse("backup-all"))["Ringside-Receipt"]
    assert owner_client.post(reverse("backup-all")).status_code == 400
    assert "No backup has been taken yet" in final_bell(owner_client, night)
    night.add("wrestlers", "Latecomer")
    owner_client.post(reverse("backup-all"), headers={"Ringside-Receipt": receipt})
    assert "The records have changed since" in final_bell(owner_client, night)


def test_a_player_takes_it_in_one_tap_and_every_phone_says_when(night, player_client, owner_client):
    ana = player_client(night, "Ana")
    night.match("Rex", "Ox")
    night.end()
    assert f'href="{night.url("backup")}"' in final_bell(ana, night)
    assert "No backup has been taken yet" in final_bell(ana, night)
    ana.get(night.url("backup"))
    assert "No backup has been taken yet" in final_bell(ana, night)

    data = download(ana, night.url("backup"))
    assert re.search(
        r"Last taken today at .* by <bdi>Ana</bdi>\. It is up to date", final_bell(owner_client, night)
    )
    assert Group(restored(data, as_copies=True)[0]).champion("World") == "Rex"
    night.add("wrestlers", "Latecomer")
    assert "The records have changed since" in final_bell(ana, night)


def test_a_restore_leaves_the_last_backup_up_to_date_only_if_it_is_of_that_backup(night, owner_client):
    night.end()
    older = download(owner_client, night.url("backup"))
    night.add("wrestlers", "Latecomer")
    last = download(owner_client, night.url("backup"))
    for data, said in ((last, "It is up to date"), (older, "have changed since"), (last, "It is up to date")):
        night.add("wrestlers", "Stray")
        restored(data)
        assert said in final_bell(owner_client, night)


def test_a_spectator_is_neither_offered_one_nor_given_one(night, spectator_client):
    night.end()
    tv = spectator_client(night)
    assert "backup" not in final_bell(tv, night)
    assert tv.get(night.url("backup")).status_code == 403


def test_the_command_counts_as_a_backup(night, owner_client, tmp_path):
    night.end()
    call_command("backup", tmp_path / "all.ringside")
    assert "Last taken today" in final_bell(owner_client, night)
    assert "Last taken today" in squeezed(owner_client.get(night.url("campaign-backups")).text)


def test_the_night_sheet_offers_it_once_the_night_is_saved(group, player_client):
    ana, night = player_client(group, "Ana"), {"night": text(match())}
    preview = ana.post(group.url("night-sheet-send"), night).json()["html"]
    saved = ana.post(group.url("night-sheet-send"), night | {"save": "yes"}).json()["html"]
    assert (group.url("backup") in preview, group.url("backup") in saved) == (False, True)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="makes SQLite read-only")
def test_a_server_that_cannot_write_still_gives_a_backup(night, owner_client):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only = ON")
        data = download(owner_client, night.url("backup"))
        cursor.execute("PRAGMA query_only = OFF")
    assert len(unpacked(data)["session"]) == 1


def test_only_the_owners_backup_tells_unplayed_cards_and_secret_picks(night, player_client, owner_client):
    night.switch(plot_hands=True).match("Rex", "Ox")
    kept, played = plots = [DECKS["plots"].find(night.campaign, name) for name in ("Run-in", "Swerve")]
    draw = load_hands(night.table).draws_due[0]
    draw_after_match(night.stamp(), table=night.table, draw=draw, cards=plots, gives=played)
    play_plot(night.stamp(), table=night.table, player=night.player("Ana"), plot=played)
    pending = begin_match(
        night.table, event=night.card("Gala"), players=[night.player("Ana"), night.player("Bo")]
    )
    pick_wrestler(
        night.table, pending, side="red", wrestler=night.card("Kid"), picked_by=night.player("Ana").id
    )
    owners = unpacked(download(owner_client, night.url("backup")))
    data = download(player_client(night, "Cy"), night.url("backup"))

    def told(parts):
        keys = {key for entry in parts["entry"] if entry["kind"] == "plot" for key in entry["reads"]}
        moves = {move["plot_id"] for move in parts["plotmove"]}
        (pending,) = parts["pendingmatch"]
        return kept.pk in moves, f"plot={kept.pk}" in keys, bool(pending["red_id"] or pending["blue_id"])

    assert (told(owners), told(unpacked(data))) == ((True, True, True), (False, False, False))
    assert LastBackup.objects.get().taken_by == "Owner"
    (copy,) = restored(data, as_copies=True)
    assert [move.plot.name for move in PlotMove.live.filter(campaign=copy)] == ["Swerve"]
    assert list(campaign_problems(copy)) == []


def draw_cards(night):
    night.switch(plot_hands=True).match("Rex", "Ox")
    plots = [DECKS["plots"].find(night.campaign, name) for name in ("Run-in", "Swerve")]
    draw = load_hands(night.table).draws_due[0]
    draw_after_match(night.stamp(), table=night.table, draw=draw, cards=plots)


def pick_in_secret(night):
    pending = begin_match(night.table, event=night.card("Gala"), players=[])
    pick_wrestler(night.table, pending, side="blue", wrestler=night.card("Kid"), picked_by=None)


@pytest.mark.parametrize("keep_a_secret", [draw_cards, pick_in_secret])
def test_a_players_backup_counts_only_once_the_night_of_its_secrets_is_over(
    night, player_client, keep_a_secret
):
    ana = player_client(night, "Ana")
    night.end()
    keep_a_secret(night.usual_night(datetime.date(2026, 3, 21)))
    download(ana, night.url("backup"))
    assert re.search("No backup has been taken yet.*it does not count", final_bell(ana, night))
    night.end()
    download(ana, night.url("backup"))
    assert "It is up to date" in final_bell(ana, night)
    assert "does not count" not in final_bell(ana, night)


def test_an_entry_that_changes_a_draw_does_not_name_its_cards(night, player_client):
    draw_cards(night)
    with journal_entry(night.stamp(), "correction") as writer:
        writer.edit(PlotMove.live.first(), voided=True)
    entries = unpacked(player_client(night, "Cy").get(night.url("backup")).getvalue())["entry"]
    assert "plot=" not in str([entry["reads"] for entry in entries])
