"""A table kept up to date through many deeds, at a cost for each that does not grow with the night."""

from dataclasses import replace

from league.models import Campaign, Entry, Session
from league.records.cards.box import stick_from
from league.records.play.table import Table, extended, latest_round, load_table, with_belts_won
from league.records.prepared import Blank, Prepared
from league.records.titles.champions import load_belts

# By the first word of a subject that a deed wrote. Any other makes the whole table be read again.
_ADDED_TO = {"payment", "holding", "match", "placement"}
_BELTS = {"belt", "titlechange"}
_FOLLOWED = {
    *_ADDED_TO,
    *_BELTS,
    "round",
    "session",
    "cornerdice",
    "effectuse",
    "challenge",
    "sticker",
    "name",
}

_WRITES = Prepared(
    lambda: Entry.objects.filter(campaign=Blank("campaign"), revision__gt=Blank("since")).values_list(
        "writes"
    )
)


class RunningTable:
    """For use under the campaign's lock, by deeds that each go last in the session and undo nothing."""

    def __init__(self, campaign: Campaign, session: Session) -> None:
        self._campaign, self._session = campaign, session
        self._table, self._revision = load_table(campaign, session), campaign.revision

    def now(self) -> Table:
        """A table that this gave earlier is spent."""
        if self._revision != self._campaign.revision:
            entries = _WRITES.rows(campaign=self._campaign.pk, since=self._revision)
            written = [subject for (subjects,) in entries for subject in subjects]
            self._table = self._after(written) or load_table(self._campaign, self._session)
            self._revision = self._campaign.revision
        return self._table

    def _after(self, written: list[str]) -> Table | None:
        kinds: set[str] = set()
        first: dict[str, int] = {}
        for subject in written:
            row, _, detail = subject.partition("/")
            kind, _, pk = row.partition("=")
            if kind not in _FOLLOWED or (kind in _ADDED_TO and detail):
                return None
            kinds.add(kind)
            if kind in _ADDED_TO:
                first[kind] = min(int(pk), first.get(kind, int(pk)))
        table = self._table
        if "placement" in first:
            stick_from(table.box, first.pop("placement"), self._session)
        if "round" in kinds:
            table = replace(table, round=latest_round(self._session))
        if kinds & _BELTS:
            table = replace(table, belts=load_belts(self._campaign, table.box, as_of=self._session))
            table = with_belts_won(table)
        return extended(table, **first)
