"""A wrestler's own mask, drawn from their name, for when there is no photo.

Shapes are drawn for the right half of a face centred on x = 0, and mirrored.
"""

import hashlib
import random

from league.names import name_key

_INK = "#1b1714"
# No yellow: gold is for belts only.
_DEEP = ("#b8231b", "#1f4a7c", "#1d6b4f", "#5b2d82", "#3d5266", "#0f6674", "#8a1c4a", "#c4501b")
_BRIGHT = ("#f6efe0", "#c9ced6", "#f08fb0", "#7fd1e0", "#f2865e", "#9bd48f")
_SKINS = ("#f0c7a4", "#dba67b", "#b97c50", "#8d5a38", "#63402a")

_HEAD = "M0 11C20 11 32 25 32 47C32 61 29 74 22 85C16 94 9 99 0 99S-16 94-22 85C-29 74-32 61-32 47C-32 25-20 11 0 11Z"
_PANELS = (
    "",
    "M0 5H9L5 44 0 52Z",
    "M13 8 40 20V48L24 38Z",
    "M0 62 36 48V100H0Z",
    "M0 5H36V24L0 44Z",
    "M4 5H9L7 40 4 44ZM15 5H21L14 38 11 40Z",
    "M36 36C22 46 24 72 10 102H40Z",
    "M0 5H40V40L27 28 21 38 13 26 7 37 0 25Z",
    "M0 42 40 32V66L0 62Z",
)
_EYES = (
    "M2 52C6 42 18 42 29 31C31 48 27 62 15 62C8 62 3 58 2 52Z",
    "M1 51 12 39 14 43 22 32 23 40 31 35 27 57 15 63Z",
    "M2 51C2 36 28 36 28 51C28 60 22 62 21 72C17 62 2 64 2 51Z",
    "M0 49C9 44 18 39 17 22C28 30 30 44 26 55C22 64 8 63 0 56Z",
    "M1 52 15 37 31 47 17 66Z",
    "M0 48 31 37 27 45 32 46 26 52 30 55 22 62H9L0 55Z",
    "M2 52C4 38 26 36 28 48C29 56 24 60 27 70L20 63 17 72 13 62C6 62 2 58 2 52Z",
)
_MOUTHS = (
    "M0 70H12L24 76 12 100H0Z",
    "M0 65 18 74 13 89 0 96Z",
    "M0 69C8 69 14 69 22 64C21 82 12 94 0 94Z",
    "M0 67 7 70 18 68 15 79 18 86 9 88 5 97 0 92Z",
)
_CRESTS = (
    "M0 16 3 24H11L5 29 7 37 0 32Z",
    "M0 15 8 27 0 40Z",
    "M0 14 3 21 2 29 6 27 9 18 10 31 3 34V39H0Z",
    "M0 13C1 19 5 21 4 27L8 22C11 32 6 38 0 39Z",
    "M0 19 4 26 10 20 8 34H0Z",
    "M0 24 11 17V23L0 30ZM0 33 9 27V32L0 39Z",
    "M0 20A8 8 0 0 1 0 36V32A4 4 0 0 0 0 24Z",
)
_HORNS = (
    "",
    "",
    "",
    "M18 20C27 19 33 13 34 4C42 16 38 28 29 34Z",
    "M14 15 32 6 31 32Z",
    "M28 38 44 22 41 35 46 35 39 46 42 48 30 58Z",
)


def mask_seed(name: str) -> int:
    """The same for every spelling of a name that counts as that name."""
    return int.from_bytes(hashlib.sha256(name_key(name).encode()).digest()[:5])


def mask_svg(seed: int) -> str:
    """A head and shoulders, in colours and shapes that the seed picks."""
    pick = random.Random(seed)
    deep, other_deep = pick.sample(_DEEP, 2)
    bright, other_bright = pick.sample(_BRIGHT, 2)
    skin = pick.choice(_SKINS)
    if pick.random() < 0.7:
        cloth, panel, trim, backdrop = deep, other_deep, bright, other_bright
    else:
        cloth, panel, trim, backdrop = bright, other_bright, deep, other_deep
    rays = "".join(
        f'<path d="M0 55-12-40H12Z" transform="rotate({turn} 0 55)"/>' for turn in range(0, 360, 30)
    )
    shoulders = "M-58 122C-54 106-34 106-21 96V80H21V96C34 106 54 106 58 122Z"
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-60 0 120 120" width="480" height="480">'
        f'<clipPath id="head"><path d="{_HEAD}"/></clipPath>'
        f'<rect x="-60" width="120" height="120" fill="{backdrop}"/>'
        f'<g fill="{_INK}" fill-opacity=".12">{rays}</g>'
        f'<g stroke="{_INK}" stroke-width="1.6" stroke-linejoin="round" stroke-linecap="round">'
        f'<path d="{shoulders}" fill="{skin}"/>'
        f"{_mirrored('M24 99 35 105 29 122H16Z', cloth)}{_mirrored(pick.choice(_HORNS), trim)}"
        f'<path d="M-21 80V99Q0 113 21 99V80Z" fill="{panel}"/><path d="{_HEAD}" fill="{cloth}"/>'
        f'<g clip-path="url(#head)" stroke="none">{_mirrored(pick.choice(_PANELS), panel)}'
        f"{_outlined(pick.choice(_EYES), trim)}{_outlined(pick.choice(_MOUTHS), trim)}"
        f"{_outlined(pick.choice(_CRESTS), trim)}"
        f'<path d="M14 8C32 36 28 76 4 102H40V8Z" fill="{_INK}" fill-opacity=".13"/></g>'
        f'<path d="{_HEAD}" fill="none" stroke-width="2"/>'
        f'<g stroke-width="1.2">{_mirrored("M7 53Q13 48 23 47Q22 57 14 57Q9 57 7 53Z", "#fff")}'
        f'<path d="M-10 79Q0 70 10 79Q9 88 0 88T-10 79Z" fill="{skin}"/>'
        f'<path d="M-5 81Q0 {pick.choice((78, 81, 84))} 5 81M-4 65 0 67 4 65" fill="none"/></g>'
        f'<g fill="{_INK}" stroke="none"><circle cx="14" cy="52.5" r="2.9"/><circle cx="-14" cy="52.5" r="2.9"/></g>'
        "</g></svg>"
    )


def _mirrored(half: str, colour: str) -> str:
    if not half:
        return ""
    return f'<g fill="{colour}"><path d="{half}"/><path d="{half}" transform="scale(-1 1)"/></g>'


def _outlined(half: str, colour: str) -> str:
    """The outline goes underneath, so that no line runs down the seam between the halves."""
    shape = _mirrored(half, colour)
    return (
        f'<g stroke="{_INK}" stroke-width="2.4">{shape}</g><g stroke="{colour}" stroke-width=".4">{shape}</g>'
    )
