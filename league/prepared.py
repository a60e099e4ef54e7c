"""Queries that are compiled once.

Django takes several times longer to turn a queryset into SQL than SQLite takes to answer
it. Only the SQL is kept, never a result, so nothing here can go stale.
"""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, Field, Model, QuerySet
from django.db.models.base import ModelState

_M = TypeVar("_M", bound=Model)


class Blank(Expression):
    """A filter's value that is given when the query runs. An id, unless a field is named."""

    def __init__(self, name: str, output_field: "Field[Any, Any] | None" = None) -> None:
        super().__init__(output_field or BigIntegerField())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[_M]):
    """`build` makes the queryset, with a `Blank` for each value, when it is first needed."""

    def __init__(self, build: Callable[[], QuerySet[_M, Any]]) -> None:
        self._build = build

    def rows(self, **blanks: Any) -> list[Any]:
        """As `values_list` would give them."""
        _, sql, parameters, converters = self._compiled
        if any(isinstance(value, int) and abs(value) >= 2**63 for value in blanks.values()):
            # An id typed into an address can be too large for the database to compare.
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        values = []
        for value in parameters:
            if isinstance(value, Blank):
                value = value.output_field.get_db_prep_value(blanks[value.name], connection)
            values.append(value)
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            rows = [list(row) for row in cursor.fetchall()]
        for column, (steps, expression) in converters.items():
            for convert in steps:
                for row in rows:
                    row[column] = convert(row[column], expression, connection)
        return rows

    def objects(self, **blanks: Any) -> list[_M]:
        """For whole rows, with nothing deferred. It may annotate, and `select_related` once."""
        queryset = self._compiled[0]
        joined = queryset.query.select_related or {}
        links = [link for link in queryset.model._meta.concrete_fields if link.name in joined]
        found = []
        for row in self.rows(**blanks):
            # The model's columns come first, then its annotations, then each joined table.
            values = iter(row)
            found.append(_next_object(queryset.model, values))
            vars(found[-1]).update(zip(queryset.query.annotation_select, values, strict=False))
            for link in links:
                related = _next_object(link.related_model, values)
                link.set_cached_value(found[-1], None if related.pk is None else related)
        return found

    @cached_property
    def _compiled(self) -> tuple[Any, str, Any, Any]:
        queryset = self._build()
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return queryset, sql, parameters, converters


def _next_object(model: type[_M], values: Iterator[Any]) -> _M:
    """As `from_db`, which takes five times as long since it sets each column in turn."""
    row, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(row).update(zip(_column_names(model), values, strict=False), _state=state)
    return row


@cache
def _column_names(model: type[Model]) -> list[str]:
    return [column.attname for column in model._meta.concrete_fields]
