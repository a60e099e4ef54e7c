"""Which campaign here an archived one is. Ids and names cannot say: every server has its own.

A campaign that began before there were identities is given "ID:ORIGIN", by the migration
or as its archive is read. ORIGIN is its first journal entry's token, which its copies share.
"""

from collections.abc import Sequence
from itertools import product

from league.backups.layout import ArchivedCampaign, Incoming
from league.models import Campaign
from league.models.campaigns import new_identity
from league.names import name_key


def identity_of(archived: ArchivedCampaign) -> str:
    if archived.identity:
        return archived.identity
    return f"{archived.id}:{archived.origin}" if archived.origin else new_identity()


def counterparts(
    archived: Sequence[ArchivedCampaign | Incoming], here: Sequence[Campaign]
) -> list[Campaign | None]:
    """For each archived campaign, the same campaign here, if any."""
    found: list[Campaign | None] = [None] * len(archived)
    for is_same in (_has_same_identity, _was_moved_before_identities):
        for (index, one), campaign in product(enumerate(archived), here):
            if found[index] is None and campaign not in found and is_same(one, campaign):
                found[index] = campaign
    return found


def _has_same_identity(archived: ArchivedCampaign | Incoming, campaign: Campaign) -> bool:
    return archived.identity == campaign.identity


def _was_moved_before_identities(archived: ArchivedCampaign | Incoming, campaign: Campaign) -> bool:
    """It got another id on its new server. Only the name tells it from a copy."""
    theirs, ours = (one.identity.partition(":")[2] for one in (archived, campaign))
    return bool(theirs) and theirs == ours and name_key(archived.name) == campaign.key
