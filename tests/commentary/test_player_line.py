"""What Tonight and a player's card say of one player."""

import random
import re
from collections import Counter, defaultdict

import pytest

from league.commentary.queries.player_card import player_card
from league.commentary.queries.player_line import player_line
from league.models import Campaign, Card
from league.record_book.queries.book import Book
from tests.seasons.cast import day, end_season, short_night


def told(group, name, about=player_line):
    book = Book(Campaign.objects.get(pk=group.campaign.pk))
    return about(book, next(person for person in book.catalogue.people() if person.name == name))


def line(group, name):
    said = told(group, name)
    return str(said.standing), str(said.rivalry), str(said.record)


def test_after_one_match_there_is_only_a_place(group):
    short_night(group, 0, ("Rex", "Ox"))
    group.add("players", "Di")
    assert line(group, "Ana") == ("First in the standings, one night ahead of Bo", "", "")
    assert line(group, "Bo") == ("Second in the standings, one night behind Ana", "", "")
    assert not told(group, "Di")


def test_level_players_are_joint_and_cash_splits_them(group):
    short_night(group, 0, ("Rex", "Ox"))
    short_night(group, 7, ("Ox", "Rex"))
    level = ("Joint first in the standings, level with Bo", "You and Bo are level at 1–1 in matches.", "")
    assert line(group, "Ana") == level
    short_night(group, 14, ("Kid", "Doc"), ("Kid", "Ox"))
    short_night(group, 21, ("Doc", "Rex"))
    assert line(group, "Bo")[:2] == (
        "Second in the standings, $5 behind Ana",
        "Ana leads you 3–2 in matches.",
    )


def test_uncounted_piles_give_no_place_and_no_gap_in_dollars(group):
    group.switch(results_only=True)
    short_night(group, 0, ("Rex", "Ox"), ("Kid", "Ox"))
    assert line(group, "Ana") == ("", "You lead Bo 2–0 in matches.", "")
    for on, piles in ((7, {"Ana": 30, "Bo": 10}), (14, {"Ana": 10, "Bo": 12})):
        short_night(group, on, ("Ox", "Rex"), end=False)
        group.count(**piles)
        group.end()
    assert line(group, "Bo")[0] == "Second in the standings, behind Ana on the cash that was counted"


def test_a_night_won_on_goals_counts_for_the_poorer_player(group):
    group.rules(win_by="goals")
    group.start("Ana", "Bo", goals={"Ana": "Be loved", "Bo": "Be feared"})
    group.pay("Ana", 50)
    group.end(Ana=False, Bo=True)
    assert line(group, "Ana")[0] == "Second in the standings, one night behind Bo"


def test_the_place_is_of_the_last_night_s_season(group):
    short_night(group, 0, ("Rex", "Ox"), ("Kid", "Ox"))
    end_season(group, 1)
    assert line(group, "Ana")[0] == "First in Spring, one night ahead of Bo"
    short_night(group, 7, ("Ox", "Rex"))
    assert line(group, "Ana")[:2] == (
        "Second this season, one night behind Bo",
        "You lead Bo 2–1 in matches over all seasons.",
    )


def test_a_streak_record_is_within_reach_unless_the_past_is_unknown_or_the_wrestler_retired(group):
    short_night(group, 0, *[("Rex", "Ox")] * 3, ("Doc", "Kid"), ("Doc", "Kid"))
    assert (
        line(group, "Ana")[2]
        == "Rex, who wrestled for you last time, is one win from a record 4 wins in a row."
    )
    assert line(group, "Bo")[2].endswith("is one win from equalling the record of 3 wins in a row.")
    Card.live.filter(name="Rex").update(retired=True)
    assert line(group, "Ana")[2] == ""
    Campaign.objects.update(first_session=9)
    assert line(group, "Bo")[1:] == ("Ana leads you 3–2 in matches on record.", "")


def test_a_champion_chases_the_record_for_defences(group):
    group.award("World", "Rex")
    short_night(group, 0, *[("Kid", "Doc")] * 7, *[("Rex", "Ox")] * 3, ("Ox", "Rex"), ("Ox", "Kid"))
    aim = "two wins from equalling the record of 3 defences in one reign, with the World title."
    assert line(group, "Bo")[2] == f"Ox, who wrestled for you last time, is {aim}"


def test_a_card_has_the_player_s_figures(group, owner_client):
    group.award("World", "Ox")
    short_night(group, 0, ("Rex", "Ox"), ("Rex", "Doc"), ("Kid", "Ox"))
    cards = {name: told(group, name, player_card) for name in ("Ana", "Bo")}
    assert str(cards["Ana"]) == (
        "Ana. First in the standings. 1 night played, and won. 3–0 in matches. 1 title win. 2–0 with Rex"
    )
    assert str(cards["Bo"]) == "Bo. Second in the standings. 1 night played. 0–3 in matches"
    for card in cards.values():
        assert owner_client.get(group.url("player-card-image", card.player.id)).content.startswith(b"\x89PNG")
    group.add("players", "Di")
    assert told(group, "Di", player_card) is None


def test_a_card_leaves_out_a_night_in_play_and_names_its_standings(group):
    short_night(group, 0, ("Rex", "Ox"))
    short_night(group, 7, ("Rex", "Ox"))
    end_season(group, 2)
    group.start("Ana", "Cy", date=day(14))
    card = told(group, "Ana", player_card)
    assert (card.announcement, card.nights) == ("First in the all-time standings", "Won 2 of 2 nights")
    assert told(group, "Cy", player_card).nights == "Playing tonight"


class Count:
    """Kept by hand while the nights are played."""

    def __init__(self):
        self.nights, self.cash, self.beat = Counter(), Counter(), Counter()
        self.form = defaultdict(str)

    def play(self, group, chance, number):
        players = chance.sample(["Ana", "Bo", "Cy", "Di"], 3)
        self.roster = dict(zip(chance.sample(["Rex", "Ox", "Kid", "Doc"], 3), players, strict=True))
        group.start(*players, date=day(number))
        group.draft(**{player: [wrestler] for wrestler, player in self.roster.items()})
        group.next_round()
        piles = dict.fromkeys(players, 0)
        for _ in range(4):
            winner, loser = chance.sample(sorted(self.roster), 2)
            group.match(winner, loser, purses=(3, 1))
            piles[self.roster[winner]] += 3
            piles[self.roster[loser]] += 1
            self.beat[self.roster[winner], self.roster[loser]] += 1
            self.form[winner] += "W"
            self.form[loser] += "L"
        group.end()
        self.cash.update(piles)
        self.nights.update(name for name in players if piles[name] == max(piles.values()))

    def check_standing(self, name, words):
        scores = {other: (self.nights[other], self.cash[other]) for other in self.cash}
        own = scores.pop(name)
        better = [score for score in scores.values() if score > own]
        place = ["first", "second", "third", "fourth"][len(better)]
        assert words.lower().startswith(f"joint {place}" if own in scores.values() else place)
        nearest = min(better) if better else max(scores.values())
        assert set(re.findall("Ana|Bo|Cy|Di", words)) == {one for one in scores if scores[one] == nearest}
        nights, cash = abs(own[0] - nearest[0]), abs(own[1] - nearest[1])
        gap = {0: f"${cash}", 1: "one night"}.get(nights, f"{nights} nights")
        assert ("level" if nearest == own else f"{gap} {'behind' if better else 'ahead'}") in words

    def check_rivalry(self, name, words):
        if not words:
            assert all(self.beat[name, other] + self.beat[other, name] < 2 for other in self.cash)
            return
        [rival] = re.findall("Ana|Bo|Cy|Di", words)
        won, lost = self.beat[name, rival], self.beat[rival, name]
        assert f"{max(won, lost)}–{min(won, lost)}" in words
        assert ("You lead" in words, "leads you" in words) == (won > lost, won < lost)

    def check_record(self, name, words):
        wrestler = words.partition(",")[0]
        assert self.roster[wrestler] == name
        forms = {one: form.split("L") for one, form in self.form.items()}
        if "in a row" in words:
            best = max(len(max(runs)) for runs in forms.values())
            score = len(forms[wrestler][-1])
        else:
            best = max(form.count("W") for form in self.form.values())
            score = self.form[wrestler].count("W")
        aim = f"a record {best + 1} " if score == best else f"equalling the record of {best} "
        assert f"is {['one win', 'one win', 'two wins'][best - score]} from {aim}" in words


@pytest.mark.parametrize("seed", [1, 2])
def test_every_sentence_agrees_with_a_count_by_hand(group, seed):
    chance, count, records = random.Random(seed), Count(), 0
    for number in range(7):
        count.play(group, chance, number)
        for name in count.cash:
            standing, rivalry, record = line(group, name)
            count.check_standing(name, standing)
            count.check_rivalry(name, rivalry)
            if record:
                count.check_record(name, record)
                records += 1
    assert records
