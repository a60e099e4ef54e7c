import datetime

import pytest
from django.utils import timezone

from league.journal.queries.invariants import campaign_problems
from league.refusal import Refusal

AS_ON_WIKIPEDIA = """\
#,Wrestlers,Reign,Date won,"Days
held",Successful defenses,Place:,Notes
The early years,The early years,The early years,The early years,,,,
1,Rex,1,2000,N/A,—,N/A,Awarded the belt.
2,Gorgeous Gus[1],1,"January 26, 2001[a]",393,2,"Wilson, NC",
3,Rex (2),2,"February 23, 2002",<1,0,,
—,Vacated,—,"February 23, 2002",—,,,Injury
4,Gorgeous Gus,2,"March 1, 2002",5,,,
—,Stripped,—,"March 11, 2002",,,,
5,Ox†,1,"April 1, 2002","1,641+",3,,
"""


def history(group, *rows, header="champion;date", **answers):
    outcome = group.bring("titles", "\n".join([header, *rows]), title="World", answers=answers)
    return group.lineage("World").reigns, outcome.warnings


def test_a_table_as_wikipedia_prints_it_becomes_the_lineage(cast):
    outcome = cast.bring("titles", AS_ON_WIKIPEDIA, title="world")
    reigns = cast.lineage("World").reigns
    assert [(r.number, r.ring_name, r.own_number, r.days) for r in reigns] == [
        (1, "Rex", 1, None),
        (2, "Gorgeous Gus", 1, 393),
        (3, "Rex", 2, 0),
        (None, "", None, 6),
        (4, "Gorgeous Gus", 2, 5),
        (None, "", None, 21),
        (5, "Ox", 1, (timezone.localdate() - datetime.date(2002, 4, 1)).days),
    ]
    assert (reigns[0].date_text, reigns[0].city, reigns[1].city) == ("2000", "", "Wilson, NC")
    assert outcome.summary == "Imported the history of the World title: 5 reigns, 2 vacancies, 1 new wrestler"
    assert outcome.warnings == [
        "Row 2, “The early years”, is a remark, and was not read.",
        "Row 7, days “5”: the dates give Gorgeous Gus 10 days. The file’s figure is kept.",
    ]


def test_the_plus_of_an_exponent_does_not_mark_a_running_reign(blank):
    reigns, _ = history(blank, "Rex;1.2E+03", "Ox;5+", header="champion;days")
    assert [reign.days for reign in reigns] == [1200, None]


def test_a_last_reign_with_fixed_days_keeps_them_and_is_pointed_out(cast):
    reigns, [warning] = history(cast, "Rex;2002-04-01;30", header="champion;date;days")
    assert reigns[0].days == 30
    assert "write 30+ instead" in warning


@pytest.mark.parametrize(
    "header",
    [
        "No.;Champion;Championship change;;Reign statistics;;Notes\n;;Date;Event;Reign;Days;",
        "No.;Champion;Championship change;Reign statistics;Notes\nDate;Event;Reign;Days",
    ],
)
def test_a_header_in_two_tiers_is_read_as_one(blank, header):
    (reign, _), warnings = history(blank, "1;Rex;2001-02-03;Gala;1;9;First", "2;Ox;2001-02-12", header=header)
    assert (reign.date.year, reign.event_name, reign.days, reign.note) == (2001, "Gala", 9, "First")
    assert warnings == []


def test_gaps_and_vacancies_do_not_become_wrestlers(blank):
    rows = ["Rex;May 1, 2001 (aired May 9);", "Title history is unrecorded;;", "—;2002;He left, vacating it"]
    reigns, warnings = history(blank, *rows, "Stripped-Down Sam;2003;", header="name;date;notes")
    assert [reign.ring_name for reign in reigns] == ["Rex", "", "Stripped-Down Sam"]
    assert (reigns[0].date.day, len(warnings)) == (1, 1)


def test_headings_and_totals_do_not_become_champions(blank):
    rows = ["1;Rex;2001;", ";The Tin Years;;", "2;Ox;2002;", "†;Kid;2003;", "3;Unknown;2004;", ";Total;;99"]
    answers = {"row-3": "skip", "champion-6": "wrestler"}
    reigns, warnings = history(blank, *rows, header="No.;Champion;Date;Days", **answers)
    assert [reign.ring_name for reign in reigns] == ["Rex", "Ox", "Kid", "Unknown"]
    for words in ("Row 7, “Total, 99”, is a total", "listed but not counted"):
        assert sum(words in warning for warning in warnings) == 1
    reigns, _ = history(blank, "Rex;2001", "Tin Wrestling Alliance (TWA);", "Mr. Wrestling;", row="skip")
    assert [reign.ring_name for reign in reigns] == ["Rex", "Mr. Wrestling"]


def test_a_web_tables_sort_keys_and_a_spreadsheets_day_numbers_are_read(blank):
    rows = ["Granite, RexRex Granite[1];31850;7002393000000000000393", "Bellamy, Ox;;"]
    (rex, ox), _ = history(blank, *rows, header="champion;date;days")
    assert (rex.ring_name, str(rex.date), rex.days, ox.ring_name) == (
        "Rex Granite",
        "1987-03-14",
        393,
        "Bellamy, Ox",
    )


def test_a_markdown_table_that_names_each_belt_once(cast):
    table = "| Title | Champion |\n|---|:---|\n| World | Rex |\n| | Ox |\n| TV Championship | Kid |"
    cast.bring("titles", table, answers={"name-5-title": "same"})
    assert [reign.ring_name for reign in cast.lineage("World").reigns] == ["Rex", "Ox"]
    assert cast.champion("TV") == "Kid"


def test_a_history_that_takes_away_a_played_win_says_so(cast):
    cast.start("Ana", "Bo")
    cast.draft(Ana=["Rex"], Bo=["Ox"])
    cast.next_round()
    cast.match("Rex", "Ox", stakes=["World"])
    assert history(cast, "Ox;2001")[1] == []
    outcome = cast.bring("titles", "champion;date\nKid;2001", title="World")
    assert [reign.ring_name for reign in cast.lineage("World").reigns] == ["Kid"]
    assert "The World title: Gone: Rex’s reign from 14 March 2026 (session 1)." in outcome.account.lines()


def test_play_continues_the_imported_lineage(cast):
    cast.bring("titles", AS_ON_WIKIPEDIA, title="World")
    cast.usual_night().match("Ox", "Kid")
    cast.match("Rex", "Ox")
    *_, ox, rex = cast.lineage("World").reigns
    assert (ox.defences, rex.number, rex.own_number) == (4, 6, 3)


def test_importing_again_replaces_the_history_until_undone(cast):
    history(cast, "Rex;2001", "Ox;2002")
    entry = cast.bring("titles", "belt,name\nWorld,Kid\nHardcore,Doc").entry
    assert [reign.ring_name for reign in cast.lineage("World").reigns] == ["Kid"]
    assert cast.champion("Hardcore") == "Doc"
    cast.undo(entry)
    assert [reign.ring_name for reign in cast.lineage("World").reigns] == ["Rex", "Ox"]
    cast.redo(entry)
    assert cast.champion("World") == "Kid"
    assert list(campaign_problems(cast.campaign)) == []


@pytest.mark.parametrize(
    ("written", "read"),
    [
        *(
            (form, "1987-03-14")
            for form in ("1987-03-14", "1987/3/14 00:00:00", "14/3/87", "3-14-1987", "14.03.1987")
        ),
        *(
            (form, "1987-03-14")
            for form in ("Sat, Mar. 14th, '87", "14-Mar-87", "14th of March 1987 [note 2]")
        ),
        *((form, "March 1987") for form in ("March 1987", "Mar-87", "1987-03", "3/1987", "March, 1987*")),
        ("1987.0", "1987"),
        ("000000001987-03-14-0000March 14, 1987", "1987-03-14"),
        ("5/5/05", "2005-05-05"),
        ("1 Sept 68", "1968-09-01"),
        ("N/A", ""),
    ],
)
def test_dates_are_read_as_people_write_them(blank, written, read):
    (reign,), warnings = history(blank, f"Rex;{written}")
    assert (str(reign.date or reign.date_text), warnings) == (read, [])


@pytest.mark.parametrize(
    "written", ["Summer of 1987", "31/02/1987", "March 14", "March or April 1987", "c. 1987"]
)
def test_a_date_that_cannot_be_read_is_kept_as_text(blank, written):
    (reign,), (warning,) = history(blank, f"Rex;{written}", text="keep")
    assert (reign.date, reign.date_text) == (None, written)
    assert warning.startswith(f"Row 2, date “{written}”")


def test_a_workbooks_own_dates_are_read(blank, xlsx):
    blank.bring(
        "titles", xlsx(Sheet=[["Belt", "Name", "Date"], ["World", "Rex", datetime.datetime(1999, 1, 2, 20)]])
    )
    assert blank.lineage("World").reigns[0].date == datetime.date(1999, 1, 2)


def test_one_clear_date_settles_day_and_month_for_the_file(blank):
    assert history(blank, "Rex;01/02/2020", "Ox;13/02/2020")[0][0].date.month == 2
    assert history(blank, "Rex;01/02/2020", "Ox;02/13/2020")[0][0].date.month == 1
    with pytest.raises(Refusal, match=r"Row 2, date “01/02/2020”: .*either way round"):
        history(blank, "Rex;01/02/2020", "Ox;2020-02-13")
    with pytest.raises(Refusal, match=r"Row 3, date “02/14/2020”: .* row 2"):
        history(blank, "Rex;13/02/2020", "Ox;02/14/2020")


@pytest.mark.parametrize(
    ("written", "answer", "read"),
    [
        (["24-03-14"], "year-first", ["2024-03-14"]),
        (["24-03-14"], "day-first", ["2014-03-24"]),
        (["24/03/14"], "year-first", ["2024-03-14"]),
        (["14.03.26"], "day-first", ["2026-03-14"]),
        (["21/01/01", "22/06/01"], "year-first", ["2021-01-01", "2022-06-01"]),
        (["24/03/14", "24/03/21"], "year-first", ["2024-03-14", "2024-03-21"]),
        (["99-12-31", "00-01-05"], "year-first", ["1999-12-31", "2000-01-05"]),
    ],
)
def test_a_year_that_could_come_first_is_asked_about(blank, written, answer, read):
    table = f"champion,date\nRex,{written[0]}" + "".join(f"\nOx,{date}" for date in written[1:])
    [(_, answers)] = blank.asked("titles", table, title="T")
    assert f"dates={answer}" in answers
    assert [date for _, date, _ in blank.history(table, answers={"dates": answer})] == read


def test_a_date_that_cannot_be_year_first_settles_that_for_the_file(blank):
    assert str(history(blank, "Rex;24-03-99", "Ox;24-03-14")[0][1].date) == "2014-03-24"


def test_a_history_kept_newest_first_is_turned_round(blank):
    reigns, _ = history(blank, "Kid;2003", "Ox;2002", "Rex;2001")
    assert [reign.ring_name for reign in reigns] == ["Rex", "Ox", "Kid"]


def test_a_published_reign_number_that_disagrees_suggests_a_merge(blank):
    _, (warning,) = history(blank, "Rex;1", "King;2", header="Wrestler:;Times:")
    assert "first reign listed for King" in warning


def test_a_reign_keeps_the_former_name_it_was_won_under(cast):
    cast.edit("wrestlers", "Rex", name="King")
    reigns, _ = history(cast, "Rex;2001", "Ox;2002", "King;2003")
    assert [(reign.ring_name, reign.own_number) for reign in reigns[::2]] == [("Rex", 1), ("King", 2)]


def test_a_reign_needs_a_champion_and_a_belt(blank):
    with pytest.raises(Refusal, match="Row 3, champion: a name is needed"):
        history(blank, "Rex;2001", ";2002")
    with pytest.raises(Refusal, match="Row 2, title: which belt"):
        blank.bring("titles", "champion\nRex")
