"""What a correction is made of, and which matches have had one."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from league.models import Campaign, Entry, Match, Payment, Session
from league.records.amending.effects import CardPayment, card_payments
from league.records.order import open_session
from league.records.play.proposals import MatchProposal
from league.records.play.table import Table

# A correction lists `match=ID/result` among the subjects it wrote.
RESULT = "result"
# One that replaces a night lists `session=ID/replaced`.
REPLACED = "replaced"
_RESULT_OF_MATCH = re.compile(rf"match=(\d+)/{RESULT}")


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


def corrections_in(session: Session) -> dict[int, list[Entry]]:
    """The live corrections to each of the session's matches, oldest first, by match id.

    That includes a correction to an earlier night which dropped one of this night's title changes.
    """
    found = defaultdict(list)
    for entry in _corrections(session).filter(voided=False):
        for match_id in _matches_corrected(entry):
            found[match_id].append(entry)
    if not found:
        return {}
    tonight = set(Match.objects.filter(session=session).values_list("pk", flat=True))
    return {match_id: entries for match_id, entries in found.items() if match_id in tonight}


def correction_journal(session: Session) -> list[Entry]:
    """Newest first, undone ones included."""
    ours = _corrections(session).filter(session=session).reverse()
    return [e for e in ours if _matches_corrected(e) or f"session={session.pk}/{REPLACED}" in e.writes]


def fixes_tonight(campaign: Campaign) -> set[int]:
    """The ids of the entries that corrected a result of the session being played, undone ones included."""
    session = open_session(campaign)
    return {entry.pk for entry in correction_journal(session)} if session else set()


def _corrections(session: Session) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign_id=session.campaign_id, kind="correction")
    return entries.defer("reads").order_by("revision")


def _matches_corrected(entry: Entry) -> list[int]:
    return [int(found[1]) for found in map(_RESULT_OF_MATCH.fullmatch, entry.writes) if found]
