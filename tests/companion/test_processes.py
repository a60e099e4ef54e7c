"""The server's processes, and their hold on the database."""

import os
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from tests.companion.scorer import POSTGRES, WHOLE, Scorer, on_linux, on_postgres
from tests.real_server import Caller, wait_until


@contextmanager
def hangups(handling):
    """A child inherits an ignored signal, which is all that nohup does."""
    before = signal.signal(signal.SIGHUP, handling)
    try:
        yield
    finally:
        signal.signal(signal.SIGHUP, before)


@on_linux
def test_a_killed_worker_is_replaced_and_closing_the_terminal_stops_them_all(real_server):
    with hangups(signal.SIG_DFL):
        real_server.start("--workers", "2")
    wait_until(lambda: len(real_server.workers()) == 2)
    killed, spared = real_server.workers()
    os.kill(killed, signal.SIGKILL)
    wait_until(lambda: len(set(real_server.workers()) - {killed}) == 2)
    assert spared in real_server.workers()
    wait_until(real_server.is_listening)
    assert {Caller(real_server.url).get("/health/") for _ in range(8)} == {(200, "ok\n")}

    os.killpg(real_server.process.pid, signal.SIGHUP)
    assert real_server.process.wait(60) == 0
    assert not real_server.is_listening()


@on_linux
def test_under_nohup_it_outlives_the_terminal(real_server):
    with hangups(signal.SIG_IGN):
        owner = real_server.start().owner()
    workers = real_server.workers()
    os.killpg(real_server.process.pid, signal.SIGHUP)
    assert {owner.get("/health/")[0] for _ in range(20)} == {200}
    assert real_server.workers() == workers


@contextmanager
def database_of(server):
    if POSTGRES:
        import psycopg

        link = psycopg.connect(server.environment["DATABASE_URL"], autocommit=True)
    else:
        link = sqlite3.connect(server.data / "ringside.sqlite3", isolation_level=None)
    with closing(link):
        yield link


@pytest.mark.sweep
@pytest.mark.database
def test_saves_that_cannot_get_the_lock_say_so_while_pages_still_open(server):
    scorer = Scorer(server)
    with database_of(server) as long_job, ThreadPoolExecutor(4) as phones:
        long_job.execute("BEGIN")
        long_job.execute("UPDATE league_campaign SET revision = revision")
        waiting = [phones.submit(scorer.match, number) for number in range(3)]
        waiting.append(phones.submit(scorer.save, "match", {}, headers={"HX-Request": "true"}))
        assert {scorer.owner.get("/c/1/table/")[0] for _ in range(5)} == {200}
        assert not any(save.done() for save in waiting)
        for status, page in (save.result() for save in waiting):
            assert status == 503
            assert "Not saved. Ringside cannot write its records: its database stayed busy" in page
    assert scorer.match(1)[0] == 302
    assert scorer.matches() == {1: WHOLE}
    assert "Traceback" not in server.output()


@on_postgres
@pytest.mark.database
def test_connections_to_postgresql_are_few_and_are_replaced_when_lost(server):
    scorer = Scorer(server)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"

    def crowd():
        with ThreadPoolExecutor(30) as phones:
            return {status for status, _ in phones.map(scorer.owner.get, ["/c/1/table/"] * 60)}

    with database_of(server) as postgres:
        assert crowd() == {200}
        # Only pages were asked for, and they have four threads.
        assert 1 <= postgres.execute(f"SELECT count(*) {others}").fetchone()[0] <= 5
        postgres.execute(f"SELECT pg_terminate_backend(pid) {others}")
        assert crowd() == {200}
