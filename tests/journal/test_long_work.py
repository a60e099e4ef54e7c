"""On SQLite, one campaign's imports and photos keep no other campaign from saving."""

import io
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise, product

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from PIL import Image

from league.assisted.actions.pending import begin_match, remember_changes
from league.campaigns.actions import create_campaign
from league.cards import photos
from league.corrections import past
from league.devices.owner_links import owner
from league.journal.actions import long_work
from league.journal.actions.entries import Stamp
from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Card, Entry, Photo, Session
from league.refusal import Refusal
from league.score_sheets import files
from league.score_sheets.reader.session import SessionImport
from league.spreadsheets import importing as spreadsheets
from league.spreadsheets import views
from league.spreadsheets.importing import import_file
from tests.backups import archives
from tests.cast import Group
from tests.corrections import pages
from tests.corrections.corrector import live_rows, match_of
from tests.score_sheets.sheets import CASES, bring_in, one_round, records

pytestmark = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="PostgreSQL locks one campaign at a time"
)

LAP = (
    "match: {event: Rumble, red: {wrestler: Rex, roll: [6], purse: [3]}, blue: {wrestler: Ox, roll: [1]}}",
    "match: {red: Rex, blue: Ox, winner: Ox, wins: [Tin]}",
    "sticker: {name: Plain, card: Rex}",
    "challenge: {from: Ana, to: Bo, offer: 1, answer: accepted}",
    "vacate: Tin",
)
LONG = one_round(*LAP * 20) + "carried: {Ana: 7}\n"


@pytest.fixture
def groups(transactional_db):
    ours, theirs = Group.with_cast("Ours"), Group.with_cast("Theirs")
    for group in (ours, theirs):
        group.add("stickers", "Plain")
    return ours, theirs


def lock_is_free():
    path = settings.DATABASES["default"]["NAME"]
    with closing(sqlite3.connect(path, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


def on_another_thread(work):
    def run():
        try:
            work()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        pool.submit(run).result()


def watch(monkeypatch, holder, name, meanwhile=None):
    """Lists whether the lock was free at each call, and if it was, lets somebody else save."""
    watched, found = getattr(holder, name), []

    def call(*arguments, **options):
        found.append(lock_is_free())
        if meanwhile and found[-1]:
            on_another_thread(meanwhile)
        return watched(*arguments, **options)

    monkeypatch.setattr(holder, name, call)
    return found


def journal(campaign):
    entries = Entry.objects.filter(campaign=campaign).order_by("revision")[1:]
    return [(e.revision, e.kind, e.summary, e.round_number, len(e.reads), len(e.writes)) for e in entries]


@pytest.mark.parametrize("file_is_large", [False, True])
def test_a_long_sheet_gives_the_same_records_while_another_campaign_takes_its_ids(
    groups, monkeypatch, file_is_large
):
    if file_is_large:
        monkeypatch.setattr(long_work, "_LARGEST_FILE_COPIED_WHOLE", 0)
    ours, theirs = groups
    plain = Group.with_cast("Plain")
    plain.add("stickers", "Plain")
    with transaction.atomic():
        expected = bring_in(plain, LONG)
    short = one_round(*LAP).encode()
    free = watch(monkeypatch, files, "_play")
    end = SessionImport._end

    def end_after_theirs(importing):
        if importing.stamp.campaign == ours.campaign:
            on_another_thread(lambda: files.import_sheet(theirs.stamp(), short))
        return end(importing)

    monkeypatch.setattr(SessionImport, "_end", end_after_theirs)
    imported = bring_in(ours, LONG)

    assert free == [True, False]
    assert (imported.summary, imported.warnings) == (expected.summary, expected.warnings)
    assert imported.session.pk == Session.objects.get(campaign=ours.campaign).pk
    assert records(ours.campaign) == records(plain.campaign)
    assert journal(ours.campaign) == journal(plain.campaign)
    assert ours.campaign.revision == plain.campaign.revision
    assert [problem for group in groups for problem in campaign_problems(group.campaign)] == []
    last_match = Entry.objects.filter(campaign=ours.campaign, kind="match").latest("id")
    assert f"session={imported.session.pk}/play" in last_match.writes
    with pytest.raises(Refusal, match="came later and depends on this"):
        ours.undo(last_match)


def test_card_effects_survive_the_copy_while_another_campaign_takes_their_ids(transactional_db, monkeypatch):
    ours, theirs = groups = [Group(create_campaign(name=name)) for name in ("Ours", "Theirs")]
    for group, kind in product(groups, ("wrestlers", "territories", "events", "stickers")):
        import_file(group.stamp(), kind, (CASES / f"effects/{kind}.csv").read_bytes())
    monkeypatch.setattr(files, "_LONGEST_UNDER_LOCK", 0)
    for path in sorted(CASES.glob("effects/session-[12].yaml")):
        sheet = path.read_text(encoding="utf-8")

        def theirs_under_lock(sheet=sheet):
            with transaction.atomic():
                bring_in(theirs, sheet)

        with monkeypatch.context() as patch:
            free = watch(patch, SessionImport, "_end", theirs_under_lock)
            bring_in(ours, sheet)
        assert free == [True, False]

    assert all(night["effects paid"] for night in records(ours.campaign)["nights"])
    assert records(ours.campaign) == records(theirs.campaign)
    assert [problem for group in groups for problem in campaign_problems(group.campaign)] == []


def test_a_long_sheet_that_is_refused_at_its_last_step_stores_nothing(groups):
    ours = groups[0]
    before, revision = archives.records(ours.campaign), ours.campaign.revision
    with pytest.raises(Refusal, match="step 101"):
        bring_in(ours, one_round(*LAP * 20, "release: Nobody"))
    assert (archives.records(ours.campaign), ours.campaign.revision) == (before, revision)


def test_an_import_stops_and_says_so_if_its_own_campaign_keeps_changing(groups, monkeypatch):
    campaign, names = groups[0].campaign, iter("ABCD")

    def add_one():
        Group(Campaign.objects.get(pk=campaign.pk)).add("wrestlers", next(names))

    free = watch(monkeypatch, spreadsheets, "import_deck", add_one)
    with pytest.raises(Refusal, match=r"Ours kept changing .* nothing was saved"):
        import_file(Stamp(campaign, "Ana"), "wrestlers", b"name\nNew\n")
    assert free == [True, True, True]
    assert not Card.objects.filter(name="New").exists()


@pytest.mark.parametrize("limit", [(past, "_LARGE_CAMPAIGN"), (long_work, "_MOST_SECONDS_UNDER_LOCK")])
def test_a_long_correction_is_previewed_and_saved_without_the_lock(groups, monkeypatch, player_client, limit):
    ours, theirs = groups
    first = match_of(ours.usual_night().match("Rex", "Ox"))
    ours.match("Doc", "Rex")
    theirs.usual_night()
    ana, before = player_client(ours, "Ana"), live_rows(ours.campaign)
    monkeypatch.setattr(*limit, 0)
    free = watch(monkeypatch, past, "follow_belts", lambda: theirs.match("Rex", "Ox"))
    shown = pages.fix(ana, ours.url("match-correct", first.pk), step="swap")
    assert live_rows(ours.campaign) == before
    (notice,) = ana.get(shown.save().url).context["messages"]
    assert notice.message.startswith("Corrected “Rex beat Ox")
    assert (free, ours.champion("World")) == ([True, True], "Ox")
    ours.campaign.refresh_from_db()
    assert [*campaign_problems(ours.campaign), *campaign_problems(theirs.campaign)] == []
    ours.undo(Entry.objects.get(kind="correction"))
    assert live_rows(ours.campaign) == before


def test_a_reviews_switches_are_remembered_by_a_save_on_a_copy(groups):
    ours = groups[0].usual_night()
    pending = begin_match(ours.table, event=ours.card("Rumble"), players=[])

    def save():
        ours.match("Rex", "Ox")
        remember_changes(pending, {"non_title": ["on"]})

    long_work.all_or_nothing(ours.campaign, save, long=True)
    pending.row.refresh_from_db()
    assert pending.row.changes == {"non_title": ["on"]}


def test_two_nights_exchange_their_numbers_on_a_copy(groups, monkeypatch, client):
    ours, _ = groups
    for winner in ("Rex", "Doc"):
        ours.usual_night().match(winner, "Ox")
        ours.end()
    client.force_login(owner())
    monkeypatch.setattr(past, "_LARGE_CAMPAIGN", 0)
    pages.preview(client, ours.url("session-swap", 1, 2), {"reason": "Out of order"}).save()
    assert list(Session.live.order_by("id").values_list("number", flat=True)) == [2, 1]


def test_a_long_correction_that_is_never_stored_does_not_say_that_it_was(groups, monkeypatch, player_client):
    ours, _ = groups
    first = match_of(ours.usual_night().match("Rex", "Ox"))
    ana = player_client(ours, "Ana")
    shown = pages.preview(ana, ours.url("match-void", first.pk), {})
    monkeypatch.setattr(past, "_LARGE_CAMPAIGN", 0)
    watch(monkeypatch, past, "follow_belts", lambda: ours.pay("Cy", 1))
    page = ana.get(shown.post().url).text
    assert ("kept changing" in page, "Voided a result" in page) == (True, False)
    assert ours.champion("World") == "Rex"


def test_a_short_sheet_that_turns_out_slow_gives_up_the_lock(groups, monkeypatch):
    ours, theirs = groups
    monkeypatch.setattr(long_work, "_MOST_SECONDS_UNDER_LOCK", 0)

    def take_its_ids():
        with transaction.atomic():
            bring_in(theirs, one_round(*LAP))

    free = watch(monkeypatch, files, "_play", take_its_ids)
    imported = bring_in(ours, one_round(*LAP))
    assert free == [False, True, False]
    assert imported.session == Session.objects.get(campaign=ours.campaign)
    assert records(ours.campaign) == records(theirs.campaign)
    assert ours.campaign.revision == theirs.campaign.revision


def test_an_import_starts_again_when_its_own_campaign_changes(groups, monkeypatch):
    campaign, names = groups[0].campaign, ["Late 0"]

    def add_one():
        if names:
            Group(Campaign.objects.get(pk=campaign.pk)).add("wrestlers", names.pop(0))

    found = watch(monkeypatch, spreadsheets, "import_deck", add_one)
    outcome = import_file(Stamp(campaign, "Ana"), "wrestlers", b"name,hometown\nLate 0,Rome\nNew,Oslo\n")

    assert found == [True, True]
    assert outcome.summary == "Imported 2 wrestlers: 1 new and 1 changed"
    assert outcome.entry == Entry.objects.latest("id")
    assert dict(Card.live.values_list("name", "hometown")).items() >= {("Late 0", "Rome"), ("New", "Oslo")}
    assert list(campaign_problems(campaign)) == []
    groups[0].undo(outcome.entry)
    assert Card.live.get(name="Late 0").hometown == ""


def test_the_site_reads_sheets_spreadsheets_and_photos_with_the_lock_free(groups, client, monkeypatch):
    ours = groups[0]
    client.force_login(owner())
    slow_steps = [(files, "read_document"), (files, "_play"), (photos, "_fitted")]
    slow_steps += [(views, "read_sheet"), (spreadsheets, "import_deck")]
    free = [watch(monkeypatch, *step) for step in slow_steps]
    picture = io.BytesIO()
    Image.new("RGB", (9, 9)).save(picture, "PNG")

    client.post(ours.url("sheets"), {"pasted": LONG})
    photo = SimpleUploadedFile("rex.png", picture.getvalue())
    client.post(ours.url("photo", "wrestlers", ours.card("Rex").id), {"photo": photo})
    preview = client.post(ours.url("spreadsheet", "wrestlers"), {"rows": "name\nNew\n"})
    client.post(ours.url("spreadsheet", "wrestlers"), {"previewed": preview.context["form"].packed()})

    assert free == [[True], [True], [True], [True, True], [True, True]]
    assert (Session.live.count(), Photo.live.count(), Card.live.filter(name="New").count()) == (1, 1, 1)


def test_one_short_import_after_another_leaves_gaps_that_a_waiting_save_cannot_miss(monkeypatch):
    class Clock:
        now = 100.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    clock, pace, held = Clock(), long_work._Pace(), []
    monkeypatch.setattr(long_work, "time", clock)
    for _ in range(20):
        clock.sleep(0.01)
        with pace.leaving_gaps():
            held.append((clock.now, clock.now + 0.2))
            clock.sleep(0.2)
    gaps = [end for (_, end), (start, _) in pairwise(held) if start - end > 0.1]
    assert len(gaps) == 9


def test_the_server_saves_in_the_middle_of_a_dry_run(real_server, tmp_path):
    theirs = real_server.python("Group.with_cast('Ours'); print(Group.with_cast('Theirs').url('sheets'))")
    phone = real_server.start().owner()
    phone.get(theirs)
    (tmp_path / "first.yaml").write_text(one_round(LAP[0]))
    command = [sys.executable, "-m", "companion", "import", "Ours", "sheet", tmp_path / "first.yaml", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--dry-run"], env=real_server.environment, **pipes) as dry_run:
        # It has played the first sheet, and is waiting for the second.
        assert "Would import session 1" in dry_run.stdout.readline()
        status, page = phone.post(theirs, {"pasted": one_round(LAP[0])})
        said, _ = dry_run.communicate(one_round(LAP[1]))

    assert status == 200 and "Imported session 1" in page
    assert "Would import session 2" in said and "nothing was changed" in said
    assert real_server.python("print(*Session.objects.values_list('campaign__name', flat=True))") == "Theirs"
