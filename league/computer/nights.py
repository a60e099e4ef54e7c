"""Seeded nights between computer seats, for measuring a set of cards or a way of playing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from django.db import transaction
from django.utils import timezone

from league.computer.decisions.seat_view import Chooser
from league.computer.exhibition import Exhibition
from league.journal.actions.entries import Stamp
from league.models import Campaign
from league.table.queries.proposed import MatchProposal
from league.table.queries.table import Table


@dataclass(frozen=True)
class PlayedNight:
    """`table.players` are in draft order, with their cash. `table.picks` is the draft."""

    table: Table
    matches: list[MatchProposal]


def play_nights(
    campaign: Campaign,
    *,
    players: Sequence[str],
    seeds: Sequence[int],
    choosers: Mapping[str, Chooser] | None = None,
) -> Iterator[PlayedNight]:
    """One night for each seed, each from the campaign as it is now. Nothing is stored.

    `choosers` gives some of the players, by name, another way of choosing among their moves.
    """
    for seed in seeds:
        with transaction.atomic():
            show = Exhibition(Stamp(campaign, "Computer"), Random(seed), choosers=choosers)
            show.open(players, timezone.localdate())
            show.finish()
            transaction.set_rollback(True)
        campaign.refresh_from_db()
        yield PlayedNight(show.table, show.matches)
