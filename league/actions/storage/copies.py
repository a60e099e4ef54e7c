"""A campaign copied into memory, where any amount of work holds nobody up. SQLite only."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from league.models import Campaign
from league.records.storage.schema import record_tables


def would_block_other_campaigns() -> bool:
    """SQLite has one writer at a time. Inside a transaction, though, the caller is that writer already."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block


@contextmanager
def discarded(campaign: Campaign) -> Iterator[None]:
    """Whatever the block does to the campaign is seen only inside it."""
    real: Any = connections[DEFAULT_DB_ALIAS]
    if not would_block_other_campaigns():
        with _rolled_back():
            yield
        return
    copy = real.copy()
    copy.settings_dict["NAME"] = ":memory:"
    copy.connect()
    # Django itself never closes a database that is in memory.
    with closing(copy.connection):
        _fill(copy.connection, str(real.settings_dict["NAME"]), campaign.pk)
        connections[DEFAULT_DB_ALIAS] = copy
        try:
            with _rolled_back():
                yield
        finally:
            connections[DEFAULT_DB_ALIAS] = real


@contextmanager
def _rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _fill(copy: Any, path: str, campaign_id: int) -> None:
    copy.execute("ATTACH ? AS stored", [path])
    # A plain BEGIN reads one moment of the stored records, and takes no lock on them.
    copy.execute("BEGIN")
    schema = "SELECT sql FROM stored.sqlite_master WHERE tbl_name GLOB 'league_*' AND sql NOT NULL"
    for (statement,) in copy.execute(f"{schema} ORDER BY type = 'index'").fetchall():
        copy.execute(statement)
    for model in record_tables().values():
        table, column = model._meta.db_table, "id" if model is Campaign else "campaign_id"
        copy.execute(
            f"INSERT INTO main.{table} SELECT * FROM stored.{table} WHERE {column} = ?", [campaign_id]
        )
    copy.execute("DELETE FROM main.sqlite_sequence")
    copy.execute("INSERT INTO main.sqlite_sequence SELECT * FROM stored.sqlite_sequence")
    copy.execute("COMMIT")
    copy.execute("DETACH stored")
