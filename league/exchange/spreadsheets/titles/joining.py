"""Where an imported title history meets what the campaign already says about the belt."""

from dataclasses import dataclass

from league.actions.bring_in import catching_up
from league.models import PLAY_ORDER, PastReign, TitleChange
from league.phrases import the_belt


@dataclass(frozen=True)
class Join:
    replaced: list[PastReign]
    # Today's champion as Catch up recorded them, when the file ends with someone else.
    follower: PastReign | None
    # The first change of hands that Ringside recorded itself.
    first_change: TitleChange | None

    @property
    def is_open_ended(self) -> bool:
        return self.follower is None and self.first_change is None


def join(last: PastReign, earlier: list[PastReign]) -> Join:
    """`last` ends the new history. If it has no date, it takes the one that Catch up gave the same reign."""
    if last.belt.pk is None:
        return Join([], None, None)
    changes = TitleChange.live.filter(belt=last.belt).select_related("match", "session")
    first = changes.order_by(*PLAY_ORDER).first()
    if not earlier or first is None or first.session is not None:
        return Join(earlier, None, first)
    today = earlier[-1]
    if today.wrestler_id == _wrestler_id(last):
        if not (last.date or last.date_text):
            last.date = today.date
    elif today.entry.kind == catching_up.KIND:
        return Join(earlier[:-1], today, first)
    return Join(earlier, None, first)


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
