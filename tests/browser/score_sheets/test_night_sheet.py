"""The offline notepad by keyboard and by thumb, and what it must never lose."""

import pytest
from playwright.sync_api import expect

from league.campaigns import actions as campaigns
from league.cards.starter import add_starter_set
from league.models import Match, Payment, Session
from tests.browser.axe import NARROWEST, findings
from tests.browser.night_sheets import (
    STORED,
    add,
    box,
    fill,
    keys,
    one_match,
    open_sheet,
    pick,
    row_menu,
    save,
)
from tests.browser.phone import LAPTOP
from tests.cast import Group
from tests.devices.invites import join_link

SMALL_TARGETS = """[...document.querySelectorAll(':is(main, dialog, footer) :is(a, button, [type=text], summary)')]
  .filter((one) => one.offsetParent && Math.min(one.offsetWidth, one.offsetHeight) < 44).map((one) => one.outerHTML)"""

CACHED = """caches.keys()
  .then((names) => Promise.all(names.map(async (name) => (await caches.open(name)).keys())))
  .then((requests) => requests.flat().map(({ url }) => new URL(url).pathname))"""


@pytest.fixture
def club(transactional_db):
    group = Group.with_cast()
    for name in ("Ana", "Bo", "Cy"):
        group.add("players", name)
    group.award("World", "Ox")
    return group


@pytest.fixture
def ana(club, player_phone):
    return open_sheet(player_phone(club, "Ana"), club.url("night-sheet"))


def results():
    return list(Match.live.order_by("id").values_list("round__number", "red_name", "blue_name"))


def tab_to(laptop, words):
    """Presses Tab until that button has the focus, and then Enter."""
    for _ in range(12):
        laptop.page.keyboard.press("Tab")
        if laptop.page.evaluate("document.activeElement.textContent.trim()") == words:
            return keys(laptop, "/")
    raise AssertionError(f"Tab does not reach {words}")


@pytest.mark.sweep
def test_twelve_matches_are_typed_from_the_keyboard_alone(transactional_db, player_phone):
    group = Group(campaigns.create_campaign(name="Friday Night"))
    add_starter_set(group.stamp())
    group.add("players", "Ana")
    laptop = open_sheet(player_phone(group, "Ana", viewport=LAPTOP), group.url("night-sheet"))
    keys(laptop, "a/rex/kid/delt/$5//Bo/ox/dai//Cy/doc/rox//Dee/iron/nan///")
    keys(
        laptop,
        """
        riv/rex/12/ox/3/5/wo//  feed/doc/9/iron/4/3//  noc/kid/14/rox/6/4//  cou/nan/7/dai/2/2////
        riv/ox/11/rex/5/6//  feed/rox/8/nan/1/4//  noc/iron/13/kid/7/3//  cou/dai/10/doc/2/5////
        riv/doc/15/ox/4/4//  feed/rex/6/iron/3/3//  noc/nan/16/dai/8/5//  cou/kid/9/rox/1/2////
        """,
    )
    # Past the four piles, and then the goals.
    keys(laptop, "//// /")
    expect(laptop.page.locator("#preview")).to_be_focused()
    keys(laptop, "/")
    laptop.sees("Did both reach 8?", within="#answer")
    tab_to(laptop, "No to all 3 questions")
    laptop.sees("not saved yet", within="#answer")
    keys(laptop, "//")
    assert not Session.live.exists()
    tab_to(laptop, "Save the night")
    laptop.sees("Saved as session 1")
    assert results()[:2] == [(1, "Rex Granite", "Ox Bellamy"), (1, "Doc Midnight", "Iron Magnolia")]
    assert [number for number, *_ in results()] == [1] * 4 + [2] * 4 + [3] * 4
    purses = [line.amount for line in group.player("Bo").ledger if line.kind == "purse"]
    assert purses == [3, 2, 11, 10, 4, 8]
    prizes = Payment.live.filter(use__card__name="County Fair Flyoff").order_by("id")
    assert list(prizes.values_list("player__name", "amount")) == [("Dee", 1), ("Bo", 1), ("Ana", 1)]
    assert group.champion("World") == "Doc Midnight"


def test_a_slip_is_offered_its_name_and_tonight_tells_of_the_night_until_it_is_sent(ana, club):
    club.add("wrestlers", "Masked Marvel")
    open_sheet(ana, club.url("night-sheet"))
    fill(ana, "Player 1: Player", "Ana", "Bo", "Close")
    ana.press(box(ana, "Round 1, row 1: Winner"))
    ana.page.get_by_placeholder("Find or add a name").fill("Masked Marvle")
    expect(ana.page.locator("#picker .tiles b")).to_have_text(["Masked Marvle", "Masked Marvel"])
    ana.snap("night-similar-name")
    pick(ana, "Masked Marvel", "Ana", "Skip", "Ox", "Bo", "Close")

    ana.open(club.url("table"))
    ana.sees("a night that has not been sent")
    ana.snap("night-unsent")
    ana.tap("Open the offline notepad")
    save(ana)
    assert results() == [(1, "Masked Marvel", "Ox")]
    ana.open(club.url("table"))
    ana.does_not_see("has not been sent")


def test_a_refusal_points_at_its_row_and_a_lost_answer_saves_once(ana, club):
    fill(ana, "Player 1: Player", "Ana", "Bo", "Close")
    fill(ana, "Round 1, row 1: Winner", "Rex", "Ana", "9", "Ox", "Close")
    ana.tap("Preview and save")
    ana.sees("Say which player Ox wrestles for", within=".entry.refused")
    ana.snap("night-refused")
    fill(ana, "Round 1, row 1: Who holds the loser", "Bo", "4", "Skip")
    expect(ana.page.locator(".entry.refused")).to_have_count(0)

    ana.context.clear_cookies(name="ringside_csrf")
    ana.tap("Preview and save")
    ana.sees("Rex was Ox", within="#answer")
    assert not Session.live.exists()
    ana.lose_the_answer("**/send/")
    ana.tap("Save the night")
    ana.sees("The night is still here", within="#answer")
    ana.context.set_offline(False)
    ana.page.locator("#save").dblclick()
    ana.sees("Already saved as session 1")
    assert (results(), club.cash()) == ([(1, "Rex", "Ox")], {"Ana": 9, "Bo": 4})
    assert ana.page.evaluate(STORED) == 0


@pytest.mark.sweep
def test_rows_move_and_go_by_thumb_on_the_narrowest_phone(ana, club):
    ana.page.set_viewport_size(NARROWEST)
    ana.snap("night-blank")
    one_match(ana)
    ana.press(box(ana, "Round 1, row 2: Winner"))
    ana.snap("night-picker")
    found = findings(ana, "the picker") + ana.page.evaluate(SMALL_TARGETS)
    ana.page.get_by_label("Type it").fill("Zed")
    pick(ana, "Zed", "Bo", "Skip", "Rex", "Close")
    add(ana, 1, "Challenge", "Ana", "Bo", "0", "Declined")
    row_menu(ana, "Round 1, row 2", "Move up")
    row_menu(ana, "Round 1, row 2", "Remove")
    expect(box(ana, "Round 1, row 2: From")).to_have_value("Ana")
    ana.tap("Undo")
    row_menu(ana, "Round 1, row 2", "Belt left, non-title, territory or no contest")
    fill(ana, "Round 1, row 2: Belt left with the loser", "World")
    ana.page.set_viewport_size(NARROWEST)
    assert found + findings(ana, "the sheet") + ana.page.evaluate(SMALL_TARGETS) == []
    ana.page.emulate_media(color_scheme="light")
    box(ana, "Round 1, row 2: Winner").evaluate("box => box.scrollIntoView({block: 'center'})")
    ana.snap("night-rows")
    ana.tap("Preview and save")
    ana.sees("New to this campaign: the wrestler Zed")
    assert findings(ana, "the preview") == []
    ana.tap("Save the night")
    ana.sees("Saved as session 1")
    assert (results(), club.champion("World")) == ([(1, "Zed", "Rex"), (1, "Rex", "Ox")], "Ox")


@pytest.mark.sweep
def test_two_tabs_two_nights_and_two_campaigns_lose_nothing(ana, club):
    one_match(ana)
    first = ana.page
    ana.open_new_tab(club.url("night-sheet"))
    fill(ana, "Round 2, row 1: Winner", "Ox", "Skip", "Rex", "Close")
    expect(first.get_by_label("Round 2, row 1: Loser", exact=True)).to_have_value("Rex")

    ana.tap("Start another night")
    fill(ana, "Player 1: Player", "Cy", "Close")
    ana.page.locator("#date").fill("2026-03-14")
    other = Group.with_cast("Tuesday")
    other.add("players", "Dee")
    open_sheet(ana.join(join_link(other.campaign), "Dee"), other.url("night-sheet"))
    expect(box(ana, "Player 1: Player")).to_have_value("")
    expect(ana.page.get_by_text("For Friday")).to_have_count(2)

    open_sheet(ana, club.url("night-sheet"))
    expect(box(ana, "Player 1: Player")).to_have_value("Cy")
    ana.press(ana.page.locator("#other-nights button"))
    ana.tap("Preview and save")
    ana.tap("Save the night")
    ana.sees("Saved as session 1")
    assert results() == [(1, "Rex", "Ox"), (2, "Ox", "Rex")]
    expect(first.locator("#said")).to_contain_text("sent or deleted in another tab")
    assert ana.page.evaluate(STORED) == 1


@pytest.mark.sweep
@pytest.mark.parametrize(
    "fault",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })",
    ],
)
def test_a_night_that_cannot_be_stored_says_so_and_travels_as_text(fault, ana, club, player_phone):
    ana.page.add_init_script(fault)
    one_match(open_sheet(ana, club.url("night-sheet")))
    ana.sees("This browser is not keeping the night")
    ana.tap("Copy as text")
    text = ana.page.locator("#text textarea").input_value()
    ana.tap("Close")

    bo = open_sheet(player_phone(club, "Bo"), club.url("night-sheet"))
    bo.tap("Paste a night")
    for pasted, answer in (
        (text[:-9], "not the whole text"),
        (f"Here you go: {text}", "This is the night of"),
    ):
        bo.page.locator("#text textarea").fill(pasted)
        bo.tap("Open it")
        bo.sees(answer)
    save(bo)
    ana.tap("Preview and save")
    ana.sees("Already saved as session 1")
    assert results() == [(1, "Rex", "Ox")]


@pytest.mark.sweep
def test_giving_up_the_seat_warns_of_an_unsent_night_and_then_clears_everything(ana, club):
    ana.sees("Ready to use with no signal")
    one_match(ana)
    ana.open(club.url("titles"))
    club.award("TV", "Kid")
    ana.sees("Kid")
    open_sheet(ana, club.url("night-sheet")).sees("TV Kid", within="#champions")
    ana.open(club.url("this-device"))
    pages = [path for path in ana.page.evaluate(CACHED) if not path.startswith("/static/")]
    assert sorted(pages) == [club.url("night-sheet"), "/offline/"]
    asked = []
    ana.page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    with ana.page.expect_event("dialog"):
        ana.tap("Give up this seat")
    assert "has not been sent (Friday" in asked[0]
    assert ana.page.evaluate(STORED) == 1

    ana.page.once("dialog", lambda dialog: dialog.accept())
    ana.tap("Give up this seat")
    ana.sees("given up its place")
    left = (
        "Promise.all([Object.keys(localStorage), caches.keys(), navigator.serviceWorker.getRegistrations()])"
    )
    assert ana.page.evaluate(left) == [[], [], []]
    ana.open_new_tab(club.url("night-sheet"))
    ana.sees("Scan the code")
