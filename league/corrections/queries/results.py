"""What a correction of one result is made of."""

from dataclasses import dataclass

from league.models import Match
from league.table.queries.proposed import MatchProposal
from league.table.queries.table import Table


@dataclass(frozen=True)
class Correction:
    """With a match and a proposal it amends; with only the match it voids; with only a proposal it inserts."""

    # As it stood just before this position.
    table: Table
    position: int
    match: Match | None = None
    proposal: MatchProposal | None = None
