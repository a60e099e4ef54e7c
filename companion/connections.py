"""How a server process uses the database. A command keeps one plain connection, and waits longer."""

from typing import Any

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

# A phone gives up on a save after 12 seconds, and should hear why before then.
LOCK_WAIT_SECONDS = 10
# One for each of the front's threads, and one for snapshots.
MOST_CONNECTIONS = 12


def configure_for_serving() -> None:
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
            # The pool doubles its pause between tries, and would go on sleeping long after PostgreSQL was back.
            "reconnect_timeout": LOCK_WAIT_SECONDS,
        }
        connection_created.connect(_limit_lock_wait)


def _limit_lock_wait(connection: BaseDatabaseWrapper, **_: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
