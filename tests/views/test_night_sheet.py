"""What the night sheet's page sends, and what comes of it."""

import html
import json

import pytest
from django.utils.html import strip_tags

from league.actions.amending.nights import void_night
from league.models import Match, Session
from league.records.cards.decks import STICKERS, TERRITORIES, WRESTLERS
from league.records.order import open_session
from tests.sheets import bring_in

DRAFT = [
    {"id": "ana", "name": "Ana", "picks": ["Rex", "$2"]},
    {"id": "bo", "name": "Bo", "picks": ["Ox", "Delta"]},
]
NO_DRAFT = [{"name": "Ana"}, {"name": "Bo"}]


def match(winner="Rex", loser="Ox", **more):
    return {"kind": "match", "winner": winner, "loser": loser, **more}


def text(*rows, players=DRAFT, **more):
    night = {
        "night_sheet": "0123456789abcdef",
        "date": "2026-03-14",
        "players": players,
        "rounds": [rows, [{}], []],
    }
    return json.dumps(night | more)


@pytest.fixture
def send(group, player_client):
    client = player_client(group, "Ana")

    def post(night, *, save=True):
        answer = client.post(
            group.url("night-sheet-send"), {"night": night} | ({"save": "yes"} if save else {})
        ).json()
        return answer | {"words": " ".join(html.unescape(strip_tags(answer.get("html", ""))).split())}

    return post


def test_the_preview_shows_cash_belts_and_warnings_and_stores_nothing(group, send):
    group.award("World", "Ox")
    players = [DRAFT[0] | {"pile": "12"}, DRAFT[1]]
    answer = send(text(match(event="Rumble", winner_purse="$9", dice="5"), players=players), save=False)
    for words in (
        "1–0 $12",
        "$5 territory",
        "World Rex was Ox",
        "Round 1, row 1: No purse is given for Ox.",
        "$12, not $11",
    ):
        assert words in answer["words"]
    assert not answer["saved"]
    assert not Session.live.exists()


def test_a_night_with_no_draft_and_no_purses_has_results_only(group, send):
    players = [{"name": "Ana", "pile": "20"}, {"name": "Bo", "pile": "7"}]
    send(text(match(winner_player="Ana"), match("Ox", "Rex", winner_player="Bo"), players=players))
    assert (group.table.session.results_only, group.table.round.number) == (True, 1)
    assert list(Match.live.order_by("id").values_list("blue_player__name", flat=True)) == ["Bo", "Ana"]
    assert group.cash() == {"Ana": 20, "Bo": 7}


def test_names_that_ringside_has_never_seen_become_cards(group, send):
    players = [{"name": "Ana", "picks": ["Magz", "Gulf"]}, DRAFT[1]]
    rows = [
        match("Magz", event="Pub Brawl", winner_purse="3", loser_purse="1", territory="Gulf", take="4"),
        {"kind": "sticker", "sticker": "Cape", "card": "Magz"},
    ]
    night = text(*rows, players=players)
    preview = send(night, save=False)["words"]
    assert (
        "the wrestler Magz, the territory Gulf, the event Pub Brawl, the sticker Cape and the player Bo"
        in preview
    )
    assert "Magz is very like the wrestler Mags" in preview
    assert WRESTLERS.find(group.campaign, "Magz") is None
    send(night)
    assert group.cash() == {"Ana": 7, "Bo": 1}
    assert TERRITORIES.find(group.campaign, "Gulf") and STICKERS.find(group.campaign, "Cape")


@pytest.mark.parametrize(
    ("row", "champions"),
    [
        (match(), ("Rex", None)),
        (match(belts=["World", "TV"]), ("Rex", "Rex")),
        (match("Ox", "Rex", belts=["World"]), ("Ox", None)),
        (match(belts=["World"], declined=["World"]), ("Ox", None)),
        (match(belts=["World"], no_contest="No contest"), ("Ox", None)),
        ({"kind": "award", "belt": "TV", "wrestler": "Kid"}, ("Ox", "Kid")),
        ({"kind": "vacate", "belt": "World"}, (None, None)),
    ],
)
def test_belts_go_where_the_row_says(row, champions, group, send):
    group.award("World", "Ox")
    assert send(text(row, match("Doc", "Mags", winner_player="Ana", loser_player="Bo")))["saved"]
    assert (group.champion("World"), group.champion("TV")) == champions


@pytest.mark.parametrize(
    ("row", "field", "words"),
    [
        (match(loser=""), "loser", "Say who lost."),
        (match(loser="Kid"), "loser_player", "Say which player Kid wrestles for."),
        (match(loser_purse="lots"), "loser_purse", "“lots” is not a whole number."),
        (match(loser="rex"), "", "Rex cannot be in both corners."),
        (match(territory="Plains", take="3"), "territory_player", "Say which player holds Plains."),
        (
            {"kind": "challenge", "player": "Ana", "to": "Bo", "amount": "2", "answer": "?"},
            "answer",
            "This must be",
        ),
        ({"kind": "sticker", "sticker": "Cape", "card": "Nobody"}, "", "There is no"),
    ],
)
def test_a_refusal_names_its_row_and_stores_nothing(row, field, words, group, send):
    answer = send(text(match(event="Pub Brawl"), {"id": "empty"}, row | {"id": "wrong"}))
    assert (answer["row"], answer["field"]) == ("wrong", field)
    assert answer["refusal"].startswith(f"Round 1, row 3: {words}")
    assert not Session.live.exists()
    assert len(group.box().deck("event")) == 3


@pytest.mark.parametrize(
    "night", ["", "players: [Ana]", text(match())[:-20], text(match(), rounds=3), text()]
)
def test_anything_else_is_refused(night, send):
    assert send(night)["refusal"]
    assert not Session.live.exists()


def test_a_night_is_saved_once_until_it_is_voided(group, send):
    assert "Saved as session 1" in send(text(match()))["words"]
    again, edited = send(text(match())), send(text(match(), match("Ox", "Rex")))
    assert (again["saved"], edited["saved"]) == (True, False)
    assert "the differences are not saved" in edited["words"]
    assert "already here" in bring_in(group, text(match())).warnings[0]
    assert Match.live.count() == 1
    void_night(group.stamp(reason="Wrong"), session=Session.live.get())
    assert send(text(match(), match("Ox", "Rex")))["saved"]
    assert Match.live.count() == 2


def test_a_night_can_be_sent_while_another_is_being_played(group, send):
    group.usual_night()
    assert "session 1, which is still being played" in send(text(match()))["words"]
    assert (open_session(group.campaign).number, Session.live.count()) == (1, 2)


@pytest.mark.parametrize("page", ["table", "settings", "sheets"])
def test_both_sheets_are_linked_where_a_group_would_look(page, group, owner_client):
    links = owner_client.get(group.url(page), follow=True).text
    for sheet in ("night-sheet", "paper-sheet"):
        assert f'href="{group.url(sheet)}" hx-boost="false"' in links


def test_the_paper_sheet_has_todays_champions_and_room_for_last_nights_players(night, spectator_client):
    night.match("Rex", "Ox")
    night.end()
    page = spectator_client(night).get(night.url("paper-sheet"), {"players": "9"})
    words = " ".join(strip_tags(page.text).split())
    assert "Session 2 · Date World Rex · TV vacant" in words
    assert page.context["size"] == 3
