"""From an offline notepad to the score sheet that says the same, remembering which row each step came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from league.names import name_key
from league.refusal import Refusal
from league.score_sheets.document import Document, NamedCard, nearest
from league.score_sheets.night_sheet.shape import Night, PlayerLine, Row
from league.yaml_text import Path

_MONEY = re.compile(r"\$ ?\d+|\d+ ?\$|[1-5]")
_SIDES = {"red": "winner", "blue": "loser"}
_DECKS_OF_FIELDS = {
    "event": ("events",),
    "winner": ("wrestlers",),
    "loser": ("wrestlers",),
    "wrestler": ("wrestlers",),
    "territory": ("territories",),
    "sticker": ("stickers",),
    "plot": ("plots",),
}
# By kind of row: its step's keys, with the field that fills each.
_STEP_KEYS = {
    "challenge": {"from": "player", "to": "to", "offer": "amount", "answer": "answer"},
    "plot": {"name": "plot", "player": "player", "chosen": "chosen"},
    "sticker": {"name": "sticker", "card": "card"},
    "award": {"title": "belt", "to": "wrestler"},
    "vacate": {"title": "belt"},
    "cash": {"player": "player", "amount": "amount", "reason": "reason"},
    "trade": {"card": "card", "to": "to"},
    "join": {"player": "player"},
    "leave": {"player": "player"},
}
# Where a row's step has another name.
_STEPS = {"plot": "play"}
_NEEDED = {
    "match": {"winner": "Say who won.", "loser": "Say who lost."},
    "challenge": {
        "player": "Say who challenged.",
        "to": "Say who was challenged.",
        "amount": "Say how much was offered, even if it was $0.",
        "answer": "Say whether it was accepted.",
    },
    "plot": {"player": "Say who played it.", "plot": "Name the plot card."},
    "sticker": {"sticker": "Name the sticker.", "card": "Say which card it went on."},
    "award": {"belt": "Name the belt.", "wrestler": "Say who was given it."},
    "vacate": {"belt": "Name the belt."},
    "cash": {"player": "Say whose cash it was.", "amount": "Say how much, with a minus if they paid."},
    "trade": {"card": "Name the card.", "to": "Say who got it."},
    "join": {"player": "Say who sat down."},
    "leave": {"player": "Say who left."},
}


@dataclass(frozen=True)
class Spot:
    """Where to look on the page: a row by its id, and perhaps one of its fields."""

    row: str = ""
    field: str = ""


def _picks_place(line: PlayerLine) -> tuple[str, Spot]:
    return f"What {line.name} holds", Spot(line.id, "picks")


def _latecomers(players: list[PlayerLine], rows: list[Row]) -> dict[str, PlayerLine]:
    """By name key, those whose first coming or going is to sit down."""
    first: dict[str, str] = {}
    for row in rows:
        if row.kind in ("join", "leave"):
            first.setdefault(name_key(row.player), row.kind)
    by_key = {name_key(line.name): line for line in players}
    return {key: line for key, line in by_key.items() if first.get(key) == "join"}


def _played_in_matches(rows: list[Row]) -> set[int]:
    """The numbers of a round's plot card rows that one of its matches carries out."""
    numbers: set[int] = set()
    for said in chain(*(row.cards for row in rows if not row.is_blank)):
        naming = {number for number, row in enumerate(rows, 1) if row.is_play_of(said)}
        numbers.update(sorted(naming - numbers)[:1])
    return numbers


class Translation:
    def __init__(self, night: Night, *, effects: bool) -> None:
        """With `effects`, cards add what they would add by themselves at the table."""
        self.document = Document({"effects": str(effects)}, goals_in_words=True)
        self._spots: dict[Path, Spot] = {}
        self._sources: dict[Path, Row] = {}
        self._night = night
        self._players = [line for line in night.players if not line.is_blank]
        self.player_lines = {name_key(line.name): line for line in self._players}
        self._rows = [row for row in chain(*night.rounds) if not row.is_blank]
        self._late = _latecomers(self._players, self._rows)
        self._starters = [line for line in self._players if name_key(line.name) not in self._late]
        # Each card's player as far as the rows have been read, by name keys.
        self._held: dict[str, str] = {}
        for line in self._starters:
            for pick in line.picks:
                self._held[name_key(pick)] = name_key(line.name)
        # By a card's name key, the first player that any row gives it.
        self._whose: dict[str, str] = {}
        for row in self._rows:
            for name in ("winner", "loser", "wrestler", "territory"):
                if player := getattr(row, f"{name}_player"):
                    self._whose.setdefault(name_key(getattr(row, name)), player)
        self._has_purses = any(row.winner_purse or row.loser_purse or row.take for row in self._rows)

    def spot(self, path: Path) -> Spot | None:
        """Where that part of the score sheet came from."""
        return nearest(self._spots, path)

    def row(self, path: Path) -> Row | None:
        """The one that a step of the score sheet came from."""
        return self._sources.get(path)

    def plots_in_round(self, path: Path) -> list[Row]:
        """The rows of the plot cards in the same round as that step, apart from those that a match has."""
        return [row for at, row in self._sources.items() if at[:2] == path[:2] and row.kind == "plot"]

    def score_sheet(self) -> Document:
        """Ask once. It refuses a row that lacks something."""
        tree = self.document.tree
        self._place(("date",), "The date", Spot(field="date"))
        self._place(("players",), "Players", Spot(field="name"))
        if not self._night.date:
            raise self.document.refusal(("date",), "Say when the night was played.")
        tree["date"] = self._night.date
        tree["players"] = [self._player(index, line) for index, line in enumerate(self._starters)]
        tree["results_only"] = str(not self._has_purses)
        tree["rounds"] = [self._round(index, rows) for index, rows in enumerate(self._night.rounds)]
        while tree["rounds"] and not tree["rounds"][-1]:
            tree["rounds"].pop()
        if not any(row.kind == "match" for row in self._rows):
            raise Refusal("There is no match in this night yet. Give at least one winner and loser.")
        # After the rounds, which show what kind of card a new name is.
        tree["draft"] = {line.name: self._picks(line) for line in self._starters if any(line.picks)}
        tree["goals"] = {line.name: self._goal(line) for line in self._players if line.goal or line.met}
        self._count_piles(tree["rounds"])
        return self.document

    def _player(self, index: int, line: PlayerLine) -> str:
        self._place(("players", index), f"Player {index + 1}", Spot(line.id, "name"))
        if not line.name:
            raise self.document.refusal(("players", index), "Give this player’s name.")
        return line.name

    def _picks(self, line: PlayerLine) -> list[str]:
        path = ("draft", line.name)
        self._place(path, *_picks_place(line))
        picks = list(filter(None, line.picks))
        for pick in picks:
            if not _MONEY.fullmatch(pick):
                self._name_held_card(path, pick)
        return picks

    def _goal(self, line: PlayerLine) -> dict[str, str]:
        self._place(("goals", line.name), f"{line.name}’s goal", Spot(line.id, "goal"))
        self._point(("goals", line.name, "met"), "met")
        return {"text": line.goal, "met": line.met}

    def _count_piles(self, rounds: list[list[Any]]) -> None:
        for line in self._players:
            if line.pile:
                path = ("rounds", len(rounds) - 1, len(rounds[-1]))
                self._place(path, f"{line.name}’s pile", Spot(line.id, "pile"))
                rounds[-1].append({"count": {"player": line.name, "cash": line.pile}})

    def _round(self, index: int, rows: list[Row]) -> list[dict[str, Any]]:
        self._place(("rounds", index), f"Round {index + 1}", Spot())
        steps: list[dict[str, Any]] = []
        in_matches = _played_in_matches(rows)
        for number, row in enumerate(rows, 1):
            if not row.is_blank and number not in in_matches:
                path = ("rounds", index, len(steps))
                self._place(path, f"Round {index + 1}, row {number}", Spot(row.id))
                self._sources[path] = row
                steps.append({_STEPS.get(row.kind, row.kind): self._step(path, row)})
                if row.kind == "join" and (line := self._late.pop(name_key(row.player), None)):
                    for step in self._late_picks(line):
                        self._place(("rounds", index, len(steps)), *_picks_place(line))
                        steps.append(step)
        return steps

    def _late_picks(self, line: PlayerLine) -> Iterator[dict[str, Any]]:
        for pick in self._picks(line):
            if _MONEY.fullmatch(pick):
                yield {"pick": {"player": line.name, "money": pick.strip("$ ")}}
            else:
                self._held[name_key(pick)] = name_key(line.name)
                yield {"trade": {"card": pick, "to": line.name}}

    def _step(self, path: Path, row: Row) -> dict[str, Any]:
        for name, wanted in _NEEDED[row.kind].items():
            self._need(path, name, getattr(row, name), wanted)
        for name, decks in _DECKS_OF_FIELDS.items():
            if card := getattr(row, name):
                self.document.cards.append(NamedCard(path, card, decks))
        if row.kind == "match":
            return self._match(path, row)
        keys = _STEP_KEYS[row.kind]
        for key, name in keys.items():
            self._point((*path, _STEPS.get(row.kind, row.kind), key), name)
        step = {key: getattr(row, name) for key, name in keys.items()}
        if row.kind == "trade":
            self._name_held_card(path, row.card)
            self._held[name_key(row.card)] = name_key(row.to)
        elif row.kind == "leave":
            leaver = name_key(row.player)
            self._held = {card: player for card, player in self._held.items() if player != leaver}
            self._whose = {card: player for card, player in self._whose.items() if name_key(player) != leaver}
        elif row.kind == "award":
            step["player"] = self._unrecorded_holder(row.wrestler)
        return step

    def _match(self, path: Path, row: Row) -> dict[str, Any]:
        step: dict[str, Any] = {side: self._corner(path, row, side) for side in _SIDES}
        step |= {"event": row.event, "dice": row.dice, "other_territories_collect": "true"}
        self._point((*path, "match", "dice"), "dice")
        step |= {"no_contest": "true"} if row.no_contest else {"winner": row.winner}
        step["declines"] = list(filter(None, row.declined))
        declined = set(map(name_key, step["declines"]))
        # A belt written beside a match is the winner's afterwards, whether it was taken, vacant or defended.
        belts = [] if row.no_contest else row.belts
        step["wins"] = [belt for belt in belts if belt and name_key(belt) not in declined]
        for said in row.cards:
            owner = step[said.corner] if said.corner else step
            owner.setdefault("uses", []).append(said.model_dump(exclude={"corner"}))
        if row.non_title:
            step["non_title"] = "true"
            self._need(
                path,
                "non_title",
                not step["wins"],
                "No belt is won in a non-title match. Clear one of the two.",
            )
        if row.territory or row.take:
            step["takes"] = self._takes(path, row)
        purses = [(row.winner, row.winner_purse), (row.loser, row.loser_purse)]
        unpaid = [wrestler for wrestler, purse in purses if not purse]
        if unpaid and self._has_purses and not row.no_contest:
            warning = f"No purse is given for {' or '.join(unpaid)}."
            self.document.warnings.append(self.document.about(path, warning))
        return step

    def _corner(self, path: Path, row: Row, side: str) -> dict[str, Any]:
        name = _SIDES[side]
        wrestler = getattr(row, name)
        player = getattr(row, f"{name}_player") or self._unrecorded_holder(wrestler)
        if name_key(wrestler) not in self._held:
            self._need(path, f"{name}_player", player, f"Say which player {wrestler} wrestles for.")
        self._held.setdefault(name_key(wrestler), name_key(player))
        self._point((*path, "match", side, "paid"), f"{name}_purse")
        return {"wrestler": wrestler, "player": player, "paid": getattr(row, f"{name}_purse")}

    def _takes(self, path: Path, row: Row) -> dict[str, Any]:
        self._need(path, "territory", row.territory, "Say which territory collected.")
        self._need(path, "take", row.take, f"Say how much {row.territory} collected.")
        player = row.territory_player or self._unrecorded_holder(row.territory)
        if name_key(row.territory) not in self._held:
            self._need(path, "territory_player", player, f"Say which player holds {row.territory}.")
        self._point((*path, "match", "takes"), "take")
        return {row.territory: {"paid": row.take, "player": player}}

    def _unrecorded_holder(self, card: str) -> str:
        """Whoever any row says, for a card that the score sheet will not have on a roster by now."""
        return "" if name_key(card) in self._held else self._whose.get(name_key(card), "")

    def _name_held_card(self, path: Path, name: str) -> None:
        is_territory = name_key(name) in map(name_key, self._night.territories)
        decks = ("territories", "wrestlers") if is_territory else ("wrestlers", "territories")
        self.document.cards.append(NamedCard(path, name, decks))

    def _need(self, path: Path, name: str, value: object, message: str) -> None:
        if not value:
            self._point((*path, name), name)
            raise self.document.refusal((*path, name), message)

    def _place(self, path: Path, label: str, spot: Spot) -> None:
        """Says what messages call that part of the score sheet, and where it is on the page."""
        self.document.places[path] = label
        self._spots[path] = spot

    def _point(self, path: Path, name: str) -> None:
        """Narrows that part down to one field of its row."""
        self._spots[path] = Spot((self.spot(path) or Spot()).row, name)
