"""What the offline notepad's page sends, and what comes of it."""

import html
import json
import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import reverse
from django.utils.html import strip_tags

from league.cards.queries.decks import STICKERS, TERRITORIES, WRESTLERS
from league.corrections.actions.nights import void_night
from league.journal.queries.order import open_session
from league.matches.actions import record_match
from league.matches.forms import ResultForm
from league.matches.proposals.match import propose_match
from league.models import Match, Session
from league.table.actions.seats import join_session, leave_session
from tests.cast import FIRST_NIGHT, Group
from tests.score_sheets.sheets import bring_in, records

DRAFT = [
    {"id": "ana", "name": "Ana", "picks": ["Rex", "$2"]},
    {"id": "bo", "name": "Bo", "picks": ["Ox", "Delta"]},
]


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


def test_a_night_that_has_become_a_late_one_since_its_preview_is_shown_again(group, send):
    group.award("World", "Ox")
    night = text(match())
    assert "Later nights" not in send(night, save=False)["words"]
    group.usual_night(FIRST_NIGHT.replace(day=21)).match("Doc", "Rex")
    group.end()
    answer = send(night)
    assert (answer["saved"], group.champion("World")) == (False, "Ox")
    assert "The records have changed since your preview" in answer["words"]
    assert "Doc is champion today, not Ox" in answer["words"]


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


def test_the_preview_tells_of_a_belt_that_was_lost_and_won_back(group, send):
    group.award("World", "Ox")
    words = send(text(match(), match("Ox", "Rex")), save=False)["words"]
    assert "World Ox again, after it changed hands TV Vacant as before" in words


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
    assert len(group.catalogue().deck("event")) == 3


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


def test_a_second_night_with_the_same_players_is_told_in_players_words(group, send):
    send(text(match()))
    words = send(text(match("Ox", "Rex"), night_sheet="another0123456"), save=False)["words"]
    assert "Session 1 has the same date and players" in words
    assert "terminal" not in words


def at_the_table(group, *players):
    """The same cards in another campaign, at the start of round 1."""
    twin = Group.with_cast("Twin").switch(effects=group.campaign.effects)
    twin.start("Ana", "Bo", *players, date=FIRST_NIGHT)
    for player, pick in [("Ana", "Rex"), ("Bo", "Ox"), ("Bo", "Delta"), ("Ana", 2)]:
        twin.draft(**{player: [pick]})
    twin.next_round()
    return twin


@pytest.mark.parametrize(("effects", "cash"), [(True, {"Ana": 13, "Bo": 10}), (False, {"Ana": 11, "Bo": 9})])
def test_cards_add_what_they_add_at_the_table(effects, cash, group, send):
    twin = at_the_table(group.switch(effects=effects))
    for one in (group, twin):
        one.edit("wrestlers", "Rex", ability_effects=["you collect $2 if you win", "may: you collect $7"])
        one.edit("territories", "Delta", effects=["once a session: you collect $1"])
        one.edit("events", "Rumble", effects=["both collect $3 if both total 8 or more"])
    taps = {"winner_purse": "9", "loser_purse": "4", "dice": "5"}
    cards = {"event": "Rumble", "winner": "Rex", "loser": "Ox"}
    form = ResultForm(taps | {k: twin.card(v).id for k, v in cards.items()}, table=twin.table)
    assert form.is_valid()
    record_match(twin.stamp(), table=twin.table, proposal=propose_match(twin.table, form.report()))
    twin.end()

    night = text(match(**taps, **cards, cards=[{"name": "Rumble", "applied": "false"}] * effects))
    assert ("What the cards add Ana" in send(night)["words"]) == effects
    assert group.cash() == cash
    assert records(group.campaign) == records(twin.campaign)
    group.switch(effects=not effects)
    assert send(night)["saved"]
    assert Session.live.filter(campaign=group.campaign).count() == 1


def test_a_take_that_is_written_leaves_the_other_territories_theirs(group, send):
    group.switch(effects=True).edit("territories", "Plains", effects=["you collect $1"])
    players = [{"name": "Ana", "picks": ["Rex", "Plains"]}, DRAFT[1]]
    row = match(event="Rumble", winner_purse="0", loser_purse="0", territory="Plains", take="3")
    words = send(text(row, players=players), save=False)["words"]
    assert "How many dice were rolled? Round 1, row 1: Rex beat Ox at Rumble. Delta would collect" in words
    assert "collected nothing" not in send(text(row | {"dice": "5"}, players=players))["words"]
    assert group.cash() == {"Ana": 3 + 1, "Bo": 5}


def test_players_come_late_and_leave_early_as_at_the_table(group, send):
    twin = at_the_table(group.switch(effects=False))
    twin.match("Rex", "Ox")
    join_session(twin.stamp(), table=twin.table, name="Cy")
    twin.trade("Doc", "Cy")
    leave_session(twin.stamp(), table=twin.table, player=twin.player("Bo"))
    twin.match("Doc", "Rex", event="Rumble", dice=5)
    twin.end()

    purses = {"winner_purse": "9", "loser_purse": "4"}
    rows = [
        match(**purses, uncollected="yes"),
        {"kind": "join", "player": "Cy"},
        {"kind": "leave", "player": "Bo"},
        match("Doc", "Rex", event="Rumble", dice="5", **purses),
    ]
    players = [*DRAFT, {"name": "Cy", "picks": ["Doc"]}]
    assert send(text(*rows, match("Doc", "Ox"), players=players))["field"] == "loser_player"
    send(text(*rows, players=players))
    assert group.cash() == {"Ana": 15, "Bo": 4, "Cy": 9}
    assert records(group.campaign) == records(twin.campaign)


def test_a_sixth_player_takes_a_leavers_seat_and_cards(group, send):
    players = [DRAFT[0], DRAFT[1] | {"pile": "6"}, *({"name": name} for name in ("Cy", "Dee", "Ed"))]
    players.append({"name": "Flo", "picks": ["Ox", "$3"], "pile": "8"})
    rows = [match(), {"kind": "leave", "player": "Bo"}, {"kind": "join", "player": "Flo"}, match("Ox", "Rex")]
    assert send(text(*rows, players=players))["saved"]
    assert Match.live.latest("id").red_player.name == "Flo"
    assert (group.cash()["Bo"], group.cash()["Flo"]) == (6, 8)


@pytest.mark.parametrize(
    ("page", "linked"),
    [
        ("table", "night-sheet"),
        ("settings", "night-sheet"),
        ("sheets", "night-sheet"),
        ("night-sheet", "paper-sheet"),
        ("printouts", "paper-sheet"),
    ],
)
def test_both_are_linked_where_a_group_would_look(page, linked, group, owner_client):
    assert f'href="{group.url(linked)}"' in owner_client.get(group.url(page), follow=True).text


def test_the_paper_sheet_has_todays_champions_and_room_for_last_nights_players(night, spectator_client):
    night.match("Rex", "Ox")
    night.end()
    page = spectator_client(night).get(night.url("paper-sheet"), {"players": "9"})
    words = " ".join(strip_tags(page.text).split())
    assert "Session 2 · Date World Rex · TV vacant" in words
    assert page.context["size"] == 3


@pytest.mark.parametrize("name", ["Zoë", "Ñu", "Éé", "力"])
def test_accents_arrive_as_they_were_typed(name, group, send):
    night = json.loads(text(match(), players=[DRAFT[0], DRAFT[1] | {"name": name}]))
    send(json.dumps(night, ensure_ascii=False))
    assert list(group.cash()) == ["Ana", name]


@pytest.mark.parametrize("page", ["night-sheet", "offline"])
def test_the_service_worker_keeps_every_file_that_its_pages_load(page, group, owner_client):
    worker = owner_client.get(reverse("service-worker")).text
    kept = json.loads(worker.partition(" = ")[2].partition(";")[0])["assets"]
    markup = owner_client.get(reverse(page) if page == "offline" else group.url(page)).text
    needed = re.findall(r'(?:src|href)="(/static/[^"]+\.(?:js|css))"', markup)
    for address in needed:
        source = Path(finders.find(address.removeprefix(settings.STATIC_URL))).read_text(encoding="utf-8")
        imports = {urljoin(address, name) for name in re.findall(r'"(\.[^"]+\.(?:js|css))"', source)}
        needed += imports - set(needed)
    assert len(needed) > 4
    assert set(needed) <= set(kept)
