"""A phone's photo, made small and anonymous enough to keep in the database."""

import io
import math
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from league.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 40 * 1024 * 1024
MOST_PIXELS = 120_000_000
PORTRAIT = (480, 480)
BELT_PICTURE = (720, 360)

# Pillow opens many more, some of them through outside programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_PAPER = "#f6efe0"
_TOO_MANY_PIXELS = "That picture has more than 120 megapixels. Choose a smaller one."
_LONGEST_SIDE = 65_535
# For the decoder and two copies of the file, so that the whole server stays under 400 MB.
_MOST_MEMORY = 270_000_000
_WORKING_PIXELS = 4_000_000
_BAND_ROWS = 16
_ORIENTATION = 0x0112

_one_at_a_time = threading.Lock()


def small_jpeg(data: bytes, size: tuple[int, int]) -> bytes:
    """Upright and cropped to `size`. Only the pixels are kept, so no location or camera details."""
    from PIL import Image, UnidentifiedImageError
    from pillow_heif import register_heif_opener

    if len(data) > MOST_BYTES:
        raise Refusal("That file is larger than 40 MB. Choose a smaller photo.", field="photo")
    register_heif_opener()
    # Pillow warns about sizes below our limit, and about flawed details that we discard.
    warnings.filterwarnings("ignore", module="PIL")
    try:
        with _one_at_a_time, Image.open(io.BytesIO(data), formats=_FORMATS) as photo:
            _check_size(*photo.size)
            picture = _fitted(_shrunk(photo, data, size), size)
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS, field="photo") from None
    except UnidentifiedImageError:
        raise Refusal("That file is not a JPEG, PNG, WebP or HEIC picture.", field="photo") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Refusal("That picture is damaged or incomplete. Try it again.", field="photo") from error
    out = io.BytesIO()
    picture.save(out, "JPEG", quality=82, optimize=True)
    return out.getvalue()


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise Refusal(_TOO_MANY_PIXELS, field="photo")
    for side, which_way in ((width, "wide"), (height, "high")):
        if side > _LONGEST_SIDE:
            raise Refusal(
                f"That picture is {side:,} pixels {which_way}, and a side can be at most "
                f"{_LONGEST_SIDE:,}. Crop it, or make it smaller.",
                field="photo",
            )


def _shrunk(photo: "Image", data: bytes, size: tuple[int, int]) -> "Image":
    """To a few megapixels, a band at a time, so that no second copy is made at full size."""
    from PIL import Image

    whole = photo.width * photo.height
    # A JPEG can be decoded at a fraction of its size, which is most of the work saved.
    if photo.format != "HEIF":
        photo.draft(None, (2 * max(size), 2 * max(size)))
    if 2 * len(data) + _memory_needed(photo, data, whole) > _MOST_MEMORY:
        raise Refusal(
            f"That picture is too large to read ({whole / 1e6:.0f} megapixels). "
            "Make it smaller, or save it as an ordinary JPEG.",
            field="photo",
        )
    (width, height), band = _decoded(photo, data)
    factor = math.ceil(math.sqrt(width * height / _WORKING_PIXELS))
    small = Image.new("RGBA", (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, _BAND_ROWS * factor):
        rows = band(top, min(top + _BAND_ROWS * factor, height))
        if rows.mode == "I;16":
            rows = rows.point(lambda level: level / 256).convert("L")
        small.paste(rows.convert("RGBA").reduce(factor), (0, top // factor))
    # Broken EXIF raises almost anything, and is no reason to refuse the picture.
    with suppress(Exception):
        small.getexif()[_ORIENTATION] = photo.getexif()[_ORIENTATION]
    return small


def _memory_needed(photo: Any, data: bytes, whole: int) -> float:
    """In bytes, as measured for each decoder. `whole` is its pixels before any draft."""
    pixels: int = photo.width * photo.height
    if photo.format == "WEBP":
        return 20 * pixels + len(data)
    if photo.format == "HEIF":
        extras = (photo.info["bit_depth"] > 8, photo.info.get("chroma") != 420, photo.mode != "RGB")
        return (5, 10, 20, 21)[sum(extras)] * pixels
    decoded = pixels * (1 if photo.mode in ("1", "L", "P") else 4)
    if photo.format == "PNG":
        return decoded * (2 if photo.is_animated else 1)
    # A JPEG in several scans is held whole, at two bytes a sample, however small it is decoded.
    scan_header = data[: photo.fp.tell()][-8 - 2 * photo.layers :]
    if "progressive" in photo.info or not scan_header.startswith(b"\xff\xda"):
        samples = [across * down for _, across, down, _ in photo.layer]
        return decoded + 2 * whole * float(sum(samples) / max(*samples, 1))
    return decoded


def _decoded(photo: "Image", data: bytes) -> tuple[tuple[int, int], Callable[[int, int], "Image"]]:
    """Its size, and a way to get its rows from one to before another."""
    from PIL.Image import frombytes
    from pillow_heif import open_heif

    if photo.format != "HEIF":
        photo.load()
        return photo.size, lambda top, bottom: photo.crop((0, top, photo.width, bottom))
    # Loading it through Pillow would copy every pixel.
    heif = open_heif(io.BytesIO(data), remove_stride=False)
    pixels = memoryview(heif.data)

    def band(top: int, bottom: int) -> "Image":
        rows = bytes(pixels[top * heif.stride : bottom * heif.stride])
        return frombytes(heif.mode, (heif.size[0], bottom - top), rows, "raw", heif.mode, heif.stride)

    return heif.size, band


def _fitted(photo: "Image", size: tuple[int, int]) -> "Image":
    from PIL import Image, ImageOps

    with suppress(Exception):
        ImageOps.exif_transpose(photo, in_place=True)
    # Faces are usually above the middle.
    fitted = ImageOps.fit(photo, size, Image.Resampling.LANCZOS, centering=(0.5, 0.4))
    picture = Image.new("RGB", size, _PAPER)
    picture.paste(fitted, mask=fitted)
    return picture
