"""Progress, verdicts, offered goals and broken records, against a naive recount of pencilled notes."""

import datetime
import re
from collections import Counter

import pytest

from league.goals.queries.offers import possible_goals
from league.goals.queries.wording import read_goal
from league.models import Session
from league.record_book.queries.all_time import records_broken
from league.record_book.queries.finishes import finishes
from league.record_book.queries.opening import open_book
from league.score_sheets.files import session_sheet
from league.table.queries.standings import night_winners, standings
from league.table.queries.table import load_table
from tests.cast import FIRST_NIGHT, Group
from tests.goals.goal_notes import PEOPLE, RING_NAMES, Notes, judge
from tests.score_sheets.sheets import bring_in

STATES_A_FACT = re.compile(r"\d(?! a die)|holds|vacant|came")
PLACES = {1: "first", 2: "second", 3: "third"}


@pytest.mark.parametrize("seed", [3, *(pytest.param(n, marks=pytest.mark.sweep) for n in (0, 1, 2, 4, 5, 7))])
def test_everything_said_about_goals_and_records_agrees_with_a_recount(group, seed):
    notes = Notes(group, seed)
    notes.correct_and_merge()
    check_verdicts(notes, group)
    check_records(notes, open_book(group.campaign))
    check_offers(notes, None)
    group.start(*PEOPLE, date=FIRST_NIGHT + datetime.timedelta(weeks=9))
    group.draft(Ana=["Rex", "Delta"], Bo=["Ox"], Cy=["Kid", "Doc"])
    group.next_round()
    check_offers(notes, {"Rex": "Ana", "Delta": "Ana", "Ox": "Bo", "Kid": "Cy", "Doc": "Cy"})


@pytest.mark.sweep
def test_sheets_carry_every_verdict_to_another_campaign(group):
    notes, other = Notes(group, 6), Group.with_cast("Other")
    notes.correct_and_merge()
    for name in PEOPLE:
        other.add("players", name)
    for session in sessions_of(group):
        bring_in(other, session_sheet(session))
    check_verdicts(notes, other)


def sessions_of(group):
    return Session.live.filter(campaign=group.campaign).order_by("number")


def numbers(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def check_verdicts(notes, group):
    in_the_book = finishes(open_book(group.campaign))
    for night, session in zip(notes.nights, sessions_of(group), strict=True):
        table = load_table(group.campaign, session)
        verdicts = {player: notes.verdict(night, player) for player in night.players}
        assert {row.player.name: row.goal_met for row in standings(table)} == verdicts
        assert {finish.player.name: finish.goal_met for finish in in_the_book[night.number]} == verdicts
        assert [player.name for player in night_winners(table)] == notes.winners(night)
        assert {f.player.name for f in in_the_book[night.number] if f.won} == set(notes.winners(night))
        for row in standings(table):
            assert (row.progress.met, numbers(row.progress.words)) == judge(night, row.player.name)
            if "place" in row.progress.words:
                assert PLACES[night.rank(row.player.name)] in row.progress.words


def form(nights, name):
    return "".join(
        "LW"[b.won == name] for night in nights for b in night.decided() if name in (b.won, b.lost)
    )


def reigns(notes, nights):
    found = [
        {"belt": belt, "wrestler": name, "defences": 0, "player": None} for belt, name in notes.paper.items()
    ]
    for night in nights:
        for bout in night.decided():
            for belt in bout.defended:
                [reign for reign in found if reign["belt"] == belt][-1]["defences"] += 1
            won = {
                "wrestler": bout.won,
                "defences": 0,
                "player": night.holders[bout.won],
                "night": night.number,
            }
            found += [won | {"belt": belt} for belt in bout.belts_won]
    return found


def scores(notes, nights):
    """For each record, the score of everything that could hold it, by (name, which of theirs)."""
    paid = [night for night in nights if not night.results_only]
    piles = {n.number: sorted(n.cash(p) for p in n.players) for n in nights if n.rank(n.players[0])}
    return {
        "Longest winning streak": {
            (name, at): len(run)
            for name in RING_NAMES
            for at, run in enumerate(form(nights, name).split("L"))
            if len(run) > 1
        },
        "Most defences in one reign": {
            (f"{reign['wrestler']} with the {reign['belt']} title", at): reign["defences"]
            for at, reign in enumerate(reigns(notes, nights))
        },
        "Most reigns": Counter((reign["wrestler"], 0) for reign in reigns(notes, nights)),
        "Most wins": {(name, 0): form(nights, name).count("W") for name in RING_NAMES},
        "Most title changes in a night": {
            ("", n.number): sum(len(b.belts_won) for b in n.bouts) for n in nights
        },
        "Most earned in a night": {(p, n.number): n.cash(p) or 0 for n in nights for p in n.players},
        "Biggest purse": {
            (bout.won, (night.number, at)): bout.purses[0]
            for night in paid
            for at, bout in enumerate(night.decided())
        },
        "Widest winning margin": {
            (notes.winners(night)[0], night.number): piles[night.number][-1] - piles[night.number][-2]
            for night in nights
            if night.number in piles and not notes.on_goals
        },
        "Most nights won": Counter((player, 0) for night in nights for player in notes.winners(night)),
    }


def check_records(notes, book):
    for played, night in enumerate(book.nights):
        before, after = scores(notes, notes.nights[:played]), scores(notes, notes.nights[: played + 1])
        expected = {}
        for record in after:
            old, new = max(before[record].values(), default=0), max(after[record].values(), default=0)
            leaders = [who for who, score in before[record].items() if score == old]
            holders = [who for who, score in after[record].items() if score == new]
            if new > old > 0 and not (len(leaders) == 1 and leaders[0] in holders):
                expected[record] = (new, old, {name for name, _ in holders})
        assert {
            r.name: (*numbers(r.figure), *numbers(r.old_figure), set(re.split(", | and ", str(r.holders))))
            for r in records_broken(book, night)
        } == expected


def check_offers(notes, holders):
    book, table = open_book(notes.group.campaign), notes.group.table
    for player in PEOPLE:
        offers = possible_goals(book, player, PEOPLE, table if holders else None)
        assert all(read_goal(offer.text, table.catalogue, table.belts).kind == offer.kind for offer in offers)
        facts = {offer.text: offer.why for offer in offers if STATES_A_FACT.search(offer.why)}
        expected = players_facts(notes, player, holders) | belt_facts(notes, player, holders)
        assert facts == expected | wrestlers_facts(notes, player, holders or {})


def players_facts(notes, player, holders):
    nights = [
        night
        for night in notes.nights
        if player in night.players and night.wins(player) + night.losses(player)
    ]
    wins, losses = [len(n.wins(player)) for n in nights], [len(n.losses(player)) for n in nights]
    facts = {
        f"Win {sorted([3, wins[-1] + 1, 4])[1]} matches": f"You went {wins[-1]}–{losses[-1]} last time",
        "Win more than I lose": f"Your record is {sum(wins)}–{sum(losses)}",
    }
    if rank := nights[-1].rank(player):
        facts["Finish richest"] = f"You came {PLACES[rank]} last time"
    if piles := [night.cash(player) for night in nights if night.cash(player) is not None]:
        average = round(sum(piles) / len(piles))
        facts[f"Earn ${min(range(5, 999, 5), key=lambda n: abs(n - average))}"] = (
            f"You average ${average} a night"
        )
    takes = [night.territory(player) for night in nights if not night.results_only]
    if sum(takes) and not notes.nights[-1].results_only and (not holders or holders["Delta"] == player):
        facts[f"Earn ${max(3, int(sum(takes) / len(takes)))} from territories"] = (
            f"Your best is ${max(takes)}"
        )
    met = [(night.holders[b.won], night.holders[b.lost]) for night in notes.nights for b in night.decided()]
    for rival in set(PEOPLE) - {player}:
        won, lost = met.count((player, rival)), met.count((rival, player))
        ahead = "You lead" if won > lost else "You are level at" if won == lost else f"{rival} leads you"
        if won or lost:
            facts[f"Beat {rival} twice"] = f"{ahead} {max(won, lost)}–{min(won, lost)}"
    return facts


def belt_facts(notes, player, holders):
    facts = {}
    for belt in ("World", "TV"):
        line = [reign for reign in reigns(notes, notes.nights) if reign["belt"] == belt]
        mine, win = [reign for reign in line if reign["player"] == player], f"Win the {belt} title"
        if not line:
            facts[win] = "It is vacant"
        elif holders and holders[line[-1]["wrestler"]] == player:
            continue
        elif mine and mine[-1]["wrestler"] != line[-1]["wrestler"]:
            why = f"You won it with {mine[-1]['wrestler']} in session {mine[-1]['night']}"
            facts[f"{win} back from {line[-1]['wrestler']}"] = why
        elif defences := line[-1]["defences"]:
            facts[f"{win} from {line[-1]['wrestler']}"] = f"{defences} defence{'s' * (defences > 1)} so far"
    return facts


def wrestlers_facts(notes, player, holders):
    facts = {}
    for name in set(holders) - {"Delta"}:
        run = re.search("(W+|L+)?$", form(notes.nights, name))[0]
        belts = [belt for belt in ("World", "TV") if notes.champions.get(belt) == name]
        if holders[name] == player and belts:
            facts[f"Win 3 matches with {name}"] = f"{name} holds the {belts[0]} title"
        elif holders[name] == player and "LLL" in run:
            facts[f"Win 2 matches with {name}"] = f"{name} has lost {len(run)} in a row"
        elif holders[name] != player and "WWW" in run:
            facts[f"Beat {name}"] = f"{name} has won {len(run)} in a row"
    return facts
