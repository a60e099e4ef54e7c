"""A night's results as one picture, in type large enough to read in a group chat."""

import math

from league.drawing.canvas import (
    GOLD,
    INK,
    MARGIN,
    MIDDLE,
    MOST_BELTS,
    RED,
    RIGHT,
    ROOM,
    SOFT,
    BandLine,
    Canvas,
)
from league.drawing.lettering import fits, fitted, is_legible, wrapped
from league.phrases import counted, full_date, known_dollars, listed
from league.record_book.queries.night import Night
from league.record_book.queries.recaps import Recap, Topic
from league.table.queries.results import Result

_MOST_SENTENCES = 3
_MOST_RESULTS = 24
_MOST_WRITE_UP_LINES = 10
_WITH_THEIR_OWN_PANELS = (Topic.WINNER, Topic.TITLE, Topic.DEFENCE, Topic.TOP_MATCH)


def poster_png(night: Night, recap: Recap) -> bytes:
    """Draws the night's poster."""
    sheet = Canvas()
    _masthead(sheet, night)
    _winners(sheet, night)
    _standings(sheet, night)
    _champions(sheet, night)
    _match_of_the_night(sheet, night)
    _stories(sheet, recap)
    _write_up(sheet, night)
    _results(sheet, night)
    sheet.footer(counted(len(night.results), "match", "matches"))
    return sheet.png()


def _masthead(sheet: Canvas, night: Night) -> None:
    session = night.table.session
    campaign_name = night.table.campaign.name.upper()
    lines: list[BandLine] = []
    if is_legible(session.show_name):
        lines.append((fitted(campaign_name, 36, ROOM), 48))
        large = wrapped(session.show_name.upper(), 80, ROOM, most=3)
    else:
        large = wrapped(campaign_name, 80, ROOM, most=2)
    lines += [(line, 92) for line in large]
    sheet.masthead(lines, f"Session {session.number} · {full_date(session.date)}")


def _winners(sheet: Canvas, night: Night) -> None:
    if not night.table.session.ended:
        sheet.winners("Still being played", "Results so far")
    elif night.winners:
        above = "Winner of the night" if len(night.winners) == 1 else "Winners of the night"
        sheet.winners(above, listed(player.name for player in night.winners))
    else:
        sheet.winners(night.why_no_winner, "No winner")


def _standings(sheet: Canvas, night: Night) -> None:
    sheet.heading("Standings")
    most = max(1, *(row.cash or 0 for row in night.standings))
    for row in night.standings:
        sheet.standing(
            rank=str(row.rank or "–"),
            name=row.player.name,
            record=f"{row.wins}–{row.losses}",
            cash=known_dollars(row.cash),
            share=(row.cash or 0) / most,
            is_winner=night.table.session.ended and row.player in night.winners,
            badge="Goal met" if row.goal_met else "",
        )


def _champions(sheet: Canvas, night: Night) -> None:
    held = night.held_belts[:MOST_BELTS]
    if held:
        sheet.heading("Champions")
    for line, reign in held:
        sheet.belt(line.belt.name, reign.ring_name, str(line.words))


def _match_of_the_night(sheet: Canvas, night: Night) -> None:
    best = night.match_of_the_night
    if best is None:
        return
    sheet.heading("Match of the night")
    stars = best.stars or 0
    for index in range(stars):
        x = MIDDLE + (index - (stars - 1) / 2) * 68
        sheet.polygon(_star(x, sheet.y + 46, 30), RED)
    sheet.y += 78
    billing = wrapped(_in_words(best).upper(), 48, ROOM, most=2)
    sheet.paragraph(billing, 58, INK, MIDDLE, "centre")
    if is_legible(best.note):
        note = wrapped(f"“{best.note}”", 34, ROOM, most=5, even=True)
        sheet.paragraph(note, 46, SOFT, MIDDLE, "centre")


def _star(x: float, y: float, radius: float) -> list[tuple[float, float]]:
    """Its corners. It is drawn, since no font that is sure to be here has one."""
    corners = []
    for index in range(10):
        reach = radius * 0.42 if index % 2 else radius
        angle = index * math.pi / 5
        corners.append((x + reach * math.sin(angle), y - reach * math.cos(angle)))
    return corners


def _stories(sheet: Canvas, recap: Recap) -> None:
    untold = [beat for beat in recap.beats if beat.topic not in _WITH_THEIR_OWN_PANELS]
    beats = untold[:_MOST_SENTENCES]
    beats += [beat for beat in untold[_MOST_SENTENCES:] if beat.is_promo]
    if beats:
        sheet.heading("Talk of the night")
    for beat in beats:
        sheet.y += 10
        sheet.write(fitted(beat.topic.upper(), 28, 140), MARGIN, sheet.y + 46, SOFT)
        lines = wrapped(str(beat.words), 36, ROOM - 150, most=5, even=beat.is_promo)
        sheet.paragraph(lines, 46, INK, MARGIN + 150)


def _write_up(sheet: Canvas, night: Night) -> None:
    words = night.table.session.write_up
    if is_legible(words):
        sheet.heading("The write-up")
        sheet.y += 6
        lines = wrapped(words, 34, ROOM, most=_MOST_WRITE_UP_LINES, even=True)
        sheet.paragraph(lines, 46, INK)


def _results(sheet: Canvas, night: Night) -> None:
    """In two columns, if every result fits in one."""
    lines = night.results[-_MOST_RESULTS:]
    if not lines:
        return
    is_whole = len(lines) == len(night.results)
    sheet.heading("Results" if is_whole else f"The last {len(lines)} results")
    told = [_in_words(line.result) for line in lines]
    rows, width = math.ceil(len(lines) / 2), ROOM // 2 - 12
    if not all(fits(words, 20, width - 20) for words in told):
        rows, width = len(lines), ROOM
    for index, line in enumerate(lines):
        left = MARGIN if index < rows else RIGHT - width
        top = sheet.y + 10 + index % rows * 46
        if line.belts_won:
            sheet.box((left, top, left + width, top + 42), GOLD, radius=8)
        sheet.write(fitted(told[index], 28, width - 20), left + 10, top + 32, INK)
    sheet.y += 10 + rows * 46


def _in_words(result: Result) -> str:
    if result.winner:
        return f"{result.winner_name} beat {result.loser_name}"
    return f"{result.red_name} v {result.blue_name}: no contest"
