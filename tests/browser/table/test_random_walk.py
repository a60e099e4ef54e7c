"""A seeded walk over the table. The records must end with exactly the results that the screens said were in.

Each result has a winner's purse of its own, which is how it is known again.
"""

import random
import re
from itertools import count

import pytest
from playwright.sync_api import expect

from league import chance
from league.models import Campaign, Payment
from tests.carded import give, paid_by_cards

# The assistant offers only pairs with different managers.
RIVALS = ("Rex", "Ox", "Doc")
WRESTLERS = (*RIVALS, "Kid")
UNDOABLE = re.compile(r"Undo: (\w+ beat \w+|Started round (?!1\b))")


class Walk:
    """Ana's Wi-Fi comes and goes. Bo's phone is always connected."""

    def __init__(self, ana, bo, seed):
        self.ana, self.bo, self.rng = ana, bo, random.Random(seed)
        self.purses = count(100)
        # By purse: the round, the winner and the loser that the screen showed.
        self.said = {}
        # The purses of Ana's waiting results, in order, with None for the start of a round.
        self.waiting = []
        # What a waiting Undo took out of `said`, in case it is refused.
        self.undoing = {}
        self.assisted = set()
        self.offline = False
        # Whether anything but Ana's own entries can have got in the way of those that wait.
        self.disturbed = False

    def run(self, steps):
        moves = {self.result: 8, self.assisted_result: 2, self.undo: 3, self.next_round: 1, self.interrupt: 4}
        for move in self.rng.choices(list(moves), list(moves.values()), k=steps):
            # The assistant can go no further without the server.
            if self.offline and self.shows(self.ana, "#review") and move != self.undo:
                self.reconnect()
                self.look_at_refusals()
            move(self.ana)
            self.look_at_refusals()
        if self.offline:
            self.reconnect()
        self.look_at_refusals()

    # Reading the screen

    def is_cut_off(self, phone):
        return phone is self.ana and self.offline

    def catch_up(self, phone):
        if not self.is_cut_off(phone):
            revision = str(Campaign.objects.get().revision)
            expect(phone.page.locator("#main")).to_have_attribute("data-revision", revision)

    def shows(self, phone, selector):
        return phone.page.locator(selector).filter(visible=True).count() > 0

    def round_shown(self, phone):
        return int(phone.page.locator("h1").text_content().split()[1])

    def tap(self, phone, text, **options):
        print(" ", "Ana" if phone is self.ana else "Bo", "taps", text)
        phone.tap(text, **options)

    # Moves

    def interrupt(self, phone):
        if phone is self.ana:
            move = self.rng.choice((self.reload, self.back, self.wifi, self.wifi, self.second_phone))
            print(move.__name__)
            move()

    def reload(self):
        if not self.offline:
            self.ana.page.reload()

    def back(self):
        page = self.ana.page
        if not self.offline:
            self.tap(self.ana, "Titles")
            page.go_back()
            expect(page.locator("#turn-order:visible, .rolled").first).to_be_visible()
        elif page.evaluate("navigation.entries()[navigation.currentEntry.index - 1]?.sameDocument"):
            address = page.url
            page.evaluate("document.querySelector('#notices .unsent')?.remove(), history.back()")
            self.ana.sees("so this page stays")
            assert page.url == address

    def wifi(self):
        if self.offline:
            self.reconnect()
            return
        self.catch_up(self.ana)
        self.ana.go_offline()
        self.offline = True

    def reconnect(self):
        self.ana.reconnect()
        self.ana.page.wait_for_function("() => !Ringside.outbox.entries('withdrawn').length")
        self.offline, self.waiting = False, []
        if "Not saved" in self.ana.page.locator("#status").text_content():
            assert self.disturbed, "Ana's own entries conflicted with each other"
            self.ana.page.reload()
        self.disturbed &= self.shows(self.ana, "#result[data-touched]")

    def second_phone(self):
        self.disturbed |= self.offline or self.shows(self.ana, "#result[data-touched]")
        self.rng.choice((self.result, self.result, self.undo, self.next_round))(self.bo)

    def next_round(self, phone):
        self.catch_up(phone)
        if not self.shows(phone, "#result, #round-end"):
            return
        print("next round")
        phone.other("Next round")
        if self.is_cut_off(phone):
            self.waiting.append(None)

    def result(self, phone):
        purse, pair = next(self.purses), self.rng.sample(WRESTLERS, 2)
        print("result", purse, pair)
        if not self.open_scorebook(phone):
            return
        if self.rng.random() < 0.4 and phone is self.ana:
            self.tap(phone, pair[0], within="[data-bench]")
            self.interrupt(phone)
            if not self.open_scorebook(phone):
                return
        # Whatever was half entered is still on screen, unless the table has moved to another round.
        for name in pair:
            if not phone.page.locator("#result [aria-pressed=true]", has_text=name).count():
                self.tap(phone, name, within="[data-bench]")
        phone.choose("winner_purse", "Other")
        phone.page.locator("[name=winner_purse_other]").fill(str(purse))
        phone.choose("loser_purse", 2)
        if phone.page.locator("[data-field=dice]").is_visible():
            phone.choose("dice", "None")
        chips = phone.page.locator("#preview [data-sets][value=on]:enabled")
        if self.rng.random() < 0.3 and chips.count():
            chips.first.click()
        self.save(phone, purse, pair)

    def open_scorebook(self, phone):
        self.catch_up(phone)
        if not self.shows(phone, "#result, #round-end"):
            if self.is_cut_off(phone):
                return False
            phone.keep("And money")
        if self.shows(phone, "#round-end"):
            if self.shows(phone, "[data-when='next round']") and self.rng.random() < 0.8:
                self.tap(phone, f"Start round {self.round_shown(phone) + 1}")
                if self.is_cut_off(phone):
                    self.waiting.append(None)
                return self.open_scorebook(phone)
            self.tap(phone, "Log an extra match")
        return True

    def assisted_result(self, phone):
        if self.offline:
            return
        self.catch_up(phone)
        purse, pair = next(self.purses), self.rng.sample(RIVALS, 2)
        print("assisted", purse, pair)
        if self.shows(phone, "#result, #round-end"):
            phone.keep("And the dice")
        if not self.shows(phone, "#review"):
            phone.other("Extra match")
            for tap in ("Fair", *pair, "Roll"):
                self.tap(phone, tap, within=".dock" if tap == "Roll" else "main")
            if self.shows(phone, "[form=stand]"):
                can_reroll = self.shows(phone, "[form=use]:enabled") and self.rng.random() < 0.5
                self.tap(phone, "Second Wind" if can_reroll else "Let it stand")
        verdict = re.search(r"(\w+) beats (\w+)", phone.page.locator("#preview").text_content())
        if not self.shows(phone, "[name=paid_red]"):
            self.tap(phone, "Change a payment")
        phone.type(f"Purse for {verdict[1]}", str(purse))
        self.rng.choice((self.reload, self.back, self.wifi))()
        self.assisted.add(purse)
        self.save(phone, purse, verdict.groups(), address="**/save/")

    def save(self, phone, purse, pair, address="**/table/match/"):
        if phone is self.ana and not self.offline and self.rng.random() < 0.2:
            print("  the answer is lost")
            phone.lose_the_answer(address)
            self.offline = True
        late = phone.page.locator("[name=entered_in]").evaluate_all("inputs => inputs[0]?.value")
        said = (min(int(late or 99), self.round_shown(phone)), *pair)
        self.tap(phone, "Save result")
        if self.is_cut_off(phone):
            phone.sees(pair[0], within="#waiting-line")
            self.waiting.append(purse)
        elif self.shows(phone, "#result .notice.error"):
            phone.sees("save it again", within="#result")
            if self.rng.random() < 0.5:
                self.tap(phone, "Discard this result")
            else:
                self.save(phone, purse, pair)
            return
        else:
            phone.sees(f"{pair[0]} beat {pair[1]}", within="#undo-line")
        self.said[purse] = said

    def undo(self, phone):
        self.catch_up(phone)
        button = phone.page.locator(".dock [aria-label^='Undo: ']").filter(visible=True)
        if not button.count():
            return
        label = button.first.get_attribute("aria-label")
        print(label)
        if self.is_cut_off(phone) and self.waiting:
            button.first.click()
            if purse := self.waiting.pop():
                assert all(name in label for name in self.said.pop(purse)[1:])
        elif UNDOABLE.match(label):
            entry = button.first.evaluate("button => button.form.action").split("/")[-3]
            purses = Payment.objects.filter(entry=entry, amount__gte=100).values_list("amount", flat=True)
            button.first.click()
            phone.settle()
            undone = {purse: self.said.pop(purse) for purse in purses if purse in self.said}
            if self.is_cut_off(phone):
                self.undoing[label] = undone
                # Its dice come back to the table, and hold the round open.
                self.disturbed |= bool(self.assisted & set(undone))
            elif self.rng.random() < 0.3 or self.assisted & set(undone):
                self.tap(phone, "Redo")
                self.said |= undone

    def look_at_refusals(self):
        ana = self.ana
        lines = ana.page.locator("#status > p", has_text="Not saved")
        while not self.offline and lines.count():
            words = lines.first.text_content()
            print(words)
            purse = re.search(r": (1\d\d)\b", words)
            said = self.said.pop(int(purse[1]), None) if purse else None
            for label in [label for label in self.undoing if label in words]:
                self.said |= self.undoing.pop(label)
            if said and int(purse[1]) not in self.assisted and self.rng.random() < 0.6:
                lines.first.get_by_role("button", name="Review").click()
                expect(ana.page.locator("[name=winner_purse_other]")).to_have_value(purse[1])
                self.save(ana, int(purse[1]), said[1:])
            else:
                ana.page.once("dialog", lambda dialog: dialog.accept())
                lines.first.get_by_role("button", name="Discard").click()


@pytest.mark.parametrize(("seed", "steps"), [(15, 7), *((seed, 40) for seed in range(2, 8))])
@pytest.mark.sweep
def test_the_records_hold_exactly_what_the_screens_said(night, player_phone, monkeypatch, seed, steps):
    dice = random.Random(seed)
    monkeypatch.setattr(chance, "source", lambda: dice)
    Campaign.objects.update(booking_board=False)
    give(night, "Rex", "Second Wind", "may, once a round, for $1: you reroll one")
    give(night, "Ox", "Fee", "you collect $1", "you win ties")
    give(night, "Doc", "Debut", "once a session: you collect $3")
    walk = Walk(player_phone(night, "Ana"), player_phone(night, "Bo"), seed)
    walk.run(steps)
    purses = Payment.live.filter(amount__gte=100).order_by("amount").values_list("amount", "match")
    results = {r.id: (r.round_number, r.winner_name, r.loser_name) for r in night.table.results}
    assert [(purse, results[match]) for purse, match in purses] == sorted(walk.said.items())
    assert len(results) == len(walk.said) > 0
    paid = [name for *_, name in paid_by_cards()]
    wrestled = [name for _, *pair in results.values() for name in pair]
    assert (paid.count("Fee"), paid.count("Debut")) == (wrestled.count("Ox"), "Doc" in wrestled)
    assert paid.count("Second Wind") <= len({number for number, *pair in results.values() if "Rex" in pair})
    assert walk.ana.page.evaluate("localStorage.length") == 0
