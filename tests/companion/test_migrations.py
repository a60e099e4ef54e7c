"""A new database is made in one step, and an older one in many. With DATABASE_URL set, on that PostgreSQL."""

import json

from django.db import connection

_AS_FIRST_RELEASED = """
import django; django.setup()
from django.db import connection
from django.db.migrations.executor import MigrationExecutor, MigrationLoader
executor = MigrationExecutor(connection)
executor.loader = MigrationLoader(connection, replace_migrations=False)
first = executor.migrate([("league", "0001_initial")]).apps
first.get_model("league", "campaign").objects.create(name="Friday", key="friday")
"""
_KILLED_PART_WAY = """
import django, os; django.setup()
from django.db.migrations.recorder import MigrationRecorder
from companion.database import bring_up_to_date
note = MigrationRecorder.record_applied
def note_or_die(recorder, app, name):
    os._exit(9) if name.startswith("0015") else note(recorder, app, name)
MigrationRecorder.record_applied = note_or_die
bring_up_to_date()
"""


def described_tables():
    """Each table's columns, and what its indexes and constraints cover. Their names and order may differ."""
    tables, look = {}, connection.introspection
    with connection.cursor() as cursor:
        for table in look.table_names(cursor):
            columns = [
                (column.name, column.type_code, column.display_size, column.null_ok, column.default)
                for column in look.get_table_description(cursor, table)
            ]
            rules = [sorted(rule.items()) for rule in look.get_constraints(cursor, table).values()]
            tables[table] = sorted(map(str, [*columns, *rules]))
    return tables


def test_an_upgrade_that_was_killed_runs_again_and_gives_just_the_tables_of_a_new_database(server, db):
    made = server.run("-c", _AS_FIRST_RELEASED)
    assert made.returncode == 0, made.stderr
    assert server.run("-c", _KILLED_PART_WAY).returncode == 9
    upgraded = server.python(
        f"import json; from {__name__} import described_tables; print(json.dumps(described_tables()))"
    )
    assert list((server.data / "snapshots").glob("*-upgrade-all.ringside"))
    assert json.loads(upgraded) == described_tables()
