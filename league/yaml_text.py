"""YAML or JSON, to and from plain lists, mappings and text."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from league.names import storable
from league.refusal import Refusal

_DEEPEST = 12
_LONGEST_LIST = 2000
_ENCLOSED = ("flow sequence", "flow mapping", "quoted scalar")
_COLON_IN_TEXT = "put straight quotation marks around text that has a colon in it"

Path = tuple[str | int, ...]


class Blank(str):
    """YAML's "nothing". It stays text, since a name is text wherever one is required."""


class BadLine(Refusal):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line, self.cause = line, cause
        # A bracket or quotation mark that is never closed is noticed only on a later line.
        self.opened_on = line


class _PastLimit(Exception):
    """Its message has a place for the kind of file."""


def read_tree(text: str, noun: str) -> tuple[Any, dict[Path, int]]:
    """The values, all as text, and the line that each begins on. `noun` is the kind of file."""
    try:
        if text.lstrip().startswith("{"):
            # JSON allows tabs and escapes that a YAML parser refuses. What is not JSON may still be YAML.
            with suppress(ValueError, RecursionError):
                parsed = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_json_mapping)
                return _from_json(parsed, 0), {}
        return _from_yaml(text, noun)
    except _PastLimit as limit:
        raise Refusal(str(limit).format(noun=noun)) from None
    except yaml.MarkedYAMLError as error:
        raise _unreadable(text, error) from None
    except yaml.YAMLError:
        raise Refusal(f"This is not a text file, so it cannot be a {noun}.") from None


def _unreadable(text: str, error: yaml.MarkedYAMLError) -> Refusal:
    mark = error.problem_mark or error.context_mark
    line = mark.line + 1 if mark else 1
    written, cause = "".join(text.splitlines()[line - 1 : line]), error.problem or ""
    if "\t" in written:
        cause = "indent with spaces, not tabs"
    elif cause.startswith("mapping values"):
        has_two_colons = len(re.findall(r":(?: |$)", written)) > 1
        cause = _COLON_IN_TEXT if has_two_colons else "line it up with the lines above it"
    elif re.search(r""": +(?:".*"|'.*'|\[.*\]) *[^\s#,}\]]""", written[:2000]) and "{" not in written:
        cause = "text that starts with a quotation mark or a bracket needs 'single quotes' around all of it"
    if re.search(r"(?m)^\s*/[/*]", text):
        cause = "a comment starts with #, not with //"
    bad = BadLine(line, f"This cannot be read as YAML: {cause}.")
    if error.context_mark and (error.context or "").endswith(_ENCLOSED):
        bad.opened_on = error.context_mark.line + 1
    return bad


def refuse_lost_words(text: str) -> None:
    """YAML takes `#1 contender` for a comment, and `!Boom` or `&Co` for a label. `text` is known to parse."""
    if not re.search("[#&!]", text):
        return
    lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text)
    for event in _events(text):
        if not isinstance(event, yaml.ScalarEvent) or event.style or event.value.isdecimal():
            continue
        end: Any = event.end_mark
        after = "".join(lines[end.line : end.line + 1])[end.column : end.column + 20]
        if found := re.match(r" +(#\d+)", after):
            lost = f"All from “{found[1]}” on"
        elif event.anchor:
            lost = f"“&{event.anchor}”"
        elif event.tag and event.tag.startswith("!"):
            lost = f"“{event.tag}”"
        else:
            continue
        raise BadLine(end.line + 1, f"{lost} would be lost. Put the text in quotation marks.")


def _events(text: str) -> Iterator[Any]:
    events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return events


def _from_yaml(text: str, noun: str) -> tuple[Any, dict[Path, int]]:
    """Built from the parser's events, so that no scalar is given a type and no alias is expanded."""
    events = _events(text)
    lines: dict[Path, int] = {}
    trees = []
    for event in events:
        if isinstance(event, yaml.DocumentStartEvent):
            trees.append(_node(next(events), events, (), lines))
    trees = [tree for tree in trees if tree != ""]
    if len(trees) != 1:
        raise Refusal(f"A file can hold only one {noun}." if trees else "This file is empty.")
    return trees[0], lines


def _node(event: Any, events: Iterator[Any], path: Path, lines: dict[Path, int]) -> Any:
    line = lines.setdefault(path, event.start_mark.line + 1)
    if isinstance(event, yaml.AliasEvent):
        raise BadLine(line, f"YAML aliases such as *{event.anchor} are not read. Write it out in full.")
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
            raise BadLine(line, "A name before a colon must be plain text. Put it in quotes.")
        if key in mapping:
            raise BadLine(line, f"“{key}” is given twice. Is a dash missing before it?")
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
        raise _PastLimit("This is nested more deeply than a {noun} can be.")


def _check_length(items: list[Any] | dict[str, Any]) -> None:
    if len(items) > _LONGEST_LIST:
        raise _PastLimit(f"A list in a {{noun}} can have {_LONGEST_LIST} items at most.")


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
