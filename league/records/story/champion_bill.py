"""What a champion's picture says."""

import datetime
from dataclasses import dataclass

from league.models import Belt, Session
from league.phrases import counted, counted_at_least, full_date, ordinal, sentence
from league.records.cards.box import CardFace
from league.records.history.book import Book
from league.records.titles.lineage import Lineage, Reign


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


def champion_today(book: Book, lineage: Lineage, today: datetime.date) -> ChampionBill | None:
    reign = lineage.current
    if reign is None or reign.wrestler is None:
        return None
    return ChampionBill(
        belt=lineage.belt,
        wrestler=reign.wrestler,
        name=reign.wrestler.name,
        announcement="Reigning champion" if reign.current else "Last champion",
        figures=_figures(book, reign, days=reign.days, defences=reign.defences),
        how_won=_how_won(reign),
        dated=full_date(today),
    )


def champion_after(book: Book, lineage: Lineage, session: Session) -> ChampionBill | None:
    """With the reign as it stood that night, however long it went on."""
    reign = lineage.at_end_of(session)
    if reign is None or reign.wrestler is None:
        return None
    later = sum(defence[:2] > (session.date, session.number) for defence in reign.defended_at)
    days = (session.date - reign.date).days if reign.date and reign.days is not None else None
    is_new = reign.session_number == session.number
    return ChampionBill(
        belt=lineage.belt,
        wrestler=reign.wrestler,
        name=reign.ring_name,
        announcement="And new champion" if is_new else "And still champion",
        figures=_figures(book, reign, days=days, defences=reign.defences and reign.defences - later),
        how_won=_how_won(reign),
        dated=f"Session {session.number} · {full_date(session.date)}",
    )


def _figures(book: Book, reign: Reign, *, days: int | None, defences: int | None) -> list[str]:
    figures = []
    if reign.own_number:
        figures.append(sentence(ordinal(reign.own_number)) + " reign" + " on record" * book.caught_up)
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
    return f"Beat {reign.beat_name}{venue}" + (f", {date}" if date else "")
