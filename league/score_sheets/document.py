"""A score sheet's YAML or JSON, to and from plain lists, mappings and text."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import yaml

from league.decoding import decode
from league.names import storable
from league.refusal import Refusal
from league.score_sheets.other_files import SCORE_SHEET, refuse_other_file, refuse_other_text

MOST_BYTES = 1 << 20
_DEEPEST = 12
_LONGEST_LIST = 2000

# By a sheet's key: what to call an item at each level of the lists under it.
_COUNTED: dict[str | int, tuple[str, ...]] = {
    "rounds": ("round", "step"),
    "bouts": ("bout",),
    "before": ("before, step",),
    "during_draft": ("during_draft, step",),
    "after": ("after, step",),
}

Path = tuple[str | int, ...]
_T = TypeVar("_T")


class Blank(str):
    """YAML's "nothing". It stays text, since a name is text wherever one is required."""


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
    if text.lstrip().startswith("{"):
        # JSON allows tabs and escapes that a YAML parser refuses. What is not JSON may still be YAML.
        with suppress(ValueError, RecursionError):
            parsed = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_json_mapping)
            return Document(_from_json(parsed, 0))
    try:
        return _from_yaml(text)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else 1
        tabbed = "\t" in "".join(text.splitlines()[line - 1 : line])
        cause = "indent with spaces, not tabs" if tabbed else error.problem
        if re.search(r"(?m)^\s*/[/*]", text):
            cause = "a comment starts with #, not with //"
        raise Refusal(f"line {line}: This cannot be read as YAML: {cause}.") from None
    except yaml.YAMLError:
        raise Refusal("This is not a text file, so it cannot be a score sheet.") from None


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


def _from_yaml(text: str) -> Document:
    """Built from the parser's events, so that no scalar is given a type and no alias is expanded."""
    events = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    lines: dict[Path, int] = {}
    trees = []
    for event in events:
        if isinstance(event, yaml.DocumentStartEvent):
            trees.append(_node(next(events), events, (), lines))
    trees = [tree for tree in trees if tree != ""]
    if len(trees) != 1:
        raise Refusal("A file can hold only one score sheet." if trees else "This file is empty.")
    return Document(trees[0], lines)


def _node(event: Any, events: Iterator[Any], path: Path, lines: dict[Path, int]) -> Any:
    line = lines.setdefault(path, event.start_mark.line + 1)
    if isinstance(event, yaml.AliasEvent):
        raise Refusal(
            f"line {line}: YAML aliases such as *{event.anchor} are not read. Write it out in full."
        )
    if isinstance(event, yaml.ScalarEvent):
        blank = not event.style and event.value in ("", "~", "null")
        return Blank(event.value) if blank else storable(event.value)
    _check_depth(len(path))
    if isinstance(event, yaml.SequenceStartEvent):
        items: list[Any] = []
        while not isinstance(item := next(events), yaml.SequenceEndEvent):
            items.append(_node(item, events, (*path, len(items)), lines))
            _check_length(items)
        return items
    mapping: dict[str, Any] = {}
    while not isinstance(item := next(events), yaml.MappingEndEvent):
        key, line = _node(item, events, path, lines), item.start_mark.line + 1
        if not isinstance(key, str):
            raise Refusal(f"line {line}: A name before a colon must be plain text. Put it in quotes.")
        if key in mapping:
            raise Refusal(f"line {line}: “{key}” is given twice. Is a dash missing before it?")
        lines[(*path, key)] = line
        mapping[key] = _node(next(events), events, (*path, key), lines)
        _check_length(mapping)
    return mapping


def _json_mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if storable(key) in mapping:
            raise Refusal(f"“{storable(key)}” is given twice in one place.")
        mapping[storable(key)] = value
    return mapping


def _from_json(value: Any, depth: int) -> Any:
    if isinstance(value, list | dict):
        _check_depth(depth)
        _check_length(value)
        if isinstance(value, list):
            return [_from_json(item, depth + 1) for item in value]
        return {key: _from_json(item, depth + 1) for key, item in value.items()}
    if value is None:
        return Blank("")
    return storable(value) if isinstance(value, str) else json.dumps(value)


def _check_depth(depth: int) -> None:
    if depth > _DEEPEST:
        raise Refusal("This is nested more deeply than a score sheet can be.")


def _check_length(items: list[Any] | dict[str, Any]) -> None:
    if len(items) > _LONGEST_LIST:
        raise Refusal(f"A list in a score sheet can have {_LONGEST_LIST} items at most.")


class OneLine(dict[str, Any]):
    """A mapping that is written between braces, even with lists inside it."""


class Inline(list[Any]):
    """Likewise a list."""


class _Writer(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def text(self, text: str) -> yaml.Node:
        # PyYAML quotes only what it would itself misread. Other parsers also give types to `1e3`, `09` and `y`.
        plain = re.fullmatch(r"(?![yYnN]$)(?:[^\W\d_]|\$|\d+>).*", text) and text.isprintable()
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if plain else '"')

    def one_line(self, mapping: OneLine) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", mapping, flow_style=True)

    def inline(self, items: Inline) -> yaml.Node:
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=True)

    def block(self, mapping: dict[str, Any]) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", mapping, flow_style=False)


_Writer.add_representer(str, _Writer.text)
_Writer.add_representer(OneLine, _Writer.one_line)
_Writer.add_representer(Inline, _Writer.inline)
_Writer.add_representer(dict, _Writer.block)


def write_document(tree: dict[str, Any]) -> str:
    """As YAML that any parser reads the same way."""
    return yaml.dump(
        tree, Dumper=_Writer, sort_keys=False, allow_unicode=True, default_flow_style=None, width=10_000
    )


def given(**values: Any) -> OneLine:
    """Without the keys that have nothing to say. `from_` gives the key `from`."""
    said = OneLine()
    for key, value in values.items():
        if value not in (None, "", []):
            said[key.rstrip("_")] = value
    return said
