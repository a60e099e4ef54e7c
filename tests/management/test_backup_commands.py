import io

import pytest
from django.core.management import call_command

from league.models import Campaign, Match
from tests.backups.archives import backed_up, records
from tests.cast import Group


@pytest.fixture
def file(settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
    return tmp_path / "friday.ringside"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def refusal_of(capsys, *arguments):
    with pytest.raises(SystemExit, match="1"):
        call_command(*arguments)
    return capsys.readouterr().err


def test_restore_replaces_every_campaign_and_says_where_they_are_saved(night, file, capsys):
    before = records(night.campaign)
    call_command("backup", file)
    night.match("Rex", "Ox")
    Group.with_cast("Newer")
    call_command("restore", file)
    call_command("verify")
    assert [records(campaign) for campaign in Campaign.objects.all()] == [before]
    said = capsys.readouterr().out
    assert f"Restored 1 campaign: Friday.\nWhat it replaced is saved in {file.parent / 'snapshots'}" in said
    assert "all is in order" in said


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


def test_a_path_that_will_not_do_is_named(db, file, capsys):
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
