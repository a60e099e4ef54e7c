"""The changed lines of a match in progress. Forms give ids, and names are stored, since a restore renumbers rows."""

import re
from collections.abc import Callable, Iterable, Mapping

from league.models import Card, EffectUse
from league.records.cards.box import WRESTLER_SPACES
from league.records.play.effects import line_key
from league.records.play.ring import Ring
from league.records.play.table import Table

Changes = dict[str, list[str]]

_BELT_FIELDS = ("offered", "stakes")
# Their values are made of the keys of effects' lines, and of players.
_KEY_FIELDS = ("cards", "off")
_KEY = re.compile(r"(?<![\w.])((?:player|c|s)[0-9]+[a-z]*|p[0-9]+-[0-9]+)")
_GONE = "gone"


class ChangeNames:
    def __init__(self, table: Table, ring: Ring, uses: Iterable[EffectUse] = ()) -> None:
        territories = table.held(Card.Kind.TERRITORY)
        self._belts = {str(belt.id): belt.name for belt in table.belts}
        self._fields = {f"take_{card.id}": f"take: {card.name}" for card in territories}
        self._keys = {f"player{player.id}": f"player: {player.name}" for player in table.seats.values()}
        for card in (*ring.wrestlers, ring.event, *territories):
            self._keys |= {f"c{card.id}{s}": f"{s or card.kind}: {card.name}" for s in ("", *WRESTLER_SPACES)}
            self._keys |= {
                f"s{sticker.placement_id}": f"sticker {place}: {sticker.name} on {card.name}"
                for place, sticker in enumerate(card.stickers)
            }
        for use in uses:
            if use.plot and use.player_id:
                self._keys[line_key(use, table.box)] = (
                    f"plot: {use.name} by {table.seated(use.player_id).name}"
                )

    def stored(self, changes: Changes) -> Changes:
        def named(values: list[str]) -> list[str]:
            pieces = _KEY.split(" ".join(values))
            pieces[1::2] = [self._keys.get(key, _GONE) for key in pieces[1::2]]
            return pieces

        return _translated(changes, self._fields, self._belts, named)

    def read(self, stored: Changes) -> Changes:
        keys = _inverse(self._keys)

        def keyed(pieces: list[str]) -> list[str]:
            return ["".join(keys.get(piece, _GONE) if at % 2 else piece for at, piece in enumerate(pieces))]

        return _translated(stored, _inverse(self._fields), _inverse(self._belts), keyed)


def _translated(
    changes: Changes,
    fields: Mapping[str, str],
    belts: Mapping[str, str],
    keys: Callable[[list[str]], list[str]],
) -> Changes:
    translated = {fields.get(name, name): values for name, values in changes.items()}
    for name, values in changes.items():
        if name in _BELT_FIELDS:
            translated[name] = [belts[belt] for belt in values if belt in belts]
        elif name in _KEY_FIELDS:
            translated[name] = keys(values)
    return translated


def _inverse(names: Mapping[str, str]) -> dict[str, str]:
    return {name: key for key, name in names.items()}
