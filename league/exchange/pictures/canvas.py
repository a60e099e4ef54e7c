"""The paper, inks and panels that the posters share."""

import io
from collections.abc import Callable
from functools import cache
from typing import Literal

from PIL import Image, ImageColor, ImageDraw

from league.exchange.pictures.lettering import Lettering, fits, fitted, wrapped

WIDTH = 1080
MARGIN = 60
RIGHT, ROOM = WIDTH - MARGIN, WIDTH - 2 * MARGIN
_BLENDS = 10
PAPER, INK, SOFT, LINE, RED, GOLD = "#f6efe0", "#1b1714", "#675d52", "#d9cdb6", "#b8231b", "#e5b233"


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
