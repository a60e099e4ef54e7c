"""A champion's picture: the portrait, the belt and the reign, shaped for a phone's feed."""

import io
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps
from resvg_py import svg_to_bytes

from league.cards.masks import mask_seed, mask_svg
from league.cards.queries.pictures import load_album, load_jpeg
from league.drawing.canvas import (
    DARK_RED,
    GOLD,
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
from league.phrases import the_belt
from league.titles.queries.billing import ChampionBill

_HEIGHT = 1350
_BELT = Path(__file__).resolve().parents[2] / "static" / "belt.svg"
_PORTRAIT_SIDE, _PORTRAIT_TOP = 540, 170
_BELT_MIDDLE = 735
# Where each band of words begins.
_NAME_TOP, _TITLE_TOP, _REIGN_TOP, _FOOT_TOP = 860, 1050, 1140, 1290
_LINE_SPACING = 1.2


def champion_png(campaign: Campaign, bill: ChampionBill) -> bytes:
    """Draws the picture, with the group's own photos where it has them."""
    album = load_album(campaign.pk)
    picture = _sunburst()
    _portrait(picture, bill, load_jpeg(campaign.pk, album.wrestlers.get(bill.wrestler.id)))
    pen = ImageDraw.Draw(picture)
    _bands(pen, bill)
    _foot(pen, campaign.name, bill.dated)
    _belt(picture, load_jpeg(campaign.pk, album.belts.get(bill.belt.pk)))
    return png_of(picture)


def _sunburst() -> Image.Image:
    picture = Image.new("RGB", (WIDTH, _HEIGHT), RED)
    centre = _PORTRAIT_TOP + _PORTRAIT_SIDE // 2
    circle = (MIDDLE - _HEIGHT, centre - _HEIGHT, MIDDLE + _HEIGHT, centre + _HEIGHT)
    for turn in range(5, 360, 20):
        ImageDraw.Draw(picture).pieslice(circle, turn, turn + 10, fill=DARK_RED)
    return picture


def _portrait(picture: Image.Image, bill: ChampionBill, jpeg: bytes | None) -> None:
    if jpeg:
        face = ImageOps.fit(Image.open(io.BytesIO(jpeg)), (_PORTRAIT_SIDE, _PORTRAIT_SIDE))
    else:
        face = _from_svg(mask_svg(mask_seed(bill.wrestler.name)), _PORTRAIT_SIDE)
    framed = _framed(face.convert("RGB"), 12, PAPER)
    picture.paste(framed, (MIDDLE - framed.width // 2, _PORTRAIT_TOP - 18))


def _belt(picture: Image.Image, jpeg: bytes | None) -> None:
    if jpeg:
        photo = ImageOps.fit(Image.open(io.BytesIO(jpeg)), (400, 200))
        belt = _framed(photo, 8, GOLD).convert("RGBA")
    else:
        belt = _plain_belt()
    corner = (MIDDLE - belt.width // 2, _BELT_MIDDLE - belt.height // 2)
    picture.paste(belt, corner, belt)


@cache
def _plain_belt() -> Image.Image:
    return _from_svg(_BELT.read_text(encoding="utf-8"), 680, style="rect { display: none }")


def _from_svg(svg: str, width: int, *, style: str | None = None) -> Image.Image:
    png = svg_to_bytes(svg, width=width, style_sheet=style, skip_system_fonts=True)
    return Image.open(io.BytesIO(png)).convert("RGBA")


def _framed(image: Image.Image, border: int, colour: str) -> Image.Image:
    return ImageOps.expand(ImageOps.expand(image, border, colour), 6, INK)


def _bands(pen: ImageDraw.ImageDraw, bill: ChampionBill) -> None:
    announcement = _one_line(bill.announcement.upper(), 64)
    draw_band(pen, 0, 116, announcement, ground=INK, ink=PAPER)
    name = _large(bill.name.upper(), 132, 66)
    draw_band(pen, _NAME_TOP, _TITLE_TOP, name, ground=INK, ink=PAPER)
    title = _large(the_belt(bill.belt.name).upper(), 60, 34)
    draw_band(pen, _TITLE_TOP, _REIGN_TOP, title, ground=GOLD, ink=INK)
    reign = []
    if bill.figures:
        reign += _one_line(" · ".join(bill.figures).upper(), 46)
    if bill.how_won:
        reign += _two_lines(bill.how_won, 30)
    draw_band(pen, _REIGN_TOP, _FOOT_TOP, reign, ground=PAPER, ink=INK)


def _foot(pen: ImageDraw.ImageDraw, campaign_name: str, dated: str) -> None:
    date = fitted(dated.upper(), 26, ROOM)
    name = fitted(campaign_name.upper(), 26, ROOM - date.width - 40)
    pen.rectangle((0, _FOOT_TOP, WIDTH, _HEIGHT), fill=INK)
    name.draw(pen, MARGIN, _HEIGHT - 20, PAPER)
    date.draw(pen, RIGHT - date.width, _HEIGHT - 20, PAPER)


def _large(words: str, largest: int, size_in_two_lines: int) -> list[BandLine]:
    """One line if that lets it be larger than two would."""
    if not fits(words, size_in_two_lines, ROOM):
        return _two_lines(words, size_in_two_lines)
    for size in range(largest, size_in_two_lines, -6):
        if fits(words, size, ROOM):
            return _one_line(words, size)
    return _one_line(words, size_in_two_lines)


def _one_line(words: str, size: int) -> list[BandLine]:
    return [(fitted(words, size, ROOM), size * _LINE_SPACING)]


def _two_lines(words: str, size: int) -> list[BandLine]:
    return [(line, size * _LINE_SPACING) for line in wrapped(words, size, ROOM, most=2)]
