"""Writing a whole spreadsheet as one journal entry, with a few queries however long it is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection

from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.schema import table_name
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
            edit = Edit(model=table_name(model), row=row.pk, field=name, after=value)
            edit.campaign, edit.entry, edit.before = writer.campaign, writer.entry, getattr(row, name)
            edits.append(edit)
            by_field[model, name].append((value, row.pk))
    Edit.objects.bulk_create(edits)
    quote = connection.ops.quote_name
    # bulk_update builds a CASE with a branch a row, which costs more than the updates themselves.
    with connection.cursor() as cursor:
        for (model, name), updates in by_field.items():
            column = next(column for column in model._meta.concrete_fields if column.name == name)
            cursor.executemany(
                f"UPDATE {quote(model._meta.db_table)} SET {quote(name)} = %s WHERE id = %s",
                [(column.get_db_prep_save(value, connection), pk) for value, pk in updates],
            )
