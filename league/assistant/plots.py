from league.models import Plot
from league.records.play.hands import Hands
from league.records.play.table import Seated, Table


def play_warnings(table: Table, hands: Hands, player: Seated, plot: Plot) -> list[str]:
    """It names no other hand, since hands are secret."""
    held_elsewhere = any(plot in hands.of(other) for other in table.players)
    none_to_draw = hands.out_of_deck[plot.pk] >= plot.copies
    if plot not in hands.of(player) and held_elsewhere and none_to_draw:
        return [f"{plot.name} was dealt to someone else, not to {player.name}. Undo if it was a slip."]
    return []
