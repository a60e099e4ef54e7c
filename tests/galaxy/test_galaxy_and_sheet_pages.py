import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.galaxy.queries import current_deck
from league.models import GalaxyBout, GalaxyGame, Session
from tests.score_sheets.sheets import CASES, OPENING, bring_in

SEATS = {"date": "2026-03-14", "player_1": "Ana", "player_2": "<b>Bo</b>"}
BOUT = {"challenger": 0, "opponent": 1, "kind": "speed", "card_0": "4>2", "card_1": "2>5"}


@pytest.fixture
def playing(group, owner_client):
    owner_client.post(group.url("galaxy-start"), SEATS)
    group.campaign.refresh_from_db()
    return group


def test_two_phones_logging_one_bout_record_it_once(playing, owner_client):
    seen = {"based_on": playing.campaign.revision}
    owner_client.post(playing.url("galaxy-bout", 1), BOUT | seen)
    second = owner_client.post(playing.url("galaxy-bout", 1), {"winner": 0, "laid_1": 2} | seen)
    assert (second.status_code, GalaxyBout.live.count()) == (422, 1)
    assert "was first" in second.text
    assert "<b>Bo</b>" not in second.text


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (BOUT | {"card_1": ""}, "Tap the card that"),
        (BOUT | {"card_1": "7>7"}, "no 7&gt;7 in this"),
        (BOUT | {"opponent": 0}, "another player"),
        ({"laid_0": 1}, "Tap the winner"),
        ({"winner": "tie", "laid_0": [1, 2]}, "only one card"),
    ],
)
def test_a_bad_bout_comes_back_with_its_cause(playing, owner_client, sent, cause):
    response = owner_client.post(playing.url("galaxy-bout", 1), sent)
    assert (response.status_code, GalaxyBout.live.count()) == (422, 0)
    assert cause in response.text


def test_a_game_ended_by_hand_is_scored_as_it_stands_and_takes_no_more_bouts(playing, owner_client):
    owner_client.post(playing.url("galaxy-bout", 1), BOUT)
    assert "goes to <b>Ana</b>" in owner_client.get(playing.url("galaxy-end", 1)).text
    assert "With 1 belt<" in owner_client.post(playing.url("galaxy-end", 1), {"token": "a"}, follow=True).text
    assert "was not saved" in owner_client.post(playing.url("galaxy-bout", 1), BOUT, follow=True).text


def test_a_spectator_sees_the_game_but_no_form(playing, spectator_client):
    page = spectator_client(playing).get(playing.url("galaxy")).text
    assert ("holds V" in page, "Save bout" in page) == (True, False)


def test_a_final_score_needs_everyones_belts(group, owner_client):
    score = SEATS | {"belts_1": 5, "out_1": "on"}
    assert "How many belts" in owner_client.post(group.url("galaxy-score"), score).text
    assert (
        "With 2 belts"
        in owner_client.post(group.url("galaxy-score"), score | {"belts_2": 2}, follow=True).text
    )
    assert GalaxyGame.live.get().ended


def test_the_owner_edits_the_deck(group, owner_client):
    rules = {"galaxy_ties": "hand", "galaxy_loser_can_win": "no"}
    assert "“4-2” is not a card" in owner_client.post(group.url("galaxy-deck"), rules | {"deck": "4-2"}).text
    owner_client.post(group.url("galaxy-deck"), rules | {"deck": "1>2\n2>1"})
    assert current_deck(group.campaign) == ["1>2", "2>1"]


def test_past_games_take_as_many_queries_however_many_there_are(group, owner_client):
    counts = []
    for number in (1, 2):
        bring_in(group, (CASES / f"galaxy/game-{number}.yaml").read_text(encoding="utf-8"))
        with CaptureQueriesContext(connection) as queries:
            assert f"Game {number}" in owner_client.get(group.url("galaxy-games")).text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_refused_sheet_keeps_the_ones_before_it_and_what_was_pasted(group, owner_client):
    sent = {
        "chosen": SimpleUploadedFile("one.yaml", OPENING.encode()),
        "pasted": OPENING.replace("Ox", "Oxx"),
    }
    response = owner_client.post(group.url("sheets"), sent)
    assert (response.status_code, Session.live.count()) == (422, 1)
    assert "Bo: [Oxx, Delta]" in response.text


def test_a_session_downloads_as_its_sheet(night, spectator_client):
    response = spectator_client(night).get(night.url("session-sheet", 1))
    assert response["Content-Disposition"] == 'attachment; filename="friday-session-1.yaml"'
    assert yaml.safe_load(response.content)["players"] == ["Ana", "Bo", "Cy"]
