"""Restoring: check the archive, save what it would replace, then replace it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from league.backups.actions import all_locked, restore_campaigns
from league.backups.layout import ArchivedCampaign, Incoming
from league.backups.reader import Archive
from league.backups.snapshots import Snapshot, kept, mark, prune, take
from league.campaigns.actions import delete_campaign
from league.journal.queries.schema import origin_of
from league.models import Campaign
from league.names import name_key, storable
from league.refusal import Refusal


@dataclass(frozen=True)
class Restored:
    campaigns: list[Campaign]
    # Snapshots of what was replaced.
    saved: list[Path]


@dataclass(frozen=True)
class RestorePoint:
    """One campaign in one snapshot, and the campaign here that it would replace."""

    snapshot: Snapshot
    archived: ArchivedCampaign
    replaces: Campaign | None


def restore(
    arrivals: Sequence[Incoming], *, source: str, as_copies: bool = False, delete_others: bool = False
) -> Restored:
    """Stores the campaigns, each in place of its counterpart unless they are to be copies.

    `source` names the archive in refusals.
    """
    saved: list[Path] = []
    try:
        with all_locked():
            replaced = counterparts(arrivals, [] if as_copies else campaigns_here())
            if not delete_others:
                saved += (take("restore", campaign_id=old.pk) for old in replaced if old)
            elif Campaign.objects.exists():
                saved.append(take("restore"))
                for other in Campaign.objects.exclude(pk__in=[old.pk for old in replaced if old]):
                    delete_campaign(other, typed_name=other.name)
            try:
                campaigns = restore_campaigns(list(zip(arrivals, replaced, strict=True)))
            except Refusal as refusal:
                cause = storable(str(refusal)).rstrip(".")
                raise Refusal(f"{source} has been altered or damaged: {cause}.", field="file") from refusal
    except Refusal:
        for path in saved:
            path.unlink()
        raise
    for path in saved:
        prune(sparing=path)
    return Restored(campaigns, saved)


def campaigns_here() -> list[tuple[Campaign, str]]:
    """Each with its origin."""
    return [(campaign, origin_of(campaign.pk)) for campaign in Campaign.objects.order_by("id")]


def counterparts(
    archived: Sequence[ArchivedCampaign | Incoming], here: list[tuple[Campaign, str]]
) -> list[Campaign | None]:
    """For each archived campaign, the same campaign here, if any. A name is not enough."""
    return _paired(archived, here, apart={snapshot.holds for snapshot in kept()})


def _paired(
    archived: Sequence[ArchivedCampaign | Incoming], here: list[tuple[Campaign, str]], *, apart: set[str]
) -> list[Campaign | None]:
    """`apart` has the marks of campaigns that have been here under their own ids."""
    pairs = []
    for index, other in enumerate(archived):
        for campaign, origin in here:
            same_id, same_name = campaign.pk == other.id, campaign.key == name_key(other.name)
            if not (same_id or same_name) and mark(other.id, other.origin) in apart:
                # It was a campaign in its own right here, so this one is its copy or its original.
                continue
            # Before its first entry a campaign has no origin, so there is only its name to go by.
            by_name = same_name and (same_id or not origin)
            is_same = origin == other.origin if origin and other.origin else by_name
            if is_same:
                pairs.append((same_id, same_name, index, campaign))
    found: list[Campaign | None] = [None] * len(archived)
    # Copies of a campaign share its origin, so the likeliest pairs choose first.
    for *_, index, campaign in sorted(pairs, key=lambda pair: pair[:2], reverse=True):
        if found[index] is None and campaign not in found:
            found[index] = campaign
    return found


def restore_points() -> list[RestorePoint]:
    """Newest first. A snapshot that cannot be read is not offered."""
    here = campaigns_here()
    points: list[RestorePoint] = []
    for snapshot in kept():
        with suppress(OSError, Refusal), snapshot.path.open("rb") as file:
            archived = Archive(file, snapshot.name).manifest.campaigns
            points += (RestorePoint(snapshot, one, _taken_of(one, here)) for one in archived)
    return points


def _taken_of(archived: ArchivedCampaign, here: list[tuple[Campaign, str]]) -> Campaign | None:
    """Copies share an origin, but a campaign keeps its id for as long as it is here."""
    same_id = [(campaign, origin) for campaign, origin in here if campaign.pk == archived.id]
    return _paired([archived], same_id, apart=set())[0]
