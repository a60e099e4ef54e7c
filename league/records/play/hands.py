"""Who holds which plot cards tonight."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from league.models import Plot, PlotMove
from league.records.cards.decks import PLOTS
from league.records.play.results import Result
from league.records.play.table import Seated, Table


@dataclass(frozen=True)
class Draw:
    """The two cards that follow a match. `cards` has those that the loser has drawn and still holds."""

    result: Result
    loser: Seated
    winner: Seated
    cards: list[Plot]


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
    return Hands(dict(held), out, draws)


def plot_deck(table: Table, hands: Hands) -> list[Plot]:
    """What is left to draw, a card for each copy."""
    plots = PLOTS.rows(table.campaign).filter(retired=False)
    return [plot for plot in plots for _ in range(plot.copies - hands.out_of_deck[plot.pk])]
