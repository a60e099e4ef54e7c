"""Random nights, and what they come to by the rules, worked out with none of Ringside's code."""

import datetime
from collections import Counter
from dataclasses import dataclass, field

BELTS = ("World", "TV")
MANAGERS = {"Rex": "Ana", "Kid": "Ana", "Ox": "Bo", "Doc": "Cy", "Mags": "Cy"}
PLAYERS = ("Ana", "Bo", "Cy")
# `_card_payments` has the same in Python. Bo holds the Delta Circuit, where the Rumble is.
EFFECTS = [
    ("wrestlers", "Rex", "ability_effects", "you collect $2 if you win and title match"),
    ("wrestlers", "Doc", "ability_effects", "opponent pays you $3 if you win and opponent is richer"),
    ("wrestlers", "Kid", "ability_effects", "you collect $1 if you win and you have lost tonight"),
    ("events", "Fair", "effects", "you collect $2 if you are champion"),
    ("events", "Gala", "effects", "both collect $2 if title change"),
    ("territories", "Delta", "effects", "once a session: you collect $3 if title change"),
]


@dataclass
class Bout:
    winner: str
    loser: str
    purses: tuple[int, int]
    event: str
    left: list[str] = field(default_factory=list)
    put_up: list[str] = field(default_factory=list)
    won: list[str] = field(default_factory=list)
    non_title: bool = False

    def step(self):
        corners = zip(("red", "blue"), (self.winner, self.loser), self.purses, strict=True)
        match = {side: {"wrestler": name, "paid": paid} for side, name, paid in corners}
        match |= {"winner": self.winner, "event": self.event, "non_title": self.non_title}
        return {"match": match | {"declines": self.left, "for": self.put_up, "wins": self.won}}


@dataclass
class Award:
    belt: str
    # None vacates it.
    to: str | None

    def step(self):
        return {"award": {"title": self.belt, "to": self.to}} if self.to else {"vacate": {"title": self.belt}}


@dataclass
class Pile:
    player: str
    cash: int

    def step(self):
        return {"count": {"player": self.player, "cash": self.cash}}


@dataclass(eq=False)
class Night:
    date: datetime.date
    drafted: list[str]
    vacates_absent: bool
    steps: list

    @property
    def bouts(self):
        return [step for step in self.steps if isinstance(step, Bout)]

    def sheet(self):
        draft = {player: [name for name in self.drafted if MANAGERS[name] == player] for player in PLAYERS}
        draft["Bo"].append("Delta")
        return {
            "date": self.date.isoformat(),
            "effects": True,
            "rules": {"absent_champion": "vacate" if self.vacates_absent else "dormant"},
            "players": PLAYERS,
            "draft": draft,
            "rounds": [[step.step() for step in self.steps]],
        }


def random_bout(luck, drafted):
    winner = luck.choice(drafted)
    loser = luck.choice([name for name in drafted if MANAGERS[name] != MANAGERS[winner]])
    purses = luck.randint(0, 8), luck.randint(0, 2)
    return Bout(winner, loser, purses, luck.choice(["Rumble", "Fair", "Gala"]))


def random_night(luck, date):
    drafted, steps = luck.sample(sorted(MANAGERS), 4), []
    for _ in range(4):
        bout = random_bout(luck, drafted)
        bout.non_title = luck.random() < 0.12
        for said, odds in ((bout.left, 0.12), (bout.put_up, 0.4), (bout.won, 0.04)):
            said += [belt for belt in BELTS if luck.random() < odds and not bout.non_title]
        steps.append(bout)
        if luck.random() < 0.15:
            steps.append(Award(luck.choice(BELTS), luck.choice([*drafted, None])))
        if luck.random() < 0.12:
            steps.append(Pile(luck.choice(PLAYERS), luck.randint(0, 12)))
    return Night(date, drafted, luck.random() < 0.4, steps)


class Outcome:
    def __init__(self, nights):
        # By belt, each reign or vacancy as [champion, date, defences].
        self.reigns = {belt: [] for belt in BELTS}
        # By date: everybody's cash, and the cards' payments as (player, amount).
        self.cash, self.card_payments = {}, {}
        for night in sorted(nights, key=lambda night: night.date):
            self._play(night)

    def champion(self, belt):
        return self.reigns[belt][-1][0] if self.reigns[belt] else None

    def _crown(self, belt, wrestler):
        if wrestler != self.champion(belt):
            self.reigns[belt].append([wrestler, self._date, 0 if wrestler else None])

    def _play(self, night):
        self._date, self._losers, self._delta_was_used = night.date, set(), False
        self._cash = self.cash[night.date] = dict.fromkeys(PLAYERS, 0)
        self._paid = self.card_payments[night.date] = Counter()
        for belt in BELTS:
            if night.vacates_absent and self.champion(belt) not in night.drafted:
                self._crown(belt, None)
        for step in night.steps:
            if isinstance(step, Award):
                self._crown(step.belt, step.to)
            elif isinstance(step, Pile):
                self._cash[step.player] = step.cash
            else:
                self._fight(step)

    def _fight(self, bout):
        champions, taken = {self.champion(belt) for belt in BELTS}, []
        for belt in () if bout.non_title else BELTS:
            holder = self.champion(belt)
            from_the_loser = holder == bout.loser and belt not in bout.left
            if holder == bout.winner:
                self.reigns[belt][-1][2] += 1
            elif from_the_loser or belt in bout.won or (holder is None and belt in bout.put_up):
                taken.append(belt)
        self._card_payments(bout, champions, taken)
        for belt in taken:
            self._crown(belt, bout.winner)
        self._losers.add(bout.loser)

    def _card_payments(self, bout, champions, taken):
        corners = (bout.winner, bout.loser)
        winner, loser = (MANAGERS[name] for name in corners)
        loser_is_richer = self._cash[loser] > self._cash[winner]
        self._cash[winner] += bout.purses[0]
        self._cash[loser] += bout.purses[1]
        is_title_match = not bout.non_title and (taken or champions.intersection(corners))
        if bout.winner == "Rex" and is_title_match:
            self._pay(winner, 2)
        if bout.winner == "Doc" and loser_is_richer:
            amount = min(3, self._cash[loser])
            self._pay(loser, -amount)
            self._pay(winner, amount)
        if bout.winner == "Kid" and "Kid" in self._losers:
            self._pay(winner, 1)
        for name in corners:
            if (bout.event == "Fair" and name in champions) or (bout.event == "Gala" and taken):
                self._pay(MANAGERS[name], 2)
        if bout.event == "Rumble" and taken and not self._delta_was_used:
            self._delta_was_used = True
            self._pay("Bo", 3)

    def _pay(self, player, amount):
        self._cash[player] += amount
        self._paid[player, amount] += 1
