"""What the builder offers, with no database."""

import re
from dataclasses import replace
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml

from league.cards.views.builder_screen import BuilderScreen
from league.rules.effects import editing
from league.rules.effects.editing import BLANK, Carrier, Spot
from league.rules.effects.reading import read_effect
from league.rules.effects.telling import told
from league.rules.effects.vocabulary import ACTIONS, TESTS, Phrase, Stage
from tests.real_server import ROOT

NAMES = {"skill": ["Power", "Flying", "Brawling"], "belt": ["World", "Hardcore"]}
TERRITORY = Carrier("territory", has_other_effects=True, names=NAMES)


def screen_of(sentence="", at="", carrier=TERRITORY):
    return BuilderScreen(read_effect(sentence) if sentence else BLANK, carrier, str(at), "/", {})


def follow(screen, link):
    query = parse_qs(urlsplit(link.address).query)
    return screen_of(query["effect"][0], query.get("at", [""])[0], screen.carrier)


def options(screen):
    choices = screen.choices
    return [*choices.usual, *choices.others, *choices.keys, *choices.steps] if choices else []


def links(screen):
    if not screen.effect.actions:
        return [*screen.payments(), *options(screen)]
    manners = [link for _, row in screen.manners() for link in row]
    return [
        link for link in (*options(screen), *screen.words(), *screen.additions(), *manners) if link.address
    ]


def tapping(*taps, screen=None):
    screen = screen or screen_of()
    for words in taps:
        screen = follow(screen, next(link for link in links(screen) if link.words == words))
    return screen


def offered(sentence, at, carrier=TERRITORY):
    return [link.words for link in options(screen_of(sentence, at, carrier))]


def documented():
    page = (ROOT / "docs/reference/spreadsheets.md").read_text(encoding="utf-8")
    section = page.split("\n## Effects\n")[1].split("\n## ")[0]
    examples = re.findall(r"`([^`]+)`", section)
    return [f"you collect $1 {e}" if e.startswith(("if ", "unless ")) else e for e in examples]


def starter_sentences():
    decks = yaml.safe_load((ROOT / "fixtures/starter.yaml").read_bytes())
    fields = (field for cards in decks.values() for card in cards for field in card.items())
    return {sentence for name, value in fields if name.endswith("effects") for sentence in value}


def test_every_example_in_the_manual_reads_and_they_cover_the_vocabulary():
    effects = [read_effect(example) for example in documented()]
    kinds = {clause.kind for effect in effects for clause in (*effect.actions, *effect.every_test)}
    assert kinds == {*ACTIONS, *TESTS}


@pytest.mark.sweep
def test_every_starter_effect_and_every_example_can_be_tapped_out():
    def pick(screen, spot, is_wanted):
        screen = replace(screen, at=str(spot))
        results = (follow(screen, link) for link in options(screen))
        return next(one for one in results if is_wanted(editing.clause_at(one.effect, spot)))

    for wanted in map(read_effect, sorted({*documented(), *starter_sentences()})):
        # Only a plot card can be played outside a match.
        is_plot = any(test.kind in ("between_matches", "round_over") for test in wanted.every_test)
        screen = screen_of(carrier=replace(TERRITORY, kind="plot") if is_plot else TERRITORY)
        for joint in editing.JOINTS:
            for place, clause in enumerate(editing.clauses(wanted, joint)):
                screen = pick(screen, Spot(joint, place), lambda got, kind=clause.kind: got.kind == kind)
                for slot in clause.phrase.slots:
                    screen = pick(
                        screen,
                        Spot(joint, place, slot),
                        lambda got, c=clause, s=slot: editing.value_of(got, s) == editing.value_of(c, s),
                    )
        taps = (
            "When asked for" * wanted.may,
            "As a bet" * wanted.agreed,
            wanted.limit and f"once a {wanted.limit}".replace("session", "night"),
            wanted.cost and f"${wanted.cost}",
        )
        assert tapping(*filter(None, taps), screen=replace(screen, at="")).effect == wanted


@pytest.mark.parametrize(
    ("taps", "sentence"),
    [
        (["$2"], "you collect $2"),
        (["you collect $1", "$12", "$12", "+100", "-1"], "you collect $111"),
        (
            ["$1", "+ if…", "you have a skill", "Brawling", "you", "the winner"],
            "you collect $1 if winner has Brawling",
        ),
        (["you pay the opponent $1", "you", "$3"], "opponent pays you $3"),
        (["you roll 1 more die", "-2", "When asked for", "Other", "$7"], "may, for $7: you roll -2"),
        (["you win ties", "When asked for", "$2", "By itself"], "you win ties"),
    ],
)
def test_taps_make_the_sentence(taps, sentence):
    assert str(tapping(*taps).effect) == sentence


def test_nothing_is_offered_that_cannot_be_known_in_time():
    before_the_roll = offered("you roll +1", "if.0.")
    assert "you are champion" in before_the_roll
    assert not {"you win", "there was a tie-break", "you have rolled a 1"} & set(before_the_roll)
    assert "the winner" not in offered("you roll +1", "then.0.who")
    assert "roll 1 more die" not in offered("you collect $1 if you win", "then.0.")
    assert "roll 1 more die" in offered("you collect $1 if you are champion", "then.0.")


def test_nothing_is_offered_that_would_always_or_never_hold():
    assert offered("you collect $1 if you win", "if.0.about") == ["you", "the opponent", "either corner"]
    on_a_wrestler = offered("you collect $1", "if.0.", Carrier("wrestler"))
    assert not {"you are in the match", "another of these effects was used"} & set(on_a_wrestler)
    assert offered("you reroll one", "then.0.dice")[-1] == "a 6"


def test_a_plot_card_is_asked_only_its_price():
    assert [name for name, _ in screen_of("you roll +1", "", Carrier("plot")).manners()] == [
        "Price to use it"
    ]


def test_a_new_wording_needs_only_its_line_in_the_vocabulary(monkeypatch):
    monkeypatch.setitem(ACTIONS, "tip", Phrase("tip", "{who} tips the referee {dollars}", Stage.CASH))
    assert str(tapping("you tip the referee $1", "$4").effect) == "you tip the referee $4"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sweep
def test_no_run_of_taps_leads_to_a_sentence_that_cannot_be_read(seed):
    random, screen = Random(seed), screen_of()
    for _ in range(80):
        screen = follow(screen, random.choice(options(screen) or links(screen)))
        assert "cannot read" not in told(str(screen.effect))


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("you ignore item if you have an item", "You do without your item if you have an item"),
        (
            "may, once a session, for $2: opponent rerolls highest",
            "When asked for, once a night, for $2: the opponent rerolls their highest die",
        ),
        ("both roll -2 unless round 3", "Both corners roll 2 fewer dice unless it is round 3"),
        (
            "richest pays $4 then you move the World belt",
            "The richest player pays the bank $4, then you move the World belt",
        ),
        ("you juggle", "Ringside cannot read “you juggle”"),
    ],
)
def test_an_effect_is_told_in_plain_words(sentence, words):
    assert told(sentence) == words
