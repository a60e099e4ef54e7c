"""Records that an earlier release made must open in this one."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db.migrations.loader import MigrationLoader

from league.journal.queries.invariants import campaign_problems
from league.models import Entry, Session
from tests.backups.archives import restored, unpacked
from tests.cast import Group
from tests.real_server import ROOT
from tests.releases import second_story, third_story
from tests.releases.story import KNOWN_RESULTS, results

RELEASES = sorted(path.parent for path in (ROOT / "tests/releases").glob("*/ringside.sqlite3"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
since_the_second_story = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
since_the_third_story = pytest.mark.parametrize("release", RELEASES[2:], ids=lambda folder: folder.name)
# The first release holds the first story, the second holds two, and later ones hold all three.
STORIES = [
    ("story.results", "Friday", KNOWN_RESULTS),
    ("second_story.results", "Saturday", second_story.KNOWN_RESULTS),
    ("third_story.results", "Sunday", third_story.KNOWN_RESULTS),
]
ORGANISERS = ("third_story.organisers", "Sunday", ["Ana"])


def check_stored(server, readings):
    """Each is a function of a story, the campaign to give it, and what it must find."""
    calls = ", ".join(f"{read}(Campaign.objects.get(name={name!r}))" for read, name, _ in readings)
    imports = "import json; from tests.releases import story, second_story, third_story"
    found = json.loads(server.python(f"{imports}; print(json.dumps([{calls}]))"))
    assert found == [known for *_, known in readings]


def test_a_release_has_been_frozen():
    assert RELEASES


@each_release
def test_a_releases_database_opens_with_all_its_stories(release, real_server):
    real_server.data.mkdir()
    shutil.copy(release / "ringside.sqlite3", real_server.data)
    verdict = real_server.command("verify")
    assert verdict.returncode == 0, verdict.stderr
    readings = STORIES[: RELEASES.index(release) + 1]
    check_stored(real_server, [*readings, ORGANISERS] if readings == STORIES else readings)


@each_release
def test_a_releases_archive_restores_beside_another_campaign_and_plays_on(release, night):
    campaign, *_ = restored((release / "everything.ringside").read_bytes())
    assert results(campaign) == KNOWN_RESULTS
    group = Group(campaign)
    group.undo(Entry.objects.filter(campaign=campaign, kind="match", voided=False).latest("revision"))
    assert group.champion("World") == "Rex"
    group.match("Ox", "Rex")
    assert list(campaign_problems(campaign)) == []


@since_the_second_story
def test_a_releases_archive_keeps_its_effects_words_goals_and_seasons(release, night):
    _, campaign, *_ = restored((release / "everything.ringside").read_bytes())
    assert second_story.results(campaign) == second_story.KNOWN_RESULTS
    Group(campaign).undo(Entry.objects.get(campaign=campaign, summary__startswith="Replaced session 1"))
    assert second_story.results(campaign)["cash"][0] == {"Ana": 9, "Bo": 5}
    assert list(campaign_problems(campaign)) == []


@since_the_third_story
def test_a_releases_archive_keeps_what_was_said_about_belts(release, night):
    _, _, campaign, *_ = restored((release / "everything.ringside").read_bytes())
    assert third_story.results(campaign) == third_story.KNOWN_RESULTS
    assert third_story.organisers(campaign) == []
    late_night = Session.live.get(campaign=campaign, date="2026-03-14")
    Group(campaign).undo(late_night.entry.part_of or late_night.entry)
    assert third_story.results(campaign)["world"] == [["Rex", 0]]
    assert third_story.results(campaign)["cash"]["Bo"] == 4
    assert list(campaign_problems(campaign)) == []


def test_a_snapshot_of_the_old_tables_is_taken_before_a_migration(real_server, tmp_path):
    real_server.python("Group.with_cast()")

    # A later release, in which cards lose their height and then get it back.
    later = shutil.copytree(ROOT / "league/migrations", tmp_path / "later_migrations")
    (last,) = MigrationLoader(None).graph.leaf_nodes("league")
    for name, after, operation in (
        ("9998_old", last, "RemoveField('card', 'height')"),
        ("9999_new", ("league", "9998_old"), "AddField('card', 'height', models.TextField(default=''))"),
    ):
        (later / f"{name}.py").write_text(
            "from django.db import migrations, models\nclass Migration(migrations.Migration):\n"
            f"    dependencies = [{after}]\n    operations = [migrations.{operation}]\n"
        )
    with_later = (
        "from django.conf import settings; settings.MIGRATION_MODULES = {'league': 'later_migrations'}"
    )
    real_server.python(
        f"import sys; sys.path.append({str(tmp_path)!r}); {with_later}\n"
        "from django.core.management import call_command; call_command('migrate', 'league', '9998')\n"
        "bring_up_to_date(); bring_up_to_date(); Card.objects.values_list('height')[0]"
    )

    (snapshot,) = (real_server.data / "snapshots").glob("*-upgrade-all.ringside")
    rex = unpacked(snapshot.read_bytes())["card"][0]
    assert rex["name"] == "Rex"
    assert "height" not in rex
    assert "upgraded by a newer Ringside (9999_new)" in real_server.command("verify").stderr


def test_commands_that_start_together_make_one_database(real_server):
    with ThreadPoolExecutor(3) as terminals:
        finished = list(terminals.map(real_server.command, ["verify"] * 3))
    assert [(one.returncode, one.stderr) for one in finished] == [(0, "")] * 3


@since_the_second_story
def test_a_releases_archive_replaces_its_own_upgraded_campaigns(release, real_server):
    real_server.data.mkdir()
    shutil.copy(release / "ringside.sqlite3", real_server.data)
    rename = "print(Campaign.objects.update(name=F('id'), key=F('id')))"
    count = real_server.python(f"from django.db.models import F; {rename}")
    said = real_server.command("restore", release / "everything.ringside").stdout
    assert said.count("What it replaced") == int(count) > 0
