"""Reading the journal."""

from dataclasses import dataclass

from django.db.models import BigIntegerField, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from league.models import Campaign, Entry
from league.records.prepared import Blank, Prepared


@dataclass(frozen=True)
class LastDeeds:
    undo: Entry | None
    redo: Entry | None


def entries(campaign: Campaign) -> QuerySet[Entry]:
    """Newest first, undone ones included."""
    return Entry.objects.filter(campaign=campaign).defer("reads", "writes", "flips").order_by("-revision")


def _last_two() -> QuerySet[Entry]:
    ours = Entry.objects.filter(campaign=Blank("campaign"))
    standing = ours.filter(voided=False).order_by("-revision")
    since = Coalesce(Subquery(standing.values("revision")[:1]), 0, output_field=BigIntegerField())
    undone = ours.filter(changed__gt=since, voided=True).order_by("-changed")
    return Entry.objects.filter(
        Q(pk=Subquery(standing.values("pk")[:1])) | Q(pk=Subquery(undone.values("pk")[:1]))
    )


_LAST_TWO = Prepared(_last_two)


def last_deeds(campaign: Campaign) -> LastDeeds:
    """What Undo and Redo would act on. A new deed ends the chain of redos, as in any editor."""
    by_state = {entry.voided: entry for entry in _LAST_TWO.objects(campaign=campaign.pk)}
    return LastDeeds(undo=by_state.get(False), redo=by_state.get(True))
