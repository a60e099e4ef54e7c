import io
import zipfile

import pytest

from league.refusal import Refusal
from league.score_sheets.files import import_sheet
from league.score_sheets.other_files import SPREADSHEET, refuse_other_text
from tests.backups.archives import backed_up
from tests.score_sheets.sheets import CASES, OPENING, bring_in

BG_STATS = (CASES / "other" / "f1-play-log.json").read_bytes()
PLAYS_XML = b'<?xml version="1.0"?>\n<plays username="ana"><play id="1" date="2026-03-14"/></plays>'


def workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as bundle:
        # Undated, since its first bytes name the test, and every worker must find the same name.
        bundle.writestr(zipfile.ZipInfo("xl/workbook.xml"), "")
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (BG_STATS, "another app’s play log"),
        (BG_STATS + b" " * (1 << 20), "another app’s play log"),
        (PLAYS_XML, "another app’s play log"),
        (b"play ID,game name,date,player 1 name\n7,Ring Game,2026-03-14,Ana\n", "another app’s play log"),
        (b"Date;Game;Players;Winner\n2026-03-14;Ring Game;Ana, Bo;Ana\n", "another app’s play log"),
        (b"date,game,winner,loser,players\n2026-03-14,1,Rex,Ox,2\n", "a spreadsheet"),
        (b"name\thometown\nRex\tMemphis, TN\n", "a spreadsheet"),
        (b"name\nRex\n", "a spreadsheet"),
        (workbook(), "a spreadsheet"),
        (b"%PDF-1.7\n", "a PDF"),
    ],
    ids=lambda value: value[:24],
)
def test_a_file_given_as_a_score_sheet_is_named_for_what_it_is(group, data, what):
    with pytest.raises(Refusal, match=f"This is {what}, not a score sheet"):
        import_sheet(group.stamp(), data)


def test_so_is_a_backup(group):
    with pytest.raises(Refusal, match="This is a Ringside backup"):
        import_sheet(group.stamp(), backed_up())


def test_a_sheet_is_named_where_a_spreadsheet_was_wanted():
    with pytest.raises(Refusal, match="This is a score sheet, not a spreadsheet"):
        refuse_other_text(OPENING + "rounds: []\n", SPREADSHEET)


def test_commas_in_a_sheets_comments_do_not_make_it_a_spreadsheet(group):
    assert bring_in(group, "# Game, players, score\n# one, two, three\n" * 20 + OPENING).session
