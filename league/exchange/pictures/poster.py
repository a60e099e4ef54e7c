"""A night's results as one picture, in type large enough to read in a group chat."""

import math

from league.exchange.pictures.canvas import GOLD, INK, MARGIN, RED, RIGHT, ROOM, SOFT, WIDTH, Canvas
from league.exchange.pictures.lettering import Lettering, fits, fitted, is_legible, wrapped
from league.phrases import counted, full_date, known_dollars, listed
from league.records.history.night import Night
from league.records.history.recaps import PROMO, TOP_MATCH, Recap
from league.records.play.results import Result

_MOST_BELTS = 6
_MOST_SENTENCES = 3
_MOST_RESULTS = 24
_MOST_WRITE_UP_LINES = 10


def poster_png(night: Night, recap: Recap, *, few_colours: bool = False) -> bytes:
    sheet = Canvas()
    _masthead(sheet, night)
    _standings(sheet, night)
    _champions(sheet, night)
    _match_of_the_night(sheet, night)
    _stories(sheet, recap)
    _write_up(sheet, night)
    _results(sheet, night)
    sheet.footer(counted(len(night.results), "match", "matches"))
    return sheet.png(few_colours=few_colours)


def _masthead(sheet: Canvas, night: Night) -> None:
    session = night.table.session
    billed = night.table.campaign.name.upper()
    name = []
    if is_legible(session.show_name):
        name, billed = [(fitted(billed, 36, ROOM), 48)], session.show_name.upper()
    name += [(line, 92) for line in wrapped(billed, 80, ROOM, most=3 if name else 2)]
    dated = f"Session {session.number} · {full_date(session.date)}"
    sheet.band(INK, [*name, (fitted(dated.upper(), 36, ROOM), 56)], 34)
    if not session.ended:
        above, star = "Still being played", "Results so far"
    elif night.winners:
        above = "Winner of the night" if len(night.winners) == 1 else "Winners of the night"
        star = listed(player.name for player in night.winners)
    else:
        above, star = night.why_no_winner, "No winner"
    sheet.winners(above, star)


def _standings(sheet: Canvas, night: Night) -> None:
    sheet.heading("Standings")
    most = max(1, *(row.cash or 0 for row in night.standings))
    for row in night.standings:
        sheet.y += 62
        colour = RED if night.table.session.ended and row.player in night.winners else INK
        sheet.write(fitted(str(row.rank or "–"), 44, 50), MARGIN, sheet.y, SOFT)
        name = fitted(row.player.name.upper(), 50, 440)
        sheet.write(name, MARGIN + 50, sheet.y, colour)
        if row.goal_met:
            sheet.write(fitted("GOAL MET", 26, 140), MARGIN + 70 + name.width, sheet.y, SOFT)
        sheet.write(fitted(f"{row.wins}–{row.losses}", 40, 120), RIGHT - 200, sheet.y, SOFT, "right")
        sheet.write(fitted(known_dollars(row.cash), 50, 180), RIGHT, sheet.y, colour, "right")
        sheet.bar((row.cash or 0) / most, colour)


def _champions(sheet: Canvas, night: Night) -> None:
    held = [(line, line.reign) for line in night.champions if line.reign][:_MOST_BELTS]
    if held:
        sheet.heading("Champions")
    for line, reign in held:
        sheet.belt(line.belt.name, reign.ring_name, line.story)


def _match_of_the_night(sheet: Canvas, night: Night) -> None:
    if (best := night.match_of_the_night) is None:
        return
    sheet.heading("Match of the night")
    stars = best.stars or 0
    for index in range(stars):
        sheet.polygon(_star(WIDTH / 2 + (index - (stars - 1) / 2) * 68, sheet.y + 46, 30), RED)
    sheet.y += 78
    _centred(sheet, wrapped(_in_words(best).upper(), 48, ROOM, most=2), 58, INK)
    if is_legible(best.note):
        _centred(sheet, wrapped(f"“{best.note}”", 34, ROOM, most=5, even=True), 46, SOFT)


def _star(x: float, y: float, radius: float) -> list[tuple[float, float]]:
    """Drawn, since no font that is sure to be here has one."""
    corners = ((radius * (0.42 if n % 2 else 1), n * math.pi / 5) for n in range(10))
    return [(x + reach * math.sin(angle), y - reach * math.cos(angle)) for reach, angle in corners]


def _centred(sheet: Canvas, lines: list[Lettering], step: int, colour: str) -> None:
    for line in lines:
        sheet.y += step
        sheet.write(line, WIDTH / 2, sheet.y, colour, "centre")


def _write_up(sheet: Canvas, night: Night) -> None:
    if is_legible(words := night.table.session.write_up):
        sheet.heading("The write-up")
        sheet.y += 6
        for line in wrapped(words, 34, ROOM, most=_MOST_WRITE_UP_LINES, even=True):
            sheet.y += 46
            sheet.write(line, MARGIN, sheet.y, INK)


def _stories(sheet: Canvas, recap: Recap) -> None:
    # The winner, the belts and the match of the night have their own panels above.
    beats = [beat for beat in recap.beats if beat.topic not in ("Winner", "Title", "Defence", TOP_MATCH)]
    beats = [beat for index, beat in enumerate(beats) if index < _MOST_SENTENCES or beat.topic == PROMO]
    if beats:
        sheet.heading("Talk of the night")
    for beat in beats:
        sheet.y += 10
        sheet.write(fitted(beat.topic.upper(), 28, 140), MARGIN, sheet.y + 46, SOFT)
        for line in wrapped(str(beat.words), 36, ROOM - 150, most=5, even=beat.topic == PROMO):
            sheet.y += 46
            sheet.write(line, MARGIN + 150, sheet.y, INK)


def _results(sheet: Canvas, night: Night) -> None:
    lines = night.results[-_MOST_RESULTS:]
    if not lines:
        return
    sheet.heading("Results" if len(lines) == len(night.results) else f"The last {len(lines)} results")
    told = [_in_words(line.result) for line in lines]
    rows, width = (len(lines) + 1) // 2, ROOM // 2 - 12
    if not all(fits(words, 20, width - 20) for words in told):
        rows, width = len(lines), ROOM
    for index, (line, words) in enumerate(zip(lines, told, strict=True)):
        left, top = (MARGIN if index < rows else RIGHT - width), sheet.y + 10 + index % rows * 46
        if line.belts_won:
            sheet.box((left, top, left + width, top + 42), GOLD, radius=8)
        sheet.write(fitted(words, 28, width - 20), left + 10, top + 32, INK)
    sheet.y += 10 + rows * 46


def _in_words(result: Result) -> str:
    if result.winner:
        return f"{result.winner_name} beat {result.loser_name}"
    return f"{result.red_name} v {result.blue_name}: no contest"
