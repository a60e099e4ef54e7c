"""Fitting users' words into a picture, whatever their length or alphabet."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_OSWALD = str(Path(__file__).resolve().parents[1] / "static" / "fonts" / "oswald-semibold.ttf")
# For the letters that Oswald lacks. Pillow looks for each in the system's font folders.
_SPARES = (
    "DejaVuSansCondensed-Bold.ttf",
    "DejaVuSans-Bold.ttf",
    "arialbd.ttf",
    "Arial Bold.ttf",
    "NotoSansCJK-Bold.ttc",
    "DroidSansFallbackFull.ttf",
    "msyhbd.ttc",
    "malgunbd.ttf",
    "Arial Unicode.ttf",
)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]+(?: +[\u0590-\u08ff]+)*")
_NO_SUCH_LETTER = "\U0010ffff"
_MOST_LETTERS_AN_EM = 8

# A colour, or in a picture of one channel, a shade.
Ink = str | int


@dataclass(frozen=True)
class Lettering:
    """One line, as runs of text that each have a font."""

    runs: list[tuple[str, ImageFont.FreeTypeFont]]

    @property
    def width(self) -> float:
        return sum(_length(text, font) for text, font in self.runs)

    def draw(self, pen: ImageDraw.ImageDraw, x: float, baseline: float, colour: Ink) -> None:
        for text, font in self.runs:
            stencil, left, top = _stencil(text, font)
            pen.bitmap((round(x) + left, round(baseline) + top), stencil, fill=colour)
            x += _length(text, font)


def fits(text: str, size: int, room: float) -> bool:
    """Whether it goes on one line at that size."""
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
        letters = min(int(len(text) * room / line.width), len(text) - 1)
        text = text[:letters].rstrip()
        line = _lettered(f"{text}…", size)
    return line


def wrapped(text: str, size: int, room: float, *, most: int, even: bool = False) -> list[Lettering]:
    """Breaks it into lines between words, or within one that cannot be made to fit.

    The last line takes whatever is left. With `even`, it is cut short and not shrunk.
    """
    # No more than the lines could hold, since measuring is slow.
    kept = _drawable(text)[: most * int(_MOST_LETTERS_AN_EM * room / size)]
    words: list[str] = []
    for word in kept.split():
        words += _broken(word, size, room)
    lines: list[Lettering] = []
    while words:
        is_last = len(lines) == most - 1
        taken = len(words) if is_last else _words_that_fit(words, size, room)
        smallest = size if even and is_last else None
        lines.append(fitted(" ".join(words[:taken]), size, room, smallest=smallest))
        words = words[taken:]
    return lines


def is_legible(text: str) -> bool:
    """Whether this machine's fonts have most of its letters."""
    letters = [letter for letter in text if letter.isalnum()]
    return 2 * sum(_font_for(letter) is not None for letter in letters) > len(letters)


def _words_that_fit(words: list[str], size: int, room: float) -> int:
    """How many of the first go on one line. It is at least one."""
    for count in range(2, len(words) + 1):
        if _lettered(" ".join(words[:count]), size).width > room:
            return count - 1
    return len(words)


def _broken(word: str, size: int, room: float) -> Iterator[str]:
    """Chinese and Japanese have no spaces to break at."""
    if _lettered(word, size * 2 // 3).width <= room:
        yield word
        return
    piece, width = "", 0.0
    for letter in word:
        step = _lettered(letter, size).width
        width += step
        if width > room:
            yield piece
            piece, width = "", step
        piece += letter
    yield piece


def _drawable(text: str) -> str:
    """A letter that no font has becomes `?`. A symbol, such as an emoji, is left out."""
    kept = []
    for letter in unicodedata.normalize("NFC", " ".join(text.split())):
        if unicodedata.category(letter) == "Cf":
            continue
        if _font_for(letter):
            kept.append(letter)
        elif letter.isalnum():
            kept.append("?")
    return " ".join("".join(kept).split()) or "?"


def _lettered(text: str, size: int) -> Lettering:
    pieces = []
    for run, path in _runs(text):
        pieces += _in_reading_order(run, _font(path, size))
    return Lettering(pieces)


def _runs(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of it that one font draws, with that font's path."""
    run, path = "", _OSWALD
    for letter in text:
        # A space stays in its run, so that right-to-left words are laid out together.
        stays = letter == " " and _has(path, letter)
        wanted = path if stays else _font_for(letter) or _OSWALD
        # In Oswald each word is a run, since words come again and their shapes are cached.
        ends_a_word = path == _OSWALD and run.endswith(" ")
        if run and (wanted != path or ends_a_word):
            yield run, path
            run = ""
        run += letter
        path = wanted
    if run:
        yield run, path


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
    if _has(_OSWALD, letter):
        return _OSWALD
    return next((path for path in _spares() if _has(path, letter)), None)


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
    font = _font(path, 24, ImageFont.Layout.BASIC)

    def shape(one: str) -> tuple[float, bytes]:
        return font.getlength(one), bytes(font.getmask(one))

    return shape(letter) != shape(_NO_SUCH_LETTER)


@lru_cache(maxsize=64)
def _font(path: str, size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=layout)
