"""A score sheet as plain lists, mappings and text, and where in its file each part is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from league.decoding import decode
from league.refusal import Refusal
from league.score_sheets.other_files import SCORE_SHEET, refuse_other_file, refuse_other_text
from league.yaml_text import OneLine, Path, read_tree, refuse_lost_words

MOST_BYTES = 1 << 20

# By a sheet's key: what to call an item at each level of the lists under it.
_COUNTED: dict[str | int, tuple[str, ...]] = {
    "rounds": ("round", "step"),
    "call_outs": ("call-out",),
    "bouts": ("bout",),
    "before": ("before, step",),
    "during_draft": ("during_draft, step",),
    "after": ("after, step",),
}

_T = TypeVar("_T")


class RefusalAt(Refusal):
    """A refusal of one part of a sheet."""

    def __init__(self, message: str, path: Path) -> None:
        super().__init__(message)
        self.path = path


@dataclass(frozen=True)
class NamedCard:
    """It is added to the first of these decks, given by their slugs, if none of them has it."""

    path: Path
    name: str
    decks: tuple[str, ...]


@dataclass(frozen=True)
class Document:
    """A sheet as lists, mappings and text, with the line that each part begins on."""

    tree: Any
    lines: dict[Path, int] = field(default_factory=dict)
    # The rest is for a sheet that was made from something else. `places` says where each part came from.
    places: dict[Path, str] = field(default_factory=dict)
    cards: list[NamedCard] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Its goals are read from their words, as at the table. In a score sheet, only `kind` says.
    goals_in_words: bool = False

    def place(self, path: Path) -> str:
        """As a person would look for it: `round 2, step 3, match.red (line 14)`."""
        if origin := nearest(self.places, path):
            return origin
        nouns = _COUNTED.get(path[0], ()) if path else ()
        parts = []
        for noun, index in zip(nouns, path[1:], strict=False):
            if not isinstance(index, int):
                break
            parts.append(f"{noun} {index + 1}")
        rest = path[1:] if parts else path
        parts.append(".".join(key for key in rest if isinstance(key, str)))
        told = ", ".join(filter(None, parts))
        line = nearest(self.lines, path)
        return f"{told} (line {line})" if line else told

    def about(self, path: Path, message: str) -> str:
        return f"{self.place(path)}: {message}" if path else message

    def refusal(self, path: Path, message: str) -> RefusalAt:
        return RefusalAt(self.about(path, message), path)


def nearest(by_path: Mapping[Path, _T], path: Path) -> _T | None:
    """What is known of the smallest part that holds this one."""
    for length in range(len(path), 0, -1):
        if path[:length] in by_path:
            return by_path[path[:length]]
    return None


def read_document(data: bytes) -> Document:
    """Every value stays text. A refusal names the line, where it is known."""
    text = sheet_text(data)
    tree, lines = read_tree(text, "score sheet")
    # JSON has no lines, and no comments or labels to lose words in.
    if lines:
        refuse_lost_words(text)
    return Document(tree, lines)


def sheet_text(data: bytes) -> str:
    """The file as text, unless it is too large or plainly something else."""
    refuse_other_file(data, SCORE_SHEET)
    try:
        text = decode(data[:MOST_BYTES])
    except Refusal:
        text = None
    # Some years of another app's plays come to more than any score sheet.
    refuse_other_text(text or "", SCORE_SHEET)
    if len(data) > MOST_BYTES:
        raise Refusal("This is over 1 MB, which is more than any score sheet needs.")
    if text is None:
        raise Refusal("This is not a text file, so it cannot be a score sheet.")
    # Mail and chat add code fences, and turn indentation into no-break spaces.
    return re.sub(r"(?m)^```\w*$", "", text).replace("\xa0", " ")


def given(**values: Any) -> OneLine:
    """Without the keys that have nothing to say. `from_` gives the key `from`."""
    said = OneLine()
    for key, value in values.items():
        if value not in (None, "", []):
            said[key.rstrip("_")] = value
    return said
