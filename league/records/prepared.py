"""Queries that are compiled once.

Django takes several times longer to turn a queryset into SQL than SQLite takes to answer it, which made up
half the cost of the table screen. Only the SQL is kept, never a result, so nothing here can go stale.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

_M = TypeVar("_M", bound=Model)


class Blank(Expression):
    """A value in a filter that is given when the query runs. An id, unless another field is named."""

    def __init__(self, name: str, output_field: "Field[Any, Any] | None" = None) -> None:
        super().__init__(output_field or BigIntegerField())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[_M]):
    def __init__(self, build: Callable[[], QuerySet[_M, Any]]) -> None:
        self._build = build

    def rows(self, **blanks: Any) -> list[Any]:
        """As `values_list` would give them."""
        _, sql, parameters, converters, _ = self._compiled
        if any(isinstance(value, int) and abs(value) >= 2**63 for value in blanks.values()):
            # An id typed into an address can be too large for the database to compare.
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        values = [
            value.output_field.get_db_prep_value(blanks[value.name], connection)
            if isinstance(value, Blank)
            else value
            for value in parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            rows = [list(row) for row in cursor.fetchall()]
        for column, (steps, expression) in converters.items():
            for convert in steps:
                for row in rows:
                    row[column] = convert(row[column], expression, connection)
        return rows

    def objects(self, **blanks: Any) -> list[_M]:
        """For a queryset of whole rows, with nothing deferred or annotated. It may use `select_related`."""
        model, *_, joins = self._compiled
        names = [column.attname for column in model._meta.concrete_fields]
        found = []
        for row in self.rows(**blanks):
            found.append(model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)]))
            for join in joins:
                join.populate(row, found[-1])
        return found

    @cached_property
    def _compiled(self) -> tuple[type[_M], str, Any, Any, Any]:
        queryset = self._build()
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return (
            queryset.model,
            sql,
            parameters,
            compiler.get_converters([column for column, *_ in compiler.select]),
            get_related_populators(compiler.klass_info or {}, compiler.select, DEFAULT_DB_ALIAS),
        )
