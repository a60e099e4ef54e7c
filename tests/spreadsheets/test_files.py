import datetime
import io
import random
import zipfile

import pytest
from django.db import transaction

from league.models import Entry
from league.refusal import Refusal
from league.spreadsheets.columns import KINDS
from league.spreadsheets.export import template_text

CLEAN = 'name,city,winner_dice\nFête,"Memphis, TN",3\nFair,Tulsa,2\n'
EXPECTED = ["Fair,Tulsa,,2,,,2", 'Fête,"Memphis, TN",,3,,,2']
SEMICOLONS = "name;city;winner_dice\nFête;Memphis, TN;3\nFair;Tulsa;2\n"
SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "sep line": "sep=;\r\n" + SEMICOLONS,
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "headers": '"Winner\ndice:", CITY , Name:\n3, "Memphis, TN" , Fête\n2,Tulsa,Fair',
    "title above": "Events,,\nOur box; spring\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "extra columns": CLEAN.replace("\n", ",,x\n"),
    "exponent": CLEAN.replace("3", "3.00E+00"),
    "total": CLEAN + "Total,,5",
    "fenced": f"```csv\n{CLEAN}```\n",
    "decimals": SEMICOLONS.replace("3", "3.0").replace("2", "2,00"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_gives_the_same_cards(blank, form):
    blank.bring("events", SAVED[form])
    assert blank.exported("events") == EXPECTED


def test_a_workbook_is_read_from_the_sheet_that_fits(blank, xlsx):
    rows = [["Ours"], [], [None, "Name", "City", "Winner dice"], [None, "Fête", "Memphis, TN", 3.0]]
    outcome = blank.bring("events", xlsx(Notes=[["Hello"]], Cards=[*rows, [None, "Fair", "Tulsa", 2]]))
    assert blank.exported("events") == EXPECTED
    assert "Only the sheet “Cards”" in outcome.warnings[0]


def test_whatever_is_not_read_gets_a_warning(blank):
    outcome = blank.bring("plots", "My plots\nname,text,art,\nFine,,x,y\nname,text,art,\n,,z,\nfine,,,")
    assert [warning.split()[:3] for warning in outcome.warnings] == [
        ["Row", "1,", "“My"],
        ["Row", "4,", "“name,"],
        ["Row", "5,", "“z”,"],
        ["The", "column", "“art”"],
        ["The", "column", "“Column"],
        ["Row", "6,", "name"],
    ]


def test_pasted_nicknames_keep_their_quotation_marks(blank):
    blank.bring("wrestlers", 'name\theight\n"Jungle" Jo\t6\'4"\n')
    assert blank.card('"Jungle" Jo').height == "6'4\""


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("name,payout\nA,3/1\nB,1-Mar", "Row 3, payout “1-Mar”: the spreadsheet turned this into a date"),
        ("name,payout\nB,03/01/2026", "Row 2, payout “03/01/2026”: the spreadsheet turned"),
        ("name,payout\nB,46082", "Row 2, payout “46082”: Write the winner’s dice"),
        ("name,payout,loser_dice\nB,3/1,2", "disagrees with loser_dice"),
        ("name,spaces\nB,2.5", "Row 2, spaces: “2.5” is not a whole number"),
        ("name,spaces\nB,21", "Row 2, spaces: “21”.* most it can be is 20"),
        ("name,city\n,Tulsa", "Row 2, name: A name is needed"),
        ("name,city\nB,Memphis, TN", "Row 2, “B, Memphis, TN”: this row is 1 cell longer"),
        ('name,city\nB,"Memphis\nC,Tulsa', 'Row 2, city “"Memphis”: a quotation mark is opened'),
        ('name,city,text\n"B,Memphis,\nC,Tulsa,6\'4"', "Row 2, .* quotation mark is opened"),
        ("name,city\nB,Leeds\nb,Tulsa", "Row 3, name “b”: row 2 is also B"),
        ("name,city,City\nB,Leeds,Tulsa", "two columns have this heading"),
        ("name,city\nB,#REF!", "a formula there has no result"),
        ("name\n" + "x" * 201, "Row 2.* 200 characters"),
        ("Rumble,Memphis", "no column is headed “name”"),
        ("\n \n", "empty"),
        ("name,city\nFair,Tul\0sa\nGala,Erie\n", "Line 2 holds a control character"),
        ("name,city\nИван Грозный,Москва\nМедведь,Казань\n".encode("cp1251"), "UTF-16 or Windows-1252"),
        (CLEAN.encode("utf-16-be"), "UTF-16 or Windows-1252"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a spreadsheet"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_cannot_be_read_safely_is_refused_and_changes_nothing(blank, data, message):
    with pytest.raises(Refusal, match=message):
        blank.bring("events", data)
    assert not Entry.objects.exists()


@pytest.mark.parametrize(
    ("cell", "cause"),
    [(datetime.date(2026, 3, 1), "into a date"), ("#DIV/0!", "formula"), ("=A1", "formula")],
)
def test_a_workbook_cell_that_lost_its_value_is_refused(blank, xlsx, cell, cause):
    with pytest.raises(Refusal, match=f"Row 2, payout .*{cause}"):
        blank.bring("events", xlsx(Sheet=[["name", "payout"], ["Fair", cell]]))


def test_files_past_the_limits_are_refused(blank, xlsx):
    bomb = io.BytesIO(xlsx(Sheet=[["name"]]))
    with zipfile.ZipFile(bomb, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.bin", bytes(51 * 1024 * 1024))
    for data, cause in [
        ("name\n" + " " * 5 * 1024 * 1024, "5 MB"),
        ("name\n" + "x\n" * 20_001, "20,000 rows"),
        ("name,text\nx" + ",y" * 300, "256 columns"),
        (bomb.getvalue(), "50 MB"),
        (xlsx(Sheet=[["name"], {"XFD": "stray"}]), "column 16,384"),
    ]:
        with pytest.raises(Refusal, match=cause):
            blank.bring("plots", data)


SCRAPS = [
    *(bytes([byte]) for byte in b",;\t|\n\r\"'/-+=.0 []()\0\xff\xe9"),
    *(
        text.encode()
        for text in ("name", "Vacant", "13/01/99", "9" * 30, "1e999", "²", "٣", "😀", "\u0301", "x" * 300)
    ),
]


def mangled(data, dice):
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(data) + 1)
        data = data[:at] + dice.choice(SCRAPS) + data[at + dice.choice((0, 0, 1, 6)) :]
    return data


def is_imported(group, kind, data):
    with transaction.atomic():
        try:
            group.bring(kind, data)
        except Refusal:
            return False
        assert group.bring(kind, data).entry is None
        transaction.set_rollback(True)
    return True


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=[pytest.mark.sweep] * (kind == "matches")) for kind in KINDS]
)
def test_a_mangled_file_is_refused_or_imported_cleanly(blank, kind):
    dice, clean = random.Random(kind), template_text(kind).encode()
    assert {is_imported(blank, kind, mangled(clean, dice)) for _ in range(60)} == {True, False}


def test_a_mangled_workbook_is_refused_or_imported_cleanly(blank, xlsx):
    dice = random.Random(1)
    clean = zipfile.ZipFile(io.BytesIO(xlsx(Sheet=[["name", "copies"], ["Fine", 2], [1984, 1]])))
    verdicts = set()
    for _ in range(60):
        out, victim = io.BytesIO(), dice.choice(clean.namelist())
        with zipfile.ZipFile(out, "w") as archive:
            for name in clean.namelist():
                archive.writestr(
                    name, mangled(clean.read(name), dice) if name == victim else clean.read(name)
                )
        verdicts.add(is_imported(blank, "plots", out.getvalue()))
    assert verdicts == {True, False}
