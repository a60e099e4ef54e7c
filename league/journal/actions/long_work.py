"""Does long work without keeping other campaigns waiting.

SQLite has one lock for all campaigns. So long work is done on a copy of its campaign in
memory, and the lock is taken only to store the rows that it made.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model

from league.journal.actions.entries import advance, locked
from league.journal.actions.rows import Renumbering, Row, Staged, highest_id, staging
from league.journal.queries.schema import campaign_column, columns_of, record_tables
from league.models import Campaign, Fact
from league.refusal import Refusal

_T = TypeVar("_T")
_TRIES = 3
# Of the processor's time, so that a busy computer does not make short work count as long.
_MOST_SECONDS_UNDER_LOCK = 0.4
# A save that waits for SQLite's lock looks again every 0.1 s, so it could miss any shorter gap.
_GAP_SECONDS = 0.11
_STRETCH_SECONDS = 0.35
# Pages are copied ten times as fast as rows, but they bring every other campaign along.
_LARGEST_FILE_COPIED_WHOLE = 64_000_000

_can_start_again = ContextVar("can_start_again", default=False)


class KeptChanging(Refusal):
    """The work was done on a copy, and could not be stored."""


def all_or_nothing(campaign: Campaign, work: Callable[[], _T], *, long: bool) -> _T:
    """Has the effect of calling `work` under `locked`.

    It may be called more than once, and on a copy, so look up again any row that it returns.
    Work that is not known to be `long` is first tried under the lock, for a moment.
    """
    if not _would_block_other_campaigns():
        with locked(campaign):
            return work()
    if not long:
        with suppress(_OutOfTime), _pace.leaving_gaps(), locked(campaign), _time_limit():
            return work()
    for _ in range(_TRIES):
        try:
            with discarded(campaign), locked(campaign):
                changes = _Changes(campaign)
                result = work()
                changes.collect()
            if changes.store():
                return result
        finally:
            # It was left as the copy had it.
            with suppress(Campaign.DoesNotExist):
                campaign.refresh_from_db()
    raise KeptChanging(
        f"{campaign.name} kept changing while this was worked out, so nothing was saved. "
        "Try again when nobody is playing."
    )


def locked_unless_long(campaign: Campaign, work: Callable[[], _T]) -> _T:
    """Calls `work` under `locked`. If a part that `may_be_long` proves so, it starts again on a copy."""
    outer = _can_start_again.set(_would_block_other_campaigns())
    try:
        with suppress(_OutOfTime), locked(campaign):
            return work()
    finally:
        _can_start_again.reset(outer)
    return all_or_nothing(campaign, work, long=True)


def may_be_long(*, surely: bool) -> AbstractContextManager[None]:
    """Marks a part of the work that `locked_unless_long` was given. Anywhere else it does nothing."""
    if not _can_start_again.get():
        return nullcontext()
    if surely:
        raise _OutOfTime
    return _time_limit()


class _OutOfTime(Exception):
    pass


def _time_limit() -> AbstractContextManager[None]:
    """Stops the block at its first read after the time is up."""
    deadline = time.thread_time() + _MOST_SECONDS_UNDER_LOCK

    def checked(execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        # Rolling back takes statements too, and those must go through.
        if sql.startswith("SELECT") and time.thread_time() >= deadline:
            raise _OutOfTime
        return execute(sql, *details)

    return connection.execute_wrapper(checked)


@contextmanager
def discarded(campaign: Campaign) -> Iterator[None]:
    """Whatever the block does to the campaign, or to this object for it, is seen only inside it."""
    where = _in_memory(campaign) if _would_block_other_campaigns() else nullcontext()
    try:
        with where, _rolled_back():
            yield
    finally:
        with suppress(Campaign.DoesNotExist):
            campaign.refresh_from_db()


def _would_block_other_campaigns() -> bool:
    """SQLite has one writer at a time, and inside a transaction that is the caller already."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block


@contextmanager
def _in_memory(campaign: Campaign) -> Iterator[None]:
    real: Any = connections[DEFAULT_DB_ALIAS]
    copy = real.copy()
    copy.settings_dict["NAME"] = ":memory:"
    copy.connect()
    # Django itself never closes a database that is in memory.
    with closing(copy.connection):
        path = Path(real.settings_dict["NAME"])
        if path.stat().st_size <= _LARGEST_FILE_COPIED_WHOLE:
            real.ensure_connection()
            real.connection.backup(copy.connection)
        else:
            _copy_rows(copy.connection, str(path), campaign.pk)
        connections[DEFAULT_DB_ALIAS] = copy
        try:
            yield
        finally:
            connections[DEFAULT_DB_ALIAS] = real


@contextmanager
def _rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _copy_rows(copy: Any, path: str, campaign_id: int) -> None:
    """Checking links and keeping indexes row by row would take most of the time."""
    copy.execute("ATTACH ? AS stored", [path])
    copy.execute("PRAGMA foreign_keys = OFF")
    # A plain BEGIN reads one moment of the stored records, and takes no lock on them.
    copy.execute("BEGIN")
    schema = "SELECT sql FROM stored.sqlite_master WHERE tbl_name GLOB 'league_*' AND sql NOT NULL"
    for (statement,) in copy.execute(f"{schema} AND type = 'table'").fetchall():
        copy.execute(statement)
    for model in record_tables().values():
        table = model._meta.db_table
        rows = f"SELECT * FROM stored.{table} WHERE {campaign_column(model)} = ?"
        copy.execute(f"INSERT INTO main.{table} {rows}", [campaign_id])
    for (statement,) in copy.execute(f"{schema} AND type != 'table'").fetchall():
        copy.execute(statement)
    copy.execute("DELETE FROM main.sqlite_sequence")
    copy.execute("INSERT INTO main.sqlite_sequence SELECT * FROM stored.sqlite_sequence")
    copy.execute("COMMIT")
    copy.execute("PRAGMA foreign_keys = ON")
    copy.execute("DETACH stored")


class _Changes:
    """What happens to a copy between making this and calling `collect`."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._began_at = self._ended_at = campaign.revision
        self._tables = record_tables()
        self._highest = {table: highest_id(model) for table, model in self._tables.items()}
        self._added: dict[str, list[Row]] = {}
        self._edited: dict[str, tuple[list[str], list[Row]]] = {}
        self._after_commit: list[Any] = []

    def collect(self) -> None:
        # The copy never commits, so what waits for that is passed on to the real transaction.
        self._after_commit = list(connection.run_on_commit)
        self._ended_at = self._campaign.revision
        for table, model in self._tables.items():
            added = model._base_manager.filter(pk__gt=self._highest[table])
            if rows := list(added.order_by("pk").values()):
                self._added[table] = rows
        # The journal names every older row that was changed.
        ids, columns = defaultdict(set), defaultdict(set)
        for edit in self._added.get("edit", ()):
            if edit["row"] <= self._highest[edit["model"]]:
                ids[edit["model"]].add(edit["row"])
                columns[edit["model"]].add(edit["field"])
        for table, wanted in ids.items():
            nearby = self._tables[table]._base_manager.filter(pk__range=(min(wanted), max(wanted)))
            rows = [row for row in nearby.values() if row["id"] in wanted]
            self._edited[table] = sorted(columns[table]), rows

    def store(self) -> bool:
        """False, with nothing stored, if the real campaign has changed since it was copied."""
        if not self._added:
            return True
        with locked(self._campaign):
            if self._campaign.revision != self._began_at:
                return False
            new_ids = {table: self._reserve_ids(table) for table in self._tables}
        with staging() as staged:
            self._stage(staged, Renumbering(new_ids))
            return self._store_staged(staged)

    def _store_staged(self, staged: Staged) -> bool:
        with _pace.leaving_gaps(), locked(self._campaign):
            if self._campaign.revision != self._began_at:
                return False
            staged.store()
            self._campaign.revision = self._ended_at - 1
            advance(self._campaign)
            for _, callback, robust in self._after_commit:
                transaction.on_commit(callback, robust=robust)
        return True

    def _reserve_ids(self, table: str) -> "_Shifted":
        """Other campaigns may have taken the ids that the copy gave out."""
        model = self._tables[table]
        if table not in self._added:
            return _Shifted(self._highest[table], 0)
        shift = highest_id(model) - self._highest[table]
        name, last = model._meta.db_table, self._added[table][-1]["id"] + shift
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])
        return _Shifted(self._highest[table], shift)

    def _stage(self, staged: Staged, renumbering: Renumbering) -> None:
        # Rows leave before their replacements come, or unique constraints would object.
        for table, (names, rows) in self._edited.items():
            model = self._tables[table]
            if _must_be_unique(model, names):
                # Two of them may be exchanging values, so all leave before any returns.
                staged.update(model, ["voided"], ({"id": row["id"], "voided": True} for row in rows))
                names = sorted({*names, "voided"})
            staged.update(model, names, (renumbering.apply(table, row) for row in rows))
        for table, rows in self._added.items():
            staged.insert(self._tables[table], (renumbering.apply(table, row) for row in rows))


def _must_be_unique(model: type[Model], columns: list[str]) -> bool:
    """Whether standing facts of that kind may not share what is in one of those columns."""
    unique: set[str] = set()
    for constraint in model._meta.constraints:
        unique.update(getattr(constraint, "fields", ()))
    return issubclass(model, Fact) and any(columns_of(model)[column].name in unique for column in columns)


class _Shifted(dict[int, int]):
    """New ids by old ones: those above `highest_kept` move up."""

    def __init__(self, highest_kept: int, shift: int) -> None:
        self._highest_kept, self._shift = highest_kept, shift

    def __missing__(self, old: int) -> int:
        return old + self._shift if old > self._highest_kept else old

    def get(self, old: int, default: Any = None, /) -> int:
        return self[old]


@dataclass
class _Pace:
    """Keeps one piece of work after another from adding up to a long wait."""

    stretch_began: float = 0.0
    released: float = 0.0

    @contextmanager
    def leaving_gaps(self) -> Iterator[None]:
        free_for = time.monotonic() - self.released
        if free_for >= _GAP_SECONDS or self.released - self.stretch_began >= _STRETCH_SECONDS:
            time.sleep(max(_GAP_SECONDS - free_for, 0))
            self.stretch_began = time.monotonic()
        try:
            yield
        finally:
            self.released = time.monotonic()


_pace = _Pace()
