"""Voiding a whole night, and swapping two nights of one date. Each is one deed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Max

from league.actions import subjects
from league.actions.amending.amendments import void_title_change
from league.actions.amending.corrections import LaterReigns, settle_later_reigns
from league.actions.deeds import Deed, Moment, Stamp, deed
from league.models import Entry, Fact, Happening, Payment, Placement, Session, Sticker, TitleChange
from league.phrases import full_date
from league.records.amending.consequences import Consequences, Snapshot, compare, take_snapshot
from league.records.amending.nights import facts_of, neighbours
from league.records.cards.box import load_box
from league.records.titles.handovers import load_handovers
from league.records.titles.lineage import load_lineages
from league.refusal import Refusal

# No session has it, so one can wait there while another takes its number.
_SPARE_NUMBER = 0


def void_night(stamp: Stamp, *, session: Session, later_reigns: LaterReigns | None = None) -> Entry:
    """Belts awarded and stickers placed after it ended stay, as if done after the night before."""
    box = load_box(stamp.campaign, stickers=False)
    with deed(stamp, "correction", Moment(session)) as doing:
        session = ended_night(doing, session)
        if not Session.live.filter(campaign=doing.campaign, number__gt=session.number).exists():
            # The next session to start takes its number.
            doing.writes(subjects.TABLE)
        before = load_handovers(doing.campaign, box)
        _move_what_came_afterwards(doing, session)
        for fact in facts_of(session):
            void_fact(doing, fact)
        doing.says(f"Voided session {session.number} of {full_date(session.date)}")
        settle_later_reigns(doing, before, load_handovers(doing.campaign, box), later_reigns)
    return doing.entry


def swap_nights(
    stamp: Stamp, *, earlier: Session, later: Session, later_reigns: LaterReigns | None = None
) -> Entry:
    """Nights of one date are in the order of their numbers, so the two exchange those."""
    box = load_box(stamp.campaign, stickers=False)
    with deed(stamp, "correction", Moment(later)) as doing:
        earlier, later = _standing(doing, earlier), _standing(doing, later)
        if earlier.date != later.date or neighbours(earlier)[1] != later:
            raise Refusal(f"{earlier} and {later} do not follow one another on one date.")
        before = load_handovers(doing.campaign, box)
        moved = TitleChange.live.filter(session__in=(earlier, later)).values_list("belt_id", flat=True)
        doing.claims(*map(subjects.champion, map(box.belt_id, moved)))
        first, second = earlier.number, later.number
        doing.edit(earlier, number=_SPARE_NUMBER)
        doing.edit(later, number=first)
        doing.edit(earlier, number=second)
        _renumber_carried_cash(doing, first, second)
        doing.says(f"Swapped the order and the numbers of sessions {first} and {second}")
        settle_later_reigns(doing, before, load_handovers(doing.campaign, box), later_reigns)
    return doing.entry


def rehearse_night(first: Session, change: Callable[[], Entry]) -> Consequences:
    """Makes the change, looks at the belts from the night `first` on, and rolls it back."""
    campaign = first.campaign
    box = load_box(campaign, stickers=False)
    before = take_snapshot(first, box)
    with transaction.atomic():
        change()
        after = Snapshot(before.table, load_lineages(campaign, box), load_handovers(campaign, box))
        # A voided night's own title changes are not among the later ones that were dropped.
        gone = set(TitleChange.objects.filter(round__voided=True, campaign=campaign))
        before = replace(before, handovers=[h for h in before.handovers if h.change not in gone])
        consequences = compare(before, after, box, position=0)
        transaction.set_rollback(True)
    return consequences


def ended_night(doing: Deed, session: Session) -> Session:
    """As it is stored now."""
    session = _standing(doing, session)
    if not session.ended:
        raise Refusal(f"{session} is still being played. End it first.")
    doing.reads(subjects.field(Session, session.pk, "ended"))
    return session


def _standing(doing: Deed, session: Session) -> Session:
    if (current := Session.live.filter(campaign=doing.campaign, pk=session.pk).first()) is None:
        raise Refusal(f"{session} has been voided or undone.")
    # A page names a session by its number, which a swap gives to another.
    doing.expects(*(subjects.field(Session, session.pk, name) for name in ("number", "date")))
    return current


def _move_what_came_afterwards(doing: Deed, session: Session) -> None:
    previous, models = neighbours(session)[0], Happening.__subclasses__()
    there = (model.objects.filter(campaign=doing.campaign, session=previous) for model in models)
    last = max(rows.aggregate(last=Max("position"))["last"] or 0 for rows in there)
    afterwards: list[Any] = [row for m in models for row in m.live.filter(session=session, round=None)]
    for happening in sorted(afterwards, key=lambda row: row.position):
        last = max(last + 1, happening.position)
        if isinstance(happening, Placement):
            # It is no reward for the night that it moves to.
            doing.edit(happening, earned_by_id=None)
        doing.edit(happening, session_id=previous.pk if previous else None, position=last)


def void_fact(doing: Deed, fact: Fact) -> None:
    # One that is out already must not come back, by an undo or a redo, into a night that is gone.
    doing.reads(subjects.row(type(fact), fact.pk))
    if fact.voided:
        return
    if isinstance(fact, TitleChange):
        void_title_change(doing, fact)
        return
    if isinstance(fact, Placement):
        # Once off its card the sticker may be given another kind, and then it cannot go back.
        doing.writes(subjects.field(Sticker, fact.sticker_id, "kind"))
    doing.edit(fact, voided=True)


def _renumber_carried_cash(doing: Deed, one: int, other: int) -> None:
    swapped = {str(one): other, str(other): one}
    for payment in Payment.live.filter(campaign=doing.campaign, kind=Payment.Kind.CARRIED):
        words, _, number = payment.reason.rpartition(" ")
        if number in swapped:
            doing.edit(payment, reason=f"{words} {swapped[number]}")
