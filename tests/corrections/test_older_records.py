"""Releases before 0.3.0 stored what a match did, and nothing of what the players said.

`made_by_0.2.0` was played in that release, where Fair pays a champion $2:

- 7 March. Kid beats Doc. Rex beats Ox and leaves him the World title. Doc beats Kid for the vacant TV title.
  Ox beats Kid at Fair, with Fair switched off. Doc beats Rex at Fair, with its $2 changed to $5.
- 21 March. Ox beats Kid at Fair, and collects $2. Doc beats Rex.
- 14 March, entered late. Rex beats Ox for the World title, which left the 21st as it was.
- 28 March. Kid beats Ox, and takes the World title from Rex by a ruling.
"""

import json
import shutil
from pathlib import Path

import pytest

from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Match, Session
from league.table.queries.table import load_table
from tests.backups.archives import restored
from tests.cast import Group
from tests.corrections.corrector import amendment, correct, live_rows, voiding
from tests.real_server import ROOT

AWKWARD = Path(__file__).parent / "made_by_0.2.0"
# As release 0.2.0 printed them.
REIGNS = {
    "World": [["Ox", "awarded", 1], ["Rex", "won", 0], ["Kid", "ruling", 0]],
    "TV": [["Doc", "won vacant", 2]],
}
CASH = [
    {"Ana": 30, "Bo": 13, "Cy": 27},
    {"Ana": 0, "Bo": 0},
    {"Ana": 8, "Bo": 11, "Cy": 9},
    {"Ana": 0, "Bo": 0},
]
FOLDERS = [AWKWARD, *sorted(path.parent for path in (ROOT / "tests/releases").glob("*/ringside.sqlite3"))]
each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def shown(campaign):
    group = Group(campaign)
    reigns = {belt: [[r.ring_name, r.how, r.defences] for r in group.lineage(belt).reigns] for belt in REIGNS}
    tables = [
        load_table(campaign, night) for night in Session.live.filter(campaign=campaign).order_by("date")
    ]
    return [reigns, [{player.name: player.cash for player in table.seats.values()} for table in tables]]


def matches(campaign):
    return list(Match.live.filter(campaign=campaign).order_by("session__date", "position"))


def after_adding_a_dollar(campaign):
    """To the first match's winner. Gives what is shown before that, and afterwards less the dollar."""
    before, match = shown(campaign), matches(campaign)[0]
    purses = (10, 4)
    event = {"event": match.event_name, "dice": match.dice} if match.event else {}
    correct(Group(campaign), amendment(match.entry, match.red.name, match.blue.name, purses=purses, **event))
    after = shown(campaign)
    after[1][0]["Ana"] -= 1
    return [before, after]


def of_the_first_database():
    return after_adding_a_dollar(Campaign.objects.first())


@each_folder
def test_an_archive_does_not_change_when_an_unrelated_correction_reads_it_again(db, folder):
    campaign, *_ = restored((folder / "everything.ringside").read_bytes())
    before, after = after_adding_a_dollar(campaign)
    assert after == before
    assert folder is not AWKWARD or before == [REIGNS, CASH]
    assert list(campaign_problems(campaign)) == []


@each_folder
def test_nor_does_a_database(real_server, folder):
    real_server.data.mkdir()
    shutil.copy(folder / "ringside.sqlite3", real_server.data)
    script = f"import json, {__name__} as test; print(json.dumps(test.of_the_first_database()))"
    before, after = json.loads(real_server.python(script))
    assert after == before
    assert folder is not AWKWARD or before == [REIGNS, CASH]


def test_what_an_old_match_did_is_kept_as_said_through_a_change_and_back(db):
    (campaign,) = restored((AWKWARD / "everything.ringside").read_bytes())
    group, rows = Group(campaign), live_rows(campaign)
    # Once Rex takes the World title on 7 March, Ox is no champion at Fair, and Rex loses it to Doc.
    left = matches(campaign)[1].entry
    taken = correct(group, amendment(left, "Rex", "Ox", belts={"World": True}))
    assert [reign[0] for reign in shown(campaign)[0]["World"]] == ["Ox", "Rex", "Doc", "Kid"]
    given_back = correct(group, amendment(left, "Rex", "Ox", belts={"World": False}))
    assert shown(campaign) == [REIGNS, CASH]
    for entry in (given_back, taken):
        group.undo(entry)
    assert live_rows(campaign) == rows


def test_an_old_match_follows_once_a_change_reaches_it(db):
    (campaign,) = restored((AWKWARD / "everything.ringside").read_bytes())
    correct(Group(campaign), voiding(matches(campaign)[2].entry))
    reigns, cash = shown(campaign)
    # Doc never won the TV title. The $5 at Fair was entered by hand, and stays.
    assert (reigns["TV"], cash[0]) == ([], {"Ana": 26, "Bo": 13, "Cy": 18})
