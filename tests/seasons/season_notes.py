"""The pencilled campaign, with the money, challenges, goals, odds and stars that a season is judged on."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import chain
from random import Random

from league.cards.queries.decks import PLAYERS
from league.corrections.actions.merging import merge
from league.matches.actions import record_match
from tests.notes.cast import on_match
from tests.score_sheets.pencilled import Pencilled

TAKE = 5


@dataclass
class Evening:
    players: list[str]
    managers: dict[str, str]
    counted: bool
    # Bo is sometimes entered as Bobby, and the two are merged at the end.
    called: dict[str, str]
    goals: dict[str, bool]
    challenges: list[tuple[str, str, bool]] = field(default_factory=list)


@dataclass(frozen=True)
class Fought:
    """A match as it stands after any correction. In a no contest, the winner is only the red corner."""

    line: object
    billed: tuple[str, str]
    odds: float | None
    stars: int | None
    in_the_delta: bool


class SeasonNotes(Pencilled):
    def __init__(self, seed, *, caught_up, rates):
        super().__init__(seed, caught_up=caught_up)
        self.extra, self.rates = Random(-seed), rates
        self.evenings, self.by_entry, self.as_entered = {}, {}, {}

    def play_through(self):
        """Leaves six nights, having voided a seventh."""
        for _ in chain(self.play(nights=4, turns=6), *(self.play(nights=1, turns=n) for n in (2, 4, 6))):
            pass
        bobby, bo = (PLAYERS.find(self.group.campaign, name) for name in ("Bobby", "Bo"))
        merge(self.group.stamp(), duplicate=bobby, into=bo)

    def matches(self, numbers):
        return [self._as_it_stands(line) for line in self.lines() if line.loser and line.session in numbers]

    def takings(self, number):
        """Each payment of a night, as a card and a sum."""
        paid = []
        for match in self.matches([number]) if self.evenings[number].counted else ():
            paid += [(match.line.winner, 9), (match.line.loser, 4)] + [("Delta", TAKE)] * match.in_the_delta
        return paid

    def piles(self, number):
        evening = self.evenings[number]
        piles = Counter(dict.fromkeys(evening.players, 0) if evening.counted else {})
        for card, amount in self.takings(number):
            piles[evening.managers[card]] += amount
        return piles

    def _as_it_stands(self, line):
        entered = self.as_entered[line]
        if line.winner == entered.billed[0].replace("Mags", "Doc"):
            return replace(entered, line=line)
        odds = entered.odds and 1 - entered.odds
        return Fought(line, entered.billed[::-1], odds, entered.stars, in_the_delta=False)

    def _seat(self, date):
        dice, group = self.extra, self.group
        players = ["Bo", *dice.sample(["Ana", "Cy"], dice.randint(1, 2))]
        called = {name: name for name in players} | ({"Bo": "Bobby"} if len(self.evenings) % 2 else {})
        managers = {card: dice.choice(players) for card in (*self.wrestlers, "Delta")}
        if "Mags" in managers:
            managers["Mags"] = managers["Doc"]
        goals = {player: dice.random() < 0.6 for player in players if dice.random() < 0.5}
        evening = Evening(players, managers, dice.random() < 0.8, called, goals)
        group.switch(results_only=not evening.counted)
        promises = {called[player]: "Steal the show" for player in goals}
        self.tonight = group.start(*called.values(), date=date, goals=promises).number
        self.evenings[self.tonight] = evening
        for card, player in managers.items():
            group.draft(**{called[player]: [card]})

    def _match(self):
        super()._match()
        self.as_entered[self.notes[-1]] = self.by_entry[self.notes[-1].entry]

    def _record(self, winner, loser, **details):
        dice, group = self.extra, self.group
        odds = dice.choice([None, 0.125, 0.125, 0.25, 0.5, 0.875])
        stars = dice.choice([None, 3, 4]) if self.rates else None
        if in_the_delta := dice.random() < 0.3:
            details |= {"event": "Rumble", "takes": {group.card("Delta").id: TAKE}}
        proposal = replace(group.proposal(winner, loser, **details), red_odds=odds)
        entry = record_match(group.stamp(), table=group.table, proposal=proposal)
        if stars:
            on_match(group, entry, stars=stars)
        self.by_entry[entry] = Fought(None, (winner, loser), odds, stars, in_the_delta)
        return entry

    def _end(self):
        dice, evening = self.extra, self.evenings[self.tonight]
        for _ in range(dice.randint(0, 2)):
            (by, to), accepted = dice.sample(evening.players, 2), dice.random() < 0.4
            self.group.challenge(evening.called[by], evening.called[to], 0, accepted=accepted)
            evening.challenges.append((by, to, accepted))
        self.group.end(**{evening.called[player]: met for player, met in evening.goals.items()})
