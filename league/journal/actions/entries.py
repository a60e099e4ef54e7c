"""One thing that a person did, one journal entry, one transaction.

One journal entry, one journal entry, one transaction. Every action writes through `entry()`.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import CharField, Model

from league.journal import dependencies
from league.journal.queries.order import OFF_TABLE, POSITION_GAP, Moment
from league.models import Campaign, Edit, Entry, Fact, Happening, Round
from league.prepared import Blank, Prepared
from league.refusal import AlreadyRecorded, Overtaken, Refusal

_F = TypeVar("_F", bound=Fact)


def new_token() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Stamp:
    """Who does an entry, and on what footing. Its token is good for one journal entry."""

    campaign: Campaign
    author: str
    token: str = field(default_factory=new_token)
    # The campaign's revision when the form was shown. None skips the check for conflicting changes.
    based_on: int | None = None
    reason: str = ""
    # Tokens of the device's own recent entries, which cannot overtake this one. "!" marks one that it undid.
    follows: frozenset[str] = frozenset()
    # An entry of this same request that the entry becomes part of, so that one Undo reverses both.
    continues: Entry | None = None

    def again(self) -> "Stamp":
        """For a further entry by the same person in the same request."""
        return Stamp(self.campaign, self.author, reason=self.reason)


class EntryWriter:
    def __init__(self, stamp: Stamp, entry: Entry, moment: Moment) -> None:
        self.campaign = stamp.campaign
        self.entry = entry
        self.moment = moment
        self.read: set[str] = set(entry.reads)
        self.written: set[str] = set(entry.writes)
        self.expected: set[str] = set()

    def says(self, summary: str) -> None:
        self.entry.summary = summary

    def reads(self, *names: str) -> None:
        """The entry relies on these: whatever wrote them cannot be undone while this stands."""
        self.read.update(names)

    def writes(self, *names: str) -> None:
        self.written.update(names)

    def expects(self, *names: str) -> None:
        """Reads them, and is refused if they changed after the person's form was shown."""
        self.reads(*names)
        self.expected.update(names)

    def claims(self, *names: str) -> None:
        self.expects(*names)
        self.writes(*names)

    def add(self, fact: _F) -> _F:
        return self.add_all([fact])[0]

    def add_all(self, facts: list[_F]) -> list[_F]:
        """Facts of one model, in one query."""
        for fact in facts:
            fact.campaign, fact.entry = self.campaign, self.entry
            if isinstance(fact, Happening):
                fact.session, fact.round = self.moment.session, self.moment.round
                position = self.moment.position
                fact.position = self.entry.revision * POSITION_GAP if position is None else position
        if facts:
            type(facts[0]).objects.bulk_create(facts)
        for fact in facts:
            self.writes(dependencies.row(type(fact), fact.pk))
            self._read_links(fact)
        return facts

    def edit(self, row: Model, **values: Any) -> list[str]:
        """Changes a fact or the campaign, keeping the values before and after. Returns what changed.

        Give a foreign key by its column, as in `card_id=7`. `voided=True` takes a fact out of the records.
        """
        model = type(row)
        changes = {name: value for name, value in values.items() if getattr(row, name) != value}
        if not changes:
            return []
        Edit.objects.bulk_create(
            Edit(
                campaign=self.campaign,
                entry=self.entry,
                model=dependencies.row(model, row.pk).partition("=")[0],
                row=row.pk,
                field=name,
                before=getattr(row, name),
                after=value,
            )
            for name, value in changes.items()
        )
        for name, value in changes.items():
            setattr(row, name, value)
            self.claims(dependencies.field(model, row.pk, name))
        _update(row, *changes)
        self.expects(dependencies.row(model, row.pk))
        if "voided" in changes:
            self.writes(dependencies.row(model, row.pk))
        self._read_links(row)
        return list(changes)

    def append(self, row: Model, name: str, item: object) -> None:
        """Adds to a list as it stands now, so no change since the form was shown is in conflict with it."""
        expected = set(self.expected)
        self.edit(row, **{name: [*getattr(row, name), item]})
        self.expected = expected

    def _read_links(self, row: Model) -> None:
        for link in row._meta.concrete_fields:
            target, pk = link.related_model, getattr(row, link.attname)
            if isinstance(target, type) and issubclass(target, Fact) and pk is not None:
                self.reads(dependencies.row(target, pk))


# SQLite has no row locks: its transactions take the one write lock as they begin.
_LOCKED_CAMPAIGN = Prepared(lambda: Campaign.objects.select_for_update().filter(pk=Blank("campaign")))
_STAMPED = Prepared(
    lambda: Entry.objects.filter(campaign=Blank("campaign"), token=Blank("token", CharField())).values_list(
        "summary"
    )
)


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """A transaction in which nobody else changes this campaign. Read, propose and act inside one."""
    with transaction.atomic():
        if not (rows := _LOCKED_CAMPAIGN.objects(campaign=campaign.pk)):
            raise Refusal("This campaign has been deleted.")
        for column in Campaign._meta.concrete_fields:
            setattr(campaign, column.attname, getattr(rows[0], column.attname))
        try:
            yield
        except BaseException:
            # The revisions given out are rolled back, and whoever carries on must not count them.
            campaign.revision = rows[0].revision
            raise


def check_stamp(stamp: Stamp) -> None:
    for (summary,) in _STAMPED.rows(campaign=stamp.campaign.pk, token=stamp.token):
        raise AlreadyRecorded(f"Already recorded: {summary}")
    if stamp.based_on is not None and stamp.based_on < stamp.campaign.restored_at:
        raise Overtaken("A backup was restored after that page was opened, so nothing was saved from it.")


def advance(campaign: Campaign) -> int:
    """Tells every open page that something changed. Call it under `locked`."""
    campaign.revision += 1
    _update(campaign, "revision")
    return campaign.revision


@contextmanager
def journal_entry(stamp: Stamp, kind: str, moment: Moment = OFF_TABLE) -> Iterator[EntryWriter]:
    campaign = stamp.campaign
    with locked(campaign):
        check_stamp(stamp)
        entry = _entry_for(stamp, kind)
        writer = EntryWriter(stamp, entry, moment)
        yield writer
        if stamp.based_on is not None and stamp.based_on < entry.revision - 1:
            _refuse_if_overtaken(writer, stamp.based_on, stamp.follows)
        entry.session = writer.moment.session
        entry.round_number = writer.moment.round.number if writer.moment.round else None
        entry.reads, entry.writes = sorted(writer.read), sorted(writer.written)
        _update(entry, "kind", "token", "summary", "reason", "session_id", "round_number", "reads", "writes")


@contextmanager
def table_entry(stamp: Stamp, kind: str, moment: Moment) -> Iterator[EntryWriter]:
    """An entry done at the table. It belongs to its round, and cannot be undone once the session has ended."""
    with journal_entry(stamp, kind, moment) as writer:
        if moment.session and moment.round:
            if moment.session.ended:
                raise Refusal(f"Session {moment.session.number} has ended. Undo its ending to add to it.")
            writer.writes(dependencies.play(moment.session))
            writer.expects(dependencies.row(Round, moment.round.pk))
        yield writer


def _update(row: Model, *names: str) -> None:
    """As `save(update_fields=names)`, which spends ten times as long on building the statement as on running it."""
    database, options = connections[DEFAULT_DB_ALIAS], row._meta
    columns = [next(c for c in options.concrete_fields if name in (c.name, c.attname)) for name in names]
    settings = ", ".join(f'"{column.column}" = %s' for column in columns)
    values = [column.get_db_prep_save(getattr(row, column.attname), database) for column in columns]
    with database.cursor() as cursor:
        cursor.execute(f'UPDATE "{options.db_table}" SET {settings} WHERE id = %s', [*values, row.pk])


def _entry_for(stamp: Stamp, kind: str) -> Entry:
    if entry := stamp.continues:
        entry.kind, entry.token = kind, stamp.token
        return entry
    revision = advance(stamp.campaign)
    return Entry.objects.create(
        campaign=stamp.campaign,
        kind=kind,
        author=stamp.author,
        token=stamp.token,
        reason=stamp.reason,
        revision=revision,
        changed=revision,
    )


def _refuse_if_overtaken(writer: EntryWriter, based_on: int, follows: frozenset[str]) -> None:
    since = Entry.objects.filter(campaign=writer.campaign, changed__gt=based_on).exclude(pk=writer.entry.pk)
    for other in since.order_by("changed"):
        if (f"!{other.token}" if other.voided else other.token) in follows:
            continue
        if other.was_live_at(based_on) == other.voided and writer.expected.intersection(other.writes):
            what = (
                f"“{other.summary}” was undone"
                if other.voided
                else f"{other.author} was first: “{other.summary}”"
            )
            raise Overtaken(f"{what}. Yours is not saved. If it still applies, save it again.")


def gather(writer: EntryWriter, *, since: int) -> None:
    """Makes every entry after that revision a part of this one. They must all be of this transaction.

    Each keeps its own entry, from which its facts take their place. What they rely on passes to this entry.
    """
    parts = Entry.objects.filter(campaign=writer.campaign, revision__gt=since).exclude(pk=writer.entry.pk)
    for read, written in parts.values_list("reads", "writes"):
        writer.expects(*read)
        writer.writes(*written)
    parts.update(part_of=writer.entry, reads=[], writes=[])


def leave_table_alone(writer: EntryWriter) -> None:
    """For an entry that ends any session it opens and takes no number, so that other nights do not rest on it."""
    for names in (writer.read, writer.written, writer.expected):
        names.discard(dependencies.TABLE)
