"""A practice is one person's, and nothing takes it for a real campaign."""

import io

import pytest
from django.core.management import call_command
from django.urls import reverse

from league.backups import snapshots
from league.backups.reader import Archive
from league.campaigns.actions import create_campaign
from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Device, Entry
from league.practice.set_up import start_practice
from league.web.decorators import NOT_IN_PRACTICE
from tests.cast import Group
from tests.web.routes import walk


@pytest.fixture
def practice(db):
    return Group(start_practice("owner"))


def tries(client, group):
    """Starts a practice from that campaign, and returns the address of its table."""
    return client.post(group.url("practice")).url


def test_with_only_a_practice_it_is_still_the_first_run(practice, owner_client, serve):
    page = owner_client.get("/", follow=True).text
    assert "I own the game" in page and "Restore a backup" in page
    assert "no campaigns here" in owner_client.get(reverse("backups")).text
    assert "Make a campaign" in serve("--lan")[0]


def test_the_home_address_the_list_and_the_admin_keep_to_real_campaigns(night, owner_client):
    tries(owner_client, night)
    assert owner_client.get("/").url == night.url("table")
    assert "Practice" not in owner_client.get(reverse("campaigns")).text
    for query in ("", "?campaign__id__exact=all"):
        stickers = owner_client.get(reverse("admin:league_sticker_changelist") + query).text
        assert "Boots" in stickers and "Leaky Roof" not in stickers


def test_no_backup_or_snapshot_holds_it(group, practice, owner_client, django_capture_on_commit_callbacks):
    everything = b"".join(owner_client.get(reverse("backup-all")).streaming_content)
    archived = Archive(io.BytesIO(everything), "all").manifest.campaigns
    assert [campaign.name for campaign in archived] == ["Friday"]
    with django_capture_on_commit_callbacks() as after_commit:
        snapshots.take_after_commit(practice.campaign)
    assert after_commit == []


def test_commands_do_not_know_it_and_its_name_is_free(practice, capsys):
    with pytest.raises(SystemExit):
        call_command("publish", "Practice", "book")
    assert "Make one with" in capsys.readouterr().err
    assert not create_campaign(name="Practice").practice


def test_it_is_labelled_and_refuses_what_is_for_real_campaigns(practice, owner_client):
    assert {pattern.name for _, pattern in walk()} >= NOT_IN_PRACTICE
    for name in ("backup", "book-zip", "import-export", "invite", "rename", "start"):
        page = owner_client.get(practice.url(name), follow=True).text
        assert "That is for a real campaign" in page and "<b>Practice</b>" in page


def test_its_set_up_is_in_order_and_cannot_be_undone(practice, owner_client):
    assert list(campaign_problems(practice.campaign)) == []
    assert "Undo" not in owner_client.get(practice.url("table")).text
    laid_out = Entry.objects.get(campaign=practice.campaign, part_of=None)
    assert owner_client.post(practice.url("undo", laid_out.pk)).status_code == 403


def test_each_person_has_one_which_nobody_else_can_open(night, player_client, spectator_client):
    ana, bo = player_client(night, "Ana"), player_client(night, "Bo")
    first, bos = tries(ana, night), tries(bo, night)
    again = ana.post(first.replace("table", "practice")).url
    assert Campaign.objects.filter(practice=True).count() == 2
    assert [ana.get(table).status_code for table in (first, again, bos)] == [302, 200, 302]
    assert ana.get("/").url == night.url("table")
    assert spectator_client(night).post(night.url("practice")).status_code == 403


def test_a_phone_that_is_put_out_loses_its_practice(night, owner_client, player_client):
    ana = player_client(night, "Ana")
    table = tries(ana, night)
    owner_client.post(night.url("device-remove", Device.objects.get(campaign=night.campaign).pk))
    assert ana.get(table).url.startswith(reverse("sign-in"))
