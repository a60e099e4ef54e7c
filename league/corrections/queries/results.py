"""What a correction is made of, and which matches have had one."""

from dataclasses import dataclass, replace

from league.matches.queries import CardPayment, card_payments
from league.models import Match, Payment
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
    # What the effects pay before anybody's changes, and whether that was worked out or is as recorded.
    card_payments: tuple[CardPayment, ...] = ()
    worked_out: bool = False

    @property
    def before_effects(self) -> MatchProposal:
        assert self.proposal
        payouts = tuple(payout for payout in self.proposal.payouts if payout.kind != Payment.Kind.EFFECT)
        return replace(self.proposal, effects=None, payouts=payouts)

    @property
    def effects_paid(self) -> list[CardPayment]:
        return card_payments(self.proposal.payouts) if self.proposal else []

    @property
    def effects_unpaid(self) -> list[str]:
        """The names of those that were used and moved no cash."""
        assert self.proposal
        paid = {payout.effect for payout in self.proposal.payouts}
        return list(dict.fromkeys(line.part.name for line in self.proposal.applied if line.key not in paid))
