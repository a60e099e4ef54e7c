"""The record book's figures against a naive recount of the entries that made them."""

import datetime
import re
from collections import Counter
from random import Random

import pytest
from openskill.models import PlackettLuce

from league.record_book.queries import card_history, takings
from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.careers import careers, streaks_ended
from league.record_book.queries.charts import cash_chart
from league.record_book.queries.finishes import finishes
from league.record_book.queries.opening import open_book
from league.record_book.queries.players import campaign_standings, player_career
from league.record_book.queries.rankings import power_rankings
from league.record_book.queries.rivalries import pairings
from league.record_book.queries.takings import earnings
from tests.cast import FIRST_NIGHT, Group

PLAYERS = ["Ana", "Bo", "Cy", "Dee"]
RING_NAMES = ["Rex", "Ox", "Kid", "Doc", "Mags"]


class Notebook:
    """Plays at random, and pencils down what happened without asking the records."""

    def __init__(self, seed, carry_cash):
        self.dice = Random(seed)
        self.group = Group.with_cast(debt="yes", carry_cash=carry_cash)
        self.matches, self.challenges, self.nights, self.reigns = [], [], [], []
        self.champion, self.carried = None, Counter()
        for week in range(4):
            self.play_night(FIRST_NIGHT + datetime.timedelta(weeks=week))

    def play_night(self, date):
        group, dice = self.group, self.dice
        players = dice.sample(PLAYERS, dice.randint(2, 4))
        group.start(*players, date=date, goals={players[0]: "Win"})
        cards = [*dice.sample(RING_NAMES, 4), "Delta"]
        self.holders = {card: dice.choice(players) for card in cards}
        for card, player in self.holders.items():
            group.draft(**{player: [card]})
        if self.champion is None:
            group.award("World", cards[0])
            self.crown(cards[0])
        self.earned = Counter(dict.fromkeys(players, 0))
        for _ in range(2):
            group.next_round()
            self.challenge(*dice.sample(players, 2))
            for _ in range(3):
                self.match(*dice.sample(cards[:4], 2))
        met = dice.random() < 0.5
        group.end(**{players[0]: met})
        cash = {player: self.carried[player] + self.earned[player] for player in players}
        if group.campaign.carry_cash == "yes":
            self.carried.update(self.earned)
        self.nights.append(
            {"cash": cash, "earned": self.earned, "met": players[0] if met else None, "holders": self.holders}
        )

    def crown(self, wrestler):
        self.champion = wrestler
        self.reigns.append({"wrestler": wrestler, "player": self.holders[wrestler], "defences": 0})

    def challenge(self, by, to):
        offer, accepted = self.dice.randint(0, 4), self.dice.random() < 0.5
        self.group.challenge(by, to, offer, accepted=accepted)
        self.earned[to] += offer if accepted else -offer
        self.earned[by] -= offer if accepted else -offer
        self.challenges.append((by, to, accepted))

    def match(self, winner, loser):
        purses, event = (
            (self.dice.randint(3, 12), self.dice.randint(1, 6)),
            self.dice.choice(["Rumble", "Fair"]),
        )
        entry = self.group.match(winner, loser, purses=purses, event=event, dice=4)
        if self.dice.random() < 0.15:
            self.group.undo(entry)
            return
        take = 4 if event == "Rumble" else 0
        for card, amount in ((winner, purses[0]), (loser, purses[1]), ("Delta", take)):
            self.earned[self.holders[card]] += amount
        self.matches.append(
            {
                "won": winner,
                "lost": loser,
                "by": self.holders[winner],
                "over": self.holders[loser],
                "event": event,
            }
            | {"paid": {winner: purses[0], loser: purses[1], "Delta": take}, "night": len(self.nights)}
        )
        if loser == self.champion:
            self.crown(winner)
        elif winner == self.champion:
            self.reigns[-1]["defences"] += 1

    def count(self, **wanted):
        return sum(wanted.items() <= match.items() for match in self.matches)

    def form(self, name):
        return "".join(
            "W" if m["won"] == name else "L" for m in self.matches if name in (m["won"], m["lost"])
        )

    def paid(self, name):
        return sum(match["paid"].get(name, 0) for match in self.matches)

    def ratings(self, nights):
        model = PlackettLuce()
        rated = {}
        for match in (m for m in self.matches if m["night"] < nights):
            names = match["won"], match["lost"]
            [rated[names[0]]], [rated[names[1]]] = model.rate([[rated.get(n, model.rating())] for n in names])
        return {name: round(1000 + 20 * (r.mu - r.sigma - 50 / 3)) for name, r in rated.items()}


def longest(form, letter):
    return max(map(len, re.findall(f"{letter}+", form)), default=0)


def rank(scores, name):
    return 1 + sum(score > scores[name] for score in scores.values())


@pytest.mark.parametrize(("seed", "carry_cash"), [(0, "no"), (1, "yes")])
@pytest.mark.sweep
def test_every_figure_agrees_with_a_recount(db, seed, carry_cash):
    notes = Notebook(seed, carry_cash)
    book = open_book(notes.group.campaign)
    for check in (check_wrestlers, check_players, check_places, check_rankings, check_records):
        check(notes, book)


def check_wrestlers(notes, book):
    assert len(careers(book)) == len(RING_NAMES)
    for career in careers(book).values():
        card, name = career.wrestler, career.wrestler.name
        form = notes.form(name)
        assert str(career.record) == f"{form.count('W')}–{form.count('L')}"
        assert "".join("LW"[streak.winning] * streak.length for streak in career.streaks) == form
        assert (career.best_streak.length if career.best_streak else 0) == longest(form, "W")
        income = takings.income(book, card)
        assert income.total == earnings(book)[card.id] == notes.paid(name)
        assert {k.player.name: len(k.nights) for k in income.keepers} == Counter(
            night["holders"][name] for night in notes.nights if name in night["holders"]
        )
        assert all(k.record.wins == notes.count(won=name, by=k.player.name) for k in income.keepers)
        assert {other.name: (r.wins, r.losses) for other, r in card_history.head_to_head(book, card)} == {
            other: score
            for other in RING_NAMES
            if any(score := (notes.count(won=name, lost=other), notes.count(won=other, lost=name)))
        }
        assert [reign.defences for _, reign in reversed(card_history.reigns_of(book, card))] == [
            reign["defences"] for reign in notes.reigns if reign["wrestler"] == name
        ]
    ended = [streak for career in careers(book).values() for streak in career.streaks if streak.ended_by]
    found = [streak for result in book.results for streak in streaks_ended(book, result)]
    assert len(found) == len(ended) and all(streak in ended for streak in found)
    assert sum(len(pair.results) for pair in pairings(book)) == len(notes.matches)
    assert all(
        p.record.wins == notes.count(won=p.one.name, lost=p.other.name) >= p.record.losses
        for p in pairings(book)
    )
    assert sum(pair.title_changes for pair in pairings(book)) == len(notes.reigns) - 1


def check_players(notes, book):
    for night, table in zip(notes.nights, finishes(book).values(), strict=True):
        assert {f.player.name: (f.cash, f.rank) for f in table} == {
            name: (cash, rank(night["cash"], name)) for name, cash in night["cash"].items()
        }
    chart = cash_chart(notes.group.table)
    assert {
        line.name: int(re.sub("[$]", "", line.figure).replace("−", "-")) for line in chart.lines
    } == night["cash"]
    scores = {}
    for total in campaign_standings(book):
        name, career = total.player.name, player_career(book, total.player)
        played = [night for night in notes.nights if name in night["cash"]]
        scores[name] = (
            sum(rank(n["cash"], name) == 1 for n in played),
            sum(n["earned"][name] for n in played),
        )
        assert (len(total.nights), total.nights_won, total.earned) == (len(played), *scores[name])
        assert total.goals_met == sum(night["met"] == name for night in played)
        assert (total.record.wins, total.record.losses) == (notes.count(by=name), notes.count(over=name))
        assert career.challenges.made == sum(by == name for by, _, _ in notes.challenges)
        assert career.challenges.ducked == sum(to == name and not yes for _, to, yes in notes.challenges)
        assert len(career.reigns) == sum(reign["player"] == name for reign in notes.reigns)
        most_losses = max(notes.count(by=other, over=name) for other in PLAYERS if other != name)
        assert (notes.count(by=career.nemesis[0].name, over=name) if career.nemesis else 0) == most_losses
    assert {total.player.name: total.rank for total in campaign_standings(book)} == {
        n: rank(scores, n) for n in scores
    }


def check_places(notes, book):
    delta, rumble = (book.catalogue.cards[notes.group.card(name).id] for name in ("Delta", "Rumble"))
    income, gate = takings.income(book, delta), takings.gate(book, rumble)
    staged = [match for match in notes.matches if match["event"] == "Rumble"]
    assert income.total == gate.territories[0][1] == notes.paid("Delta")
    assert len(takings.matches_in(book, delta, income)) == len(book.results_by_card[rumble.id]) == len(staged)
    assert gate.purses == sum(match["paid"][match["won"]] + match["paid"][match["lost"]] for match in staged)


def check_rankings(notes, book):
    before, now = notes.ratings(3), notes.ratings(4)
    assert {row.wrestler.name: (row.rank, row.rating, row.moved) for row in power_rankings(book)} == {
        name: (rank(now, name), now[name], rank(before, name) - rank(now, name) if name in before else None)
        for name in now
    }


def check_records(notes, book):
    best = {
        record.name: record.marks[0].figure
        for records in all_time_records(book).values()
        for record in records
    }
    expected = {
        "Most wins": max(notes.count(won=name) for name in RING_NAMES),
        "Longest winning streak": max(longest(notes.form(name), "W") for name in RING_NAMES),
        "Longest losing streak": max(longest(notes.form(name), "L") for name in RING_NAMES),
        "Most reigns": max(Counter(reign["wrestler"] for reign in notes.reigns).values()),
        "Most defences in one reign": max(reign["defences"] for reign in notes.reigns),
        "Most earned in a night": f"${max(max(night['earned'].values()) for night in notes.nights)}",
        "Top-earning wrestler": f"${max(map(notes.paid, RING_NAMES))}",
        "Biggest purse": f"${max(match['paid'][match[side]] for match in notes.matches for side in ('won', 'lost'))}",
    }
    assert {name: best.get(name, "0") for name in expected} == {
        name: str(mark) for name, mark in expected.items()
    }
