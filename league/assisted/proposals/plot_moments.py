"""Whether something can be used now: in the ring if a match is there, and otherwise between matches."""

from dataclasses import dataclass
from functools import cached_property

from league.assisted.proposals.offers import AFTER_THE_ROLL, BEFORE_THE_ROLL, Offers
from league.assisted.proposals.pending import AssistedMatch, read_pending
from league.assisted.proposals.plots import belongs_in_a_match, first_stage, read_between_matches
from league.matches.proposals.reading import Reading
from league.models import Plot
from league.table.queries.pending import lift_later_stickers, load_pending
from league.table.queries.proposed import EffectLine
from league.table.queries.table import Seated, Table


@dataclass(frozen=True)
class PlotMoments:
    table: Table
    # The plot cards to consider, with who would play each.
    plots: list[tuple[Plot, Seated]]

    @cached_property
    def match(self) -> AssistedMatch | None:
        campaign = self.table.campaign
        pending = load_pending(self.table) if campaign.assistant and campaign.effects else None
        if not (pending and pending.picks_are_in and pending.red.player and pending.blue.player):
            return None
        lift_later_stickers(self.table, pending)
        return read_pending(self.table, pending, plots=self.plots)

    @property
    def match_mark(self) -> str:
        """For a form, to tell when it was drawn for another match."""
        return str(self.match.pending.row.pk) if self.match else ""

    @cached_property
    def between_matches(self) -> Reading:
        plots = [pair for pair in self.plots if not (self.match and belongs_in_a_match(pair[0]))]
        return read_between_matches(self.table, plots if self.table.campaign.effects else [])

    @cached_property
    def _offers(self) -> Offers | None:
        return self.match.offers if self.match else None

    def is_for_the_match(self, key: str) -> bool:
        return bool(self._offers and self._offers.usable(key))

    def usable(self, key: str) -> list[EffectLine]:
        if self._offers and (lines := self._offers.usable(key)):
            return lines
        if not self.plots:
            return []
        return [line for line in self.between_matches.lines if line.key == key and line.part.plot]

    def why_not(self, plot: Plot) -> str:
        stage = first_stage(plot)
        if stage in (*BEFORE_THE_ROLL, *AFTER_THE_ROLL) and not self.match:
            return "For a match in the ring"
        is_early = bool(self._offers and self._offers.is_early)
        if stage in BEFORE_THE_ROLL and not is_early:
            return "Too late: it is for before the roll"
        if stage not in BEFORE_THE_ROLL and is_early:
            return "For after the roll"
        return "It does not apply now"
