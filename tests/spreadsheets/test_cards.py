import csv
import io

import pytest

from league.campaigns.actions import create_campaign
from league.cards.queries.decks import WRESTLERS
from league.cards.starter import add_starter_set
from league.corrections.actions.merging import merge
from league.journal.queries.invariants import campaign_problems
from league.models import Entry
from league.refusal import Refusal
from league.spreadsheets.columns import KINDS
from league.spreadsheets.csv_text import csv_text
from league.spreadsheets.export import export_text, template_text
from league.spreadsheets.importing import import_file
from tests.cast import Group


def test_a_blank_cell_clears_a_field_and_a_missing_column_leaves_it(cast):
    outcome = cast.bring("wrestlers", "name,hometown\n  REX ,\nNew Kid,Leeds\nOx,Tulsa")
    rex = cast.card("Rex")
    assert (rex.hometown, rex.skills) == ("", ["Power", "Technical"])
    assert outcome.summary == "Imported 3 wrestlers: 1 new, 1 changed and 1 unchanged"
    assert outcome.lines == [
        "Changed: Rex (hometown from “Memphis, TN” to blank)",
        "New: New Kid (hometown “Leeds”)",
    ]


def test_an_import_is_one_journal_entry_to_undo_and_redo(cast):
    before = cast.exported("wrestlers")
    entry = cast.bring("wrestlers", "name,skills\nRex,Speed\nNew Kid,Power").entry
    after = cast.exported("wrestlers")
    cast.undo(entry)
    assert cast.exported("wrestlers") == before != after
    cast.redo(entry)
    assert cast.exported("wrestlers") == after
    assert list(campaign_problems(cast.campaign)) == []


def test_a_dry_run_and_an_unchanged_file_leave_no_entry(cast):
    entries = Entry.objects.count()
    assert cast.bring("plots", "name\nHeist", dry_run=True).lines == ["New: Heist"]
    assert cast.bring("plots", "name\nFine").summary.startswith("Nothing to change")
    assert Entry.objects.count() == entries


@pytest.mark.parametrize(
    ("cell", "cities"),
    [
        ("Memphis, TN", ["Memphis, TN"]),
        ("Portland, OR, Portland, ME, Leeds", ["Portland, OR", "Portland, ME", "Leeds"]),
        ("Paris, France; Leeds", ["Paris, France", "Leeds"]),
        ("Leeds | Tulsa/Omaha\nTampa", ["Leeds", "Tulsa", "Omaha", "Tampa"]),
        ("Tokyo, Japan, Leeds", ["Tokyo, Japan", "Leeds"]),
    ],
)
def test_cities_are_split_where_a_reader_would_split_them(blank, cell, cities):
    blank.bring("wrestlers", 'name,hometown\nKid,"Tokyo, Japan"')
    blank.bring("territories", f'name,cities\nLoop,"{cell}"')
    assert blank.card("Loop").cities == cities


def test_skills_may_be_spread_over_numbered_columns(blank):
    blank.bring("events", 'name,Skill 1,Skill 2,Payout\nFair,"Power, Speed",Flying,3 / 1')
    assert (blank.card("Fair").skills, blank.card("Fair").payout) == (["Power", "Speed", "Flying"], "3/1")


def test_former_and_merged_names_are_matched(cast):
    cast.edit("wrestlers", "Rex", name="King Rex")
    ox, kid = (WRESTLERS.find(cast.campaign, name) for name in ("Ox", "Kid"))
    merge(cast.stamp(), duplicate=kid, into=ox)
    outcome = cast.bring("wrestlers", "name,weight\nRex,1\nKid,2")
    assert (cast.card("King Rex").weight, cast.card("Ox").weight) == ("1", "2")
    assert "read as King Rex" in outcome.warnings[0]


def test_a_near_duplicate_with_other_details_is_added_with_a_warning(blank):
    outcome = blank.bring(
        "wrestlers", "name,from\nJoey Silva,Erie\nJoey Silvia,Lima\nInvader I,\nInvader II,"
    )
    assert outcome.warnings == [
        "Row 3, name “Joey Silvia”: this is new, but very like Joey Silva. Check the spelling."
    ]


@pytest.mark.parametrize("headings", [("FACES", "HEELS"), ("FACES", "**Heels**"), ("NORTH,", "Down south:,")])
def test_a_section_of_a_roster_is_asked_about(blank, headings):
    roster = "name,hometown\n{}\nRex,Erie\nKid\nDoc,Lima\n{}\nOx,Akron".format(*headings)
    assert [answers[-1] for _, answers in blank.asked("wrestlers", roster)] == ["row-2=skip", "row-6=skip"]
    blank.bring("wrestlers", roster, answers={"row": "skip"})
    assert blank.names() == ["Doc", "Kid", "Ox", "Rex"]


@pytest.mark.parametrize(
    ("rows", "asked"),
    [
        ("Good Guys\nRex,Erie\nBad Guys\nOx,Akron", [2, 4]),
        ("Faces\nRex,Erie\nThe Rest\nOx,Akron", [2, 4]),
        ("Rex,Erie\n\nBad Guys\nOx,Akron", [4]),
    ],
)
def test_a_heading_is_known_by_where_it_stands(blank, rows, asked):
    roster = f"name,hometown\n{rows}"
    skips = [answers[-1] for _, answers in blank.asked("wrestlers", roster)]
    assert skips == [f"row-{number}=skip" for number in asked]
    blank.bring("wrestlers", roster, answers={"row": "skip"})
    assert blank.names() == ["Ox", "Rex"]


def test_a_name_in_capitals_may_be_a_card(blank):
    blank.bring("wrestlers", "name,hometown\nKID\nREX,Erie")
    roster = "name,hometown\nZED\nOx,Akron"
    blank.bring("wrestlers", roster, answers={"row-2": "keep"})
    assert blank.names() == ["KID", "Ox", "REX", "ZED"]
    assert blank.bring("wrestlers", roster).entry is None


def test_a_card_cannot_break_the_rest_of_the_catalogue(cast):
    cast.stick("Chair", "Rex")
    with pytest.raises(Refusal, match=r"Row 2, kind “venue”: Chair is on a card"):
        cast.bring("stickers", "name,kind\nChair,venue")
    with pytest.raises(Refusal, match="already a territory"):
        cast.bring("wrestlers", "name\nDelta")


def test_formulas_are_exported_as_text_and_numbers_as_numbers():
    (row,) = csv.reader(io.StringIO(csv_text([["=1+1", "+x", "-x", "@x", "\t=x", "'=x", "'Tis", -3, None]])))
    assert row == ["'=1+1", "'+x", "'-x", "'@x", "'\t'=x", "''=x", "'Tis", "-3", ""]


def test_an_export_imports_back_unchanged(blank):
    add_starter_set(blank.stamp())
    for name in ("=cmd|' /C calc'!A0", "'-1", '<b>"Hi"</b>; 😀', "مصارع", "1984", "#N/A", "name"):
        blank.add("wrestlers", name, ability=f"{name}\n+2, twice", skills=["@home"])
        blank.add("territories", f"{name}!", cities=["Paris, France"], spaces=0)
    blank.edit("plots", "Bake Sale", retired=True)
    blank.bring("titles", template_text("titles"))
    other = Group(create_campaign(name="Other"))
    for kind in KINDS:
        text = export_text(blank.campaign, kind)
        import_file(other.stamp(), kind, text.encode())
        assert export_text(other.campaign, kind) == text
        assert blank.bring(kind, text).lines == []


@pytest.mark.parametrize("kind", KINDS)
def test_each_template_imports_without_a_warning(blank, kind):
    outcome = blank.bring(kind, template_text(kind))
    assert outcome.entry and outcome.warnings == []


@pytest.mark.parametrize("kind", ["wrestlers", "titles"])
def test_rows_are_written_in_batches(blank, kind, django_assert_max_num_queries):
    header = "name,height" if kind == "wrestlers" else "name,days,title"
    for value in (1, 2):
        rows = [f"Jobber {n},{value}" + ",World" * (kind == "titles") for n in range(300)]
        with django_assert_max_num_queries(45 if kind == "wrestlers" else 75):
            assert blank.bring(kind, "\n".join([header, *rows])).entry
