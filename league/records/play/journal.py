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
    wholes = Entry.objects.filter(campaign=campaign, part_of=None)
    return wholes.defer("reads", "writes", "flips").order_by("-revision")


def entries_about(campaign: Campaign, number: int) -> QuerySet[Entry]:
    """Those of one session, with the import of any log that it came from."""
    parts = Entry.objects.filter(campaign=campaign, session__number=number, session__voided=False)
    own = Q(session__number=number) & ~Q(session__voided=True, voided=False)
    return entries(campaign).filter(own | Q(pk__in=parts.exclude(part_of=None).values("part_of")))


_AT_THE_TABLE = ~Q(kind=Entry.WORDS) | Q(session__ended=False, session__voided=False)


def _last_two(among: Q) -> QuerySet[Entry]:
    ours = Entry.objects.filter(among, campaign=Blank("campaign"), part_of=None)
    standing = ours.filter(voided=False).order_by("-revision")
    since = Coalesce(Subquery(standing.values("revision")[:1]), 0, output_field=BigIntegerField())
    undone = ours.filter(changed__gt=since, voided=True).order_by("-changed")
    return Entry.objects.filter(
        Q(pk=Subquery(standing.values("pk")[:1])) | Q(pk=Subquery(undone.values("pk")[:1]))
    )


_LAST_TWO = Prepared(lambda: _last_two(Q()))
_LAST_TWO_AT_THE_TABLE = Prepared(lambda: _last_two(_AT_THE_TABLE))


def last_deeds(campaign: Campaign, *, any_words: bool = False) -> LastDeeds:
    """What Undo and Redo would act on. A new deed ends the chain of redos, as in any editor.

    Words about anything but the night being played are passed over, unless they are asked for.
    """
    last_two = _LAST_TWO if any_words else _LAST_TWO_AT_THE_TABLE
    by_state = {entry.voided: entry for entry in last_two.objects(campaign=campaign.pk)}
    return LastDeeds(undo=by_state.get(False), redo=by_state.get(True))
