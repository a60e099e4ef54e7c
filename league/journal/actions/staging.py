"""Readies many rows in SQLite's temporary tables, so that storing them holds the lock briefly."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import Model

from league.journal.actions.rows import Row, as_stored, quoted_table
from league.journal.queries.schema import columns_of, one_moment

# With the usual 2 MB, the indexes' pages would be written out many times over.
_CACHE_KILOBYTES = 100_000


class Staged:
    """Changes that are ready, in the order that they were given."""

    def __init__(self, cursor: Any) -> None:
        self._cursor = cursor
        self._statements: list[str] = []
        self.tables: list[str] = []

    def insert(self, model: type[Model], rows: Iterable[Row]) -> None:
        names = list(columns_of(model))
        table, columns = self._fill(model, names, rows), _columns(model, names)
        self._statements.append(
            f"INSERT INTO {quoted_table(model)} ({columns}) SELECT {columns} FROM {table}"
        )

    def update(self, model: type[Model], names: Sequence[str], rows: Iterable[Row]) -> None:
        """Of those columns only."""
        table, columns = self._fill(model, names, rows), _columns(model, names)
        values = f"SELECT {columns} FROM {table} AS new WHERE new.id = old.id"
        self._statements.append(
            f"UPDATE {quoted_table(model)} AS old SET ({columns}) = ({values}) "
            f"WHERE id IN (SELECT id FROM {table})"
        )

    def store(self) -> None:
        """Call it under the lock."""
        for statement in self._statements:
            self._cursor.execute(statement)

    def _fill(self, model: type[Model], names: Sequence[str], rows: Iterable[Row]) -> str:
        others = [name for name in names if name != "id"]
        table = f"temp.staged_{len(self.tables)}"
        self._cursor.execute(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {_columns(model, others)})")
        self.tables.append(table)
        values = as_stored(model, rows, ["id", *others])
        # Unlike an ordinary transaction, this takes no lock on the records.
        with one_moment():
            self._cursor.executemany(f"INSERT INTO {table} VALUES (%s{', %s' * len(others)})", values)
        return table


@contextmanager
def staging() -> Iterator[Staged]:
    """Use it outside any transaction."""
    with connection.cursor() as cursor:
        (usual_cache,) = cursor.execute("PRAGMA cache_size").fetchone()
        cursor.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
        staged = Staged(cursor)
        try:
            yield staged
        finally:
            for table in staged.tables:
                cursor.execute(f"DROP TABLE {table}")
            cursor.execute(f"PRAGMA cache_size = {usual_cache}")


def _columns(model: type[Model], names: Sequence[str]) -> str:
    return ", ".join(f'"{columns_of(model)[name].column}"' for name in names)
