from unittest.mock import ANY

import pytest
from django.core.management import call_command

from league.refusal import Refusal


def test_the_usual_headings_need_no_help(blank, awkward):
    assert blank.history(awkward("d2")) == [
        ("Flint Harrow", "1991-05-02", 40),
        ("Dex Marlin", "1991-06-11", ANY),
    ]
    assert blank.lineage("T").current.event_name == "June Jam"
    blank.bring("wrestlers", awkward("d5"))
    assert blank.card("Flint Harrow").hometown == "Akron, Ohio"


@pytest.mark.parametrize("case", ["d3", "d4"])
def test_the_column_of_names_is_found(blank, awkward, case):
    blank.bring("wrestlers", awkward(case))
    assert blank.exported("wrestlers") == ["Dex Marlin,,,,,,,", "Flint Harrow,,,,,,,"]


def test_a_gimmick_beside_a_name_is_a_persona(blank):
    blank.bring("wrestlers", "Gimmick,Name\nPirate,Rex")
    assert blank.exported("wrestlers") == ["Rex,,,,,,Pirate,"]


def test_a_choice_outranks_a_heading_and_can_leave_a_column_out(blank, tmp_path, capsys):
    (file := tmp_path / "a.csv").write_text("Ours\nName,Guy,Turf,Height\nAl Roe,Rex,Erie,tall")
    choices = ["--column", "guy=name", "--column", "3=Billed from", "--column", "Height=none"]
    call_command("import", "Blank", "wrestlers", file, *choices, "--dry-run")
    assert "Would import 1 wrestler: 1 new" in capsys.readouterr().out
    assert blank.names() == []
    call_command("import", "Blank", "wrestlers", file, *choices)
    assert blank.exported("wrestlers") == ["Rex,Erie,,,,,,"]


def test_columns_chosen_by_number_need_no_header(blank):
    answers = {"column:2": "champion", "column:1": "date"}
    assert blank.history("1990,Rex\n1991,Ox", answers=answers) == [
        ("Rex", "1990", None),
        ("Ox", "1991", None),
    ]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("name", "Write HEADING=FIELD"),
        ("Guy=nome", "no field called “nome”"),
        ("Gal=name", "no column “Gal”"),
        ("9=name", "no column"),
        ("Turf=hometown", "no column is headed “name”"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_refused(blank, tmp_path, capsys, choice, cause):
    (file := tmp_path / "a.csv").write_text("Guy,Turf\nRex,Erie")
    with pytest.raises(SystemExit):
        call_command("import", "Blank", "wrestlers", file, "--column", choice)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("kind", "table", "named"),
    [
        ("titles", "e1", "table of totals"),
        ("titles", "Wrestler,Reigns,Days\nRex,3,410\nOx,1,7", "table of totals"),
        ("titles", "Name,Title Reigns,Days\nRex,1,410\nOx,3,7", "table of totals"),
        ("titles", "Name,W,L\nRex,3,1\nOx,1,3", "table of totals"),
        ("titles", "Name,Won,Lost\nRex,3,1\nOx,1,3", "table of totals"),
        ("titles", "Name,Reigns,Total days,Date won\nRex,3,410,1991\nOx,1,7,1992", "table of totals"),
        ("titles", "Date,Wrestler,Opponent,Result\n2001,Rex,Ox,W\n2001,Kid,Doc,L", "log of match"),
        ("titles", "Date,Winner\n" + "".join(f"2001-01-01,{name}\n" for name in "ABCD"), "log of match"),
        ("titles", "{{Reign\n|champion = [[Rex]]\n|days = 4\n}}", "wiki page’s source"),
        ("titles", '{| class="wikitable"\n! Champion !! Date\n|-\n| Rex || 1991\n|}', "wiki page’s source"),
        ("wrestlers", "Wrestler,Reign,Date,Days,Location\nRex,1,1991,4,Erie", "title history"),
        ("titles", "e2", "log of match results.*import it as matches"),
        ("events", "e2", "log of match results"),
        ("wrestlers", "e2", "log of match results"),
        ("titles", "Date,Wrestler 1,Wrestler 2,Winner\n2001,Rex,Ox,Rex\n2001,Kid,Doc,Doc", "log of match"),
        ("titles", "Date,Match\n2001,Rex def. Ox\n2001,Kid vs. Doc", "log of match"),
        ("wrestlers", "c1", "title history"),
        ("titles", "f1", "another app’s play log"),
        ("titles", "Date,Game,Players,Winner\n2026-03-14,Ring Game,Ana; Bo,Ana", "another app’s play log"),
        ("wrestlers", "g2", "score sheet"),
        ("wrestlers", '[{"name": "Rex"}]', "JSON"),
    ],
)
def test_the_wrong_kind_of_file_is_named_for_what_it_is(blank, awkward, kind, table, named):
    with pytest.raises(Refusal, match=f"(This is|this looks like) .*{named}"):
        blank.bring(kind, awkward(table) if len(table) == 2 else table)


def test_a_history_may_name_whom_each_champion_beat(blank):
    table = "Date,Winner,Loser\n2001,Rex,Doc\n2002,Ox,Rex\n2003,Kid,Ox"
    assert [name for name, *_ in blank.history(table)] == ["Rex", "Ox", "Kid"]


@pytest.mark.parametrize(
    ("table", "champions"),
    [
        ("Champion,Total days\nRex,40\nOx,20\nRex,10", ["Rex", "Ox", "Rex"]),
        ("Date,Winner,Defeated\n2001,Rex,Doc\n2002,Vacant,\n2003,Ox,Kid", ["Rex", "", "Ox"]),
        ("Champion,Date,Date lost\nRex,2001,2002\nOx,2002,9999-12-31", ["Rex", "Ox"]),
    ],
)
def test_a_history_with_odd_columns_keeps_its_champions(blank, table, champions):
    assert [name for name, *_ in blank.history(table)] == champions


def test_won_at_heads_events_or_dates(blank):
    table = "champion,won_at,lost_at\nRex,1991-05-02 00:00:00,1991-06-11 00:00:00"
    [(_, answers)] = blank.asked("titles", table, title="T")
    assert "column:2=date" in answers
    assert blank.history(table, answers={"column:2": "date"})[0] == ("Rex", "1991-05-02", 40)
    blank.history("Champion,Won at\nRex,Gala")
    assert blank.lineage("T").current.event_name == "Gala"


@pytest.mark.parametrize(
    ("table", "flag"), [("champion\nRex", "--title"), ("Guy,Turf\nRex,Erie", "--column")]
)
def test_only_the_terminal_speaks_of_flags(blank, tmp_path, capsys, table, flag):
    with pytest.raises(Refusal) as refused:
        blank.bring("titles", table)
    assert "--" not in str(refused.value)
    (file := tmp_path / "a.csv").write_text(table)
    with pytest.raises(SystemExit):
        call_command("import", "Blank", "titles", file)
    assert flag in capsys.readouterr().err


def test_a_new_choice_takes_its_field_from_the_column_that_had_it(blank):
    table = "Name,Guy,Notes,Aside\nAl Roe,Rex,Won.,Left."
    answers = {"column:1": "champion", "column:2": "champion", "column:4": "notes"}
    assert blank.history(table, answers=answers) == [("Rex", "", None)]
    assert blank.lineage("T").current.note == "Won.; Left."


def test_an_events_winner_and_loser_are_dice(blank):
    blank.bring("events", "Event,Winner,Loser\nFair,3 dice,1 die")
    assert blank.exported("events") == ["Fair,,,3,1,,2"]


def test_whoever_names_the_champions_column_is_not_asked_about_the_table(blank, awkward):
    assert len(blank.history(awkward("e1"), answers={"column:Wrestler": "champion"})) == 3


@pytest.mark.parametrize(
    ("answer", "cities"), [("joined", ["Portland, Oregon"]), ("split", ["Portland", "Oregon"])]
)
def test_a_city_and_its_state_could_be_two_cities(blank, awkward, answer, cities):
    [(text, answers)] = blank.asked("territories", awkward("i1"))
    assert text.startswith("Row 2, cities") and answers == ["cities-2=joined", "cities-2=split"]
    blank.bring("territories", awkward("i1"), answers={"cities-2": answer})
    assert blank.card("Rain Belt").cities == cities
