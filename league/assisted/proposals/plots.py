"""When a plot card can be played, what it does between matches, and who shares out the draw."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from league.assisted.proposals.by_outcome import has_a_chip
from league.assisted.proposals.pending import AssistedMatch, belongs_in_a_match, carried_out, read_pending
from league.assisted.proposals.plot_choices import MOVES, NothingToChoose, PlotChoices, Unanswered
from league.assisted.queries import Draw, Hands, PlotMoves
from league.cards.queries.catalogue import CardPart
from league.matches.proposals.lines import WordedLine, actions_of, effect_payouts, word_lines
from league.matches.proposals.match import word_warnings
from league.matches.proposals.reading import CardReader, read_match
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport
from league.matches.queries import load_uses
from league.models import EffectUse, Plot
from league.rules.effects.vocabulary import AFTER_THE_RESULT, BEFORE_THE_ROLL, TIMING_TESTS, Stage
from league.rules.match.engine import shortfalls, work_out
from league.rules.match.known import Choices, Known, Overrides, Pick, Setting, Wrestler
from league.rules.match.lines import first_stage
from league.rules.match.payments import dues_of, settle
from league.table.queries.moments import table_before
from league.table.queries.pending import lift_later_stickers, load_pending
from league.table.queries.proposed import Payout
from league.table.queries.table import Seated, Table
from league.titles.queries.terms import belts_moved_in

# No other test is sure to have the same answer after a match as it had going in.
_LASTING_TESTS = {"wins", "loses", "wrestles", *TIMING_TESTS}

_Held = tuple[tuple[Plot, Seated], ...]


@dataclass(frozen=True)
class PlotProposal:
    """What a card does when it is played between matches."""

    lines: list[WordedLine]
    payouts: list[Payout]
    moves: PlotMoves
    warnings: list[str]


@dataclass(frozen=True)
class Moments:
    """Whether something can be used now: in the pending match, or else between matches."""

    table: Table
    # The plot cards to consider, with who would play each. Give none while effects are switched off.
    plots: list[tuple[Plot, Seated]]

    @cached_property
    def match(self) -> AssistedMatch | None:
        campaign = self.table.campaign
        pending = load_pending(self.table) if campaign.assistant and campaign.effects else None
        if not (pending and pending.picks_are_in and pending.has_both_players):
            return None
        lift_later_stickers(self.table, pending)
        return read_pending(self.table, pending, plots=self.plots)

    @property
    def match_mark(self) -> str:
        """For a form, to tell when it was drawn for another match."""
        return str(self.match.pending.row.pk) if self.match else ""

    def in_the_match(self, key: str) -> list[WordedLine]:
        return self.match.offers.usable(key) if self.match else []

    def usable(self, key: str) -> list[WordedLine]:
        """The lines with that key, if it can be used in either way."""
        if (lines := self.in_the_match(key)) or not self.plots:
            return lines
        return [line for line in self._lines_between_matches if line.key == key and line.part.plot]

    def keys_between_matches(self) -> list[str]:
        """Of the plot cards that could be carried out at once."""
        return list(dict.fromkeys(line.key for line in self._lines_between_matches if line.part.plot))

    def why_not(self, plot: Plot, key: str) -> str:
        """Blank if the card can be played now."""
        if lines := self.usable(key):
            return "" if self.in_the_match(key) else self._lacks(lines)
        stage, tests = first_stage(carried_out(plot)), _tests_of(plot)
        if "round_over" in tests and (self.match or self.table.matches_left):
            return "For the end of a round"
        if "between_matches" in tests and self.match:
            return "For between matches"
        if stage not in AFTER_THE_RESULT and not self.match:
            if self.table.campaign.assistant:
                return "Once both wrestlers are picked"
            return "Tap its chip with the result" if has_a_chip(plot) else "Yours to carry out"
        is_early = bool(self.match and self.match.offers.is_early)
        if stage in BEFORE_THE_ROLL and not is_early:
            return "Too late: it is for before the roll"
        if stage not in BEFORE_THE_ROLL and is_early:
            return "For after the roll"
        return "It does not apply now"

    def _lacks(self, lines: list[WordedLine]) -> str:
        """What a card that moves something has nothing of to move."""
        choices = PlotChoices(self.table, {})
        try:
            if any(action.kind in MOVES for line in lines for action in line.rule.effect.actions):
                self.propose_between_matches(lines[0].key, choices.pick(lines), choices)
        except NothingToChoose as nothing:
            return str(nothing)
        except Unanswered:
            return ""
        return ""

    def propose_between_matches(self, key: str, pick: Pick, choices: PlotChoices) -> PlotProposal:
        """The card alone is paid, out of the cash that the players hold now."""
        table, (known, parts) = self.table, self._between_matches
        state = work_out(replace(known, choices=Choices({key: pick}))).state
        lines = word_lines(table, state, parts)
        lines = [line for line in lines if line.key == key and line.status == "applied"]
        dues = [] if table.session.results_only else [due for due in dues_of(state) if due.line.key == key]
        corners = (known.setting.red.player, known.setting.blue.player)
        cash = {
            player.id: player.cash
            for player in table.seats.values()
            if player.present or player.id in corners
        }
        payments = settle(dues, cash, debt=table.session.debt == "yes")
        return PlotProposal(
            lines=lines,
            moves=choices.moves(lines),
            payouts=list(effect_payouts(table, payments, parts)),
            warnings=word_warnings(table, shortfalls(payments)),
        )

    @cached_property
    def _lines_between_matches(self) -> list[WordedLine]:
        known, parts = self._between_matches
        return word_lines(self.table, work_out(known).state, parts)

    @cached_property
    def _between_matches(self) -> tuple[Known, Mapping[str, CardPart]]:
        """Whatever names a corner means the latest match. Before the first, it cannot be played."""
        table, playable = self.table, []
        for plot, player in self.plots:
            must_wait = belongs_in_a_match(plot) and (self.match or not table.results)
            if not must_wait and (first_stage(carried_out(plot)) or 0) >= Stage.CASH:
                playable.append((plot, player))
        known, parts = (_latest_match if table.results else _no_match)(table, tuple(playable))
        is_over = not (self.match or table.drafting or table.matches_left)
        setting = replace(known.setting, match_under_way=bool(self.match), round_is_over=is_over)
        return replace(known, setting=setting), parts


def _tests_of(plot: Plot) -> set[str]:
    kinds = set()
    for effect in carried_out(plot):
        kinds |= {test.kind for test in effect.every_test}
    return kinds


def _no_match(table: Table, plots: _Held) -> tuple[Known, Mapping[str, CardPart]]:
    reader, nobody = CardReader(), Wrestler("", 0)
    cash = {player.id: player.cash for player in table.players}
    setting = Setting(nobody, nobody, plots=reader.plots(plots), round=table.round.number, cash=cash)
    return Known(setting, overrides=Overrides(no_contest=True)), reader.parts


def _latest_match(table: Table, plots: _Held) -> tuple[Known, Mapping[str, CardPart]]:
    result = table.results[-1]
    tests = set().union(*(_tests_of(plot) for plot, _ in plots))
    won: frozenset[int] = frozenset()
    if not tests <= _LASTING_TESTS:
        table, won = table_before(table.round, result.position), belts_moved_in(result.id, table.catalogue)
    cards = table.catalogue.cards
    report = MatchReport(
        red=CornerReport(cards[result.red_id], table.seated(result.red_player_id)),
        blue=CornerReport(cards[result.blue_id], table.seated(result.blue_player_id)),
        event=cards.get(result.event_id or 0),
        winner=result.winner,
        no_contest=not result.winner,
        stakes=won,
        declines=frozenset(belt.id for belt in table.belts) - won,
        non_title=result.non_title,
        effects=CardPlay(plots=plots),
    )
    reading = read_match(table, report)
    return reading.known, reading.parts


def play_warnings(table: Table, hands: Hands, player: Seated, plot: Plot) -> list[str]:
    """It names no other hand, since hands are secret."""
    held_elsewhere = any(plot in hands.of(other) for other in table.players)
    none_to_draw = hands.out_of_deck[plot.pk] >= plot.copies
    if plot not in hands.of(player) and held_elsewhere and none_to_draw:
        return [f"{plot.name} was dealt to someone else, not to {player.name}. Undo if it was a slip."]
    return []


def with_sharers(table: Table, draws: list[Draw]) -> list[Draw]:
    """Each with whoever a card's effect lets share it out."""
    by_result = {draw.result.id: draw for draw in draws}
    for use in load_uses(table) if draws else ():
        who = [action.who for action in actions_of(use.sentence) if action.kind == "share_plots"]
        if use.pending_id or not who:
            continue
        # A plot card played between matches is about the latest.
        earlier = [result.id for result in table.results if result.position <= use.position]
        if draw := by_result.get(use.match_id or (earlier[-1] if earlier else 0)):
            by_result[draw.result.id] = replace(draw, sharer=_sharer(table, draw, use, who[0]))
    return list(by_result.values())


def _sharer(table: Table, draw: Draw, use: EffectUse, who: str) -> Seated | None:
    own, chosen = (table.seated(pk) if pk else None for pk in (use.player_id, use.chosen_player_id))
    opponent = draw.winner if own is draw.loser else draw.loser
    sharer = {"you": own, "chosen": chosen, "opponent": opponent, "winner": draw.winner}.get(who)
    return sharer if sharer and sharer.present else None
