"""Making a phone a campaign's organiser, and what does and does not pass the role on."""

import errno

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from league.backups import snapshots
from league.backups.reader import LARGEST_COUNTER
from league.cards.queries.decks import PLAYERS
from league.corrections.actions.merging import merge
from league.devices.owner_links import OWNER_TOKEN_VARIABLE
from league.devices.views.sign_in import SIGNED_OUT_HEADER
from league.journal.actions.rows import highest_id
from league.models import Campaign, Device, Entry, Plot
from tests.backups.archives import backed_up, records, repacked, restored, unpacked
from tests.cast import Group
from tests.devices.invites import join_link
from tests.devices.neighbour import every_row
from tests.web.markup import squeezed


@pytest.fixture
def ana(night, organiser_client, settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
    return organiser_client(night, "Ana")


def runs(client, group):
    """Whether it can open an organiser's page, and the admin."""
    pages = (group.url("invite"), f"/admin/league/sticker/?campaign__id__exact={group.campaign.pk}")
    (answer,) = {client.get(page).status_code == 200 for page in pages}
    return answer


def newest_phone():
    return Device.objects.latest("id").pk


def switch(client, group, device_id, word):
    return client.post(group.url("organiser", device_id), {"organises": word}, follow=True)


def upload(client, address, data, **fields):
    return client.post(address, {"file": SimpleUploadedFile("ours.ringside", data), **fields}, follow=True)


def test_the_owner_gives_the_role_and_takes_it_back_and_no_undo_reverses_either(
    night, player_client, owner_client
):
    bo = player_client(night, "Bo")
    assert not runs(bo, night)
    assert (
        "Owner made Bo’s phone (Browser) an organiser"
        in switch(owner_client, night, newest_phone(), "yes").text
    )
    assert runs(bo, night)
    before = bo.get(night.url("revision")).json()["revision"]
    switch(owner_client, night, newest_phone(), "no")
    assert bo.get(night.url("revision")).json()["revision"] > before
    assert owner_client.post(night.url("undo", Entry.objects.latest("id").pk)).status_code == 403
    assert not runs(bo, night)
    assert bo.get(night.url("table")).context["visit"].can_play


def test_only_a_players_agreed_phone_in_this_campaign_can_be_chosen(
    night, ana, player_client, spectator_client, owner_client
):
    elsewhere = Group.with_cast("Tuesday")
    for join, cause in (
        (lambda: spectator_client(night), "Only a player’s phone"),
        (lambda: player_client(night, "Ana"), "once its seat has been agreed"),
        (lambda: player_client(elsewhere, "Dee"), "has left its seat"),
    ):
        join()
        assert cause in switch(owner_client, night, newest_phone(), "yes").text
    assert Device.objects.filter(organises=True).count() == 1


def test_an_organiser_sees_no_owners_link_and_changes_no_organiser(
    night, ana, organiser_client, owner_client, lan, monkeypatch
):
    monkeypatch.setenv(OWNER_TOKEN_VARIABLE, "the-owners-secret")
    bo = organiser_client(night, "Bo")
    assert "the-owners-secret" in owner_client.get(night.url("invite")).text
    assert "the-owners-secret" not in ana.get(night.url("invite")).text
    assert switch(ana, night, newest_phone(), "no").status_code == 403
    assert "Only the owner" in ana.post(night.url("device-remove", newest_phone()), follow=True).text
    assert runs(bo, night)


@pytest.mark.parametrize("who_agrees", ["the old phone", "the owner"])
def test_the_role_does_not_move_with_the_seat_and_the_owner_gives_it_again(
    night, ana, player_client, owner_client, who_agrees
):
    bo, new = player_client(night, "Bo"), player_client(night, "Ana")
    move = night.url("seat-move", newest_phone())
    assert "role does not move with the seat" in new.get(night.url("table")).text
    assert "old phone or the owner can" in bo.post(move, {"agree": "yes"}, follow=True).text
    assert (runs(ana, night), runs(new, night)) == (True, False)
    (ana if who_agrees == "the old phone" else owner_client).post(move, {"agree": "yes"})
    assert (runs(ana, night), runs(new, night)) == (False, False)
    switch(owner_client, night, newest_phone(), "yes")
    assert runs(new, night)


def test_an_organiser_answers_for_another_players_new_phone(night, ana, player_client):
    player_client(night, "Bo")
    new = player_client(night, "Bo")
    ana.post(night.url("seat-move", newest_phone()), {"agree": "yes"})
    assert not new.get(night.url("table")).context["visit"].is_unconfirmed


def test_a_phone_that_takes_another_seat_leaves_the_role_to_nobody(night, ana, player_client):
    assert "Taking another seat gives that up" in ana.get(join_link(night.campaign)).text
    ana.post(join_link(night.campaign), {"player": "Ana"})
    assert runs(ana, night)
    ana.post(join_link(night.campaign), {"player": "Bo"})
    assert (runs(ana, night), runs(player_client(night, "Ana"), night)) == (False, False)


@pytest.mark.parametrize("names", [("Ana", "Dee"), ("Dee", "Ana")])
def test_a_merge_a_rename_and_their_undo_leave_the_role_on_its_phone(night, ana, player_client, names):
    dee = player_client(night, "Dee")
    night.end()
    duplicate, into = (PLAYERS.find(night.campaign, name) for name in names)
    merged = merge(night.stamp(), duplicate=duplicate, into=into)
    assert (runs(ana, night), runs(dee, night)) == (True, False)
    night.undo(merged)
    night.edit("players", "Ana", name="Anna")
    night.edit("players", "Dee", name="Ana")
    assert (runs(ana, night), runs(dee, night)) == (True, False)


def test_one_phone_organises_one_campaign_and_only_plays_in_another(night, ana):
    other = Group.with_cast("Tuesday")
    ana.post(join_link(other.campaign), {"player": "Ana"})
    assert (runs(ana, night), runs(ana, other)) == (True, False)
    assert ana.get(other.url("table")).status_code == 200
    assert "Tuesday" not in ana.get("/admin/league/entry/?campaign__id__exact=all").text
    assert squeezed(ana.get("/").text).count("· Organiser") == 1


def test_an_organiser_who_deletes_the_campaign_is_not_sent_to_the_list(night, ana):
    page = ana.post(night.url("delete"), {"name": "Friday"}, follow=True)
    assert ("Deleted Friday" in page.text, page.redirect_chain[-1][0]) == (True, "/sign-in/")
    # With that header, the phone would keep the form on screen and say that nothing was saved.
    assert SIGNED_OUT_HEADER not in page
    assert SIGNED_OUT_HEADER in ana.post(night.url("delete"), {"name": "Friday"}, follow=True)


def test_an_old_phone_that_hands_its_seat_over_is_not_told_that_nothing_was_saved(night, ana, player_client):
    player_client(night, "Ana")
    page = ana.post(night.url("seat-move", newest_phone()), {"agree": "yes"}, follow=True)
    assert ("Your seat is on the new phone" in page.text, SIGNED_OUT_HEADER in page) == (True, False)
    assert SIGNED_OUT_HEADER in ana.post("/admin/league/sticker/1/change/", follow=True)


def test_the_owner_brings_back_all_of_a_campaign_that_an_organiser_deleted(night, ana, owner_client):
    night.pay("Cy", 7)
    before = records(night.campaign)
    assert ana.post(night.url("delete"), {"name": "Sunday"}).status_code == 422
    assert snapshots.kept() == []
    ana.post(night.url("delete"), {"name": "Friday"})
    (snapshot,) = snapshots.kept()
    page = reverse("snapshot", args=[snapshot.name, night.campaign.pk])
    listed = owner_client.get(reverse("backups")).text
    assert (page in listed, "Just before it was deleted" in listed) == (True, True)
    owner_client.post(page)
    back = Group(Campaign.objects.get())
    assert back.cash()["Cy"] == 7
    assert [row["token"] for row in records(back.campaign)["entry"]] == [
        row["token"] for row in before["entry"]
    ]


def test_a_campaign_is_not_deleted_if_its_snapshot_cannot_be_written(night, ana, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device", "/srv/snapshots")

    monkeypatch.setattr(snapshots, "save_archive", full)
    page = ana.post(night.url("delete"), {"name": "Friday"}).text
    assert ("the disk is full" in page, "/srv" in page, Campaign.objects.count()) == (True, False, 1)


@pytest.mark.parametrize("route", ["delete", "campaign-restore"])
def test_the_snapshot_is_taken_without_the_lock_and_again_if_someone_saved_meanwhile(
    transactional_db, night, ana, monkeypatch, route
):
    take, under_lock = snapshots.take, []

    def take_as_someone_saves(*arguments, **named):
        path = take(*arguments, **named)
        under_lock.append(connection.in_atomic_block)
        if len(under_lock) == 1:
            night.pay("Cy", 7)
        return path

    monkeypatch.setattr(snapshots, "take", take_as_someone_saves)
    upload(ana, night.url(route), backed_up(night.campaign), name="Friday")
    (snapshot,) = snapshots.kept()
    assert under_lock == [False, True]
    assert unpacked(snapshot.path.read_bytes())["payment"][-1]["amount"] == 7


def test_trying_one_backup_after_another_keeps_the_records_that_were_there_first(night, ana):
    data = backed_up(night.campaign)
    night.pay("Cy", 7)
    for _ in range(snapshots.KEEP_LATEST + 1):
        upload(ana, night.url("campaign-restore"), data)
    ana.post(night.url("campaign-snapshot", snapshots.kept()[-1].name))
    assert night.cash()["Cy"] == 7


def test_an_organiser_invites_at_their_own_address_and_sees_none_of_the_servers_others(
    night, ana, lan, settings
):
    settings.ALLOWED_HOSTS = ["*"]
    page = ana.get(night.url("invite"), {"at": "http://172.17.0.1:8123"}, HTTP_HOST="10.0.0.7:8123").text
    assert "http://10.0.0.7:8123/join/" in page
    assert [word for word in ("192.168.1.20", "172.17.0.1:8123/", "Firewall") if word in page] == []


@pytest.mark.parametrize("route", ["campaign-restore", "import-export"])
def test_an_upload_restores_only_the_organisers_campaign(night, ana, route):
    other, gone = Group.with_cast("Tuesday"), Group.with_cast("Sunday")
    everything, theirs, ours = backed_up(), backed_up(other.campaign), records(night.campaign)
    Campaign.objects.filter(pk=gone.campaign.pk).delete()
    night.pay("Cy", 7)
    other.add("plots", "Later")
    before = every_row(other.campaign.pk)
    for choice in ("", "copy", "replace"):
        refused = upload(ana, night.url(route), theirs, choice=choice, as_copies=choice)
        assert ("is not a backup of Friday" in refused.text, "Tuesday" in refused.text) == (True, False)
    done = upload(ana, night.url(route), everything, choice="replace", as_copies="copy")
    assert "Restored Friday." in done.text
    assert records(night.campaign) == ours
    assert (every_row(other.campaign.pk), Campaign.objects.count()) == (before, 2)
    assert runs(ana, night)


def test_a_restore_brings_back_no_role_that_was_taken_away(night, ana, owner_client):
    data = backed_up(night.campaign)
    switch(owner_client, night, newest_phone(), "no")
    assert "Restored Friday" in upload(owner_client, "/backups/restore/", data, as_copies="replace").text
    assert not runs(ana, night)


def test_an_organiser_who_restores_a_backup_from_before_they_joined_is_still_in(
    night, organiser_client, settings, tmp_path
):
    settings.RINGSIDE_DATA = tmp_path
    data = backed_up(night.campaign)
    dee = organiser_client(night, "Dee")
    upload(dee, night.url("campaign-restore"), data)
    dee.post(night.url("invite-renew"), {"kind": "spectator"})
    assert (runs(dee, night), PLAYERS.find(night.campaign, "Dee")) == (True, None)
    dee.post(join_link(night.campaign), {"name": "Dee"})
    assert runs(dee, night)


@pytest.mark.parametrize(
    ("table", "column"),
    [("campaign", "identity"), ("campaign", "practice"), ("edit", "row"), ("edit", "model")],
)
def test_a_backup_whose_undo_could_reach_another_campaign_is_refused(night, ana, table, column):
    night.edit("wrestlers", "Kid", name="Kiddo")
    parts = unpacked(backed_up(night.campaign))
    parts["edit"][-1].update(model=table, field=column, row=parts[table][0]["id"])
    assert (
        "cannot be edited" in upload(ana, night.url("campaign-restore"), repacked(parts, night.campaign)).text
    )


def test_a_backup_cannot_use_up_the_ids_that_other_campaigns_need(night, ana):
    parts = unpacked(backed_up(night.campaign))
    parts["plot"][-1]["id"] = LARGEST_COUNTER
    assert "Restored" in upload(ana, night.url("campaign-restore"), repacked(parts, night.campaign)).text
    assert highest_id(Plot) < LARGEST_COUNTER // 2


def test_a_backup_cannot_make_the_owners_backup_of_the_server_unreadable(night, ana):
    parts = unpacked(backed_up(night.campaign))
    parts["campaign"][0]["revision"] = LARGEST_COUNTER
    assert "too high" in upload(ana, night.url("campaign-restore"), repacked(parts, night.campaign)).text
    assert restored(backed_up())


def test_a_backup_cannot_hide_the_campaign_from_the_owner_as_a_practice(night, ana, owner_client):
    parts = unpacked(backed_up(night.campaign))
    parts["campaign"][0]["practice"] = True
    assert "Restored" in upload(ana, night.url("campaign-restore"), repacked(parts, night.campaign)).text
    assert night.url("campaign-backups") in owner_client.get("/backups/").text
