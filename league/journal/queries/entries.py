"""Reading the journal, and finding the corrections in it."""

import re
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import BigIntegerField, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from league.journal.queries.order import open_session
from league.models import Campaign, Entry, Match, Session
from league.prepared import Blank, Prepared

_AT_THE_TABLE = ~Q(kind=Entry.NOTES) | Q(session__ended=False, session__voided=False)
# A correction lists `match=ID/result` among the dependency keys that it wrote.
RESULT = "result"
# One that replaces a night lists `session=ID/replaced`.
REPLACED = "replaced"
_RESULT_OF_MATCH = re.compile(rf"match=(\d+)/{RESULT}")


@dataclass(frozen=True)
class LastEntries:
    undo: Entry | None
    redo: Entry | None


def listed_entries(campaign: Campaign) -> QuerySet[Entry]:
    """The journal's lines. Newest first, undone ones included."""
    wholes = Entry.objects.filter(campaign=campaign, part_of=None)
    return wholes.defer("reads", "writes", "flips").order_by("-revision")


def entries_about(campaign: Campaign, number: int) -> QuerySet[Entry]:
    """Those of one session, with the import of any log that it came from."""
    parts = Entry.objects.filter(campaign=campaign, session__number=number, session__voided=False)
    own = Q(session__number=number) & ~Q(session__voided=True, voided=False)
    wholes = parts.exclude(part_of=None).values("part_of")
    return listed_entries(campaign).filter(own | Q(pk__in=wholes))


def _last_two(among: Q) -> QuerySet[Entry]:
    ours = Entry.objects.filter(among, campaign=Blank("campaign"), part_of=None)
    ours = ours.exclude(kind__in=Entry.LASTING_KINDS)
    standing = ours.filter(voided=False).order_by("-revision")
    since = Coalesce(Subquery(standing.values("revision")[:1]), 0, output_field=BigIntegerField())
    undone = ours.filter(changed__gt=since, voided=True).order_by("-changed")
    to_undo = Q(pk=Subquery(standing.filter(by_computer=False).values("pk")[:1]))
    to_redo = Q(pk=Subquery(undone.values("pk")[:1]))
    return Entry.objects.filter(to_undo | to_redo)


_LAST_TWO = Prepared(lambda: _last_two(Q()))
_LAST_TWO_AT_THE_TABLE = Prepared(lambda: _last_two(_AT_THE_TABLE))


def last_entries(campaign: Campaign, *, any_notes: bool = False) -> LastEntries:
    """What Undo and Redo would act on. A new entry ends the chain of redos.

    Notes about anything but the night being played are passed over, unless asked for. So are
    the computer's moves, which are undone with the person's.
    """
    last_two = _LAST_TWO if any_notes else _LAST_TWO_AT_THE_TABLE
    by_state = {entry.voided: entry for entry in last_two.objects(campaign=campaign.pk)}
    return LastEntries(undo=by_state.get(False), redo=by_state.get(True))


_LAST_CHANGE = Prepared(
    lambda: Entry.objects.filter(campaign=Blank("campaign")).order_by("-changed").values_list("token")[:1]
)


def last_change(campaign: Campaign) -> str:
    """The token of the entry that was last done, undone or redone. Blank if there is none."""
    rows = _LAST_CHANGE.rows(campaign=campaign.pk)
    return str(rows[0][0]) if rows else ""


def computer_moves_after(campaign: Campaign, revision: int) -> QuerySet[Entry]:
    """Oldest first, undone ones included."""
    return listed_entries(campaign).filter(by_computer=True, revision__gt=revision).order_by("revision")


def corrections_in(session: Session) -> dict[int, list[Entry]]:
    """The live corrections to each of the session's matches, oldest first, by match id.

    That includes a correction to an earlier night which dropped one of this night's title changes.
    """
    found = defaultdict(list)
    for entry in _corrections(session).filter(voided=False):
        for match_id in matches_corrected(entry):
            found[match_id].append(entry)
    if not found:
        return {}
    tonight = set(Match.objects.filter(session=session).values_list("pk", flat=True))
    return {match_id: entries for match_id, entries in found.items() if match_id in tonight}


def correction_journal(session: Session) -> list[Entry]:
    """The corrections to this session's results. Newest first, undone ones included."""
    ours = _corrections(session).filter(session=session).reverse()
    replaced = f"session={session.pk}/{REPLACED}"
    return [entry for entry in ours if matches_corrected(entry) or replaced in entry.writes]


def fixes_tonight(campaign: Campaign) -> set[int]:
    """The ids of the corrections to the session being played, undone ones included."""
    session = open_session(campaign)
    return {entry.pk for entry in correction_journal(session)} if session else set()


def _corrections(session: Session) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign_id=session.campaign_id, kind="correction")
    return entries.defer("reads").order_by("revision")


def matches_corrected(entry: Entry) -> list[int]:
    return [int(found[1]) for found in map(_RESULT_OF_MATCH.fullmatch, entry.writes) if found]


def journal_revision(campaign: Campaign) -> int:
    """The revision of its latest entry, undo or redo. A restore brings back that of its backup."""
    changes = Entry.objects.filter(campaign=campaign).order_by("-changed")
    return changes.values_list("changed", flat=True).first() or 0
