import datetime
from unittest.mock import ANY

import pytest
from django.utils import timezone

from league.score_sheets.files import import_sheet
from league.spreadsheets.export import export_text


def test_an_end_date_leaves_the_belt_vacant_until_the_next_reign(blank, awkward):
    assert blank.history(awkward("d1")) == [
        ("Flint Harrow", "1991-05-02", 30),
        ("", "1991-06-01", 92),
        ("Dex Marlin", "1991-09-01", 30),
        ("", "1991-10-01", ANY),
    ]
    assert (blank.champion("T"), blank.outcome.warnings) == (None, [])
    assert blank.bring("titles", export_text(blank.campaign, "titles")).entry is None


@pytest.mark.parametrize(
    ("rows", "reigns"),
    [
        ("Rex,2001-01-01,2001-01-11\nOx,2001-01-11,present", [("Rex", 10), ("Ox", ANY)]),
        ("Rex,2001-01-01,2001-01-11\nVacant,,\nOx,2001-01-31,", [("Rex", 10), ("", 20), ("Ox", ANY)]),
        ("Rex,2001-01-01,2001-01-11\nOx,2001,", [("Rex", 10), ("Ox", None)]),
        ("Rex,01/02/2001,13/02/2001", [("Rex", 12), ("", ANY)]),
        ("Rex,2001-01-01 – 2001-01-11,", [("Rex", 10), ("", ANY)]),
        ("Ox,2001-01-11,\nRex,2001-01-01,2001-01-11", [("Rex", 10), ("Ox", ANY)]),
        ("Rex,1984–86,\nOx,1986–,", [("Rex", None), ("Ox", None)]),
    ],
)
def test_end_dates_as_people_write_them(blank, rows, reigns):
    assert [(name, days) for name, _, days in blank.history(f"Champion,From,To\n{rows}")] == reigns


def test_reigns_that_really_overlap_keep_their_own_days(blank):
    table = "Champion,From,To\nRex,2001-01-01,2001-01-21\nOx,2001-01-11,"
    assert [days for *_, days in blank.history(table, answers={"overlap": "keep"})] == [20, ANY]


def test_a_total_with_an_unknown_part_is_not_given_as_whole(blank, awkward, owner_client):
    blank.history(awkward("c1"))
    assert blank.report("champions") == [
        ("Flint Harrow", 2, None, None),
        ("Ugo Pike", 1, 31, None),
        ("Dex Marlin", 2, None, None),
    ]
    assert ">40+<" in owner_client.get(blank.url("title", blank.belt("T").id)).text


@pytest.mark.parametrize(
    "table",
    [
        "Champion\tDate\tNotes\nRex\t2001-01-01\t\nTitle history is unrecorded\nOx\t2005-01-01\t\nKid\t2005-01-03\t",
        "<tr><th>#<th>Champion<th>Date<tr><td>3<td>Kid<td>2005-01-03<tr><td>2<td>Ox<td>2005-01-01"
        "<tr><td colspan=3>Championship history is unrecorded until 2005.<tr><td>1<td>Rex<td>2001-01-01",
    ],
)
def test_no_days_are_counted_across_a_gap_in_the_history(blank, table):
    assert [(name, days) for name, _, days in blank.history(table)] == [
        ("Rex", None),
        ("Ox", 2),
        ("Kid", ANY),
    ]
    assert blank.bring("titles", export_text(blank.campaign, "titles")).entry is None


def test_defences_made_in_play_add_to_an_unknown_number(cast, owner_client):
    cast.bring("titles", "champion,defences\nRex,3\nOx,", title="World")
    cast.usual_night().match("Ox", "Kid")
    assert {name: defences for name, *_, defences in cast.report("champions") if name in ("Rex", "Ox")} == {
        "Rex": 3,
        "Ox": None,
    }
    assert ">1+<" in owner_client.get(cast.url("card", cast.card("Ox").id)).text
    assert "1+ defences" in owner_client.get(cast.url("titles")).text


def test_an_unnumbered_reign_is_listed_but_not_counted(blank, awkward):
    blank.history(awkward("h1"))
    assert [row[:3] for row in blank.report("titles")] == [
        (1, "Flint Harrow", 1),
        (None, "Dex Marlin", None),
        (None, "Flint Harrow", None),
        (2, "Ugo Pike", 1),
    ]
    assert [row[:3] for row in blank.report("champions")] == [("Ugo Pike", 1, ANY), ("Flint Harrow", 1, 60)]
    assert all("listed but not counted" in warning for warning in blank.outcome.warnings)
    assert blank.bring("titles", export_text(blank.campaign, "titles")).entry is None


def test_pages_show_a_champion_whose_reign_is_unnumbered(blank, owner_client):
    blank.history("No.,Champion\n1,Rex\n†,Ox")
    for page in (blank.url("titles"), blank.url("home"), blank.url("card", blank.card("Ox").id)):
        assert "Unnumbered reign" in owner_client.get(page).text


def test_no_reign_runs_past_today_because_of_a_mistyped_year(blank, awkward):
    blank.bring("wrestlers", awkward("cards"))
    import_sheet(blank.stamp(), awkward("g2"))
    assert "has not come yet" in import_sheet(blank.stamp(), awkward("g3")).warnings[0]
    so_far = (timezone.localdate() - datetime.date(2026, 7, 11)).days
    assert [reign.days for reign in blank.lineage("World").reigns] == [so_far, 0]
