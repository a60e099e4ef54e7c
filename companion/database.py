"""Creates or upgrades the database before any command uses it."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from league.refusal import Refusal

_LOCK_NUMBER = int.from_bytes(b"ringside")
_PATIENCE_SECONDS = 600


def bring_up_to_date() -> None:
    if not _is_behind(MigrationExecutor(connection)):
        return
    with _one_upgrade_at_a_time():
        executor = MigrationExecutor(connection)
        if _is_behind(executor):
            _save_snapshot(executor.loader)
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _is_behind(executor: MigrationExecutor) -> bool:
    loader = executor.loader
    known = {*loader.disk_migrations, *(old for new in loader.replacements.values() for old in new.replaces)}
    if unknown := sorted(name for app, name in loader.applied_migrations.keys() - known if app == "league"):
        raise Refusal(
            f"These records were upgraded by a newer Ringside ({unknown[-1]}). Upgrade Ringside, or restore the "
            f"“upgrade” snapshot from {settings.RINGSIDE_DATA / 'snapshots'} into an empty data folder."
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
