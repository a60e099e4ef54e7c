"""Writing a whole spreadsheet as one journal entry, with a few queries however long it is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection

from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.actions.rows import update_statement
from league.journal.queries.schema import columns_of
from league.models import Belt, Card, Edit, Entry, Fact, Named, PastReign

Change = tuple[Fact, Mapping[str, Any]]


def import_cards(stamp: Stamp, *, new: list[Named], changes: Sequence[Change], summary: str) -> Entry:
    """The rows are of one model, and already checked under the campaign's lock."""
    with journal_entry(stamp, "import") as writer:
        writer.reads(dependencies.SKILL_NAMES)
        _add_named(writer, new)
        _edit_all(writer, changes)
        writer.says(summary)
    return writer.entry


def import_histories(
    stamp: Stamp,
    *,
    belts: list[Belt],
    wrestlers: list[Card],
    reigns: list[PastReign],
    replaced: list[PastReign],
    summary: str,
) -> Entry:
    """`belts` and `wrestlers` are the new ones that the reigns point to."""
    with journal_entry(stamp, "import") as writer:
        _add_named(writer, belts)
        _add_named(writer, wrestlers)
        writer.void_all(PastReign, [reign.pk for reign in replaced])
        writer.add_all(reigns)
        writer.claims(*{dependencies.champion(reign.belt_id) for reign in reigns})
        writer.says(summary)
    return writer.entry


def _add_named(writer: EntryWriter, rows: Sequence[Named]) -> None:
    writer.claims(*(dependencies.name(type(row), row.key) for row in rows))
    writer.add_all(list(rows))


def _edit_all(writer: EntryWriter, changes: Sequence[Change]) -> None:
    """As `writer.edit` for each row, with a statement a field instead of two a row."""
    edits = []
    by_field: dict[tuple[type[Fact], str], list[tuple[Any, int]]] = defaultdict(list)
    for row, values in changes:
        model = type(row)
        writer.expects(dependencies.row(model, row.pk))
        for name, value in values.items():
            writer.claims(dependencies.field(model, row.pk, name))
            edits.append(writer.new_edit(model, row.pk, name, getattr(row, name), value))
            by_field[model, name].append((value, row.pk))
    Edit.objects.bulk_create(edits)
    # bulk_update builds a CASE with a branch a row, which costs more than the updates themselves.
    with connection.cursor() as cursor:
        for (model, name), updates in by_field.items():
            column = columns_of(model)[name]
            values_and_ids = [(column.get_db_prep_save(value, connection), pk) for value, pk in updates]
            cursor.executemany(update_statement(model, [name]), values_and_ids)
