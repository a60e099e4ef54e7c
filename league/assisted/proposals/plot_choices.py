"""The belts and cards that a plot card moves when it is carried out at once, and what it must ask first."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from league import chance
from league.assisted.queries import PlotMoves, load_hands
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import BELTS
from league.matches.proposals.chips import pick_question, picks_for, read_pick
from league.matches.proposals.lines import WordedLine
from league.models import Card
from league.names import name_key
from league.refusal import Refusal
from league.rules.effects.sentences import Clause
from league.rules.effects.vocabulary import SPARE_WRESTLER
from league.rules.match.known import Pick
from league.table.queries.table import Seated, Table
from league.titles.queries.champions import HeldBelt

# These are stored with the card's play, so that one Undo takes back all of it.
MOVES = frozenset({"vacate_belt", "move_belt", "move_named_belt", "take_card", "swap_card", "take_plot"})
# The name that each question has in a form.
QUESTIONS = ("belt", "to", "give", "take", "from")
_Named = TypeVar("_Named", CardFace, HeldBelt, Seated)


@dataclass
class Unanswered(Exception):
    """The card cannot be carried out until its player has tapped one of the options."""

    name: str
    words: str
    # Each one's label, by its value in a form.
    options: Mapping[str, str]
    details: Mapping[str, str] = field(default_factory=dict)

    @property
    def tiles(self) -> list[tuple[str, str, str]]:
        return [(value, label, self.details.get(value, "")) for value, label in self.options.items()]


class NothingToChoose(Refusal):
    """The card has nothing to work on."""


@dataclass
class PlotChoices:
    table: Table
    # By the name of each question, the value of the option that was tapped.
    answers: Mapping[str, str]
    # A score sheet gives names instead, each of which answers whichever question it fits.
    named: Sequence[str] | None = None

    def pick(self, lines: Sequence[WordedLine]) -> Pick:
        """Who is chosen, and what a die shows."""
        if implied := self.implied_pick(lines):
            return implied
        picks = picks_for(self.table, lines)
        word = "on" if "on" in picks else self._answer("pick", pick_question(picks), picks)
        pick = read_pick(word, sides=self.table.session.die_sides)
        assert pick
        return pick

    def implied_pick(self, lines: Iterable[WordedLine]) -> Pick | None:
        """Where a card vacates a belt or takes a card, `chosen` is the player who had it."""
        for line in lines:
            for action in line.rule.effect.actions if line.rule.effect.needs == {"player"} else ():
                card: CardFace | None
                if action.kind == "vacate_belt":
                    card = self._chosen_belt().holder
                elif action.kind == "take_card" and action.who == "you" and line.player:
                    card = self._card_to_take(action, line.player)
                else:
                    continue
                holder = self.table.holder(card) if card else None
                return Pick(player=holder.id) if holder else Pick(nobody=True)
        return None

    def moves(self, lines: Iterable[WordedLine]) -> PlotMoves:
        """`lines` are those that applied."""
        moves = PlotMoves()
        for line in lines:
            for action, player in line.follow_ups:
                if player and action.kind in MOVES:
                    self._add(moves, action, player, line.chosen_player)
        return moves

    def _add(self, moves: PlotMoves, action: Clause, player: Seated, chosen: Seated | None) -> None:
        table = self.table
        match action.kind:
            case "vacate_belt":
                moves.belts.append((self._chosen_belt(), None))
            case "move_belt" | "move_named_belt":
                belt = self._belt_to_move(action.word)
                drafted = [
                    card for card in table.held(Card.Kind.WRESTLER) if belt not in table.belts_of(card)
                ]
                to = self._one("to", f"Who gets {belt.title}?", drafted, "No other wrestler is drafted")
                moves.belts.append((belt, to))
            case "take_card":
                moves.cards.append((self._card_to_take(action, player), player))
            case "swap_card":
                own = [card for card in self._of_its_kind(action) if table.holder(card) is player]
                given = self._one("give", f"Which does {player.name} give?", own, "You have none to swap")
                taken = self._card_to_take(action, player)
                moves.cards.extend([(given, table.seats[table.holders[taken.id]]), (taken, player)])
            case "take_plot" if table.campaign.plot_hands and self.named is None:
                hands = load_hands(table)
                others = [chosen] if chosen and chosen is not player else table.players
                holding = [other for other in others if other is not player and hands.of(other)]
                giver = self._one("from", "From whose hand?", holding, "Nobody else holds a plot card")
                moves.plots.append((chance.source().choice(hands.of(giver)), giver, player))

    def _chosen_belt(self) -> HeldBelt:
        return self._one("belt", "Which belt?", self._held_belts(), "No belt is held")

    def _belt_to_move(self, name: str) -> HeldBelt:
        if not name:
            return self._chosen_belt()
        row = BELTS.find(self.table.campaign, name)
        for belt in self._held_belts():
            if row and belt.id == row.pk:
                return belt
        raise NothingToChoose(f"Nobody holds the {name} belt")

    def _held_belts(self) -> list[HeldBelt]:
        return [belt for belt in self.table.belts if belt.holder and not belt.retired]

    def _card_to_take(self, action: Clause, player: Seated) -> CardFace:
        theirs = [card for card in self._of_its_kind(action) if self.table.holder(card) is not player]
        return self._one("take", f"Which does {player.name} take?", theirs, "There is none to take")

    def _of_its_kind(self, action: Clause) -> list[CardFace]:
        table = self.table
        if action.word != SPARE_WRESTLER:
            return table.held(action.word)
        wrestlers = table.held(Card.Kind.WRESTLER)
        rosters = Counter(map(table.holder, wrestlers))
        return [card for card in wrestlers if rosters[table.holder(card)] > 1 and not table.belts_of(card)]

    def _one(self, name: str, words: str, options: list[_Named], if_none: str) -> _Named:
        if not options:
            raise NothingToChoose(if_none)
        by_value = {str(option.id): option for option in options}
        labels = {value: option.name for value, option in by_value.items()}
        details = {value: self._whose(option) for value, option in by_value.items()}
        return by_value[self._answer(name, words, labels, details)]

    def _answer(
        self, name: str, words: str, labels: Mapping[str, str], details: Mapping[str, str] | None = None
    ) -> str:
        named = set(map(name_key, self.named or ()))
        for value, label in labels.items():
            # A pick of a player and a die has both in its label.
            if value == self.answers.get(name) or named.issuperset(map(name_key, label.split(" · "))):
                return value
        raise Unanswered(name, words, labels, details or {})

    def _whose(self, option: CardFace | HeldBelt | Seated) -> str:
        if isinstance(option, HeldBelt) and option.holder:
            return " · ".join(filter(None, (option.holder.name, self._whose(option.holder))))
        holder = self.table.holder(option) if isinstance(option, CardFace) else None
        return holder.name if holder else ""
