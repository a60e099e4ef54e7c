"""The card game's all-time table."""

from dataclasses import dataclass, field

from league.records.play.galaxy import CardGame


@dataclass
class Tally:
    won: int = 0
    lost: int = 0
    tied: int = 0

    def __str__(self) -> str:
        return f"{self.won}–{self.lost}–{self.tied}"


@dataclass
class Career:
    id: int
    name: str
    games: int = 0
    wins: int = 0
    belts: int = 0
    bouts: dict[str, Tally] = field(default_factory=lambda: {"strength": Tally(), "speed": Tally()})
    interrupts: int = 0
    interrupts_won: int = 0


def all_time(games: list[CardGame]) -> list[Career]:
    """Of finished games, most wins first. A bout that an interrupt decided counts as neither strength nor speed."""
    careers: dict[int, Career] = {}
    for game in (game for game in games if game.row.ended):
        for player in game.players:
            career = careers.setdefault(player.id, Career(player.id, player.name))
            career.games += 1
            career.wins += player.seat.won
            career.belts += player.belts
        for bout in game.bouts:
            if bout.interrupter:
                careers[bout.interrupter.by.id].interrupts += 1
                careers[bout.interrupter.by.id].interrupts_won += bout.stolen
            for fighter in bout.fighters if bout.kind and not (bout.stolen or bout.cut_short) else ():
                tally = careers[fighter.id].bouts[bout.kind]
                tally.won += fighter is bout.winner
                tally.lost += bout.winner is not None and fighter is not bout.winner
                tally.tied += bout.winner is None
    return sorted(careers.values(), key=lambda career: (-career.wins, -career.belts, career.name))
