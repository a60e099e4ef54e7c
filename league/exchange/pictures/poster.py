"""A night's results as one picture, in type large enough to read in a group chat."""

import io
import math
from functools import cache
from typing import Literal

from PIL import Image, ImageColor, ImageDraw

from league.exchange.pictures.lettering import Lettering, fits, fitted, is_legible, wrapped
from league.phrases import counted, known_dollars, listed
from league.records.history.night import Night
from league.records.history.recaps import PROMO, TOP_MATCH, Recap
from league.records.play.results import Result

WIDTH = 1080
_MARGIN = 60
_RIGHT, _ROOM = WIDTH - _MARGIN, WIDTH - 2 * _MARGIN
# More than the longest poster needs; it is cut to length at the end.
_ROLL = 6600
_BLENDS = 10
_MOST_BELTS = 6
_MOST_SENTENCES = 3
_MOST_RESULTS = 24
_MOST_WRITE_UP_LINES = 10
_PAPER, _INK, _SOFT, _LINE, _RED, _GOLD = "#f6efe0", "#1b1714", "#675d52", "#d9cdb6", "#b8231b", "#e5b233"


class _Sheet:
    """Filled from the top down: `y` is how far."""

    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, _ROLL), _PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self.y = 0

    def write(
        self,
        line: Lettering,
        x: float,
        baseline: float,
        colour: str,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        x -= {"left": 0, "centre": line.width / 2, "right": line.width}[align]
        line.draw(self.pen, x, baseline, colour)

    def band(self, colour: str, lines: list[tuple[Lettering, int]], padding: int) -> None:
        """Centred lines, each with its height, right across the poster."""
        height = sum(step for _, step in lines) + 2 * padding
        self.pen.rectangle((0, self.y, WIDTH, self.y + height), fill=colour)
        baseline = self.y + padding
        for line, step in lines:
            baseline += step
            self.write(line, WIDTH / 2, baseline - step * 0.16, _PAPER, "centre")
        self.y += height

    def heading(self, words: str) -> None:
        self.y += 66
        line = fitted(words.upper(), 32, _ROOM)
        self.write(line, _MARGIN, self.y, _RED)
        self.pen.rectangle((_MARGIN + line.width + 18, self.y - 15, _RIGHT, self.y - 12), fill=_INK)
        self.y += 14

    def png(self, *, few_colours: bool = False) -> bytes:
        """Cut to length. With few colours it is half the size, and is packed in half the time."""
        out = io.BytesIO()
        drawn = self.image.crop((0, 0, WIDTH, self.y))
        if few_colours:
            drawn = drawn.quantize(palette=_palette(), dither=Image.Dither.NONE)
        drawn.save(out, "PNG", compress_level=3)
        return out.getvalue()


@cache
def _palette() -> Image.Image:
    """The inks, and the blends that the edge of a letter has on each ground."""
    pairs = [(_PAPER, _INK), (_PAPER, _SOFT), (_PAPER, _RED), (_GOLD, _INK), (_GOLD, _PAPER)]
    colours = [*ImageColor.getrgb(_LINE)]
    for ground, ink in pairs:
        channels = list(zip(ImageColor.getrgb(ground), ImageColor.getrgb(ink), strict=True))
        colours += [a + (b - a) * step // _BLENDS for step in range(_BLENDS + 1) for a, b in channels]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    return palette


def poster_png(night: Night, recap: Recap, *, few_colours: bool = False) -> bytes:
    sheet = _Sheet()
    _masthead(sheet, night)
    _standings(sheet, night)
    _champions(sheet, night)
    _match_of_the_night(sheet, night)
    _stories(sheet, recap)
    _write_up(sheet, night)
    _results(sheet, night)
    sheet.y += 44
    matches = counted(len(night.results), "match", "matches")
    sheet.band(_INK, [(fitted(f"{matches} · recorded with Ringside".upper(), 26, _ROOM), 32)], 20)
    return sheet.png(few_colours=few_colours)


def _masthead(sheet: _Sheet, night: Night) -> None:
    session = night.table.session
    billed = night.table.campaign.name.upper()
    name = []
    if is_legible(session.show_name):
        name, billed = [(fitted(billed, 36, _ROOM), 48)], session.show_name.upper()
    name += [(line, 92) for line in wrapped(billed, 80, _ROOM, most=3 if name else 2)]
    dated = f"Session {session.number} · {session.date.day} {session.date:%B %Y}"
    sheet.band(_INK, [*name, (fitted(dated.upper(), 36, _ROOM), 56)], 34)
    if not session.ended:
        above, star = "Still being played", "Results so far"
    elif night.winners:
        above = "Winner of the night" if len(night.winners) == 1 else "Winners of the night"
        star = listed(player.name for player in night.winners)
    else:
        above, star = night.why_no_winner, "No winner"
    if fits(star.upper(), 56, _ROOM):
        names = [(fitted(star.upper(), 140, _ROOM, smallest=52), 150)]
    else:
        names = [(line, 70) for line in wrapped(star.upper(), 56, _ROOM, most=3)]
    sheet.band(_RED, [(fitted(above.upper(), 36, _ROOM), 44), *names], 26)


def _standings(sheet: _Sheet, night: Night) -> None:
    sheet.heading("Standings")
    most = max(1, *(row.cash or 0 for row in night.standings))
    for row in night.standings:
        sheet.y += 62
        colour = _RED if night.table.session.ended and row.player in night.winners else _INK
        sheet.write(fitted(str(row.rank or "–"), 44, 50), _MARGIN, sheet.y, _SOFT)
        name = fitted(row.player.name.upper(), 50, 440)
        sheet.write(name, _MARGIN + 50, sheet.y, colour)
        if row.goal_met:
            sheet.write(fitted("GOAL MET", 26, 140), _MARGIN + 70 + name.width, sheet.y, _SOFT)
        sheet.write(fitted(f"{row.wins}–{row.losses}", 40, 120), _RIGHT - 200, sheet.y, _SOFT, "right")
        sheet.write(fitted(known_dollars(row.cash), 50, 180), _RIGHT, sheet.y, colour, "right")
        sheet.y += 14
        for share, fill in ((1.0, _LINE), ((row.cash or 0) / most, colour)):
            if share > 0:
                sheet.pen.rectangle((_MARGIN, sheet.y, _MARGIN + _ROOM * share, sheet.y + 5), fill=fill)


def _champions(sheet: _Sheet, night: Night) -> None:
    held = [(line, line.reign) for line in night.champions if line.reign][:_MOST_BELTS]
    if held:
        sheet.heading("Champions")
    for line, reign in held:
        sheet.y += 12
        sheet.pen.rounded_rectangle((_MARGIN, sheet.y, _RIGHT, sheet.y + 152), 14, fill=_GOLD)
        rows = ((line.belt.name.upper(), 32, 44), (reign.ring_name.upper(), 48, 98), (line.story, 28, 134))
        for words, size, baseline in rows:
            sheet.write(fitted(words, size, _ROOM - 48), WIDTH / 2, sheet.y + baseline, _INK, "centre")
        sheet.y += 152


def _match_of_the_night(sheet: _Sheet, night: Night) -> None:
    if (best := night.match_of_the_night) is None:
        return
    sheet.heading("Match of the night")
    stars = best.stars or 0
    for index in range(stars):
        sheet.pen.polygon(_star(WIDTH / 2 + (index - (stars - 1) / 2) * 68, sheet.y + 46, 30), fill=_RED)
    sheet.y += 78
    _centred(sheet, wrapped(_in_words(best).upper(), 48, _ROOM, most=2), 58, _INK)
    if is_legible(best.note):
        _centred(sheet, wrapped(f"“{best.note}”", 34, _ROOM, most=5, even=True), 46, _SOFT)


def _star(x: float, y: float, radius: float) -> list[tuple[float, float]]:
    """Drawn, since no font that is sure to be here has one."""
    corners = ((radius * (0.42 if n % 2 else 1), n * math.pi / 5) for n in range(10))
    return [(x + reach * math.sin(angle), y - reach * math.cos(angle)) for reach, angle in corners]


def _centred(sheet: _Sheet, lines: list[Lettering], step: int, colour: str) -> None:
    for line in lines:
        sheet.y += step
        sheet.write(line, WIDTH / 2, sheet.y, colour, "centre")


def _write_up(sheet: _Sheet, night: Night) -> None:
    if is_legible(words := night.table.session.write_up):
        sheet.heading("The write-up")
        sheet.y += 6
        for line in wrapped(words, 34, _ROOM, most=_MOST_WRITE_UP_LINES, even=True):
            sheet.y += 46
            sheet.write(line, _MARGIN, sheet.y, _INK)


def _stories(sheet: _Sheet, recap: Recap) -> None:
    # The winner, the belts and the match of the night have their own panels above.
    beats = [beat for beat in recap.beats if beat.topic not in ("Winner", "Title", "Defence", TOP_MATCH)]
    beats = [beat for index, beat in enumerate(beats) if index < _MOST_SENTENCES or beat.topic == PROMO]
    if beats:
        sheet.heading("Talk of the night")
    for beat in beats:
        sheet.y += 10
        sheet.write(fitted(beat.topic.upper(), 28, 140), _MARGIN, sheet.y + 46, _SOFT)
        for line in wrapped(str(beat.words), 36, _ROOM - 150, most=5, even=beat.topic == PROMO):
            sheet.y += 46
            sheet.write(line, _MARGIN + 150, sheet.y, _INK)


def _results(sheet: _Sheet, night: Night) -> None:
    lines = night.results[-_MOST_RESULTS:]
    if not lines:
        return
    sheet.heading("Results" if len(lines) == len(night.results) else f"The last {len(lines)} results")
    told = [_in_words(line.result) for line in lines]
    rows, width = (len(lines) + 1) // 2, _ROOM // 2 - 12
    if not all(fits(words, 20, width - 20) for words in told):
        rows, width = len(lines), _ROOM
    for index, (line, words) in enumerate(zip(lines, told, strict=True)):
        left, top = (_MARGIN if index < rows else _RIGHT - width), sheet.y + 10 + index % rows * 46
        if line.belts_won:
            sheet.pen.rounded_rectangle((left, top, left + width, top + 42), 8, fill=_GOLD)
        sheet.write(fitted(words, 28, width - 20), left + 10, top + 32, _INK)
    sheet.y += 10 + rows * 46


def _in_words(result: Result) -> str:
    if result.winner:
        return f"{result.winner_name} beat {result.loser_name}"
    return f"{result.red_name} v {result.blue_name}: no contest"
