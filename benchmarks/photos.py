"""The largest photos of each kind."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image
from pillow_heif import register_heif_opener

# Format, mode, megapixels, grain and options. All but the last two are near their kind's limit.
_KINDS: dict[str, tuple[str, str, int, int, dict[str, Any]]] = {
    "phone JPEG": ("JPEG", "RGB", 108, 3000, {"quality": 75}),
    "progressive JPEG": ("JPEG", "RGB", 80, 40, {"progressive": True}),
    "PNG with transparency": ("PNG", "RGBA", 60, 40, {"compress_level": 1}),
    "WebP": ("WEBP", "RGBA", 13, 40, {"lossless": True, "method": 0}),
    "phone HEIC": ("HEIF", "RGB", 50, 40, {"enc_params": {"preset": "ultrafast"}}),
    "a larger progressive JPEG": ("JPEG", "RGB", 108, 40, {"progressive": True}),
    "a larger PNG": ("PNG", "RGBA", 100, 40, {"compress_level": 1}),
}


def made_in(folder: Path) -> Iterator[tuple[str, Path]]:
    register_heif_opener()
    for kind, (format_, mode, megapixels, grain, options) in _KINDS.items():
        unit = int((megapixels * 1e6 / 12) ** 0.5) // 2 * 2
        noise = Image.effect_noise((grain, grain), 60).convert(mode)
        noise.resize((4 * unit, 3 * unit)).save(path := folder / kind, format_, **options)
        yield f"{kind}, {megapixels} MP, {path.stat().st_size / 2**20:.0f} MB", path
