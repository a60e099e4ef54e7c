import pytest

from league.models import Session
from tests.corrections import pages
from tests.score_sheets.sheets import bring_in, one_round
from tests.score_sheets.test_replacing import AWARD, DOC_WINS, OX_WINS, REX_WINS

FIXED = one_round(AWARD, OX_WINS)


def test_the_page_asks_before_it_adds_a_second_copy_of_a_night(group, owner_client):
    bring_in(group, one_round(AWARD, REX_WINS))
    asked = owner_client.post(group.url("sheets"), {"pasted": FIXED, "ask": "yes"})
    assert "Session 1 has the same date and players" in asked.text
    assert group.url("session-replace", 1) in asked.text
    assert Session.live.count() == 1
    owner_client.post(group.url("sheets"), {"pasted": FIXED})
    assert Session.live.count() == 2


@pytest.mark.sweep
def test_the_preview_changes_nothing_and_saving_twice_saves_once(group, owner_client):
    bring_in(group, one_round(AWARD, REX_WINS))
    bring_in(group, DOC_WINS)
    shown = pages.preview(owner_client, group.url("session-replace", 1), {"pasted": FIXED})
    assert "The World title: Gone: Doc’s reign from 21 March 2026 (session 2)." in shown.lines
    assert "Session 1, 14 March 2026: The night is won by Bo, not Ana." in shown.lines
    assert shown.post(shown="").status_code == 422
    assert group.champion("World") == "Doc"
    shown.save()
    shown.save()
    assert (group.champion("World"), Session.live.count()) == ("Ox", 2)


def test_a_change_to_the_night_since_the_preview_is_not_lost_unseen(group, owner_client):
    bring_in(group, one_round(AWARD, REX_WINS))
    shown = group.campaign.revision
    group.award("World", "Kid")
    sent = {"pasted": FIXED, "step": "save", "based_on": shown}
    assert "was first" in owner_client.post(group.url("session-replace", 1), sent).text


def test_the_sheet_of_another_night_is_refused_and_kept_in_the_form(group, owner_client):
    bring_in(group, one_round(REX_WINS))
    answer = owner_client.post(group.url("session-replace", 1), {"pasted": DOC_WINS})
    assert "does not have the date and players of session 1" in answer.text
    assert "2026-03-21" in answer.text
