"""Who a row of a title history is about, and whether their reign counts."""

import re
from collections import Counter

from league.models import Card
from league.names import match_key, name_key, tidy
from league.phrases import ordinal
from league.spreadsheets.cells import plain_name, read_number, without_markup, without_references
from league.spreadsheets.dates import without_footnotes
from league.spreadsheets.grid import shape_of
from league.spreadsheets.newcomers import Register
from league.spreadsheets.questions import Asker
from league.spreadsheets.similar_names import Mention
from league.spreadsheets.titles.reigns import UNNUMBERED, VACANCY, VACANCY_NOTE, ReignRow

_COUNT = re.compile(
    r"\s?\((?:[x×#]?\d\d?(?:st|nd|rd|th|[x×])?(?:[ -](?:reigns?|times?))?(?: ?[,/&] ?\d\d?)*|c)\)| [x×]\d\d?$"
    r"|[⁰¹²³⁴-⁹]+(?!\w)|\s?[©🏆👑]"
)
# What follows a name: whom they beat, a team's members, or anything in brackets on a line of its own.
_ASIDE = re.compile(
    r",?\s[-–—(]? ?(?:def|[Dd]ef\.|d\.|defeat(?:ed|s)|beat|pinned|w/)\s"
    r"|(?:\n| \()(?:Defeat(?:ed|s)|Beat)\s"
    r"|\n\s*\("
    r"|\s?[(\[](?=[^()\[\]]*(?: and |&|/| \+ |,)[^()\[\]]*[)\]]$)"
    r"|(?<! and)(?<![&,/])\n(?=[^\n]+ (?:and|&) )"
    r"|\s?\((?i:interim|inaugural|current|vacated|stripped|unrecogni[sz]ed|disputed)\b"
)


def name_champions(reigns: list[ReignRow], wrestlers: Register[Card], asker: Asker) -> None:
    """Gives each reign its wrestler, unless it is a vacancy."""
    held: list[tuple[ReignRow, Mention]] = []
    for read in reigns:
        row, reign = read.row, read.reign
        name, aside = _name_and_aside(row.cells["champion"], wrestlers)
        if not name and not VACANCY_NOTE.search(row.cells.get("notes", "")):
            raise row.refusal("champion", "a name is needed. Write Vacant for a vacancy.")
        if not name or VACANCY.fullmatch(name):
            if name_key(name) not in ("", "vacant", "vacated", "vacancy"):
                reign.note = f"{name}: {reign.note}" if reign.note else name
            continue
        if shape_of(name) == "date" and not wrestlers.find(name):
            raise row.refusal("champion", "this is a date, so the row does not line up with the header.")
        reign.note = " ".join(filter(None, [aside, reign.note]))
        held.append((read, Mention(row.number, "champion", name, is_new=row.cells.get("reign") == "1")))
    names = wrestlers.settled([mention for _, mention in held], asker)
    for read, mention in held:
        reign, name = read.reign, names[mention.name]
        reign.wrestler = wrestler = wrestlers.enter(read.row, "champion", name)
        # A former ring name stays on the reign that was won under it.
        reign.ring_name = wrestler.name if match_key(name) == match_key(wrestler.name) else name


def count_reigns(line: list[ReignRow], warnings: list[str]) -> None:
    """Marks those of one belt's reigns that the file leaves unnumbered, and checks its count of the rest."""
    held = [read for read in line if read.reign.ring_name]
    _leave_out_unnumbered(held, warnings)
    _check_reign_counts([read for read in held if read.reign.counted], warnings)


def _name_and_aside(written: str, wrestlers: Register[Card]) -> tuple[str, str]:
    """Nothing is taken off a name that a card really has."""
    written = written[:1000]
    if not written.strip("-–— "):
        return "", ""
    for name in (tidy(written), plain_name(written)):
        if wrestlers.find(name) or VACANCY.fullmatch(name):
            return name, ""
    if VACANCY.fullmatch(unframed := plain_name(written).strip("-–—=~[]<> ")):
        return unframed, ""
    text = _COUNT.sub("", without_references(without_markup(written))).rstrip("*†‡ ")
    aside = None if wrestlers.find(text) else _ASIDE.search(text, 1)
    name, rest = (text[: aside.start()], text[aside.start() :]) if aside else (text, "")
    return plain_name(name) or tidy(written), plain_name(rest).lstrip(",-–— ")


def _leave_out_unnumbered(held: list[ReignRow], warnings: list[str]) -> None:
    """By the file's own numbers, or else by its count of each champion's reigns."""
    for column in ("number", "reign"):
        cells = [read.row.cells.get(column, "") for read in held]
        if numbered := sum(bool(re.search(r"\d", cell)) for cell in cells):
            break
    else:
        return
    # People often leave a first reign's count blank, and number only some of their rows.
    blank_means_none = column == "number" and numbered * 2 > len(held)
    for read, cell in zip(held, cells, strict=True):
        if UNNUMBERED.fullmatch(without_references(cell)) or (blank_means_none and not cell):
            read.reign.counted = False
            remark = "the file does not number this reign, so it is listed but not counted."
            warnings.append(read.row.about("champion", remark))


def _check_reign_counts(counted: list[ReignRow], warnings: list[str]) -> None:
    times: Counter[str] = Counter()
    for read in counted:
        assert read.reign.wrestler
        times[key := read.reign.wrestler.key] += 1
        stated = read_number(without_footnotes(read.row.cells.get("reign", "")))
        if stated and stated != times[key]:
            remark = f"this is the {ordinal(times[key])} reign listed for {read.reign.ring_name}."
            warnings.append(
                read.row.about("reign", f"{remark} If they also went by another name, merge the two.")
            )
