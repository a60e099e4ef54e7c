"""Stores archived campaigns, in one transaction and outside the journal, and notes backups."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count, islice
from typing import Any, NamedTuple

from django.db import DatabaseError, DataError, IntegrityError, connection, transaction
from django.db.models import Model
from django.utils import timezone

from league.backups.layout import Incoming
from league.backups.reader import LARGEST_COUNTER, can_hold
from league.cards.actions.cards import checked_name
from league.journal.actions.entries import advance, locked
from league.journal.actions.rows import (
    Renumbering,
    Row,
    as_stored,
    delete_rows,
    highest_id,
    insert_statement,
    quoted_table,
)
from league.journal.queries.schema import (
    ACCESS_TABLES,
    campaign_tables,
    columns_of,
    links_of,
    record_tables,
    rows_of,
)
from league.models import Campaign, Device, LastBackup
from league.models.campaigns import NAME_LENGTH, new_mark
from league.names import name_key
from league.refusal import Refusal

_BATCH = 200
# Every campaign's next rows count on from the highest id, and their backups must stay readable.
HIGHEST_COUNTER_KEPT = LARGEST_COUNTER // 2


class _AccessLink(NamedTuple):
    """A device's or an invite's link to a fact, in a form that outlasts the fact's id."""

    holder: Any
    column: str
    target: type[Model]
    # The token of the fact's entry, and how many rows of its table that entry wrote first.
    token: str
    earlier: int


@contextmanager
def all_locked() -> Iterator[None]:
    """A transaction in which nobody changes any campaign, or takes an id. They can still read."""
    with transaction.atomic(), connection.cursor() as cursor:
        # Every writer starts by locking a campaign's row. SQLite has one writer at a time as it is.
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {quoted_table(Campaign)} IN EXCLUSIVE MODE")
        yield


def restore_campaigns(arrivals: Sequence[tuple[Incoming, Campaign | None]]) -> list[Campaign]:
    """Each replaces the campaign paired with it, or is added. Call it under `all_locked`.

    A campaign's id is in its addresses, so one that has been used here never goes to another.
    """
    used = highest_id(Campaign)
    unused = count(max([used, *(incoming.id for incoming, _ in arrivals)]) + 1)
    access: list[_AccessLink] = []
    for _, old in arrivals:
        if old:
            access += _access_links(old.pk)
            delete_rows(old.pk, record_tables().values())
    restored = []
    try:
        for incoming, old in arrivals:
            if old:
                campaign_id = old.pk
            elif incoming.id > used:
                campaign_id = incoming.id
            else:
                campaign_id = next(unused)
            restored.append(_load(incoming, old, campaign_id))
    except (IntegrityError, DataError, OverflowError) as error:
        raise Refusal(f"the database refused its records ({str(error).splitlines()[0]})") from error
    for link in access:
        _relink(link)
    return restored


def note_backup(campaign: Campaign, revision: int, *, taken_by: str = "") -> None:
    """Pass the `journal_revision` that the campaign had before the archive was written.

    A full or read-only disk is when a backup matters most, so failing to note it is no fault.
    """
    taken = {"taken_at": timezone.now(), "taken_by": taken_by, "revision": revision}
    with suppress(DatabaseError, Refusal), locked(campaign):
        LastBackup.objects.update_or_create(campaign=campaign, defaults=taken)
        advance(campaign)


def _load(incoming: Incoming, old: Campaign | None, campaign_id: int) -> Campaign:
    tables = record_tables()
    others = {table: ids for table, ids in incoming.ids.items() if table != "campaign"}
    new_ids = {table: _place_ids(tables[table], ids) for table, ids in others.items()}
    renumbering = Renumbering(new_ids | {"campaign": {incoming.id: campaign_id}})

    (own,) = incoming.rows("campaign")
    own["name"] = _unused_name(checked_name(own["name"]))
    own["key"] = name_key(own["name"])
    own["identity"] = old.identity if old else incoming.identity
    # No practice is ever backed up, and one is hidden from the owner's lists.
    own["practice"] = False
    # Above every revision that any open page can be based on, so that all their forms are refused.
    own["revision"] = own["restored_at"] = max(own["revision"], old.revision if old else 0) + 1
    if old:
        own["mark"] = old.mark
    elif campaign_id != incoming.id:
        own["mark"] = new_mark()
    _insert(Campaign, [renumbering.apply("campaign", own)])
    for table in others:
        rows = (renumbering.apply(table, row) for row in incoming.rows(table))
        _insert(tables[table], _checked_edits(rows) if table == "edit" else rows)
    return Campaign.objects.get(pk=campaign_id)


def _checked_edits(edits: Iterable[Row]) -> Iterator[Row]:
    """Undo and Redo store an edit's values as they are, and the next backup must still restore."""
    tables = record_tables()
    for edit in edits:
        table, name = edit["model"], edit["field"]
        for value in (edit["before"], edit["after"]):
            if not can_hold(columns_of(tables[table])[name], value):
                raise Refusal(f"an edit gives {table} {value!r:.20} as its {name}, which cannot be stored")
            if (table, name) == ("campaign", "name"):
                checked_name(value)
        yield edit


def _unused_name(name: str) -> str:
    taken, free = set(Campaign.objects.values_list("key", flat=True)), name
    numbers = count(2)
    while name_key(free) in taken:
        ending = f" ({next(numbers)})"
        free = name[: NAME_LENGTH - len(ending)].rstrip() + ending
    return free


def _place_ids(model: type[Model], ids: list[int]) -> dict[int, int]:
    """Rows keep their ids if all are free, so that links to cards and titles go on working."""
    same = dict(zip(ids, ids, strict=True))
    highest = max(ids, default=0)
    nearby = model._base_manager.filter(pk__range=(min(ids, default=0), highest))
    if highest <= HIGHEST_COUNTER_KEPT and same.keys().isdisjoint(nearby.values_list("pk", flat=True)):
        return same
    return dict(zip(ids, count(highest_id(model) + 1)))


def _insert(model: type[Model], rows: Iterable[Row]) -> None:
    statement, stored = insert_statement(model), as_stored(model, rows)
    with connection.cursor() as cursor:
        while batch := list(islice(stored, _BATCH)):
            cursor.executemany(statement, batch)
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, 'id'), greatest(max(id), %s, 1)) "
                f"FROM {quoted_table(model)}",
                [model._meta.db_table, highest_id(model)],
            )
            # Or the checks at commit would be planned for the table as it was.
            cursor.execute(f"ANALYZE {quoted_table(model)}")


def _access_links(campaign_id: int) -> Iterator[_AccessLink]:
    """Phones stay joined through a restore, and must still belong to the same players."""
    for table in ACCESS_TABLES:
        model = campaign_tables()[table]
        for column, target in links_of(model).items():
            if "entry_id" not in columns_of(target):
                continue
            facts = rows_of(target, campaign_id)
            for holder in rows_of(model, campaign_id).exclude(**{column: None}):
                fact = facts.get(pk=getattr(holder, column))
                earlier = facts.filter(entry=fact.entry, pk__lt=fact.pk).count()
                yield _AccessLink(holder, column, target, fact.entry.token, earlier)


def _relink(link: _AccessLink) -> None:
    """A phone whose player is not in the backup goes out. An organiser's stays, with no seat."""
    holder, column, target, token, earlier = link
    facts = rows_of(target, holder.campaign_id).filter(entry__token=token).order_by("pk")
    row = type(holder)._base_manager.filter(pk=holder.pk)
    if same := facts[earlier : earlier + 1].first():
        row.update(**{column: same.pk})
    elif isinstance(holder, Device) and holder.organises:
        row.update(**{column: None}, confirmed=True)
    else:
        row.delete()
