"""Each season's standings, awards, belts and records, word for word against a naive recount of pencilled notes."""

import re
from collections import Counter
from itertools import combinations, pairwise

import pytest
from openskill.models import PlackettLuce

from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.players import campaign_standings
from league.record_book.queries.rankings import power_rankings
from league.seasons.queries.book import belt_years
from league.spreadsheets.reports import make_report
from tests.score_sheets.pencilled import BELTS
from tests.seasons.cast import awards_of, book_of, end_season
from tests.seasons.season_notes import SeasonNotes


def top(scores):
    return sorted(name for name, score in scores.items() if score == max(scores.values()))


def some(number, noun, plural="s"):
    return f"{number} {noun}{plural * (number != 1)}"


def each(names):
    return " each" * (len(names) > 1)


def together(names):
    return " and ".join(", ".join(names).rsplit(", ", 1))


def in_any_order(words):
    return sorted(re.split(", | and ", words))


class Recount:
    def __init__(self, notes, numbers):
        self.notes, self.numbers = notes, numbers
        self.evenings = [notes.evenings[number] for number in numbers]
        self.matches = notes.matches(numbers)
        self.decided = [match for match in self.matches if not match.line.no_contest]
        self.wins = Counter(match.line.winner for match in self.decided)
        self.losses = Counter(match.line.loser for match in self.decided)
        self.piles = {number: notes.piles(number) for number in numbers}
        self.nights_won = Counter(player for piles in self.piles.values() for player in top(piles))
        self.challenges = [challenge for evening in self.evenings for challenge in evening.challenges]
        self.reigns = {belt: self.reigns_of(belt) for belt in BELTS}

    def reigns_of(self, belt):
        """The one carried in, and those that began."""
        reigns = []
        for line in self.notes.lines(up_to=self.numbers[-1]):
            last = reigns[-1] if reigns else {"by": None, "defended": []}
            if belt in line.belts and line.winner != last["by"]:
                reigns.append({"by": line.winner, "line": line, "defended": [], "after": last})
            elif line.loser and line.winner == last["by"] and not line.no_contest:
                last["defended"].append(line.session)
        begun = [reign for reign in reigns if reign["line"].session in self.numbers]
        reigns = reigns[-len(begun) - 1 :]
        first, last = (self.notes.dates[self.numbers[at]] for at in (0, -1))
        starts = [max(self.notes.dates.get(reign["line"].session, first), first) for reign in reigns]
        for reign, (since, until) in zip(reigns, pairwise([*starts, last]), strict=True):
            reign["begun"], reign["days"] = reign["line"].session in self.numbers, (until - since).days
            reign["defences"] = sum(number in self.numbers for number in reign["defended"])
        return reigns

    def taken_in(self, match):
        return {belt: r for belt in BELTS for r in self.reigns[belt] if r["line"] is match.line}

    def between(self, pair):
        return [match for match in self.matches if {match.line.winner, match.line.loser} == set(pair)]

    def standings(self):
        """By player: rank, nights, nights won and earnings."""
        played = Counter(player for evening in self.evenings for player in evening.players)
        piles = {p: [night[p] for night in self.piles.values() if p in night] for p in played}
        scores = {p: (self.nights_won[p], sum(piles[p])) for p in played}
        return {
            p: (
                1 + sum(other > scores[p] for other in scores.values()),
                played[p],
                won,
                cash if piles[p] else None,
            )
            for p, (won, cash) in scores.items()
        }

    def tallies(self, player):
        """Their wins and losses, and their goals met and set."""
        corners = [(m.line, self.notes.evenings[m.line.session].managers) for m in self.decided]
        goals = [evening.goals[player] for evening in self.evenings if player in evening.goals]
        won = sum(managers[line.winner] == player for line, managers in corners)
        return won, sum(managers[line.loser] == player for line, managers in corners), sum(goals), len(goals)

    # Each award gives its winners in name order, and a pattern for its reason.

    def season_champion(self):
        table = self.standings()
        if not self.nights_won:
            return None
        best = sorted(player for player, row in table.items() if row[0] == 1)
        _, _, won, cash = table[best[0]]
        reason = rf"Won {won} of {some(len(self.numbers), 'night')} and earned \${cash}{each(best)}\."
        if seconds := [p for p, row in table.items() if row[0] == len(best) + 1 and row[2] == won]:
            reason += (
                rf" ({'|'.join(seconds)}) won as many, but earned \${cash - table[seconds[0]][3]} less\."
            )
        return best, reason

    def wrestler_of_the_season(self):
        if not (best := top({name: (wins, -self.losses[name]) for name, wins in self.wins.items()})):
            return None
        wins, losses = self.wins[best[0]], self.losses[best[0]]
        won = "Each won" if each(best) else "Won"
        return best, rf"{won} {some(wins, 'match', 'es')} and lost {losses or 'none'}\."

    def match_of_the_season(self):
        """`max` takes the first of equals, so the latest comes first."""

        def ended(match):
            reigns = self.taken_in(match).values()
            return max(len(r["after"]["defended"]) * (r["after"]["by"] == match.line.loser) for r in reigns)

        if rated := [match for match in self.matches[::-1] if match.stars]:
            best = max(rated, key=lambda match: match.stars)
            outcome = "A no contest" if best.line.no_contest else f"{best.billed[0]} won"
            return [" v ".join(best.billed)], rf"Rated {best.stars} stars\. {outcome}{where(best)}\."
        if not (changes := [match for match in self.matches[::-1] if self.taken_in(match)]):
            return None
        best = max(changes, key=lambda match: (ended(match), len(self.taken_in(match))))
        belts = together([f"the {belt} title" for belt in self.taken_in(best)])
        ending = rf", ending a reign of {ended(best)}\+? defences?" if ended(best) else ""
        return [" v ".join(best.billed)], rf"{best.billed[0]} won {belts}{where(best)}{ending}\."

    def feud_of_the_season(self):
        feuds = {}
        for pair in combinations(self.notes.wrestlers, 2):
            if len(met := self.between(pair)) > 1:
                won = Counter(match.line.winner for match in met if match in self.decided)
                one, other = sorted(pair, key=lambda name: -won[name])
                changes, last = sum(len(self.taken_in(m)) for m in met), self.matches.index(met[-1])
                feuds[one, other] = len(met), changes, won[other] - won[one], last, won[one], won[other]
        if not feuds:
            return None
        [pair] = top(feuds)
        meetings, changes, lead, _, more, fewer = feuds[pair]
        belts = f", with {some(changes, 'title change')}" * bool(changes)
        score = f"{pair[0]} won {more} and lost {fewer or 'none'}" if lead else f"Each won {more}"
        score += f", with {some(draws, 'no contest')}" if (draws := meetings - more - fewer) else ""
        return sorted(pair), rf"Met {meetings} times{belts}\. {score if more else 'Neither won'}\."

    def upsets(self):
        return [match for match in self.decided if match.odds and match.odds < 1 / 3]

    def upset_of_the_season(self):
        if not (best := min(self.upsets()[::-1], key=lambda match: match.odds, default=None)):
            return None
        return [" over ".join(best.billed)], rf"Won{where(best)}, with a chance of just {best.odds:.0%}\."

    def most_ducked(self):
        ducked = Counter(by for by, _, accepted in self.challenges if not accepted)
        ducking = Counter(to for _, to, accepted in self.challenges if not accepted)
        if not ducked:
            return None
        often, worst = (
            {1: "once", 2: "twice"}.get(most := max(counts.values()), f"{most} times") + each(top(counts))
            for counts in (ducked, ducking)
        )
        duckers = together(top(ducking))
        return top(ducked), rf"Ducked by the others {often}\. {duckers} did the most ducking: {worst}\."

    def belt(self, belt):
        reigns = self.reigns[belt]
        if crowned := sum(bool(reign["begun"] and reign["by"]) for reign in reigns):
            story = f"The belt had {some(crowned, 'new reign')} this season"
        elif reigns[-1]["by"]:
            defences = reigns[-1]["defences"]
            story = f"Held all season, with {some(defences, 'defence') if defences else 'no defence'}"
        else:
            story = "Vacated this season" if reigns[-1]["begun"] else "Vacant all season"
        return story, [(reign["by"], reign["defences"]) for reign in reigns]

    def ratings(self):
        model, rated = PlackettLuce(), {}
        for match in self.decided:
            names = match.line.winner, match.line.loser
            [rated[names[0]]], [rated[names[1]]] = model.rate([[rated.get(n, model.rating())] for n in names])
        return {name: round(1000 + 20 * (r.mu - r.sigma - 50 / 3)) for name, r in rated.items()}

    # Each record gives every entrant's score and what is said of them.

    def streaks(self, letter):
        for name in self.notes.wrestlers:
            own = [match.line for match in self.decided if name in (match.line.winner, match.line.loser)]
            for run in re.finditer(f"{letter}{letter}+", "".join("LW"[line.winner == name] for line in own)):
                until = [f"until session {line.session}" for line in own[run.end() :]]
                yield len(run[0]), f"{name}, {[*until, 'to the season’s end'][0]}"

    def match_records(self):
        wins, losses = self.wins, self.losses
        pairs = {pair: len(self.between(pair)) for pair in combinations(sorted(self.notes.wrestlers), 2)}
        return {
            "Most wins": counts(wins),
            "Best win rate, from 5 matches": [
                (100 * wins[name] / fought, f"{name}, {wins[name]}–{losses[name]}")
                for name, fought in (wins + losses).items()
                if fought >= 5
            ],
            "Longest winning streak": self.streaks("W"),
            "Longest losing streak": self.streaks("L"),
            "Biggest upset": [
                (-100 * m.odds, f"{' over '.join(m.billed)}, session {m.line.session}") for m in self.upsets()
            ],
            "Most meetings": [(met, together(pair)) for pair, met in pairs.items() if met > 1],
        }

    def belt_records(self):
        held = [
            (reign, f"{reign['by']} with the {belt} title{', to the season’s end' * (reign is reigns[-1])}")
            for belt, reigns in self.reigns.items()
            for reign in reigns
            if reign["by"]
        ]
        return {
            "Most reigns": counts(Counter(reign["by"] for reign, _ in held)),
            "Longest reign, in days": [(reign["days"], holder) for reign, holder in held],
            "Most defences in one reign": [(reign["defences"], holder) for reign, holder in held],
            "Most title changes in a night": counts(
                Counter(f"In session {m.line.session}" for m in self.matches for _ in self.taken_in(m))
            ),
        }

    def money_records(self):
        paid = [(card, cash, n) for n in self.numbers for card, cash in self.notes.takings(n)]
        earned = Counter(card for card, cash, _ in paid for _ in range(cash))
        territory = earned.pop("Delta", 0)
        richest = {n: piles.most_common() for n, piles in self.piles.items() if piles}
        return {
            "Most earned in a night": [
                (cash, f"{player}, session {n}") for n, piles in richest.items() for player, cash in piles
            ],
            "Top-earning wrestler": counts(earned),
            "Top-earning territory": [(territory, "Delta")],
            "Biggest purse": [(cash, f"{card}, session {n}") for card, cash, n in paid if card != "Delta"],
            "Widest winning margin": [
                (piles[0][1] - piles[1][1], f"{piles[0][0]}, session {n}") for n, piles in richest.items()
            ],
        }

    def table_records(self):
        goals = {player: self.tallies(player)[2:] for player in self.standings()}
        return {
            "Most nights won": counts(self.nights_won),
            "Most goals met": [
                (met, f"{p}, from {some(tried, 'goal')}") for p, (met, tried) in goals.items()
            ],
            "Most challenges made": counts(Counter(by for by, _, _ in self.challenges)),
            "Most challenges ducked": counts(Counter(to for _, to, took in self.challenges if not took)),
        }

    def records(self):
        found = {}
        everything = self.match_records() | self.belt_records() | self.money_records() | self.table_records()
        for name, entrants in everything.items():
            entrants = [(score, holder) for score, holder in entrants if score]
            placed = [
                (1 + sum(s > score for s, _ in entrants), round(abs(score)), by) for score, by in entrants
            ]
            if podium := sorted(mark for mark in placed if mark[0] <= 3):
                found[name] = podium
        return found


def counts(counter):
    return [(count, name) for name, count in counter.items()]


def where(match):
    return f"{' at Rumble' * match.in_the_delta} in session {match.line.session}"


def mark_as_recounted(record, mark):
    """Two who are level may be named in either order, and either may be the runner-up."""
    holder = str(mark.holder)
    if record.name == "Most meetings":
        holder = together(in_any_order(holder))
    elif record.name == "Widest winning margin":
        holder = re.sub(r" over \w+", "", holder)
    return mark.place, int(mark.figure.strip("$%")), holder


def check_awards(recount, awards):
    for name in (
        "Season champion",
        "Most ducked",
        *(f"{n} of the season" for n in ("Wrestler", "Match", "Feud", "Upset")),
    ):
        if expected := getattr(recount, name.lower().replace(" ", "_"))():
            winners, reason = awards.pop(name)
            assert in_any_order(winners.replace(" v ", ", ") if "Feud" in name else winners) == expected[0]
            assert re.fullmatch(expected[1], reason), (expected[1], reason)
    assert awards == {}


def check_book(recount, book):
    for t in campaign_standings(book):
        assert (t.record.wins, t.record.losses, t.goals_met, t.goals_set) == recount.tallies(t.player.name)
    assert {row.wrestler.name: row.rating for row in power_rankings(book)} == recount.ratings()
    assert {
        year.belt.name: (year.story, [(r.wrestler and r.wrestler.name, r.defences or 0) for r in year.reigns])
        for year in belt_years(book)
    } == {belt: recount.belt(belt) for belt in BELTS if recount.reigns[belt]}
    assert {
        record.name: sorted(mark_as_recounted(record, mark) for mark in record.marks)
        for section in all_time_records(book).values()
        for record in section
    } == recount.records()


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(1, 6))])
def test_every_season_agrees_with_a_recount(db, seed):
    notes = SeasonNotes(seed, caught_up=seed % 3 != 2, rates=seed % 2)
    notes.play_through()
    group, order = notes.group, sorted(notes.dates, key=lambda number: (notes.dates[number], number))
    # The same nights are divided at every point in turn.
    for cuts in ([0, 1, 4, 6], [0, 2, 5, 6], [0, 3, 6], [0, 6]):
        spans = {f"From {start}": (order[start:cut], f"From {cut}") for start, cut in pairwise(cuts)}
        endings = [end_season(group, nights[-1], name, after) for name, (nights, after) in spans.items()]
        report = make_report(group.campaign, "seasons").rows
        for name, (nights, _) in spans.items():
            recount = Recount(notes, nights)
            rows = {player: (rank, *rest) for season, rank, player, *rest in report if season == name}
            assert rows == recount.standings()
            check_awards(recount, awards_of(group, name))
            check_book(recount, book_of(group, name))
        for entry in reversed(endings):
            group.undo(entry)
