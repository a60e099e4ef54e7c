"""The real server, killed, crowded and starved of disk. With DATABASE_URL set, on that PostgreSQL."""

import ctypes
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import count
from random import Random

import pytest

from tests.companion.scorer import POSTGRES, WHOLE, Scorer, on_linux, on_sqlite

pytestmark = pytest.mark.database


def assert_in_order(server):
    verdict = server.command("verify")
    assert verdict.returncode == 0, verdict.stderr


@pytest.mark.sweep
def test_killing_the_server_loses_no_acknowledged_result_and_leaves_none_half_written(server):
    scorer, numbers, random, acknowledged = Scorer(server), count(), Random(9), []

    def write(flowing):
        while True:
            number = next(numbers)
            try:
                status, _ = scorer.match(number)
            except (OSError, HTTPException):
                return
            assert status == 302
            acknowledged.append(number)
            flowing.set()

    # PostgreSQL outlives the kill, so there it only tests that a cut-off transaction is rolled back.
    kills = 4 if POSTGRES else 50
    with ThreadPoolExecutor(3) as phones:
        for kill in range(kills):
            if kill:
                server.start()
            flowing = threading.Event()
            streams = [phones.submit(write, flowing) for _ in range(3)]
            started = flowing.wait(60)
            time.sleep(random.uniform(0, 0.05))
            server.kill()
            for stream in streams:
                stream.result()
            assert started

    stored = scorer.matches()
    assert len(acknowledged) >= kills
    assert set(acknowledged) <= set(stored)
    assert all(written == WHOLE for written in stored.values())
    assert_in_order(server)


def test_twenty_writers_on_two_servers_lose_no_update(server, second):
    scorer = Scorer(server)
    second.environment = server.environment
    ports = [server.port, second.start().port]
    cash = {"player": scorer.cy, "usual": "Plot card"}
    scorer.save("cash", {**cash, "sign": "in", "amount": 150})

    # Each payment is cut to what Cy still holds, so one that read a stale total would overdraw.
    def pay(number):
        fields = {**cash, "sign": "out", "amount": 2, "token": f"fine-{number}"}
        return scorer.save("cash", fields, port=ports[number % 2])[0]

    with ThreadPoolExecutor(20) as phones:
        assert set(phones.map(pay, range(100))) == {302}
    outcome = server.python(
        "c = Campaign.objects.get(); print(Group(c).cash()['Cy'], Payment.live.filter(amount=-2).count(), "
        "Entry.objects.filter(token__startswith='fine-').count(), c.revision - Entry.objects.count())"
    )
    assert outcome == "0 75 100 0"
    assert "locked" not in server.output() + second.output()


@pytest.mark.sweep
def test_a_backup_moves_through_sqlite_and_back_into_the_running_server(server, second, tmp_path):
    scorer, there, back = Scorer(server), tmp_path / "there.ringside", tmp_path / "back.ringside"
    scorer.match(1)
    assert server.command("backup", there).returncode == 0
    scorer.match(2)
    shown = server.python("print(Campaign.objects.get().revision)")
    for machine, *command in (second, "restore", there), (second, "backup", back), (server, "restore", back):
        finished = machine.command(*command)
        assert (finished.returncode, finished.stderr) == (0, "")

    scorer.match(3, based_on=shown)
    scorer.match(4)
    assert scorer.matches() == {1: WHOLE, 4: WHOLE}
    assert_in_order(server)


@on_sqlite
def test_a_port_in_use_is_explained(server):
    finished = server.start().command("serve", "--no-browser", "--port", server.port)
    assert finished.returncode == 1
    assert finished.stderr.startswith(f"Port {server.port} is in use.")


def limit_file_size(server, size):
    import resource

    for pid in (server.process.pid, *server.workers()):
        hard = resource.prlimit(pid, resource.RLIMIT_FSIZE)[1]
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size or hard, hard))


@on_sqlite
@on_linux
def test_a_full_disk_is_explained_and_the_same_form_saves_once_there_is_room(server):
    scorer = Scorer(server)
    scorer.match(1)
    limit_file_size(server, (server.data / "ringside.sqlite3-wal").stat().st_size)
    status, page = scorer.match(2)
    assert status == 507
    assert "the disk is full" in page
    assert 'name="token" value="match-2"' in page
    assert scorer.owner.get("/c/1/table/")[0] == 200

    limit_file_size(server, None)
    assert scorer.match(2)[0] == 302
    assert scorer.matches() == {1: WHOLE, 2: WHOLE}
    assert "Traceback" not in server.output()


def obey_permissions():
    """Root would write regardless, so the child process gives that privilege up."""
    drop_capability, override_permissions = 24, 1
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0):
        raise PermissionError


@on_sqlite
@on_linux
def test_a_read_only_data_folder_is_explained(server):
    def refusal(*arguments):
        finished = subprocess.run(
            [sys.executable, "-m", "companion", *arguments],
            env=server.environment,
            preexec_fn=obey_permissions,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert finished.returncode == 1
        return finished.stderr

    message = f"Ringside cannot use {server.data}: its data folder is read-only."
    server.data.mkdir(0o500)
    assert refusal("verify").startswith(message)
    server.data.chmod(0o700)
    assert_in_order(server)
    (server.data / "ringside.sqlite3").chmod(0o400)
    assert refusal("serve", "--no-browser", "--port", str(server.port)).startswith(message)


@on_sqlite
def test_a_damaged_database_is_explained_and_left_as_it_is(server):
    server.data.mkdir()
    (server.data / "ringside.sqlite3").write_bytes(b"rubbish " * 512)
    assert "its database file is damaged. Stop Ringside" in server.command("verify").stderr
    assert (server.data / "ringside.sqlite3").read_bytes() == b"rubbish " * 512
