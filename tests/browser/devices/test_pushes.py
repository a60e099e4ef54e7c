"""Pages that follow the real server's streams."""

import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.pushes import has_stream, note_streams, stop_polling
from tests.real_server import RealServer

NIGHTS = """
import json
from tests.devices.invites import join_link
nights = [Group.with_cast(f"Night {n}").usual_night() for n in range(5)]
print(json.dumps([(n.url("table"), join_link(n.campaign)) for n in nights]))
"""
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = RealServer(tmp_path_factory.mktemp("pushes"))
    server.unplayed = json.loads(server.python(NIGHTS))
    yield server.start()
    server.kill()


@pytest.fixture
def table(server, new_phone):
    path, invite = server.unplayed.pop()
    ana, bo = (new_phone(server.url).join(invite, name) for name in ("Ana", "Bo"))
    return SimpleNamespace(path=path, invite=invite, ana=ana, bo=bo)


def test_a_push_that_finds_a_finger_on_the_screen_shows_when_it_lifts(table):
    ana, bo = table.ana, table.bo
    stop_polling(bo)
    bo.page.evaluate("() => streams[0].addEventListener('message', () => (window.pushed = true))")
    # Held for as long as Ana takes.
    press = "() => setInterval(() => document.dispatchEvent(new Event('pointerdown')), 20)"
    pressing = bo.page.evaluate(press)
    bo.page.dispatch_event("h1", "pointerdown")
    ana.log_match("Rex", "Ox")
    bo.page.wait_for_function("() => window.pushed")
    bo.does_not_see("Rex beat Ox")
    bo.page.evaluate("clearInterval", pressing)
    bo.page.dispatch_event("h1", "pointerup")
    bo.sees("Rex beat Ox", within="#so-far")


def test_a_hidden_page_drops_its_stream_and_a_removed_phone_is_told(table, server, new_phone):
    bo = table.bo
    note_streams(bo)
    bo.page.evaluate(HIDE, True)
    assert bo.page.evaluate("streams.map(one => one.readyState)") == [2]
    bo.page.evaluate(HIDE, False)
    has_stream(bo.page)
    new_phone(server.url).join(table.invite, "Bo")
    table.ana.tap("That is Bo")
    bo.sees("Signed out", within="#status")


@pytest.mark.sweep
def test_a_stream_that_dies_without_a_word_is_replaced(table):
    bo = table.bo
    note_streams(bo)
    bo.page.evaluate("streams[0].close()")
    table.ana.log_match("Rex", "Ox")
    bo.sees("Rex beat Ox", within="#so-far")
    has_stream(bo.page)


@pytest.mark.sweep
def test_a_page_whose_stream_is_held_back_goes_on_polling(table):
    bo = table.bo
    bo.page.route(
        "**/revision/", lambda route: route.request.resource_type == "eventsource" or route.fallback()
    )
    with bo.page.expect_request(lambda request: request.resource_type == "eventsource"):
        bo.page.reload()
    table.ana.log_match("Rex", "Ox")
    bo.sees("Rex beat Ox", within="#so-far")
    expect(bo.page.locator("#status")).to_be_empty()


@pytest.mark.sweep
def test_seven_windows_of_one_browser_leave_it_connections_to_save_with(table):
    bo = table.bo
    note_streams(bo)
    for _ in range(6):
        bo.open_new_tab(table.path)
        bo.page.wait_for_function("() => streams.length")
    bo.log_match("Rex", "Ox")
    for window in bo.context.pages:
        expect(window.locator("#so-far")).to_contain_text("Rex beat Ox")
    assert sum(window.evaluate("streams.at(-1).readyState === 1") for window in bo.context.pages) == 3
