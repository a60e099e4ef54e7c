"""What a pick, a payment, a challenge or a new round would come to, with its warnings."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from league.cards.queries.catalogue import CardFace
from league.models import Campaign, Card, Session
from league.models.cards import MOST_DOLLARS
from league.phrases import dollars
from league.refusal import Refusal
from league.rules.money import affordable
from league.rules.turns import MONEY_STACKS, PICKS_EACH, REVEALED_EACH, next_to_pick, turn_groups
from league.table.queries.piles import piles_to_count
from league.table.queries.proposed import CashProposal, ChallengeProposal, RoundProposal
from league.table.queries.table import Seated, Table


def propose_cash(
    table: Table,
    *,
    player: Seated,
    amount: int,
    reason: str,
    other: Seated | None = None,
    in_full: bool = False,
) -> CashProposal:
    """`player` gets the amount, or pays it if it is negative. With no `other`, that is with the bank.

    `in_full` pays it all, whatever the payer holds.
    """
    if other and other.id == player.id:
        raise Refusal("Choose another player, or the bank.", field="other")
    payer = player if amount < 0 else other
    paid, warnings = _pay(table, payer, abs(amount)) if payer and not in_full else (abs(amount), ())
    return CashProposal(player, -paid if amount < 0 else paid, reason, warnings, other, owed=amount < 0)


def propose_challenge(
    table: Table,
    *,
    challenger: Seated,
    challenged: Seated,
    offer: int,
    accepted: bool,
    paid: int | None = None,
    promo: str = "",
) -> ChallengeProposal:
    """`paid` is what changed hands, where the players say so."""
    check_challenge(challenger=challenger, challenged=challenged, offer=offer)
    by_the_rules, warnings = _pay(table, challenger if accepted else challenged, offer)
    if paid is None or paid == by_the_rules:
        return ChallengeProposal(challenger, challenged, offer, accepted, by_the_rules, warnings, promo)
    return ChallengeProposal(challenger, challenged, offer, accepted, paid, (), promo)


def check_challenge(*, challenger: Seated, challenged: Seated, offer: int) -> None:
    if challenger.id == challenged.id:
        raise Refusal(f"{challenger.name} must challenge another player.", field="challenged")
    if not 0 <= offer <= MOST_DOLLARS:
        raise Refusal(f"An offer must be from $0 to ${MOST_DOLLARS}, not {offer}.", field="offer")


def _pay(table: Table, payer: Seated, amount: int) -> tuple[int, tuple[str, ...]]:
    paid = affordable(amount, cash=payer.cash, debt=table.session.pays_in_full)
    if paid == amount:
        return paid, ()
    return paid, (f"{payer.name} holds {dollars(payer.cash)}, so pays {dollars(paid)} of {dollars(amount)}.",)


@dataclass(frozen=True)
class DraftState:
    # None once everybody has made all their picks.
    turn: Seated | None
    picks_in_all: int
    stacks: list[int]


def draft_state(table: Table) -> DraftState:
    turn = next_to_pick([player.id for player in table.players], [pick.player_id for pick in table.picks])
    taken = {pick.money for pick in table.picks}
    return DraftState(
        turn=None if turn is None else table.seats[turn],
        picks_in_all=PICKS_EACH * len(table.players),
        stacks=[amount for amount in MONEY_STACKS if amount not in taken],
    )


def shuffled_pool(table: Table, rng: Random) -> list[CardFace]:
    """The cards to reveal for the draft."""
    deck = [*table.unheld(Card.Kind.WRESTLER), *table.unheld(Card.Kind.TERRITORY)]
    if not deck:
        raise Refusal(
            "There are no wrestlers or territories to shuffle. Add them by name as they are drafted."
        )
    rng.shuffle(deck)
    certain = [card for card in must_be_revealed(table) if card in deck]
    rest = [card for card in deck if card not in certain]
    return [*certain, *rest[: max(pool_size(table) - len(certain), 0)]]


def pool_size(table: Table) -> int:
    return REVEALED_EACH * len(table.players)


def must_be_revealed(table: Table) -> list[CardFace]:
    """The champions, where a house rule puts them in every draft."""
    if table.session.absent_champion != "reveal":
        return []
    return [card for card in table.catalogue.deck(Card.Kind.WRESTLER) if table.belts_of(card)]


def pool_warnings(table: Table, pool: list[CardFace]) -> list[str]:
    absent = (card for card in must_be_revealed(table) if card not in pool)
    warnings = [f"By your house rule, the champion {card.name} should be revealed." for card in absent]
    if len(pool) != pool_size(table):
        warnings.append(f"{len(table.players)} players draft from {pool_size(table)} cards, not {len(pool)}.")
    return warnings


def needs_wrestler_now(table: Table, player: Seated) -> bool:
    """This is their last pick, and they have no wrestler."""
    return picks_made(table, player) == PICKS_EACH - 1 and not table.roster(player)


def pick_warnings(
    table: Table, player: Seated, pick: CardFace | int, *, pool: Sequence[CardFace] = ()
) -> list[str]:
    """`pick` is a card, or the dollars in a stack."""
    warnings = []
    if picks_made(table, player) >= PICKS_EACH:
        warnings.append(f"{player.name} has already made {PICKS_EACH} picks.")
    if isinstance(pick, int) and pick not in draft_state(table).stacks:
        warnings.append(f"There is no {dollars(pick)} stack left in the draft.")
    if pool and not isinstance(pick, int) and pick not in pool:
        warnings.append(f"{pick.name} was not among the revealed cards.")
    if needs_wrestler_now(table, player) and (isinstance(pick, int) or pick.kind != Card.Kind.WRESTLER):
        warnings.append(f"That last pick leaves {player.name} without a wrestler.")
    return warnings


def picks_made(table: Table, player: Seated) -> int:
    return sum(pick.player_id == player.id for pick in table.picks)


def propose_round(table: Table, *, roll: Callable[[], int] | None = None) -> RoundProposal:
    """Given a way to roll one die, it settles ties in the turn order as well.

    There is no turn order when matches have been played since the piles were counted.
    """
    number = table.round.number + 1
    cash = {player.id: player.cash for player in table.players}
    groups = []
    if not (table.results and piles_to_count(table)):
        for group in turn_groups(cash):
            groups.append([table.seats[player_id] for player_id in group])
    throws: list[str] = []
    if roll:
        groups = [[player] for player in _rolled_off(groups, roll, throws)]
    # With the draft skipped nobody knows yet who is absent.
    vacating = table.drafting and bool(table.picks) and table.session.absent_champion == "vacate"
    held = [belt for belt in table.belts if not belt.retired]
    absent = [belt for belt in held if belt.holder and table.holder(belt.holder) is None]
    too_many = f"A session has {Session.ROUNDS} rounds, and this is round {number}."
    return RoundProposal(
        number=number,
        turn_groups=tuple(map(tuple, groups)),
        vacated=tuple(absent) if vacating else (),
        warnings=(too_many,) if number > Session.ROUNDS else (),
        roll_offs=f"roll-off: {'; '.join(throws)}" if throws else "",
    )


def backdating_warnings(campaign: Campaign, date: datetime.date) -> list[str]:
    later = Session.live.filter(campaign=campaign, date__gt=date).order_by("date", "number")
    if following := later.first():
        return [
            f"This night goes before session {following.number}, with the belts and stickers of that time."
        ]
    return []


def settle_turn_order(table: Table, roll: Callable[[], int]) -> tuple[list[Seated], str]:
    """This round's order with every tie rolled off, and what was rolled."""
    throws: list[str] = []
    order = _rolled_off(table.turn_groups, roll, throws)
    return order, "; ".join(throws)


def idle_champions(table: Table) -> list[CardFace]:
    """Champions who still have to wrestle this round.

    A player with more of them than pawns is excused the rest.
    """
    cards, fought = table.catalogue.cards, set()
    for result in table.round_results:
        fought |= {cards[result.red_id].id, cards[result.blue_id].id}
    idle = []
    for player in table.players:
        champions = [wrestler for wrestler in table.roster(player) if table.belts_of(wrestler)]
        waiting = [wrestler for wrestler in champions if wrestler.id not in fought]
        if len(champions) - len(waiting) < table.session.pawns:
            idle += waiting
    return idle


def _rolled_off(groups: list[list[Seated]], roll: Callable[[], int], throws: list[str]) -> list[Seated]:
    """The players in order, with each tie rolled for until it is settled. It adds to `throws`."""
    order = []
    for tied in groups:
        if len(tied) == 1:
            order += tied
            continue
        rolled = {player: roll() for player in tied}
        throws.append(", ".join(f"{player.name} {face}" for player, face in rolled.items()))
        for face in sorted(set(rolled.values()), reverse=True):
            still_tied = [player for player in tied if rolled[player] == face]
            order += _rolled_off([still_tied], roll, throws)
    return order
