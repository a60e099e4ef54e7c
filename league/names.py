"""When two spellings mean the same name, skill or city."""

import re
import unicodedata
from functools import lru_cache

_LOOKALIKES = str.maketrans({"’": "'", "‘": "'", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_ACCENTS = re.compile("[\u0300-\u036f\u200b\ufeff]")
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")


def storable(text: str) -> str:
    """Without the control characters that a database or a spreadsheet would refuse."""
    return _UNSTORABLE.sub("", text).replace("\r\n", "\n").strip()


def tidy(text: str) -> str:
    """One line, with single spaces."""
    return " ".join(storable(text).split())


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, accents or spacing."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    return tidy(bare.casefold().translate(_LOOKALIKES))


def same_city(one: str, other: str) -> bool:
    """`Memphis, TN` is `Memphis`, but `Portland, OR` is not `Portland, ME`."""
    (town, region), (other_town, other_region) = _town_and_region(one), _town_and_region(other)
    return bool(town) and town == other_town and (not region or not other_region or region == other_region)


def _town_and_region(city: str) -> tuple[str, str]:
    town, _, region = name_key(city).partition(",")
    return town.strip(), region.replace(".", "").strip()


def split_list(text: str, *, known_cities: tuple[str, ...] | None = None) -> list[str]:
    """A typed list, without repeats. Pass `known_cities` for cities, whose names may hold a comma."""
    if known_cities is None:
        parts = re.split(r"[;|/\r\n,]", text)
    elif re.search(r"[;|/\r\n]", text.strip()):
        parts = re.split(r"[;|/\r\n]", text)
    else:
        parts = _split_cities_on_commas(text, {name_key(city).replace(", ", ",") for city in known_cities})
    unique: dict[str, str] = {}
    for part in filter(None, map(tidy, parts)):
        unique.setdefault(name_key(part), part)
    return list(unique.values())


def _split_cities_on_commas(text: str, known: set[str]) -> list[str]:
    pieces = [piece for piece in map(tidy, text.split(",")) if piece]
    cities: list[str] = []
    while pieces:
        sizes = range(min(len(pieces), 4), 1, -1)
        size = next((n for n in sizes if name_key(",".join(pieces[:n])) in known), 1)
        city, pieces = ", ".join(pieces[:size]), pieces[size:]
        if cities and re.fullmatch(r"[A-Za-z]\.?[A-Za-z]\.?", city):
            cities[-1] += f", {city}"
        else:
            cities.append(city)
    return cities
