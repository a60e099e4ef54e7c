"""Whole tables, for tests that compare the records before and after something."""

from functools import cache

from django.apps import apps

from league.journal.queries.schema import columns_of, rows_of
from league.models import Fact
from league.prepared import Blank, Prepared

FACTS = [model for model in apps.get_app_config("league").get_models() if issubclass(model, Fact)]


def all_rows(model, campaign):
    """As `values` gives them, in the order of their ids."""
    names = columns_of(model)
    return [dict(zip(names, row, strict=True)) for row in _whole(model).rows(campaign=campaign.pk)]


def standing_rows(model, campaign):
    return [row for row in all_rows(model, campaign) if not row["voided"]]


@cache
def _whole(model):
    return Prepared(lambda: rows_of(model, Blank("campaign")).order_by("pk").values_list(*columns_of(model)))
