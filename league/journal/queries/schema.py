"""Which tables make up a campaign, and reading them all as of one moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Field, Model, QuerySet

# Who may get in belongs to a server, not to the records. No archive holds it and no restore rolls it back,
# so a shared file lets nobody in and a phone that was removed stays removed.
ACCESS_TABLES = frozenset({"device", "invite"})


def campaign_tables(registry: Apps = apps) -> dict[str, type[Model]]:
    """Every table of the app by its model's name, the campaign's own included."""
    models = registry.get_app_config("league").get_models()
    return {table_name(model): model for model in models if not model._meta.proxy}


def record_tables(registry: Apps = apps) -> dict[str, type[Model]]:
    return {name: model for name, model in campaign_tables(registry).items() if name not in ACCESS_TABLES}


def table_name(model: type[Model]) -> str:
    return str((model._meta.concrete_model or model)._meta.model_name)


def columns_of(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {column.attname: column for column in model._meta.concrete_fields}


def links_of(model: type[Model]) -> dict[str, type[Model]]:
    """Its foreign key columns, and the model that each points at."""
    columns = columns_of(model).items()
    return {name: column.related_model for name, column in columns if isinstance(column.related_model, type)}


def rows_of(model: type[Model], campaign_id: int) -> QuerySet[Any]:
    """Voided rows too."""
    return model._base_manager.filter(
        **{"pk" if table_name(model) == "campaign" else "campaign": campaign_id}
    )


def origin_of(campaign_id: int, registry: Apps = apps) -> str:
    """Tells one campaign from another through renames, restores and moves: its first entry's random token."""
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
