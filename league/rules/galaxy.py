"""Galaxy Wrestling Federation, the card game. Players are known by their place round the table, from 0."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

PAIRS_TO_GO_OUT = 3


@dataclass(frozen=True)
class Card:
    """The victory card has no value. A card noted by its value alone has no `overcomes`."""

    value: int | None
    overcomes: int | None = None

    def __str__(self) -> str:
        if self.value is None:
            return "V"
        return str(self.value) if self.overcomes is None else f"{self.value}>{self.overcomes}"

    def beats(self, other: "Card") -> bool:
        return other.value is not None and self.overcomes == other.value


VICTORY = Card(None)


def read_card(text: str) -> Card | None:
    """`4>2`, `4` or `V`. None for anything else."""
    if text.strip().casefold() in ("v", "victory"):
        return VICTORY
    if face := re.fullmatch(r"\s*([0-9]{1,2})\s*(?:>\s*([0-9]{1,2})\s*)?", text):
        return Card(int(face[1]), int(face[2]) if face[2] else None)
    return None


def pairs(face_up: Iterable[Card]) -> int:
    values = Counter(card.value for card in face_up if card != VICTORY)
    return sum(count // 2 for count in values.values())


@dataclass(frozen=True)
class Game:
    # The wrestling cards that each player starts with, beside their victory card.
    deck: tuple[Card, ...]
    face_up: tuple[tuple[Card, ...], ...]
    belts: tuple[int, ...]
    ties_return: bool = False
    loser_can_win: bool = False

    @property
    def seats(self) -> range:
        return range(len(self.face_up))

    def cards_left(self, seat: int) -> int:
        return len(self.deck) + 1 - len(self.face_up[seat])

    def hand(self, seat: int) -> list[Card]:
        """Where only the value of a face-up card is known, every card that may still be held."""
        laid = self.face_up[seat]
        left = Counter(card.value for card in (*self.deck, VICTORY)) - Counter(card.value for card in laid)
        cards = Counter((*self.deck, VICTORY)) - Counter(laid)
        return [card for card in cards.elements() if left[card.value]]

    def holds(self, seat: int, card: Card) -> bool:
        return any(card in (held, Card(held.value)) for held in self.hand(seat))

    def values_that_end_it(self, seat: int) -> list[int]:
        """The values in this hand that would make a third pair."""
        ending = (c for c in self.hand(seat) if pairs([*self.face_up[seat], c]) >= PAIRS_TO_GO_OUT)
        return sorted({card.value for card in ending if card.value is not None})

    @property
    def out(self) -> list[int]:
        return [seat for seat in self.seats if pairs(self.face_up[seat]) >= PAIRS_TO_GO_OUT]

    @property
    def over(self) -> bool:
        return bool(self.out) or sum(self.cards_left(seat) > 0 for seat in self.seats) < 2

    @property
    def protected(self) -> int | None:
        """Whoever alone has the most cards on the table cannot be challenged."""
        most = max(map(len, self.face_up))
        leaders = [seat for seat in self.seats if len(self.face_up[seat]) == most]
        return leaders[0] if len(leaders) == 1 and len(self.face_up) > 2 else None

    def next_after(self, seat: int) -> int:
        clockwise = [(seat + step + 1) % len(self.face_up) for step in self.seats]
        return next((other for other in clockwise if self.cards_left(other)), clockwise[0])

    def after(self, winner: int | None, laid: Mapping[int, Card]) -> "Game":
        return replace(
            self,
            face_up=tuple((*self.face_up[s], laid[s]) if s in laid else self.face_up[s] for s in self.seats),
            belts=tuple(belts + (seat == winner) for seat, belts in enumerate(self.belts)),
        )


def winners(belts: Sequence[int], out: Iterable[int], *, loser_can_win: bool) -> list[int]:
    everyone = set(range(len(belts)))
    in_the_running = everyone if loser_can_win else (everyone - set(out)) or everyone
    most = max(belts[seat] for seat in in_the_running)
    return [seat for seat in sorted(in_the_running) if belts[seat] == most]


@dataclass(frozen=True)
class Play:
    seat: int
    card: Card


@dataclass(frozen=True)
class Interrupt(Play):
    against: int


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    laid: Mapping[int, Card]
    why: str
    # A failed interrupt ended the game before the two cards were shown.
    cut_short: bool = False


def showdown(first: Card, second: Card, kind: str) -> tuple[int | None, str]:
    """Which card wins (0, 1 or neither), and why."""
    if first == second == VICTORY:
        return None, "two victory cards tie"
    if VICTORY in (first, second):
        return int(second == VICTORY), "the victory card wins"
    assert first.value is not None and second.value is not None
    if first.beats(second) and second.beats(first):
        return None, f"{first.value} and {second.value} overcome each other"
    for side, (card, other) in enumerate(((first, second), (second, first))):
        if card.beats(other):
            return side, f"{card.value} overcomes {other.value}"
    if first.value == second.value:
        return None, f"both are {first.value}"
    low, high = sorted((first.value, second.value))
    if kind == "strength":
        return int(second.value == high), f"{high} is stronger than {low}"
    return int(second.value == low), f"{low} is faster than {high}"


def fight(
    game: Game, kind: str, challenger: Play, opponent: Play, interrupt: Interrupt | None = None
) -> Outcome:
    plays = (challenger, opponent)
    laid: dict[int, Card] = {}
    missed = ""
    if interrupt:
        target = challenger if interrupt.against == challenger.seat else opponent
        if interrupt.card.beats(target.card):
            why = f"{interrupt.card.value} overcomes {target.card.value}"
            return Outcome(interrupt.seat, {target.seat: target.card}, why)
        laid[interrupt.seat] = interrupt.card
        aimed_at = "the victory card" if target.card == VICTORY else target.card.value
        missed = f"the interrupting {interrupt.card} does not overcome {aimed_at}"
        if game.after(None, laid).over:
            return Outcome(None, laid, missed, cut_short=True)
    side, why = showdown(challenger.card, opponent.card, kind)
    for index, play in enumerate(plays):
        returns = game.ties_return if side is None else index == side
        if play.card == VICTORY or not returns:
            laid[play.seat] = play.card
    return Outcome(None if side is None else plays[side].seat, laid, f"{missed}; {why}" if missed else why)
