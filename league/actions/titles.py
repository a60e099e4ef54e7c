"""Where a belt changes hands. A match, a correction and a score sheet all use `write_title_change`."""

from league.actions import subjects
from league.actions.deeds import Deed, Moment, Stamp, play
from league.models import Entry, Match, TitleChange
from league.names import tidy
from league.phrases import sentence
from league.records.cards.box import CardFace
from league.records.play.table import Seated, Table
from league.records.titles.champions import HeldBelt
from league.refusal import Refusal


def award_belt(stamp: Stamp, *, table: Table | None, belt: HeldBelt, to: CardFace, note: str = "") -> Entry:
    """With no table, it happens between sessions."""
    with play(stamp, "title", table.moment if table else Moment.now(stamp.campaign)) as doing:
        if belt.holder and belt.holder.id == to.id:
            raise Refusal(f"{to.name} already holds {belt.title}.", field="to")
        if table:
            doing.expects(subjects.holder(table.session, to.id))
        holder = table.holder(to) if table else None
        write_title_change(doing, belt, to, player_id=holder.id if holder else None, note=note)
        doing.says(f"Awarded {belt.title} to {to.name}")
    return doing.entry


def vacate_belt(stamp: Stamp, *, table: Table | None, belt: HeldBelt, note: str = "") -> Entry:
    with play(stamp, "title", table.moment if table else Moment.now(stamp.campaign)) as doing:
        if belt.holder is None:
            raise Refusal(f"{sentence(belt.title)} is vacant already.", field="belt")
        write_title_change(doing, belt, None, note=note)
        doing.says(f"{belt.holder.name} vacated {belt.title}")
    return doing.entry


def write_title_change(
    doing: Deed,
    belt: HeldBelt,
    wrestler: CardFace | None,
    *,
    player_id: int | None = None,
    match: Match | None = None,
    note: str = "",
) -> None:
    doing.claims(subjects.champion(belt.id))
    doing.add(
        TitleChange(
            belt_id=belt.id,
            wrestler_id=wrestler.id if wrestler else None,
            ring_name=wrestler.name if wrestler else "",
            player_id=player_id,
            match=match,
            note=tidy(note),
        )
    )
