"""A poster is drawn in one channel, and looks as it would in three."""

import io

import pytest
from PIL import Image, ImageChops, ImageColor, ImageDraw

from league.drawing.canvas import GOLD, INK, PAPER, RED, SOFT, WIDTH, Canvas
from league.drawing.lettering import fitted


@pytest.mark.parametrize(
    ("ink", "ground"),
    [(INK, PAPER), (SOFT, PAPER), (RED, PAPER), (PAPER, INK), (PAPER, RED), (INK, GOLD)],
)
def test_letters_have_their_colour_and_smooth_edges(ink, ground):
    line = fitted("Gorgeous Gideon won $80", 60, WIDTH)
    sheet = Canvas()
    sheet.box((0, 0, WIDTH, 100), ground)
    sheet.write(line, 20, 70, ink)
    sheet.y = 100
    drawn = Image.open(io.BytesIO(sheet.png())).convert("RGB")
    expected = Image.new("RGB", drawn.size, ground)
    line.draw(ImageDraw.Draw(expected), 20, 70, ink)

    commonest = [colour for _, colour in sorted(drawn.getcolors(), reverse=True)]
    assert commonest[:2] == [ImageColor.getrgb(ground), ImageColor.getrgb(ink)]
    assert max(most for _, most in ImageChops.difference(drawn, expected).getextrema()) <= 20
