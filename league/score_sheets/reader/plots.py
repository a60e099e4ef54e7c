"""A plot card that a sheet says was played between matches."""

from league.assisted.proposals.plot_choices import NothingToChoose, PlotChoices
from league.assisted.proposals.plots import Moments, PlotProposal
from league.cards.queries.catalogue import plot_part
from league.matches.queries import part_key
from league.models import Plot
from league.refusal import Refusal
from league.score_sheets.session_shape import Play
from league.table.queries.table import Seated, Table


def propose_play(table: Table, step: Play, plot: Plot, player: Seated) -> PlotProposal | None:
    """What it would do at the table. None for a card that does nothing between matches."""
    moments, key = Moments(table, [(plot, player)]), part_key(plot_part(plot), player.id)
    if not (lines := moments.usable(key)):
        return None
    choices = PlotChoices(table, {}, named=[*step.chosen, str(step.die or "")])
    try:
        return moments.propose_between_matches(key, choices.pick(lines), choices)
    except NothingToChoose as nothing:
        raise Refusal(f"{plot.name} cannot be played here. {nothing}.") from None
