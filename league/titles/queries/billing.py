"""What a champion's page and picture say: the reign today, or as a night left it."""

import datetime
from dataclasses import dataclass

from league.cards.queries.catalogue import CardFace
from league.models import Belt, Session
from league.phrases import counted, counted_at_least, full_date
from league.titles.queries.reigns import Lineage, Reign


@dataclass(frozen=True)
class ChampionBill:
    belt: Belt
    wrestler: CardFace
    name: str
    # Such as `And new champion`.
    announcement: str
    figures: list[str]
    how_won: str
    dated: str


def champion_today(lineage: Lineage, today: datetime.date, *, caught_up: bool) -> ChampionBill | None:
    """None for a vacant belt. `caught_up` says that earlier reigns may be unrecorded."""
    reign = lineage.current
    if reign is None or reign.wrestler is None:
        return None
    return ChampionBill(
        belt=lineage.belt,
        wrestler=reign.wrestler,
        name=reign.wrestler.name,
        announcement="Reigning champion" if reign.current else "Last champion",
        figures=_figures(reign, reign.days, reign.defences, caught_up=caught_up),
        how_won=_how_won(reign),
        dated=full_date(today),
    )


def champion_after(lineage: Lineage, session: Session, *, caught_up: bool) -> ChampionBill | None:
    """The reign as it stood that night, however long it went on."""
    reign = lineage.at_end_of(session)
    if reign is None or reign.wrestler is None:
        return None
    later = sum(at[:2] > (session.date, session.number) for at in reign.defended_at)
    defences = reign.defences and reign.defences - later
    days = None
    if reign.date and reign.days is not None:
        days = (session.date - reign.date).days
    is_new = reign.session_number == session.number
    return ChampionBill(
        belt=lineage.belt,
        wrestler=reign.wrestler,
        name=reign.ring_name,
        announcement="And new champion" if is_new else "And still champion",
        figures=_figures(reign, days, defences, caught_up=caught_up),
        how_won=_how_won(reign),
        dated=f"Session {session.number} · {full_date(session.date)}",
    )


def _figures(reign: Reign, days: int | None, defences: int | None, *, caught_up: bool) -> list[str]:
    figures = []
    if reign.own_number:
        figures.append(f"{reign.which} on record" if caught_up else reign.which)
    if days and days > 0:
        figures.append(counted(days, "day"))
    if defences:
        figures.append(counted_at_least(defences, "defence", more=reign.more_defences))
    return figures


def _how_won(reign: Reign) -> str:
    date = reign.date_text or (full_date(reign.date) if reign.date else "")
    if not reign.beat:
        return f"Champion since {date}" if date else ""
    venue = f" at {reign.event_name}" if reign.event_name else ""
    when = f", {date}" if date else ""
    return f"Beat {reign.beat_name}{venue}{when}"
