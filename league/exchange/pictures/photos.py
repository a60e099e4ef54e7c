"""A phone's photo, made small and anonymous enough to keep in the database."""

import io
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING

from league.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 25 * 1024 * 1024
MOST_PIXELS = 100_000_000
PORTRAIT = (480, 480)
BELT_PICTURE = (720, 360)

# Pillow opens many more, some of them through outside programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_PAPER = "#f6efe0"
_TOO_MANY_PIXELS = "That picture has more than 100 megapixels. Choose a smaller one."


def small_jpeg(data: bytes, size: tuple[int, int]) -> bytes:
    """Upright and cropped to `size`. Only the pixels are kept, so no location or camera details."""
    from PIL import Image, UnidentifiedImageError
    from pillow_heif import register_heif_opener

    if len(data) > MOST_BYTES:
        raise Refusal("That file is larger than 25 MB. Choose a smaller photo.", field="photo")
    register_heif_opener()
    # Pillow warns about sizes below our limit, and about flawed details that we discard.
    warnings.filterwarnings("ignore", module="PIL")
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise Refusal(_TOO_MANY_PIXELS, field="photo")
            picture = _fitted(photo, size)
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS, field="photo") from None
    except UnidentifiedImageError:
        raise Refusal("That file is not a JPEG, PNG, WebP or HEIC picture.", field="photo") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Refusal("That picture is damaged or incomplete. Try it again.", field="photo") from error
    out = io.BytesIO()
    picture.save(out, "JPEG", quality=82, optimize=True)
    return out.getvalue()


def _fitted(photo: "Image", size: tuple[int, int]) -> "Image":
    from PIL import Image, ImageOps

    # A JPEG can be decoded at a fraction of its size, which is most of the work saved.
    photo.draft(None, (2 * max(size), 2 * max(size)))
    photo.load()
    # Broken EXIF raises almost anything, and is no reason to refuse the picture.
    with suppress(Exception):
        ImageOps.exif_transpose(photo, in_place=True)
    if photo.mode == "I;16":
        photo = photo.point(lambda level: level / 256).convert("L")
    if photo.has_transparency_data or photo.mode not in ("RGB", "L"):
        photo = photo.convert("RGBA")
    # Faces are usually above the middle.
    fitted = ImageOps.fit(photo, size, Image.Resampling.LANCZOS, centering=(0.5, 0.4)).convert("RGBA")
    picture = Image.new("RGB", size, _PAPER)
    picture.paste(fitted, mask=fitted)
    return picture
