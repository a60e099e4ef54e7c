import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.assisted.actions.hands import draw_after_match, play_plot
from league.assisted.queries import load_hands
from league.cards.queries.decks import PLOTS
from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.opening import open_book
from league.record_book.queries.takings import gate
from league.table.queries.standings import standings
from tests.carded import give, play


@pytest.fixture
def read(night, owner_client):
    def words(name, *arguments, query=""):
        page = owner_client.get(night.url(name, *arguments) + query).text
        return " ".join(html.unescape(re.sub(r"<[^>]+>", "", page)).split())

    return words


@pytest.fixture
def played(night):
    """Ana's Rex beats Cy's Doc on a tie, and then her Kid beats Bo's Ox by what a sticker adds."""
    give(night, "Rex", "Slow to Topple", "you win ties")
    give(night, "Doc", "Bad Habit", "you pay $1")
    night.edit("events", "Rumble", effects=["loser pays winner $2"])
    night.edit("territories", "Delta", effects=["you collect $5"])
    night.edit("stickers", "Chair", effects=["you add 3", "you collect $4"])
    night.edit("plots", "Fine", effects=["you collect $3"])
    night.stick("Chair", "Kid")
    play(night, "Rex", "Doc", event="Rumble", rolls=([4], [4]), plots=[("Bo", "Fine")])
    play(night, "Kid", "Ox", rolls=([3], [5]))
    return night


def test_the_session_page_names_each_effect_apart_from_the_purses(played, read):
    page = read("session", 1)
    assert "Rex beat Doc, won on Slow to Topple Rumble · rolled 4 each Ana $9 · Cy $4 Cards" in page
    assert (
        "Bo played Fine · Ana used Slow to Topple · Bad Habit: Cy paid $1 · Rumble: Cy paid Ana $2 · "
        "Delta: Cy got $5 · Fine: Bo got $3"
    ) in page
    assert "rolled 3+3 to 5 Ana $9" in page
    assert "$18 purses · $6 cards" in page


@pytest.mark.parametrize("page", [("session-print", 1), ("almanac",), ("big-screen",), ("corrections", 1)])
def test_lists_of_results_say_what_decided_them(played, read, page):
    assert "Rex beat Doc, won on Slow to Topple" in read(*page)


def test_cash_from_cards_is_its_own_figure(played, read):
    rows = [(r.player.name, r.purses, r.territory, r.cards, r.other) for r in standings(played.table)]
    assert rows == [("Ana", 18, 0, 6, 0), ("Bo", 4, 0, 3, 0), ("Cy", 4, 0, 2, 0)]
    assert "Territory Cards Other" in read("session-print", 1)
    assert "Rumble (to Ana)" in read("ledger", 1, played.player("Cy").id)


def test_a_night_without_effects_has_no_such_figure(night, read):
    night.match("Rex", "Ox")
    assert "Territory Other" in read("session-print", 1)
    page, _, _tabs = read("session", 1).rpartition("Tonight Titles")
    assert "Standings" in page
    assert not re.search(r"\d cards|Cards |won on", page)


def test_a_plot_card_is_shown_once_played_and_only_once(night, read):
    night.edit("plots", "Fine", effects=["you collect $3"])
    night.match("Rex", "Ox")
    table, cards = night.table, [PLOTS.find(night.campaign, name) for name in ("Fine", "Run-in", "Swerve")]
    draw_after_match(night.stamp(), table=table, draw=load_hands(table).draws_due[0], cards=cards)
    for plot in cards[:2]:
        play_plot(night.stamp(), table=night.table, player=night.player("Bo"), plot=plot)
    play(night, "Kid", "Doc", plots=[("Bo", "Fine")])
    for page in (read("session", 1), read("session-print", 1)):
        assert (page.count("Bo played Fine"), page.count("Bo played Run-in"), "Swerve" in page) == (
            1,
            1,
            False,
        )


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("Rex", "Slow to ToppleUsed in 1 match and decided 1."),
        ("Doc", "Bad HabitUsed in 1 match and cost $1."),
        ("Kid", "Record with it: 1–0. Used in 1 match, decided 1 and earned $4."),
        ("Delta", "DeltaUsed in 1 match and earned $5."),
        ("Rumble", "RumbleUsed in 1 match, paid out $2 and charged $2."),
    ],
)
def test_a_card_says_what_its_effects_have_done(played, read, card, words):
    page = read("card", played.card(card).id)
    assert words in page
    assert page.count("Used in") == 1


def test_looking_back_leaves_out_later_effects(played, read):
    played.end()
    play(played.usual_night(), "Rex", "Doc")
    doc = played.card("Doc").id
    assert "Used in 2 matches and cost $2." in read("card", doc)
    assert "Used in 1 match and cost $1." in read("card", doc, query="?session=1")


def test_effects_count_for_their_card_but_not_as_purses_or_takes(played):
    book = open_book(played.campaign)
    paid = gate(book, played.card("Rumble"))
    assert (paid.purses, [(p.name, amount) for p, amount in paid.players]) == (13, [("Ana", 9), ("Cy", 4)])
    best = {r.name: (r.marks[0].figure, str(r.marks[0].holder)) for r in all_time_records(book)["Money"]}
    assert best["Top-earning wrestler"] == ("$13", "Kid")
    assert best["Biggest purse"][0] == "$9"


def test_more_effects_take_no_more_queries(played, read):
    def queries():
        pages = [("session", 1), ("session-print", 1), ("big-screen",), ("card", played.card("Doc").id)]
        with CaptureQueriesContext(connection) as made:
            for page in pages:
                read(*page)
        return len(made)

    queries()
    played.pay("Ana", 1)
    few = queries()
    for _ in range(3):
        play(played, "Rex", "Doc", event="Rumble", rolls=([4], [4]), plots=[("Bo", "Fine")])
    assert queries() == few
