"""Where an imported title history meets what the campaign already says about the belt.

Catch up speaks of today, so its champion and its date outrank a file's, whichever came first.
"""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field

from league.actions.bring_in import catching_up
from league.models import PLAY_ORDER, PastReign, TitleChange
from league.phrases import counted, the_belt
from league.records.cards.box import Box, load_box


@dataclass(frozen=True)
class Join:
    replaced: list[PastReign]
    # Today's champion as Catch up recorded them, when the file ends with someone else. Not saved.
    follower: PastReign | None
    # The first change of hands that Ringside recorded itself.
    first_change: TitleChange | None
    warnings: list[str] = field(default_factory=list)

    @property
    def is_open_ended(self) -> bool:
        return self.follower is None and self.first_change is None


def join(
    last: PastReign, earlier: list[PastReign], *, before: Sequence[PastReign] = (), box: Box | None = None
) -> Join:
    """`last` ends the new history, after `before`. It is changed to agree with Catch up."""
    if last.belt.pk is None:
        return Join([], None, None)
    box = box or load_box(last.belt.campaign, stickers=False)
    changes = TitleChange.live.filter(belt__in=box.belt_family(last.belt.pk))
    first = changes.select_related("match", "session", "entry").order_by(*PLAY_ORDER).first()
    if first is None or first.session is not None:
        return Join(earlier, None, first)
    holder = box.cards.get(first.wrestler_id or 0)
    told = earlier[-1] if earlier and box.cards.get(earlier[-1].wrestler_id or 0) is holder else None
    since = (told.since or (told.date if catching_up.is_its_own(told) else None)) if told else None
    if (holder and holder.id) == _wrestler_id(last):
        return Join(earlier, None, first, _carry_on(last, before, since, told) if holder else [])
    if first.entry.kind != catching_up.KIND:
        return Join(earlier, None, first)
    follower = PastReign(
        belt=last.belt,
        wrestler_id=holder.id if holder else None,
        ring_name=told.ring_name if told else first.ring_name,
        since=since or (told.date if told else None),
        from_catch_up=True,
    )
    return Join(earlier, follower, first, _date_from_catch_up(follower, [*before, last]))


def _carry_on(
    last: PastReign, before: Sequence[PastReign], since: datetime.date | None, told: PastReign | None
) -> list[str]:
    """The file's last reign is the one that Catch up says is still running."""
    last.since = since
    warnings = _date_from_catch_up(last, before)
    # Release 0.1.0 did not note which dates came from Catch up.
    known = told.date if told and not (since or last.date) else None
    if known and last.could_begin_on(known) and not catching_up.begun_after(known, before):
        last.date, last.date_text = known, ""
    if last.days is not None:
        warnings.append(
            f"The file gives {last.ring_name} {counted(last.days, 'day')}, but Catch up says that the reign is "
            "still running, so its days go on counting."
        )
        last.days = None
    return warnings


def _date_from_catch_up(reign: PastReign, before: Sequence[PastReign]) -> list[str]:
    if reign.since is None:
        return []
    said = f"Catch up has {reign.ring_name} as champion since {PastReign(date=reign.since).when}"
    if later := catching_up.begun_after(reign.since, before):
        return [
            f"{said}, but in the file {later.whose} began later ({later.when}). "
            "Catch up’s date is not used: put one of them right."
        ]
    agrees = reign.could_begin_on(reign.since)
    warnings = [] if agrees else [f"{said}, and the file says {reign.when}. Catch up’s date is kept."]
    reign.date, reign.date_text = reign.since, ""
    return warnings


def ruling_warnings(last: PastReign, first: TitleChange | None) -> list[str]:
    if not (first and first.match and first.session and last.wrestler):
        return []
    if _wrestler_id(last) in (first.match.red_id, first.match.blue_id):
        return []
    return [
        f"This history ends with {last.ring_name}, but {first.ring_name} won {the_belt(last.belt.name)} in session "
        f"{first.session.number} without beating them. That will show as a ruling, unless a last row says Vacant."
    ]


def _wrestler_id(reign: PastReign) -> int | None:
    """0 for a wrestler who is not saved yet, to tell them from a vacancy."""
    return (reign.wrestler.pk or 0) if reign.wrestler else None
