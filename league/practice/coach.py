"""What the coach says at each step of the practice round.

Every note follows from the records, so Undo, a reload and a second phone need no code.
"""

from dataclasses import dataclass

from league.assisted.proposals.booking import booking_state
from league.assisted.proposals.pending import AssistedMatch
from league.assisted.queries import load_hands
from league.cards.queries.catalogue import CardFace
from league.matches.proposals.reading import collecting_territories
from league.models import Card, Payment
from league.phrases import counted, dice_count, dollars, listed
from league.rules.match.dice import Corner
from league.sides import other_side
from league.table.proposals import idle_champions
from league.table.queries.board import Board, Called
from league.table.queries.proposed import MatchProposal
from league.table.queries.table import Seated, Table


@dataclass(frozen=True)
class Note:
    rule: str
    # What is on the table, and then the rule behind it.
    fact: str
    why: str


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
            return [self._welcome(), self._turn_order(), _challenge(state.waiting)] if is_the_first else []
        if state.may_challenge and state.may_challenge.players == [self.learner]:
            fact = f"You are first into {state.may_challenge.event.name}."
            return [Note("own challenge", fact, "So you may make a challenge of your own, for $0 or more.")]
        if state.turn is not self.learner:
            return []
        for slot in board.slots:
            if any(pawn.player is self.learner and not pawn.by_challenge for pawn in slot.pawns):
                return [Note("pawns", "One more pawn.", "You can never take both corners of one event.")]
        fact = f"You have {counted(state.pawns_left[self.learner.id], 'pawn')} left to place."
        why = (
            "Each books you a match, and turns go round until every corner is taken. "
            "Look for an event where your best wrestler gets many dice."
        )
        return [Note("pawns", fact, why)]

    def picks(self, event: CardFace, players: list[Seated]) -> list[Note]:
        if self.learner not in players:
            return []
        notes = []
        if self._is_first_match:
            why = (
                f"Both are shown at once. {event.name} gives a die for each of {listed(event.skills)}, "
                f"and one to a wrestler from {event.city}."
            )
            notes.append(Note("secret picks", "Pick a wrestler, in secret.", why))
        return [*notes, self._champions()]

    def dice(self, match: AssistedMatch) -> list[Note]:
        if match.state.needs_tiebreak:
            why = "Each corner rolls one more die, as often as it takes, and the higher wins."
            return [Note("ties", f"Level at {match.state.total('red')}.", why)]
        if match.throws.red:
            return []
        side, event = self._side_in(match), match.pending.event
        own, theirs = (match.state.corners[each] for each in (side or "red", other_side(side or "red")))
        notes = []
        if not side:
            why = "Tap Roll for them. A territory is paid even when its holder only watches."
            notes.append(Note("watching", "You sit this one out.", why))
        if not self.table.results or (side and self._is_first_match):
            notes.append(_dice_earned(own, theirs))
        if not side or own.has_courtesy_die or theirs.has_courtesy_die:
            notes.append(_courtesy_die(event, own, theirs))
        if side and self._is_first_match:
            notes.append(self._choosing_fewer(event, own))
        elif side:
            notes += [self._abilities(), self._plot_cards()]
        return notes

    def standing(self, match: AssistedMatch) -> list[Note]:
        side = self._side_in(match)
        if not (side and self._is_first_match):
            return []
        fact = f"You have {match.state.total(side)} against {match.state.total(other_side(side))}."
        why = "The higher total wins, but an ability or a plot card may still change the dice."
        return [Note("abilities", fact, why)]

    def result(self, proposal: MatchProposal) -> list[Note]:
        if not proposal.winner:
            return []
        if not self.table.results:
            return [_purses(proposal), *_takes(proposal), *_belts(proposal)]
        notes = [_totals(proposal)] if len(self.table.results) == 1 else []
        notes += _takes(proposal, paid_to=self.learner)
        if proposal.belts_won:
            why = "Each belt is the winner’s to take, or to leave with the loser."
            notes.append(Note("belts", _takes_belts(proposal), why))
        return notes

    def draw(self) -> list[Note]:
        """While the learner has yet to share out the plot cards of their first loss."""
        losses = [result for result in self.table.results if result.loser_player_id == self.learner.id]
        if not any(draw.result in losses[:1] for draw in load_hands(self.table).draws_due):
            return []
        why = "You draw two plot cards, read both, and choose which one the winner gets."
        return [Note("plot cards", "Losing has its reward.", why)]

    def _side_in(self, match: AssistedMatch) -> str:
        return next((corner.side for corner in match.pending.corners if corner.player is self.learner), "")

    def _welcome(self) -> Note:
        roster = counted(len(self.table.roster(self.learner)), "wrestler")
        territories = listed(card.name for card in self.table.held(Card.Kind.TERRITORY, self.learner))
        why = (
            "The richest after three rounds wins the night. "
            f"Your draft is dealt: {roster}, {dollars(self.learner.cash)} and a territory, {territories}."
        )
        return Note("winning", f"You are {self.learner.name}, a wrestling promoter.", why)

    def _turn_order(self) -> Note:
        first = self.table.turn_groups[0][0]
        fact = f"{first.name} went first, with only {dollars(first.cash)}."
        return Note("turn order", fact, "Turns go from poorest to richest, and each puts a pawn on an event.")

    def _champions(self) -> Note:
        idle = [card for card in idle_champions(self.table) if self.table.holder(card) is self.learner]
        if not idle:
            why = "You have no champion who still has to wrestle, and a wrestler may go out twice in a round."
            return Note("champions", "Send anyone.", why)
        when = "now or in your other match" if self._is_first_match else "and this is your last chance"
        fact = f"{idle[0].name} holds {listed(belt.title for belt in self.table.belts_of(idle[0]))}."
        return Note("champions", fact, f"A champion must wrestle once every round, {when}.")

    def _choosing_fewer(self, event: CardFace, own: Corner) -> Note:
        holders = [self.table.holder(card) for card in collecting_territories(self.table, event)]
        rivals = [holder.name for holder in holders if holder and holder is not self.learner]
        fact = "You may roll fewer, down to one."
        if own.most_dice == 1:
            fact = "With more dice, you could roll fewer."
        if rivals:
            why = f"{listed(rivals)} holds {event.city}, and collects $1 for every die rolled here."
        else:
            why = "A territory’s holder collects $1 for every die rolled there. No rival does here."
        where = " Choose below, under Tale of the tape." if own.most_dice > 1 else ""
        return Note("fewer dice", fact, why + where)

    def _abilities(self) -> Note:
        why = "Words on a card bend the rules. When you can use one, it is a button here."
        for wrestler in self.table.roster(self.learner):
            for space, _ in wrestler.printed:
                return Note("abilities", f"{wrestler.name} has {_with_article(space)}.", why)
        return Note("abilities", "Some wrestlers have abilities.", why)

    def _plot_cards(self) -> Note:
        hand = load_hands(self.table).of(self.learner)
        fact = f"You hold {listed(plot.name for plot in hand)}." if hand else "You hold no plot card yet."
        why = "After a match each side gets a plot card, as the loser chooses. Play it when you like."
        return Note("plot cards", fact, why)


def _with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def _challenge(called: Called) -> Note:
    fact = f"{called.challenger.name} challenges you for {dollars(called.offer)}."
    why = "Whoever is first into an event may. Take the other corner and be paid, or back down and pay."
    return Note("challenges", fact, why)


def _sources(corner: Corner) -> str:
    """`Power, their hometown and the Steel Chair sticker`."""
    stickers = {source.name for source in corner.sources if source.dice}
    words = []
    for reason in corner.allowance.reasons:
        words.append(f"the {reason.source} sticker" if reason.source in stickers else reason.source)
    return listed(words)


def _dice_earned(own: Corner, theirs: Corner) -> Note:
    fact = f"{own.wrestler.name} gets {dice_count(own.most_dice)}: {_sources(own)}."
    why = (
        f"{theirs.wrestler.name} gets {theirs.most_dice}. Matching skills, a hometown and some stickers "
        "give a die each, and the higher total wins."
    )
    return Note("dice", fact, why)


def _courtesy_die(event: CardFace, *corners: Corner) -> Note:
    why = "A wrestler with no matching skill, and away from home, still gets one courtesy die."
    for corner in corners:
        if corner.has_courtesy_die:
            return Note("courtesy die", f"{corner.wrestler.name} is no fit for {event.name}.", why)
    return Note("courtesy die", "Both have earned their dice.", why)


def _totals(proposal: MatchProposal) -> Note:
    won, lost = proposal.winning, proposal.losing
    fact = f"{won.wrestler.name} wins {proposal.score}".strip() + "."
    if won.tiebreak:
        fact = f"Both had {lost.total}, and {won.wrestler.name} won the tie-break."
    return Note("ties", fact, "On level totals, each corner rolls one die until one is higher.")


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


def _takes(proposal: MatchProposal, *, paid_to: Seated | None = None) -> list[Note]:
    assert proposal.event
    for payout in proposal.payouts:
        if payout.kind == Payment.Kind.TERRITORY and (paid_to is None or payout.player.id == paid_to.id):
            fact = f"{proposal.dice} dice were rolled in {proposal.event.city}."
            why = (
                f"{payout.player.name} holds that territory, so gets {dollars(payout.amount)} from the bank."
            )
            counts = "" if paid_to else " Tie-break dice count, and purse dice do not."
            return [Note("territories", fact, why + counts)]
    return []


def _takes_belts(proposal: MatchProposal) -> str:
    return f"{proposal.winning.wrestler.name} takes {listed(belt.title for belt in proposal.belts_won)}."


def _belts(proposal: MatchProposal) -> list[Note]:
    if proposal.belts_won:
        why = "Beat a champion and you may take their belts. They stay with the wrestler, night after night."
        return [Note("belts", _takes_belts(proposal), why)]
    if proposal.defended:
        fact = f"{proposal.winning.wrestler.name} keeps {listed(belt.title for belt in proposal.defended)}."
        why = "A champion’s win counts as a defence. Whoever beats a champion may take their belts."
        return [Note("belts", fact, why)]
    return []
