"""The practice round, played through its own pages by somebody who taps at random."""

import random
import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve, reverse
from lxml import html

from league import chance
from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Challenge, Payment, Placement, Plot, PlotMove, TitleChange
from tests.cast import Group
from tests.practice.rules_taught import RULES

# The routes of the game's own choices, as against those that overrule it.
CHOICES = {
    *("answer", "pawn", "computer-go-on", "pending-pick", "pending-choose", "pending-roll", "pending-stand"),
    *("use", "pending-save", "plot-draw", "place-sticker"),
}


class Learner:
    def __init__(self, client, seed):
        self.client, self.whim, self.taught = client, random.Random(seed), set()
        self.heard = []
        self.read(client.post(reverse("try-it-now"), follow=True))
        self.practice = Group(Campaign.objects.get())

    def read(self, answer):
        assert answer.status_code == 200
        self.page = html.fromstring(answer.text)
        for rules in self.page.xpath("//@data-rules"):
            self.taught.update(rules.split(","))
        self.heard += self.notes()

    def notes(self):
        return [" ".join(note.text_content().split()) for note in self.page.xpath("//*[@data-rules]")]

    def sees(self, words):
        return words in self.page.text_content()

    def form_of(self, button):
        if name := button.get("form"):
            return self.page.get_element_by_id(name)
        return next(button.iterancestors("form"))

    def press(self, button):
        form = self.form_of(button)
        sent = {name: [""] for name in form.xpath(".//input[@type='hidden'][not(@value)]/@name")}
        for name, value in [*form.form_values(), (button.get("name", ""), button.get("value", ""))]:
            sent.setdefault(name, []).append(value)
        if form.get("id") == "again":
            # The dice to reroll.
            sent |= {box.name: box.get("value") for box in form.xpath(".//input[@type!='hidden']")}
        self.read(self.client.post(form.action, sent, follow=True))

    def tap(self, words):
        self.press(self.page.xpath("//button[normalize-space()=$words]", words=words)[0])

    def choices(self):
        hidden = "ancestor::*[contains(@class, 'real-table')] or ancestor::details[not(@open)]"
        barred = f"@disabled or contains(@class, 'instead') or {hidden}"
        for button in self.page.xpath(f"//button[@type='submit'][not({barred})]"):
            action = self.form_of(button).action
            if action and resolve(urlsplit(action).path).url_name in CHOICES:
                yield button

    def play_the_round(self):
        for _ in range(80):
            if self.sees("Play the rest of the night"):
                return
            self.press(self.whim.choice(list(self.choices())))
        raise AssertionError("The round does not end.")


@pytest.fixture
def learner(owner_client, monkeypatch):
    def begin(seed):
        luck = random.Random(seed)
        monkeypatch.setattr(chance, "source", lambda: luck)
        return Learner(owner_client, seed)

    return begin


@pytest.mark.sweep
@pytest.mark.parametrize(("answer", "seed"), [("Accept", 0), ("Decline", 1), ("Decline", 2)])
def test_the_four_things_happen_and_every_rule_is_told(learner, answer, seed):
    rookie = learner(seed)
    rookie.tap(answer)
    rookie.play_the_round()
    assert Challenge.live.exists()
    assert Payment.live.filter(kind=Payment.Kind.TERRITORY, amount__gt=0).exists()
    assert TitleChange.live.filter(match__isnull=False).exists()
    assert Placement.live.filter(round__number=1).exists()
    assert RULES - rookie.taught == set()
    for move in PlotMove.live.filter(how=PlotMove.How.PLAYED).exclude(player__name="Rookie"):
        assert f"{move.player.name} played {move.plot.name}" in " ".join(rookie.heard)
    assert rookie.sees("Start a real campaign")
    assert list(campaign_problems(Campaign.objects.get())) == []


def test_the_coach_gives_the_figures_and_goes_back_with_undo(learner):
    rookie = learner(0)
    opening = rookie.notes()
    assert "You have 3 wrestlers and $5." in opening[0]
    rookie.tap("Accept")
    assert rookie.practice.cash() == {"Baron": 1, "Rookie": 7, "Duchess": 7}
    assert rookie.notes()[0].startswith("You have 1 pawn left.")
    rookie.tap("Undo")
    assert rookie.notes() == opening


def test_the_coach_tells_the_answer_to_the_learners_own_challenge(learner):
    rookie = learner(0)
    rookie.tap("Accept")
    rookie.press(next(rookie.choices()))
    [address] = rookie.page.xpath("//a[normalize-space()='Make a challenge']/@href")
    rookie.read(rookie.client.get(address))
    [form] = rookie.page.xpath("//form[.//*[@name='challenged']]")
    terms = {"challenged": rookie.practice.player("Duchess").id, "offer": 3, "accepted": "wait"}
    sent = dict(form.form_values()) | terms
    rookie.read(rookie.client.post(address, sent, follow=True))
    assert re.match(r"A challenge: Duchess (accepted|declined) Rookie’s \$3", rookie.notes()[0])


def test_no_plot_card_beats_the_higher_total(learner):
    learner(0)
    in_the_deck = Plot.objects.filter(retired=False).values_list("effects", flat=True)
    assert len(in_the_deck) >= 6 and "instead" not in str(list(in_the_deck))


def test_rolling_fewer_is_offered_where_it_is_explained_and_a_loser_draws_first(learner):
    rookie = learner(1)
    rookie.tap("Accept")
    rookie.press(next(rookie.choices()))
    rookie.tap("No challenge")
    rookie.press(next(rookie.choices()))
    rookie.press(rookie.page.xpath("//aside//button[@aria-label='Roll 1 die']")[0])
    rookie.tap("Roll")
    assert rookie.sees("Rolled 1 of 3 dice")
    rookie.tap("Let it stand")
    rookie.tap("Save result")
    assert [button.text_content() for button in rookie.choices()] == ["Draw two"]
    rookie.tap("Draw two")
    rookie.read(rookie.client.get(rookie.practice.url("table")))
    assert rookie.sees("See your two") and not list(rookie.choices())
    rookie.read(rookie.client.get(rookie.practice.url("plots")))
    assert all(rookie.sees(move.plot.name) for move in PlotMove.live.filter(how=PlotMove.How.DRAWN))


def test_the_coach_stops_after_the_round_and_the_night_ends_with_an_offer(learner, owner_client):
    practice = learner(0).practice
    practice.next_round()
    assert "data-rule" not in owner_client.get(practice.url("table")).text
    practice.end()
    ceremony = owner_client.get(practice.url("ceremony", 1)).text
    assert "What next?" in ceremony and "BG Stats" not in ceremony
    page = owner_client.get(practice.url("table")).text
    assert "Start a real campaign" in page and "Who is playing?" not in page


def test_how_to_play_offers_it_to_a_player_and_not_to_a_spectator(night, player_client, spectator_client):
    assert night.url("practice") in player_client(night, "Ana").get(night.url("rules")).text
    assert night.url("practice") not in spectator_client(night).get(night.url("rules")).text
