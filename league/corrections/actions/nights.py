"""Voiding a whole night, giving it another date or place, or playing it again.

Each is one line of the journal. A night that is played again keeps its row, and so all that points to it.
"""

import datetime
from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import Max

from league.cards.queries.catalogue import load_catalogue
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
    gather,
    journal_entry,
    leave_table_alone,
)
from league.journal.queries.entries import REPLACED
from league.journal.queries.order import POSITION_GAP, Moment
from league.models import EffectUse, Entry, Fact, Happening, Payment, Placement, Session, Sticker, TitleChange
from league.phrases import full_date
from league.refusal import Refusal
from league.seasons.actions import keeping_seasons
from league.table.actions.cash import carried_reason

# No session has it, so one can wait there while another takes its number.
_SPARE_NUMBER = 0


def void_night(stamp: Stamp, *, session: Session) -> Entry:
    """Belts awarded and stickers placed after it ended stay, as if done after the night before."""
    with journal_entry(stamp, "correction", Moment(session)) as writer:
        session = _ended_night(writer, session)
        if not Session.live.filter(campaign=writer.campaign, number__gt=session.number).exists():
            # The next session to start takes its number.
            writer.writes(dependencies.TABLE)
        _move_what_came_afterwards(writer, session)
        for fact in facts_of(session):
            _void_fact(writer, fact)
        writer.says(f"Voided session {session.number} of {full_date(session.date)}")
    return writer.entry


def redate_night(stamp: Stamp, *, session: Session, date: datetime.date) -> Entry:
    """Gives it another date, and so perhaps another place in the order of play."""
    # A player may not undo a correction, and tonight's date is any player's to change.
    kind = "correction" if session.ended else "session"
    with journal_entry(stamp, kind, Moment(session)) as writer, keeping_seasons(writer):
        if not writer.edit(_standing(writer, session), date=date):
            raise Refusal("That is its date already.", field="date")
        writer.says(f"Dated session {session.number} {full_date(date)}")
    return writer.entry


def swap_nights(stamp: Stamp, *, earlier: Session, later: Session) -> Entry:
    """Nights of one date are in the order of their numbers, so the two exchange those."""
    with journal_entry(stamp, "correction", Moment(later)) as writer:
        earlier, later = _standing(writer, earlier), _standing(writer, later)
        if earlier.date != later.date or neighbours(earlier)[1] != later:
            raise Refusal(f"{earlier} and {later} do not follow one another on one date.")
        first, second = earlier.number, later.number
        writer.edit(earlier, number=_SPARE_NUMBER)
        writer.edit(later, number=first)
        writer.edit(earlier, number=second)
        _renumber_carried_cash(writer, first, second)
        writer.says(f"Swapped the order and the numbers of sessions {first} and {second}")
    return writer.entry


def replace_night(
    stamp: Stamp, *, session: Session, play: Callable[[Session], object], keep_afterwards: bool
) -> tuple[Entry, list[str]]:
    """`play` is given the emptied session, to open, play and end. Also says what goes and what stays.

    `keep_afterwards` keeps the belts awarded and the stickers placed after the night ended.
    """
    since = stamp.campaign.revision
    with journal_entry(stamp.again(), "correction", Moment(session)) as writer:
        session = _ended_night(writer, session)
        facts = play_of(session)
        old = [fact for fact in facts if not fact.voided]
        for fact in facts:
            _void_fact(writer, fact)
        writer.says(f"Emptied session {session.number}")
    play(Session.live.get(pk=session.pk))
    with journal_entry(stamp, "correction", Moment(session)) as writer:
        gather(writer, since=since)
        leave_table_alone(writer)
        writer.expects(dependencies.play(session))
        writer.claims(dependencies.field(Session, session.pk, REPLACED))
        new = [fact for fact in play_of(session) if not fact.voided]
        twins = counterparts(old, new, load_catalogue(stamp.campaign, stickers=False))
        unmatched = [fact for fact in old if fact not in twins]
        afterwards = list(filter(_came_afterwards, unmatched)) if keep_afterwards else []
        kept = [*_bring_back(writer, afterwards), *_carry_over(writer, twins)]
        lost = losses_in_words([fact for fact in old if fact.voided], twins)
        writer.says(f"Replaced session {session.number} of {full_date(session.date)}")
    return writer.entry, [*lost, *kept]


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
        writer.claims(dependencies.champion(fact.belt_id))
    if isinstance(fact, Placement):
        # Once off its card the sticker may be given another kind, and then it cannot go back.
        writer.writes(dependencies.field(Sticker, fact.sticker_id, "kind"))
    writer.edit(fact, voided=True)


def _renumber_carried_cash(writer: EntryWriter, one: int, other: int) -> None:
    swapped = {carried_reason(one): carried_reason(other), carried_reason(other): carried_reason(one)}
    carried = Payment.live.filter(campaign=writer.campaign, kind=Payment.Kind.CARRIED)
    for payment in carried.filter(reason__in=swapped):
        writer.edit(payment, reason=swapped[payment.reason])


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
