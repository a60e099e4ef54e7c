"""Fitting users' words into a picture, whatever their length or alphabet."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_OSWALD = str(Path(__file__).resolve().parents[2] / "static" / "fonts" / "oswald-semibold.ttf")
# For the letters that Oswald lacks. Pillow looks for each in the system's font folders.
_SPARES = (
    *("DejaVuSansCondensed-Bold.ttf", "DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf"),
    *("NotoSansCJK-Bold.ttc", "DroidSansFallbackFull.ttf", "msyhbd.ttc", "malgunbd.ttf", "Arial Unicode.ttf"),
)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]+(?: +[\u0590-\u08ff]+)*")
_NO_SUCH_LETTER = "\U0010ffff"
_MOST_LETTERS_AN_EM = 8


@dataclass(frozen=True)
class Lettering:
    """One line, as runs of text that each have a font."""

    runs: list[tuple[str, ImageFont.FreeTypeFont]]

    @property
    def width(self) -> float:
        return sum(_length(text, font) for text, font in self.runs)

    def draw(self, pen: ImageDraw.ImageDraw, x: float, baseline: float, colour: str) -> None:
        for text, font in self.runs:
            stencil, left, top = _stencil(text, font)
            pen.bitmap((round(x) + left, round(baseline) + top), stencil, fill=colour)
            x += _length(text, font)


def fits(text: str, size: int, room: float) -> bool:
    return _lettered(_drawable(text), size).width <= room


def fitted(text: str, size: int, room: float, *, smallest: int | None = None) -> Lettering:
    """Shrinks the line to fit, and then cuts it short."""
    text = _drawable(text)
    line = _lettered(text, size)
    smallest = smallest or size * 2 // 3
    # Widths are not quite in proportion to size, so one step can fall a few pixels short.
    while line.width > room and size > smallest:
        size = max(int(size * room / line.width), smallest)
        line = _lettered(text, size)
    while line.width > room and len(text) > 1:
        text = text[: min(int(len(text) * room / line.width), len(text) - 1)].rstrip()
        line = _lettered(f"{text}…", size)
    return line


def wrapped(text: str, size: int, room: float, *, most: int, even: bool = False) -> list[Lettering]:
    """Broken between words, or within one that cannot be made to fit. The last line takes whatever is left.

    With `even`, that line is cut short instead of being shrunk.
    """
    # No more than the lines could hold, since measuring is slow.
    kept = _drawable(text)[: most * int(_MOST_LETTERS_AN_EM * room / size)]
    words = [piece for word in kept.split() for piece in _broken(word, size, room)]
    lines: list[Lettering] = []
    while words:
        taken = 1
        while taken < len(words) and _lettered(" ".join(words[: taken + 1]), size).width <= room:
            taken += 1
        if is_last := len(lines) == most - 1:
            taken = len(words)
        lines.append(fitted(" ".join(words[:taken]), size, room, smallest=size if even and is_last else None))
        words = words[taken:]
    return lines


def is_legible(text: str) -> bool:
    """Whether this machine's fonts have most of its letters."""
    letters = [letter for letter in text if letter.isalnum()]
    return 2 * sum(_font_for(letter) is not None for letter in letters) > len(letters)


def _broken(word: str, size: int, room: float) -> Iterator[str]:
    """Chinese and Japanese have no spaces to break at."""
    if _lettered(word, size * 2 // 3).width <= room:
        yield word
        return
    piece, width = "", 0.0
    for letter in word:
        width += (step := _lettered(letter, size).width)
        if width > room:
            yield piece
            piece, width = "", step
        piece += letter
    yield piece


def _drawable(text: str) -> str:
    """A letter that no font has becomes a question mark. A symbol, such as an emoji, is left out."""
    letters = (
        letter if _font_for(letter) else "?" if letter.isalnum() else ""
        for letter in unicodedata.normalize("NFC", " ".join(text.split()))
        if unicodedata.category(letter) != "Cf"
    )
    return " ".join("".join(letters).split()) or "?"


def _lettered(text: str, size: int) -> Lettering:
    runs: list[tuple[str, str]] = []
    for letter in text:
        # A space stays in its run, so that right-to-left words are laid out together.
        joins = runs and letter == " " and _has(runs[-1][1], letter)
        path = runs[-1][1] if joins else _font_for(letter) or _OSWALD
        # In Oswald each word is a run, since the same words come again and their shapes are kept.
        if runs and runs[-1][1] == path and not (path == _OSWALD and runs[-1][0].endswith(" ")):
            runs[-1] = (runs[-1][0] + letter, path)
        else:
            runs.append((letter, path))
    return Lettering([piece for run, path in runs for piece in _in_reading_order(run, _font(path, size))])


def _in_reading_order(run: str, font: ImageFont.FreeTypeFont) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    words = run.rstrip()
    space = run[len(words) :]
    if font.layout_engine == ImageFont.Layout.BASIC:
        # Without the optional Raqm library, Pillow draws everything from left to right.
        words = _RIGHT_TO_LEFT.sub(lambda found: found[0][::-1], words)
    return [(piece, font) for piece in (words, space) if piece]


@lru_cache(maxsize=4096)
def _length(text: str, font: ImageFont.FreeTypeFont) -> float:
    return font.getlength(text)


@lru_cache(maxsize=2048)
def _stencil(text: str, font: ImageFont.FreeTypeFont) -> tuple[Image.Image, int, int]:
    """Its shape, and how far that begins from the start of its baseline."""
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    stencil = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(stencil).text((-left, -top), text, fill=255, font=font, anchor="ls")
    return stencil, left, top


@lru_cache(maxsize=4096)
def _font_for(letter: str) -> str | None:
    return _OSWALD if _has(_OSWALD, letter) else next((p for p in _spares() if _has(p, letter)), None)


@cache
def _spares() -> list[str]:
    found = []
    for name in _SPARES:
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return found


@lru_cache(maxsize=4096)
def _has(path: str, letter: str) -> bool:
    """Pillow cannot list a font's letters, but draws the same mark for all that are missing."""
    font = ImageFont.truetype(path, 24, layout_engine=ImageFont.Layout.BASIC)
    drawn, missing = ((font.getlength(one), bytes(font.getmask(one))) for one in (letter, _NO_SUCH_LETTER))
    return drawn != missing


@lru_cache(maxsize=64)
def _font(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)
