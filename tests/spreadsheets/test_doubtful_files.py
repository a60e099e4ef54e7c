"""Files that could be read two ways. Each is tried at a terminal and on the page."""

import datetime
import re
import shlex
from unittest.mock import ANY

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from league.models import Entry, Match, Session
from league.spreadsheets.reports import make_report
from tests.score_sheets.sheets import CASES
from tests.spreadsheets.previews import tap

LOG = "date,winner,loser,winner_player,loser_player"


def case(start):
    return next((CASES / "doubtful-files").glob(f"{start}*"))


@pytest.fixture(params=["terminal", "page"])
def bring(request, blank, capsys):
    """Imports a case. Each answer is given by its words, once the import has stopped to ask."""

    def at_a_terminal(kind, start, *answers):
        arguments = ["import", "Blank", kind, case(start), *["--title", "T"] * (kind == "titles")]
        for words in answers:
            entries = Entry.objects.count()
            with pytest.raises(SystemExit):
                call_command(*arguments)
            said = capsys.readouterr().err
            assert re.search(r": Row \d", said) and Entry.objects.count() == entries
            arguments += shlex.split(re.search(rf"  (--.*)  \({re.escape(words)}", said)[1])
        call_command(*arguments)

    def on_the_page(kind, start, *answers):
        sent = {"file": SimpleUploadedFile("a.csv", case(start).read_bytes()), "title": "T"}
        page = request.getfixturevalue("owner_client").post(blank.url("spreadsheet", kind), sent)
        for words in answers:
            assert page.status_code == 422
            page = tap(page, words)
        assert tap(page, "Import").status_code == 302

    return at_a_terminal if request.param == "terminal" else on_the_page


def reigns(group):
    return [(reign.ring_name, str(reign.date or reign.date_text)) for reign in group.lineage("T").reigns]


def test_a_log_with_its_newest_match_first(blank, bring):
    blank.history("champion\nFlint Harrow")
    bring("matches", "a1", "The latest match is at the top")
    assert blank.champion("T") == "Dex Marlin"


def test_a_draw_moves_no_belt(blank, bring):
    bring("matches", "a2", "Neither won")
    assert (blank.champion("World"), Match.live.count()) == ("Flint Harrow", 2)


def test_a_non_title_win_is_no_defence(blank, bring):
    bring("matches", "a3")
    assert blank.lineage("World").current.defences == 1


def test_a_row_one_cell_short(blank, bring):
    bring("titles", "b1", "Missing: Event")
    ugo = blank.lineage("T").reigns[1]
    assert (ugo.event_name, ugo.city, ugo.note) == ("", "Dayton", "By count-out")


def test_a_ranking_of_reigns(blank, bring):
    bring("titles", "c1", "It is title changes", "Sort the reigns by date", "Keep the file’s days")
    assert [name for name, _ in reigns(blank)] == ["Ugo Pike", "Sal Verge", "Flint Harrow", "Dex Marlin"]


def test_results_given_as_a_history(blank, bring):
    bring("titles", "c2", "It is title changes")
    assert len(reigns(blank)) == 4


def test_dates_under_an_unknown_heading(blank, bring):
    bring("titles", "c3", "Date")
    assert reigns(blank) == [("Flint Harrow", "1991-05-02"), ("Ugo Pike", "1991-06-11")]


def test_several_spans_in_a_cell(blank, bring):
    bring("titles", "c4", "Date")
    holders = ["Mace Tolliver", "Gus Pruitt", "Lark Dunmore", "Gus Pruitt", "Vic Sorrel"]
    assert reigns(blank) == list(zip(holders, ["1981", "1984", "1986", "1988", "1991"], strict=True))


def test_names_that_differ_by_an_ending(blank, bring):
    bring("titles", "d1", "It is Ugo Pike", "It is The Quarrymen")
    assert [name for name, _ in reigns(blank)] == ["The Quarrymen", "Ugo Pike"] * 2


def test_a_two_digit_year_that_has_not_come(blank, bring, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.localdate", lambda *_: datetime.date(2026, 12, 1))
    bring("titles", "e1", "In 2027")
    assert reigns(blank)[-1] == ("Dex Marlin", "2027-03-14")


def test_one_name_saved_by_windows(blank, bring):
    bring("wrestlers", "f1")
    assert blank.names() == ["O’Neil"]


def test_a_terminal_lists_accented_names_and_takes_an_encoding(blank, capsys):
    call_command("import", "Blank", "wrestlers", case("f2"), "--dry-run")
    assert re.search("Windows-1252: El Ni–o; MŽrida.*--encoding", capsys.readouterr().err)
    call_command("import", "Blank", "wrestlers", case("f2"), "--encoding", "mac_roman")
    assert (blank.card("El Niño").hometown, capsys.readouterr().err) == ("Mérida", "")


def test_the_page_shows_accented_names_and_offers_other_encodings(blank, owner_client):
    file = SimpleUploadedFile("a.csv", case("f2").read_bytes())
    page = owner_client.post(blank.url("spreadsheet", "wrestlers"), {"file": file})
    assert "Windows: El Ni–o, MŽrida" in page.text
    tap(tap(page, "Mac: El Niño, Mérida"), "Import")
    assert blank.card("El Niño").hometown == "Mérida"


def test_a_web_table_inside_markdown(blank, bring):
    bring("titles", "g1")
    assert [reign.days for reign in blank.lineage("T").reigns] == [35, 70, ANY]


def test_one_night_in_two_files(blank, bring):
    bring("matches", "h1-one-night-part-1")
    bring("matches", "h1-one-night-part-2", "Add 2 matches")
    assert (blank.cash(), blank.champion("World")) == ({"Ida": 16, "Jon": 24}, "Vic Sorrel")
    for part in (1, 2):
        assert blank.bring("matches", case(f"h1-one-night-part-{part}").read_bytes()).entry is None


def test_a_log_goes_on_using_a_players_former_name(blank, bring):
    bring("matches", "h2-before")
    blank.edit("players", "Ida", name="Ida Marsh")
    bring("matches", "h2-after")
    nights = [make_report(blank.campaign, "standings", session=night).rows for night in Session.live.all()]
    assert [cash for night in nights for _, name, cash, *_ in night if name == "Ida Marsh"] == [9, 2, 5]


@pytest.mark.parametrize(
    ("kind", "table", "answer"),
    [
        ("titles", "Champion,Date\nRex,2001\nOx,1992\nKid,2003", "order-3=by-date"),
        ("titles", "Champion,Date\nOx,2002\nRex,2001", "order-3=bottom-up"),
        ("titles", "Champion,Date,Date lost\nRex,2001-01-11,2000-01-01", "row-2=skip"),
        ("titles", "Champion,Date\nRex,01/02/2001", "dates=month-first"),
        ("titles", "Champion,Reign\nRex,1981/84\nOx,1984-", "column:2=date"),
        ("titles", "Champion,Date\nRex,31/02/2001", "text-2=keep"),
        ("titles", "Champion,Date,Lost\nRex,2001,Ox\nOx,2002,Kid", "column:3=none"),
        ("titles", "Champion,Date,Dropped\nRex,2001-01-01,2001-03-01", "column:3=end"),
        ("titles", "Champion,Date,Location\nRex,2001,2001-03-01\nOx,2002,2002-03-01", "column:3=end"),
        ("titles", "Champion,Event,Date\nRex,Gala,2001-01-01\nOx,2001-01-06,", "text-3=keep"),
        ("titles", "Wrestler,Days\nRex,400\nOx,200\nKid,90\nDoc,3", "kind=titles"),
        ("titles", "Date,Winner,Foe\n2001,Rex,Ox\n2002,Kid,Doc\n2003,Doc,Rex\n2004,Ox,Kid", "kind=titles"),
        ("titles", "Champion\nRex Granite\nOx\nRex Granit", "name-4-champion=same"),
        ("titles", "Champion\nRex Granite - World\nOx\nRex Granite (hurt)", "name-2-champion=same"),
        ("titles", "Champion,Date\nRex,2001\n?,2002", "champion-3=gap"),
        ("titles", "<table><tr><th>Champion<tr><td>Rex</table><table><tr><th>Holder<tr><td>Ox", "table=2"),
        (
            "titles",
            "Champion,Event,Place,Notes\nRex,Gala,Erie,Pin\nOx,Akron,Forfeit\nKid,Fair,Lima,Pin",
            "row-3=no-event",
        ),
        ("titles", "Pos,Name,From,To,Days\n1,Rex,1993,1994,412\n2,Ox,1991,1991,200", "kind=titles"),
        ("titles", "Date,Champion,Result\n2001,Rex,Won\n2002,Rex,Retained\n2003,Ox,Won", "row-3=skip"),
        ("titles", "Champion,Reign\nRex,2\nOx,1\nRex,1", "order-2=bottom-up"),
        ("titles", "Champion\nThe Miners Al & Bo\nOx\nThe Miners", "name-2-champion=same"),
        ("wrestlers", "Our roster\nRex\nOx", "header=yes"),
        ("wrestlers", "name,hometown,height\nRex,Memphis, TN,\nOx,Erie,188", "row-2=join-2"),
        ("wrestlers", "name,hometown\n12,Rex\n13,Ox", "column:1=none"),
        ("matches", f"{LOG},notes\n2026-03-14,Rex,Ox,Ana,Bo,Went to a draw", "result-2=draw"),
        ("matches", f"{LOG},Finish\n2026-03-14,Rex,Ox,Ana,Bo,Double count-out", "result-2=draw"),
        ("matches", f"{LOG}\n2026-03-14,Rex,Ox,Ana,Bo\n,Ox,Rex,Bo.,Ana", "name-3-winner_player=same"),
        ("matches", f"{LOG},W/L\n2026-03-14,Rex,Ox,Ana,Bo,L", "result-2=loss"),
        ("matches", f"{LOG},Type\n2026-03-14,Rex,Ox,Ana,Bo,Non-title", "belts-2=no"),
        (
            "matches",
            f"{LOG},#\n" + "".join(f"2026-03-14,Rex,Ox,Ana,Bo,{n}\n" for n in "321"),
            "order=bottom-up",
        ),
        ("matches", LOG + "".join(f"\n2026-03-14 2{n}:00,Rex,Ox,Ana,Bo" for n in "210"), "order=bottom-up"),
        ("matches", LOG + "".join(f"\n202{n}-03-14,Rex,Ox,Ana,Bo" for n in "656"), "order=top-down"),
        (
            "matches",
            f"{LOG}\n2026-03-14,Rex,Ox,Ida,Bo\n2026-03-21,Rex,Ox,Ida M,Bo",
            "name-3-winner_player=same",
        ),
    ],
)
def test_other_doubts_of_these_kinds_are_asked_about(blank, kind, table, answer):
    [(_, answers)] = blank.asked(kind, table, title="T" * (kind == "titles"))
    assert answer in answers


@pytest.mark.parametrize(
    ("kind", "table"),
    [
        ("titles", "Champion\nEl Toro\nEl Toro Jr.\nEl Toro II\nEl Toro and Ox\nEl Toro / Kid"),
        ("titles", "Champion\nMasked Man A\nMasked Man B\nKane\nKate"),
        ("titles", "Champion,Reign\nKing,1\nKing Cobra,1"),
        ("titles", "Champion,Year,Date\nRex,1991,1991-05-02\nOx,1992,1992-01-01"),
        ("titles", "Champion,Date,Days\nRex,2001-01-01,11\nOx,2001-01-11,11\nKid,2001-01-21,"),
        (
            "titles",
            "Champion,Event,Place,Notes\nRex,Big Gala,Erie,Won it.\nOx,Mud Bowl,Akron\nKid,Fall Fair,Lima,Too.",
        ),
        ("territories", 'name,cities\nLoop,"Akron, Toledo"'),
        ("matches", f"{LOG},Finish\n2026-03-14,Kid,Kid Comet,Mark,Mary,Tie-break"),
        ("matches", f"{LOG}\n2026-03-21,Rex,Ox,Ana,Bo\n2026-03-14,Ox,Rex,Bo,Ana"),
    ],
)
def test_what_only_resembles_a_doubt_is_not(blank, kind, table):
    assert blank.bring(kind, table, title="T" * (kind == "titles")).entry


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--cell", "9:height=2"], "no row 9"),
        (["--cell", "height=2"], "ROW:FIELD=VALUE"),
        (["--answer", "yes"], "QUESTION=ANSWER"),
        (["--encoding", "runes"], "no encoding called runes"),
        (["--encoding", "utf-8"], "not text in utf-8"),
        ([case("f1"), "--answer", "row-2=skip"], "one file"),
    ],
)
def test_a_flag_that_cannot_be_followed_is_refused(blank, capsys, flags, said):
    with pytest.raises(SystemExit):
        call_command("import", "Blank", "wrestlers", case("f2"), *flags)
    assert said in capsys.readouterr().err


@pytest.mark.parametrize(
    "table",
    [
        "Champion,Date\nRex,1981/84\nOx,1984-",
        "Champion,Date\nRex,1981-84\nOx,1984\nSource: our notebook,",
        "# Belt\n<div>\n  <table><tr><th>Champion<th>Date<tr><td>Rex<td>1981<tr><td>Ox<td>1984</table>",
    ],
)
def test_other_ways_to_write_one_history(blank, table):
    assert blank.history(table) == [("Rex", "1981", None), ("Ox", "1984", None)]


def test_a_terminal_puts_a_cell_right_and_leaves_a_row_out(blank):
    flags = ["--cell", "4:Date won=14-Apr-26", "--answer", "row-2=skip"]
    call_command("import", "Blank", "titles", case("e1"), "--title", "T", *flags)
    assert reigns(blank) == [("Ugo Pike", "2026-03-14"), ("Dex Marlin", "2026-04-14")]
