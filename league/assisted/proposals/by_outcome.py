"""The plot cards that count in a result that is entered by its outcome."""

from dataclasses import replace
from functools import lru_cache

from django.db.models import QuerySet

from league.assisted.proposals.pending import belongs_in_a_match, carried_out, plots_played, read_pending
from league.matches.proposals.report import CardPlay, MatchReport
from league.models import EffectUse, Plot
from league.prepared import Blank, Prepared
from league.rules.effects.reading import stored_effects
from league.rules.effects.vocabulary import Stage
from league.rules.match.known import Pick
from league.rules.match.lines import first_stage
from league.sides import SIDES, other_side
from league.table.queries.pending import load_pending
from league.table.queries.table import Table


def _in_use() -> QuerySet[Plot]:
    return Plot.live.filter(campaign=Blank("campaign"), retired=False).order_by("key")


_PLOTS = Prepared(_in_use)
_THEIR_EFFECTS = Prepared(lambda: _in_use().values_list("effects"))


def with_cards_in_play(table: Table, report: MatchReport, *, offering: bool) -> MatchReport:
    """Adds what was used while the assistant had this match, and the plot cards that have chips.

    Unless the form is `offering` those, they matter only if one was tapped.
    """
    if (play := report.effects) is None:
        return report
    used = _used_while_pending(table, report)
    plots = list(used.plots)
    if offering or play.choices.on:
        for plot in _plots_with_chips(table):
            plots += [(plot, player) for player in table.players]
    play = replace(
        play,
        choices=replace(play.choices.without(used.choices.off), on={**used.choices.on, **play.choices.on}),
        plots=tuple(dict.fromkeys(plots)),
        by_hand=(*used.by_hand, *play.by_hand),
        earlier=used.earlier,
    )
    return replace(report, effects=play)


def with_plots_of_the_past(table: Table, report: MatchReport) -> MatchReport:
    """For a result that is fixed or inserted, after which it is too late to play a card.

    So one that pays its corners has a chip too, unless it was played between that round's matches.
    """
    if (play := report.effects) is None:
        return report
    uses = EffectUse.live.filter(session=table.session, round__number=table.round.number)
    paid_already = set(uses.filter(match=None, pending=None).values_list("plot", flat=True))
    plots = list(play.plots)
    for plot in _PLOTS.objects(campaign=table.campaign.pk):
        if has_a_chip(plot) or (_only_pays_for_a_match(plot) and plot.pk not in paid_already):
            plots += [(plot, player) for player in table.players]
    return replace(report, effects=replace(play, plots=tuple(dict.fromkeys(plots))))


def _only_pays_for_a_match(plot: Plot) -> bool:
    return belongs_in_a_match(plot) and all(effect.stage is Stage.CASH for effect in carried_out(plot))


def _plots_with_chips(table: Table) -> list[Plot]:
    """Every preview asks, and most campaigns have none."""
    rows = _THEIR_EFFECTS.rows(campaign=table.campaign.pk)
    if not any(_pays_before_the_result(tuple(sentences)) for [sentences] in rows):
        return []
    return list(filter(has_a_chip, _PLOTS.objects(campaign=table.campaign.pk)))


def has_a_chip(plot: Plot) -> bool:
    """It moves cash, and is played before there is a result to pay it from."""
    return _pays_before_the_result(tuple(plot.effects))


@lru_cache(maxsize=1024)
def _pays_before_the_result(sentences: tuple[str, ...]) -> bool:
    effects = stored_effects(sentences)
    return any(effect.moves_cash for effect in effects) and (first_stage(effects) or 0) < Stage.CASH


def _used_while_pending(table: Table, report: MatchReport) -> CardPlay:
    pending = load_pending(table) if table.may_have_a_pending_match else None
    pair = {report.red.wrestler, report.blue.wrestler}
    if not (pending and pending.has_both_players):
        return CardPlay()
    if {pending.red.wrestler, pending.blue.wrestler} != pair:
        return CardPlay()
    match = read_pending(table, pending)
    play = match.reading.report.effects or CardPlay()
    choices = play.choices
    if pending.red.wrestler is not report.red.wrestler:
        on = {_turned(key): _turned_pick(pick) for key, pick in choices.on.items()}
        choices = replace(choices, on=on, off=frozenset(map(_turned, choices.off)))
    return replace(play, choices=choices, plots=tuple(plots_played(table, match.uses)))


def _turned(key: str) -> str:
    """The same line, once the corners have changed places. Only an event's keys end in one."""
    start, _, side = key.rpartition(".")
    return f"{start}.{other_side(side)}" if side in SIDES else key


def _turned_pick(pick: Pick) -> Pick:
    return replace(pick, side=pick.side and other_side(pick.side))
