"""Each page, sheet and table says only what is so."""

import csv
import datetime
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from league.corrections.actions.catching_up import Champion, StuckSticker, catch_up
from league.drawing.lettering import Lettering
from league.goals.actions import set_goals
from league.models import CornerDice, Match
from league.table.actions.seats import join_session, leave_session
from tests.cast import FIRST_NIGHT
from tests.record_book.test_pages import words

NEXT_WEEK = FIRST_NIGHT + datetime.timedelta(weeks=1)


@pytest.fixture
def read(owner_client, group):
    return lambda name, *arguments, **query: words(owner_client.get(group.url(name, *arguments), query))


@pytest.fixture
def table_rows(owner_client, group):
    def rows(slug):
        text = owner_client.get(group.url("book-table", slug)).content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    return rows


@pytest.mark.parametrize(
    "afterwards",
    [
        lambda night: night.award("World", "Doc"),
        lambda night: night.award("TV", "Doc"),
        lambda night: night.vacate("World"),
        lambda night: night.add("belts", "Tag"),
        lambda night: night.edit("belts", "TV", retired=True),
        lambda night: night.edit("belts", "World", retired=True),
    ],
    ids=["awarded", "first awarded", "vacated", "added", "vacant one retired", "retired"],
)
def test_a_finished_nights_sheet_and_poster_outlast_what_happens_to_a_belt(
    owner_client, night, read, afterwards
):
    def keepsakes():
        return (
            read("session-print", 1),
            read("records"),
            owner_client.get(night.url("poster-image", 1)).content,
        )

    night.match("Rex", "Ox")
    night.end()
    before = keepsakes()
    afterwards(night)
    assert "World Rex New: beat Ox in round 1" in before[0]
    assert keepsakes() == before


def test_a_retired_belt_has_a_last_champion_and_is_off_later_sheets(night, read):
    night.end()
    night.edit("belts", "World", retired=True)
    night.usual_night(NEXT_WEEK).match("Ox", "Rex")
    night.end()
    assert "World" not in read("session-print", 2) + read("session", 2)
    assert "Retired · last champion Ox" in read("title", night.belt("World").id)
    assert "Ox Last champion" in read("titles")
    assert "Last held by Ox" in read("almanac")
    assert "Retired, and last held by Ox" in read("search", q="world")


def test_a_stickers_dice_and_cash_show_beside_its_text(night, read):
    night.stick("Boots", "Rex")
    night.edit("stickers", "Boots", text="Laced tight.", dice=2, cash=-1)
    for page in (read("card", night.card("Rex").id), read("deck", "stickers")):
        assert "+2 dice · −$1 · Laced tight." in page
    assert "Boots +2 dice · −$1" in read("deck", "wrestlers")


def test_a_champion_is_managed_by_whoever_holds_them_tonight(night, read):
    world = night.belt("World").id
    night.trade("Ox", "Cy")
    assert "Managed tonight by Cy" in read("title", world)
    night.end()
    assert "Managed" not in read("title", world)


def test_every_joint_holder_of_a_record_is_named(night, read, table_rows):
    for winner, loser in (("Rex", "Ox"), ("Ox", "Kid"), ("Kid", "Doc"), ("Doc", "Rex")):
        night.match(winner, loser, purses=(9, 9))
    rows = table_rows("all-time")
    wins = [(row["place"], row["holder"]) for row in rows if row["record"] == "Most wins"]
    assert wins == [("1", "Doc"), ("1", "Kid"), ("1", "Ox"), ("1", "Rex")]
    assert [row["place"] for row in rows if row["record"] == "Biggest purse"] == ["1"] * 8
    assert "Most wins 1 Doc 1 Kid 1 Ox 1 Rex" in read("all-time")
    assert "3 more on $9" in read("all-time")
    assert "Doc; Kid; Ox; Rex" in read("almanac")


def test_a_caught_up_campaign_claims_no_firsts(group, read):
    stickers, champions = [StuckSticker("Chair", "Rex")], [Champion("World", "Ox")]
    catch_up(group.stamp(), next_session=12, champions=champions, stickers=stickers)
    assert "First reign on record" in read("titles")
    group.usual_night().match("Rex", "Doc", stakes=["TV"])
    group.end()
    assert "Rex beat Doc to claim the TV title." in read("session", 12)
    group.usual_night(NEXT_WEEK).match("Ox", "Doc")
    group.end()
    assert "first" not in read("session", 13)
    assert "Stuck on before session 12." in read("card", group.card("Rex").id)


@pytest.mark.parametrize(
    ("winners", "losers", "told"),
    [
        ((9, []), (7, []), "rolled 9 to 7 Ana"),
        ((7, [3, 5]), (7, [3, 2]), "rolled 7 each, and won on a tie-break"),
        ((5, []), (7, []), "rolled 5 to 7, and was given the win"),
    ],
)
def test_the_score_says_how_the_match_was_won(night, read, winners, losers, told):
    entry = night.match("Rex", "Doc")
    links = {"campaign": night.campaign, "entry": entry, "match": Match.live.get()}
    for side, (total, tiebreak) in (("red", winners), ("blue", losers)):
        CornerDice.objects.create(side=side, count=2, total=total, tiebreak=tiebreak, **links)
    assert told in read("session", 1)


def test_carried_cash_is_shown_as_carried(night, read):
    night.match("Rex", "Ox")
    night.end()
    night.rules(carry_cash="yes")
    night.usual_night(NEXT_WEEK).pay("Ana", 2)
    assert "$9 carried over · $0&nbsp;purses · $2 other" in read("session", 2)
    assert "Carried Purses Territory Other Cash 1 Ana 0–0 $9 $0$0 $2 $11" in read("session-print", 2)
    assert "Carried" not in read("session-print", 1)


def test_printed_standings_have_a_goal_column_only_if_somebody_set_a_goal(night, read):
    assert "Player W–L" in read("session-print", 1)
    set_goals(night.stamp(), table=night.table, goals={night.player("Bo").id: "Go unbeaten"})
    assert "Player Goal W–L" in read("session-print", 1)


def test_the_session_page_tells_who_joined_and_left(night, read):
    join_session(night.stamp(), table=night.table, name="Di")
    night.match("Rex", "Ox")
    leave_session(night.stamp(), table=night.table, player=night.player("Bo"))
    page = read("session", 1)
    assert page.index("Di joined the table") < page.rindex("Rex beat Ox") < page.index("Bo left the table")
    night.undo(join_session(night.stamp(), table=night.table, name="Bo"))
    assert "Bo joined" not in read("session", 1)


def test_a_payment_cut_to_nothing_is_not_told_as_a_gain(night, read):
    night.pay("Bo", -3, "Fined")
    assert "Bo’s cash stayed as it was: Fined" in read("session", 1)


def test_a_player_with_no_goal_is_not_marked_as_missing_one(group, read, table_rows):
    group.rules(win_by="goals")
    group.start("Ana", "Bo", goals={"Ana": "Get rich"})
    group.pay("Ana", 5)
    group.end(Ana=True, Bo=False)
    assert "✗" not in read("session-print", 1) + read("player", group.player("Bo").id)
    assert [row["goal_met"] for row in table_rows("nights")] == ["yes", ""]
    assert [row["goals"] for row in table_rows("standings")] == ["1", "0"]
    assert "winning margin" not in read("all-time")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("world title", ["World"]),
        ("the World Championship", ["World"]),
        ("tv belt", ["TV"]),
        ("chair sticker", ["Chair"]),
        ("titl", []),
    ],
)
def test_search_knows_what_things_are_called(owner_client, group, query, found):
    hits = owner_client.get(group.url("search"), {"q": query}).context["hits"].rows
    assert [str(hit.subject) for hit in hits] == found


def test_the_poster_cuts_no_name_of_a_likely_length(owner_client, night, monkeypatch):
    rex, ox = "Gorgeous Gideon Montgomery III", "The Masked Marauder of Memphis"
    night.edit("belts", "World", name="World Heavyweight Championship")
    night.edit("wrestlers", "Rex", name=rex)
    night.edit("wrestlers", "Ox", name=ox)
    night.match(rex, ox)
    night.end()
    drawn = []
    monkeypatch.setattr(
        Lettering, "draw", lambda line, *where: drawn.append("".join(text for text, _ in line.runs))
    )
    owner_client.get(night.url("poster-image", 1))
    assert {"WORLD HEAVYWEIGHT CHAMPIONSHIP", f"{rex} beat {ox}"} <= set(drawn)
    assert [line for line in drawn if "…" in line] == []


def test_the_longest_poster_ends_with_its_footer(owner_client, night):
    rex = "Wide Words " * 18
    night.edit("wrestlers", "Rex", name=rex)
    for number in range(6):
        night.add("belts", f"Belt {number}")
        night.award(f"Belt {number}", "Doc")
    for _ in range(24):
        night.match(rex.strip(), "Kid")
    picture = Image.open(io.BytesIO(owner_client.get(night.url("poster-image", 1)).content))
    assert picture.convert("RGB").getpixel((0, picture.height - 1)) == (0x1B, 0x17, 0x14)


def test_the_zip_of_tables_takes_no_more_queries_for_more_cards(owner_client, night):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert owner_client.get(night.url("book-tables-zip")).status_code == 200
        return len(made)

    owner_client.get(night.url("settings"))
    night.match("Rex", "Ox", event="Rumble", dice=4)
    before = queries()
    for slug in ("wrestlers", "territories", "events"):
        night.add(slug, f"One of the {slug}")
    assert queries() == before


def test_the_tables_add_up_each_card_apart(night, table_rows):
    night.match("Rex", "Ox", event="Rumble", dice=4)
    night.match("Doc", "Rex", event="Fair", purses=(5, 1))
    earned = {(row["wrestler"], row["player"]): row["earned"] for row in table_rows("managers")}
    assert earned == {("Doc", "Cy"): "5", ("Kid", "Ana"): "0", ("Ox", "Bo"): "4", ("Rex", "Ana"): "10"}
    assert [list(row.values()) for row in table_rows("territories")] == [["Delta", "Cy", "1", "4"]]
    paid = [(row["event"], row["purses"], row["territory_takings"]) for row in table_rows("events")]
    assert paid == [("Fair", "6", "0"), ("Gala", "0", "0"), ("Rumble", "13", "4")]


def test_a_wrestlers_summary_reads_whole_with_one_reign_and_no_winning_run(night, read):
    night.match("Rex", "Kid")
    night.match("Doc", "Kid")
    night.award("TV", "Kid")
    page = read("card", night.card("Kid").id)
    assert "Reign1" in page
    assert "Worst run: 2 losses." in page
