"""Deleting a campaign so that the owner can still bring it back."""

from league.backups.snapshots import saved_first
from league.campaigns.actions import delete_campaign
from league.journal.actions.entries import locked
from league.models import Campaign


def delete_after_snapshot(campaign: Campaign, *, typed_name: str) -> None:
    """If the snapshot cannot be written, nothing is deleted."""
    with saved_first("delete") as save:
        save(campaign)
        with locked(campaign):
            save(campaign)
            delete_campaign(campaign, typed_name=typed_name)
