"""The plot cards that count in a result that is entered by its outcome."""

from dataclasses import replace

from league.assisted.proposals.pending import carried_out, read_pending
from league.cards.queries.decks import PLOTS
from league.matches.proposals.report import CardPlay, MatchReport
from league.models import Plot
from league.rules.effects.vocabulary import Stage
from league.rules.match.known import Pick
from league.rules.match.lines import first_stage
from league.sides import SIDES, other_side
from league.table.queries.pending import load_pending
from league.table.queries.table import Table


def with_cards_in_play(table: Table, report: MatchReport, *, offering: bool) -> MatchReport:
    """Adds what was used while the assistant had this match, and the plot cards that have chips.

    Unless the form is `offering` those, they matter only if one was tapped.
    """
    if (play := report.effects) is None:
        return report
    used = _used_while_pending(table, report)
    plots = list(used.plots)
    if offering or play.choices.on:
        for plot in filter(has_a_chip, PLOTS.in_use(table.campaign)):
            plots += [(plot, player) for player in table.players]
    play = replace(
        play,
        choices=replace(play.choices.without(used.choices.off), on={**used.choices.on, **play.choices.on}),
        plots=tuple(dict.fromkeys(plots)),
        by_hand=(*used.by_hand, *play.by_hand),
        earlier=used.earlier,
    )
    return replace(report, effects=play)


def has_a_chip(plot: Plot) -> bool:
    """It moves cash, and is played before there is a result to pay it from."""
    effects = carried_out(plot)
    return any(effect.moves_cash for effect in effects) and (first_stage(effects) or 0) < Stage.CASH


def _used_while_pending(table: Table, report: MatchReport) -> CardPlay:
    pending = load_pending(table) if table.may_have_a_pending_match else None
    pair = {report.red.wrestler, report.blue.wrestler}
    if not (pending and pending.red.player and pending.blue.player):
        return CardPlay()
    if {pending.red.wrestler, pending.blue.wrestler} != pair:
        return CardPlay()
    match = read_pending(table, pending)
    play = match.reading.report.effects or CardPlay()
    played = [(use.plot, table.seated(use.player_id)) for use in match.uses if use.plot and use.player_id]
    choices = play.choices
    if pending.red.wrestler is not report.red.wrestler:
        on = {_turned(key): _turned_pick(pick) for key, pick in choices.on.items()}
        choices = replace(choices, on=on, off=frozenset(map(_turned, choices.off)))
    return replace(play, choices=choices, plots=tuple(played))


def _turned(key: str) -> str:
    """The same line, once the corners have changed places. Only an event's keys end in one."""
    start, _, side = key.rpartition(".")
    return f"{start}.{other_side(side)}" if side in SIDES else key


def _turned_pick(pick: Pick) -> Pick:
    return replace(pick, side=pick.side and other_side(pick.side))
