"""Keeping what has been read between requests, and knowing when it is out of date.

All that is kept can be thrown away. Each process has its own, and asks the journal
before it uses any, so no process has to tell another of a change.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from league.models import Belt, Campaign, Card, Edit, Entry, Player, Session
from league.prepared import Blank, Prepared

_T = TypeVar("_T")

# Entries that add facts to their own session only. A kind missing here costs only time.
_KINDS_OF_PLAY = (
    *("cash", "challenge", "effect", "goal", "match", "pawn", "photo", "pick", "plot"),
    *("reroll", "reveal", "roll-off", "round", "seat", "session", "sticker", "title"),
    *("trade", Entry.NOTES),
)
# Those whose rows each belong to one session. A table missing here also costs only time.
_TABLES_OF_PLAY = (
    *("advancepromo", "booking", "callout", "challenge", "effectuse", "match", "pawn"),
    *("payment", "plotmove", "reveal", "round", "seat", "session"),
)


class shared_property(Generic[_T]):
    """As `cached_property`, but threads that work it out at once all get the same object."""

    def __init__(self, work_out: Callable[[Any], _T]) -> None:
        self._work_out = work_out

    def __get__(self, instance: object, owner: type) -> _T:
        name, value = self._work_out.__name__, self._work_out(instance)
        first: _T = vars(instance).setdefault(name, value)
        return first


class VersionedCache(Generic[_T]):
    """Keeps the latest version of one value for each of the ids last asked about."""

    def __init__(self, size: int) -> None:
        @lru_cache(maxsize=size)
        def slot(row_id: int) -> dict[object, _T]:
            return {}

        self._slot = slot

    def get(self, row_id: int, version: object, make: Callable[[], _T]) -> _T:
        """Makes the value afresh, unless that version of it is the one kept."""
        slot = self._slot(row_id)
        value = slot.get(version)
        if value is None:
            slot.clear()
            value = slot[version] = make()
        return value


def _last_changed(among: Q) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(among, campaign=Blank("campaign")).order_by("-changed")
    # A rolled-back transaction gives its ids and revisions out again, but never its
    # tokens and times. Work done on a copy keeps those, and may be given other ids.
    return entries.values_list("id", "token", "recorded_at", "changed")[:1]


def _reaches_beyond_the_session() -> Q:
    # It is for a night to come. By the time that it is undone, that may be an earlier night.
    looks_ahead = Q(kind=Entry.NEXT_SHOW, changed=F("revision"))
    reaches = ~Q(session=Blank("session"), kind__in=_KINDS_OF_PLAY) & ~looks_ahead
    # Play can bring in a new name, and teach a card an effect.
    for model in (Session, Player, Card, Belt):
        reaches |= Q(Exists(model.objects.filter(entry=OuterRef("pk"))))
    # A night that is given another date may pass others, whose belts and cash then follow.
    beyond = ~Q(model__in=_TABLES_OF_PLAY) | Q(model="session", field="date")
    return reaches | Q(Exists(Edit.objects.filter(beyond, entry=OuterRef("pk"))))


_LAST_ENTRY = Prepared(lambda: _last_changed(Q()))
_LAST_ENTRY_BEYOND = Prepared(lambda: _last_changed(_reaches_beyond_the_session()))


def version_of(campaign: Campaign) -> object:
    """It stays the same until the records change or the day does."""
    return campaign.revision, _version(campaign, _LAST_ENTRY.rows(campaign=campaign.pk))


def version_before(campaign: Campaign, session: Session) -> object:
    """Of all that came before the session. Play in the session leaves it the same."""
    last_entry = _LAST_ENTRY_BEYOND.rows(campaign=campaign.pk, session=session.pk)
    return session.pk, session.date, session.number, _version(campaign, last_entry)


def _version(campaign: Campaign, last_entry: list[Any]) -> object:
    return campaign.restored_at, timezone.localdate(), *map(tuple, last_entry)
