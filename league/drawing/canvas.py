"""The colours of Ringside's pictures, and the parts that its posters are made of."""

import io
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from typing import Literal

from PIL import Image, ImageColor, ImageDraw

from league.drawing.lettering import Ink, Lettering, fits, fitted, wrapped

PAPER = "#f6efe0"
INK = "#1b1714"
SOFT = "#675d52"
LINE = "#d9cdb6"
RED = "#b8231b"
DARK_RED = "#9c1c16"
GOLD = "#e5b233"

WIDTH = 1080
MIDDLE = WIDTH // 2
MARGIN = 60
RIGHT = WIDTH - MARGIN
ROOM = WIDTH - 2 * MARGIN
MOST_BELTS = 6
# A poster is drawn in one channel, whose values number the colours of its palette.
# The edge of a letter takes the shades between its ink and its ground, so those must
# look like blends of the two. SOFT is nearly a blend of PAPER and INK.
_SHADES = {RED: 0, PAPER: 16, SOFT: 26, INK: 32, GOLD: 48, LINE: 49}

Align = Literal["left", "centre", "right"]
# A line of a band, and its height.
BandLine = tuple[Lettering, float]


def png_of(picture: Image.Image) -> bytes:
    out = io.BytesIO()
    picture.save(out, "PNG", compress_level=3)
    return out.getvalue()


def draw_band(
    pen: ImageDraw.ImageDraw,
    top: int,
    bottom: int,
    lines: list[BandLine],
    *,
    ground: Ink,
    ink: Ink,
) -> None:
    """Draws a strip right across a picture, with the lines centred in it."""
    pen.rectangle((0, top, WIDTH, bottom), fill=ground)
    y = (top + bottom - sum(height for _, height in lines)) / 2
    for line, height in lines:
        y += height
        line.draw(pen, MIDDLE - line.width / 2, y - height * 0.16, ink)


class Canvas:
    """A poster, filled from the top down: `y` is how far.

    The strokes wait until `png`, when its length is known.
    """

    def __init__(self) -> None:
        self._strokes: list[Callable[[ImageDraw.ImageDraw], None]] = []
        self.y = 0

    def box(self, corners: tuple[float, float, float, float], colour: str, radius: int = 0) -> None:
        self._strokes.append(lambda pen: pen.rounded_rectangle(corners, radius, fill=_SHADES[colour]))

    def polygon(self, corners: list[tuple[float, float]], colour: str) -> None:
        self._strokes.append(lambda pen: pen.polygon(corners, fill=_SHADES[colour]))

    def write(
        self,
        line: Lettering,
        x: float,
        baseline: float,
        colour: str,
        align: Align = "left",
    ) -> None:
        x -= {"left": 0, "centre": line.width / 2, "right": line.width}[align]
        self._strokes.append(lambda pen: line.draw(pen, x, baseline, _SHADES[colour]))

    def paragraph(
        self,
        lines: Iterable[Lettering],
        height: int,
        colour: str,
        x: float = MARGIN,
        align: Align = "left",
    ) -> None:
        """Writes lines one under another, each of that height."""
        for line in lines:
            self.y += height
            self.write(line, x, self.y, colour, align)

    def band(self, colour: str, lines: list[BandLine], padding: int) -> None:
        """Adds a strip right across the poster, as tall as its lines need."""
        top = self.y
        bottom = self.y = top + round(sum(height for _, height in lines)) + 2 * padding
        self._strokes.append(
            lambda pen: draw_band(pen, top, bottom, lines, ground=_SHADES[colour], ink=_SHADES[PAPER]),
        )

    def masthead(self, lines: list[BandLine], dates: str) -> None:
        """Adds the black band at the top, with any dates under its lines."""
        if dates:
            lines = [*lines, (fitted(dates.upper(), 36, ROOM), 56)]
        self.band(INK, lines, 34)

    def winners(self, above: str, names: str, *below: BandLine) -> None:
        """Adds the red band, with the names as large as they will go."""
        names = names.upper()
        lines: list[BandLine] = [(fitted(above.upper(), 36, ROOM), 44)]
        if fits(names, 56, ROOM):
            lines.append((fitted(names, 140, ROOM, smallest=52), 150))
        else:
            lines += [(line, 70) for line in wrapped(names, 56, ROOM, most=3)]
        self.band(RED, [*lines, *below], 26)

    def heading(self, words: str) -> None:
        self.y += 66
        line = fitted(words.upper(), 32, ROOM)
        self.write(line, MARGIN, self.y, RED)
        self.box((MARGIN + line.width + 18, self.y - 15, RIGHT, self.y - 12), INK)
        self.y += 14

    def standing(
        self,
        *,
        rank: str,
        name: str,
        record: str,
        cash: str,
        share: float,
        is_winner: bool,
        badge: str = "",
    ) -> None:
        """Adds a row of standings, over a bar that is filled as far as `share`."""
        self.y += 62
        colour = RED if is_winner else INK
        self.write(fitted(rank, 44, 50), MARGIN, self.y, SOFT)
        player = fitted(name.upper(), 50, 440)
        self.write(player, MARGIN + 50, self.y, colour)
        if badge:
            self.write(fitted(badge.upper(), 26, 140), MARGIN + 70 + player.width, self.y, SOFT)
        self.write(fitted(record, 40, 240), RIGHT - 200, self.y, SOFT, "right")
        self.write(fitted(cash, 50, 180), RIGHT, self.y, colour, "right")
        self.y += 14
        self.box((MARGIN, self.y, RIGHT, self.y + 5), LINE)
        if share > 0:
            self.box((MARGIN, self.y, MARGIN + ROOM * share, self.y + 5), colour)

    def belt(self, name: str, champion: str, story: str) -> None:
        """Adds a gold plate for a belt and its champion."""
        self.y += 12
        self.box((MARGIN, self.y, RIGHT, self.y + 152), GOLD, radius=14)
        for words, size, baseline in (
            (name.upper(), 32, 44),
            (champion.upper(), 48, 98),
            (story, 28, 134),
        ):
            line = fitted(words, size, ROOM - 48)
            self.write(line, MIDDLE, self.y + baseline, INK, "centre")
        self.y += 152

    def footer(self, played: str) -> None:
        self.y += 44
        line = fitted(f"{played} · recorded with Ringside".upper(), 26, ROOM)
        self.band(INK, [(line, 32)], 20)

    def png(self) -> bytes:
        picture = Image.new("L", (WIDTH, self.y), _SHADES[PAPER])
        pen = ImageDraw.Draw(picture)
        for stroke in self._strokes:
            stroke(pen)
        picture.putpalette(_palette())
        return png_of(picture)


@cache
def _palette() -> list[int]:
    """The red, green and blue of each shade in turn."""
    values = list(ImageColor.getrgb(RED))
    for one, other in pairwise(_SHADES):
        channels = list(zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True))
        steps = _SHADES[other] - _SHADES[one]
        for step in range(1, steps + 1):
            values += [start + (end - start) * step // steps for start, end in channels]
    return values
