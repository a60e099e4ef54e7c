"""Whether the computer has a seat, and what it has done since a person last moved."""

from dataclasses import dataclass

from league.journal.queries.entries import computer_moves_after, last_entries
from league.models import Campaign, Seat
from league.prepared import Blank, Prepared
from league.table.queries.pending import Pending


@dataclass(frozen=True)
class Told:
    revision: int
    did: str
    why: str
    # How many effects had been used in the match by then.
    uses: int = 0


_ANY_SEAT = Prepared(
    lambda: Seat.live.filter(campaign=Blank("campaign"), computer=True).values_list("id")[:1]
)


def has_computer_seats(campaign: Campaign) -> bool:
    """On any night."""
    return bool(_ANY_SEAT.rows(campaign=campaign.pk))


def noted_moves(pending: Pending) -> dict[str, Told]:
    """Its picks and its choices of dice, by topic."""
    return {topic: Told(**told) for topic, told in pending.row.computer_moves.items()}


def recent_moves(campaign: Campaign, pending: Pending | None) -> list[Told]:
    """Oldest first. A pick and its reason are secret until both are in."""
    last = last_entries(campaign).undo
    entries = computer_moves_after(campaign, last.revision if last else 0).filter(voided=False)
    told = [Told(entry.revision, entry.summary, entry.reason) for entry in entries]
    if pending and pending.picks_are_in:
        told += noted_moves(pending).values()
    return sorted(told, key=lambda move: move.revision)
