"""What a correction of one result is made of, and the rows that a result is stored in."""

from dataclasses import dataclass

from league.cards.queries.catalogue import Catalogue
from league.matches.queries import recorded_payments, recorded_uses
from league.models import CornerDice, EffectUse, Match, Payment, Plot
from league.prepared import Blank, Prepared
from league.table.queries.proposed import MatchProposal
from league.table.queries.table import Table

_DICE = Prepared(lambda: CornerDice.live.filter(match=Blank("match"), count__gt=0))


@dataclass(frozen=True)
class Correction:
    """With a match and a proposal it amends; with only the match it voids; with only a proposal it inserts."""

    # As it stood just before this position.
    table: Table
    position: int
    match: Match | None = None
    proposal: MatchProposal | None = None


@dataclass(frozen=True)
class StoredMatch:
    match: Match
    # By their lines' keys.
    uses: dict[str, EffectUse]
    payments: list[Payment]
    # By side, for the corners that rolled.
    dice: dict[str, CornerDice]

    @property
    def plots(self) -> list[Plot]:
        return [use.plot for use in self.uses.values() if use.plot]


def load_stored(match: Match, catalogue: Catalogue) -> StoredMatch:
    dice = {rolled.side: rolled for rolled in _DICE.objects(match=match.pk)}
    return StoredMatch(match, recorded_uses(match, catalogue), recorded_payments(match), dice)
