"""A second campaign, of which an organiser of the first must get nothing."""

import io
import zipfile
from itertools import count

from league.backups.actions import all_locked, restore_campaigns
from league.backups.reader import Archive
from league.campaigns.actions import delete_campaign
from league.devices.actions import standing_invite
from league.journal.actions.rows import Renumbering
from league.journal.queries.schema import campaign_tables, rows_of
from league.models import Campaign, Device, Entry, Photo
from tests.backups.archives import backed_up, repacked, unpacked
from tests.cast import Group

# The id of the campaign, and of its first row in every table. It is past any that other tests use up,
# since PostgreSQL does not roll its ids back.
THEIR_ID = 5_000_000
# In every name and line of its journal.
THEIR_WORD = "Zyzzyva"
THEIR_SESSION = 7654
THEIR_PHOTO = "f" * 32
_TEXTS = ("name", "summary", "reason", "red_name", "blue_name", "event_name", "ring_name")


def neighbour(group):
    """Moves the group's campaign to THEIR_ID, and marks all that it says."""
    parts = unpacked(backed_up(group.campaign))
    delete_campaign(group.campaign, typed_name=group.campaign.name)
    (listed,) = parts["manifest"]["campaigns"]
    listed["id"] = THEIR_ID
    new_ids = {}
    for table in listed["rows"]:
        new_ids[table] = dict(zip((row["id"] for row in parts[table]), count(THEIR_ID)))
    renumbering = Renumbering(new_ids)
    for table in listed["rows"]:
        for row in parts[table]:
            renumbering.apply(table, row)
            row.update({column: f"{row[column]} {THEIR_WORD}" for column in _TEXTS if row.get(column)})
    parts["session"][0]["number"] = THEIR_SESSION
    (incoming,) = Archive(io.BytesIO(repacked(parts, Campaign(pk=THEIR_ID))), "it").checked()
    with all_locked():
        (campaign,) = restore_campaigns([(incoming, Campaign.objects.create(pk=THEIR_ID))])
    assert Entry.objects.get(pk=THEIR_ID).campaign == campaign
    standing_invite(campaign, "player")
    Device.objects.create(pk=THEIR_ID, campaign=campaign, key="theirs", make=THEIR_WORD, player_id=THEIR_ID)
    Photo.objects.filter(campaign=campaign).update(digest=THEIR_PHOTO)
    return Group(campaign)


def every_row(campaign_id):
    """Its phones, invites and revision too."""
    tables = campaign_tables().items()
    return {table: list(rows_of(model, campaign_id).order_by("pk").values()) for table, model in tables}


def tells_of_neighbour(response):
    content = b"".join(response.streaming_content) if response.streaming else response.content
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as bundle:
            content = b"".join(map(bundle.read, bundle.namelist()))
    return THEIR_WORD.lower().encode() in content.lower()
