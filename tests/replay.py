"""Most tests open with the same thirty journal entries. They are made once, and their rows copied in after that."""

import copy

from django.apps import apps
from django.db import transaction

from league.models import Campaign
from tests.cast import Group

_cast = []
_night = []


def cast():
    # The rows keep their ids, which another campaign may have taken.
    return Group.with_cast() if Campaign.objects.exists() else _replayed(_cast, Group.with_cast)


def usual_night(group):
    untouched = list(Campaign.objects.values()) == [
        {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
        for row in _cast
        if isinstance(row, Campaign)
    ]
    if not untouched:
        return group.usual_night()
    _replayed(_night, group.usual_night, after=_cast)
    group.campaign.refresh_from_db()
    return group


def _replayed(rows, play, after=()):
    models = [model for model in apps.get_app_config("league").get_models() if not model._meta.proxy]
    if not rows:
        group, earlier = play(), set(after)
        every = (row for model in models for row in model._base_manager.all())
        rows += [row for row in every if isinstance(row, Campaign) or row not in earlier]
        return group
    [campaign] = (copy.deepcopy(row) for row in rows if isinstance(row, Campaign))
    with transaction.atomic():
        campaign.save_base(raw=True)
        for model in set(models) - {Campaign}:
            model._base_manager.bulk_create(copy.copy(row) for row in rows if type(row) is model)
    return Group(campaign)
