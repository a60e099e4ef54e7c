"""Each kind's columns, and the other headings that people give them."""

import re
from collections.abc import Callable, Mapping
from functools import cache

from league.names import name_key
from league.phrases import listed
from league.refusal import Refusal
from league.spreadsheets.questions import Answers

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
        "no_contest, draw, drawn, tie, tied, nc",
    ),
}
KINDS = tuple(_HEADINGS)
COLUMNS = {kind: [column.partition(",")[0] for column in columns] for kind, columns in _HEADINGS.items()}
# A log has the other two only where some row needs them.
LOG_COLUMNS = COLUMNS["matches"][:-2]
_LABELS = {"end": "Date lost", "reign": "Times held", "number": "Reign number", "title": "Belt"}
# These head the first column only in a file where nothing else does.
_STAND_INS = {
    "wrestlers": ("gimmick", "gimmicks", "roster", "persona"),
    "titles": ("gimmick", "worker"),
    "matches": ("night", "gamenight"),
}
_NOT_READ = ("", "-", "none", "skip", "ignore")
# These may be spread over several columns, as in `Skill 1` and `Skill 2`.
LISTS = ("skills", "cities", "notes")


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", name_key(heading)) or heading.strip(" :")


def _in_any_order(heading: str) -> str:
    """The same for `Date won`, `won_date` and `wonDate`, and for `Event` and `Name of the event`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading)
    words = re.findall(r"\w+", re.sub(r"^(?:number|no\.?|#) of |'s\b", "", name_key(spaced)))
    return " ".join(sorted(word for word in words if word not in ("name", "names", "of", "the")))


@cache
def _meanings(kind: str, spelling: Callable[[str], str]) -> dict[str, tuple[str, int]]:
    """Each known heading's column, and its place among that column's headings."""
    meanings: dict[str, tuple[str, int]] = {}
    for column, headings in zip(COLUMNS[kind], _HEADINGS[kind], strict=True):
        for rank, heading in enumerate(headings.split(", ")):
            meanings.setdefault(spelling(heading), (column, rank))
    meanings.pop("", None)
    return meanings


def meaning_of(heading: str, kind: str) -> tuple[str, int] | None:
    """Its field, and its rank among that field's headings, from 0."""
    if len(heading) > 80:
        return None
    if kind == "matches":
        # “Winner $” is not the winner.
        heading = re.sub(r"(?i)^((?:winner|loser)(?:['’]s)?) ?\(?[$€£]\)?$", r"\1 purse", heading.strip())
    words = re.sub(r"\(.*?\)|\[.*?\]|<.*?>", "", heading, flags=re.DOTALL)
    meanings = _meanings(kind, _bare)
    if meaning := meanings.get(_bare(heading)) or meanings.get(_bare(words)):
        return meaning
    if meaning := _meanings(kind, _in_any_order).get(_in_any_order(words)):
        return meaning[0], meaning[1] + 100
    numbered = meanings.get(_bare(words).rstrip("0123456789"))
    return numbered if numbered and numbered[0] in LISTS else None


def check_kind(kind: str) -> None:
    if kind not in KINDS:
        raise Refusal(f"There is no kind of spreadsheet called {kind}. There are: {', '.join(KINDS)}.")


def required_columns(kind: str) -> list[str]:
    return COLUMNS[kind][: 5 if kind == "matches" else 1]


def label_of(column: str) -> str:
    return _LABELS.get(column, column.replace("_", " ").capitalize())


def column_called(name: str, kind: str) -> str:
    """The field that someone has named by any of its headings, or `none`."""
    if name.casefold() in _NOT_READ:
        return "none"
    if meaning := meaning_of(name, kind):
        return meaning[0]
    raise Refusal(f"There is no field called “{name}”. Those of {kind} are {listed(COLUMNS[kind])}.")


def chosen_columns(header: list[str], answers: Answers, *, by_number: bool = True) -> dict[int, str]:
    """The fields that a person has given to columns, by index, in the order given."""
    chosen = {}
    for key, column in answers.items():
        topic, _, name = key.partition(":")
        for index, heading in enumerate(header if topic == "column" else ()):
            is_its_number = by_number and name == str(index + 1)
            if is_its_number or (not name.isdecimal() and _bare(name) == _bare(heading[:80])):
                chosen[index] = column
    return chosen


def match_columns(cells: list[str], kind: str, chosen: Mapping[int, str] = {}) -> dict[str, list[int]]:
    """Where each column is, if this row is the header."""
    meanings = {index: meaning for index, cell in enumerate(cells) if (meaning := meaning_of(cell, kind))}
    # A choice takes its field from a heading, and from an earlier choice.
    for count, (index, column) in enumerate(chosen.items(), 1):
        meanings[index] = column, -count
    for index, cell in enumerate(cells):
        stands_in = index not in chosen and _bare(cell[:80]) in _STAND_INS.get(kind, ())
        if stands_in and all(column != COLUMNS[kind][0] for column, _ in meanings.values()):
            meanings[index] = COLUMNS[kind][0], 0
    places: dict[str, list[int]] = {}
    for index, (column, rank) in sorted(meanings.items()):
        is_best = (column, rank) == min(each for each in meanings.values() if each[0] == column)
        if column in COLUMNS[kind] and (column in LISTS or is_best):
            places.setdefault(column, []).append(index)
    return places
