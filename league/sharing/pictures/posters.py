"""A night's results or a season's awards as one picture, in type large enough to read in a group chat."""

import io
import math
from collections.abc import Callable
from functools import cache
from typing import Literal

from PIL import Image, ImageColor, ImageDraw

from league.phrases import counted, full_date, known_dollars, listed
from league.record_book.queries.night import Night
from league.record_book.queries.players import campaign_standings
from league.record_book.queries.recaps import PROMO, TOP_MATCH, Recap
from league.seasons.queries.awards import Award, champions, season_awards
from league.seasons.queries.book import SeasonBook, belt_years
from league.sharing.pictures.lettering import Lettering, fits, fitted, is_legible, wrapped
from league.table.queries.results import Result

WIDTH = 1080
MARGIN = 60
RIGHT, ROOM = WIDTH - MARGIN, WIDTH - 2 * MARGIN
_BLENDS = 10
PAPER, INK, SOFT, LINE, RED, GOLD = "#f6efe0", "#1b1714", "#675d52", "#d9cdb6", "#b8231b", "#e5b233"
_MOST_BELTS = 6
_MOST_SENTENCES = 3
_MOST_RESULTS = 24
_MOST_WRITE_UP_LINES = 10
_MOST_PLAYERS = 8


class Canvas:
    """Filled from the top down: `y` is how far. The strokes wait until `png`, when the length is known."""

    def __init__(self) -> None:
        self._strokes: list[Callable[[ImageDraw.ImageDraw], None]] = []
        self.y = 0

    def box(self, corners: tuple[float, float, float, float], colour: str, radius: int = 0) -> None:
        self._strokes.append(lambda pen: pen.rounded_rectangle(corners, radius, fill=colour))

    def polygon(self, corners: list[tuple[float, float]], colour: str) -> None:
        self._strokes.append(lambda pen: pen.polygon(corners, fill=colour))

    def write(
        self,
        line: Lettering,
        x: float,
        baseline: float,
        colour: str,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        x -= {"left": 0, "centre": line.width / 2, "right": line.width}[align]
        self._strokes.append(lambda pen: line.draw(pen, x, baseline, colour))

    def band(self, colour: str, lines: list[tuple[Lettering, int]], padding: int) -> None:
        """Centred lines, each with its height, right across the poster."""
        height = sum(step for _, step in lines) + 2 * padding
        self.box((0, self.y, WIDTH, self.y + height), colour)
        baseline = self.y + padding
        for line, step in lines:
            baseline += step
            self.write(line, WIDTH / 2, baseline - step * 0.16, PAPER, "centre")
        self.y += height

    def heading(self, words: str) -> None:
        self.y += 66
        line = fitted(words.upper(), 32, ROOM)
        self.write(line, MARGIN, self.y, RED)
        self.box((MARGIN + line.width + 18, self.y - 15, RIGHT, self.y - 12), INK)
        self.y += 14

    def winners(self, above: str, names: str, *below: tuple[Lettering, int]) -> None:
        """The red band, with the names as large as they will go."""
        if fits(names.upper(), 56, ROOM):
            lines = [(fitted(names.upper(), 140, ROOM, smallest=52), 150)]
        else:
            lines = [(line, 70) for line in wrapped(names.upper(), 56, ROOM, most=3)]
        self.band(RED, [(fitted(above.upper(), 36, ROOM), 44), *lines, *below], 26)

    def bar(self, share: float, colour: str) -> None:
        """Under a row of standings."""
        self.y += 14
        for length, fill in ((1.0, LINE), (share, colour)):
            if length > 0:
                self.box((MARGIN, self.y, MARGIN + ROOM * length, self.y + 5), fill)

    def belt(self, name: str, champion: str, story: str) -> None:
        self.y += 12
        self.box((MARGIN, self.y, RIGHT, self.y + 152), GOLD, radius=14)
        for words, size, baseline in ((name.upper(), 32, 44), (champion.upper(), 48, 98), (story, 28, 134)):
            self.write(fitted(words, size, ROOM - 48), WIDTH / 2, self.y + baseline, INK, "centre")
        self.y += 152

    def footer(self, played: str) -> None:
        self.y += 44
        self.band(INK, [(fitted(f"{played} · recorded with Ringside".upper(), 26, ROOM), 32)], 20)

    def png(self, *, few_colours: bool = False) -> bytes:
        """With few colours it is half the size, and is packed in half the time."""
        out = io.BytesIO()
        drawn = Image.new("RGB", (WIDTH, self.y), PAPER)
        pen = ImageDraw.Draw(drawn)
        for stroke in self._strokes:
            stroke(pen)
        if few_colours:
            drawn = drawn.quantize(palette=_palette(), dither=Image.Dither.NONE)
        drawn.save(out, "PNG", compress_level=3)
        return out.getvalue()


@cache
def _palette() -> Image.Image:
    """The inks, and the blends that the edge of a letter has on each ground."""
    pairs = [(PAPER, INK), (PAPER, SOFT), (PAPER, RED), (GOLD, INK), (GOLD, PAPER)]
    colours = [*ImageColor.getrgb(LINE)]
    for ground, ink in pairs:
        channels = list(zip(ImageColor.getrgb(ground), ImageColor.getrgb(ink), strict=True))
        colours += [a + (b - a) * step // _BLENDS for step in range(_BLENDS + 1) for a, b in channels]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    return palette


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


def season_poster_png(book: SeasonBook, *, few_colours: bool = False) -> bytes:
    sheet, awards = Canvas(), season_awards(book)
    _season_masthead(sheet, book, next((award for award in awards if award.headline), None))
    _season_standings(sheet, book)
    for award in awards:
        if not award.headline:
            _award(sheet, award)
    _belts(sheet, book)
    sheet.footer(f"{counted(len(book.nights), 'night')} · {counted(len(book.results), 'match', 'matches')}")
    return sheet.png(few_colours=few_colours)


def _season_masthead(sheet: Canvas, book: SeasonBook, champion: Award | None) -> None:
    season = book.season
    name = [(line, 104) for line in wrapped(season.name.upper(), 92, ROOM, most=3)]
    dates = [(fitted(season.dates.upper(), 36, ROOM), 56)] if season.nights else []
    sheet.band(INK, [(fitted(book.campaign.name.upper(), 36, ROOM), 44), *name, *dates], 34)
    if champion is None:
        return
    above = f"{champion.name}{'s' * (len(champion.winners) > 1)}" if season.finished else "Leading so far"
    reason = _reason(champion, 32)
    sheet.winners(above, str(champion.goes_to), *((line, 44) for line in reason))


def _season_standings(sheet: Canvas, book: SeasonBook) -> None:
    everyone = campaign_standings(book)
    if not (rows := everyone[:_MOST_PLAYERS]):
        return
    sheet.heading("Standings" if len(rows) == len(everyone) else f"The top {len(rows)}")
    for total in rows:
        sheet.y += 62
        colour = RED if total in champions(book) else INK
        sheet.write(fitted(str(total.rank), 44, 50), MARGIN, sheet.y, SOFT)
        sheet.write(fitted(total.player.name.upper(), 50, 440), MARGIN + 50, sheet.y, colour)
        won = f"won {total.nights_won} of {len(total.nights)}"
        sheet.write(fitted(won, 40, 240), RIGHT - 200, sheet.y, SOFT, "right")
        sheet.write(fitted(known_dollars(total.known_earnings), 50, 180), RIGHT, sheet.y, colour, "right")
        sheet.bar(total.nights_won / max(rows[0].nights_won, 1), colour)


def _award(sheet: Canvas, award: Award) -> None:
    sheet.y += 8
    sheet.heading(award.name)
    for line in wrapped(str(award.goes_to).upper(), 54, ROOM, most=3):
        sheet.y += 62
        sheet.write(line, MARGIN, sheet.y, INK)
    for line in _reason(award, 34):
        sheet.y += 46
        sheet.write(line, MARGIN, sheet.y, SOFT)


def _reason(award: Award, size: int) -> list[Lettering]:
    """Narrower once it needs a second line, so that no word is left there alone."""
    words = str(award.reason)
    return wrapped(words, size, ROOM if fits(words, size, ROOM) else ROOM * 0.8, most=4, even=True)


def _belts(sheet: Canvas, book: SeasonBook) -> None:
    held = [year for year in belt_years(book) if year.last.wrestler][:_MOST_BELTS]
    if held:
        sheet.y += 8
        sheet.heading("Champions at the end" if book.season.finished else "Champions")
    for year in held:
        sheet.belt(year.belt.name, year.last.ring_name, year.story)
