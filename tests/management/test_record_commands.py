import csv
import io
import json
import re

import pytest
from django.core.management import call_command

from league.campaigns.actions import set_switches
from league.models import Campaign, Session
from tests.score_sheets.sheets import CASES, OPENING, one_round

pytestmark = pytest.mark.django_db


@pytest.fixture
def ringside(capsys):
    def run(*arguments):
        call_command(*map(str, arguments))
        return capsys.readouterr()

    def refused(*arguments):
        with pytest.raises(SystemExit, match="1"):
            call_command(*map(str, arguments))
        return capsys.readouterr().err

    run.refused = refused
    run.report = lambda *arguments: rows(run("report", *arguments, "--format", "csv").out)
    return run


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def expected(case, name):
    return rows((CASES / case / name).read_text(encoding="utf-8"))


def with_cards(ringside, case, name):
    ringside("new", name)
    for kind in ("wrestlers", "territories", "events", "stickers"):
        ringside("import", name, kind, CASES / case / f"{kind}.csv")


def check_standings(ringside, case):
    with_cards(ringside, case, "Case")
    ringside("import", "Case", "sheet", *sorted((CASES / case).glob("*.yaml")))
    nights = {}
    for row in expected(case, "expected-standings.csv"):
        nights.setdefault(row.pop("session", 1), []).append(row)
    for number, standings in nights.items():
        assert ringside.report("Case", "standings", "--session", number) == standings


def test_the_case_with_effects_gives_its_expected_standings(ringside):
    check_standings(ringside, "effects")


@pytest.mark.parametrize("case", ["worked", "season"])
def test_a_case_gives_its_expected_reports(ringside, case):
    check_standings(ringside, case)
    titles = sorted(ringside.report("Case", "titles"), key=lambda row: row["title"])
    for row, wanted in zip(titles, expected(case, "expected-titles.csv"), strict=True):
        assert row | {open_: "" for open_ in ("days", "defences") if not wanted[open_]} == wanted


def test_the_card_games_give_their_expected_report(ringside):
    ringside("new", "Case")
    assert ringside("import", "Case", "sheet", *sorted((CASES / "galaxy").glob("*.yaml"))).err == ""
    assert ringside.report("Case", "galaxy") == expected("galaxy", "expected.csv")


def test_what_export_writes_import_reads(ringside, tmp_path):
    with_cards(ringside, "worked", "First")
    ringside("import", "First", "sheet", CASES / "worked/session.yaml", CASES / "galaxy/game-2.yaml")
    ringside("new", "Second")
    for kind, *which in (
        ["wrestlers"],
        ["territories"],
        ["events"],
        ["stickers"],
        ["sheet"],
        ["sheet", "--game=1"],
    ):
        (tmp_path / kind).write_text(ringside("export", "First", kind, *which).out, encoding="utf-8")
        ringside("import", "Second", kind, tmp_path / kind)
    for report in ("standings", "titles", "champions", "galaxy"):
        assert ringside.report("Second", report) == ringside.report("First", report) != []


def test_several_files_show_progress_and_stop_at_the_first_refusal(ringside, group, tmp_path, capsys):
    files = [tmp_path / f"{n}.yaml" for n in "abc"]
    for file, text in zip(
        files, (OPENING, OPENING.replace("Rex", "Rx"), OPENING.replace("2]", "3]")), strict=True
    ):
        file.write_text(text)
    with pytest.raises(SystemExit):
        call_command("import", "friday", "sheet", *files)
    out, err = capsys.readouterr()
    assert out.startswith(f"[1/3] {files[0]}: Imported session 1: Ana won with $2.")
    assert err.startswith(f"{files[1]}: draft.Ana (line 3): There is no wrestler or territory called “Rx”.")
    assert Session.live.count() == 1


def test_a_dry_run_sees_earlier_files_and_changes_nothing(ringside, group, tmp_path):
    (sheet := tmp_path / "night.yaml").write_text(OPENING)
    out, err = ringside("import", "Friday", "sheet", sheet, sheet, "--dry-run")
    assert "Would import session 1" in out
    assert "Skipped" in err
    assert not Session.objects.exists()


def test_json_has_numbers_as_numbers_and_null_for_empty(ringside, night):
    night.vacate("World")
    reign, vacancy = json.loads(
        ringside("report", "Friday", "titles", "--title", "world", "--format", "json").out
    )
    assert (reign["number"], reign["days"], reign["player"], reign["date"]) == (1, 0, "Bo", "2026-03-14")
    assert [vacancy[key] for key in ("number", "champion", "reign", "defences")] == [None] * 4


def test_a_table_shows_names_as_they_are(ringside, group):
    group.start("[bold]Ana[/]", ":smile: " + "o" * 150)
    lines = ringside("report", "Friday", "standings").out.splitlines()
    assert lines[2].split() == ["1", "[bold]Ana[/]", "0", "0", "0"]
    assert ":smile: " + "o" * 150 in lines[3]


def test_odds_are_exact_and_count_todays_stickers(ringside, group):
    group.stick("Chair", "Rex")
    assert json.loads(ringside("odds", "Friday", "rumble", "REX", "Ox", "--format", "json").out) == [
        {"wrestler": "Rex", "dice": 3, "win": 527 / 648},
        {"wrestler": "Ox", "dice": 2, "win": 121 / 648},
    ]
    assert "81.3%" in ringside("odds", "Friday", "Rumble", "Rex", "Ox").out


def test_odds_count_the_effects_that_happen_by_themselves(ringside, group):
    def odds():
        rows = json.loads(ringside("odds", "Friday", "Gala", "Rex", "Mags", "--format", "json").out)
        return [(row["dice"], round(row["win"] * 216)) for row in rows]

    never = [
        "may: you add 9",
        "you add 9 if you are poorer",
        "you add 9 if round 2",
        "you add 9 unless you are heavier",
    ]
    group.edit("wrestlers", "Rex", ability_effects=["you win ties", *never])
    assert odds() == [(1, 126), (1, 90)]
    group.edit("wrestlers", "Rex", ability_effects=["you roll +1"])
    group.edit("events", "Gala", effects=["ties are no contests"])
    # Of 216 throws of two dice against one, 15 are level and 20 are lost.
    assert odds() == [(2, 181), (1, 20)]
    set_switches(group.campaign, effects=False)
    assert odds() == [(1, 108), (1, 108)]


def test_new_takes_house_rules_and_the_starter_set(ringside):
    ringside("new", "Club", "--starter", "--rule", "die_sides=8", "--rule", "galaxy_ties=hand")
    assert Campaign.objects.values_list("die_sides", "galaxy_ties").get() == (8, "hand")
    assert "Rex Granite" in ringside("export", "Club", "wrestlers").out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("new FRIDAY", "already a campaign called Friday"),
        ("new Club --rule debt", "NAME=VALUE"),
        ("new Club --rule die_sides=3", "will not do for die_sides"),
        ("new Club --rule luck=yes", "no house rule called luck"),
        ("report Monday titles", "There are: Friday"),
        ("report Friday standings --session 4", "no session 4"),
        ("report Friday titles --title Wrld", "The nearest is “World”"),
        ("export Friday titles --title Wrld", "The nearest is “World”"),
        ("export Friday sheet", "no session yet"),
        ("export Friday sheet --game 0", "no game 0"),
        ("import Friday sheet missing.yaml", "missing.yaml: This file cannot be read"),
        ("odds Friday Rumble Rex rex", "both corners"),
    ],
)
def test_a_refusal_names_its_cause(ringside, group, command, cause):
    assert cause in ringside.refused(*command.split())
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(
    ("command", "mark"),
    [
        (("export", "wrestlers"), b"\xef\xbb\xbf"),
        (("report", "standings", "--format", "csv"), b"\xef\xbb\xbf"),
        (("export", "sheet"), b""),
        (("report", "standings", "--format", "json"), b""),
    ],
)
def test_output_writes_what_would_have_been_printed_with_a_mark_for_excel(
    ringside, night, tmp_path, command, mark
):
    night.edit("wrestlers", "Kid", name="Ōsaka Kid")
    night.edit("players", "Ana", name="Ōna")
    arguments, file = (command[0], "Friday", *command[1:]), tmp_path / "out"
    assert ringside(*arguments, "--output", file).out == ""
    assert file.read_bytes() == mark + ringside(*arguments).out.encode()
    assert "Ō".encode() in file.read_bytes()


def test_a_table_in_a_file_has_no_terminal_codes(ringside, night, tmp_path, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    ringside("report", "Friday", "standings", "--output", tmp_path / "out")
    assert (tmp_path / "out").read_text(encoding="utf-8").split()[:2] == ["rank", "player"]


def test_output_that_cannot_be_written_is_explained_and_spoils_nothing(ringside, group, tmp_path, settings):
    export, file = ("export", "Friday", "wrestlers", "--output"), tmp_path / "kept"
    assert "cannot write" in ringside.refused(*export, tmp_path / "missing" / "out")
    assert "own files" in ringside.refused(*export, settings.RINGSIDE_DATA / "ringside.sqlite3")
    file.write_text("as it was")
    assert "no session yet" in ringside.refused("export", "Friday", "sheet", "--output", file)
    assert file.read_text() == "as it was"


def test_import_expands_a_pattern_in_counting_order(ringside, group, tmp_path):
    for name in ("10", "2", "[2]"):
        (tmp_path / f"deck {name}.csv").write_text(f"name\nNumber {name}\n")

    def imported(pattern):
        lines = ringside("import", "Friday", "wrestlers", tmp_path / pattern).out.splitlines()
        return [line.partition("deck ")[2].partition(".csv")[0] for line in lines]

    assert imported("deck *.csv") == ["2", "10", "[2]"]
    assert imported("deck [2].csv") == ["[2]"]
    (tmp_path / "cards [old]").mkdir()
    (tmp_path / "cards [old]" / "deck 7.csv").write_text("name\nSeven\n")
    assert imported("cards [old]/*.csv") == imported("cards*/*.csv") == ["7"]
    assert "No file matches" in ringside.refused("import", "Friday", "sheet", tmp_path / "*.yaml")


def test_a_new_campaign_can_be_for_results_only(ringside):
    ringside("new", "Quick", "--results-only")
    ringside("new", "Usual")
    assert dict(Campaign.objects.values_list("name", "results_only")) == {"Quick": True, "Usual": False}


def test_a_corrected_sheet_is_warned_of_and_replace_puts_it_in_place_of_its_night(ringside):
    case = CASES / "corrected"
    ringside("new", "X")
    ringside("import", "X", "wrestlers", case / "cards.csv")
    ringside("import", "X", "sheet", case / "g1-night.yaml")
    fixed = ("import", "X", "sheet", case / "g1-night-fixed.yaml")
    warned = ringside(*fixed, "--dry-run").err
    assert "Session 1 has the same date and players" in warned
    assert "With --replace" in warned
    said = ringside(*fixed, "--replace", "--dry-run").out
    assert "Would replace session 1: Ana won with $8.\n" in said
    assert re.search(r"\n  Session 1, .*: Ana ends with \$8, not \$9\.", said)
    assert ringside.report("X", "standings")[0]["cash"] == "9"
    assert "goes only with" in ringside.refused(*fixed, "--session", 1)
    ringside(*fixed, "--replace")
    assert (ringside.report("X", "standings")[0]["cash"], Session.live.count()) == ("8", 1)


def test_a_sheet_that_repeats_a_nights_matches_is_not_counted_twice_unasked(ringside, group, tmp_path):
    def sheet(*pairs):
        corners = "red: {{wrestler: {0}, player: Ana}}, blue: {{wrestler: {1}, player: Bo}}"
        steps = [f"match: {{winner: {pair[0]}, {corners.format(*pair)}}}" for pair in pairs]
        (tmp_path / "night.yaml").write_text(one_round(*steps))
        return "import", "Friday", "sheet", tmp_path / "night.yaml"

    night = [("Rex", "Ox"), ("Kid", "Doc"), ("Rex", "Doc")]
    ringside(*sheet(*night))
    with_a_forgotten_match = sheet(("Kid", "Ox"), *night)
    assert "--answer night=new" in ringside.refused(*with_a_forgotten_match)
    assert Session.live.count() == 1
    ringside(*with_a_forgotten_match, "--answer", "night=new")
    ringside(*sheet(*reversed(night)))
    assert Session.live.count() == 3


def test_a_season_goes_out_and_comes_in_as_a_log_of_matches(ringside, tmp_path):
    with_cards(ringside, "season", "Old")
    ringside("import", "Old", "sheet", CASES / "season" / "session-*.yaml")
    ringside("export", "Old", "matches", "--output", tmp_path / "log.csv")
    ringside("new", "New")
    ringside("import", "New", "matches", tmp_path / "log.csv")
    old, new = (rows(ringside("export", name, "matches").out) for name in ("Old", "New"))
    assert [row | {"title": ""} for row in new] == [row | {"title": ""} for row in old]
    # Television was awarded and vacated, which no column can say.
    for title in ("World", "Hardcore"):
        before, after = (ringside.report(name, "titles", "--title", title) for name in ("Old", "New"))
        assert after == before
