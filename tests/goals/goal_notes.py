"""A campaign played at random and pencilled down as it goes. The notes never read the records."""

import datetime
from dataclasses import dataclass, field
from random import Random

from league.cards.queries.decks import PLAYERS, WRESTLERS
from league.corrections.actions.catching_up import Champion, catch_up
from league.corrections.actions.merging import merge
from tests.cast import FIRST_NIGHT
from tests.corrections import corrector

PEOPLE, RING_NAMES = ["Ana", "Bo", "Cy"], ["Rex", "Ox", "Kid", "Doc"]
# Each was entered under a second name on some nights, and is merged at the end.
SECOND_NAMES = {"Bo": "Bobby", "Doc": "Mags"}
GOALS = {
    "any belt": "Win a belt",
    "belt": "Win the {belt} title",
    "unbeaten": "go unbeaten",
    "wins": "Win {n} matches",
    "winning": "Win more than I lose",
    "streak": "Win {n} matches in a row",
    "earn": "Earn ${dollars}",
    "territory": "Earn ${take} from territories",
    "richest": "Finish richest",
    "rival": "Beat {rival} {n} times",
    "beat": "Beat {wrestler}",
    "with": "Win {n} matches with {wrestler}",
}


@dataclass
class Bout:
    won: str
    lost: str
    purses: tuple[int, int]
    take: int
    entry: object
    no_contest: bool = False
    touches_a_belt: bool = False
    belts_won: list[str] = field(default_factory=list)
    defended: list[str] = field(default_factory=list)


@dataclass
class Night:
    number: int
    players: list[str]
    holders: dict[str, str]
    goals: dict[str, dict]
    results_only: bool
    called: dict[str, str]
    bouts: list[Bout] = field(default_factory=list)
    piles: dict[str, int] = field(default_factory=dict)
    overruled: dict[str, bool] = field(default_factory=dict)

    def decided(self):
        return [bout for bout in self.bouts if not bout.no_contest]

    def wins(self, player):
        return [bout for bout in self.decided() if self.holders[bout.won] == player]

    def losses(self, player):
        return [bout for bout in self.decided() if self.holders[bout.lost] == player]

    def territory(self, player):
        return (
            None if self.results_only else sum(b.take for b in self.bouts if self.holders["Delta"] == player)
        )

    def cash(self, player):
        if self.results_only:
            return self.piles.get(player)
        purses = [b.purses[0] for b in self.wins(player)] + [b.purses[1] for b in self.losses(player)]
        return sum(purses) + self.territory(player)

    def rank(self, player):
        piles = [self.cash(other) for other in self.players]
        return None if None in piles else 1 + sum(pile > self.cash(player) for pile in piles)


class Notes:
    """Few enough names and sums for ties. Odd seeds have a past on paper, and multiples of three win on goals."""

    def __init__(self, group, seed, nights=5):
        self.group, self.dice, self.nights = group, Random(seed), []
        self.on_goals, self.paper = seed % 3 == 0, {"World": "Ox"} if seed % 2 else {}
        self.champions = dict(self.paper)
        self.kinds = self.dice.sample(list(GOALS), len(GOALS)) * nights
        if self.on_goals:
            group.rules(win_by="goals")
        catch_up(
            group.stamp(),
            players=[*PEOPLE, "Bobby"],
            champions=[Champion(belt, name) for belt, name in self.paper.items()],
        )
        for number in range(1, nights + 1):
            self.play(number)

    def play(self, number):
        group, dice = self.group, self.dice
        called = {name: name for name in [*PEOPLE, *RING_NAMES, "Delta"]}
        if dice.random() < 0.4:
            called |= {"Bo": "Bobby"} if "Doc" in self.champions.values() else SECOND_NAMES
        players = dice.sample(PEOPLE, dice.choice([2, 3, 3]))
        holders = dict(zip(dice.sample(RING_NAMES, 4), players * 2, strict=False), Delta=dice.choice(players))
        goals = {
            player: self.some_goal([other for other in players if other != player]) for player in players
        }
        night = Night(number, players, holders, goals, dice.random() < 0.25, called)
        group.switch(results_only=night.results_only)
        group.start(
            *(called[player] for player in players),
            date=FIRST_NIGHT + datetime.timedelta(weeks=number // 2),
            goals={
                called[player]: GOALS[goal["kind"]].format(**{k: called.get(v, v) for k, v in goal.items()})
                for player, goal in goals.items()
            },
        )
        for card, player in holders.items():
            group.draft(**{called[player]: [called[card]]})
        group.next_round()
        for _ in range(number + 2):
            self.match(night)
        if night.results_only and dice.random() < 0.7:
            night.piles = {player: dice.choice([10, 20, 30]) for player in players}
            group.count(**{called[player]: pile for player, pile in night.piles.items()})
        if dice.random() < 0.4:
            night.overruled = {players[0]: not judge(night, players[0])[0]}
        group.end(**{called[player]: met for player, met in night.overruled.items()})
        self.nights.append(night)

    def some_goal(self, others):
        dice = self.dice
        return {
            "kind": self.kinds.pop(),
            "n": dice.randint(1, 3),
            "dollars": dice.choice([10, 20]),
            "take": dice.choice([4, 8]),
            "belt": dice.choice(["World", "TV"]),
            "rival": dice.choice(others),
            "wrestler": dice.choice(RING_NAMES),
        }

    def match(self, night):
        dice, champions = self.dice, self.champions
        won, lost = dice.sample(RING_NAMES, 2)
        if night.holders[won] == night.holders[lost]:
            return
        names = night.called[won], night.called[lost]
        if dice.random() < 0.08:
            entry = self.group.match(*names, purses=(0, 0), no_contest=True)
            night.bouts.append(Bout(won, lost, (0, 0), 0, entry, no_contest=True))
            return
        stakes = [belt for belt in ("World", "TV") if belt not in champions and dice.random() < 0.15]
        if names != (won, lost) and ("Doc" in (won, lost)):
            # A belt stays with the name that won it until the merge, which the notes would have to follow.
            stakes, declines = [], [belt for belt, holder in champions.items() if holder == lost]
        else:
            declines = []
        purses, event = (dice.randint(4, 5 + night.number), 2), dice.choice(["Rumble", "Fair"])
        entry = self.group.match(*names, purses=purses, event=event, dice=4, stakes=stakes, declines=declines)
        bout = Bout(won, lost, purses, 4 * (event == "Rumble"), entry)
        bout.defended = [belt for belt, holder in champions.items() if holder == won]
        bout.belts_won = stakes + [
            b for b, holder in champions.items() if holder == lost and b not in declines
        ]
        champions.update(dict.fromkeys(bout.belts_won, won))
        bout.touches_a_belt = bool(bout.defended or bout.belts_won or declines)
        night.bouts.append(bout)

    def correct_and_merge(self):
        """Turns round or voids a match a night, among those in which no belt figured."""
        for night in self.nights:
            plain = [bout for bout in night.decided() if not bout.touches_a_belt]
            if not plain or night.results_only:
                continue
            bout = self.dice.choice(plain)
            if self.dice.random() < 0.3:
                night.bouts.remove(bout)
                corrector.correct(self.group, corrector.voiding(bout.entry))
                continue
            bout.won, bout.lost = bout.lost, bout.won
            names = night.called[bout.won], night.called[bout.lost]
            event = "Rumble" if bout.take else "Fair"
            turned = corrector.amendment(bout.entry, *names, purses=bout.purses, event=event, dice=4)
            corrector.correct(self.group, turned)
        for deck, name in ((PLAYERS, "Bo"), (WRESTLERS, "Doc")):
            duplicate, into = (deck.find(self.group.campaign, known) for known in (SECOND_NAMES[name], name))
            merge(self.group.stamp(), duplicate=duplicate, into=into)

    def verdict(self, night, player):
        return night.overruled.get(player, judge(night, player)[0])

    def winners(self, night):
        return [p for p in night.players if (self.verdict(night, p) if self.on_goals else night.rank(p) == 1)]


def judge(night, player):
    """Whether the goal was met, and the numbers that say how near it came."""
    goal, wins, losses = night.goals[player], night.wins(player), night.losses(player)
    belts = [belt for bout in wins for belt in bout.belts_won]
    form = "".join("W" if bout in wins else "L" for bout in night.decided() if bout in wins + losses)
    rank = night.rank(player)

    def reached(got, wanted):
        return (None, []) if got is None else (got >= wanted, [got, wanted])

    return {
        "any belt": (bool(belts), []),
        "belt": (goal["belt"] in belts, []),
        "unbeaten": (set(form) == {"W"}, [len(wins), len(losses)]),
        "wins": reached(len(wins), goal["n"]),
        "winning": (len(wins) > len(losses), [len(wins), len(losses)]),
        "streak": reached(max(map(len, form.split("L"))), goal["n"]),
        "earn": reached(night.cash(player), goal["dollars"]),
        "territory": reached(night.territory(player), goal["take"]),
        "richest": (rank and rank == 1, []),
        "rival": reached(sum(night.holders[bout.lost] == goal["rival"] for bout in wins), goal["n"]),
        "beat": reached(sum(bout.lost == goal["wrestler"] for bout in wins), 1),
        "with": reached(sum(bout.won == goal["wrestler"] for bout in wins), goal["n"]),
    }[goal["kind"]]
