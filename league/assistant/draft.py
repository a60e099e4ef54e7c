from dataclasses import dataclass

from league.models import Card
from league.phrases import dollars
from league.records.box import CardFace
from league.records.table import Seated, Table
from league.rules.turns import MONEY_STACKS, PICKS_EACH, next_to_pick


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


def needs_wrestler_now(table: Table, player: Seated) -> bool:
    """This is their last pick, and they have nobody to send to the ring."""
    return _picks_made(table, player) == PICKS_EACH - 1 and not table.roster(player)


def pick_warnings(table: Table, player: Seated, pick: CardFace | int) -> list[str]:
    """`pick` is a card, or the dollars in a stack."""
    warnings = []
    if _picks_made(table, player) >= PICKS_EACH:
        warnings.append(f"{player.name} has already made {PICKS_EACH} picks.")
    if isinstance(pick, int) and pick not in draft_state(table).stacks:
        warnings.append(f"There is no {dollars(pick)} stack left in the draft.")
    if needs_wrestler_now(table, player) and (isinstance(pick, int) or pick.kind != Card.Kind.WRESTLER):
        warnings.append(f"That last pick leaves {player.name} without a wrestler.")
    return warnings


def _picks_made(table: Table, player: Seated) -> int:
    return sum(pick.player_id == player.id for pick in table.picks)
