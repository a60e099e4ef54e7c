"""The paper, inks and panels that the posters share."""

import io
from functools import cache
from typing import Literal

from PIL import Image, ImageColor, ImageDraw

from league.exchange.pictures.lettering import Lettering, fits, fitted, wrapped

WIDTH = 1080
MARGIN = 60
RIGHT, ROOM = WIDTH - MARGIN, WIDTH - 2 * MARGIN
# More than the longest poster needs; it is cut to length at the end.
_ROLL = 6600
_BLENDS = 10
PAPER, INK, SOFT, LINE, RED, GOLD = "#f6efe0", "#1b1714", "#675d52", "#d9cdb6", "#b8231b", "#e5b233"


class Canvas:
    """Filled from the top down: `y` is how far."""

    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, _ROLL), PAPER)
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
            self.write(line, WIDTH / 2, baseline - step * 0.16, PAPER, "centre")
        self.y += height

    def heading(self, words: str) -> None:
        self.y += 66
        line = fitted(words.upper(), 32, ROOM)
        self.write(line, MARGIN, self.y, RED)
        self.pen.rectangle((MARGIN + line.width + 18, self.y - 15, RIGHT, self.y - 12), fill=INK)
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
                self.pen.rectangle((MARGIN, self.y, MARGIN + ROOM * length, self.y + 5), fill=fill)

    def belt(self, name: str, champion: str, story: str) -> None:
        self.y += 12
        self.pen.rounded_rectangle((MARGIN, self.y, RIGHT, self.y + 152), 14, fill=GOLD)
        for words, size, baseline in ((name.upper(), 32, 44), (champion.upper(), 48, 98), (story, 28, 134)):
            self.write(fitted(words, size, ROOM - 48), WIDTH / 2, self.y + baseline, INK, "centre")
        self.y += 152

    def footer(self, played: str) -> None:
        self.y += 44
        self.band(INK, [(fitted(f"{played} · recorded with Ringside".upper(), 26, ROOM), 32)], 20)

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
    pairs = [(PAPER, INK), (PAPER, SOFT), (PAPER, RED), (GOLD, INK), (GOLD, PAPER)]
    colours = [*ImageColor.getrgb(LINE)]
    for ground, ink in pairs:
        channels = list(zip(ImageColor.getrgb(ground), ImageColor.getrgb(ink), strict=True))
        colours += [a + (b - a) * step // _BLENDS for step in range(_BLENDS + 1) for a, b in channels]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    return palette
