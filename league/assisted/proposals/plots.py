"""When a plot card can be played, and what it does between matches."""

from dataclasses import replace

from league.assisted.queries import Hands
from league.cards.queries.catalogue import plot_part
from league.matches.proposals.lines import effect_lines, effect_payouts, shortfalls
from league.matches.proposals.reading import Reading, read_match
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport
from league.matches.proposals.setting import CardReader
from league.models import Plot
from league.rules.effects.payments import settle
from league.rules.effects.reading import stored_effects
from league.rules.effects.resolving import resolve
from league.rules.effects.sentences import Effect
from league.rules.effects.setting import Choices, Dice, Setting, Wrestler
from league.rules.effects.vocabulary import Stage
from league.table.queries.moments import table_before
from league.table.queries.proposed import Payout
from league.table.queries.results import Result
from league.table.queries.table import Seated, Table
from league.titles.queries.handovers import belts_moved_in

_IN_A_MATCH = {"opponent", "winner", "loser", "both"}
# No other test is sure to have the same answer after a match as it had going in.
_LASTING_TESTS = {"wins", "loses", "wrestles", "round"}


def _carried_out(plot: Plot) -> list[Effect]:
    return [effect for effect in stored_effects(plot.effects) if not effect.only_reminds]


def first_stage(plot: Plot) -> Stage | None:
    """None for a card that Ringside does nothing with."""
    return min((effect.offered_at for effect in _carried_out(plot)), default=None)


def belongs_in_a_match(plot: Plot) -> bool:
    """While there is a match in it. Any other card is carried out at once."""
    return any(
        effect.offered_at < Stage.CASH
        or any(test.kind != "round" for test in effect.every_test)
        or any(a.parties & _IN_A_MATCH or a.kind in ("rematch", "share_plots") for a in effect.actions)
        for effect in _carried_out(plot)
    )


def read_between_matches(table: Table, plots: list[tuple[Plot, Seated]]) -> Reading:
    """Whatever names a corner means the latest match. Before the first, only the other cards come up."""
    plots = [(plot, player) for plot, player in plots if (first_stage(plot) or 0) >= Stage.CASH]
    if table.results:
        return _read_latest_match(table, CardPlay(plots=tuple(plots)))
    reader, nobody = CardReader(), Wrestler("", 0)
    sources = (
        reader.source(plot_part(plot), player.id) for plot, player in plots if not belongs_in_a_match(plot)
    )
    cash = {player.id: player.cash for player in table.players}
    setting = Setting(nobody, nobody, plots=tuple(sources), round=table.round.number, cash=cash)
    found, anybody = resolve(setting, Dice(declared=""), Choices()), table.players[0]
    lines = tuple(effect_lines(table, found, reader.parts, Choices()))
    return Reading(found, (anybody, anybody), [], reader.parts, Choices(), lines)


def _read_latest_match(table: Table, play: CardPlay) -> Reading:
    result = table.results[-1]
    tests = {test.kind for plot, _ in play.plots for e in _carried_out(plot) for test in e.every_test}
    if tests <= _LASTING_TESTS:
        return read_match(table, _report_of(table, result, play))
    before = table_before(table.round, result.position)
    won = belts_moved_in(result.id, table.catalogue)
    stayed = frozenset(belt.id for belt in before.belts) - won
    reading = read_match(before, replace(_report_of(before, result, play), stakes=won, declines=stayed))
    red, blue = (table.seats[player.id] for player in reading.players)
    return replace(reading, players=(red, blue)).again(table)


def _report_of(table: Table, result: Result, play: CardPlay) -> MatchReport:
    cards = table.catalogue.cards
    return MatchReport(
        red=CornerReport(cards[result.red_id], table.seated(result.red_player_id)),
        blue=CornerReport(cards[result.blue_id], table.seated(result.blue_player_id)),
        event=cards.get(result.event_id or 0),
        winner=result.winner or None,
        no_contest=not result.winner,
        effects=play,
    )


def plot_payouts(table: Table, reading: Reading, key: str) -> tuple[list[Payout], list[str]]:
    """With a warning for each that was cut short."""
    if table.session.results_only:
        return [], []
    dues = [due for due in reading.resolution.dues if due.line.key == key]
    cash = {player.id: player.cash for player in (*table.players, *reading.players)}
    payments = settle(dues, cash, debt=table.session.debt == "yes")
    return list(effect_payouts(table, payments, reading.parts)), list(shortfalls(table, payments))


def play_warnings(table: Table, hands: Hands, player: Seated, plot: Plot) -> list[str]:
    """It names no other hand, since hands are secret."""
    held_elsewhere = any(plot in hands.of(other) for other in table.players)
    none_to_draw = hands.out_of_deck[plot.pk] >= plot.copies
    if plot not in hands.of(player) and held_elsewhere and none_to_draw:
        return [f"{plot.name} was dealt to someone else, not to {player.name}. Undo if it was a slip."]
    return []
