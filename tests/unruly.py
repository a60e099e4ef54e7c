"""A table that does everything Ringside lets it do, at random, with no regard for the rules."""

import datetime
from contextlib import suppress
from random import Random

from league.corrections.actions import results as corrections
from league.goals.actions import set_goals
from league.matches import actions as matches
from league.matches.proposals.match import propose_match
from league.matches.proposals.report import CornerReport, MatchReport
from league.models import Entry, Match
from league.refusal import Refusal
from league.table.actions import awards, cash, seats, sessions
from league.table.actions import seats as rosters
from league.table.queries.table import load_scene
from league.throws import Roll, Throws
from tests.cast import CAST, FIRST_NIGHT
from tests.corrections import corrector

# Names that a YAML parser would like to read as something else.
PLAYERS = ["Ana", "No", "null", "1e3", "09", "y", "Zoë: #1, [the] 'boss'", "🤼 עדי", "2026-01-01"]
TEXTS = ["", "null", "Fined, again", "- yes: no", '"quoted" \\ back', "12:30"]
RULES = {
    "die_sides": [4, 6, 20],
    "pawns": [2, 3],
    "territory_dice": ["match", "all"],
    "debt": ["no", "yes"],
    "carry_cash": ["no", "yes"],
    "absent_champion": ["dormant", "vacate", "reveal"],
    "win_by": ["cash", "goals"],
}
WRESTLERS, TERRITORIES, EVENTS, STICKERS, BELTS = (
    [card["name"] for card in CAST[deck]]
    for deck in ("wrestlers", "territories", "events", "stickers", "belts")
)


class Unruly:
    def __init__(self, group, seed):
        self.group, self.random = group, Random(seed)
        self.pick = self.random.choice

    def play(self, nights):
        self.some(2, self.award, self.stick)
        for night in range(nights):
            self.night(FIRST_NIGHT + datetime.timedelta(days=self.pick([night, night, 0, -1])))
            self.some(2, self.award, self.vacate, self.stick)
        self.some(self.pick([0, 4]), self.correct)

    def night(self, date):
        with suppress(Refusal):
            self.group.rules(**{name: self.pick(values) for name, values in RULES.items()})
        players = self.random.sample(PLAYERS, self.random.randint(2, 4))
        self.group.start(*players, date=date, goals={name: self.pick(TEXTS) for name in players})
        self.some(self.pick([0, 6, 6]), self.draft)
        self.some(2, self.draft, *self.anything_else())
        for _ in range(self.pick([0, 2, 2, 4])):
            self.group.next_round()
            self.some(5, *[self.match] * 7, self.roll_off, *self.anything_else())
        self.group.end(**{p.name: self.pick([True, False, None]) for p in self.group.table.seats.values()})

    def anything_else(self):
        return (
            *(self.award, self.vacate, self.stick, self.challenge, self.pay, self.count),
            *(self.trade, self.trade, self.join, self.leave, self.goal, self.undo),
        )

    def some(self, count, *actions):
        for _ in range(count):
            with suppress(Refusal):
                self.pick(actions)()

    def maybe(self, value, chance=0.3):
        return value if self.random.random() < chance else None

    def player(self, table=None):
        return self.pick((table or self.group.table).players)

    def draft(self):
        self.group.draft(**{self.player().name: [self.pick([*WRESTLERS, *TERRITORIES * 3, 1, 5])]})

    def award(self):
        group = self.group
        belt, to = group.belt(self.pick(BELTS)), group.card(self.pick(WRESTLERS))
        table = load_scene(group.campaign).table
        awards.award_belt(group.stamp(), table=table, belt=belt, to=to, note=self.pick(TEXTS))

    def vacate(self):
        table, belt = load_scene(self.group.campaign).table, self.group.belt(self.pick(BELTS))
        awards.vacate_belt(self.group.stamp(), table=table, belt=belt, note=self.pick(TEXTS))

    def stick(self):
        sticker = self.pick(STICKERS)
        self.group.stick(sticker, self.pick({"Cage": EVENTS, "TV Deal": TERRITORIES}.get(sticker, WRESTLERS)))

    def challenge(self):
        offer, accepted = self.random.randint(0, 9), self.pick([True, False])
        self.group.challenge(self.player().name, self.player().name, offer, accepted=accepted)

    def pay(self):
        self.group.pay(self.player().name, self.random.randint(-12, 4), self.pick(TEXTS))

    def count(self):
        table = self.group.table
        cash.count_pile(
            self.group.stamp(), table=table, player=self.player(table), cash=self.random.randint(0, 9)
        )

    def trade(self):
        table = self.group.table
        to = self.maybe(self.player(table), 0.8)
        theirs = table.roster(to) if to else []
        card = self.group.card(self.pick(WRESTLERS + TERRITORIES))
        in_return = self.maybe(self.pick(theirs), 0.7) if theirs else None
        rosters.trade(self.group.stamp(), table=table, card=card, to=to, in_return=in_return)

    def join(self):
        table = self.group.table
        name = self.pick([self.pick(PLAYERS), *(p.name for p in table.seats.values() if not p.present)])
        seats.join_session(self.group.stamp(), table=table, name=name, goal=self.pick(TEXTS))

    def leave(self):
        table = self.group.table
        seats.leave_session(self.group.stamp(), table=table, player=self.player(table))

    def goal(self):
        set_goals(self.group.stamp(), table=self.group.table, goals={self.player().id: self.pick(TEXTS)})

    def roll_off(self):
        sessions.settle_roll_off(self.group.stamp(), table=self.group.table, winner=self.player())

    def undo(self):
        last = Entry.objects.filter(campaign=self.group.campaign, voided=False).latest("revision")
        if last.kind not in ("session", "round"):
            self.group.undo(last)

    def match(self):
        table, number = self.group.table, self.random.randint
        rolled = self.pick([True, True, False])
        ties = self.pick([0, 0, 1, 2]) * rolled
        rolls, tiebreaks = [], []

        def faces(count):
            return tuple(number(1, table.session.die_sides) for _ in range(count))

        def corner(name):
            wrestler, roll = self.group.card(name), Roll.of(faces(number(1, 4)))
            player = self.maybe(self.player(table), 0.1 if table.holder(wrestler) else 1)
            rolls.append(self.pick([roll, roll, Roll(roll.count, roll.total)]) if rolled else None)
            tiebreaks.append(faces(ties))
            return CornerReport(
                wrestler,
                player=player,
                purse=self.maybe(Roll.of(faces(number(1, 3))), 0.6),
                paid=self.maybe(number(0, 99)),
                extra_dice=self.pick([0, 0, 2, -1]),
            )

        belts = [belt.id for belt in table.belts]
        territories = [card.id for card in table.held("territory")]
        corners = [corner(name) for name in self.random.sample(WRESTLERS, 2)]
        report = MatchReport(
            *corners,
            throws=Throws(*rolls, tuple(zip(*tiebreaks, strict=True))),
            event=self.maybe(self.group.card(self.pick(EVENTS)), 0.8),
            winner=self.pick(["red", "blue", None]),
            no_contest=bool(self.maybe(True, 0.1)),
            dice=self.maybe(number(0, 9)),
            declines=frozenset(filter(self.maybe, belts)),
            stakes=frozenset(belt for belt in belts if self.maybe(belt, 0.6)),
            takes={card: number(0, 9) for card in filter(self.maybe, territories)},
            also_collect=frozenset(filter(self.maybe, territories)),
        )
        matches.record_match(self.group.stamp(), table=table, proposal=propose_match(table, report))

    def correct(self):
        played = list(Match.live.filter(campaign=self.group.campaign).order_by("id"))
        if not played:
            return
        match = self.pick(played)
        blank = self.pick([corrections.at_match(match), corrections.at_gap(match.round, before=match)])
        if blank.match is None or self.maybe(True, 0.7):
            there = [p.name for p in blank.table.seats.values() if p.seat.joined_in <= match.round.number]
            managers = self.random.sample(there, 2)
            winner, loser = self.random.sample(WRESTLERS, 2)
            blank = corrector.retold(
                blank, winner, loser, purses=(1, 0), managers=managers, event="Rumble", dice=3
            )
        corrector.correct(self.group, blank, self.pick(["keep", "follow"]))
