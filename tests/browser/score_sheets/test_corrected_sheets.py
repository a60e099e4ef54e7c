import pytest

from league.models import Session
from tests.score_sheets.sheets import bring_in, one_round
from tests.score_sheets.test_replacing import AWARD, DOC_WINS, OX_WINS, REX_WINS


@pytest.mark.sweep
def test_a_corrected_sheet_goes_from_the_upload_to_replacing_its_night(phone, group):
    bring_in(group, one_round(AWARD, REX_WINS, "sticker: {name: Chair, card: Rex}"))
    bring_in(group, DOC_WINS)
    phone.open(group.url("sheets"))
    fixed = {"name": "march.yaml", "mimeType": "text/yaml", "buffer": one_round(AWARD, OX_WINS).encode()}
    phone.page.get_by_label("Files").set_input_files(fixed)
    phone.tap("Import")
    phone.sees("Session 1 has the same date and players")
    phone.snap("same-night")
    phone.tap("Replace session 1…")
    phone.sees("Chair comes off Rex")
    phone.tap("Back")
    phone.snap("replacement-form")
    phone.tap("Preview")
    phone.sees("Ox is champion today, not Doc")
    phone.snap("replacement-preview")
    phone.tap("Save")
    phone.sees("Replaced session 1 of 14 March 2026")
    assert (group.champion("World"), Session.live.count()) == ("Ox", 2)
