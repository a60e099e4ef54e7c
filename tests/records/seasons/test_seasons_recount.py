"""Each season's standings, records and awards, against a naive recount of pencilled notes."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from openskill.models import PlackettLuce

from league.actions.amending.tidying import merge
from league.actions.bring_in.catching_up import Champion, catch_up
from league.actions.play.matches import record_match
from league.exchange.reports import make_report
from league.records.cards.decks import PLAYERS, WRESTLERS
from league.records.history.all_time import all_time_records
from league.records.history.rankings import power_rankings
from league.records.seasons.review import belt_years
from tests import corrector, words
from tests.seasons import awards_of, book_of, day, end_season

NIGHTS = 7
# Each was entered under a second name on some nights, and is merged at the end.
SECOND_NAMES = {"Bo": "Bobby", "Doc": "Mags"}
ODDS = [None, 0.125, 0.125, 0.25, 0.5]


class Notes:
    """Plays at random, with few enough names and sums for ties, and never reads the records."""

    def __init__(self, group, seed):
        self.group, self.dice, self.nights = group, Random(seed), []
        catch_up(group.stamp(), players=["Bo", "Bobby"], champions=[Champion("World", "Ox", day(-90))])
        self.champion, self.defences, self.rates = "Ox", 0, seed % 2
        on = 0
        for number in range(1, NIGHTS + 1):
            on += self.dice.choice([0, 7, 7])
            self.play(number, on)
        for deck, name in ((PLAYERS, "Bo"), (WRESTLERS, "Doc")):
            duplicate, into = (deck.find(group.campaign, known) for known in (SECOND_NAMES[name], name))
            merge(group.stamp(), duplicate=duplicate, into=into)

    def play(self, number, on):
        group, dice = self.group, self.dice
        self.called = {name: name for name in ("Ana", "Bo", "Cy", "Rex", "Ox", "Kid", "Doc")}
        if dice.random() < 0.4:
            self.called |= {"Bo": "Bobby"} if self.champion == "Doc" else SECOND_NAMES
        players = dice.sample(["Ana", "Bo", "Cy"], dice.randint(2, 3))
        counted = dice.random() < 0.8
        group.switch(results_only=not counted)
        group.start(*(self.called[player] for player in players), date=day(on))
        holders = {card: dice.choice(players) for card in ("Rex", "Ox", "Kid", "Doc")}
        for card, player in holders.items():
            group.draft(**{self.called[player]: [self.called[card]]})
        group.next_round()
        night = {"number": number, "on": on, "matches": [], "ducks": [], "opened": self.champion}
        cash = dict.fromkeys(players, 0)
        for _ in range(dice.randint(0, 2)):
            by, to = dice.sample(players, 2)
            accepted = dice.random() < 0.4
            group.challenge(self.called[by], self.called[to], 0, accepted=accepted)
            night["ducks"] += [] if accepted else [(by, to)]
        for _ in range(dice.randint(2, 4)):
            if match := self.match(*dice.sample(sorted(holders), 2)):
                night["matches"].append(match | {"session": number, "on": on})
                cash[holders[match["won"]]] += 2
                cash[holders[match["lost"]]] += 1
        group.end()
        self.nights.append(night | {"players": players, "cash": cash if counted else {}})

    def match(self, won, lost):
        group, dice, called = self.group, self.dice, self.called
        # A belt that the second name held would be lost to the notes on its other nights.
        if called[won] != won and lost == self.champion:
            return None
        odds, stars = dice.choice(ODDS), dice.choice([None, 3, 4]) if self.rates else None
        proposal = replace(group.proposal(called[won], called[lost], purses=(2, 1)), red_odds=odds)
        entry = record_match(group.stamp(), table=group.table, proposal=proposal)
        if self.champion not in (won, lost) and dice.random() < 0.4:
            if dice.random() < 0.5:
                corrector.correct(group, corrector.voiding(entry))
                return None
            won, lost, odds = lost, won, None
            corrector.correct(group, corrector.voiding(entry))
            entry = group.match(called[won], called[lost], purses=(2, 1))
        if stars:
            words.on_match(group, entry, stars=stars)
        match = {"won": won, "lost": lost, "odds": odds, "stars": stars, "kept": won == self.champion}
        match |= {"took": lost == self.champion, "ended": self.defences}
        match["billed"] = called[won], called[lost]
        self.defences = 0 if match["took"] else self.defences + match["kept"]
        self.champion = won if match["took"] else self.champion
        return match


def top(scores):
    return sorted(name for name, score in scores.items() if score == max(scores.values()))


def named(words):
    return sorted(re.split(", | and ", words))


def figures(words):
    return [int(figure) for figure in re.findall(r"\d+", words)]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(1, 6))])
def test_every_season_agrees_with_a_recount(group, seed):
    notes = Notes(group, seed)
    # The same nights are divided at every point in turn.
    for cuts in ([0, 1, 4, 7], [0, 2, 5, 7], [0, 3, 6, 7], [0, 7]):
        endings = [end_season(group, cut, f"From {start}", f"From {cut}") for start, cut in pairwise(cuts)]
        report = make_report(group.campaign, "seasons").rows
        for start, cut in pairwise(cuts):
            name, nights = f"From {start}", notes.nights[start:cut]
            matches = [match for night in nights for match in night["matches"]]
            awards, book = awards_of(group, name), book_of(group, name)
            check_players(nights, awards, [row[1:] for row in report if row[0] == name])
            check_ducks(nights, awards)
            check_wrestler(matches, awards)
            check_matches(matches, awards)
            check_feud(matches, awards)
            assert awards == {}
            check_rankings(matches, book)
            check_records(nights, matches, book)
        for entry in reversed(endings):
            group.undo(entry)


def check_players(nights, awards, rows):
    played = Counter(player for night in nights for player in night["players"])
    won = Counter(player for night in nights for player in top(night["cash"]))
    piles = {player: [n["cash"][player] for n in nights if player in n["cash"]] for player in played}
    scores = {player: (won[player], sum(piles[player])) for player in played}
    assert sorted(rows, key=lambda row: row[1]) == [
        (
            1 + sum(score > scores[player] for score in scores.values()),
            *(player, played[player], won[player], sum(piles[player]) if piles[player] else None),
        )
        for player in sorted(played)
    ]
    if won:
        winners, reason = awards.pop("Season champion")
        best = max(scores.values())
        assert named(winners) == top(scores)
        assert figures(reason)[:3] == [best[0], len(nights), best[1]]
        below = max((score for score in scores.values() if score < best), default=(0, 0))
        assert figures(reason)[3:] == ([best[1] - below[1]] if below[0] == best[0] else [])


def check_ducks(nights, awards):
    ducks = [duck for night in nights for duck in night["ducks"]]
    if ducks:
        ducked, ducking = Counter(by for by, _ in ducks), Counter(to for _, to in ducks)
        winners, reason = awards.pop("Most ducked")
        assert named(winners) == top(ducked)
        assert named(re.search(r"\. (.*) ducked the most", reason)[1]) == top(ducking)
        assert figures(reason) == [max(ducked.values()), max(ducking.values())]


def check_wrestler(matches, awards):
    wins, losses = Counter(m["won"] for m in matches), Counter(m["lost"] for m in matches)
    if wins:
        winners, reason = awards.pop("Wrestler of the season")
        best = top({name: (wins[name], -losses[name]) for name in wins})
        assert named(winners) == best
        assert figures(reason.replace("none", "0")) == [wins[best[0]], losses[best[0]]]


def check_matches(matches, awards):
    """`max` takes the first of equals, so the latest comes first."""
    latest_first = matches[::-1]
    if rated := [m for m in latest_first if m["stars"]]:
        best = max(rated, key=lambda m: m["stars"])
        expected = [best["stars"], best["session"]]
    elif best := max((m for m in latest_first if m["took"]), key=lambda m: m["ended"], default=None):
        expected = [best["session"], best["ended"]] if best["ended"] else [best["session"]]
    if best:
        billing, reason = awards.pop("Match of the season")
        assert (billing, figures(reason)) == (" v ".join(best["billed"]), expected)
    if upsets := [m for m in latest_first if m["odds"] and m["odds"] < 1 / 3]:
        best = min(upsets, key=lambda m: m["odds"])
        billing, reason = awards.pop("Upset of the season")
        assert billing == " over ".join(best["billed"])
        assert figures(reason) == [best["session"], round(best["odds"] * 100)]


def check_feud(matches, awards):
    feuds = {}
    for at, match in enumerate(matches):
        pair = frozenset((match["won"], match["lost"]))
        met = [m for m in matches if {m["won"], m["lost"]} == pair]
        fewer, more = sorted(sum(m["won"] == name for m in met) for name in pair)
        if len(met) > 1:
            feuds[pair] = (len(met), sum(m["took"] for m in met), fewer - more, at, more, fewer)
    if feuds:
        [pair] = top(feuds)
        meetings, changes, _, _, more, fewer = feuds[pair]
        billing, reason = awards.pop("Feud of the season")
        assert set(billing.split(" v ")) == pair
        assert figures(reason) == [meetings, *([changes] if changes else []), more, fewer]


def check_rankings(matches, book):
    model, rated = PlackettLuce(), {}
    for match in matches:
        names = match["won"], match["lost"]
        [rated[names[0]]], [rated[names[1]]] = model.rate([[rated.get(n, model.rating())] for n in names])
    assert {row.wrestler.name: row.rating for row in power_rankings(book)} == {
        name: round(1000 + 20 * (r.mu - r.sigma - 50 / 3)) for name, r in rated.items()
    }


def check_records(nights, matches, book):
    reigns = [{"by": nights[0]["opened"], "from": nights[0]["on"], "defences": 0}]
    forms = {name: "" for match in matches for name in (match["won"], match["lost"])}
    for match in matches:
        forms[match["won"]] += "W"
        forms[match["lost"]] += "L"
        reigns[-1]["defences"] += match["kept"]
        if match["took"]:
            reigns.append({"by": match["won"], "from": match["on"], "defences": 0})
    [year] = belt_years(book)
    assert [(r.wrestler.name, r.defences) for r in year.reigns] == [(r["by"], r["defences"]) for r in reigns]
    assert len(year.begun) == len(reigns) - 1
    starts = [*(reign["from"] for reign in reigns), nights[-1]["on"]]
    expected = {
        "Most wins": [form.count("W") for form in forms.values()],
        "Longest winning streak": [len(run) for form in forms.values() for run in re.findall("WW+", form)],
        "Most reigns": Counter(reign["by"] for reign in reigns).values(),
        "Longest reign, in days": [until - since for since, until in pairwise(starts)],
        "Most defences in one reign": [reign["defences"] for reign in reigns],
        "Most earned in a night": [pile for night in nights for pile in night["cash"].values()],
        "Most challenges ducked": Counter(to for night in nights for _, to in night["ducks"]).values(),
    }
    records = [record for section in all_time_records(book).values() for record in section]
    best = {record.name: figures(record.marks[0].figure)[0] for record in records}
    assert {name: best.get(name, 0) for name in expected} == {
        name: max(marks, default=0) for name, marks in expected.items()
    }
    assert not any("and counting" in str(mark.holder) for record in records for mark in record.marks)
