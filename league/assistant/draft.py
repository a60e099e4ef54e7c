from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from league.models import Card
from league.phrases import dollars
from league.records.cards.box import CardFace
from league.records.play.table import Seated, Table
from league.refusal import Refusal
from league.rules.turn_order import MONEY_STACKS, PICKS_EACH, REVEALED_EACH, next_to_pick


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
    if table.session.absent_champion != "reveal":
        return []
    return [card for card in table.box.deck(Card.Kind.WRESTLER) if table.belts_of(card)]


def pool_warnings(table: Table, pool: list[CardFace]) -> list[str]:
    absent = (card for card in must_be_revealed(table) if card not in pool)
    warnings = [f"By your house rule, the champion {card.name} should be revealed." for card in absent]
    if len(pool) != pool_size(table):
        warnings.append(f"{len(table.players)} players draft from {pool_size(table)} cards, not {len(pool)}.")
    return warnings


def needs_wrestler_now(table: Table, player: Seated) -> bool:
    """This is their last pick, and they have nobody to send to the ring."""
    return _picks_made(table, player) == PICKS_EACH - 1 and not table.roster(player)


def pick_warnings(
    table: Table, player: Seated, pick: CardFace | int, *, pool: Sequence[CardFace] = ()
) -> list[str]:
    """`pick` is a card, or the dollars in a stack."""
    warnings = []
    if _picks_made(table, player) >= PICKS_EACH:
        warnings.append(f"{player.name} has already made {PICKS_EACH} picks.")
    if isinstance(pick, int) and pick not in draft_state(table).stacks:
        warnings.append(f"There is no {dollars(pick)} stack left in the draft.")
    if pool and not isinstance(pick, int) and pick not in pool:
        warnings.append(f"{pick.name} was not among the revealed cards.")
    if needs_wrestler_now(table, player) and (isinstance(pick, int) or pick.kind != Card.Kind.WRESTLER):
        warnings.append(f"That last pick leaves {player.name} without a wrestler.")
    return warnings


def _picks_made(table: Table, player: Seated) -> int:
    return sum(pick.player_id == player.id for pick in table.picks)
