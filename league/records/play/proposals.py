"""What the assistant proposes and an action stores. A person may change any of it in between."""

from dataclasses import dataclass

from league.records.cards.box import CardFace
from league.records.play.table import Seated
from league.records.titles.champions import HeldBelt
from league.sides import winner_first


@dataclass(frozen=True)
class Roll:
    """`faces` is empty when only the total is known."""

    count: int
    total: int
    faces: tuple[int, ...] = ()

    @classmethod
    def of(cls, faces: tuple[int, ...] | list[int]) -> "Roll":
        return cls(len(faces), sum(faces), tuple(faces))


@dataclass(frozen=True)
class Corner:
    wrestler: CardFace
    player: Seated
    allowed: int | None = None
    roll: Roll | None = None
    tiebreak: tuple[int, ...] = ()
    purse: Roll | None = None


@dataclass(frozen=True)
class Payout:
    player: Seated
    amount: int
    kind: str
    reason: str
    card: CardFace | None = None
    # The arithmetic, in a few words.
    working: str = ""


@dataclass(frozen=True)
class BeltAtStake:
    """A belt that the loser holds, or a vacant one, and whether the winner takes it."""

    belt: HeldBelt
    taken: bool


@dataclass(frozen=True)
class MatchProposal:
    event: CardFace | None
    red: Corner
    blue: Corner
    # "red", "blue", or blank for a no contest.
    winner: str
    dice: int | None
    red_odds: float | None
    payouts: tuple[Payout, ...]
    stakes: tuple[BeltAtStake, ...]
    defended: tuple[HeldBelt, ...]
    warnings: tuple[str, ...]

    @property
    def winning(self) -> Corner:
        return winner_first(self.winner, self.red, self.blue)[0]

    @property
    def losing(self) -> Corner:
        return winner_first(self.winner, self.red, self.blue)[1]

    @property
    def score(self) -> str:
        """How the dice went, where they agree with the result."""
        won, lost = self.winning, self.losing
        if not (won.roll and lost.roll):
            return ""
        if won.roll.total > lost.roll.total:
            return f"{won.roll.total} to {lost.roll.total}"
        return "on a tie-break" if won.roll.total == lost.roll.total and won.tiebreak > lost.tiebreak else ""

    @property
    def belts_won(self) -> list[HeldBelt]:
        return [stake.belt for stake in self.stakes if stake.taken]


@dataclass(frozen=True)
class ChallengeProposal:
    challenger: Seated
    challenged: Seated
    offer: int
    accepted: bool
    paid: int
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class CashProposal:
    player: Seated
    amount: int
    reason: str
    warnings: tuple[str, ...]
    # The other side of the payment, where it is not the bank.
    other: Seated | None = None
    # They were to pay, which an amount cut to $0 no longer shows.
    owed: bool = False


@dataclass(frozen=True)
class RoundProposal:
    number: int
    turn_groups: tuple[tuple[Seated, ...], ...]
    vacated: tuple[HeldBelt, ...]
    warnings: tuple[str, ...]
    roll_offs: str = ""
