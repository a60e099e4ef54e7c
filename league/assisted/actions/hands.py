"""Drawing and playing plot cards, and using optional effects.

No summary names a card until it is played.
"""

from collections.abc import Mapping, Sequence

from league.assisted.actions.pending import dice_changes
from league.assisted.queries import Draw, Hands, PlotMoves
from league.cards.queries.catalogue import CardFace
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, table_entry
from league.matches.actions import write_payouts, write_uses
from league.models import EffectUse, Entry, Holding, PendingMatch, Plot, PlotMove
from league.phrases import counted, signed_dollars
from league.refusal import Refusal
from league.table.actions.seats import write_holding
from league.table.queries.pending import Pending
from league.table.queries.proposed import EffectLine, Payout
from league.table.queries.table import Seated, Table
from league.throws import Throws
from league.titles.actions import write_title_change


def draw_after_match(
    stamp: Stamp, *, table: Table, draw: Draw, cards: Sequence[Plot], gives: Plot | None = None
) -> Entry:
    """The loser takes the cards, and gives one away now or once they have read them."""
    with table_entry(stamp, "plot", table.moment) as writer:
        if draw.cards:
            raise Refusal(f"{draw.loser.name} has already drawn.")
        for plot in cards:
            _move(writer, table, PlotMove.How.DRAWN, plot, draw.loser, match_id=draw.result.id)
        writer.says(f"{draw.loser.name} drew {counted(len(cards), 'plot card')}")
        if gives:
            _move(writer, table, PlotMove.How.GIVEN, gives, draw.winner, draw.loser, draw.result.id)
            writer.says(f"{writer.entry.summary} and gave one to {draw.winner.name}")
    return writer.entry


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
    with table_entry(stamp, "plot", table.moment) as writer:
        if plot not in hands.of(giver):
            raise Refusal(f"{giver.name} does not hold that plot card.")
        if giver is to and draw is None:
            raise Refusal("Choose another player to get it.", field="to")
        draw = draw or hands.draw_settled_by(plot, giver, to)
        _move(writer, table, PlotMove.How.GIVEN, plot, to, giver, draw.result.id if draw else None)
        writer.says(f"{giver.name} gave a plot card to {to.name}")
    return writer.entry


def play_plot(stamp: Stamp, *, table: Table, player: Seated, plot: Plot) -> Entry:
    with table_entry(stamp, "plot", table.moment) as writer:
        _move(writer, table, PlotMove.How.PLAYED, plot, player)
        writer.says(f"{player.name} played {plot.name}")
    return writer.entry


def _move(
    writer: EntryWriter,
    table: Table,
    how: str,
    plot: Plot,
    player: Seated,
    giver: Seated | None = None,
    match_id: int | None = None,
) -> None:
    hands = [dependencies.hand(table.session, holder.id) for holder in (player, giver) if holder]
    writer.reads(dependencies.seating(table.session), *hands)
    writer.writes(*hands)
    if how == PlotMove.How.PLAYED:
        writer.claims(f"{hands[0]}/{dependencies.row(Plot, plot.pk)}")
    giver_id = giver.id if giver else None
    writer.add(PlotMove(plot=plot, how=how, player_id=player.id, giver_id=giver_id, match_id=match_id))


def use_in_match(
    stamp: Stamp,
    *,
    table: Table,
    pending: Pending,
    lines: Sequence[EffectLine],
    throws: Throws,
    swaps: Mapping[str, CardFace],
) -> Entry:
    """Uses an effect or a plot card, whose cash moves when the match is saved.

    `lines` share one key. `swaps` are the wrestlers who step in, by side.
    """
    with table_entry(stamp, "effect", table.moment) as writer:
        _write_use(writer, table, lines, pending.row)
        changes = dice_changes(pending, throws)
        for side, wrestler in swaps.items():
            changes.append(f"{wrestler.name} steps in for {getattr(pending, side).wrestler.name}")
            writer.edit(pending.row, **{f"{side}_id": wrestler.id})
        writer.edit(pending.row, throws=throws.stored())
        writer.writes(dependencies.field(PendingMatch, pending.row.pk, "uses"))
        PendingMatch.objects.filter(pk=pending.row.pk).update(changed=writer.entry.revision)
        writer.says(_summary(lines, changes))
    return writer.entry


def play_between_matches(
    stamp: Stamp,
    *,
    table: Table,
    lines: Sequence[EffectLine],
    payouts: Sequence[Payout],
    moves: PlotMoves | None = None,
) -> Entry:
    """Plays a plot card, with all that it pays and moves."""
    with table_entry(stamp, "plot", table.moment) as writer:
        write_payouts(writer, payouts, _write_use(writer, table, lines, None))
        changes = _write_moves(writer, table, moves or PlotMoves(), note=lines[0].part.name)
        if changes:
            changes += [f"{payout.player.name} {signed_dollars(payout.amount)}" for payout in payouts]
        writer.says(_summary(lines, changes))
    return writer.entry


def _write_moves(writer: EntryWriter, table: Table, moves: PlotMoves, *, note: str) -> list[str]:
    """Returns them in words."""
    changes = []
    for belt, champion in moves.belts:
        player_id = table.holders.get(champion.id) if champion else None
        write_title_change(writer, belt, champion, player_id=player_id, note=note)
        changes.append(f"{belt.title} goes to {champion.name}" if champion else f"{belt.title} is vacated")
    for card, player in moves.cards:
        write_holding(writer, table, card, player, Holding.How.TRADED)
        changes.append(f"{card.name} goes to {player.name}")
    for plot, giver, taker in moves.plots:
        _move(writer, table, PlotMove.How.GIVEN, plot, taker, giver)
        changes.append(f"{taker.name} takes a plot card from {giver.name}")
    return changes


def _write_use(
    writer: EntryWriter, table: Table, lines: Sequence[EffectLine], pending: PendingMatch | None
) -> dict[str, EffectUse]:
    if (plot := lines[0].part.plot) and lines[0].player:
        _move(writer, table, PlotMove.How.PLAYED, plot, lines[0].player)
    return write_uses(writer, table, lines, pending=pending)


def _summary(lines: Sequence[EffectLine], changes: list[str]) -> str:
    first = lines[0]
    did = "; ".join(changes or filter(None, (line.told for line in lines)))
    verb = "played" if first.part.plot else "used"
    what = first.part.name
    if first.player and (first.optional or first.part.plot):
        what = f"{first.player.name} {verb} {what}"
    return f"{what}: {did}" if did else what
