"""Most tests open with the same thirty journal entries. They are made once, and their rows copied in after that."""

from copy import deepcopy

from django.db import connection, transaction
from django.utils import timezone

from league.journal.actions.rows import as_stored, insert_statement
from league.journal.queries.schema import campaign_tables
from league.models import Campaign, Entry
from tests.cast import Group
from tests.stored_rows import all_rows

# By model, the rows that each adds.
_cast = {}
_night = {}


def cast():
    # The rows keep their ids, which another campaign may have taken.
    return Group.with_cast() if Campaign.objects.exists() else _replayed(_cast, Group.with_cast, after={})


def usual_night(group):
    if list(Campaign.objects.values()) != _cast.get(Campaign):
        return group.usual_night()
    _replayed(_night, group.usual_night, after=_cast)
    group.campaign.refresh_from_db()
    return group


def _replayed(kept, play, *, after):
    if not kept:
        group = play()
        for model in campaign_tables().values():
            earlier = set() if model is Campaign else {row["id"] for row in after.get(model, ())}
            if rows := [row for row in all_rows(model, group.campaign) if row["id"] not in earlier]:
                kept[model] = rows
        return group
    campaign = Campaign(**deepcopy(kept[Campaign][0]))
    # By its entries' times, a kept record book tells this copy from the last test's.
    fresh = {"recorded_at": timezone.now()}
    with transaction.atomic(), connection.cursor() as cursor:
        campaign.save_base(raw=True)
        for model in kept.keys() - {Campaign}:
            rows = [row | (fresh if model is Entry else {}) for row in kept[model]]
            _insert(cursor, model, rows)
    return Group(campaign)


def _insert(cursor, model, rows):
    """In one statement, since PostgreSQL takes longer over each statement than over its rows."""
    start, blanks = insert_statement(model).split(" VALUES ")
    values = [value for row in as_stored(model, rows) for value in row]
    cursor.execute(f"{start} VALUES {', '.join([blanks] * len(rows))}", values)
