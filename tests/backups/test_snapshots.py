import datetime

import pytest
from django.core.management import call_command
from django.db import transaction

from league.backups import snapshots
from league.journal.actions.long_work import discarded
from league.spreadsheets.importing import import_file
from tests.backups.archives import unpacked
from tests.cast import Group
from tests.score_sheets.sheets import CASES, bring_in, one_round
from tests.score_sheets.test_night_sheet import match, text


def test_a_snapshot_is_taken_in_the_background_once_the_round_commits(transactional_db, settings):
    settings.RINGSIDE_SNAPSHOTS_IN_BACKGROUND = True
    night = Group.with_cast().usual_night()
    with transaction.atomic():
        snapshots.take_after_commit(night.campaign)
        night.match("Rex", "Ox")
    snapshots._background.submit(int).result()
    (snapshot,) = snapshots.kept()
    assert len(unpacked(snapshot.path.read_bytes())["match"]) == 1


def rows_in_snapshots(table):
    return [len(unpacked(snapshot.path.read_bytes())[table]) for snapshot in snapshots.kept()]


def test_a_night_gets_its_snapshot_however_it_arrives(transactional_db, player_client):
    group = Group.with_cast()
    ana, night = player_client(group, "Ana"), {"night": text(match())}
    ana.post(group.url("night-sheet-send"), night)
    with discarded(group.campaign):
        bring_in(group, one_round("match: {red: Rex, blue: Ox, winner: Ox}"))
    assert snapshots.kept() == []
    ana.post(group.url("night-sheet-send"), night | {"save": "yes"})
    assert rows_in_snapshots("session") == [1]
    log = b"date,winner,loser,winner_player,loser_player\n2026-04-01,Rex,Ox,Ana,Bo\n"
    import_file(group.stamp(), "matches", log)
    assert rows_in_snapshots("session") == [2, 1]
    group.usual_night().end()
    assert rows_in_snapshots("session") == [3, 2, 1]


def test_a_command_takes_one_snapshot_of_all_that_it_stored_before_a_refusal(transactional_db, tmp_path):
    Group.with_cast()
    games = sorted(CASES.glob("galaxy/game-[12].yaml"))
    with pytest.raises(SystemExit):
        call_command("import", "Friday", "sheet", *map(str, games), str(tmp_path / "missing.yaml"))
    assert rows_in_snapshots("galaxygame") == [2]


def test_a_snapshot_that_fails_is_reported_and_fails_nothing_else(
    night, django_capture_on_commit_callbacks, caplog
):
    snapshots.folder().write_text("in the way")
    with django_capture_on_commit_callbacks(execute=True):
        snapshots.take_after_commit(night.campaign)
    assert "The records are saved, but Ringside could not take its snapshot" in caplog.text


def test_pruning_keeps_the_latest_then_one_a_night_then_one_a_month(settings):
    settings.TIME_ZONE = "UTC"
    snapshots.folder().mkdir()

    def leave(when, series):
        path = snapshots.folder() / f"{when:%Y%m%d-%H%M%S-%f}-{series}.ringside"
        path.touch()
        return path

    first = datetime.datetime(2026, 1, 2, 19)
    for week in range(52):
        for hour in range(4):
            leave(first + datetime.timedelta(weeks=week, hours=hour), "round-c1-0000000a")
    others = [leave(first, "round-c2-0000000b"), leave(first, "upgrade-all"), leave(first, "my-own")]
    from_a_slow_clock = leave(first.replace(year=2001), "round-c1-0000000a")

    snapshots.prune(sparing=from_a_slow_clock)

    assert [f"{s.taken_at:%m-%d %H}" for s in snapshots.kept() if s.holds == "c1-0000000a"] == [
        *("12-25 22", "12-25 21", "12-25 20", "12-25 19", "12-18 22", "12-18 21"),
        *("12-11 22", "12-04 22", "11-27 22", "11-20 22", "11-13 22", "11-06 22"),
        *("10-30 22", "09-25 22", "08-28 22", "07-31 22"),
        "01-02 19",
    ]
    assert all(path.exists() for path in others)
