"""The engine's figures for matches that have not been made yet, each worked out once."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from league.cards.queries.catalogue import CardFace
from league.matches.proposals.prospects import dice_at
from league.matches.proposals.reading import CardReader, house_rules, last_used, losers_tonight, read_belts
from league.models import Card
from league.rules.match.forecast import Forecast
from league.rules.match.known import Choices, Known, Setting
from league.rules.odds import red_wins
from league.table.queries.table import Seated, Table

# For an event whose payout nobody has entered.
_USUAL_PAYOUT = (3, 1)
# Enough of a large deck to judge a card by.
_MOST_EVENTS_WEIGHED = 40


@lru_cache(maxsize=1024)
def _plain_chance(ours: int, theirs: int, sides: int) -> float:
    return float(red_wins(ours, theirs, sides=sides)) if ours else 0


class Odds:
    """Good until a match is played or a card changes."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._sides = table.session.die_sides
        self._counters: dict[int, Callable[[CardFace], int]] = {}
        self._dice: dict[tuple[int, int], int] = {}
        self._most_dice: dict[tuple[int, int], int] = {}
        self._dice_everywhere: dict[int, list[int]] = {}
        self._pairings: dict[tuple[int, int, int], float] = {}

    @cached_property
    def events(self) -> list[CardFace]:
        """Those that could come up tonight."""
        deck = sorted(self._table.catalogue.deck(Card.Kind.EVENT), key=lambda card: card.name)
        return deck[:_MOST_EVENTS_WEIGHED]

    def purses(self, event: CardFace | None) -> tuple[float, float]:
        """The winner's and the loser's, on average."""
        won, lost = _USUAL_PAYOUT
        if event and event.winner_dice is not None and event.loser_dice is not None:
            won, lost = event.winner_dice, event.loser_dice
        die = (self._sides + 1) / 2
        return won * die, lost * die

    def chance(self, ours: int, theirs: int) -> float:
        """With so many dice each, and no effects."""
        return _plain_chance(ours, theirs, self._sides)

    def dice(self, wrestler: CardFace, event: CardFace) -> int:
        """With those that an optional effect would add for nothing."""
        if (key := (wrestler.id, event.id)) not in self._dice:
            if event.id not in self._counters:
                self._counters[event.id] = dice_at(self._table, event, optional=True)
            self._dice[key] = self._counters[event.id](wrestler)
        return self._dice[key]

    def most_dice(self, player: Seated, event: CardFace) -> int:
        """What the player's best wrestler gets there."""
        if (key := (player.id, event.id)) not in self._most_dice:
            roster = self._table.roster(player)
            self._most_dice[key] = max((self.dice(card, event) for card in roster), default=1)
        return self._most_dice[key]

    def dice_everywhere(self, wrestler: CardFace) -> list[int]:
        """At each of `events`."""
        if wrestler.id not in self._dice_everywhere:
            self._dice_everywhere[wrestler.id] = [self.dice(wrestler, event) for event in self.events]
        return self._dice_everywhere[wrestler.id]

    def chance_against(self, ours: CardFace, theirs: CardFace, event: CardFace) -> float:
        """With all their dice and the effects that happen by themselves. A no contest counts as half."""
        if (reverse := self._pairings.get((theirs.id, ours.id, event.id))) is not None:
            return 1 - reverse
        if (key := (ours.id, theirs.id, event.id)) not in self._pairings:
            forecast = Forecast(Known(self._setting(ours, theirs, event), choices=Choices(can_ask=False)))
            chances = forecast.chances(self.dice(ours, event), self.dice(theirs, event))
            self._pairings[key] = float(chances["red"] + chances[""] / 2)
        return self._pairings[key]

    def _setting(self, red: CardFace, blue: CardFace, event: CardFace) -> Setting:
        table, losers = self._table, self._losers
        reader = CardReader(with_effects=table.campaign.effects)
        return Setting(
            reader.wrestler(red, table.holders.get(red.id, 0), has_lost=red.id in losers),
            reader.wrestler(blue, table.holders.get(blue.id, 0), has_lost=blue.id in losers),
            reader.event(event),
            reader.territories(table, event),
            belts=read_belts(table.belts, red, blue),
            rules=house_rules(table.session),
            round=table.round.number,
            cash=self._cash,
            used_in=self._used_in if reader.found_a_limit else {},
        )

    @cached_property
    def _losers(self) -> set[int]:
        return losers_tonight(self._table)

    @cached_property
    def _cash(self) -> dict[int, int]:
        return {player.id: player.cash for player in self._table.players}

    @cached_property
    def _used_in(self) -> dict[tuple[str, str], int]:
        return last_used(self._table)
