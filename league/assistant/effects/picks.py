"""What a player says as they use an effect: which corner, which player, or what a die showed."""

import re
from collections.abc import Sequence
from itertools import product

from league.records.play.proposals import EffectLine
from league.records.play.table import Table
from league.rules.effects.setting import Pick
from league.sides import SIDES

_WORD = re.compile(r"on(?:,(red|blue))?(?:,player([0-9]{1,15}))?(?:,die([0-9]{1,3}))?")


def picks_for(table: Table, lines: Sequence[EffectLine], wrestlers: Sequence[str] = ()) -> dict[str, str]:
    """The label of each answer, by its word. `lines` share one key, and `wrestlers` are red's and blue's names."""
    needs = {need for line in lines for need in line.needs}
    pays_another = any(kind == "pay" for line in lines for kind, _, _ in line.actions)
    players = (player for player in table.players if not (pays_another and player is lines[0].player))
    questions = []
    if "corner" in needs:
        questions.append(dict(zip(SIDES, wrestlers, strict=False)))
    elif "player" in needs:
        questions.append({f"player{player.id}": player.name for player in players})
    if "die" in needs:
        questions.append({f"die{face}": str(face) for face in range(1, table.session.die_sides + 1)})
    return {
        ",".join(["on", *(word for word, _ in answers)]): " · ".join(label for _, label in answers)
        for answers in product(*(question.items() for question in questions))
    }


def read_pick(word: str, *, sides: int) -> Pick | None:
    if (found := _WORD.fullmatch(word)) is None:
        return None
    player, die = (int(number) if number else None for number in found.group(2, 3))
    return Pick(found[1] or "", player, die) if die is None or 1 <= die <= sides else None
