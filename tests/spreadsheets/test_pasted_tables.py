from unittest.mock import ANY

import pytest

from league.refusal import Refusal

FLINT, DEX = ("Flint Harrow", "1991-05-02", 40), ("Dex Marlin", "1991-06-11", ANY)

WIKIPEDIA_HTML = """<meta charset='utf-8'>
<table class="wikitable"><caption>Key</caption><tbody>
<tr><th>No.</th><td>Overall reign number</td></tr>
<tr><th>Reign</th><td>Reign number for the specific champion</td></tr>
<tr><th>†</th><td>Championship change is unrecognized by the promotion</td></tr>
</tbody></table>
<table class="wikitable sortable" style="color: rgb(32, 33, 34); display: table;"><thead>
<tr><th rowspan="2"><abbr title="Number">No.</abbr></th><th rowspan="2">Champion</th>
<th colspan="3">Championship change</th><th colspan="3">Reign statistics</th>
<th rowspan="2">Notes</th><th rowspan="2"><abbr>Ref.</abbr></th></tr>
<tr><th>Date</th><th>Event</th><th>Location</th><th>Reign</th><th>Days</th><th>Days<br>recog.</th></tr>
</thead><tbody>
<tr><td></td><td colspan="9"><style>.era{color:red}</style><b>Tin Belt Promotions</b></td></tr>
<tr><th scope="row">1</th><td><span style="display: none;">Quarrymen !</span><a href="/q">The Quarrymen</a><br>
<small>(<a href="/f">Flint Harrow</a>&nbsp;and Moss Tolliver)</small></td>
<td><span class="sortkey">000000001991-05-02-0000</span>May 2,&#160;1991<sup class="reference"><a>[a]</a></sup></td>
<td rowspan="2"><i>Spring Clash</i></td><td rowspan="2">Akron, Ohio</td><td>1</td><td>40</td><td>41</td>
<td>Won a tournament.<p>It rained.</p></td><td><sup class="reference">[1]</sup></td></tr>
<tr><th>2</th><td>Dex Marlin and Ugo Pike</td><td>June 11, 1991</td><td>1<br>(2, 1)</td><td>&lt;1</td><td>1</td>
<td></td><td></td></tr>
<tr><th>—</th><td>Vacated</td><td>June 11, 1991</td><td colspan="6">Pike hurt his knee.</td><td></td></tr>
<tr><th>†</th><td>Sal Verge and Ike Dunmore</td><td>June 21, 1991</td><td>House show</td><td>Erie, PA</td>
<td>—</td><td>10</td><td>—</td><td></td><td></td></tr>
<tr><th>3</th><td>The Quarrymen<br>(Flint Harrow (2) and Moss Tolliver (2))</td><td>July 1, 1991</td>
<td>June Jam</td><td>Toledo, OH</td><td>2</td><td>641+</td><td>641+</td><td></td><td></td></tr>
</tbody></table>
<table><tr><th>Rank</th><th>Team</th><th>No. of<br>reigns</th><th>Combined days</th></tr>
<tr><td>1</td><td>The Quarrymen</td><td>2</td><td>681+</td></tr></table>"""

WIKIPEDIA_TEXT = """Key
No.\tOverall reign number
Reign\tReign number for the specific champion
No.\tChampion\tChampionship change\tReign statistics\tNotes\tRef.
Date\tEvent\tLocation\tReign\tDays\tDays
recog.
Tin Belt Promotions
1\tThe Quarrymen
(Flint Harrow and Moss Tolliver)\tMay 2, 1991[a]\tSpring Clash\tAkron, Ohio\t1\t40\t41\tWon a tournament.
It rained.\t[1]
2\tDex Marlin and Ugo Pike\tJune 11, 1991\tSpring Clash\tAkron, Ohio\t1
(2, 1)\t<1\t1\t\t
—\tVacated\tJune 11, 1991\t—\t—\t—\t—\t—\tPike hurt his knee.\t
†\tSal Verge and Ike Dunmore\tJune 21, 1991\tHouse show\tErie, PA\t—\t10\t—\t\t
3\tThe Quarrymen
(Flint Harrow (2) and Moss Tolliver (2))\tJuly 1, 1991\tJune Jam\tToledo, OH\t2\t641+\t641+\t\t
Combined reigns
Rank\tTeam\tNo. of
reigns\tCombined days
1\tThe Quarrymen\t2\t681+"""

CAGEMATCH = [
    ["#3", "Flint Harrow (2)", "01.07.1991 - today (641 days)    Matches", "Erie, Pennsylvania, USA"],
    ["VACANT", "21.06.1991 - 01.07.1991"],
    ["#2", "The Night Porters (Sal Verge & Ike Dunmore)", "11.06.1991 - 21.06.1991 (10 days)", "Matches"],
    ["#1", "Flint Harrow", "02.05.1991 - 11.06.1991 (40 days)    Matches", "Akron, Ohio, USA"],
]


@pytest.mark.parametrize("pasted", [WIKIPEDIA_HTML, WIKIPEDIA_TEXT], ids=["html", "text"])
def test_a_wikipedia_table_is_read_as_it_looks(blank, pasted):
    assert blank.history(pasted) == [
        ("The Quarrymen", "1991-05-02", 40),
        ("Dex Marlin and Ugo Pike", "1991-06-11", 0),
        ("", "1991-06-11", 10),
        ("Sal Verge and Ike Dunmore", "1991-06-21", 10),
        ("The Quarrymen", "1991-07-01", ANY),
    ]
    first, second, vacancy, *_ = reigns = blank.lineage("T").reigns
    assert [reign.number for reign in reigns] == [1, 2, None, None, 3]
    assert first.note.split("\n") == ["(Flint Harrow and Moss Tolliver) Won a tournament.", "It rained."]
    assert (second.event_name, second.city) == ("Spring Clash", "Akron, Ohio")
    assert (vacancy.event_name, vacancy.note) == ("", "Pike hurt his knee.")


@pytest.mark.parametrize(
    "pasted",
    [
        "Title Holders\n" + "\n".join("\n".join(reign) for reign in CAGEMATCH),
        "<table><tr><td colspan=2>Title Holders"
        + "".join(f"<tr><td><img src=a.png><td><div>{'<br>'.join(reign)}</div>" for reign in CAGEMATCH),
        "1. Flint Harrow (May 2, 1991 – June 11, 1991)\n2. The Night Porters - June 11, 1991 to June 21, 1991\n"
        "3. Flint Harrow: July 1, 1991",
    ],
    ids=["text", "html", "a line each"],
)
def test_a_list_of_reigns_is_read_without_a_header(blank, pasted):
    assert blank.history(pasted) == [
        FLINT,
        ("The Night Porters", "1991-06-11", 10),
        ("", "1991-06-21", 10),
        ("Flint Harrow", "1991-07-01", ANY),
    ]
    assert blank.lineage("T").current.days > 10_000


def test_rows_split_by_line_breaks_are_joined_again(blank, awkward):
    assert blank.history(awkward("a1")) == [
        ("The Quarrymen", "1991-05-02", 40),
        ("Dex Marlin and Ugo Pike", "1991-06-11", 20),
        ("The Night Porters", "1991-07-01", 31),
        ("The Quarrymen", "1991-08-01", ANY),
    ]
    assert blank.history(awkward("a4")) == [FLINT, DEX]
    assert blank.history(awkward("a5")) == [FLINT, DEX]
    assert blank.lineage("T").current.city == "Toledo, OH"
    assert blank.history("Champion\tDate\tDays\nheld\nFlint Harrow\n(c)\t1991-05-02\t40") == [FLINT]


def test_a_team_on_two_lines_is_one_champion(blank):
    assert blank.history("Champion\tDate\nAl and\nBo\t2001") == [("Al and Bo", "2001", None)]


def test_a_row_that_lost_a_merged_cell_is_asked_about(blank, awkward):
    with pytest.raises(Refusal, match=r"Row 4, “Vacated.*1 cell shorter than the header"):
        blank.history(awkward("a2"))
    assert blank.history(awkward("a2"), answers={"row-4": "no-number"})[2] == ("", "1991-07-01", 31)


def test_one_cell_to_a_line_is_refused(blank, awkward):
    for pasted in (awkward("a3"), awkward("a3").replace(b"\t", b"\n")):
        with pytest.raises(Refusal, match=r"line of its own.*into a spreadsheet first"):
            blank.history(pasted)


@pytest.mark.parametrize(
    ("kind", "pasted"),
    [
        ("titles", "Champion\tDate\tEvent\tDays\nRex\t2001-01-01\tGala\t5\nOx\t2001-01-06\t7"),
        ("titles", "Champion,Event,Date\nRex,Gala,2001-01-01\nOx,2001-01-06"),
        ("titles", "Champion\tDate\tNotes\nRex\t2001\tWon it.\nThen he left town.\nOx\t2002\tFound it."),
        ("titles", "Champion\tEvent\tPlace\tNotes\nRex\tGala\tErie\t\nOx\tAkron\t\nKid\tFair\tErie\t"),
        ("wrestlers", "Name\tHometown\tHeight\nRex\tAkron\t6 ft 2 in\nOx\t6 ft 5 in"),
        ("titles", "Champion\tDate\tNotes\nAl Roe\nBo Doe\t2001\tWon.\nOx\t2002\tWon."),
        ("titles", "Champion\tEvent\tPlace\nRex\tGala\tErie, PA\nOx\tAkron, OH\nKid\tFair\tTulsa, OK"),
        ("wrestlers", "Name\tReal name\tNotes\nRex\tAl\tWorld Champion\nTag Champion\nOx\tBo\t\nKid\tCy\t"),
        ("titles", "Date\tChampion\tEvent\n1991\tRex\tGala\nOx\tGala\n1992\tKid\tFair"),
        ("titles", "No.\tChampion\tEvent\n1\tRex\tGala\nVacated\tFair\n2\tOx\tFair"),
        ("wrestlers", "Name\tHometown\nRex\nAkron\nOx\nErie"),
    ],
)
def test_text_is_never_read_with_its_columns_shifted(blank, kind, pasted):
    with pytest.raises(Refusal, match="do not line up"):
        blank.bring(kind, pasted)


@pytest.mark.parametrize(
    "pasted", ["1991 - Rex\n1992 - Ox", "Who  Won\nRex  May 2, 1991  40\nOx  May 3, 1992  2"]
)
def test_a_name_and_a_date_with_no_separator_are_no_name(blank, pasted):
    with pytest.raises(Refusal, match="run together"):
        blank.history(pasted)


def test_a_markdown_header_in_two_tiers_is_no_reign(blank):
    head = "No. | Champion | Change | Notes | |\n---|---|---|---|---|---|\nDate | Event | Days | |||\n"
    assert blank.history(head + "1 | Flint Harrow | May 2, 1991 | Gala | 40 | Won.") == [FLINT]


def test_rows_that_only_stop_early_are_read(blank):
    blank.bring("wrestlers", "name\thometown\theight\nRex\tAkron\nOx\tErie\nKid\nDoc\tTulsa\t188 cm")
    assert [blank.card(name).hometown for name in ("Rex", "Ox", "Kid", "Doc")] == [
        "Akron",
        "Erie",
        "",
        "Tulsa",
    ]


def test_a_bare_name_may_follow_a_row_that_ends_in_an_empty_cell(blank):
    blank.bring("wrestlers", "Name\tHometown\tHeight\nRex\tAkron\t\nOx\nKid\tErie\t188 cm")
    assert blank.names() == ["Kid", "Ox", "Rex"]


def test_a_broken_row_of_cards_is_joined(blank):
    blank.bring("wrestlers", "Name\tHometown\tHeight\nRex\tAkron,\nOhio\t188 cm\nOx\tErie\t190 cm")
    assert (blank.names(), blank.card("Rex").hometown) == (["Ox", "Rex"], "Akron, Ohio")


@pytest.mark.parametrize(
    "pasted",
    [
        "Rex, Jr.\nOx\nKid\nSuperstar",
        "1. Rex, Jr.\n2. Ox\n\n3. Kid\n4) Superstar",
        "- **Rex, Jr.**\n- Ox\n• Kid\n* Superstar",
        "<tr><td>Rex, Jr.<tr><td>Ox<tr><td>Kid<tr><td>Superstar",
    ],
)
def test_a_list_of_names_needs_no_header(blank, pasted):
    [warning] = blank.bring("wrestlers", pasted).warnings
    assert blank.names() == ["Kid", "Ox", "Rex, Jr.", "Superstar"]
    assert "no header" in warning


def test_tables_with_one_header_are_one_history_and_groups_tell_columns_apart(blank):
    head = "<table><tr><th rowspan=2>Champion<th>Won<th>Lost<tr><th>Date<th>Date"
    pasted = f"{head}<tr><td>Rex<td>1990<td>1991</table>{head}<tr><td>Ox<td>1993<td>present</table>"
    assert blank.history(pasted) == [("Rex", "1990", None), ("", "1991", None), ("Ox", "1993", None)]


def test_a_reign_that_spans_two_rows_and_a_repeated_header_make_no_more_reigns(blank):
    head = "<tr><th rowspan=2>No.<th rowspan=2>Champion<th>Change<th rowspan=2>Notes<tr><th>Date"
    rex = "<tr><td rowspan=2>1<td rowspan=2>Rex<td rowspan=2>1990<td>Won it.<tr><td>Moved it."
    reigns = blank.history(f"<table>{head}{rex}{head}<tr><td>2<td>Ox<td>1991<td></table>")
    assert reigns == [("Rex", "1990", None), ("Ox", "1991", None)]
    assert blank.lineage("T").reigns[0].note == "Won it. Moved it."


def test_a_cell_that_spills_over_in_excel_stays_in_its_own_column(blank):
    rows = "<tr><td>Name<td>Hometown<td>Height<tr><td colspan=2 style='mso-ignore:colspan'>Rex Granite<td>"
    blank.bring("wrestlers", f"<html><body><table>{rows}</table>")
    assert blank.card("Rex Granite").hometown == ""


def test_a_page_that_spans_more_than_memory_holds_is_refused(blank):
    with pytest.raises(Refusal, match="too large"):
        blank.bring("wrestlers", "<table><tr><td colspan=250 rowspan=9000>x" + "<tr>" * 9000)


@pytest.mark.parametrize("left_open", ["<b>", "<div>", "<span hidden>", "<font><i>"])
def test_a_tag_left_open_in_a_cell_ends_with_that_cell(blank, left_open):
    rows = [
        f"<tr><td>{name}{left_open}<td>{town}{left_open}" for name, town in (("Ox", "Erie"), ("Rex", "Akron"))
    ]
    blank.bring("wrestlers", f"<table><tr><th>Name<th>Hometown{''.join(rows)}</table>")
    assert [(name, blank.card(name).hometown) for name in blank.names()] == [("Ox", "Erie"), ("Rex", "Akron")]


def test_hidden_rows_and_a_table_inside_a_cell_add_no_cards(blank):
    hidden = "<tr style='display:none'><td>Doc</td></tr><template><tr><td>Kid</td></tr></template>"
    inner = "<tr><td><b>Zoë</b> <i>Roe</i><table><tr><td>x</td></tr></table></td></tr>"
    blank.bring("wrestlers", f"<meta charset=latin1><table><tr><th>Name</th></tr>{hidden}{inner}</table>")
    assert blank.names() == ["Zoë Roe"]


@pytest.mark.parametrize(
    ("repeated", "cause"), [("<tr>", "20,000 rows"), ("<td>", "too large"), ("<div>", "damaged")]
)
def test_a_page_past_a_limit_is_refused(blank, repeated, cause):
    with pytest.raises(Refusal, match=cause):
        blank.bring("wrestlers", "<table><tr><td>Name" + repeated * 900_000)
