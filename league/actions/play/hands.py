"""Plot cards. No summary names a card until it is played."""

from collections.abc import Sequence

from league.actions import subjects
from league.actions.deeds import Deed, Moment, Stamp, play
from league.models import Entry, Plot, PlotMove
from league.phrases import counted
from league.records.play.hands import Draw, Hands
from league.records.play.table import Seated, Table
from league.refusal import Refusal


def draw_after_match(
    stamp: Stamp, *, table: Table, draw: Draw, cards: Sequence[Plot], gives: Plot | None = None
) -> Entry:
    """The loser takes the cards, and gives one away now or once they have read them."""
    with play(stamp, "plot", table.moment) as doing:
        if draw.cards:
            raise Refusal(f"{draw.loser.name} has already drawn.")
        for plot in cards:
            _move(doing, table, PlotMove.How.DRAWN, plot, draw.loser, match_id=draw.result.id)
        doing.says(f"{draw.loser.name} drew {counted(len(cards), 'plot card')}")
        if gives:
            _move(doing, table, PlotMove.How.GIVEN, gives, draw.winner, draw.loser, draw.result.id)
            doing.says(f"{doing.entry.summary} and gave one to {draw.winner.name}")
    return doing.entry


def give_plot(
    stamp: Stamp,
    *,
    table: Table,
    hands: Hands,
    plot: Plot,
    giver: Seated,
    to: Seated,
    draw: Draw | None = None,
) -> Entry:
    with play(stamp, "plot", table.moment) as doing:
        if plot not in hands.of(giver):
            raise Refusal(f"{giver.name} does not hold that plot card.")
        if giver is to and draw is None:
            raise Refusal("Choose another player to get it.", field="to")
        draw = draw or hands.draw_settled_by(plot, giver, to)
        _move(doing, table, PlotMove.How.GIVEN, plot, to, giver, draw.result.id if draw else None)
        doing.says(f"{giver.name} gave a plot card to {to.name}")
    return doing.entry


def play_plot(stamp: Stamp, *, table: Table, player: Seated, plot: Plot) -> Entry:
    with play(stamp, "plot", table.moment) as doing:
        write_play(doing, table, player, plot)
        doing.says(f"{player.name} played {plot.name}")
    return doing.entry


def write_play(doing: Deed, table: Table, player: Seated, plot: Plot) -> None:
    _move(doing, table, PlotMove.How.PLAYED, plot, player)


def _move(
    doing: Deed,
    table: Table,
    how: str,
    plot: Plot,
    player: Seated,
    giver: Seated | None = None,
    match_id: int | None = None,
) -> None:
    hands = [subjects.hand(table.session, holder.id) for holder in (player, giver) if holder]
    doing.reads(subjects.seating(table.session), *hands)
    doing.writes(*hands)
    if how == PlotMove.How.PLAYED:
        doing.claims(f"{hands[0]}/{subjects.row(Plot, plot.pk)}")
    doing.add(
        PlotMove(
            plot=plot, how=how, player_id=player.id, giver_id=giver.id if giver else None, match_id=match_id
        )
    )
