"""Naming a file for what it is, when it is not what was asked for."""

import re
from itertools import pairwise

from league.names import name_key
from league.refusal import Refusal
from league.score_sheets.other_files import SPREADSHEET, refuse_other_text, refuse_play_log
from league.spreadsheets.cells import plain_name
from league.spreadsheets.columns import likeness, match_columns
from league.spreadsheets.grid import Line, quoted, shape_of

_TOTALS = re.compile(
    r"rank(?:ing)?|(?:combined|total|cumulative) .*|.* (?:combined|total)|total|(?:no|number|#) of (?:reigns|titles)"
    r"|(?:longest|shortest|average|avg) .*|(?:title )?wins|losses|draws|drawn|win(?: pct)?|w(?: l(?: d)?)?|points"
)
_WINNER = re.compile(r"winners?(?: name)?|won by|victor")
_LOSER = re.compile(r"losers?(?: name)?|opponents?|defeated|def|beat|against|vs|challengers?")
_SECOND_CORNER = re.compile(r"(?:wrestler|competitor|participant|side|team) ?[2b]|blue(?: corner)?")
_RESULT = re.compile(r"match(?:es)?|results?")
_OUTCOME = re.compile(r"[wld]|win|won|loss|lost|draw")
_WIKI_MARKUP = re.compile(r"(?m)^(?:\{\||\{\{[^{}\n]*\n\s*\||\{\{[^{}|\n]*\|[^{}|\n]*=)")
_TO_MATCHES = "Import it as matches."


def refuse_document(text: str, kind: str) -> None:
    """Text with no header would otherwise pass for a list of names."""
    refuse_other_text(text, SPREADSHEET)
    if _WIKI_MARKUP.search(text[:20_000]):
        raise Refusal("This is a wiki page’s source. Copy the table from the page as it is shown instead.")
    is_json = re.match(r'\s*\[?\s*\{\s*"', text)
    if is_json or text.lstrip()[:5].lower().startswith(("<?", "<!", "<html", "<meta")):
        what = "JSON" if is_json else "a web page or XML with no table in it"
        raise Refusal(f"This is {what}, not {_wanted(kind)}. Copy a table and paste it, or save it as CSV.")


def other_kind(kind: str, header: list[str], places: dict[str, list[int]], body: list[Line]) -> str:
    """What the table seems to be, if that is not `kind`. Another app's play log is refused outright."""
    if "name" not in places or "date" in _words(header):
        refuse_play_log(header, _wanted(kind))
    if kind != "matches" and _is_match_log(header, places, body):
        return f"This is a log of match results, one row a match, not {_wanted(kind)}. {_TO_MATCHES}"
    if kind in ("titles", "matches") and (sign := _sign_of_totals(header, places, body)):
        return (
            f"This is a table of totals, one row a wrestler, not {_wanted(kind)}: it has {quoted(sign)}. "
            f"Use a table with a row for each {'reign' if kind == 'titles' else 'match'}."
        )
    if kind != "titles" and _is_history(header, kind):
        return f"This is a title history, not {_wanted(kind)}. Import it as titles."
    return ""


def starts_totals(cells: list[str]) -> bool:
    """The header of the table that follows a title history on its page."""
    words = _words(cells[:4])
    return words[0] == "rank" or sum(bool(_TOTALS.fullmatch(word)) for word in words) > 1


def _wanted(kind: str) -> str:
    return {"titles": "a title history", "matches": "a log of matches"}.get(kind, f"a list of {kind}")


def _words(header: list[str]) -> list[str]:
    return [" ".join(re.findall(r"[^\W_]+|#", name_key(heading[:80]))) for heading in header]


def _under(pattern: re.Pattern[str], header: list[str], body: list[Line]) -> list[str]:
    """The cells of the first column that is headed so and holds names. An event's winner is a number of dice."""
    for index, heading in enumerate(_words(header)):
        cells = _column(index, body) if pattern.fullmatch(heading) else []
        if any(cell[:1].isalpha() and shape_of(cell) == "text" for cell in cells):
            return cells
    return []


def _column(index: int, body: list[Line]) -> list[str]:
    return [name_key(plain_name("".join(cells[index : index + 1]))) for _, cells in body[:200]]


def _is_history(header: list[str], kind: str) -> bool:
    columns = match_columns(header, "titles").keys()
    if likeness(header, kind).is_header:
        # Its champions would pass for a roster, and the places where they won for their hometowns.
        return {"champion", "date", "days", "reign"} <= columns
    return "champion" in columns and len(columns) > 1 and "champion" in _words(header)


def _is_match_log(header: list[str], places: dict[str, list[int]], body: list[Line]) -> bool:
    if "title" in places:
        body = sorted(body[:200], key=lambda line: _column(places["title"][0], [line]))
    winners, results = _under(_WINNER, header, body), _under(_RESULT, header, body)
    losers = _under(_LOSER, header, body) or _under(_SECOND_CORNER, header, body)
    tells_matches = sum(bool(re.search(r" (?:def\.?|defeats|vs?\.?) ", cell)) for cell in results) * 2 > len(
        results
    )
    if "champion" not in places:
        return bool(winners and losers) or (tells_matches and "name" not in places)
    champions = _column(places["champion"][0], body)
    if {"vacant", "vacated"} & set(champions):
        return False
    if losers and results and all(map(_OUTCOME.fullmatch, results)):
        return True
    steps = list(pairwise(champions))
    # A history may name whom each champion beat, but nobody follows themselves in one.
    repeats = sum(one == following for one, following in steps)
    if champions != winners:
        return bool(losers or winners) and repeats * 3 > len(steps) and "title" not in places
    # In a history that is the champion before, or after if it runs backwards.
    chained = sum(
        any(other != winner and other in beaten for other in champions[max(at - 1, 0) : at + 2])
        for at, (winner, beaten) in enumerate(zip(winners, losers or results, strict=False))
    )
    is_history = {"days", "reign", "end"} & places.keys() or (0 < len(steps) <= chained * 2 and not repeats)
    dates = _column(places["date"][0], body) if "date" in places and "title" not in places else []
    # A belt seldom changes hands twice in a day.
    shares_days = sum(one == other and shape_of(one) == "date" for one, other in pairwise(dates)) * 2 > len(
        steps
    )
    return bool(losers or tells_matches or (shares_days and len(steps) > 2)) and not is_history


def _sign_of_totals(header: list[str], places: dict[str, list[int]], body: list[Line]) -> str:
    """The heading that gives a table of totals away."""
    champions, reigns, dates = (
        _column(places[column][0], body) if column in places else []
        for column in ("champion", "reign", "date")
    )
    belts = _column(places["title"][0], body) if "title" in places else [""] * len(champions)
    named = [pair for pair in zip(belts, champions, strict=False) if pair[1]]
    if len(set(named)) < len(named):
        return ""
    signs = [
        heading
        for heading, words in zip(header, _words(header), strict=True)
        if _TOTALS.fullmatch(words) and not words.endswith(("defences", "defenses"))
    ]
    # Nobody is listed twice, yet the first has reigned more than once, or anyone has under “Reigns”.
    is_plural = any(words.endswith("reigns") for words in _words(header))
    counts = reigns if is_plural else reigns[:1]
    counts_reigns = len(named) > 1 and any(count.isdecimal() and count != "1" for count in counts)
    # “Won” may head a number of matches.
    if "won" in _words(header) and dates and all(re.fullmatch(r"\d{1,3}", cell) for cell in dates):
        return header[places["date"][0]]
    if "date" in places:
        return signs[0] if signs and counts_reigns else ""
    return signs[0] if signs else header[places["reign"][0]] if counts_reigns else ""
