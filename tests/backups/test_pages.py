import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.urls import reverse

from league.backups import snapshots
from league.campaigns import actions as campaigns
from league.models import Campaign, Device, Match, Session
from league.web.access import DEVICE_COOKIE, device_key
from tests.backups.archives import backed_up, unpacked
from tests.cast import Group


def upload(client, data, how="replace", **more):
    fields = {"file": SimpleUploadedFile("friday.ringside", data), "as_copies": how, **more}
    return client.post(reverse("restore"), fields, follow=True)


def test_a_download_holds_one_campaign_under_a_safe_name(group, owner_client):
    other = Group.with_cast('"><b>Ünï/\\ 🔥')
    response = owner_client.get(other.url("backup"))
    assert response["Content-Disposition"].startswith("attachment; filename*=utf-8''b%C3%BCn%C3%AF-20")
    assert [listed["name"] for listed in unpacked(response.getvalue())["manifest"]["campaigns"]] == [
        other.campaign.name
    ]
    assert len(unpacked(owner_client.get(reverse("backup-all")).getvalue())["manifest"]["campaigns"]) == 2


def test_an_upload_replaces_its_campaign_or_joins_it(night, owner_client):
    data = backed_up(night.campaign)
    night.match("Rex", "Ox")
    assert "Restored Friday (2)." in upload(owner_client, data, "copy").text
    assert Match.objects.exists()
    assert "What it replaced is among the snapshots" in upload(owner_client, data).text
    assert not Match.objects.exists()


def test_every_way_back_first_names_the_later_nights_that_it_drops(night, owner_client, organiser_client):
    night.end()
    dee, data = organiser_client(night, "Dee"), backed_up(night.campaign)
    name = snapshots.take("round", campaign_id=night.campaign.pk).stem
    for _ in range(2):
        night.start("Ana", "Bo")
        night.end()
    warning = "Going back to it drops sessions 2 and 3 of Friday."
    pages = [
        owner_client.get(reverse("snapshot", args=[name, night.campaign.pk])),
        dee.get(night.url("campaign-snapshot", name)),
        upload(owner_client, data, told="Going back to it drops session 2 of Friday."),
    ]
    for client, route in ((owner_client, "import-export"), (dee, "import-export"), (dee, "campaign-restore")):
        pages.append(client.post(night.url(route), {"file": SimpleUploadedFile("friday.ringside", data)}))
    assert [warning in page.text for page in pages] == [True] * 6
    assert Session.live.count() == 3
    assert "Restored Friday." in upload(owner_client, data, told=warning).text
    assert Session.live.count() == 1


def test_a_bad_upload_gets_the_cause(group, owner_client):
    response = upload(owner_client, backed_up()[:300])
    assert response.status_code == 422
    assert "friday.ringside is cut short" in response.text


def test_a_deleted_campaign_comes_back_from_a_snapshot_of_everything(night, owner_client):
    other = Group.with_cast("Other")
    page = reverse("snapshot", args=[snapshots.take("upgrade").stem, night.campaign.pk])
    campaigns.delete_campaign(night.campaign, typed_name="Friday")
    other.add("wrestlers", "Latecomer")
    assert page in owner_client.get(reverse("backups")).text
    assert page not in owner_client.get(other.url("campaign-backups")).text
    owner_client.post(page)
    assert Group(Campaign.objects.get(name="Friday")).champion("World") == "Ox"
    assert other.card("Latecomer")


def test_a_snapshot_that_cannot_be_read_is_not_offered(group, owner_client):
    path = snapshots.take("round", campaign_id=group.campaign.pk)
    path.write_bytes(b"")
    assert "None yet" in owner_client.get(group.url("campaign-backups")).text
    assert owner_client.get(reverse("snapshot", args=[path.stem, group.campaign.pk])).status_code == 404


def test_a_player_can_neither_see_snapshots_nor_restore(night, client):
    Device.objects.create(campaign=night.campaign, key=device_key("ana"), player_id=night.player("Ana").id)
    client.cookies[DEVICE_COOKIE] = "ana"
    assert client.get(night.url("campaign-backups")).status_code == 403
    snapshot = reverse("snapshot", args=[snapshots.take("upgrade").stem, night.campaign.pk])
    for page in (*map(reverse, ("backups", "backup-all", "restore")), snapshot):
        assert client.get(page).url.startswith(reverse("sign-in"))
        assert client.post(page).url.startswith(reverse("sign-in"))


def test_a_database_that_turns_read_only_is_explained_and_the_form_is_kept(night, owner_client):
    fields = {"player": night.player("Ana").id, "sign": "in", "amount": 3, "reason": '"Side" bet'}
    sqlite = connection.vendor == "sqlite"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only = ON" if sqlite else "SET TRANSACTION READ ONLY")
        response = owner_client.post(night.url("cash"), fields)
        cursor.execute("PRAGMA query_only = OFF" if sqlite else "SELECT 1")
        transaction.set_rollback(True)
    assert response.status_code == 507
    assert "read-only" in response.text
    assert 'name="reason" value="&quot;Side&quot; bet"' in response.text


@pytest.mark.parametrize("deleted", ["Friday (2)", "Friday"])
def test_a_deleted_twins_snapshots_and_backups_never_replace_the_one_that_is_left(
    night, owner_client, deleted
):
    upload(owner_client, backed_up(night.campaign), "copy")
    gone, left = Campaign.objects.get(name=deleted), Group(Campaign.objects.exclude(name=deleted).get())
    path = snapshots.take("round", campaign_id=gone.pk)
    page = reverse("snapshot", args=[path.stem, gone.pk])
    campaigns.delete_campaign(gone, typed_name=deleted)
    left.match("Rex", "Ox")
    assert page not in owner_client.get(left.url("campaign-backups")).text
    assert page in owner_client.get(reverse("backups")).text
    assert f"Restored {deleted}." in upload(owner_client, path.read_bytes()).text
    owner_client.post(page, {"as_copies": "replace"})
    # By now the snapshot's own campaign is back, and that is the one it replaces.
    assert (left.champion("World"), Campaign.objects.count()) == ("Rex", 2)
