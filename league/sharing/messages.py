"""A night's story as plain text, to paste into a group chat."""

from league.phrases import dollars, full_date
from league.record_book.queries.night import Night
from league.record_book.queries.recaps import Recap
from league.table.queries.standings import Standing


def recap_text(night: Night, recap: Recap) -> str:
    """The headline, the write-up, the news, the standings and the champions."""
    session = night.table.session
    dated = f"session {session.number}, {full_date(session.date)}"
    champions = [f"{line.belt.name}: {reign.ring_name}" for line, reign in night.held_belts]
    paragraphs = [
        [f"{night.table.campaign.name}, {dated}", session.show_name, str(recap.headline)],
        [session.write_up],
        [str(beat.words) for beat in recap.beats],
        ["Standings", *map(_standing, night.standings)],
        ["Champions", *champions] if champions else [],
    ]
    texts = ["\n".join(filter(None, lines)) for lines in paragraphs]
    return "\n\n".join(filter(None, texts))


def _standing(row: Standing) -> str:
    rank = f"{row.rank}. " if row.rank else ""
    cash = "" if row.cash is None else f" {dollars(row.cash)}"
    return f"{rank}{row.player.name}{cash} ({row.wins}–{row.losses})"
