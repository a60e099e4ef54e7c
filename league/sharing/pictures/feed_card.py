"""The parts of a picture that is shaped for a phone's feed."""

import io
import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageOps
from resvg_py import svg_to_bytes

from league.cards.masks import mask_seed, mask_svg
from league.cards.queries.catalogue import CardFace
from league.cards.queries.pictures import load_album, load_jpeg
from league.drawing.canvas import (
    DARK_RED,
    INK,
    MARGIN,
    MIDDLE,
    PAPER,
    RED,
    RIGHT,
    ROOM,
    WIDTH,
    BandLine,
    draw_band,
    png_of,
)
from league.drawing.lettering import fits, fitted, wrapped
from league.models import Campaign

_HEIGHT = 1350
_PORTRAIT_SIDE = 540
_SUN_MIDDLE = 440
# Where each band of words begins.
NAME_TOP, _TITLE_TOP, _FIGURES_TOP, FOOT_TOP = 860, 1050, 1140, 1290
_LINE_SPACING = 1.2


class FeedCard:
    """It starts as a sunburst, with an announcement along the top."""

    def __init__(self, campaign: Campaign, announcement: str) -> None:
        self.campaign = campaign
        self.album = load_album(campaign.pk)
        self.picture = Image.new("RGB", (WIDTH, _HEIGHT), RED)
        self.pen = ImageDraw.Draw(self.picture)
        for turn in range(5, 360, 20):
            self.pen.polygon([(MIDDLE, _SUN_MIDDLE), _far_out(turn), _far_out(turn + 10)], fill=DARK_RED)
        self.band(0, 116, one_line(announcement.upper(), 64))

    def band(
        self, top: int, bottom: int, lines: list[BandLine], *, ground: str = INK, ink: str = PAPER
    ) -> None:
        draw_band(self.pen, top, bottom, lines, ground=ground, ink=ink)

    def portrait(
        self, wrestler: CardFace, *, top: int, middle: int = MIDDLE, side: int = _PORTRAIT_SIDE
    ) -> None:
        """The group's own photo, or else the wrestler's mask."""
        if jpeg := load_jpeg(self.campaign.pk, self.album.wrestlers.get(wrestler.id)):
            face = ImageOps.fit(Image.open(io.BytesIO(jpeg)), (side, side))
        else:
            face = from_svg(mask_svg(mask_seed(wrestler.name)), side)
        face = framed(face.convert("RGB"), 12, PAPER)
        self.picture.paste(face, (middle - face.width // 2, top))

    def shout(self, words: str, size: int, *, baseline: int, room: int = ROOM) -> None:
        """Large lettering on the sunburst itself."""
        line = fitted(words.upper(), size, room, smallest=size // 3)
        line.draw(self.pen, MIDDLE - line.width / 2, baseline, PAPER)

    def caption(self, name: str, title: str, figures: Sequence[str], note: str, *, ground: str) -> None:
        """The bands under one portrait. `ground` is the colour behind the title."""
        self.band(NAME_TOP, _TITLE_TOP, large(name.upper(), 132, 66))
        ink = PAPER if ground == RED else INK
        self.band(_TITLE_TOP, _FIGURES_TOP, large(title.upper(), 60, 34), ground=ground, ink=ink)
        lines = []
        if figures:
            lines += one_line(" · ".join(figures).upper(), 46)
        if note:
            lines += two_lines(note, 30)
        self.band(_FIGURES_TOP, FOOT_TOP, lines, ground=PAPER, ink=INK)

    def png(self, dated: str) -> bytes:
        """Finishes it with a foot, which has the campaign's name and these words."""
        date = fitted(dated.upper(), 26, ROOM)
        name = fitted(self.campaign.name.upper(), 26, ROOM - date.width - 40)
        self.pen.rectangle((0, FOOT_TOP, WIDTH, _HEIGHT), fill=INK)
        name.draw(self.pen, MARGIN, _HEIGHT - 20, PAPER)
        date.draw(self.pen, RIGHT - date.width, _HEIGHT - 20, PAPER)
        return png_of(self.picture)


def _far_out(degrees: int) -> tuple[float, float]:
    """A point beyond the picture's edge, in that direction from the sun."""
    angle = math.radians(degrees)
    return MIDDLE + _HEIGHT * math.cos(angle), _SUN_MIDDLE + _HEIGHT * math.sin(angle)


def from_svg(svg: str, width: int, *, style: str | None = None) -> Image.Image:
    return Image.open(io.BytesIO(_as_png(svg, width, style))).convert("RGBA")


# A campaign's pictures show the same few masks again and again.
@lru_cache(maxsize=64)
def _as_png(svg: str, width: int, style: str | None) -> bytes:
    return svg_to_bytes(svg, width=width, style_sheet=style, skip_system_fonts=True)


def framed(image: Image.Image, border: int, colour: str) -> Image.Image:
    return ImageOps.expand(ImageOps.expand(image, border, colour), 6, INK)


def large(words: str, largest: int, size_in_two_lines: int) -> list[BandLine]:
    """One line if that lets it be larger than two would."""
    if not fits(words, size_in_two_lines, ROOM):
        return two_lines(words, size_in_two_lines)
    for size in range(largest, size_in_two_lines, -6):
        if fits(words, size, ROOM):
            return one_line(words, size)
    return one_line(words, size_in_two_lines)


def one_line(words: str, size: int) -> list[BandLine]:
    return [(fitted(words, size, ROOM), size * _LINE_SPACING)]


def two_lines(words: str, size: int) -> list[BandLine]:
    return [(line, size * _LINE_SPACING) for line in wrapped(words, size, ROOM, most=2)]
