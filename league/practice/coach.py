"""What the coach says at each step of the practice round.

Every note follows from the records, so Undo, a reload and a second phone need no code.
A phone has room for about thirty words above the main button, so the rules are spread over
the round's three matches. The learner wrestles in two of them and watches the other.
"""

from dataclasses import dataclass

from league.assisted.proposals.booking import booking_state
from league.assisted.proposals.pending import AssistedMatch
from league.assisted.queries import load_hands
from league.cards.queries.catalogue import CardFace, parts_of
from league.matches.proposals.reading import collecting_territories
from league.models import Payment, Sticker
from league.phrases import counted, dice_count, dollars, listed
from league.rules.match.dice import Corner
from league.sides import other_side
from league.table.proposals import idle_champions
from league.table.queries.board import Board, Called
from league.table.queries.proposed import MatchProposal
from league.table.queries.table import Seated, Table


@dataclass(frozen=True)
class DiceChoice:
    """How many the learner may roll, offered beside the note that explains it."""

    side: str
    counts: range
    rolling: int


@dataclass(frozen=True)
class Note:
    # The names of the rules that it teaches, with commas between.
    rules: str
    # What is on the table, and then the rule behind it.
    fact: str
    why: str
    choice: DiceChoice | None = None


class Coach:
    """Speaks to the one person at the table. Each method is a step, and gives its notes."""

    def __init__(self, table: Table, learner: Seated) -> None:
        self.table, self.learner = table, learner
        corners = ((result.red_player_id, result.blue_player_id) for result in table.results)
        self._is_first_match = not any(learner.id in players for players in corners)

    def booking(self, board: Board) -> list[Note]:
        state = booking_state(self.table, board)
        if state.waiting:
            is_the_first = state.waiting is board.callouts[0]
            return [self._welcome(), _challenge(state.waiting)] if is_the_first else []
        if state.may_challenge and state.may_challenge.players == [self.learner]:
            fact = f"You are first into {state.may_challenge.event.name}."
            why = "So you may offer a rival cash to face you there. You do not have to."
            return [Note("own challenge", fact, why)]
        if state.turn is not self.learner:
            return []
        for slot in board.slots:
            if any(pawn.player is self.learner and not pawn.by_challenge for pawn in slot.pawns):
                return [Note("pawns", "One more pawn.", "You can never take both corners of one event.")]
        fact = f"You have {counted(state.pawns_left[self.learner.id], 'pawn')} left."
        why = (
            "Each books you a match, in turns from poorest to richest. "
            "The higher roll wins, so go where you get many dice."
        )
        return [Note("pawns,turn order", fact, why)]

    def picks(self, event: CardFace, players: list[Seated]) -> list[Note]:
        if self.learner not in players:
            return []
        if not self._is_first_match:
            return [self._champions(), self._abilities()]
        why = (
            f"Each gets a die for every skill above that they have, and one if {event.city} is home. "
            "A sticker on their card may add more."
        )
        return [Note("secret picks,dice", "Pick a wrestler, in secret.", why), self._champions()]

    def dice(self, match: AssistedMatch) -> list[Note]:
        if match.state.needs_tiebreak:
            return [_ties(f"Level at {match.state.total('red')}.")]
        if match.throws.red:
            return []
        if not (side := self._side_in(match)):
            why = "Each matching skill earns a die, as does a hometown. With none, you get one courtesy die."
            return [Note("dice,courtesy die", "You sit this one out, so roll for them.", why)]
        if self._is_first_match:
            return [self._choosing_fewer(match.pending.event, side, match.state.corners[side])]
        return [self._plot_cards()]

    def standing(self, match: AssistedMatch) -> list[Note]:
        side = self._side_in(match)
        if not (side and self._is_first_match):
            return []
        fact = f"You have {match.state.total(side)} against {match.state.total(other_side(side))}."
        return [Note("abilities", fact, "An ability or a plot card may still change the dice.")]

    def result(self, proposal: MatchProposal) -> list[Note]:
        """One lesson for each of the round's matches."""
        if not proposal.winner:
            return []
        played = len(self.table.results)
        if played == 0:
            return [_purses(proposal)]
        return _takes(proposal) if played == 1 else [_totals(proposal)]

    def draw(self) -> list[Note]:
        why = (
            "After every match the loser draws two plot cards, keeps one and gives the winner the other. "
            "They are secret twists, to play when you like."
        )
        return [Note("plot cards", "Losing has its reward.", why)]

    def sticker(self, sticker: Sticker) -> list[Note]:
        fact = f"{sticker.name} gives a wrestler one more die in every match."
        why = (
            "A sticker changes its card for good. "
            "This one is a gift: in a real campaign, your table agrees when one is earned."
        )
        return [Note("stickers", fact, why)]

    def round_over(self) -> list[Note]:
        most = max(player.cash for player in self.table.players)
        fact = f"You have {dollars(self.learner.cash)}, and the richest has {dollars(most)}."
        if self.learner.cash == most:
            fact = f"Nobody has more than your {dollars(most)}."
        winning = f"Two more rounds decide the night. You also chase a goal: “{self.learner.seat.goal}”."
        belts = (
            "A champion’s win counts as a defence. "
            "Players may agree on a non-title match, or put a vacant belt up as the prize."
        )
        return [Note("winning", fact, winning), Note("defences", "Belts last from night to night.", belts)]

    def _side_in(self, match: AssistedMatch) -> str:
        return next((corner.side for corner in match.pending.corners if corner.player is self.learner), "")

    def _welcome(self) -> Note:
        roster = counted(len(self.table.roster(self.learner)), "wrestler")
        why = (
            f"You have {roster} and {dollars(self.learner.cash)}. Book them into events, and roll dice "
            "for cash and belts. The richest after three rounds wins."
        )
        return Note("winning", f"You are {self.learner.name}, a wrestling promoter.", why)

    def _champions(self) -> Note:
        idle = [card for card in idle_champions(self.table) if self.table.holder(card) is self.learner]
        if not idle:
            return Note("champions", "Send anyone.", "A wrestler may go out twice in a round.")
        fact = f"{idle[0].name} is a champion,"
        if not self._is_first_match:
            return Note("champions", fact, "and this is the round’s last chance to wrestle.")
        why = "so must wrestle once a round. Whoever beats a champion may take the belt."
        return Note("champions,belts", fact, why)

    def _choosing_fewer(self, event: CardFace, side: str, own: Corner) -> Note:
        holders = [self.table.holder(card) for card in collecting_territories(self.table, event)]
        rivals = [holder.name for holder in holders if holder and holder is not self.learner]
        collector = listed(rivals) or "a rival"
        why = f"But {collector} gets $1 for each die rolled in their territory, so you may roll fewer."
        choice = DiceChoice(side, range(1, own.most_dice + 1), own.rolling) if own.most_dice > 1 else None
        return Note("totals,fewer dice", "The higher total wins.", why, choice)

    def _abilities(self) -> Note:
        for wrestler in self.table.roster(self.learner):
            for part in parts_of(wrestler):
                if part.effects and not part.sticker:
                    return Note("abilities", f"{wrestler.name} has an ability.", part.text)
        return Note("abilities", "Some wrestlers have abilities,", "which bend the rules.")

    def _plot_cards(self) -> Note:
        if hand := load_hands(self.table).of(self.learner):
            fact = f"You hold a plot card, {hand[0].name}."
            why = "A match’s loser draws two and gives the winner one. Play it any time, under Actions."
            return Note("plot cards", fact, why)
        why = "A match’s loser draws two and gives the winner one."
        return Note("plot cards", "Plot cards are secret twists.", why)


def _challenge(called: Called) -> Note:
    fact = f"{called.challenger.name} challenges you for {dollars(called.offer)}."
    why = "Whoever books an event first may dare a rival to take its other corner."
    return Note("challenges", fact, why)


def _ties(fact: str) -> Note:
    why = "On level totals, each corner rolls one die until one is higher. The territory counts those too."
    return Note("ties", fact, why)


def _totals(proposal: MatchProposal) -> Note:
    was_level = proposal.winning.total == proposal.losing.total
    return _ties(f"Both had {proposal.losing.total}." if was_level else "No tie this time.")


def _purses(proposal: MatchProposal) -> Note:
    assert proposal.event
    event, paid = proposal.event, []
    for payout in proposal.payouts:
        if payout.kind == Payment.Kind.PURSE:
            paid.append(f"{dollars(payout.amount)} for {payout.player.name}")
    why = (
        f"The winner rolls {dice_count(event.winner_dice or 0)} for dollars, "
        f"and the loser {event.loser_dice}: {listed(paid)}."
    )
    return Note("purses", f"{event.name} pays {event.payout}.", why)


def _takes(proposal: MatchProposal) -> list[Note]:
    assert proposal.event
    for payout in proposal.payouts:
        if payout.kind == Payment.Kind.TERRITORY:
            fact = f"{proposal.dice} dice were rolled in {proposal.event.city}."
            why = (
                f"{payout.player.name} holds that territory, so the bank pays {dollars(payout.amount)}. "
                "It pays a holder who only watches, too."
            )
            return [Note("territories", fact, why)]
    return []
