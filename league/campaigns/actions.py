"""Making a campaign, and changing its name, switches and house rules."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from league.cards.actions.cards import checked_name, validate
from league.journal.actions.entries import Stamp, advance, journal_entry, locked
from league.journal.actions.rows import delete_rows
from league.journal.queries.order import open_session
from league.journal.queries.schema import campaign_tables
from league.models import Campaign, Entry, HouseRules, Keep, Match
from league.names import name_key
from league.phrases import listed
from league.refusal import Refusal

RULE_NAMES = (*HouseRules.NAMES, *Campaign.GALAXY_RULES)


def create_campaign(*, name: str, rules: Mapping[str, Any] | None = None) -> Campaign:
    with transaction.atomic():
        name = _free_name(name)
        return Campaign.objects.create(name=name, key=name_key(name), **_checked_rules(rules or {}))


def rename_campaign(stamp: Stamp, *, name: str) -> Entry:
    campaign = stamp.campaign
    with journal_entry(stamp, "campaign") as writer:
        name = _free_name(name, campaign)
        writer.says(f"Renamed the campaign from {campaign.name} to {name}")
        if not writer.edit(campaign, name=name, key=name_key(name)):
            raise Refusal("That is its name already.", field="name")
    return writer.entry


def archive_campaign(stamp: Stamp, *, archived: bool) -> Entry:
    with journal_entry(stamp, "campaign") as writer:
        writer.edit(stamp.campaign, archived=archived)
        writer.says("Archived the campaign" if archived else "Brought the campaign out of the archive")
    return writer.entry


def set_house_rules(stamp: Stamp, *, rules: Mapping[str, Any]) -> Entry:
    with journal_entry(stamp, "house rules") as writer:
        changed = writer.edit(stamp.campaign, **_checked_rules(rules))
        if not changed:
            raise Refusal("Nothing was changed.")
        now = map(stamp.campaign.rule_in_words, changed)
        writer.says(f"Changed the house rules: {listed(now)}")
    return writer.entry


def set_switches(campaign: Campaign, **switches: bool) -> None:
    """Sets how much help the table wants. Nothing played changes, so it is not journalled.

    The night being played follows `results_only` until its first result.
    """
    with locked(campaign):
        for name, value in switches.items():
            setattr(campaign, name, value)
        campaign.save(update_fields=list(switches))
        playing = open_session(campaign) if "results_only" in switches else None
        if playing and not Match.live.filter(session=playing).exists():
            playing.results_only = campaign.results_only
            playing.save(update_fields=["results_only"])
        advance(campaign)


def set_keep(campaign: Campaign, keep: Keep) -> None:
    """Sets how much Ringside keeps: who won, the money too, or the dice too."""
    set_switches(campaign, results_only=keep == Keep.WINNERS, assistant=keep == Keep.DICE)


def delete_campaign(campaign: Campaign, *, typed_name: str) -> None:
    """For good, and only if its name was typed."""
    with locked(campaign):
        if name_key(typed_name) != campaign.key:
            raise Refusal(f"Type “{campaign.name}” to delete it.", field="name")
        delete_rows(campaign.pk, campaign_tables().values())


def _free_name(name: str, campaign: Campaign | None = None) -> str:
    name = checked_name(name)
    other = Campaign.objects.filter(key=name_key(name)).first()
    if other and campaign and other != campaign:
        # An organiser may be asking, who is not to learn of other campaigns.
        raise Refusal("That name cannot be used on this server. Choose another.", field="name")
    if other and not campaign:
        raise Refusal(f"There is already a campaign called {other.name}.", field="name")
    return name


def _checked_rules(rules: Mapping[str, Any]) -> dict[str, Any]:
    for name in rules:
        if name not in RULE_NAMES:
            raise Refusal(f"There is no house rule called {name}. There are: {', '.join(RULE_NAMES)}.")
    return validate(Campaign, rules)
