"""The one path of every change to the past: make it, read the later records again, and say what differs.

All of it is one journal entry. A preview is the same work, rolled back, so it cannot differ from the save.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace

from league.corrections.actions.following import write_belts
from league.corrections.actions.results import correct_result
from league.corrections.later_payments import LaterPayments
from league.corrections.queries.account import Account, NeedsPreview, belt_sections, night_section
from league.corrections.queries.belt_records import BeltRecords, load_belt_records, load_lineages_by_id
from league.corrections.queries.following import follow_belts
from league.corrections.queries.results import Correction
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, check_stamp, continued, locked
from league.journal.actions.long_work import may_be_long
from league.journal.queries.order import has_later_records
from league.models import Entry, PastReign, Payment, Session
from league.phrases import the_belt
from league.table.queries.table import with_belts_won
from league.titles.queries.overlap import overlapping_reigns

# In journal entries: some 200 nights, in which no correction is over in a moment.
_LARGE_CAMPAIGN = 10_000


@dataclass
class Change:
    """The block that makes the change gives its one entry, or leaves None if it stored nothing."""

    payments: LaterPayments | None = None
    entry: Entry | None = None
    # What it takes out or leaves, apart from belts and cash.
    notes: list[str] = field(default_factory=list)
    # It is to be previewed even if it only adds to the records.
    must_be_seen: bool = False
    # The reigns at which imported histories were cut short, since the sessions record them.
    confirmed: list[PastReign] = field(default_factory=list)
    # Set once the block is over, unless all it did was add nights after the last.
    account: Account | None = None

    def alters(self, night: Session, *, position: int | None = None) -> None:
        """Say so before changing a night's cash or results. Its matches after that position are read again."""
        assert self.payments
        self.payments.before_altering(night, position)


@contextmanager
def changing_the_past(stamp: Stamp, *, is_play: bool = False) -> Iterator[Change]:
    """Raises NeedsPreview, with nothing stored, unless the stamp shows that the account has been seen.

    Something that `is_play` needs seeing only if a later record follows from it.
    """
    campaign = stamp.campaign
    is_large = campaign.revision > _LARGE_CAMPAIGN
    with locked(campaign), may_be_long(surely=is_large and not is_play):
        check_stamp(stamp)
        before = load_belt_records(campaign)
        payments = LaterPayments(campaign, before, keep=stamp.keeps_later)
        change = Change(payments)
        overlapped = overlapping_reigns(before.catalogue)
        yield change
        if change.entry is None:
            return
        after = load_belt_records(campaign)
        repeated = [rows for pk, rows in overlapping_reigns(after.catalogue).items() if pk not in overlapped]
        if _only_adds_nights(before, after) and not (payments.tables_before or repeated):
            return
        with continued(campaign, change.entry) as writer:
            for reigns in repeated:
                after = _cut_history(writer, change, reigns, after)
            account = change.account = _follow(writer, change, before, after, keep=stamp.keeps_later)
        needs_seeing = account.reaches_later or (account.takes_away and not is_play)
        is_news = stamp.previewed or change.must_be_seen or needs_seeing
        if is_news and stamp.previewed not in (None, account.digest):
            raise NeedsPreview(account)


def correct_in_place(stamp: Stamp, correction: Correction, *, is_play: bool = False) -> Change:
    """Fixes, voids or inserts one result. Unless it `is_play`, it is always previewed."""
    with changing_the_past(stamp, is_play=is_play) as change:
        change.alters(correction.table.session, position=correction.position)
        change.entry, change.must_be_seen = correct_result(stamp, correction=correction), not is_play
        if correction.proposal:
            change.notes += correction.proposal.warnings
    return change


def playing(stamp: Stamp, session: Session | None) -> AbstractContextManager[Change]:
    """Around something done in a session, which changes the past if there are records after it."""
    if session and has_later_records(session):
        return changing_the_past(stamp, is_play=True)
    return nullcontext(Change())


def _only_adds_nights(before: BeltRecords, after: BeltRecords) -> bool:
    was, now = list(before.nights.values()), list(after.nights.values())
    before_play = [sum(step.session_id is None for step in each.steps) for each in (before, after)]
    return len(now) > len(was) and now[: len(was)] == was and before_play[0] == before_play[1]


def _cut_history(
    writer: EntryWriter, change: Change, reigns: list[PastReign], after: BeltRecords
) -> BeltRecords:
    """Takes out the end of an imported history, just as its import would have left it out."""
    change.confirmed.append(first := reigns[0])
    writer.void_all(PastReign, [reign.pk for reign in reigns])
    writer.claims(dependencies.champion(after.catalogue.belt_id(first.belt_id)))
    change.notes.append(
        f"Your sessions now record {the_belt(first.belt.name)} from {first.whose} on, "
        "so its imported history ends before that."
    )
    change.must_be_seen = True
    return replace(after, lineages=load_lineages_by_id(writer.campaign, after.catalogue))


def _after_another_night(before: BeltRecords, after: BeltRecords) -> list[int]:
    """The ids of the older nights from the first that has changed places, or had one put before it."""
    was = [pk for pk in before.nights if pk in after.nights]
    for index, (old, new) in enumerate(zip(was, after.nights, strict=False)):
        if old != new:
            return was[index:]
    return []


def _follow(
    writer: EntryWriter, change: Change, before: BeltRecords, after: BeltRecords, *, keep: bool
) -> Account:
    payments, belts = change.payments, follow_belts(before, after, keep=keep, confirmed=change.confirmed)
    assert payments
    tables = payments.follow(writer, belts, after.catalogue)
    write_belts(writer, after.catalogue, belts)
    if belts.undone or belts.won or belts.vacated or belts.terms:
        after = replace(after, lineages=load_lineages_by_id(writer.campaign, after.catalogue))
    by_belt = belt_sections(before, after)
    writer.claims(*map(dependencies.champion, by_belt))
    nights, carried = [], Payment.live.filter(campaign=writer.campaign, kind=Payment.Kind.CARRIED)
    carrying = carried.exists()
    for now in map(with_belts_won, tables):
        nights.append(night_section(payments.tables_before[now.session.pk], now, carrying=carrying))
    if carrying and carried.filter(session__in=_after_another_night(before, after)).exists():
        change.notes.append("Cash that was carried from one night into the next stays as it is.")
        change.must_be_seen = True
    summary = writer.entry.summary
    if reaches_later := bool(belts.nights or payments.reach_later):
        writer.says(f"{summary.rstrip('.')}; the later records {'were kept' if keep else 'followed'}")
    sections = [*by_belt.values(), *(night for night in nights if night.lines)]
    return Account(summary, change.notes, sections, reaches_later, kept=keep)
