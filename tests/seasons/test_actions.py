"""Which season each night is in, as seasons and nights are changed."""

import pytest

from league.corrections.actions.nights import redate_night, swap_nights, void_night
from league.journal.queries.invariants import campaign_problems
from league.models import Entry, Season
from league.refusal import Overtaken, Refusal
from league.seasons import actions as seasons
from league.seasons.queries.calendar import load_seasons
from tests.backups.archives import backed_up, restored
from tests.cast import Group
from tests.real_server import ROOT
from tests.seasons.cast import awards_of, day, division, end_season, numbered, season_id, short_night

TWO_AND_TWO = [("Spring", [1, 2]), ("Summer", [3, 4])]


@pytest.fixture
def divided(group):
    for on in (0, 10, 20, 30):
        short_night(group, on)
    end_season(group, 2)
    return group


def redate(group, number, on):
    return redate_night(group.stamp(), session=numbered(group, number), date=day(on))


def change(group, name, new_name=None, after=None):
    night = after and numbered(group, after).pk
    season = season_id(group, name)
    return seasons.change_season(group.stamp(), season_id=season, name=new_name or name, after=night)


def test_every_change_to_the_seasons_can_be_undone_and_redone(divided):
    steps = [
        (
            lambda: end_season(divided, 1, "Thaw", "Spring"),
            [("Thaw", [1]), ("Spring", [2]), ("Summer", [3, 4])],
        ),
        (lambda: change(divided, "Spring", "May", 3), [("Thaw", [1]), ("May", [2, 3]), ("Summer", [4])]),
        (
            lambda: seasons.join_seasons(divided.stamp(), season_id=season_id(divided, "Thaw")),
            [("Thaw", [1, 2, 3]), ("Summer", [4])],
        ),
        (lambda: seasons.stop_using_seasons(divided.stamp()), []),
    ]
    done = []
    for step, expected in steps:
        before = division(divided)
        done.append((step(), before, expected))
        assert division(divided) == expected
    with pytest.raises(Refusal, match="came later"):
        divided.undo(done[0][0])
    for entry, before, _ in reversed(done):
        divided.undo(entry)
        assert division(divided) == before
    assert list(campaign_problems(divided.campaign)) == []
    for entry, _, after in done:
        divided.redo(entry)
        assert division(divided) == after
    assert list(campaign_problems(divided.campaign)) == []


def test_what_would_lose_a_season_or_repeat_a_name_is_refused(divided):
    end_season(divided, 3, "Summer", "Autumn")
    for refused, why in (
        (lambda: end_season(divided, 2, "Spring", "June"), "ends with session 2 already"),
        (lambda: end_season(divided, 4, "Autumn", " SPRING "), "already a season called Spring"),
        (lambda: end_season(divided, 4, "Autumn", "autumn"), "different names"),
        (lambda: end_season(divided, 4, "Autumn", " "), "A name is needed"),
        (lambda: change(divided, "Spring", after=3), "cannot end with session 3"),
        (lambda: change(divided, "Spring", after=2), "Nothing was changed"),
        (lambda: seasons.join_seasons(divided.stamp(), season_id=season_id(divided, "Autumn")), "No season"),
    ):
        with pytest.raises(Refusal, match=why):
            refused()
    assert division(divided) == [("Spring", [1, 2]), ("Summer", [3]), ("Autumn", [4])]


def test_a_form_shown_before_another_change_to_the_seasons_is_overtaken(divided):
    shown = divided.campaign.revision
    end_season(divided, 3, "Summer", "Autumn")
    with pytest.raises(Overtaken):
        seasons.join_seasons(divided.stamp(based_on=shown), season_id=season_id(divided, "Spring"))


def test_a_backdated_night_goes_where_its_date_puts_it(divided):
    for on in (-5, 5, 10, 15):
        short_night(divided, on)
    assert division(divided) == [("Spring", [5, 1, 6, 2]), ("Summer", [7, 8, 3, 4])]


@pytest.mark.parametrize(
    ("number", "on", "spring", "summer"),
    [
        (2, 11, [1, 2], [3, 4]),
        (1, 15, [2, 1], [3, 4]),
        (2, 25, [1], [3, 2, 4]),
        (3, 11, [1, 2], [3, 4]),
        (3, 5, [1, 3, 2], [4]),
    ],
)
def test_a_redated_night_changes_season_only_by_passing_a_night_of_another(
    divided, number, on, spring, summer
):
    entry = redate(divided, number, on)
    assert division(divided) == [("Spring", spring), ("Summer", summer)]
    divided.undo(entry)
    assert division(divided) == TWO_AND_TWO


def test_the_date_that_a_season_was_ended_on_cannot_be_undone_from_under_it(divided):
    entry = redate(divided, 4, 25)
    end_season(divided, 4, "Summer", "Autumn")
    with pytest.raises(Refusal, match="Ended Summer"):
        divided.undo(entry)


def test_two_nights_of_one_date_can_be_in_two_seasons_and_be_swapped(group):
    short_night(group, 0)
    end_season(group, 1)
    short_night(group, 0)
    first, second = numbered(group, 1), numbered(group, 2)
    swap_nights(group.stamp(), earlier=first, later=second)
    assert [[night.id for night in s.nights] for s in load_seasons(group.campaign)] == [
        [second.pk],
        [first.pk],
    ]


def test_a_season_outlives_its_voided_nights(divided):
    voidings = [void_night(divided.stamp(), session=numbered(divided, number)) for number in (2, 1)]
    assert division(divided) == [("Spring", []), ("Summer", [3, 4])]
    assert not load_seasons(divided.campaign)[0].finished
    for entry in reversed(voidings):
        divided.undo(entry)
    assert division(divided) == TWO_AND_TWO


def test_a_season_is_finished_only_while_its_finale_is(group):
    short_night(group, 0, end=False)
    end_season(group, 1)
    assert not load_seasons(group.campaign)[0].finished
    ending = group.end()
    assert load_seasons(group.campaign)[0].finished
    group.undo(ending)
    assert not load_seasons(group.campaign)[0].finished
    group.undo(Entry.objects.get(summary__startswith="Started session 1"))
    short_night(group, 0)
    assert division(group) == [("Spring", [1]), ("Summer", [])]


def test_a_restored_copy_has_the_seasons_and_can_undo_them(divided, settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
    change(divided, "Spring", after=3)
    copy = Group(restored(backed_up(divided.campaign), as_copies=True)[0])
    assert division(copy) == [("Spring", [1, 2, 3]), ("Summer", [4])]
    copy.undo(Entry.objects.filter(campaign=copy.campaign, kind="season").latest("revision"))
    assert division(copy) == TWO_AND_TWO


def test_a_campaign_from_the_first_release_can_be_divided(db, settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
    group = Group(restored((ROOT / "tests/releases/0.1.0/everything.ringside").read_bytes())[0])
    assert division(group) == []
    end_season(group, 1)
    assert division(group) == [("Spring", [1]), ("Summer", [2])]
    assert "Season champion" in awards_of(group, "Spring")


def test_verify_notices_two_running_seasons(divided):
    Season.objects.update(last_date=None, last_number=None)
    assert "2 seasons are running, where there should be one" in campaign_problems(divided.campaign)
