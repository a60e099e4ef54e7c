"""When two spellings mean the same name, skill or city."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_LOOKALIKES = str.maketrans({"’": "'", "‘": "'", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_QUOTES = str.maketrans(dict.fromkeys("“”„‟«»″", '"'))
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


def match_key(name: str) -> str:
    """As `name_key`, but with curly quotation marks equal to straight ones.

    `name_key` is stored, so it cannot change.
    """
    return name_key(name.translate(_QUOTES))


def each_once(names: Iterable[str]) -> list[str]:
    """In its first spelling."""
    unique: dict[str, str] = {}
    for name in names:
        unique.setdefault(name_key(name), name)
    return list(unique.values())


def counting_order(name: str) -> list[str | int]:
    """Sorts `night 2` before `night 10`."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def same_city(one: str, other: str) -> bool:
    """`Memphis, TN` is `Memphis`, but `Portland, OR` is not `Portland, ME`."""
    (town, region), (other_town, other_region) = _town_and_region(one), _town_and_region(other)
    regions_agree = not region or not other_region or region == other_region
    return bool(town) and town == other_town and regions_agree


@lru_cache(maxsize=4096)
def _town_and_region(city: str) -> tuple[str, str]:
    town, _, region = name_key(city).partition(",")
    return town.strip(), region.replace(".", "").strip()


def split_list(text: str, *, known_cities: Iterable[str] | None = None) -> list[str]:
    """A typed list, without repeats. Pass `known_cities` for cities, which may hold commas."""
    if known_cities is None:
        parts = re.split(r"[;|/\r\n,]", text)
    elif re.search(r"[;|/\r\n]", text.strip()):
        parts = re.split(r"[;|/\r\n]", text)
    else:
        parts = _split_cities_on_commas(text, _city_keys(frozenset(known_cities)))
    return each_once(filter(None, map(tidy, parts)))


@lru_cache(maxsize=4)
def _city_keys(cities: frozenset[str]) -> set[str]:
    return {name_key(city).replace(", ", ",") for city in cities}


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


class NearNames:
    """Finds a name that is one slip away from another.

    A slip is a letter, punctuation, a `The` or `Title`, or the order of the words. Each name
    is filed under every way of dropping one letter, so a look-up costs the same among 20,000.
    """

    _LONGEST = 40
    _FILLER = ("the", "title", "belt", "championship")
    _NUMBER = re.compile(r"\d+|[ivx]+|jr|sr")

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._filed: dict[str, str] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for spelling in self._spellings(name):
            self._filed.setdefault(spelling, name)

    def near(self, name: str) -> str | None:
        """A filed name that is nearly this one, but not the same."""
        for spelling in self._spellings(name):
            other = self._filed.get(spelling)
            if other and name_key(other) != name_key(name):
                return other
        return None

    def _spellings(self, name: str) -> list[str]:
        words = [word for word in re.findall(r"\d+|[^\W\d]+", name_key(name)) if word not in self._FILLER]
        # Invader I and Invader II are two wrestlers, so numbers have to agree exactly.
        numbers = " ".join(word for word in words if self._NUMBER.fullmatch(word))
        words = [word for word in words if not self._NUMBER.fullmatch(word)]
        letters = "".join(words)
        spellings = [letters, "".join(sorted(words))]
        if 4 <= len(letters) <= self._LONGEST:
            spellings += [letters[:at] + letters[at + 1 :] for at in range(len(letters))]
        return [f"{spelling}/{numbers}" for spelling in spellings if spelling]
