"""Nobody is offered a link that they may not follow."""

import datetime

import pytest

from league.campaigns.actions import set_switches
from league.galaxy.actions import SetUp, start_game
from league.score_sheets.files import import_sheet
from tests.cast import FIRST_NIGHT
from tests.real_server import ROOT
from tests.web.crawling import crawl


def between_sessions(group):
    import_sheet(group.stamp(), (ROOT / "tests/cases/galaxy/game-1.yaml").read_bytes())
    group.usual_night().match("Rex", "Ox", event="Rumble", dice=4)
    group.stick("Chair", "Rex")
    group.end()


def in_the_draft(group):
    group.start("Ana", "Bo")
    group.draft(Ana=["Rex"])


def in_a_round(group):
    between_sessions(group)
    group.usual_night(FIRST_NIGHT + datetime.timedelta(weeks=1)).match("Ox", "Rex")


def in_a_card_game(group):
    start_game(group.stamp(), set_up=SetUp(FIRST_NIGHT, ["Ana", "Bo"]))


def with_the_assistant(group):
    set_switches(group.campaign, assistant=True)
    group.usual_night()


def check_links(client, group):
    answers = dict(crawl(client, group.url("home")))
    assert len(answers) > 30
    assert [url for url, answer in answers.items() if "sign-in" in answer.get("Location", "")] == []


@pytest.mark.sweep
@pytest.mark.parametrize(
    "stage",
    [lambda group: None, in_a_round, between_sessions, in_the_draft, in_a_card_game, with_the_assistant],
)
def test_no_link_is_forbidden(group, spectator_client, player_client, stage):
    group.add("players", "Ana")
    stage(group)
    check_links(spectator_client(group), group)
    check_links(player_client(group, "Ana"), group)
