"""Writing whole rows in plain SQL, because the ORM would stamp today's time on the journal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import BinaryField, DateField, JSONField, Model, UUIDField

from league.actions.storage.renumbering import Row
from league.records.storage.schema import columns_of

# Both drivers take numbers and text as they are, and asking Django about each is slow.
_NEEDS_ADAPTING = (BinaryField, DateField, JSONField, UUIDField)


def quoted_table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def insert_statement(model: type[Model]) -> str:
    names = [connection.ops.quote_name(str(column.column)) for column in columns_of(model).values()]
    return f"INSERT INTO {quoted_table(model)} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"


def as_stored(model: type[Model], rows: Iterable[Row], names: Sequence[str] = ()) -> Iterator[list[Any]]:
    """Each row's values for those columns, or for all of them, as the driver takes them."""
    database, columns = connections[DEFAULT_DB_ALIAS], columns_of(model)
    names = names or list(columns)
    adapted = [name for name in names if isinstance(columns[name], _NEEDS_ADAPTING)]
    for row in rows:
        for name in adapted:
            row[name] = columns[name].get_db_prep_save(row[name], database)
        yield [row[name] for name in names]


def highest_id(model: type[Model]) -> int:
    """Ever given out, though its row may be gone."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))"
        else:
            query = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
        cursor.execute(query, [model._meta.db_table])
        return cursor.fetchone()[0] or 0
