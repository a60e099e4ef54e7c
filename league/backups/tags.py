from typing import Any

from django import template
from django.utils import timezone

from league.backups.redaction import has_secrets_in_play
from league.journal.queries.entries import journal_revision
from league.models import Campaign, LastBackup

register = template.Library()
register.filter(has_secrets_in_play)


@register.inclusion_tag("backups/last_taken.html")
def last_backup(campaign: Campaign) -> dict[str, Any]:
    """Says when the last backup was taken, and whether the records have changed since."""
    last = LastBackup.objects.filter(campaign=campaign).first()
    if last is None:
        return {}
    return {
        "last": last,
        "is_today": timezone.localdate(last.taken_at) == timezone.localdate(),
        "is_behind": journal_revision(campaign) != last.revision,
    }
