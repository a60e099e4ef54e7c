"""What the preview offers beside a file's own questions."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from league.decoding import accented_names, decode, is_unicode
from league.refusal import Refusal
from league.spreadsheets.layout import is_workbook
from league.spreadsheets.questions import Option, Question

_ENCODINGS = {
    "cp1252": "Windows",
    "mac_roman": "Mac",
    "cp850": "DOS",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp932": "Japanese",
}
_UNMARKED_UTF_16 = {"utf_16_le": "UTF-16", "utf_16_be": "UTF-16"}
_FOR_ALL = [
    Option("name", "new", "All these names are new"),
    Option("result", "draw", "Nobody won any of these"),
    Option("result", "win", "All these were wins"),
    Option("belts", "no", "None of these was for a belt"),
    Option("night", "replace", "Replace all these nights"),
    Option("night", "skip", "Leave all these nights out"),
    Option("text", "keep", "Keep all these as written"),
    Option("year", "past", "All these are in the past"),
    Option("year", "future", "All these are still to come"),
    Option("overlap", "keep", "All these overlap"),
    Option("cities", "joined", "Each is a city and where it is"),
]


def answers_for_all(questions: Sequence[Question]) -> list[Option]:
    """Those that would settle many questions at once."""
    offered: Counter[tuple[str, str]] = Counter()
    for question in questions:
        offered.update((key.partition("-")[0], value) for key, value, _ in question.options)
    return [option for option in _FOR_ALL if offered[option.key, option.value] > 2]


def encodings_to_offer(data: bytes, chosen: str) -> list[Option]:
    """For a file that is not Unicode, how its accented names come out in each. The one in use is first."""
    if is_workbook(data) or is_unicode(data):
        return []
    labels = _UNMARKED_UTF_16 if b"\0" in data.rstrip(b"\0") else _ENCODINGS
    offered: dict[str, Option] = {}
    for encoding in sorted(labels, key=lambda name: name != chosen):
        with suppress(Refusal):
            text = decode(data, encoding)
            names = ", ".join(accented_names(text)[:6]) or text[:30]
            offered.setdefault(names, Option("encoding", encoding, f"{labels[encoding]}: {names}"))
    return list(offered.values())
