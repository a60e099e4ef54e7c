"""Restoring: check the archive, save what it would replace, then replace it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from league.backups.actions import HIGHEST_COUNTER_KEPT, all_locked, restore_campaigns
from league.backups.identity import counterparts
from league.backups.layout import ArchivedCampaign, Incoming
from league.backups.reader import Archive
from league.backups.snapshots import Snapshot, kept, saved_first
from league.journal.actions.entries import locked
from league.models import Campaign
from league.models.campaigns import new_identity
from league.names import storable
from league.refusal import Refusal

_Archived = TypeVar("_Archived", ArchivedCampaign, Incoming)
_Pairs = list[tuple[Incoming, Campaign | None]]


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


def restore(arrivals: Sequence[Incoming], *, source: str, as_copies: bool = False) -> Restored:
    """Stores the campaigns, each in place of its counterpart unless they are to be copies.

    No other campaign is touched. `source` names the archive in refusals.
    """
    if not arrivals:
        raise Refusal(f"{source} holds no campaigns.", field="file")

    def paired() -> _Pairs:
        pairs = list(zip(arrivals, counterparts(arrivals, campaigns_here()), strict=True))
        if as_copies:
            return [(_copy_of(incoming) if old else incoming, None) for incoming, old in pairs]
        return pairs

    return _store(paired, source)


def restore_only(campaign: Campaign, arrivals: Sequence[Incoming], *, source: str) -> Restored:
    """Replaces this campaign with its own backup. Whatever else the archive holds is left out."""

    def paired() -> _Pairs:
        with locked(campaign):
            incoming = own_backup(campaign, arrivals, source=source)
        # One campaign past the limit would make a backup of the whole server unreadable.
        if any(row["revision"] > HIGHEST_COUNTER_KEPT for row in incoming.rows("campaign")):
            raise Refusal(storable(f"{source} has been altered: its revision is too high."), field="file")
        return [(incoming, campaign)]

    return _store(paired, source)


def own_backup(campaign: Campaign, archived: Sequence[_Archived], *, source: str) -> _Archived:
    """The one that is this campaign. The answer never depends on what other campaigns are here."""
    for one, counterpart in zip(archived, counterparts(archived, [campaign]), strict=True):
        if counterpart:
            return one
    cause = f"{source} is not a backup of {campaign.name}. Only the owner can restore other campaigns."
    raise Refusal(storable(cause), field="file")


def _store(paired: Callable[[], _Pairs], source: str) -> Restored:
    """`paired` gives each arrival with the campaign that it replaces, as that is now."""
    with saved_first("restore") as save:
        for _, old in paired():
            if old:
                save(old)
        with all_locked():
            pairs = paired()
            saved = [save(old) for _, old in pairs if old]
            try:
                return Restored(restore_campaigns(pairs), saved)
            except Refusal as refusal:
                cause = storable(str(refusal)).rstrip(".")
                raise Refusal(f"{source} has been altered or damaged: {cause}.", field="file") from refusal


def _copy_of(incoming: Incoming) -> Incoming:
    """A campaign of its own, which no backup of the original replaces."""
    return replace(incoming, identity=new_identity())


def campaigns_here() -> list[Campaign]:
    return list(Campaign.real.order_by("id"))


def restore_points() -> list[RestorePoint]:
    """Newest first. A snapshot that cannot be read is not offered."""
    here = campaigns_here()
    points: list[RestorePoint] = []
    for snapshot in kept():
        with suppress(OSError, Refusal), snapshot.path.open("rb") as file:
            archived = Archive(file, snapshot.name).manifest.campaigns
            for one, replaces in zip(archived, counterparts(archived, here), strict=True):
                points.append(RestorePoint(snapshot, one, replaces))
    return points


def own_restore_points(campaign: Campaign) -> list[RestorePoint]:
    """Those of this campaign alone, without the snapshots of the whole server."""
    points = [point for point in restore_points() if point.snapshot.holds != "all"]
    return [point for point in points if point.archived.identity == campaign.identity]
