"""Which cards a practice round is played with. They are chosen by what they do, not by name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from league.cards.queries.catalogue import CardFace, Catalogue
from league.matches.proposals.prospects import dice_allowed
from league.models import Card
from league.rules import money
from league.rules.effects.reading import stored_effects
from league.rules.effects.vocabulary import CASH_ACTIONS

# With only these in play, every match is rolled by the wrestlers picked, and the higher total wins.
_PLAIN_ACTIONS = {"dice", "reroll", "add", *CASH_ACTIONS}


@dataclass(frozen=True)
class Stable:
    """What one promoter has drafted. The first wrestler is a champion."""

    wrestlers: list[CardFace]
    territories: list[CardFace]


@dataclass(frozen=True)
class Cast:
    events: list[CardFace]
    challenger: Stable
    learner: Stable
    third: Stable


def is_plain(sentences: Iterable[str]) -> bool:
    """Whether these effects do no more than change dice, totals and cash."""
    for effect in stored_effects(list(sentences)):
        if any(action.kind not in _PLAIN_ACTIONS for action in effect.actions):
            return False
    return True


def cast_from(catalogue: Catalogue) -> Cast:
    """Each event pays a territory, and the learner has a good wrestler for each."""
    deck = _Deck(catalogue)
    events = deck.events()
    opener, second, last = events

    def all_round(card: CardFace) -> tuple[int, int]:
        dice = [dice_allowed(card, event).dice for event in events]
        return min(dice), sum(dice)

    def at(event: CardFace) -> Callable[[CardFace], tuple[int, ...]]:
        return lambda card: (not card.printed_effects, dice_allowed(card, event).dice, *all_round(card))

    # An ability to try, and room for the sticker that it starts with.
    star = deck.wrestler(lambda card: (_has_a_choice(card), not card.item, *all_round(card)))

    def match_for_the_star(event: CardFace) -> Callable[[CardFace], tuple[int, ...]]:
        level = dice_allowed(star, event).dice
        return lambda card: (dice_allowed(card, event).dice <= level, *at(event)(card))

    champions = [deck.wrestler(match_for_the_star(home)) for home in (opener, second)]
    learner = Stable([star, deck.wrestler(at(second)), deck.wrestler(at(last))], [deck.territory(last)])
    rivals = []
    for champion, home in zip(champions, (opener, second), strict=True):
        others = [deck.wrestler(at(event)) for event in (home, last)]
        rivals.append(Stable([champion, *others], [deck.territory(home)]))
    rivals[0].territories.append(deck.territory_away_from(events))
    return Cast(events, challenger=rivals[0], learner=learner, third=rivals[1])


def _has_a_choice(card: CardFace) -> bool:
    return any(effect.optional for effect in stored_effects(card.printed_effects))


def _names(territory: CardFace, event: CardFace) -> bool:
    return money.collects(territory.cities, event.city)


class _Deck:
    """The plain cards that are not yet dealt. Of two that suit equally, the first by name is dealt."""

    def __init__(self, catalogue: Catalogue) -> None:
        by_name = sorted(catalogue.cards.values(), key=lambda card: card.name)
        self._cards = [card for card in by_name if is_plain(card.printed_effects)]

    def events(self) -> list[CardFace]:
        """Three in different cities, with as little to read as may be."""
        chosen: list[CardFace] = []

        def suits(event: CardFace) -> tuple[bool, ...]:
            holders = [card for card in self._of(Card.Kind.TERRITORY) if _names(card, event)]
            apart = [card for card in holders if not any(_names(card, other) for other in chosen)]
            winning_pays = (event.winner_dice or 0) > (event.loser_dice or 0)
            return bool(apart), winning_pays, not event.printed_effects, apart == holders

        for _ in range(3):
            chosen.append(self._deal(Card.Kind.EVENT, suits))
        return chosen

    def wrestler(self, suits: Callable[[CardFace], tuple[int, ...]]) -> CardFace:
        return self._deal(Card.Kind.WRESTLER, suits)

    def territory(self, event: CardFace) -> CardFace:
        return self._deal(Card.Kind.TERRITORY, lambda card: (_names(card, event), not _has_a_choice(card)))

    def territory_away_from(self, events: list[CardFace]) -> CardFace:
        return self._deal(Card.Kind.TERRITORY, lambda card: (not any(_names(card, one) for one in events),))

    def _of(self, kind: str) -> list[CardFace]:
        return [card for card in self._cards if card.kind == kind]

    def _deal(self, kind: str, suits: Callable[[CardFace], tuple[int, ...]]) -> CardFace:
        card = max(self._of(kind), key=suits)
        self._cards.remove(card)
        return card
