import datetime
import html
import io
import json
import re
from urllib.parse import unquote

import pytest
from django.utils import timezone
from PIL import Image

from league.cards.actions.cards import set_photo
from league.cards.queries.decks import DECKS
from league.models import Entry, Session
from league.record_book.queries.opening import open_book
from league.titles.queries.billing import champion_after
from tests.score_sheets.sheets import bring_in

PLAY_FIELDS = "sourceName sourcePlayId playDate durationMin location board comments game players"
GAME_FIELDS = "name sourceGameId bggId highestWins noPoints"
PLAYER_FIELDS = "name sourcePlayerId winner startPlayer score rank role"


def play_on(client, url):
    link = re.search(
        r'href="https://app\.bgstatsapp\.com/createPlay\.html\?data=([^"]*)"', client.get(url).text
    )
    assert re.fullmatch(r"[\w%.~-]+", link[1])
    play = json.loads(unquote(link[1]))
    assert (list(play), list(play["game"])) == (PLAY_FIELDS.split(), GAME_FIELDS.split())
    fields = PLAYER_FIELDS.replace("score", "") if play["game"]["noPoints"] else PLAYER_FIELDS
    assert all(list(player) == fields.split() for player in play["players"])
    assert None not in [value for part in (play, play["game"], *play["players"]) for value in part.values()]
    return play


def scores(play):
    return [(one["name"], one.get("score"), one["rank"], one["winner"]) for one in play["players"]]


def test_the_recap_is_plain_text_with_names_as_they_were_typed(night, spectator_client):
    night.edit("players", "Ana", name="Ana <&> Co")
    night.match("Rex", "Ox")
    night.end()
    page = spectator_client(night).get(night.url("session", 1)).text
    text = html.unescape(re.search(r'id="recap-text" hidden>([^<]*)</pre>', page)[1])
    assert text.startswith("Friday, session 1, 14 March 2026\nRex takes the World title\n\n")
    assert (
        "\n\nStandings\n1. Ana <&> Co $9 (1–0)\n2. Bo $4 (0–1)\n3. Cy $0 (0–0)\n\nChampions\nWorld: Rex"
        in text
    )


def test_a_night_is_not_shared_until_it_ends_nor_after_its_end_is_undone(night, owner_client):
    night.undo(night.end())
    page = owner_client.get(night.url("session", 1)).text
    assert ("Copy recap" in page, "bgstats" in page) == (False, False)


def test_bg_stats_gets_a_tied_night(night, owner_client, settings):
    settings.TIME_ZONE = "America/Chicago"
    night.match("Rex", "Ox", purses=(7, 7))
    night.end()
    play = play_on(owner_client, night.url("session", 1))
    assert scores(play) == [("Ana", 7, 1, True), ("Bo", 7, 1, True), ("Cy", 0, 3, False)]
    assert [(one["role"], one["startPlayer"]) for one in play["players"][:2]] == [
        ("Kid and Rex", True),
        ("Ox", False),
    ]
    assert (play["playDate"], play["durationMin"], play["game"]["noPoints"]) == (
        "2026-03-14 17:00:00",
        0,
        False,
    )


def test_bg_stats_gets_the_start_and_length_of_a_night_kept_at_the_table(night, owner_client):
    began = timezone.make_aware(datetime.datetime(2026, 3, 14, 19, 30))
    match = night.match("Rex", "Ox")
    night.end()
    Entry.objects.filter(pk=Session.live.get().entry_id).update(recorded_at=began)
    Entry.objects.filter(pk=match.pk).update(recorded_at=began + datetime.timedelta(minutes=95))
    play = play_on(owner_client, night.url("session", 1))
    assert datetime.datetime.fromisoformat(play["playDate"] + "Z") == began
    assert play["durationMin"] == 95


@pytest.mark.parametrize(
    ("piles", "expected"),
    [
        ({}, [("Ana", None, 0, False), ("Bo", None, 0, False), ("Cy", None, 0, False)]),
        ({"Ana": 3, "Bo": 12, "Cy": 5}, [("Bo", 12, 1, True), ("Cy", 5, 2, False), ("Ana", 3, 3, False)]),
    ],
)
def test_bg_stats_gets_points_from_a_night_of_results_only_once_it_is_counted(
    results_night, owner_client, piles, expected
):
    results_night.match("Rex", "Ox")
    if piles:
        results_night.count(**piles)
    results_night.end()
    play = play_on(owner_client, results_night.url("session", 1))
    assert (scores(play), play["game"]["noPoints"]) == (expected, not piles)


def test_bg_stats_ranks_a_card_player_who_went_out_last_whatever_their_belts(group, owner_client):
    seats = {"date": "2026-03-14", "player_1": "Ana", "player_2": "Bo Jo", "player_3": "Cy"}
    owner_client.post(
        group.url("galaxy-score"), seats | {"belts_1": 5, "out_1": "on", "belts_2": 3, "belts_3": 1}
    )
    bring_in(group, "date: 2026-03-14\nplayers: [Ana, Bo]\nrounds: []")
    play = play_on(owner_client, group.url("galaxy-game", 1))
    assert scores(play) == [("Ana", 5, 3, False), ("Bo Jo", 3, 1, True), ("Cy", 1, 2, False)]
    assert play["game"]["name"] == "Galaxy Wrestling Federation"
    assert play["sourcePlayId"] != play_on(owner_client, group.url("session", 1))["sourcePlayId"]


def test_a_nights_champion_is_billed_as_the_reign_stood_then(night):
    night.match("Rex", "Ox", event="Rumble")
    night.match("Rex", "Doc")
    night.end()
    night.usual_night(date=datetime.date(2026, 3, 21)).match("Rex", "Ox")
    night.end()
    night.campaign.refresh_from_db()
    book = open_book(night.campaign)
    first, second = (
        champion_after(book.lineages[0], one, caught_up=False) for one in Session.live.order_by("number")
    )
    assert (first.announcement, first.figures) == ("And new champion", ["First reign", "1 defence"])
    assert (second.announcement, second.figures) == (
        "And still champion",
        ["First reign", "7 days", "2 defences"],
    )
    assert second.how_won == "Beat Ox at Rumble, 14 March 2026"


def test_the_picture_shows_the_champions_photo_and_goes_when_the_belt_is_vacated(night, owner_client):
    jpeg, world = io.BytesIO(), night.belt("World").id
    Image.new("RGB", (480, 480), "#00ff00").save(jpeg, "JPEG")
    set_photo(night.stamp(), of=DECKS["wrestlers"].find(night.campaign, "Ox"), jpeg=jpeg.getvalue())
    night.edit("wrestlers", "Ox", name='Ox "牛" 🐂\u202e ' + "W" * 50)
    saved = owner_client.get(night.url("champion-image", world) + "?download")
    assert saved["Content-Disposition"].startswith('attachment; filename="ox-w')
    assert Image.open(io.BytesIO(saved.content)).getpixel((540, 400)) == pytest.approx((0, 255, 0), abs=3)
    night.vacate("World")
    assert owner_client.get(night.url("champion-image", world)).status_code == 404
    assert owner_client.get(night.url("champion", world)).url == night.url("title", world)
