"""A browser at phone size, driven by what is on the screen."""

import os
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}

_IS_IN_REACH = """(target) => {
  const { left, top, width, height } = target.getBoundingClientRect();
  return [top + 4, top + height - 4].every((y) => target.contains(document.elementFromPoint(left + width / 2, y)));
}"""

expect.set_options(timeout=15_000)


class Phone:
    def __init__(self, browser, base_url, **options):
        options = {"viewport": PHONE, "reduced_motion": "reduce", **options}
        self.context = browser.new_context(base_url=base_url, **options)
        self.context.set_default_timeout(15_000)
        self.errors = []
        self.page_loads = 0
        self.taps = 0
        # Given a list, it notes each target that was off screen or covered.
        self.scrolls = None
        self._new_page()

    def _new_page(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_policy_violation)
        self.page.on("load", self._count_load)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def _count_load(self, _page):
        self.page_loads += 1

    def open(self, path):
        self.page.goto(path)

    def open_new_tab(self, path):
        self._new_page()
        self.open(path)

    def join(self, invite_link, name):
        self.open(invite_link)
        self.tap(name)
        self.sees(f"You are in as {name}")
        return self

    def go_offline(self):
        self.context.set_offline(True)
        self.sees("Offline", within="#status")

    def reconnect(self):
        self.context.set_offline(False)
        for line in ("Offline", "Waiting to save"):
            self.does_not_see(line, within="#status")

    def lose_the_answer(self, address):
        """The next request there reaches the server, and the Wi-Fi drops before its answer is back."""

        def cut(route):
            route.fetch(max_redirects=0)
            self.context.set_offline(True)
            route.abort()

        self.page.route(address, cut, times=1)

    def settle(self):
        expect(self.page.locator(".htmx-request, .htmx-swapping, .htmx-settling")).to_have_count(0)

    def tap(self, text, *, within="body"):
        """The first visible thing to tap whose words are `text`, or that has `text` as its bold title."""
        words = " ".join(str(text).lower().split())
        self.press(self.page.locator(within).locator(f"words={words}").first)

    def press(self, target):
        if self.scrolls is not None and not target.evaluate(_IS_IN_REACH):
            self.scrolls.append(" ".join(target.text_content().split()))
        target.click()
        self.taps += 1
        self.settle()

    def choose(self, field, text):
        if (folded := self.page.locator(f'.folded[data-field="{field}"]')).count():
            self.press(folded)
        self.tap(text, within=f'[data-field="{field}"]')

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def other(self, action):
        """Something from the table's Actions menu."""
        self.tap("Actions", within=".dock")
        self.tap(action, within="#actions-dialog")

    def keep(self, level):
        """At the table: "Who won", "And money" or "And the dice"."""
        self.other(level)

    def with_players(self, action):
        """Something from the page of tonight's players."""
        self.other("Players")
        self.tap(action)

    def more(self, *steps):
        """Taps the More tab, and then each step."""
        self.tap("More", within=".tabs")
        for step in steps:
            self.tap(step)

    def new_campaign(self, name, way="I own the game"):
        """From the first run's page to Tonight."""
        self.tap(way)
        self.tap("Next")
        self.type("Name", name)
        self.tap("Create campaign")
        self.tap("Tonight", within=".tabs")

    def log_match(self, winner, loser, purses=(9, 4), *, event=None, dice=None, save=True):
        if event:
            self.tap(event)
        self.tap(winner)
        self.tap(loser)
        self.choose("winner_purse", purses[0])
        self.choose("loser_purse", purses[1])
        if dice:
            self.choose("dice", dice)
        elif self.page.locator("[data-field=dice]").is_visible():
            self.choose("dice", "None")
        if save:
            self.tap("Save result")

    def sees(self, text, *, within="body"):
        # Without the list, Playwright would describe the whole page each time that it looked in vain.
        texts = [text] if within == "body" else text
        expect(self.page.locator(within)).to_contain_text(texts, ignore_case=True, use_inner_text=True)

    def does_not_see(self, text, *, within="body"):
        expect(self.page.locator(within)).not_to_contain_text(text, ignore_case=True, use_inner_text=True)

    def cash(self):
        pairs = (
            link.text_content().strip().rsplit(maxsplit=1) for link in self.page.locator("#cash a").all()
        )
        return {name: int(amount.replace("$", "").replace("−", "-")) for name, amount in pairs}

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    def snap(self, name):
        """With RINGSIDE_SHOTS set to a folder, saves the screen at both sizes for a person to look at."""
        if folder := os.environ.get("RINGSIDE_SHOTS"):
            for size in (PHONE, LAPTOP):
                self.page.set_viewport_size(size)
                self.page.screenshot(path=Path(folder) / f"{name}-{size['width']}.png")
            self.page.set_viewport_size(PHONE)
