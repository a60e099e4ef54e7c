"""Readies the database: upgrades it before any command, and sets it up for a server."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from league.refusal import Refusal

_LOCK_NUMBER = int.from_bytes(b"ringside")
_PATIENCE_SECONDS = 600
# A phone gives up on a save after 12 seconds, and should hear why before then.
LOCK_WAIT_SECONDS = 10
# One for each of the front's threads, and one for snapshots.
MOST_CONNECTIONS = 12


def bring_up_to_date() -> None:
    """Creates the tables, or saves a snapshot of older ones and migrates them."""
    if not _is_behind(MigrationExecutor(connection)):
        return
    with _one_upgrade_at_a_time():
        executor = MigrationExecutor(connection)
        if _is_behind(executor):
            _save_snapshot(executor.loader)
            with _whole_or_not_at_all():
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def _whole_or_not_at_all() -> Iterator[None]:
    """Django notes a migration after committing it, and one that was stopped in between can never be run again."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            # It will not alter a table while a check of that table's rows is still put off.
            with connection.cursor() as cursor:
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        yield


def _is_behind(executor: MigrationExecutor) -> bool:
    """Refuses a database that is ahead."""
    loader = executor.loader
    known = set(loader.disk_migrations)
    for squashed in loader.replacements.values():
        known.update(squashed.replaces)
    unknown = [name for app, name in loader.applied_migrations.keys() - known if app == "league"]
    if unknown:
        snapshots = settings.RINGSIDE_DATA / "snapshots"
        raise Refusal(
            f"These records were upgraded by a newer Ringside ({max(unknown)}). Upgrade Ringside, "
            f"or restore the “upgrade” snapshot from {snapshots} into an empty data folder."
        )
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


def _save_snapshot(loader: MigrationLoader) -> None:
    """Of the tables as they are now, so that the release which made them can restore it."""
    from league.backups import snapshots

    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    if not any(app == "league" for app, _ in applied):
        return
    path = snapshots.take("upgrade", registry=loader.graph.make_state(applied).apps)
    snapshots.prune(sparing=path)
    print(f"Upgrading the database. The records as they were are saved in {path}", file=sys.stderr)


@contextmanager
def _one_upgrade_at_a_time() -> Iterator[None]:
    """Several servers may start together. Both locks go with the process if it dies."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_NUMBER])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK_NUMBER])
    else:
        # An empty SQLite database is a file lock that works on every platform.
        path = settings.RINGSIDE_DATA / "upgrade.lock"
        with closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield


def configure_for_serving() -> None:
    """Shortens the wait for a lock, and pools PostgreSQL's connections.

    A command keeps one plain connection, and waits longer.
    """
    connection.close()
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        database["OPTIONS"]["timeout"] = LOCK_WAIT_SECONDS
    elif connection.vendor == "postgresql":
        database["CONN_MAX_AGE"] = 0
        database["OPTIONS"]["pool"] = {
            "min_size": 1,
            "max_size": MOST_CONNECTIONS,
            "timeout": LOCK_WAIT_SECONDS,
            # The pool doubles its pause between tries, and would go on sleeping long
            # after PostgreSQL was back.
            "reconnect_timeout": LOCK_WAIT_SECONDS,
        }
        connection_created.connect(_limit_lock_wait)


def _limit_lock_wait(connection: BaseDatabaseWrapper, **_: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
