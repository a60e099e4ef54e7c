import pytest

from league.score_sheets.files import import_sheet


@pytest.mark.parametrize(
    ("case", "champions"),
    [
        ("b1", ["Flint Harrow", "Dex Marlin", "Flint Harrow"]),
        ("b2", ["The Quarrymen", "Dex Marlin and Ugo Pike", "The Quarrymen"]),
        ("b3", ["Dex Marlin and Ugo Pike", "Sal Verge and Flint Harrow"]),
        ("b4", ["Flint Harrow", "Dex Marlin", "Flint Harrow"]),
        ("b5", ["Flint Harrow", "Dex Marlin", "", "Flint Harrow"]),
    ],
)
def test_one_champion_does_not_become_several(blank, awkward, case, champions):
    assert [name for name, *_ in blank.history(awkward(case))] == champions
    assert blank.outcome.new_names["wrestlers"] == list(dict.fromkeys(filter(None, champions)))
    assert blank.outcome.warnings == []


def test_what_is_said_beside_a_name_goes_to_the_notes(blank, awkward):
    blank.history(awkward("b4"))
    assert blank.lineage("T").reigns[0].note == "def. Ugo Pike"


def test_a_champion_is_found_however_the_name_is_dressed(blank):
    dressed = [
        *("Al Roe (2nd reign)", "Al Roe (x3)", "Al Roe (c)", "Al Roe[note 1] (4)†", "Al Roe<br>(5)"),
        *(
            "<b>Al Roe</b>",
            "<a href='/a'><i>Al&nbsp;Roe</i></a><sup>1</sup>",
            "__Al Roe__",
            "***Al Roe*** (6)",
        ),
        *("[Al Roe](https://example.org/Al_(wrestler))", "[[Al Roe (wrestler)|Al Roe]]", "“Al Roe”"),
        *(
            "Al Roe def. Ox",
            "Al Roe (defeated Ox)",
            "Al Roe (Kid & Ox)",
            "Al Roe (Kid, Ox)",
            "Roe, AlAl Roe",
            "Al Roe (w/ Kid)",
        ),
        *("Al Roe Def. Ox", "Al Roe, def. Ox", "Al Roe d. Ox", "Al Roe [Kid & Ox]", "Al Roe<br>Kid and Ox"),
        *("Roe !Al Roe", "Al RoeAl Roe", "Al Roe<br>Defeats Ox"),
        *("Al Roe (2) (Interim)", "Al Roe ©", "Al Roe²", "Al Roe §", "Al Roe<ref>A book</ref>"),
    ]
    assert {
        name for name, *_ in blank.history("\n".join(["champion\tdate", *(f"{d}\t" for d in dressed)]))
    } == {"Al Roe"}


def test_names_that_only_look_dressed_are_left_alone(blank):
    names = [
        "Doink (Matt)",
        "The Beat Boys",
        "Mr. Wrestling II",
        "A*Star",
        "Kid_Lat_Night",
        "Bellamy, Ox",
        "R&amp",
        *(
            "Big (Bad) Bo",
            "Sal and the Saints",
            "2 Cold",
            "*NSYNC",
            "Bam Bam Bam Bam",
            "Mos Def Jones",
            "Mask [A]",
            "Mask [B]",
        ),
    ]
    blank.add("wrestlers", "Mask (2)")
    rows = "\n".join(["champion", *names, "Mask (2)"])
    assert [name for name, *_ in blank.history(rows, answers={"name": "new"})] == [*names, "Mask (2)"]


def test_only_real_tags_come_off_a_name(blank):
    rows = ["<i>The <Masked> R&amp</i>", "Big <b>Sal", "<u>Ox</u> <3", "Rex<ref name=a/> Roe"]
    assert [name for name, *_ in blank.history("\n".join(["champion", *rows]))] == [
        "The <Masked> R&amp",
        "Big <b>Sal",
        "Ox <3",
        "Rex Roe",
    ]


def test_a_vacancy_is_found_however_it_is_dressed(blank):
    for vacancy in ("-- Vacant --", "[Vacant]", "No champion", "The title was vacated in May"):
        assert [name for name, *_ in blank.history(f"champion\nRex\n{vacancy}")] == ["Rex", ""]


def test_a_raised_figure_on_a_page_joins_no_name_or_year(blank):
    page = "<table><tr><th>Champion<th>Date<tr><td>Rex<sup><a>2</a></sup><td>1991<sup>3</sup></table>"
    assert blank.history(page) == [("Rex", "1991", None)]


def test_a_markdown_table_is_read_as_it_would_be_shown(blank):
    blank.bring("wrestlers", "| **Name** | Ability |\n|:-|-|\n| [Rex](/rex) | *Win* \\| lose<br>or draw |")
    assert blank.exported("wrestlers") == ['Rex,,,,,"Win | lose', 'or draw",,']


def test_emphasis_and_a_terminals_colours_come_off_a_cards_name(blank):
    blank.bring("plots", "name,text,copies\n**Heist**,,1\n<b>Fine</b>&nbsp;,,1\n\x1b[32mSwerve\x1b[0m,,1")
    assert blank.exported("plots") == ["Fine,,1", "Heist,,1", "Swerve,,1"]


def test_quotation_marks_escaped_with_backslashes_are_read(blank, awkward):
    blank.bring("wrestlers", awkward("b6"))
    blank.bring("wrestlers", 'name,height,hometown\n"Ox","6\'2\\"","Erie, PA"\n')
    assert sorted(blank.names()) == ['"Granite" Gus Orlo', "Dex Marlin", "Ox"]
    assert blank.card("Ox").height == "6'2\""


def test_curly_quotation_marks_match_straight_ones(blank, awkward):
    blank.bring("wrestlers", awkward("cards"))
    import_sheet(blank.stamp(), awkward("b7"))
    assert blank.table.holder(blank.table.catalogue.cards[blank.card('"Granite" Gus Orlo').id]).name == "Ana"
    assert blank.history("champion\n“Granite” Gus Orlo")[0][0] == '"Granite" Gus Orlo'


def test_two_cards_that_differ_only_in_their_quotation_marks_stay_two(blank):
    for name in ("“Big” Al", '"Big" Al', "“Wee” Jo"):
        blank.add("wrestlers", name)
    outcome = blank.bring("wrestlers", 'name\thometown\n“Big” Al\tErie\n"Big" Al\tAkron\n"Wee" Jo\tTulsa')
    assert [blank.card(name).hometown for name in ("“Big” Al", '"Big" Al', "“Wee” Jo")] == [
        "Erie",
        "Akron",
        "Tulsa",
    ]
    assert (outcome.new_names, outcome.warnings) == ({}, [])
