"""Reading the journal."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet, Subquery

from league.models import Campaign, Entry


@dataclass(frozen=True)
class LastDeeds:
    undo: Entry | None
    redo: Entry | None


def entries(campaign: Campaign) -> QuerySet[Entry]:
    """Newest first, undone ones included."""
    return Entry.objects.filter(campaign=campaign).defer("reads", "writes", "flips").order_by("-revision")


def last_deeds(campaign: Campaign) -> LastDeeds:
    """What Undo and Redo would act on. A new deed ends the chain of redos, as in any editor."""
    newest = entries(campaign).filter(voided=False).values("pk")[:1]
    since = Subquery(entries(campaign).filter(voided=False).values("revision")[:1])
    undone = entries(campaign).filter(Q(changed__gt=since), voided=True).order_by("-changed").values("pk")[:1]
    found = list(
        Entry.objects.filter(Q(pk=Subquery(newest)) | Q(pk=Subquery(undone))).only("summary", "voided")
    )
    if not found:
        return LastDeeds(undo=None, redo=entries(campaign).order_by("-changed").first())
    by_state = {entry.voided: entry for entry in found}
    return LastDeeds(undo=by_state.get(False), redo=by_state.get(True))
