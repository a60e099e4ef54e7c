"""The offline notepad with the real server stopped, in a browser that is closed and opened again."""

import shutil
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import Error, expect

from tests.browser.conftest import find_chromium
from tests.browser.night_sheets import add, box, fill, one_match, open_sheet, row_menu, save
from tests.browser.phone import Phone
from tests.real_server import ROOT, RealServer, wait_until

SHEET = "/c/1/night-sheet/"
# Not loopback by name, so the browser treats it as it does a laptop on the LAN.
LAPTOP_HOST = "laptop.test"

CLUB = """
from tests.devices.invites import join_link
for name in ("Pub", "Table"):
    group = Group.with_cast(name)
    [group.add("players", name) for name in ("Ana", "Bo", "Cy")]
    group.award("World", "Ox")
    group.edit("wrestlers", "Rex", ability_effects=["you collect $2 if you win"])
print(join_link(Campaign.objects.get(name="Pub")))
"""
AT_THE_TABLE = """
from functools import partial
from django.utils import timezone
from league.matches.proposals.report import CardPlay
from tests.score_sheets.sheets import records
night = Group(Campaign.objects.get(name="Table"))
night.match = partial(night.match, effects=CardPlay())
night.start("Ana", "Bo", "Cy", date=timezone.localdate())
for player, pick in [("Ana", "Rex"), ("Bo", "Ox"), ("Cy", "Doc"), ("Cy", "Delta"), ("Bo", 3), ("Ana", "Kid")]:
    night.draft(**{player: [pick]})
night.next_round()
night.match("Rex", "Ox", event="Rumble", purses=(11, 3), dice=5)
night.challenge("Bo", "Cy", 2, accepted=True)
night.match("Doc", "Kid", event="Fair", purses=(7, 2), stakes=["TV"])
night.next_round()
night.stick("Chair", "Ox")
night.match("Ox", "Rex", purses=(8, 1), declines=["World"])
night.pay("Ana", -4, "No reason given")
night.next_round()
night.match("Kid", "Doc", event="Gala", purses=(14, 6), dice=3)
night.vacate("World")
night.count(Cy=21)
night.end()
print(night.cash(), night.champion("TV"))
print(records(night.campaign))
print(records(Campaign.objects.get(name="Pub")))
"""


@pytest.fixture(scope="module")
def club_data(tmp_path_factory):
    maker = RealServer(tmp_path_factory.mktemp("club"))
    return maker.data, maker.python(CLUB)


@pytest.fixture
def invite(club_data, real_server):
    data, link = club_data
    shutil.copytree(data, real_server.data)
    return link


@pytest.fixture
def browser_session(chromium, tmp_path):
    """Each `with browser_session(url) as phone` is one run of the same browser profile."""

    def launch(**options):
        flags = ["--disable-gpu", f"--host-resolver-rules=MAP *{LAPTOP_HOST} 127.0.0.1", "--no-proxy-server"]
        return chromium.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=find_chromium(), args=flags, **options
        )

    @contextmanager
    def run(url):
        phone = Phone(SimpleNamespace(new_context=launch), url)
        try:
            yield phone
        finally:
            phone.context.close()
        assert phone.errors == []

    return run


def test_a_night_kept_with_no_server_gives_the_same_records_as_the_table(
    real_server, invite, browser_session
):
    with browser_session(real_server.start().url) as ana:
        open_sheet(ana.join(invite, "Ana"), SHEET).sees("Ready to use with no signal")
        real_server.kill()
        fill(ana, "Player 1: Player", "Ana", "Bo", "Cy", "Close")
        for player, picks in enumerate([("Rex", "Kid"), ("Ox", "$3"), ("Doc", "Delta")], 1):
            fill(ana, f"Player {player}: Holds", *picks, "Close")
        fill(ana, "Round 1, row 1: Event", "Rumble", "Rex", 11, "Ox", 3, 5)
        add(ana, 1, "Challenge", "Bo", "Cy", 2, "Accepted")
        fill(ana, "Round 1, row 3: Event", "Fair", "Doc", 7, "Kid", 2, "Skip")
        fill(ana, "Round 1, row 3: Belt won", "TV")

    with browser_session(real_server.url) as ana:
        ana.open("/c/1/table/")
        ana.sees("Ringside is not answering")
        ana.snap("out-of-reach")
        ana.tap("Offline notepad")
        add(ana, 2, "Sticker", "Chair", "Ox")
        fill(ana, "Round 2, row 2: Winner", "Ox", 8, "Rex", 1, "Skip")
        row_menu(ana, "Round 2, row 2", "Belt left, non-title, territory or no contest")
        fill(ana, "Round 2, row 2: Belt left with the loser", "World")
        add(ana, 2, "Other cash", "Ana", -4)
        fill(ana, "Round 3, row 1: Event", "Gala", "Kid", 14, "Doc", 6, 3)
        add(ana, 3, "Belt vacated", "World")
        fill(ana, "Cy: Pile", 21)
        ana.tap("Preview and save")
        ana.sees("Ringside did not answer. The night is still here")
        real_server.start()
        ana.tap("Preview and save")
        ana.sees("Which event was it?", within="#answer")
        for answer in ("None", "Save the night"):
            ana.tap(answer, within="#answer")
        ana.sees("Saved as session", within="#answer")
    outcome, at_the_table, from_the_sheet = real_server.python(AT_THE_TABLE).splitlines()
    assert outcome == "{'Ana': 26, 'Bo': 12, 'Cy': 21} Kid"
    assert from_the_sheet == at_the_table


def test_on_plain_http_the_page_does_what_it_says(real_server, invite, browser_session):
    real_server.environment["RINGSIDE_HOSTS"] = LAPTOP_HOST
    url = f"http://{LAPTOP_HOST}:{real_server.port}"
    real_server.start()
    with browser_session(url) as ana:
        open_sheet(ana.join(invite, "Ana"), SHEET).sees("keep this tab open")
        assert not ana.page.evaluate("isSecureContext")
        ana.open("/c/1/table/")
        real_server.kill()
        ana.sees("Offline notepad", within="#status")
        one_match(open_sheet(ana, SHEET))
        ana.tap("Copy as text")
        ana.sees("Copied")

    with browser_session(url) as ana:
        expect(box(open_sheet(ana, SHEET), "Round 1, row 1: Loser")).to_have_value("Ox")
        with pytest.raises(Error, match="CONNECTION_REFUSED"):
            ana.page.reload()
        ana.open_new_tab(SHEET)
        real_server.start()
        save(ana)
        ana.sees("Rex was Ox", within="#answer")


def test_on_plain_http_a_night_crosses_to_a_new_address_and_is_backed_up_there(
    real_server, invite, browser_session
):
    old, new = (f"http://{host}:{real_server.port}" for host in (LAPTOP_HOST, f"new.{LAPTOP_HOST}"))
    real_server.environment["RINGSIDE_HOSTS"] = f"{LAPTOP_HOST},new.{LAPTOP_HOST}"
    real_server.start()
    with browser_session(old) as ana:
        one_match(open_sheet(ana.join(invite, "Ana"), SHEET))
        ana.context.set_offline(True)
        ana.open_new_tab(SHEET)
        ana.tap("Copy as text")
        old_tab = ana.page
        ana.context.set_offline(False)

        ana.open_new_tab(new + invite)
        ana.tap("Ana")
        open_sheet(ana, new + SHEET).tap("Paste a night")
        ana.page.keyboard.press("ControlOrMeta+v")
        ana.tap("Open it")
        save(ana)
        with ana.page.expect_download():
            ana.tap("Save a backup to this device")
        ana.sees("Made pub-", within="#answer")
        ana.snap("night-backed-up")

        ana.page = old_tab
        for tap in ("Close", "Preview and save"):
            ana.tap(tap)
        ana.sees("Already saved as session 1")


def test_an_upgrade_replaces_the_worker_and_what_it_kept(real_server, invite, browser_session, tmp_path):
    with browser_session(real_server.start().url) as ana:
        fill(open_sheet(ana.join(invite, "Ana"), SHEET), "Player 1: Player", "Bo", "Close")
        ana.sees("Ready to use with no signal")

        before = ana.page.locator("#main").get_attribute("data-edition")
        ana.open("/c/1/titles/")

        upgraded = tmp_path / "upgraded"
        for folder in ("companion", "league", "templates"):
            shutil.copytree(ROOT / folder, upgraded / folder)
        (upgraded / "league/static/styles/added.css").write_text("p { margin: 0; }")
        real_server.environment |= {"PYTHONPATH": str(upgraded), "PYTHONSAFEPATH": "1"}
        real_server.restart()
        ana.open("/c/1/titles/")
        wait_until(lambda: f"ringside-files:{before}" not in ana.page.evaluate("caches.keys()"))
        real_server.kill()
        ana.context.new_cdp_session(ana.page).send("Network.clearBrowserCache")
        expect(box(open_sheet(ana, SHEET), "Player 1: Player")).to_have_value("Bo")
        expect(ana.page.locator("#main")).not_to_have_attribute("data-edition", before)
