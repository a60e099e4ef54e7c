import datetime

import pytest

from league.corrections.actions.nights import redate_night
from league.journal.queries.entries import listed_entries
from league.journal.queries.invariants import campaign_problems
from league.models import Match, Placement, Session
from league.refusal import Refusal
from league.score_sheets.writer.session import session_tree
from league.spreadsheets.export import export_text, template_text
from league.spreadsheets.importing import import_file
from league.spreadsheets.match_logs.reader import read_nights
from league.spreadsheets.reports import make_report
from league.spreadsheets.sheet import read_sheet
from tests.cast import Group
from tests.corrections.corrector import amendment, correct
from tests.score_sheets.sheets import bring_in, one_round, records

HEADER = "date,winner,loser,winner_player,loser_player"
PURSES = f"{HEADER},winner_purse,loser_purse"
FIRST = ("2026-03-14,Rex,Ox,Ana,Bo,9,4", "2026-03-14,Ox,Kid,Bo,Ana,7,1", "2026-03-14,Rex,Doc,Ana,Bo,5,2")
SECOND = "2026-03-21,Doc,Rex,Bo,Ana,6,3"


def log(group, *rows, header=PURSES, **options):
    return import_file(group.stamp(), "matches", "\n".join([header, *rows]).encode(), **options)


def results(group):
    matches = Match.live.filter(campaign=group.campaign).order_by("session__date", "position")
    return list(matches.values_list("session__number", "round__number", "red_name", "blue_name"))


def reigns(group, belt="World"):
    return [(reign.ring_name, reign.defences) for reign in group.lineage(belt).reigns]


def test_the_rows_of_a_date_are_a_finished_night_with_as_many_matches_a_round_as_players(group):
    outcome = log(group, *FIRST, SECOND)
    assert (outcome.summary, outcome.warnings) == ("Imported 4 matches on 2 nights", [])
    assert results(group) == [
        (1, 1, "Rex", "Ox"),
        (1, 1, "Ox", "Kid"),
        (1, 2, "Rex", "Doc"),
        (2, 1, "Doc", "Rex"),
    ]
    standings = make_report(group.campaign, "standings", session=Session.live.get(number=1, ended=True))
    assert standings.rows == [(1, "Ana", 15, 2, 1), (2, "Bo", 13, 1, 2)]


def test_a_preview_lists_the_nights_and_new_names_and_changes_nothing(group):
    before = records(group.campaign), group.campaign.revision
    header = "Date,Winner,Loser,Winner's player,Loser’s Player,Event,Belt"
    outcome = log(group, "14 March 2026,rex,**Zed**,Ana,Bo,Clash,Tin", header=header, dry_run=True)
    assert outcome.lines == ["Session 1, 14 March 2026: 1 match between Ana and Bo"]
    assert outcome.new_names == {
        "players": ["Ana", "Bo"],
        "wrestlers": ["Zed"],
        "events": ["Clash"],
        "belts": ["Tin"],
    }
    assert (records(group.campaign), group.campaign.revision) == before


def test_one_undo_takes_the_whole_file_back(group):
    before, lines = records(group.campaign), listed_entries(group.campaign).count()
    entry = log(group, *FIRST, SECOND.replace("Doc", "Zed")).entry
    after = records(group.campaign)
    assert listed_entries(group.campaign).count() == lines + 1
    group.undo(entry)
    assert (records(group.campaign), group.catalogue().players) == (before, {})
    group.redo(entry)
    assert (records(group.campaign), list(campaign_problems(group.campaign))) == (after, [])


def test_a_purse_is_exactly_what_was_paid(group):
    bring_in(group, one_round("sticker: {name: Merch, card: Rex}"))
    group.edit("wrestlers", "Doc", ability_effects=["you collect $2 if you win"])
    log(group, SECOND)
    assert group.cash() == {"Bo": 6, "Ana": 3}


def test_a_night_with_no_purses_has_no_winner(group):
    log(group, "2026-03-14,Rex,Ox,Ana,Bo", header=HEADER)
    assert make_report(group.campaign, "standings").rows == [
        (None, "Ana", None, 1, 0),
        (None, "Bo", None, 0, 1),
    ]


def test_only_the_belts_named_in_a_row_move_or_are_defended(group):
    rows = ("Rex,Ox,Ana,Bo,World / TV", "Ox,Rex,Bo,Ana,", "Rex,Ox,Ana,Bo,World", "Doc,Rex,Bo,Ana,TV")
    log(group, *(f"2026-03-14,{row}" for row in rows), header=f"{HEADER},title")
    assert (reigns(group), reigns(group, "TV")) == ([("Rex", 1)], [("Rex", 0), ("Doc", 0)])


def test_without_that_column_the_losers_belts_move(group):
    group.award("World", "Ox")
    log(group, *FIRST, SECOND)
    assert reigns(group) == [("Ox", 0), ("Rex", 1), ("Doc", 0)]


@pytest.mark.parametrize(
    ("answer", "played"), [("sort", [(1, 1), (1, 2), (1, 3)]), ("night", [(1, 2), (1, 3), (2, 1)])]
)
def test_a_round_that_follows_a_later_one_is_sorted_or_begins_another_night(group, answer, played):
    rows = ("2026-03-14,Doc,Rex,Bo,Ana,2", "2026-03-14,Rex,Ox,Ana,Bo,R3", "2026-03-14,Ox,Kid,Bo,Ana,1")
    with pytest.raises(Refusal, match="Row 4: round 1 follows round 3"):
        log(group, *rows, header=f"{HEADER},round")
    log(group, *rows, header=f"{HEADER},round", answers={"round-4": answer})
    assert sorted(result[:2] for result in results(group)) == played


def nights_read(group, text, **answers):
    sheet = read_sheet(text.encode(), "matches", answers)
    nights = read_nights(group.campaign, sheet.rows, asker := sheet.asker())
    return [(night.date.day, [match.winner for match in night.matches]) for night in nights], asker.warnings


REX, OX, DOC = "Rex,Ox,Ana,Bo", "Ox,Kid,Bo,Ana", "Doc,Rex,Bo,Ana"


def test_a_log_is_read_as_groups_lay_it_out(group):
    layouts = {
        f"{HEADER}\nSat 14/3/2026,{REX}\n,{OX}\n\n21/3/26,{DOC}": [],
        f"{HEADER}\n2026-03-14,,,,\n,{REX}\n,{OX}\n2026-03-21\n,{DOC}": [],
        f"{HEADER}\n2026-03-14,{REX}\n〃,{OX}\n2026-03-21,{DOC}": [],
        f"{HEADER},night\n2026-03-14,{REX},1\n2026-03-14,{OX},\n2026-03-21,{DOC},2": [],
        f"{HEADER.replace('date', 'Night')}\n2026-03-14,{REX}\n2026-03-14,{OX}\n2026-03-21,{DOC}": [],
        f"{HEADER},rd\n2026-03-21,{DOC},1\n2026-03-14,{OX},2\n2026-03-14,{REX},1": [],
        f"{HEADER},rd\n2026-03-21,{DOC},1\n2026-03-14,{REX},1\n2026-03-14,{OX},2": [],
        f"{HEADER},Winner $\n2026-03-14,{REX},$2\n2026-03-14,{OX},$3\n,Night total,,,,$5\n"
        f"2026-03-21,{DOC},$1\nTotal,,,,,$6": ["Row 4, “Night total", "Row 6, “Total"],
    }
    for text, beginnings in layouts.items():
        nights, warnings = nights_read(group, text)
        assert nights == [(14, ["Rex", "Ox"]), (21, ["Doc"])], text
        assert [w[: len(start)] for w, start in zip(warnings, beginnings, strict=True)] == beginnings


def test_a_champions_mark_and_a_belts_fate_are_not_parts_of_names(group):
    rows = (f"2026-03-14,{REX},**World**&nbsp;", "2026-03-14,Rex (c),Ox,Ana,Bo,World (retained)")
    assert log(group, *rows, header=f"{HEADER},Title on the line").new_names == {"players": ["Ana", "Bo"]}
    assert reigns(group) == [("Rex", 1)]
    with pytest.raises(Refusal, match="name the belt"):
        log(group, f"2026-03-21,{REX},Retained", header=f"{HEADER},title")


def test_a_missing_purse_is_warned_of(group):
    rows = (f"2026-03-14,{REX},9,2,Won the tie-break", f"2026-03-14,{OX},?,?,A big draw in Tulsa")
    [unpaid] = log(group, *rows, header=f"{PURSES},notes").warnings
    assert unpaid.startswith("Row 3: The winner has no purse")


def test_a_logged_nights_journal_has_the_import(group, owner_client):
    log(group, SECOND)
    assert "Imported 1 match on 1 night" in owner_client.get(group.url("journal"), {"session": 1}).text


def test_the_site_names_no_flag_in_a_refusal(group, owner_client):
    for kind, rows in (("matches", "date,winner\n2026-03-14,Rex"), ("titles", "champion\nRex")):
        [question] = owner_client.post(group.url("spreadsheet", kind), {"rows": rows}).context["questions"]
        assert "column" in question.text
        assert "--" not in question.text


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([",Rex,Ox,Ana,Bo,1,1"], "Row 5, date: every match needs the whole date"),
        (["March 2026,Rex,Ox,Ana,Bo,1,1"], "Row 5, date “March 2026”"),
        (["2026-03-21,Rex,,Ana,Bo,1,1"], "Row 5, loser: a name is needed"),
        (["2026-03-21,Rex,rex,Ana,Bo,1,1"], "Row 5: Rex cannot be in both corners"),
        (["2026-03-21,Draw,Ox,Ana,Bo,1,1"], "Row 5, winner “Draw”: name both wrestlers"),
        (["2026-03-21,Rex,Bye,Ana,Bo,1,1"], "Row 5, loser “Bye”: name both wrestlers"),
        (["2026-03-21,Rex (draw),Ox,Ana,Bo,1,1"], "Row 5, winner “Rex .draw.”: name both wrestlers"),
        (["2026-03-21,Rex,Ox,Ana,Bo,lots,1"], "Row 5, winner_purse “lots”: it must be a whole number"),
        (["2026-03-21,Rex,Delta,Ana,Bo,1,1"], "Row 5: There is already a territory called Delta"),
        (["2026-03-21,Rex,Ox,Ana,Ana,1,1"], "Row 5: Ana is the only player on 21 March 2026"),
        (
            ["2026-03-14,Rex,Ox,Cy,Di,1,1", "2026-03-14,Rex,Ox,Ed,Flo,1,1"],
            "Row 6: 14 March 2026 has 6 players",
        ),
    ],
)
def test_a_refusal_names_the_row_and_stores_none_of_the_file(group, rows, cause):
    with pytest.raises(Refusal, match=cause):
        log(group, *FIRST, *rows)
    assert (results(group), group.catalogue().players) == ([], {})


def test_a_log_imported_again_brings_in_only_its_new_nights(group):
    log(group, *FIRST)
    outcome = log(group, *FIRST, SECOND)
    assert outcome.warnings == ["Skipped, as already here: 14 March 2026 (session 1)."]
    assert (outcome.summary, len(results(group))) == ("Imported 1 match on 1 night", 4)
    assert log(group, *FIRST, SECOND).entry is None


def test_a_night_that_was_corrected_or_redated_here_is_left_alone(group):
    log(group, *FIRST)
    correct(group, amendment(Match.live.order_by("id").first().entry, "Ox", "Rex"))
    redate_night(group.stamp(), session=Session.live.get(), date=datetime.date(2026, 3, 15))
    assert log(group, *FIRST, replace=True).entry is None


def test_a_night_that_differs_is_skipped_or_replaced(group):
    log(group, *FIRST, SECOND)
    longer = (*FIRST, "2026-03-14,Zed,Rex,Cy,Ana,8,1", SECOND)
    with pytest.raises(Refusal, match="already here as session 1, which differs"):
        log(group, *longer)
    assert log(group, *longer, answers={"night-2": "skip"}).entry is None
    assert len(results(group)) == 4
    outcome = log(group, *longer, replace=True)
    assert any(line.endswith(": Cy ends with $8, not $0.") for line in outcome.account.lines())
    assert results(group)[3:] == [(1, 2, "Zed", "Rex"), (2, 1, "Doc", "Rex")]
    group.undo(outcome.entry)
    assert (len(results(group)), list(campaign_problems(group.campaign))) == (4, [])


def test_a_night_that_comes_again_with_its_year_put_right_is_asked_about(group):
    log(group, SECOND.replace("2026", "2062"), answers={"year": "future"})
    with pytest.raises(Refusal, match="has the same matches as session 1, of 2062-03-21"):
        log(group, SECOND)


def test_another_table_on_the_same_date_is_a_new_night(group):
    log(group, *FIRST)
    assert log(group, "2026-03-14,Mags,Kid,Cy,Di,1,1").summary == "Imported 1 match on 1 night"


@pytest.fixture
def played(group):
    """Two nights of one date and one of results only, with all that a log has to work round."""
    group.add("belts", "Tag/Trios")
    bring_in(
        group,
        one_round(
            "match: {event: Rumble, winner: Ox, red: {wrestler: Rex, paid: 0}, blue: {wrestler: Ox, paid: 7},"
            " dice: 4, for: [Tag/Trios], note: '=A classic, truly'}",
            "match: {winner: Rex, red: Rex, blue: Ox, declines: [Tag/Trios], for: [World]}",
            "match: {no_contest: true, red: Rex, blue: Ox}",
        ),
    )
    steps = [f"join: {name}" for name in ("Cy", "Di", "Ed")]
    for one, other in (("Ana", "Bo"), ("Cy", "Di"), ("Ed", "Bo"), ("Flo", "Bo")):
        steps += ["leave: Ana", "join: Flo"] * (one == "Flo")
        steps.append(
            f"match: {{winner: Ox, red: {{wrestler: Ox, player: {one}}}, blue: {{wrestler: Rex, player: {other}}}}}"
        )
    bring_in(group, one_round(*steps))
    group.switch(results_only=True)
    group.usual_night(datetime.date(2026, 3, 21)).next_round()
    group.match("Kid", "Ox")
    group.end()
    group.edit("wrestlers", "Ox", name="Ox Bellamy")
    return group


def test_an_export_gives_a_new_campaign_the_same_results_purses_and_lineage(played):
    text, other = export_text(played.campaign, "matches"), Group.with_cast("Other")
    assert (
        text.splitlines()[1]
        == '2026-03-14,Ox Bellamy,Rex,Bo,Ana,1,Rumble,7,0,4,Tag/Trios;,"\'=A classic, truly",1,'
    )
    import_file(other.stamp(), "matches", text.encode(), answers={"name": "new"})
    assert export_text(other.campaign, "matches") == text
    assert [(r.wrestler.name, r.defences) for r in other.lineage("World").reigns] == [
        ("Rex", 0),
        ("Ox Bellamy", 3),
        ("Kid", 0),
    ]
    assert reigns(other, "Tag/Trios") == [("Ox Bellamy", 4), ("Kid", 0)]


@pytest.mark.sweep
def test_a_campaigns_own_export_changes_nothing_in_it(played):
    text = export_text(played.campaign, "matches")
    assert import_file(played.stamp(), "matches", text.encode(), replace=True).entry is None


def test_the_template_is_a_log(group):
    assert import_file(group.stamp(), "matches", template_text("matches").encode()).entry


def test_the_page_exports_a_log(group, owner_client):
    log(group, SECOND)
    exported = owner_client.get(group.url("spreadsheet-export", "matches")).text
    assert "2026-03-21,Doc,Rex,Bo,Ana,1,,6,3" in exported


def test_matches_added_to_a_night_played_at_the_table_leave_its_draft_and_stickers(group):
    match = "match: {winner: Rex, red: {wrestler: Rex, paid: 4}, blue: {wrestler: Ox, paid: 1}, for: [World]}"
    bring_in(group, one_round("sticker: {name: Merch, card: Rex}", match))
    before, cash = records(group.campaign), group.cash()
    kept = session_tree(Session.live.get())["draft"], Placement.live.count()
    rows = [f"{Session.live.get().date},{row}" for row in ("Zed,Rex,Cy,Ana,8,1", "Ox,Kid,Bo,Cy,0,0")]
    entry = log(group, *rows, answers={"night-2": "add"}).entry
    assert group.cash() == cash | {"Ana": cash["Ana"] + 1, "Cy": 8}
    assert (group.champion("World"), session_tree(Session.live.get())["draft"], Placement.live.count()) == (
        "Zed",
        *kept,
    )
    assert log(group, *rows).entry is None
    group.undo(entry)
    assert (records(group.campaign), list(campaign_problems(group.campaign))) == (before, [])
