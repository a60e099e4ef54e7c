import datetime
from contextlib import contextmanager

import pytest
from django.db.backends.signals import connection_created

from league.campaigns.actions import rename_campaign
from league.models import LastBackup, Match
from tests.cast import Group


@pytest.fixture
def night(phone, settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
    return Group.with_cast().usual_night()


@contextmanager
def read_only_database():
    def lock(connection, **_):
        connection.connection.execute("PRAGMA query_only = ON")

    connection_created.connect(lock)
    try:
        yield
    finally:
        connection_created.disconnect(lock)


def test_the_owner_downloads_a_backup_restores_it_and_goes_back_again(phone, night, tmp_path):
    phone.open(night.url("settings"))
    phone.tap("Backups")
    phone.sees("None yet")
    phone.snap("backups-empty")
    with phone.page.expect_download() as download:
        phone.tap("Download a backup")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    phone.sees("It is among this device’s downloads.")
    assert LastBackup.objects.get().taken_by == "Owner"
    night.match("Rex", "Ox")
    night.end()
    night.usual_night(datetime.date(2026, 3, 21)).match("Rex", "Doc")

    phone.tap("Restore a backup")
    cut = {"name": file.name, "mimeType": "application/octet-stream", "buffer": file.read_bytes()[:999]}
    phone.page.get_by_label("Backup file").set_input_files(cut)
    phone.tap("Restore")
    phone.sees("is cut short")
    phone.snap("backups-refused")
    phone.page.get_by_label("Backup file").set_input_files(file)
    phone.tap("Restore")
    phone.sees("drops session 2 of Friday")
    phone.snap("backups-drops")
    phone.tap("Restore")
    phone.sees("Restored Friday.")
    assert night.champion("World") == "Ox"

    phone.open(night.url("campaign-backups"))
    phone.snap("backups")
    phone.page.get_by_text("Up to: Rex beat Doc").click()
    phone.sees("Go back to it")
    phone.snap("backups-snapshot")
    phone.page.set_viewport_size({"width": 320, "height": 640})
    assert not phone.scrolls_sideways()
    phone.tap("Restore")
    phone.sees("Restored Friday.")
    assert night.champion("World") == "Rex"
    phone.open("/backups/")
    phone.snap("backups-all")


def test_a_result_that_the_disk_refuses_stays_on_the_screen(phone, night):
    phone.open(night.url("table"))
    phone.log_match("Rex", "Ox", save=False)
    with read_only_database():
        phone.tap("Save result")
        phone.sees("Not saved. Ringside cannot write its records: its data folder is read-only.")
    phone.snap("backups-not-saved")
    phone.page.wait_for_timeout(400)  # Any sooner would count as a double tap.
    phone.tap("Save result")
    phone.sees("Rex beat Ox")
    phone.does_not_see("Not saved")
    assert Match.live.count() == 1


def test_the_final_bell_says_if_the_backup_did_not_come_and_keeps_its_accents(night, player_phone):
    rename_campaign(night.stamp(), name="Café")
    ana = player_phone(night, "Ana")
    night.end()
    ana.open(night.url("ceremony", 1))
    ana.context.set_offline(True)
    ana.tap("Save a backup to this device")
    ana.sees("Ringside did not answer. Try again")
    ana.context.set_offline(False)
    with ana.page.expect_download() as download:
        ana.tap("Save a backup to this device")
    assert download.value.suggested_filename.startswith("café-")
    ana.does_not_see("No backup has been taken yet")
    ana.snap("final-bell")
