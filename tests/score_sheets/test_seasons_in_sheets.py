"""A score sheet carries its night's season."""

import pytest

from league.refusal import Refusal
from league.score_sheets.files import import_sheet, session_sheet
from league.score_sheets.same_night import Replacing
from tests.cast import Group
from tests.score_sheets.sheets import bring_in
from tests.seasons.cast import day, division, end_season, numbered, short_night


def sheet(on, season=None):
    return f"date: {day(on)}\nplayers: [Ana, Bo]\n" + (f"season: {season}\n" if season else "")


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ((1, 2, 3, 4), [("Spring", [1, 2]), ("Summer", [3, 4])]),
        ((4, 3, 2, 1), [("Spring", [4, 3]), ("Summer", [2, 1])]),
        ((1, 4, 2, 3), [("Spring", [1, 3]), ("Summer", [4, 2])]),
    ],
)
def test_exported_sheets_make_the_seasons_again_in_any_order(group, order, expected):
    for on in (0, 10, 20, 30):
        short_night(group, on)
    end_season(group, 2)
    other = Group.with_cast("Tuesday")
    for number in order:
        warnings = bring_in(other, session_sheet(numbered(group, number))).warnings
        assert not [warning for warning in warnings if "Spring" in warning or "Summer" in warning]
    assert division(other) == expected


@pytest.mark.parametrize(("order", "spring"), [((1, 2), [1, 2]), ((2, 1), [2, 1])])
def test_a_season_that_has_just_finished_arrives_finished(group, order, spring):
    for on in (0, 10):
        short_night(group, on)
    end_season(group, 2)
    other = Group.with_cast("Tuesday")
    for number in order:
        bring_in(other, session_sheet(numbered(group, number)))
    assert division(other) == [("Spring", spring), ("Summer", [])]
    short_night(group, 20)
    assert bring_in(other, session_sheet(numbered(group, 3))).warnings == []
    assert division(other) == [("Spring", spring), ("Summer", [3])]


def test_only_the_latest_night_begins_a_season(group):
    bring_in(group, sheet(10, "Spring"))
    warnings = bring_in(group, sheet(0, "Spring") + "next_season: Summer\n").warnings
    assert "Left out: Summer can begin only after" in " ".join(warnings)
    assert division(group) == [("Spring", [2, 1])]
    with pytest.raises(Refusal, match="goes with “season”"):
        bring_in(group, sheet(20) + "next_season: Summer\n")


def test_a_sheet_is_the_same_night_with_or_without_its_season(group):
    short_night(group, 0)
    before = session_sheet(numbered(group, 1))
    assert "season" not in before
    end_season(group, 1)
    for text in (before, session_sheet(numbered(group, 1))):
        assert bring_in(group, text).warnings == ["Skipped: this sheet is already here, as session 1."]


def test_a_sheet_never_moves_other_nights_out_of_their_season(group):
    for on, season in ((0, None), (10, None), (20, "Summer")):
        bring_in(group, sheet(on, season))
    assert "in Season 1 rather than Summer" in " ".join(bring_in(group, sheet(5, "Summer")).warnings)
    assert division(group) == [("Season 1", [1, 4, 2]), ("Summer", [3])]


def test_a_replaced_finale_stays_in_its_season(group):
    for season in ("Spring", "Summer"):
        bring_in(group, sheet(0, season).replace("Bo", "Bo" if season == "Spring" else "Cy"))
    corrected = sheet(0, "Winter") + "draft: {Ana: [Rex]}\n"
    imported = import_sheet(group.stamp(), corrected.encode(), replacing=Replacing())
    assert "stays in Spring" in " ".join(imported.warnings)
    assert division(group) == [("Spring", [1]), ("Summer", [2])]
