"""Voiding a whole night, swapping two of one date, or playing one again in its place.

Each is one line of the journal. A night that is played again keeps its row, and so all that points to it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.db.models import Max

from league.cards.queries.catalogue import Catalogue, load_catalogue
from league.corrections.actions.amendments import void_title_change
from league.corrections.actions.results import LaterReigns, settle_later_reigns
from league.corrections.queries.consequences import Consequences, Snapshot, compare, take_snapshot
from league.corrections.queries.nights import (
    counterparts,
    facts_of,
    losses_in_words,
    neighbours,
    notes_on,
    play_of,
)
from league.journal import dependencies
from league.journal.actions.entries import (
    EntryWriter,
    Stamp,
    check_stamp,
    gather,
    journal_entry,
    leave_table_alone,
    locked,
)
from league.journal.queries.entries import REPLACED
from league.journal.queries.order import AFTER_THE_NIGHT, POSITION_GAP, Moment
from league.models import EffectUse, Entry, Fact, Happening, Payment, Placement, Session, Sticker, TitleChange
from league.phrases import full_date
from league.refusal import Refusal
from league.titles.queries.handovers import load_handovers
from league.titles.queries.lineage import load_lineages

# No session has it, so one can wait there while another takes its number.
_SPARE_NUMBER = 0


@dataclass(frozen=True)
class Replaced:
    entry: Entry
    changes: Consequences
    # What the old night had and the new one lacks, and what was kept from it.
    lost: list[str]
    kept: list[str]


def void_night(stamp: Stamp, *, session: Session, later_reigns: LaterReigns | None = None) -> Entry:
    """Belts awarded and stickers placed after it ended stay, as if done after the night before."""
    catalogue = load_catalogue(stamp.campaign, stickers=False)
    with journal_entry(stamp, "correction", Moment(session)) as writer:
        session = _ended_night(writer, session)
        if not Session.live.filter(campaign=writer.campaign, number__gt=session.number).exists():
            # The next session to start takes its number.
            writer.writes(dependencies.TABLE)
        before = load_handovers(writer.campaign, catalogue)
        _move_what_came_afterwards(writer, session)
        for fact in facts_of(session):
            _void_fact(writer, fact)
        writer.says(f"Voided session {session.number} of {full_date(session.date)}")
        settle_later_reigns(writer, before, load_handovers(writer.campaign, catalogue), later_reigns)
    return writer.entry


def swap_nights(
    stamp: Stamp, *, earlier: Session, later: Session, later_reigns: LaterReigns | None = None
) -> Entry:
    """Nights of one date are in the order of their numbers, so the two exchange those."""
    catalogue = load_catalogue(stamp.campaign, stickers=False)
    with journal_entry(stamp, "correction", Moment(later)) as writer:
        earlier, later = _standing(writer, earlier), _standing(writer, later)
        if earlier.date != later.date or neighbours(earlier)[1] != later:
            raise Refusal(f"{earlier} and {later} do not follow one another on one date.")
        before = load_handovers(writer.campaign, catalogue)
        moved = TitleChange.live.filter(session__in=(earlier, later)).values_list("belt_id", flat=True)
        writer.claims(*map(dependencies.champion, map(catalogue.belt_id, moved)))
        first, second = earlier.number, later.number
        writer.edit(earlier, number=_SPARE_NUMBER)
        writer.edit(later, number=first)
        writer.edit(earlier, number=second)
        _renumber_carried_cash(writer, first, second)
        writer.says(f"Swapped the order and the numbers of sessions {first} and {second}")
        settle_later_reigns(writer, before, load_handovers(writer.campaign, catalogue), later_reigns)
    return writer.entry


def replace_night(
    stamp: Stamp,
    *,
    session: Session,
    play: Callable[[Session], object],
    keep_afterwards: bool = True,
    later_reigns: LaterReigns | None = None,
) -> Replaced:
    """`play` is given the emptied session, to open, play and end. One Undo takes all of it back.

    `keep_afterwards` keeps the belts awarded and the stickers placed after the night ended.
    """
    campaign = stamp.campaign
    with locked(campaign):
        check_stamp(stamp)
        since, catalogue = campaign.revision, load_catalogue(campaign, stickers=False)
        with journal_entry(stamp.again(), "correction", Moment(session)) as writer:
            session = _ended_night(writer, session)
            before = take_snapshot(session, catalogue)
            facts = play_of(session)
            old = [fact for fact in facts if not fact.voided]
            for fact in facts:
                _void_fact(writer, fact)
            writer.says(f"Emptied session {session.number}")
        play(Session.live.get(pk=session.pk))
        _add_newcomers(catalogue, load_catalogue(campaign, stickers=False))
        with journal_entry(stamp, "correction", Moment(session)) as writer:
            gather(writer, since=since)
            leave_table_alone(writer)
            writer.expects(dependencies.play(session))
            writer.claims(dependencies.field(Session, session.pk, REPLACED))
            new = [fact for fact in play_of(session) if not fact.voided]
            twins = counterparts(old, new, catalogue)
            unmatched = [fact for fact in old if fact not in twins]
            afterwards = list(filter(_came_afterwards, unmatched)) if keep_afterwards else []
            kept = [*_bring_back(writer, afterwards), *_carry_over(writer, twins)]
            lost = list(losses_in_words([fact for fact in old if fact.voided], twins))
            writer.says(f"Replaced session {session.number} of {full_date(session.date)}")
            settle_later_reigns(writer, before.handovers, load_handovers(campaign, catalogue), later_reigns)
        after = take_snapshot(Session.live.get(pk=session.pk), catalogue)
        changes = compare(before, after, catalogue, position=AFTER_THE_NIGHT)
    return Replaced(writer.entry, replace(changes, notes=list(dict.fromkeys(changes.notes))), lost, kept)


def rehearse_night(first: Session, change: Callable[[], Entry]) -> Consequences:
    """Makes the change, looks at the belts from the night `first` on, and rolls it back."""
    campaign = first.campaign
    catalogue = load_catalogue(campaign, stickers=False)
    before = take_snapshot(first, catalogue)
    with transaction.atomic():
        change()
        after = Snapshot(
            before.table, load_lineages(campaign, catalogue), load_handovers(campaign, catalogue)
        )
        # A voided night's own title changes are not among the later ones that were dropped.
        gone = set(TitleChange.objects.filter(round__voided=True, campaign=campaign))
        before = replace(before, handovers=[h for h in before.handovers if h.change not in gone])
        consequences = compare(before, after, catalogue, position=0)
        transaction.set_rollback(True)
    return consequences


def _ended_night(writer: EntryWriter, session: Session) -> Session:
    """As it is stored now."""
    session = _standing(writer, session)
    if not session.ended:
        raise Refusal(f"{session} is still being played. End it first.")
    writer.reads(dependencies.field(Session, session.pk, "ended"))
    return session


def _standing(writer: EntryWriter, session: Session) -> Session:
    if (current := Session.live.filter(campaign=writer.campaign, pk=session.pk).first()) is None:
        raise Refusal(f"{session} has been voided or undone.")
    # A page names a session by its number, which a swap gives to another.
    writer.expects(*(dependencies.field(Session, session.pk, name) for name in ("number", "date")))
    return current


def _move_what_came_afterwards(writer: EntryWriter, session: Session) -> None:
    previous, models = neighbours(session)[0], Happening.__subclasses__()
    there = (model.objects.filter(campaign=writer.campaign, session=previous) for model in models)
    last = max(rows.aggregate(last=Max("position"))["last"] or 0 for rows in there)
    afterwards: list[Any] = []
    for model in models:
        afterwards += model.live.filter(session=session, round=None)
    for happening in sorted(afterwards, key=lambda row: row.position):
        last = max(last + 1, happening.position)
        if isinstance(happening, Placement):
            # It is no reward for the night that it moves to.
            writer.edit(happening, earned_by_id=None)
        writer.edit(happening, session_id=previous.pk if previous else None, position=last)


def _void_fact(writer: EntryWriter, fact: Fact) -> None:
    # One that is out already must not come back, by an undo or a redo, into a night that is gone.
    writer.reads(dependencies.row(type(fact), fact.pk))
    if fact.voided:
        return
    if isinstance(fact, TitleChange):
        void_title_change(writer, fact)
        return
    if isinstance(fact, Placement):
        # Once off its card the sticker may be given another kind, and then it cannot go back.
        writer.writes(dependencies.field(Sticker, fact.sticker_id, "kind"))
    writer.edit(fact, voided=True)


def _renumber_carried_cash(writer: EntryWriter, one: int, other: int) -> None:
    swapped = {str(one): other, str(other): one}
    for payment in Payment.live.filter(campaign=writer.campaign, kind=Payment.Kind.CARRIED):
        opening, _, number = payment.reason.rpartition(" ")
        if number in swapped:
            writer.edit(payment, reason=f"{opening} {swapped[number]}")


def _add_newcomers(catalogue: Catalogue, now: Catalogue) -> None:
    """Before and after are compared through one catalogue."""
    for pk, card in now.cards.items():
        catalogue.cards.setdefault(pk, card)
    for pk, person in now.players.items():
        catalogue.players.setdefault(pk, person)


def _came_afterwards(fact: Fact) -> bool:
    return isinstance(fact, Happening) and fact.round_id is None


def _bring_back(writer: EntryWriter, afterwards: list[Any]) -> Iterator[str]:
    for count, happening in enumerate(sorted(afterwards, key=lambda row: (row.position, row.pk))):
        writer.edit(happening, voided=False, position=writer.entry.revision * POSITION_GAP + count)
    if afterwards:
        yield "Belts and stickers that changed after the night ended stay as they are."


def _carry_over(writer: EntryWriter, twins: dict[Fact, Fact]) -> Iterator[str]:
    """The group's notes, where the new night has none of its own."""
    kept = False
    for old, new in twins.items():
        if isinstance(old, Placement):
            # What the sticker did on later nights is now the doing of its new placement.
            for use in EffectUse.live.filter(placement=old):
                writer.edit(use, placement_id=new.pk)
        elif notes := {name: said for name, said in notes_on(old).items() if not getattr(new, name)}:
            writer.edit(new, **notes)
            kept = True
    if kept:
        yield "Notes, stars and promos stay with the matches and challenges that are in both."
