import io

import pytest
from django.core.management import call_command

from league.campaigns.actions import delete_campaign
from league.models import Campaign, Match
from tests.backups.archives import backed_up, records
from tests.cast import Group


@pytest.fixture
def file(settings, tmp_path, monkeypatch):
    # So that messages name the folder, whichever database the tests run on.
    monkeypatch.delenv("DATABASE_URL", raising=False)
    settings.RINGSIDE_DATA = tmp_path
    return tmp_path / "friday.ringside"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def refusal_of(capsys, *arguments):
    with pytest.raises(SystemExit, match="1"):
        call_command(*arguments)
    return capsys.readouterr().err


def test_restore_replaces_what_is_in_the_archive_and_touches_no_other_campaign(night, file, capsys):
    before = records(night.campaign)
    call_command("backup", file)
    night.match("Rex", "Ox")
    newer = records(Group.with_cast("Newer").campaign)
    call_command("restore", file)
    call_command("verify")
    assert [records(campaign) for campaign in Campaign.objects.order_by("pk")] == [before, newer]
    said = capsys.readouterr().out
    assert f"Restored 1 campaign: Friday.\nWhat it replaced is saved in {file.parent / 'snapshots'}" in said
    assert "all is in order" in said


def test_an_archive_of_no_campaigns_is_refused(db, file, capsys):
    file.write_bytes(backed_up())
    Group.with_cast()
    assert "holds no campaigns" in refusal_of(capsys, "restore", file)
    assert Campaign.objects.count() == 1


def test_with_nothing_to_save_backup_names_the_folder_and_leaves_the_file(db, file, capsys):
    assert f"no campaigns in {file.parent}" in refusal_of(capsys, "backup", file)
    assert not file.exists()
    file.write_bytes(b"last week")
    assert "RINGSIDE_DATA" in refusal_of(capsys, "backup", file)
    assert file.read_bytes() == b"last week"


def test_backup_does_not_replace_one_of_a_different_data_folder(group, file, capsys):
    call_command("backup", file)
    Group.with_cast("Newer")
    delete_campaign(Group.with_cast("Gone").campaign, typed_name="Gone")
    call_command("backup", file)
    good = file.read_bytes()
    for campaign in Campaign.objects.all():
        delete_campaign(campaign, typed_name=campaign.name)
    Group.with_cast("Friday")
    said = refusal_of(capsys, "backup", file)
    assert f"is a backup of Friday and Newer, and the campaigns in {file.parent} are others" in said
    assert file.read_bytes() == good


def test_a_backup_of_one_campaign_leaves_the_others_alone(group, file):
    file.write_bytes(backed_up(group.campaign))
    Group.with_cast("Newer")
    call_command("restore", file)
    assert Campaign.objects.count() == 2


def test_at_a_terminal_restore_asks_first(night, file, capsys, monkeypatch):
    call_command("backup", file)
    night.match("Rex", "Ox")
    monkeypatch.setattr("sys.stdin", Terminal("\nyes\n"))
    assert "Replace Friday with the backup of" in refusal_of(capsys, "restore", file)
    assert Match.objects.exists()
    call_command("restore", file)
    assert not Match.objects.exists()


def test_a_path_that_will_not_do_is_named(group, file, capsys):
    assert f"cannot read {file}: No such file" in refusal_of(capsys, "restore", file)
    assert f"cannot write {file / 'deeper'}" in refusal_of(capsys, "backup", file / "deeper")
    assert "is not a file" in refusal_of(capsys, "backup", file.parent)
    assert "own files" in refusal_of(capsys, "backup", file.parent / "ringside.sqlite3")


def test_a_backup_that_fails_leaves_the_last_one_whole(group, file, capsys, monkeypatch):
    def no_room(_):
        raise OSError(28, "No space left on device")

    file.write_bytes(b"last week")
    monkeypatch.setattr("os.fsync", no_room)
    assert "No space left on device" in refusal_of(capsys, "backup", file)
    assert [path.read_bytes() for path in file.parent.iterdir()] == [b"last week"]


def test_verify_names_the_campaign_and_the_problem(night, capsys):
    night.match("Rex", "Ox")
    Match.objects.update(winner="blue")
    assert "Friday: titlechange" in refusal_of(capsys, "verify")
