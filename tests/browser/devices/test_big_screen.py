import re

from playwright.sync_api import expect

from league.devices.actions import renew_invite
from tests.devices.invites import watch_link
from tests.real_server import ROOT

TELEVISION = {"width": 1280, "height": 720}


def test_twelve_belts_fit_on_a_television(night, spectator_phone):
    tv = spectator_phone(night, viewport=TELEVISION)
    night.match("Rex", "Ox", event="Rumble")
    for number in range(10):
        night.add("belts", f"Intercontinental Heavyweight {number}")
    expect(tv.page.locator(".banner")).to_have_count(12)
    for part in tv.page.locator(".banner, .headline, .purses, .round-card").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert tv.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert not tv.scrolls_sideways()


def test_a_revoked_screen_drops_its_board_until_it_is_let_in_again(night, spectator_phone):
    tv = spectator_phone(night, viewport=TELEVISION)
    tv.sees("Ox", within=".champions")
    renew_invite(night.campaign, "spectator")
    tv.sees("This screen has been signed out")
    assert not re.search("Ox|Ana|Friday", tv.page.content())
    tv.context.request.get(watch_link(night.campaign))
    tv.sees("Ox", within=".champions")
    tv.does_not_see("signed out")


def test_the_menu_opens_the_big_screen_and_it_follows_the_night(night, player_phone):
    ana = player_phone(night, "Ana")
    ana.tap("More")
    ana.tap("Big screen")
    ana.sees("Match 1 · up next")
    night.match("Doc", "Kid")
    ana.sees("Doc beat Kid", within=".headline")
    ana.tap("Tonight")
    ana.sees("Doc beat Kid", within="#so-far")


def test_the_big_screens_files_use_nothing_known_to_break_chromium_76():
    too_new = {
        "scripts/devices/updates.js": (
            script := r"\?\.|\?\?|\|\|=|&&=|replaceChildren|replaceAll|\.at\(|Ringside\.\w"
        ),
        "scripts/commentary/big_screen.js": script,
        "styles/commentary/big_screen.css": r":has\(|:is\(|\b(min|max|clamp)\(|inset:|dvh|-inline|-block|color-mix",
    }
    for name, pattern in too_new.items():
        code = re.sub(r"//.*|/\*.*\*/", "", (ROOT / "league/static" / name).read_text(encoding="utf-8"))
        assert re.findall(pattern, code) == [], name
