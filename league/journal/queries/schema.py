"""Which tables make up a campaign, and reading them all as of one moment."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Expression, Field, Model, QuerySet

# Who may get in belongs to a server. No archive holds it and no restore rolls it back, so
# a shared file lets nobody in, and a phone that was removed stays removed.
ACCESS_TABLES = frozenset({"device", "invite"})
# A restore does not change when the last backup was taken, either.
_SERVERS_TABLES = ACCESS_TABLES | {"lastbackup"}


def campaign_tables(registry: Apps = apps) -> dict[str, type[Model]]:
    """Every table of the app by its model's name, the campaign's own included."""
    models = registry.get_app_config("league").get_models()
    return {table_name(model): model for model in models if not model._meta.proxy}


def record_tables(registry: Apps = apps) -> dict[str, type[Model]]:
    """Those that an archive holds."""
    return {name: model for name, model in campaign_tables(registry).items() if name not in _SERVERS_TABLES}


def table_name(model: type[Model]) -> str:
    """As archives, edits and dependency keys name it."""
    return str((model._meta.concrete_model or model)._meta.model_name)


@cache
def columns_of(model: type[Model]) -> "Mapping[str, Field[Any, Any]]":
    """By attribute, so a foreign key is `card_id`."""
    return {column.attname: column for column in model._meta.concrete_fields}


@cache
def links_of(model: type[Model]) -> Mapping[str, type[Model]]:
    """Its foreign key columns, and the model that each points at."""
    links = {}
    for name, column in columns_of(model).items():
        if isinstance(column.related_model, type):
            links[name] = column.related_model
    return links


def campaign_column(model: type[Model]) -> str:
    """The column that says which campaign a row belongs to."""
    return "id" if table_name(model) == "campaign" else "campaign_id"


def rows_of(model: type[Model], campaign_id: int | Expression) -> QuerySet[Any]:
    """One campaign's rows, voided ones too."""
    return model._base_manager.filter(**{campaign_column(model): campaign_id})


def origin_of(campaign_id: int, registry: Apps = apps) -> str:
    """Its first entry's random token, which outlasts renames, restores and moves."""
    entries = rows_of(registry.get_model("league", "entry"), campaign_id)
    return entries.order_by("revision").values_list("token", flat=True).first() or ""


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read inside sees the same records, and nobody who is saving has to wait.

    Inside a transaction it adds nothing: the caller's lock is what holds the records still.
    """
    connection: Any = connections[DEFAULT_DB_ALIAS]
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        connection.ensure_connection()
        usual, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            connection.transaction_mode = usual
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
