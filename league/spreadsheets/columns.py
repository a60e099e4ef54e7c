"""Each kind's columns, and the other headings that people give them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from league.names import name_key
from league.phrases import listed
from league.refusal import Refusal

_TEXT = "text, effect, description, rules, card text, rules text"
_SPACES = "spaces, sticker spaces, slots"
_SKILLS = "skills, skill"

# The first column is the required one. Where a file has two headings for a column, the earlier here wins.
_HEADINGS = {
    "wrestlers": (
        "name, ring name, wrestler, wrestlers, wrestler name, names, superstar, superstars, worker, workers"
        ", talent, performer, fighter, character, competitor",
        "hometown, billed from, from, home, location, city, home city, origin, residence, birthplace",
        "height, billed height, ht",
        "weight, billed weight, wt",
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
        "winners, team, tag team, wrestler name, champion name, new champion, champ, holders, title holders, "
        "won by, held by, superstar, superstars",
        "title, belt, championship",
        "date, date won, won, won on, date of win, start date, start, from, began, reign began, year, "
        "since, started, reign start, date started, win date, year won, date of victory, crowned, started at",
        "end, date lost, lost, lost on, end date, ended, date ended, reign end, reign ended, until, to, "
        "date of loss, loss date, year lost, lost at, ended at",
        "event, show, event won, won at, won event",
        "location, place, city, venue, location won",
        "days, days held, length, reign length, duration, reign days, days as champion",
        "defences, defenses, successful defenses, successful defences, title defenses, title defences",
        "notes, note, comments, comment, remarks",
        "reign, reigns, times, reign no, reign number, title reigns",
        "number, #, no, order, overall",
    ),
    "matches": (
        "date, day, played, played on, date played, match date, night date, session date, when",
        "winner, winning wrestler, winner wrestler, won by, victor, winners, won",
        "loser, losing wrestler, loser wrestler, defeated, beat, opponent, losers, lost",
        "winner_player, winners player, winning player, winner manager, winners manager, winning manager, "
        "winner owner, winners owner",
        "loser_player, losers player, losing player, loser manager, losers manager, losing manager, "
        "loser owner, losers owner, opponent player, opponents player",
        "round, rd, round no, round number",
        "event, event card, show",
        "winner_purse, winners purse, winning purse, winner paid, winner pay, winner payout, winners payout, "
        "winner cash, winners cash, winner money, winners money, winner earnings, winners earnings",
        "loser_purse, losers purse, losing purse, loser paid, loser pay, loser payout, losers payout, "
        "loser cash, losers cash, loser money, losers money, loser earnings, losers earnings",
        "dice, dice count, dice rolled, total dice",
        "title, titles, belt, belts, championship, championships, title at stake, belt at stake, title won, "
        "title on the line, belt on the line, title match",
        "notes, note, comments, comment, remarks",
        "night, table",
        "no_contest, draw",
    ),
}
KINDS = tuple(_HEADINGS)
COLUMNS = {kind: [column.partition(",")[0] for column in columns] for kind, columns in _HEADINGS.items()}
# How many of a kind's first columns are required, where that is more than one.
_REQUIRED_COUNT: dict[str, int] = {"matches": 5}
# These head the first column only in a file where nothing else does.
_STAND_INS = {
    "wrestlers": ("gimmick", "gimmicks", "roster", "persona"),
    "titles": ("gimmick", "worker"),
    "matches": ("night", "gamenight"),
}
_NOT_READ = ("", "-", "none", "skip", "ignore")
# These may be spread over several columns, as in `Skill 1` and `Skill 2`.
LISTS = ("skills", "cities", "notes")


@dataclass(frozen=True)
class Choices:
    """What a person says that a file's columns are. A blank leaves a column out."""

    by_heading: Mapping[str, str] = field(default_factory=dict)
    # From 1.
    by_position: Mapping[int, str] = field(default_factory=dict)
    # None leaves it to be worked out.
    has_header: bool | None = None

    def column_for(self, index: int, heading: str) -> str | None:
        named = (column for text, column in self.by_heading.items() if _bare(text) == _bare(heading[:80]))
        return self.by_position.get(index + 1, next(named, None))

    def absent_from(self, header: list[str]) -> list[str]:
        there = {_bare(heading[:80]) for heading in header}
        return [
            *(text for text in self.by_heading if _bare(text) not in there),
            *(str(position) for position in self.by_position if not 0 < position <= len(header)),
        ]


class Likeness(NamedTuple):
    """How much like a header a row is. A greater one is more so."""

    # It has the column that names each row.
    is_header: bool = False
    columns: int = 0
    # A title such as “Wrestlers” could pass for a header, so the proper heading breaks a tie.
    is_proper: bool = False
    is_usual: bool = False


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", name_key(heading)) or heading.strip(" :")


def _in_any_order(heading: str) -> str:
    """The same for `Date won`, `won_date` and `wonDate`, and for `Event` and `Name of the event`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading)
    words = re.findall(r"\w+", re.sub(r"^(?:number|no\.?|#) of |'s\b", "", name_key(spaced)))
    return " ".join(sorted(word for word in words if word not in ("name", "names", "of", "the")))


_MEANINGS, _LOOSE_MEANINGS = (
    {
        kind: {
            key: (column.partition(",")[0], rank + handicap)
            for column in columns
            for rank, heading in reversed(list(enumerate(column.split(", "))))
            if (key := spelling(heading))
        }
        for kind, columns in _HEADINGS.items()
    }
    for spelling, handicap in ((_bare, 0), (_in_any_order, 100))
)


def check_kind(kind: str) -> None:
    if kind not in KINDS:
        raise Refusal(f"There is no kind of spreadsheet called {kind}. There are: {', '.join(KINDS)}.")


def required_columns(kind: str) -> list[str]:
    return COLUMNS[kind][: _REQUIRED_COUNT.get(kind, 1)]


def read_choices(typed: Iterable[str], kind: str) -> Choices:
    """Each is `HEADING=FIELD`, or has a column's number in place of its heading."""
    by_heading, by_position = {}, {}
    for choice in typed:
        heading, _, wanted = (part.strip() for part in choice.rpartition("="))
        if not heading:
            raise Refusal(
                f"“{choice}” does not name a column. Write HEADING=FIELD, such as Who={COLUMNS[kind][0]}."
            )
        meaning = ("", 0) if wanted.casefold() in _NOT_READ else _meaning(wanted, kind)
        if meaning is None:
            raise Refusal(
                f"There is no field called “{wanted}”. Those of {kind} are {listed(COLUMNS[kind])}; "
                "“none” leaves a column out."
            )
        if re.fullmatch("[0-9]{1,3}", heading):
            by_position[int(heading)] = meaning[0]
        else:
            by_heading[heading] = meaning[0]
    return Choices(by_heading, by_position)


def likeness(cells: list[str], kind: str, choices: Choices | None = None) -> Likeness:
    # A choice by position would make a header of any row.
    places = match_columns(cells, kind, choices and Choices(choices.by_heading))
    names = [cells[index] for index in places.get(COLUMNS[kind][0], ())]
    return Likeness(
        is_header=bool(names),
        columns=len(places),
        is_proper=any(name_key(name).strip(" :") == COLUMNS[kind][0] for name in names),
        is_usual=any(_bare(name) not in _STAND_INS.get(kind, ()) for name in names),
    )


def match_columns(cells: list[str], kind: str, choices: Choices | None = None) -> dict[str, list[int]]:
    """Where each column is, if this row is the header."""
    chosen = {index: choices.column_for(index, cell) if choices else None for index, cell in enumerate(cells)}
    meanings = {
        index: _meaning(cell, kind) if chosen[index] is None else (chosen[index] or "", -1)
        for index, cell in enumerate(cells)
    }
    if not any(meaning and meaning[0] == COLUMNS[kind][0] for meaning in meanings.values()):
        free = (index for index in chosen if chosen[index] is None)
        for index in [index for index in free if _bare(cells[index][:80]) in _STAND_INS.get(kind, ())][:1]:
            meanings[index] = COLUMNS[kind][0], 0
    found: dict[str, list[tuple[int, int]]] = {}
    for index, meaning in meanings.items():
        if meaning and meaning[0]:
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
    if kind == "matches":
        # “Winner $” is not the winner.
        heading = re.sub(r"(?i)^((?:winner|loser)(?:['’]s)?) ?\(?[$€£]\)?$", r"\1 purse", heading.strip())
    words = re.sub(r"\(.*?\)|\[.*?\]|<.*?>", "", heading, flags=re.DOTALL)
    plain = _bare(words)
    if (
        meaning := meanings.get(_bare(heading))
        or meanings.get(plain)
        or _LOOSE_MEANINGS[kind].get(_in_any_order(words))
    ):
        return meaning
    numbered = meanings.get(plain.rstrip("0123456789"))
    return numbered if numbered and numbered[0] in LISTS else None
