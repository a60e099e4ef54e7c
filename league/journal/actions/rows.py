"""Writing rows in plain SQL, under their own ids or under new ones.

The ORM would stamp today's time on a restored journal, and load every row to delete it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import BinaryField, DateField, JSONField, Model, TimeField

from league.journal.queries.schema import (
    campaign_column,
    columns_of,
    links_of,
    one_moment,
    record_tables,
    table_name,
)
from league.models import Entry, Fact
from league.refusal import Refusal

Row = dict[str, Any]
_ROW_IN_KEY = re.compile(r"(?<![^/])([a-z]+)=([0-9]{1,15})(?![^/])")
# Both drivers take numbers and text as they are, and asking Django about each is slow.
_NEEDS_ADAPTING = (BinaryField, DateField, JSONField, TimeField)
# Undoing an edit of one of these could aim at another campaign's rows, disguise this campaign,
# or leave its journal unreadable.
_NEVER_EDITED = {
    "campaign": ("identity", "mark", "practice", "revision", "restored_at"),
    "edit": ("model", "row", "field", "before", "after"),
    "entry": ("reads", "writes", "flips"),
}
_PLAIN = {int, bool, str, type(None)}
# Well within what either database lets one statement hold.
_ROWS_AT_ONCE = 50
# With the usual 2 MB, the indexes' pages would be written out many times over.
_CACHE_KILOBYTES = 100_000


class Renumbering:
    """Gives rows new ids, and changes every link, edit and dependency key to match.

    `new_ids` must keep each table's rows in order, as ties in the order of play fall back
    on it.
    """

    def __init__(self, new_ids: Mapping[str, Mapping[int, int]]) -> None:
        self._new_ids = new_ids
        self._columns: dict[str, set[str]] = {}
        self._links: dict[str, dict[str, str]] = {}
        for table, model in record_tables().items():
            self._columns[table] = set(columns_of(model))
            links = links_of(model).items()
            self._links[table] = {column: table_name(target) for column, target in links}

    def apply(self, table: str, row: Row) -> Row:
        """Changes the row in place, and returns it."""
        row["id"] = self._new_ids[table][row["id"]]
        for column, target in self._links[table].items():
            row[column] = self._follow(target, row[column], table)
        if table == "entry":
            self._apply_to_entry(row)
        elif table == "edit":
            self._apply_to_edit(row)
        return row

    def _follow(self, target: str, old: Any, table: str) -> int | None:
        if old is None:
            return None
        try:
            return self._new_ids[target][old]
        except (KeyError, TypeError):
            raise Refusal(f"a row of {table} points to {target} {old!r:.20}, which is not in it") from None

    def _apply_to_entry(self, row: Row) -> None:
        for column, kind in (("reads", str), ("writes", str), ("flips", int)):
            if any(type(part) is not kind for part in row[column]):
                raise Refusal(f"a journal entry's {column} cannot be read")
        for column in ("reads", "writes"):
            row[column] = sorted(_ROW_IN_KEY.sub(self._renumber_part, name) for name in row[column])

    def _renumber_part(self, part: re.Match[str]) -> str:
        table, old = part.groups()
        if table not in self._links:
            return part[0]
        # A row kept outside the journal may be gone. Its key must not come to name another.
        new = self._new_ids.get(table, {}).get(int(old), f"-{old}")
        return f"{table}={new}"

    def _apply_to_edit(self, row: Row) -> None:
        table, column = row["model"], row["field"]
        never_edited = ("id", "campaign_id", "entry_id", *_NEVER_EDITED.get(table, ()))
        if column not in self._columns.get(table, ()) or column in never_edited:
            raise Refusal(f"an edit is of {table!r:.40} and {column!r:.40}, which cannot be edited")
        row["row"] = self._follow(table, row["row"], "edit")
        if target := self._links[table].get(column):
            for side in ("before", "after"):
                row[side] = self._follow(target, row[side], "edit")


def quoted_table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def insert_statement(model: type[Model]) -> str:
    """It takes a value for every column."""
    return _insert_statement(model, list(columns_of(model)), rows=1)


def _insert_statement(model: type[Model], names: Sequence[str], *, rows: int) -> str:
    blanks = f"({', '.join(['%s'] * len(names))})"
    return f"INSERT INTO {quoted_table(model)} ({_columns(model, names)}) VALUES {', '.join([blanks] * rows)}"


def update_statement(model: type[Model], names: Sequence[str]) -> str:
    """It takes a value for each of those columns, and then the row's id."""
    columns = columns_of(model)
    settings = ", ".join(f'"{columns[name].column}" = %s' for name in names)
    return f"UPDATE {quoted_table(model)} SET {settings} WHERE id = %s"


def save_columns(row: Model, *names: str) -> None:
    """As `save(update_fields=names)`, which takes five times as long."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(_saving(type(row), names), [*_values(row, names, database), row.pk])


def add_rows(rows: Sequence[Model]) -> None:
    """As `bulk_create`, which is slower."""
    database, model = connections[DEFAULT_DB_ALIAS], type(rows[0])
    names = _without_id(model)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        batch, values = rows[start : start + _ROWS_AT_ONCE], []
        for row in batch:
            values += _values(row, names, database)
        with database.cursor() as cursor:
            ids = _insert(cursor, _adding(model, len(batch)), values, rows=len(batch))
        for row, pk in zip(batch, ids, strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def _insert(cursor: Any, statement: str, values: list[Any], *, rows: int) -> Iterable[int]:
    """The new ids, in order."""
    if cursor.db.vendor == "sqlite":
        # RETURNING would double SQLite's work. With one writer, the ids are consecutive.
        last = cursor.execute(statement, values).lastrowid
        return range(last - rows + 1, last + 1)
    cursor.execute(f"{statement} RETURNING id", values)
    return sorted(pk for (pk,) in cursor.fetchall())


@cache
def _without_id(model: type[Model]) -> tuple[str, ...]:
    return tuple(name for name in columns_of(model) if name != "id")


@cache
def _adding(model: type[Model], rows: int) -> str:
    return _insert_statement(model, _without_id(model), rows=rows)


_saving = cache(update_statement)


@cache
def _adapted_columns(model: type[Model]) -> frozenset[str]:
    columns = columns_of(model).items()
    return frozenset(name for name, column in columns if isinstance(column, _NEEDS_ADAPTING))


def _values(row: Model, names: Sequence[str], database: Any) -> list[Any]:
    columns, adapted, values = columns_of(type(row)), _adapted_columns(type(row)), []
    for name in names:
        value = getattr(row, name)
        if value is None and (target := row._state.fields_cache.get(columns[name].name)):
            # It was pointed at a row that had no id yet.
            if target.pk is None:
                raise ValueError(f"Its {columns[name].name} must be stored before it is.")
            setattr(row, columns[name].name, target)
            value = target.pk
        if name in adapted or type(value) not in _PLAIN:
            value = columns[name].get_db_prep_save(value, database)
        values.append(value)
    return values


def set_facts_voided(entry_id: int, voided: bool) -> None:
    """All that the entry and its parts wrote."""
    whole = f"SELECT id FROM {quoted_table(Entry)} WHERE id = %s OR part_of_id = %s"
    with connection.cursor() as cursor:
        for model in record_tables().values():
            if issubclass(model, Fact):
                statement = f"UPDATE {quoted_table(model)} SET voided = %s WHERE entry_id IN ({whole})"
                cursor.execute(statement, [voided, entry_id, entry_id])


def delete_rows(campaign_id: int, models: Iterable[type[Model]]) -> None:
    """Foreign keys are checked at commit, so the order of the tables does not matter."""
    with connection.cursor() as cursor:
        for model in models:
            statement = f"DELETE FROM {quoted_table(model)} WHERE {campaign_column(model)} = %s"
            cursor.execute(statement, [campaign_id])


def as_stored(model: type[Model], rows: Iterable[Row], names: Sequence[str] = ()) -> Iterator[list[Any]]:
    """Each row's values for those columns, or for all of them, as the driver takes them."""
    database, columns = connections[DEFAULT_DB_ALIAS], columns_of(model)
    names = names or list(columns)
    adapted = _adapted_columns(model).intersection(names)
    for row in rows:
        for name in adapted:
            row[name] = columns[name].get_db_prep_save(row[name], database)
        yield [row[name] for name in names]


def highest_id(model: type[Model]) -> int:
    """The highest that was ever given out, though its row may be gone."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))"
        else:
            query = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
        cursor.execute(query, [model._meta.db_table])
        return cursor.fetchone()[0] or 0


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
    """Readies many rows in SQLite's temporary tables, so that storing them holds the lock briefly.

    Use it outside any transaction.
    """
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
