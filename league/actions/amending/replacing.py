"""Playing a night again in place of the one recorded. The session keeps its row, and so all that points to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from league.actions import subjects
from league.actions.amending.corrections import LaterReigns, settle_later_reigns
from league.actions.amending.nights import ended_night, void_fact
from league.actions.deeds import Deed, Moment, Stamp, check_stamp, deed, locked
from league.actions.gathering import gather, leave_table_alone
from league.models import EffectUse, Entry, Fact, Happening, Placement, Session
from league.phrases import full_date
from league.records.amending.consequences import Consequences, compare, take_snapshot
from league.records.amending.corrections import REPLACED
from league.records.amending.nights import play_of
from league.records.amending.replaced import counterparts, losses_in_words, words_on
from league.records.cards.box import Box, load_box
from league.records.order import AFTER_THE_NIGHT, POSITION_GAP
from league.records.titles.handovers import load_handovers


@dataclass(frozen=True)
class Replaced:
    entry: Entry
    changes: Consequences
    # What the old night had and the new one lacks, and what was kept from it.
    lost: list[str]
    kept: list[str]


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
        since, box = campaign.revision, load_box(campaign, stickers=False)
        with deed(stamp.again(), "correction", Moment(session)) as doing:
            session = ended_night(doing, session)
            before = take_snapshot(session, box)
            facts = play_of(session)
            old = [fact for fact in facts if not fact.voided]
            for fact in facts:
                void_fact(doing, fact)
            doing.says(f"Emptied session {session.number}")
        play(Session.live.get(pk=session.pk))
        _add_newcomers(box, load_box(campaign, stickers=False))
        with deed(stamp, "correction", Moment(session)) as doing:
            gather(doing, since=since)
            leave_table_alone(doing)
            doing.expects(subjects.play(session))
            doing.claims(subjects.field(Session, session.pk, REPLACED))
            new = [fact for fact in play_of(session) if not fact.voided]
            twins = counterparts(old, new, box)
            afterwards = [f for f in old if keep_afterwards and _came_afterwards(f) and f not in twins]
            kept = [*_bring_back(doing, afterwards), *_carry_over(doing, twins)]
            lost = list(losses_in_words([fact for fact in old if fact.voided], twins))
            doing.says(f"Replaced session {session.number} of {full_date(session.date)}")
            settle_later_reigns(doing, before.handovers, load_handovers(campaign, box), later_reigns)
        after = take_snapshot(Session.live.get(pk=session.pk), box)
        changes = compare(before, after, box, position=AFTER_THE_NIGHT)
    return Replaced(doing.entry, replace(changes, notes=list(dict.fromkeys(changes.notes))), lost, kept)


def _add_newcomers(box: Box, now: Box) -> None:
    """Before and after are compared through one box."""
    box.cards.update({pk: card for pk, card in now.cards.items() if pk not in box.cards})
    box.players.update({pk: person for pk, person in now.players.items() if pk not in box.players})


def _came_afterwards(fact: Fact) -> bool:
    return isinstance(fact, Happening) and fact.round_id is None


def _bring_back(doing: Deed, afterwards: list[Any]) -> Iterator[str]:
    for count, happening in enumerate(sorted(afterwards, key=lambda row: (row.position, row.pk))):
        doing.edit(happening, voided=False, position=doing.entry.revision * POSITION_GAP + count)
    if afterwards:
        yield "Belts and stickers that changed after the night ended stay as they are."


def _carry_over(doing: Deed, twins: dict[Fact, Fact]) -> Iterator[str]:
    """The group's words, where the new night has none of its own."""
    kept = False
    for old, new in twins.items():
        if isinstance(old, Placement):
            # What the sticker did on later nights is now the doing of its new placement.
            for use in EffectUse.live.filter(placement=old):
                doing.edit(use, placement_id=new.pk)
        elif words := {name: said for name, said in words_on(old).items() if not getattr(new, name)}:
            doing.edit(new, **words)
            kept = True
    if kept:
        yield "Notes, stars and promos stay with the matches and challenges that are in both."
