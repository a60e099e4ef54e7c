"""A new database is made in one step, and an older one in many. With DATABASE_URL set, on that PostgreSQL."""

import json

from django.db import connection

_AS_FIRST_RELEASED = """
import django; django.setup()
from django.db import connection
from django.db.migrations.executor import MigrationExecutor, MigrationLoader
executor = MigrationExecutor(connection)
executor.loader = MigrationLoader(connection, replace_migrations=False)
executor.migrate([("league", "0001_initial")])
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


def test_the_first_releases_tables_are_upgraded_to_just_those_of_a_new_database(server, db):
    made = server.run("-c", _AS_FIRST_RELEASED)
    assert made.returncode == 0, made.stderr
    upgraded = server.python(
        f"import json; from {__name__} import described_tables; print(json.dumps(described_tables()))"
    )
    assert list((server.data / "snapshots").glob("*-upgrade-all.ringside"))
    assert json.loads(upgraded) == described_tables()
