"""One thing that a person did is one journal entry, and one transaction.

Every action writes through `journal_entry` or `table_entry`.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import CharField, Model, QuerySet
from django.utils import timezone

from league.journal import dependencies
from league.journal.actions.rows import add_rows, save_columns
from league.journal.queries.order import OFF_TABLE, POSITION_GAP, Moment
from league.journal.queries.schema import columns_of, links_of, table_name
from league.models import Campaign, Edit, Entry, Fact, Happening, Round
from league.prepared import Blank, Prepared
from league.refusal import AlreadyRecorded, Overtaken, Refusal

_F = TypeVar("_F", bound=Fact)

# Both are stored: the kind of entry that `record_duplicate` makes, and a prefix to its token.
_DUPLICATE = "duplicate"
_DIFFERS = "?"

_in_a_row: ContextVar[Campaign | None] = ContextVar("in_a_row", default=None)


def new_token() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Stamp:
    """Who is acting, and what they had been shown. Its token is good for one entry."""

    campaign: Campaign
    author: str
    token: str = field(default_factory=new_token)
    # The campaign's revision when the form was shown. None skips the check for conflicts.
    based_on: int | None = None
    reason: str = ""
    # Tokens of the device's own recent entries, which cannot overtake this one.
    # "!" marks one that it undid.
    follows: frozenset[str] = frozenset()
    # An entry of this same request to add to, so that one Undo reverses both.
    continues: Entry | None = None
    # For a change to the past: the later records are to stay as they are.
    keeps_later: bool = False
    # The digest of the preview that the person accepted, or blank. None where nobody can be asked.
    previewed: str | None = None
    by_computer: bool = False

    def again(self) -> "Stamp":
        """For a further entry by the same person in the same request."""
        return Stamp(self.campaign, self.author, reason=self.reason)


class EntryWriter:
    """Adds and edits one entry's facts, and collects its dependency keys."""

    def __init__(self, stamp: Stamp, entry: Entry, moment: Moment) -> None:
        self.campaign = stamp.campaign
        self.entry = entry
        self.moment = moment
        self.read: set[str] = set(entry.reads)
        self.written: set[str] = set(entry.writes)
        self.expected: set[str] = set()

    def says(self, summary: str) -> None:
        self.entry.summary = summary

    def reads(self, *keys: str) -> None:
        """Whatever wrote these cannot be undone while this entry stands."""
        self.read.update(keys)

    def writes(self, *keys: str) -> None:
        self.written.update(keys)

    def expects(self, *keys: str) -> None:
        """Reads them, and is refused if they changed after the person's form was shown."""
        self.reads(*keys)
        self.expected.update(keys)

    def claims(self, *keys: str) -> None:
        """Expects them, and writes them."""
        self.expects(*keys)
        self.writes(*keys)

    def add(self, fact: _F) -> _F:
        return self.add_all([fact])[0]

    def add_all(self, facts: list[_F]) -> list[_F]:
        """Facts of one model, in one query. A happening with no position takes the entry's place."""
        for fact in facts:
            fact.campaign, fact.entry = self.campaign, self.entry
            if isinstance(fact, Happening) and fact.position is None:
                fact.session, fact.round = self.moment.session, self.moment.round
                position = self.moment.position
                fact.position = self.entry.revision * POSITION_GAP if position is None else position
        if facts:
            add_rows(facts)
        for fact in facts:
            self.writes(dependencies.row(type(fact), fact.pk))
            self._read_links(fact)
        return facts

    def edit(self, row: Model, **values: Any) -> list[str]:
        """Changes a row, keeping the values before and after. Returns what changed.

        Give a foreign key by its column, as in `card_id=7`. `voided=True` takes a fact out of
        the records.
        """
        model = type(row)
        changes = {name: value for name, value in values.items() if getattr(row, name) != value}
        if not changes:
            return []
        add_rows([self.new_edit(model, row.pk, name, getattr(row, name), changes[name]) for name in changes])
        for name, value in changes.items():
            setattr(row, name, value)
            self.claims(dependencies.field(model, row.pk, name))
        save_columns(row, *changes)
        self.expects(dependencies.row(model, row.pk))
        if "voided" in changes:
            self.writes(dependencies.row(model, row.pk))
        self._read_links(row)
        return list(changes)

    def void_all(self, model: type[Fact], ids: list[int]) -> None:
        """As `edit(fact, voided=True)` for each of those facts, in two queries."""
        Edit.objects.bulk_create(self.new_edit(model, pk, "voided", False, True) for pk in ids)
        model.objects.filter(pk__in=ids).update(voided=True)
        for pk in ids:
            self.claims(dependencies.row(model, pk), dependencies.field(model, pk, "voided"))

    def append(self, row: Model, name: str, item: object) -> None:
        """Adds to a list as it stands now, so no other change is in conflict with it."""
        expected = set(self.expected)
        self.edit(row, **{name: [*getattr(row, name), item]})
        self.expected = expected

    def new_edit(self, model: type[Model], pk: int, name: str, before: object, after: object) -> Edit:
        """This entry's record of one change, for a caller that stores it and makes the change itself."""
        ours = {"campaign_id": self.campaign.pk, "entry_id": self.entry.pk}
        return Edit(**ours, model=table_name(model), row=pk, field=name, before=before, after=after)

    def _read_links(self, row: Model) -> None:
        for column, target in links_of(type(row)).items():
            if issubclass(target, Fact) and (pk := getattr(row, column)) is not None:
                self.read.add(dependencies.row(target, pk))


# SQLite has no row locks: its transactions take the one write lock as they begin.
_LOCKED_CAMPAIGN = Prepared(lambda: Campaign.objects.select_for_update().filter(pk=Blank("campaign")))


def _summary_by_token() -> QuerySet[Entry, Any]:
    ours = Entry.objects.filter(campaign=Blank("campaign"))
    return ours.filter(token=Blank("token", CharField())).values_list("summary")


_STAMPED = Prepared(_summary_by_token)


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """A transaction in which nobody else changes this campaign. Read and act inside one."""
    with transaction.atomic():
        if not (rows := _LOCKED_CAMPAIGN.rows(campaign=campaign.pk)):
            raise Refusal("This campaign has been deleted.")
        vars(campaign).update(zip(columns_of(Campaign), rows[0], strict=True))
        revision = campaign.revision
        try:
            yield
        except BaseException:
            # The revisions given out are rolled back, and whoever carries on must not count them.
            campaign.revision = revision
            raise


def check_stamp(stamp: Stamp) -> None:
    """Refuses a form that has been recorded already, or was shown before a restore."""
    for (summary,) in _STAMPED.rows(campaign=stamp.campaign.pk, token=stamp.token):
        raise AlreadyRecorded(f"Already recorded: {summary}")
    if stamp.based_on is not None and stamp.based_on < stamp.campaign.restored_at:
        raise Overtaken("A backup was restored after that page was opened, so nothing was saved from it.")


def advance(campaign: Campaign) -> int:
    """Tells every open page that something changed. Call it under `locked`."""
    campaign.revision += 1
    save_columns(campaign, "revision")
    return campaign.revision


@contextmanager
def entries_in_a_row(campaign: Campaign) -> Iterator[None]:
    """As `locked`, for many entries with new tokens, which then need no lock or check of their own.

    They are stored or lost together: after an error in one, the block cannot carry on.
    """
    with locked(campaign):
        outer = _in_a_row.set(campaign)
        try:
            yield
        finally:
            _in_a_row.reset(outer)


@contextmanager
def _admitted(stamp: Stamp) -> Iterator[None]:
    if _in_a_row.get() is stamp.campaign:
        with transaction.atomic(savepoint=False):
            yield
    else:
        with locked(stamp.campaign):
            check_stamp(stamp)
            yield


@contextmanager
def journal_entry(stamp: Stamp, kind: str, moment: Moment = OFF_TABLE) -> Iterator[EntryWriter]:
    """Locks the campaign and opens an entry, which is stored whole or not at all."""
    with _admitted(stamp):
        entry = _entry_for(stamp, kind)
        writer = EntryWriter(stamp, entry, moment)
        yield writer
        if stamp.based_on is not None and stamp.based_on < entry.revision - 1:
            _refuse_if_overtaken(writer, stamp)
        entry.session = writer.moment.session
        entry.round_number = writer.moment.round.number if writer.moment.round else None
        entry.reads, entry.writes = sorted(writer.read), sorted(writer.written)
        save_columns(entry, "kind", "summary", "reason", "session_id", "round_number", "reads", "writes")


@contextmanager
def table_entry(stamp: Stamp, kind: str, moment: Moment) -> Iterator[EntryWriter]:
    """As `journal_entry`, in a round. It cannot be undone once the session has ended."""
    with journal_entry(stamp, kind, moment) as writer:
        if moment.session and moment.round:
            if moment.session.ended:
                raise Refusal(f"Session {moment.session.number} has ended. Undo its ending to add to it.")
            writer.writes(dependencies.play(moment.session))
            writer.expects(dependencies.row(Round, moment.round.pk))
        yield writer


@contextmanager
def continued(campaign: Campaign, entry: Entry) -> Iterator[EntryWriter]:
    """Adds to an entry that this transaction has made."""
    writer = EntryWriter(Stamp(campaign, entry.author), entry, OFF_TABLE)
    yield writer
    entry.reads, entry.writes = sorted(writer.read), sorted(writer.written)
    save_columns(entry, "summary", "reads", "writes")


def gather(writer: EntryWriter, *, since: int) -> None:
    """Makes every entry after that revision, all from this transaction, a part of this one.

    Each part keeps its row, which gives its facts their place in the order of play. Its
    dependency keys pass to this entry.
    """
    parts = Entry.objects.filter(campaign=writer.campaign, revision__gt=since).exclude(pk=writer.entry.pk)
    for read, written in parts.values_list("reads", "writes"):
        writer.expects(*read)
        writer.writes(*written)
    parts.update(part_of=writer.entry, reads=[], writes=[])


def leave_table_alone(writer: EntryWriter) -> None:
    """Keeps other nights from resting on this entry.

    It is for one that ends any session that it opens, and takes no session number.
    """
    for keys in (writer.read, writer.written, writer.expected):
        keys.discard(dependencies.TABLE)


def _entry_for(stamp: Stamp, kind: str) -> Entry:
    if entry := stamp.continues:
        entry.kind, entry.token = kind, stamp.token
        save_columns(entry, "token")
        return entry
    revision = advance(stamp.campaign)
    entry = Entry(
        campaign=stamp.campaign,
        kind=kind,
        author=stamp.author,
        by_computer=stamp.by_computer,
        token=stamp.token,
        reason=stamp.reason,
        recorded_at=timezone.now(),
        revision=revision,
        changed=revision,
    )
    add_rows([entry])
    return entry


def changes_by_others(stamp: Stamp) -> list[Entry]:
    """What was done or undone after the form was shown, unknown to its device. Oldest first."""
    if stamp.based_on is None or stamp.based_on >= stamp.campaign.revision:
        return []
    since = Entry.objects.filter(campaign=stamp.campaign, changed__gt=stamp.based_on).order_by("changed")
    duplicated = set()
    for entry in since:
        if entry.kind == _DUPLICATE and entry.token.removeprefix(_DIFFERS) in stamp.follows:
            duplicated.add(entry.part_of_id)
    changes = []
    for entry in since:
        is_own = (f"!{entry.token}" if entry.voided else entry.token) in stamp.follows
        stands_as_it_did = entry.was_live_at(stamp.based_on) != entry.voided
        if not (is_own or stands_as_it_did or entry.pk in duplicated):
            changes.append(entry)
    return changes


def record_duplicate(stamp: Stamp, first: Entry, *, differs: bool = False) -> None:
    """Keeps the form's token as a part of the entry that says the same.

    What follows the form is then not overtaken by that entry. A form that `differs` in some
    detail does not spend its token, so it is asked about again if it is sent again.
    """
    token = (_DIFFERS + stamp.token)[:64] if differs else stamp.token
    with (
        suppress(AlreadyRecorded),
        journal_entry(Stamp(stamp.campaign, stamp.author, token), _DUPLICATE) as writer,
    ):
        writer.says(first.summary)
        writer.entry.part_of_id = first.part_of_id or first.pk
        save_columns(writer.entry, "part_of_id")


def _refuse_if_overtaken(writer: EntryWriter, stamp: Stamp) -> None:
    for other in changes_by_others(stamp):
        if other == writer.entry or writer.expected.isdisjoint(other.writes):
            continue
        quoted = f"“{other.summary}”"
        what = f"{quoted} was undone" if other.voided else f"{other.author} was first: {quoted}"
        raise Overtaken(f"{what}. Yours is not saved. If it still applies, save it again.")
