"""Who holds which plot cards tonight, and what the players have changed in a pending match."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import PLOTS
from league.matches.queries import line_key
from league.models import Card, EffectUse, Plot, PlotMove
from league.spaces import WRESTLER_SPACES
from league.table.queries.pending import Pending, standing_plot_moves
from league.table.queries.results import Result
from league.table.queries.table import Seated, Table
from league.titles.queries.champions import HeldBelt

Changes = dict[str, list[str]]
_BELT_FIELDS = ("offered", "stakes")
# Their values are made of the keys of effects' lines, and of players.
_KEY_FIELDS = ("cards", "off")
_KEY = re.compile(r"(?<![\w.])((?:player|c|s)[0-9]+[a-z]*|p[0-9]+-[0-9]+)")
_GONE = "gone"


@dataclass(frozen=True)
class Draw:
    """The two cards that follow a match. `cards` has those that the loser has drawn and still holds."""

    result: Result
    loser: Seated
    winner: Seated
    cards: list[Plot]
    # Somebody whom a card's effect lets share them out. See `with_sharers`.
    sharer: Seated | None = None

    @property
    def chooser(self) -> Seated:
        return self.sharer or self.loser


@dataclass(frozen=True)
class PlotMoves:
    """What a plot card moves, besides cash."""

    # Each with its new champion, or None if it is vacated.
    belts: list[tuple[HeldBelt, CardFace | None]] = field(default_factory=list)
    cards: list[tuple[CardFace, Seated]] = field(default_factory=list)
    # Each with who had it, and who takes it.
    plots: list[tuple[Plot, Seated, Seated]] = field(default_factory=list)


@dataclass(frozen=True)
class Hands:
    held: dict[int, list[Plot]]
    # Cards in hands, and those played this round, which go back when it ends.
    out_of_deck: Counter[int]
    draws_due: list[Draw]
    played_this_round: Counter[int]

    def of(self, player: Seated) -> list[Plot]:
        return self.held.get(player.id, [])

    def is_used_up(self, plot: Plot, player: Seated) -> bool:
        """Every copy has been played this round, and none has come back to that player."""
        return self.played_this_round[plot.pk] >= max(plot.copies, 1) and plot not in self.of(player)

    def draw_settled_by(self, plot: Plot, giver: Seated, to: Seated) -> Draw | None:
        """The draw that passing this card would share out."""
        between = (draw for draw in self.draws_due if draw.loser is giver and draw.winner is to)
        return next((draw for draw in between if plot in draw.cards), None)


def load_hands(table: Table) -> Hands:
    """Follows tonight's draws, gifts and plays."""
    held: dict[int, list[Plot]] = defaultdict(list)
    # By match id.
    drawn: dict[int | None, list[Plot]] = defaultdict(list)
    shared, played = set(), Counter[int]()
    for move in standing_plot_moves(table):
        if move.how == PlotMove.How.DRAWN:
            drawn[move.match_id].append(move.plot)
        elif move.plot in (hand := held[table.seated(move.giver_id or move.player_id).id]):
            hand.remove(move.plot)
        if move.how == PlotMove.How.GIVEN:
            shared.add(move.match_id)
        if move.how != PlotMove.How.PLAYED:
            held[table.seated(move.player_id).id].append(move.plot)
        elif move.round_id == table.round.pk:
            played[move.plot_id] += 1
    out = played.copy()
    for player in table.players:
        out.update(plot.pk for plot in held[player.id])
    unshared = [result for result in table.results if result.winner and result.id not in shared]
    return Hands(dict(held), out, _draws_due(table, unshared, drawn, held), played)


def _draws_due(
    table: Table, results: list[Result], drawn: dict[int | None, list[Plot]], held: dict[int, list[Plot]]
) -> list[Draw]:
    # A draw that was never begun lapses once the next round has a result.
    recent = {result.id for result in (*table.round_results, *table.results[-1:])}
    draws = []
    for result in results:
        loser = table.seated(result.loser_player_id)
        left = [card for card in drawn[result.id] if card in held[loser.id]]
        is_due = bool(left) if drawn[result.id] else result.id in recent
        if is_due and loser.present:
            draws.append(Draw(result, loser, table.seated(result.winner_player_id), left))
    return draws


def plot_deck(table: Table, hands: Hands) -> list[Plot]:
    """What is left to draw, a card for each copy."""
    deck = []
    for plot in PLOTS.in_use(table.campaign):
        deck += [plot] * (plot.copies - hands.out_of_deck[plot.pk])
    return deck


class ChangeNames:
    """Forms give ids, and a pending match stores names, since a restore renumbers rows."""

    def __init__(self, table: Table, pending: Pending, uses: Iterable[EffectUse]) -> None:
        territories = table.held(Card.Kind.TERRITORY)
        self._belts = {str(belt.id): belt.name for belt in table.belts}
        self._fields = {f"take_{card.id}": f"take: {card.name}" for card in territories}
        self._keys = {f"player{player.id}": f"player: {player.name}" for player in table.seats.values()}
        for card in (*pending.wrestlers, pending.event, *territories):
            for space in ("", *WRESTLER_SPACES):
                self._keys[f"c{card.id}{space}"] = f"{space or card.kind}: {card.name}"
            for place, sticker in enumerate(card.stickers):
                self._keys[f"s{sticker.placement_id}"] = f"sticker {place}: {sticker.name} on {card.name}"
        for use in uses:
            if use.plot and use.player_id:
                player = table.seated(use.player_id)
                self._keys[line_key(use, table.catalogue)] = f"plot: {use.name} by {player.name}"

    def stored(self, changes: Changes) -> Changes:
        def named(values: list[str]) -> list[str]:
            pieces = _KEY.split(" ".join(values))
            pieces[1::2] = [self._keys.get(key, _GONE) for key in pieces[1::2]]
            return pieces

        return _translated(changes, self._fields, self._belts, named)

    def read(self, stored: Changes) -> Changes:
        keys = _inverse(self._keys)

        def keyed(pieces: list[str]) -> list[str]:
            pieces = list(pieces)
            pieces[1::2] = [keys.get(name, _GONE) for name in pieces[1::2]]
            return ["".join(pieces)]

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
