"""Asking whether a new name is another way of writing one that is known, or in the same file."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from league.names import NearNames, match_key
from league.spreadsheets.grid import quoted
from league.spreadsheets.questions import Asker

_MARK = re.compile(r" ?[:(\[#–—]| - |, (?=\d)|(?<=[a-z]{3})(?=\d+$)| / (?=.*(?: and |&))")
# Endings that make another wrestler, or a team.
_SOMEONE_ELSE = re.compile(r",? (?:[ivx]+|jr|sr|junior)\.?$| ?(?:and |[&+]|/(?!.*(?: and |&))|,(?! \d))")
_TEAM = re.compile(r" and |[&/+,]")
_NICKNAME = re.compile(r'"[^"]+"')
_SHORTEST_MISSPELT = 6


class Mention(NamedTuple):
    row: int
    column: str
    name: str
    # The file itself shows that this is nobody who came before.
    is_new: bool = False


def same_names(
    mentions: Collection[Mention],
    known: Iterable[str],
    asker: Asker,
    *,
    endings: bool = True,
    among_themselves: bool = True,
    apart: Collection[frozenset[str]] = (),
) -> dict[str, str]:
    """What each of these new names stands for. `apart` has pairs of keys that cannot be one.

    Without `endings`, only an ending that is marked off, as by a bracket, counts.
    """
    index, same = _Index(endings), {}
    for name in known:
        index.add(name)
    # The shorter of two new names is the one to keep.
    for row, column, name, is_new in sorted(mentions, key=lambda mention: len(mention.name.split())):
        if (key := match_key(name)) in index.names or key in same:
            continue
        other = None if is_new else index.like(name)
        if other and (_same_letters(name, other) or frozenset((key, match_key(other))) not in apart):
            labels = {"new": f"{name} is new", "same": f"It is {other}"}
            asked = (
                f"Row {row}, {column} {quoted(name)}: this is new, but very like {other}. Are they the same?"
            )
            if asker.ask(f"name-{row}-{column}", asked, labels) == "same":
                same[key] = other
        if among_themselves and key not in same:
            index.add(name)
    return {mention.name: same.get(match_key(mention.name), mention.name) for mention in mentions}


class _Index:
    def __init__(self, endings: bool) -> None:
        self.names: dict[str, str] = {}
        self._by_part: dict[str, str] = {}
        self._by_members: dict[frozenset[str], str] = {}
        self._near, self._endings = NearNames(), endings

    def add(self, name: str) -> None:
        self.names[key := match_key(name)] = name
        self._near.add(name)
        self._by_members.setdefault(_members(key), name)
        for part in self._parts(key):
            self._by_part.setdefault(part, name)

    def like(self, name: str) -> str | None:
        """A name that differs from this one by an ending, a nickname, the order of a team or a slip."""
        key = match_key(name)
        others = [self._by_part.get(key), *map(self.names.get, self._parts(key))]
        others.append(self._by_members.get(_members(key)))
        if self._endings and (mark := _MARK.search(key, 1)):
            others.append(self._by_part.get(key[: mark.start()]))
        near = self._near.near(name)
        return next(filter(None, others), near if near and _is_slip(key, match_key(near)) else None)

    def _parts(self, key: str) -> list[str]:
        """What is left without each ending, and without a first word such as “King”."""
        cuts = (cut.start() for cut in re.finditer(_MARK.pattern + "| " * self._endings, key))
        parts = [key[:cut] for cut in cuts if cut and not _SOMEONE_ELSE.match(key, cut)]
        if self._endings and key.count(" ") > 1 and not _TEAM.search(key):
            parts.append(key.partition(" ")[2])
        return parts


def _members(key: str) -> frozenset[str]:
    """Those of a team, or the one wrestler, without nicknames."""
    return frozenset(" ".join(_NICKNAME.sub("", member).split()) or member for member in _TEAM.split(key))


def _same_letters(one: str, other: str) -> bool:
    return re.sub(r"\W", "", match_key(one)) == re.sub(r"\W", "", match_key(other))


def _is_slip(one: str, other: str) -> bool:
    """Mark and Mary are two people, and so are Masked Man A and Masked Man B."""
    differing = set(one.split()) ^ set(other.split())
    are_initials = len(differing) == 2 and all(len(word.strip("[]().")) < 3 for word in differing)
    return _same_letters(one, other) or (max(len(one), len(other)) >= _SHORTEST_MISSPELT and not are_initials)
