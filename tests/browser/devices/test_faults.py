"""Three players and a spectator, against the real server."""

import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.real_server import RealServer

NIGHTS = """
import json
from tests.devices.invites import join_link, watch_link
nights = [Group.with_cast(f"Night {n}").usual_night() for n in range(6)]
print(json.dumps([(n.url("table"), join_link(n.campaign), watch_link(n.campaign)) for n in nights]))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = RealServer(tmp_path_factory.mktemp("faults"))
    server.unplayed = json.loads(server.python(NIGHTS))
    yield server.start()
    server.kill()


@pytest.fixture
def table(server, new_phone):
    path, invite, link = server.unplayed.pop()
    phones = {name.lower(): new_phone(server.url).join(invite, name) for name in ("Ana", "Bo", "Cy")}
    tv = new_phone(server.url)
    tv.open(link)
    return SimpleNamespace(path=path, invite=invite, tv=tv, **phones)


def everyone_sees(table, **cash):
    for phone in (table.ana, table.bo, table.cy):
        for name, amount in cash.items():
            phone.sees(f"{name} ${amount}", within="#cash")
    for name, amount in cash.items():
        expect(table.tv.page.locator(".purses li", has_text=name).locator("b")).to_have_text(f"${amount}")


def nothing_waits(phone):
    expect(phone.page.locator("#status")).to_be_empty()
    assert phone.page.evaluate("localStorage.length") == 0


def test_two_phones_log_one_match_and_two_undo_it(table):
    ana, bo, cy = table.ana, table.bo, table.cy
    cy.log_match("Doc", "Kid", (5, 1))
    everyone_sees(table, Ana=1, Bo=0, Cy=5)
    ana.log_match("Rex", "Ox", save=False)
    bo.log_match("Rex", "Ox", save=False)
    ana.tap("Save result")
    bo.tap("Save result")
    bo.sees("Already recorded: Rex beat Ox for the World title. Ana was first")
    bo.snap("duplicate")
    everyone_sees(table, Ana=10, Bo=4, Cy=5)
    bo.sees("Tap the winner, then the loser")

    # Bo's tap is still crossing the room when Ana's lands.
    on_its_way = []
    bo.page.route("**/undo/", lambda route: on_its_way.append(route))
    bo.page.get_by_role("button", name="Undo: Rex beat Ox").click()
    cy.page.evaluate("""() => new MutationObserver((_, watcher) => {
        const undo = document.querySelector("[aria-label^='Undo: Doc beat Kid']");
        if (undo) { watcher.disconnect(); undo.click(); }
    }).observe(document.body, { childList: true, subtree: true })""")
    ana.tap("Undo")
    on_its_way[0].continue_()
    bo.sees("Already undone: Rex beat Ox")
    # Cy's thumb came down just as the line changed to the match before.
    cy.sees("Undone: Rex beat Ox", within="#undo-line")
    expect(cy.page.get_by_role("button", name="Undo: Doc beat Kid")).to_be_enabled()
    everyone_sees(table, Ana=1, Bo=0, Cy=5)


def test_results_entered_with_the_wifi_down_are_each_saved_once(table):
    ana, bo = table.ana, table.bo
    ana.context.set_offline(True)
    ana.sees("Offline", within="#status")
    ana.log_match("Rex", "Ox")
    ana.log_match("Doc", "Kid", (5, 1))
    ana.tap("2 waiting to save")
    ana.sees("Rex beat Ox winner’s purse: 9 · loser’s purse: 4", within="#status")
    ana.snap("offline")
    ana.context.set_offline(False)
    ana.sees("Now saved: Doc beat Kid")
    everyone_sees(table, Ana=10, Bo=4, Cy=5)
    nothing_waits(ana)
    ana.snap("back-online")

    # The server saves this one, and its answer is lost on the way back.
    bo.page.route("**/table/match/", lambda route: (route.fetch(max_redirects=0), route.abort()), times=1)
    bo.log_match("Ox", "Doc", (6, 2))
    bo.sees("Already recorded: Ox beat Doc")
    everyone_sees(table, Ana=10, Bo=10, Cy=7)
    nothing_waits(bo)


def test_results_outlast_a_restart_and_a_closed_tab(table, server):
    ana, cy = table.ana, table.cy
    server.kill()
    ana.log_match("Rex", "Ox")
    cy.log_match("Doc", "Kid", (5, 1))
    for phone in (ana, cy):
        phone.sees("Waiting to save", within="#status")
    table.tv.sees("Offline", within="#status")
    cy.page.close()
    server.start()
    table.tv.sees("And new World champion")
    cy.open_new_tab("/")
    everyone_sees(table, Ana=10, Bo=4, Cy=5)
    nothing_waits(cy)


def test_a_waiting_result_that_is_refused_comes_back_with_its_input(table):
    ana, bo, cy = table.ana, table.bo, table.cy
    for phone in (bo, cy):
        phone.context.set_offline(True)
    bo.log_match("Rex", "Ox", (11, 2))
    cy.log_match("Rex", "Ox", (12, 3))
    cy.tap("Doc")
    ana.log_match("Rex", "Ox")
    for phone in (bo, cy):
        phone.context.set_offline(False)
    bo.sees("Ana was first")
    expect(bo.page.locator("[name=winner_purse]:checked")).to_have_value("11")

    # Cy is busy with the next match, so the refusal waits to be looked at.
    cy.sees("Not saved: Rex beat Ox", within="#status")
    cy.sees("Now tap who lost to Doc")
    cy.snap("refused")
    cy.tap("Review")
    expect(cy.page.locator("[name=winner_purse]:checked")).to_have_value("12")

    cy.context.set_offline(True)
    cy.tap("Save result")
    ana.other("End session")
    ana.tap("Name the winner")
    cy.context.set_offline(False)
    cy.sees("No session is being played", within="#status")
    cy.sees("winner’s purse: 12", within="#status")
    cy.page.once("dialog", lambda dialog: dialog.accept())
    cy.tap("Discard")
    nothing_waits(cy)
    expect(table.tv.page.locator(".purses b")).to_have_text(["$9", "$4", "$0"])


def test_an_expired_sign_in_keeps_the_input_and_an_old_tab_keeps_to_its_campaign(table, server, new_phone):
    ana, bo = table.ana, table.bo
    ana.log_match("Rex", "Ox", save=False)
    ana.context.clear_cookies()
    ana.tap("Save result")
    ana.sees("Signed out", within="#status")
    ana.sees("Waiting to save: Rex beat Ox", within="#status")
    ana.snap("signed-out")
    with ana.context.expect_page() as opened:
        ana.tap("Sign in again")
    ana.page = opened.value
    ana.sees("Scan the code")
    ana.join(table.invite, "Ana")
    everyone_sees(table, Ana=9, Bo=4, Cy=0)
    nothing_waits(ana)

    _, other_invite, _ = server.unplayed[0]
    old_tab = bo.page
    bo.log_match("Doc", "Kid", (5, 1), save=False)
    bo.open_new_tab("/")
    bo.join(other_invite, "Bo")
    new_tab, bo.page = bo.page, old_tab
    bo.tap("Save result")
    everyone_sees(table, Ana=10, Bo=4, Cy=5)
    bo.page = new_tab
    bo.page.reload()
    assert bo.cash() == {"Ana": 0, "Bo": 0, "Cy": 0}


@pytest.mark.sweep
def test_a_tab_from_another_data_folder_saves_nothing_into_this_one(real_server, new_phone, tmp_path):
    real_server.python("Group.with_cast().usual_night()")
    phone = new_phone(real_server.url)
    phone.open(real_server.start().owner_link)
    real_server.kill()
    phone.log_match("Rex", "Ox")
    phone.sees("Waiting to save")
    old_tab = phone.page

    real_server.environment["RINGSIDE_DATA"] = str(tmp_path / "another")
    real_server.python("Group.with_cast().usual_night()")
    phone.open_new_tab(real_server.start().owner_link)
    expect(old_tab.locator("#status")).to_contain_text("Another campaign is now at this address")
    phone.page.reload(wait_until="networkidle")
    assert phone.cash() == {"Ana": 0, "Bo": 0, "Cy": 0}


def test_the_first_visit_to_the_table_is_under_120_kb(server, new_phone):
    path, invite, _ = server.unplayed[0]
    phone = new_phone(server.url).join(invite, "Ana")
    network = phone.context.new_cdp_session(phone.page)
    sizes = []
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    network.send("Network.enable")
    network.send("Network.clearBrowserCache")
    phone.page.goto(path, wait_until="networkidle")
    assert 50_000 < sum(sizes) < 120_000
