"""Who holds which plot cards tonight, and the changed lines of a pending match.

The changed lines of a match in progress. Forms give ids, and names are stored, since a restore renumbers rows.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from league.cards.queries.decks import PLOTS
from league.matches.queries import line_key
from league.models import Card, EffectUse, Plot, PlotMove
from league.spaces import WRESTLER_SPACES
from league.table.queries.pending import Pending
from league.table.queries.results import Result
from league.table.queries.table import Seated, Table

# As in "you share the plot cards".
_SHARES = " the plot cards"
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
    # Somebody whom a card's effect lets share them out.
    sharer: Seated | None = None

    @property
    def chooser(self) -> Seated:
        return self.sharer or self.loser


@dataclass(frozen=True)
class Hands:
    held: dict[int, list[Plot]]
    # Cards in hands, and those played this round, which go back when it ends.
    out_of_deck: Counter[int]
    draws_due: list[Draw]

    def of(self, player: Seated) -> list[Plot]:
        return self.held.get(player.id, [])

    def draw_settled_by(self, plot: Plot, giver: Seated, to: Seated) -> Draw | None:
        """The draw that passing this card would share out."""
        between = (draw for draw in self.draws_due if draw.loser is giver and draw.winner is to)
        return next((draw for draw in between if plot in draw.cards), None)


def load_hands(table: Table) -> Hands:
    held: dict[int, list[Plot]] = defaultdict(list)
    drawn: dict[int | None, list[Plot]] = defaultdict(list)
    shared, out = set(), Counter[int]()
    for move in PlotMove.live.filter(session=table.session).select_related("plot").order_by("position", "id"):
        if move.how != PlotMove.How.DRAWN:
            losing = held[table.seated(move.giver_id or move.player_id).id]
            if move.plot in losing:
                losing.remove(move.plot)
        if move.how == PlotMove.How.PLAYED:
            out[move.plot_id] += move.round_id == table.round.pk
        else:
            held[table.seated(move.player_id).id].append(move.plot)
        if move.how == PlotMove.How.DRAWN:
            drawn[move.match_id].append(move.plot)
        elif move.how == PlotMove.How.GIVEN:
            shared.add(move.match_id)
    out.update(plot.pk for player in table.players for plot in held[player.id])
    # A draw that was never begun lapses once the next round has a result.
    recent = {result.id for result in (*table.round_results, *table.results[-1:])}
    due = (r for r in table.results if r.winner and r.id not in shared and (drawn[r.id] or r.id in recent))
    draws = []
    for result in due:
        loser = table.seated(result.loser_player_id)
        left = [card for card in drawn[result.id] if card in held[loser.id]]
        if loser.present and (left or not drawn[result.id]):
            draws.append(Draw(result, loser, table.seated(result.winner_player_id), left))
    return Hands(dict(held), out, _with_sharers(table, draws) if draws else [])


def _with_sharers(table: Table, draws: list[Draw]) -> list[Draw]:
    """A plot card played between matches is about the latest."""
    uses = EffectUse.live.filter(session=table.session, pending=None, sentence__contains=_SHARES)
    by_match = {}
    for use in uses.order_by("id"):
        earlier = [result.id for result in table.results if result.position <= use.position]
        by_match[use.match_id or (earlier[-1] if earlier else None)] = use
    return [
        replace(draw, sharer=_sharer(table, draw, by_match[draw.result.id]))
        if draw.result.id in by_match
        else draw
        for draw in draws
    ]


def _sharer(table: Table, draw: Draw, use: EffectUse) -> Seated | None:
    own, chosen = (table.seated(pk) if pk else None for pk in (use.player_id, use.chosen_player_id))
    opponent = draw.winner if own is draw.loser else draw.loser
    named = {"you": own, "chosen": chosen, "opponent": opponent, "winner": draw.winner}
    *_, who, _verb = use.sentence.partition(_SHARES)[0].split()
    sharer = named.get(who)
    return sharer if sharer and sharer.present else None


def plot_deck(table: Table, hands: Hands) -> list[Plot]:
    """What is left to draw, a card for each copy."""
    plots = PLOTS.rows(table.campaign).filter(retired=False)
    return [plot for plot in plots for _ in range(plot.copies - hands.out_of_deck[plot.pk])]


class ChangeNames:
    def __init__(self, table: Table, pending: Pending, uses: Iterable[EffectUse] = ()) -> None:
        territories = table.held(Card.Kind.TERRITORY)
        self._belts = {str(belt.id): belt.name for belt in table.belts}
        self._fields = {f"take_{card.id}": f"take: {card.name}" for card in territories}
        self._keys = {f"player{player.id}": f"player: {player.name}" for player in table.seats.values()}
        for card in (*pending.wrestlers, pending.event, *territories):
            self._keys |= {f"c{card.id}{s}": f"{s or card.kind}: {card.name}" for s in ("", *WRESTLER_SPACES)}
            self._keys |= {
                f"s{sticker.placement_id}": f"sticker {place}: {sticker.name} on {card.name}"
                for place, sticker in enumerate(card.stickers)
            }
        for use in uses:
            if use.plot and use.player_id:
                self._keys[line_key(use, table.catalogue)] = (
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
