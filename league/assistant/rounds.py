"""Moving from one round to the next."""

import datetime
from collections.abc import Callable

from league.models import Campaign, Session
from league.records.cards.box import CardFace
from league.records.play.piles import piles_to_count
from league.records.play.proposals import RoundProposal
from league.records.play.table import Seated, Table
from league.rules.turn_order import turn_groups


def propose_round(table: Table, *, roll: Callable[[], int] | None = None) -> RoundProposal:
    """Given a way to roll one die, it settles ties in the turn order as well.

    There is no turn order when matches have been played since the piles were counted.
    """
    number = table.round.number + 1
    cash = {player.id: player.cash for player in table.players}
    groups = [[table.seats[player_id] for player_id in group] for group in turn_groups(cash)]
    if table.results and piles_to_count(table):
        groups = []
    throws: list[str] = []
    if roll:
        groups = [[player] for group in groups for player in _roll_off(group, roll, throws)]
    # With the draft skipped nobody knows yet who is absent.
    vacating = table.drafting and bool(table.picks) and table.session.absent_champion == "vacate"
    absent = (b for b in table.belts if b.holder and not b.retired and table.holder(b.holder) is None)
    return RoundProposal(
        number=number,
        turn_groups=tuple(map(tuple, groups)),
        vacated=tuple(absent) if vacating else (),
        warnings=(f"A session has {Session.ROUNDS} rounds, and this is round {number}.",)
        * (number > Session.ROUNDS),
        roll_offs=f"roll-off: {'; '.join(throws)}" if throws else "",
    )


def backdating_warnings(campaign: Campaign, date: datetime.date) -> list[str]:
    later = Session.live.filter(campaign=campaign, date__gt=date).order_by("date", "number")
    return [
        f"This night goes before session {following.number}, with the belts and stickers of that time."
        for following in later[:1]
    ]


def settle_turn_order(table: Table, roll: Callable[[], int]) -> tuple[list[Seated], str]:
    """This round's order with every tie rolled off, and what was rolled."""
    throws: list[str] = []
    order = [player for group in table.turn_groups for player in _roll_off(group, roll, throws)]
    return order, "; ".join(throws)


def idle_champions(table: Table) -> list[CardFace]:
    """Champions who still have to wrestle this round. A player with more of them than pawns is excused the rest."""
    fought = {table.box.cards[pk].id for r in table.round_results for pk in (r.red_id, r.blue_id)}
    idle = []
    for player in table.players:
        champions = [wrestler for wrestler in table.roster(player) if table.belts_of(wrestler)]
        waiting = [wrestler for wrestler in champions if wrestler.id not in fought]
        if len(champions) - len(waiting) < table.session.pawns:
            idle += waiting
    return idle


def _roll_off(tied: list[Seated], roll: Callable[[], int], throws: list[str]) -> list[Seated]:
    if len(tied) == 1:
        return tied
    rolled = {player.id: roll() for player in tied}
    throws.append(", ".join(f"{player.name} {rolled[player.id]}" for player in tied))
    return [
        player
        for face in sorted(set(rolled.values()), reverse=True)
        for player in _roll_off([player for player in tied if rolled[player.id] == face], roll, throws)
    ]
