"""Wrong clocks, files from other editors, and other systems' adapters."""

import datetime
import io
import os
import subprocess
import sys
import time
import zipfile

import pytest
from django.db.models import F
from django.utils import timezone

from companion.data_folder import secret_key
from companion.middleware import MOST_GUESSES
from companion.models import Guess
from league.backups import snapshots
from league.devices.network import lan_addresses
from league.devices.owner_links import OWNER_TOKEN_VARIABLE
from tests.backups import archives
from tests.real_server import ROOT

A_YEAR = datetime.timedelta(days=365)


def test_guesses_made_while_the_clock_was_fast_do_not_lock_the_owner_out(db, client, monkeypatch):
    monkeypatch.setenv(OWNER_TOKEN_VARIABLE, "printed")
    for _ in range(MOST_GUESSES):
        client.get("/sign-in/stale/")
    assert client.get("/sign-in/printed/").status_code == 429
    Guess.objects.update(made_at=F("made_at") + A_YEAR)
    assert client.get("/sign-in/printed/").status_code == 302


def test_snapshots_taken_while_the_clock_was_fast_crowd_out_no_new_ones(settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
    snapshots.folder().mkdir()

    def leave(when):
        path = snapshots.folder() / f"{when:%Y%m%d-%H%M%S-%f}-round-c1-0000000a.ringside"
        path.touch()
        return path

    now = timezone.now()
    ahead = [leave(now + A_YEAR - datetime.timedelta(weeks=week)) for week in range(30)]
    tonight = [leave(now - datetime.timedelta(minutes=minutes)) for minutes in range(1, 7)]
    snapshots.prune(sparing=tonight[0])
    assert all(path.exists() for path in (*tonight, *ahead[:6]))


def test_every_zip_is_written_with_the_clock_at_1970(night, owner_client, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 86_400.0)
    tables = owner_client.get(night.url("book-tables-zip")).getvalue()
    for data in (tables, archives.backed_up(night.campaign)):
        assert zipfile.ZipFile(io.BytesIO(data)).testzip() is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_secret_key_is_kept_as_it_was_written_and_a_blank_one_is_replaced(tmp_path, encoding):
    (tmp_path / "secret-key").write_bytes(written := "my own kéy\r\n".encode(encoding))
    key = secret_key(tmp_path)
    assert key == "my own kéy" if encoding == "utf-8" else len(key) > 20
    assert (tmp_path / "secret-key").read_bytes() == written
    (tmp_path / "secret-key").write_bytes(" \r\n".encode(encoding))
    made = secret_key(tmp_path)
    assert len(made) > 50 and secret_key(tmp_path) == made


def test_a_secret_key_of_random_bytes_is_usable(tmp_path):
    (tmp_path / "secret-key").write_bytes(b"\x80key\xff")
    assert secret_key(tmp_path).encode() == rb"\x80key\xff"


def test_a_macs_bridge_to_its_virtual_machines_ranks_below_the_wifi(lan):
    lan.clear()
    lan.update(bridge100="192.168.64.1", en0="10.0.0.7")
    assert lan_addresses() == ["10.0.0.7", "192.168.64.1"]


@pytest.mark.skipif(os.name == "nt", reason="Windows chooses its Python with py")
@pytest.mark.parametrize(
    ("pretence", "words"),
    [
        ("bootstrap.OLDEST_PYTHON = (4, 0)", "Name a newer one"),
        ("bootstrap.venv.create = bootstrap.subprocess.call = lambda *_, **__: 1", "no ready-made package"),
    ],
)
def test_the_set_up_script_says_how_to_choose_another_python(pretence, words):
    code = f"import bootstrap; bootstrap.PYTHON /= 'absent'; {pretence}; bootstrap.main(['companion'])"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT / "scripts", capture_output=True, text=True)
    assert run.returncode == 1
    assert words in run.stderr and "PYTHON=" in run.stderr


def test_a_save_is_flushed_past_a_macs_drive_cache(real_server):
    asked = (
        "connection.cursor().execute(f'PRAGMA {name}').fetchone()[0] for name in ('fullfsync', 'synchronous')"
    )
    # 2 is FULL.
    assert real_server.python(f"from django.db import connection; print(*({asked}))") == "1 2"
