"""What a proposal says would happen, and an action stores."""

from dataclasses import dataclass

from league.belt_terms import NOTHING_SAID, BeltTerms
from league.cards.queries.catalogue import CardFace, CardPart
from league.phrases import listed
from league.sides import winner_first
from league.table.queries.table import Seated
from league.throws import Roll
from league.titles.queries.champions import HeldBelt


@dataclass(frozen=True)
class Corner:
    wrestler: CardFace
    player: Seated
    allowed: int | None = None
    roll: Roll | None = None
    tiebreak: tuple[int, ...] = ()
    purse: Roll | None = None
    # To the roll's total, by cards' effects.
    added: int = 0

    @property
    def total(self) -> int | None:
        return self.roll.total + self.added if self.roll else None


@dataclass(frozen=True)
class Payout:
    player: Seated
    amount: int
    kind: str
    reason: str
    card: CardFace | None = None
    # The arithmetic, in a few words.
    working: str = ""
    # The key of the effect that it comes from.
    effect: str = ""
    # As on Payment.
    between_players: bool = False
    cut_short: bool = False

    @property
    def in_full(self) -> str:
        """The reason as the ledger keeps it."""
        return f"{self.reason} ({self.working})" if self.working else self.reason


@dataclass(frozen=True)
class EffectLine:
    """An effect that came up in a match, or a payment entered by hand in a card's name."""

    key: str
    part: CardPart
    tag: str = ""
    sentence: str = ""
    # "applied"; "open" to be used; "asked", until its question is answered; "spent"; or switched "off".
    status: str = "applied"
    # Whose it is. An event's may be nobody's.
    player: Seated | None = None
    optional: bool = False
    limit: str = ""
    # What it does, with names.
    told: str = ""
    decided: bool = False
    chosen_side: str = ""
    chosen_player: Seated | None = None
    die: int | None = None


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
    # What the players said about belts, whether or not it changes anything here.
    terms: BeltTerms = NOTHING_SAID
    # None where effects were not worked out at all.
    effects: tuple[EffectLine, ...] | None = None
    # Sentences to add to cards' effects.
    remembered: tuple[tuple[CardPart, str], ...] = ()
    note: str = ""
    stars: int | None = None

    @property
    def applied(self) -> list[EffectLine]:
        return [line for line in self.effects or () if line.status == "applied"]

    @property
    def decided_by(self) -> str:
        """The effects without which it would have gone another way."""
        return listed(dict.fromkeys(line.part.name for line in self.applied if line.decided))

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
        if won.total is None or lost.total is None:
            return ""
        if won.total > lost.total:
            return f"{won.total} to {lost.total}"
        if self.decided_by:
            return f"on {self.decided_by}"
        return "on a tie-break" if won.total == lost.total and won.tiebreak > lost.tiebreak else ""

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
    promo: str = ""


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
