"""How evenly the starter set plays, over seeded nights between computer seats."""

from collections import Counter
from dataclasses import dataclass, field

from benchmarks.campaigns import PLAYERS
from league.campaigns.actions import create_campaign
from league.cards.starter import add_starter_set
from league.computer.nights import play_nights
from league.journal.actions.entries import Stamp
from league.models import Card
from league.table.queries.proposed import MatchProposal
from league.table.queries.table import Table

TABLE_SIZES = (2, 3, 4, 5)
# Whatever passes one of these dominates.
MOST_ABOVE_AN_EVEN_SHARE = 0.10
MOST_WIN_RATE = 0.60
MOST_OF_AVERAGE_EARNINGS = 1.25


@dataclass
class Tally:
    # By the size of the table. A shared win is split.
    nights: Counter[int] = field(default_factory=Counter)
    seat_wins: dict[int, list[float]] = field(default_factory=dict)
    # By a card's name.
    drafted: Counter[str] = field(default_factory=Counter)
    matches: Counter[str] = field(default_factory=Counter)
    wins: Counter[str] = field(default_factory=Counter)
    earned: Counter[str] = field(default_factory=Counter)
    # Corners, by the dice allowed.
    allowed: Counter[int] = field(default_factory=Counter)
    # Corners that rolled fewer than that, by their event's payout.
    held_back: Counter[str] = field(default_factory=Counter)
    nights_held_back: int = 0

    def add_night(self, table: Table, matches: list[MatchProposal]) -> None:
        size, most = len(table.players), max(player.cash for player in table.players)
        self.nights[size] += 1
        richest = [seat for seat, player in enumerate(table.players) if player.cash == most]
        for seat in richest:
            self.seat_wins.setdefault(size, [0] * size)[seat] += 1 / len(richest)
        self.drafted.update(pick.card.name for pick in table.picks if pick.card)
        before = self.held_back.total()
        for match in matches:
            self._add_match(match)
        self.nights_held_back += self.held_back.total() > before

    def _add_match(self, match: MatchProposal) -> None:
        if match.winner:
            self.wins[match.winning.wrestler.name] += 1
        for corner in (match.red, match.blue):
            self.matches[corner.wrestler.name] += 1
            if corner.roll and corner.allowed and match.event:
                self.allowed[corner.allowed] += 1
                if corner.roll.count < corner.allowed:
                    self.held_back[match.event.payout] += 1
        for payout in match.payouts:
            if payout.card:
                self.earned[payout.card.name] += payout.amount


def main(nights: str, first_seed: str) -> None:
    """The seeds take turns among the sizes of table."""
    campaign = create_campaign(name="Balance")
    add_starter_set(Stamp(campaign, "Benchmark"))
    seeds, tally = range(int(first_seed), int(first_seed) + int(nights)), Tally()
    for turn, size in enumerate(TABLE_SIZES):
        for night in play_nights(campaign, players=PLAYERS[:size], seeds=seeds[turn :: len(TABLE_SIZES)]):
            tally.add_night(night.table, night.matches)
    cards = Card.live.filter(campaign=campaign).values_list("name", flat=True)
    dominant = [
        *_report_seats(tally),
        *_report_wrestlers(tally, list(cards.filter(kind=Card.Kind.WRESTLER))),
        *_report_territories(tally, list(cards.filter(kind=Card.Kind.TERRITORY))),
    ]
    _report_dice(tally)
    print(f"\nDominant: {', '.join(dominant) or 'nothing'}")


def _report_seats(tally: Tally) -> list[str]:
    """Each report returns what dominates."""
    print("\nShare of nights won, in draft order")
    dominant = []
    for size, wins in tally.seat_wins.items():
        shares = [won / tally.nights[size] for won in wins]
        print(f"  {size} players, {tally.nights[size]} nights:", *(f"{share:4.0%}" for share in shares))
        for seat, share in enumerate(shares, start=1):
            if share > 1 / size + MOST_ABOVE_AN_EVEN_SHARE:
                dominant.append(f"seat {seat} of {size}")
    return dominant


def _report_wrestlers(tally: Tally, names: list[str]) -> list[str]:
    rates, _ = _per(tally.wins, tally.matches, names)
    earnings, average = _per(tally.earned, tally.matches, names)
    print(f"\n{'Wrestler':24} drafted  matches  won  a match (average ${average:.2f})")
    dominant = []
    for name, rate in rates.items():
        counts = f"{tally.drafted[name]:7}  {tally.matches[name]:7}"
        print(f"  {name:22} {counts} {rate:4.0%}  ${earnings[name]:5.2f}")
        if rate > MOST_WIN_RATE or earnings[name] > MOST_OF_AVERAGE_EARNINGS * average:
            dominant.append(name)
    return dominant


def _report_territories(tally: Tally, names: list[str]) -> list[str]:
    takes, average = _per(tally.earned, tally.drafted, names)
    print(f"\n{'Territory':24} drafted  a night (average ${average:.2f})")
    for name, take in takes.items():
        print(f"  {name:22} {tally.drafted[name]:7}  ${take:5.2f}")
    return [name for name, take in takes.items() if take > MOST_OF_AVERAGE_EARNINGS * average]


def _report_dice(tally: Tally) -> None:
    corners, fewer = tally.allowed.total(), tally.held_back.total()
    print(f"\nDice allowed, in {corners} corners")
    for dice, count in sorted(tally.allowed.items()):
        print(f"  {dice}: {count / corners:.1%}")
    could = corners - tally.allowed[1]
    print(f"Rolling fewer was right in {fewer} of the {could} that had a choice ({fewer / could:.1%}),")
    print(f"and on {tally.nights_held_back} of {tally.nights.total()} nights")
    for payout, count in tally.held_back.most_common():
        print(f"  at {payout}: {count}")


def _per(totals: Counter[str], counts: Counter[str], names: list[str]) -> tuple[dict[str, float], float]:
    """Each card's total over its count, highest first, and the same for them all together."""
    each = {name: totals[name] / counts[name] for name in names if counts[name]}
    together = sum(totals[name] for name in names) / sum(counts[name] for name in names)
    return dict(sorted(each.items(), key=lambda item: -item[1])), together
