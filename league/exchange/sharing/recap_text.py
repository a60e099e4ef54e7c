"""A night's story as plain text."""

from league.phrases import dollars, full_date
from league.records.history.night import Night
from league.records.history.recaps import Recap
from league.records.play.standings import Standing


def recap_text(night: Night, recap: Recap) -> str:
    session = night.table.session
    dated = f"session {session.number}, {full_date(session.date)}"
    champions = [f"{line.belt.name}: {line.reign.ring_name}" for line in night.champions if line.reign]
    paragraphs = [
        [f"{night.table.campaign.name}, {dated}", session.show_name, str(recap.headline)],
        [session.write_up],
        [str(beat.words) for beat in recap.beats],
        ["Standings", *map(_standing, night.standings)],
        ["Champions", *champions] if champions else [],
    ]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in paragraphs if any(lines))


def _standing(row: Standing) -> str:
    rank = f"{row.rank}. " if row.rank else ""
    cash = "" if row.cash is None else f" {dollars(row.cash)}"
    return f"{rank}{row.player.name}{cash} ({row.wins}–{row.losses})"
