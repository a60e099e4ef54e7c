"""Each kind's columns, and the other headings that people give them."""

import re
from itertools import zip_longest

from league.names import name_key
from league.refusal import Refusal

_TEXT = "text, effect, description, rules, card text, rules text"
_SPACES = "spaces, sticker spaces, slots"
_SKILLS = "skills, skill"

# The first column is the required one. Where a file has two headings for a column, the earlier here wins.
_HEADINGS = {
    "wrestlers": (
        "name, ring name, wrestler, wrestlers, wrestler name, names",
        "hometown, billed from, from, home",
        "height",
        "weight",
        _SKILLS,
        "ability, abilities",
        "persona, gimmick",
        "item, items",
        "ability_effects, ability effect",
        "persona_effects, persona effect",
        "item_effects, item effect",
        "biography, bio",
        "retired",
    ),
    "territories": (
        "name, territory, territories, territory name, names",
        "cities, city",
        f"{_TEXT}, business",
        _SPACES,
        "effects",
        "retired",
    ),
    "events": (
        "name, event, events, event name, names",
        "city, location",
        _SKILLS,
        "winner_dice, winners dice, winner",
        "loser_dice, losers dice, loser",
        "payout, pays, purse",
        _TEXT,
        _SPACES,
        "effects",
        "retired",
    ),
    "stickers": (
        "name, sticker, stickers, sticker name, names",
        "kind, type",
        _TEXT,
        "skill",
        "city",
        "dice",
        "cash, money",
        "effects",
        "retired",
    ),
    "plots": (
        "name, plot, plots, plot card, card, title, names",
        _TEXT,
        "copies, count, quantity, qty",
        "effects",
        "retired",
    ),
    "titles": (
        "champion, champions, wrestler, wrestlers, name, names, ring name, holder, title holder, winner, "
        "winners, team, tag team, wrestler name, champion name",
        "title, belt, championship",
        "date, date won, won, won on, date of win, start date, start, from, began, reign began, year",
        "event, show",
        "location, place, city, venue",
        "days, days held, length, reign length, duration",
        "defences, defenses, successful defenses, successful defences, title defenses, title defences",
        "notes, note, comments, comment, remarks",
        "reign, reigns, times, reign no, reign number",
        "number, #, no, order, overall",
    ),
}
KINDS = tuple(_HEADINGS)
COLUMNS = {kind: [column.partition(",")[0] for column in columns] for kind, columns in _HEADINGS.items()}
# These may be spread over several columns, as in `Skill 1` and `Skill 2`.
LISTS = ("skills", "cities", "notes")


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", name_key(heading)) or heading.strip(" :")


_MEANINGS = {
    kind: {
        _bare(heading): (column.partition(",")[0], rank)
        for column in columns
        for rank, heading in enumerate(column.split(", "))
    }
    for kind, columns in _HEADINGS.items()
}


def check_kind(kind: str) -> None:
    if kind not in KINDS:
        raise Refusal(f"There is no kind of spreadsheet called {kind}. There are: {', '.join(KINDS)}.")


def match_columns(cells: list[str], kind: str) -> dict[str, list[int]]:
    """Where each column is, if this row is the header."""
    found: dict[str, list[tuple[int, int]]] = {}
    for index, cell in enumerate(cells):
        if meaning := _meaning(cell, kind):
            found.setdefault(meaning[0], []).append((meaning[1], index))
    return {
        column: [index for rank, index in places if column in LISTS or rank == min(places)[0]]
        for column, places in found.items()
    }


def joined_header(upper: list[str], lower: list[str], kind: str) -> list[str] | None:
    """One header from two rows, where group headings such as “Reign statistics” stand over the real ones."""
    below = match_columns(lower, kind)
    if len(below) < 3 or COLUMNS[kind][0] in below:
        return None
    if not lower[0].strip():
        return [low if low.strip() else up for up, low in zip_longest(upper, lower, fillvalue="")]
    # Copied from a web page, the lower row has no empty cells to line it up: it replaces the groups.
    known = [_meaning(cell, kind) is not None for cell in upper]
    if all(known):
        return None
    start = known.index(False)
    end = [*known, True].index(True, start)
    return [*upper[:start], *filter(str.strip, lower), *upper[end:]]


def _meaning(heading: str, kind: str) -> tuple[str, int] | None:
    if len(heading) > 80:
        return None
    meanings = _MEANINGS[kind]
    plain = _bare(re.sub(r"\(.*?\)|\[.*?\]", "", heading, flags=re.DOTALL))
    if meaning := meanings.get(_bare(heading)) or meanings.get(plain):
        return meaning
    numbered = meanings.get(plain.rstrip("0123456789"))
    return numbered if numbered and numbered[0] in LISTS else None
