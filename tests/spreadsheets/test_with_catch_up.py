import datetime

import pytest
from django.utils import timezone

from league.corrections.actions.catching_up import Champion, catch_up
from league.journal.queries.invariants import campaign_problems
from league.models import Entry
from league.refusal import Refusal
from tests.corrections import pages

SINCE = datetime.date(2025, 11, 12)
HISTORY = "champion,date,days\nRex,2025-01-01,\n"


def crown(group, wrestler="Ox", since=SINCE):
    warnings = []
    catch_up(group.stamp(), champions=[Champion("T", wrestler, since)], warnings=warnings)
    return warnings


def reigns(group):
    return [(reign.ring_name, reign.date, reign.days) for reign in group.lineage("T").reigns]


@pytest.mark.parametrize("catch_up_first", [True, False])
@pytest.mark.parametrize(
    ("last_row", "warned"),
    [
        ("Ox,2025-11-12,28", "28 days"),
        ("Ox,November 2025,", ""),
        ("Ox,December 2025,", "December 2025"),
        ("Ox,2025-10-01,", "1 October 2025"),
        ("Ox,,", ""),
        ("", ""),
    ],
)
def test_they_agree_in_either_order(blank, catch_up_first, last_row, warned):
    warnings = crown(blank) if catch_up_first else []
    blank.history(HISTORY + last_row)
    warnings += blank.outcome.warnings if catch_up_first else crown(blank)
    agreed = [("Rex", datetime.date(2025, 1, 1), 315), ("Ox", SINCE, (timezone.localdate() - SINCE).days)]
    assert reigns(blank) == agreed
    assert [warned in warning for warning in warnings] == [True] * bool(warned)


@pytest.mark.parametrize("catch_up_first", [True, False])
@pytest.mark.parametrize("last_row", ["Ox,December 2025,28", ""])
def test_they_go_on_agreeing(blank, catch_up_first, last_row):
    steps = [lambda: crown(blank), lambda: blank.history(HISTORY + last_row)]
    for step in steps if catch_up_first else reversed(steps):
        step()
    agreed = reigns(blank)
    latest = Entry.objects.latest("id")
    blank.undo(latest)
    blank.redo(latest)
    blank.history(HISTORY + last_row)
    assert (blank.outcome.entry, reigns(blank)) == (None, agreed)
    blank.history(HISTORY + "Kid,2025-02-01,")
    assert reigns(blank)[-1] == agreed[-1]
    crown(blank, "Doc")
    assert [name for name, *_ in reigns(blank)] == ["Rex", "Kid", "Doc"]
    assert list(campaign_problems(blank.campaign)) == []


@pytest.mark.parametrize("rows", ["Kid,2025-12-01,", "Kid,December 2025,\nOx,,", "Vacant,2026,"])
def test_no_champion_is_dated_before_the_one_they_follow(blank, rows):
    blank.history(HISTORY + rows)
    with pytest.raises(Refusal, match=r"too early: .* began later"):
        crown(blank)

    blank.history(HISTORY)
    crown(blank)
    blank.history(HISTORY + rows)
    assert reigns(blank)[-1] == ("Ox", None, None)
    assert "Catch up’s date is not used" in blank.outcome.warnings[0]


def test_a_corrected_file_changes_a_date_that_catch_up_never_gave(blank):
    crown(blank, since=None)
    blank.history(HISTORY + "Ox,2025-10-01,")
    assert blank.history(HISTORY + "Ox,2025-10-02,")[-1][1] == "2025-10-02"


def test_the_page_shows_the_imported_date_and_gives_it_to_nobody_else(blank, owner_client):
    blank.history(HISTORY + "Ox,November 2025,28")
    page = owner_client.get(blank.url("catch-up")).text
    assert "The history says November 2025. The history stops at 28 days." in page

    blank.history(HISTORY + "Ox,2025-11-12,")
    assert 'value="2025-11-12"' in owner_client.get(blank.url("catch-up")).text
    belt = blank.belt("T").id
    sent = {f"champion_{belt}": "Kid", f"since_{belt}": "2025-11-12"}
    pages.preview(owner_client, blank.url("catch-up"), sent).save()
    assert reigns(blank)[1:] == [("Ox", SINCE, None), ("Kid", None, None)]
