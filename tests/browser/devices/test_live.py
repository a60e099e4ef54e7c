from playwright.sync_api import expect


def test_a_save_shows_on_the_other_phones_and_takes_nothing_from_them(night, player_phone):
    ana, bo = player_phone(night, "Ana"), player_phone(night, "Bo")

    bo.tap("Actions", within=".dock")
    ana.log_match("Rex", "Ox")
    bo.sees("Rex beat Ox", within="#so-far")
    bo.sees("match 2 of 3")
    bo.sees("You are in as Bo")
    expect(bo.page.locator("#actions-dialog")).to_be_visible()
    bo.page.keyboard.press("Escape")

    bo.log_match("Kid", "Doc", (7, 2), save=False)
    night.pay("Cy", 3)
    bo.sees("$3", within="#cash")
    bo.sees("Kid beats Doc", within="#preview")
    revision = str(night.campaign.revision)
    expect(bo.page.locator("#next-round [name=based_on]")).to_have_value(revision)
    expect(bo.page.locator("#result [name=based_on]")).not_to_have_value(revision)
    bo.tap("Save result")
    assert bo.cash() == {"Ana": 16, "Bo": 4, "Cy": 5}

    ana.tap("Cash", within=".dock")
    reason = ana.page.locator("[name=reason]")
    reason.press_sequentially("Fined for")
    night.pay("Bo", 20)
    ana.sees("$24", within="#cash")
    ana.page.keyboard.type(" biting")
    expect(reason).to_have_value("Fined for biting")
    assert (ana.page_loads, bo.page_loads) == (1, 1)


def test_a_refresh_keeps_the_scroll_the_focus_and_what_was_unfolded(night, player_phone):
    bo = player_phone(night, "Bo", viewport={"width": 360, "height": 420})
    bo.tap("Someone else")
    scrolled = bo.page.evaluate("scrollY")
    night.match("Rex", "Ox")
    bo.sees("match 2 of 3")
    expect(bo.page.locator("summary", has_text="Someone else")).to_be_focused()
    expect(bo.page.get_by_role("button", name="Mags")).to_be_visible()
    assert bo.page.evaluate("scrollY") == scrolled > 0

    bo.tap("Kid")
    night.next_round()
    bo.sees("The table has moved on")
    bo.sees("Now tap who lost to Kid")
    bo.snap("moved-on")
    bo.tap("Clear mine and catch up")
    bo.sees("Round 2 of 3")
    bo.does_not_see("moved on")

    bo.page.locator("#result").evaluate("form => form.dataset.refresh = ''")
    bo.tap("Kid")
    night.next_round()
    bo.sees("Round 3 of 3")


def test_a_sleeping_phone_asks_nothing_and_catches_up_as_it_wakes(night, player_phone):
    bo = player_phone(night, "Bo")
    sleep = """asleep => {
        Object.defineProperty(document, "hidden", { value: asleep, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    bo.page.evaluate(sleep, True)
    bo.page.evaluate(
        "() => { const real = fetch; window.asked = 0; window.fetch = (...a) => (asked++, real(...a)) }"
    )
    night.pay("Bo", 8)
    bo.page.wait_for_timeout(1200)
    assert bo.page.evaluate("asked") == 0
    assert bo.page.evaluate(f"() => {{ ({sleep})(false); return asked }}") == 1
    bo.sees("$8", within="#cash")


def test_the_big_screen_follows_the_night_and_makes_a_fuss_of_a_new_champion(night, spectator_phone):
    night.award("TV", "Doc")
    tv = spectator_phone(night, viewport={"width": 1280, "height": 720})
    tv.sees("Match 1 · up next")
    fanfare = tv.page.locator(".fanfare")
    expect(fanfare).to_have_count(0)

    won = night.match("Rex", "Ox", event="Rumble", dice=5)
    tv.sees("And new World champion", within=".fanfare")
    tv.sees("Beat Ox · first reign · managed by Ana", within=".fanfare")
    assert tv.page.evaluate("document.getAnimations().length") == 0
    tv.snap("fanfare")
    night.undo(won)
    expect(fanfare).to_have_count(0)
    night.redo(won)
    night.match("Doc", "Kid")
    tv.sees("Doc beat Kid", within=".headline")
    tv.sees("Rex", within=".champions")
    tv.sees("$14", within=".purses")
    tv.snap("big-screen")
    assert tv.page.locator("form").count() == 0


def test_a_match_can_be_logged_from_the_keyboard(night, player_phone):
    ana = player_phone(night, "Ana", viewport={"width": 1280, "height": 800})
    keys = ana.page.keyboard

    def tab_to(selector):
        for _ in range(30):
            keys.press("Tab")
            if ana.page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"Tab never reaches {selector}")

    tab_to("[name=event]")
    keys.press("ArrowDown")
    keys.press("ArrowDown")
    for wrestler in ("Rex", "Ox"):
        tab_to(f'[data-wrestler="{night.card(wrestler).id}"]')
        keys.press("Enter")
    keys.type("12 4 5")
    ana.sees("Delta, 5 dice", within="#preview")
    keys.press("Enter")
    ana.sees("Last: Rex beat Ox for the World title at Rumble")
    assert ana.cash() == {"Ana": 12, "Bo": 4, "Cy": 5}
    expect(ana.page.locator("#main")).to_be_focused()


def test_the_screen_is_kept_awake_at_the_table_only(night, player_phone):
    ana = player_phone(night, "Ana")
    ana.page.add_init_script("""
        window.locks = 0;
        navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
    """)
    ana.open(night.url("table"))
    assert ana.page.evaluate("locks") == 1
    ana.tap("More")
    assert ana.page.evaluate("locks") == 0
