"""Django's SQLite backend, remembering how each statement is spelt for the driver.

Django searches a statement for its blanks each time it runs, which takes about a third
as long as SQLite takes to answer.
"""

from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base

# Longer ones carry many rows or ids, and seldom come twice.
_LONGEST_KEPT = 4000
_convert = vars(base.SQLiteCursorWrapper)["convert_query"]


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=_Cursor)


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: list[str] | None = None) -> Any:
        if param_names is None and len(query) <= _LONGEST_KEPT:
            return _converted(query)
        return _convert(self, query, param_names=param_names)


@lru_cache(maxsize=512)
def _converted(query: str) -> Any:
    # It makes no use of its cursor.
    return _convert(None, query)
