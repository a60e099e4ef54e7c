import pytest

from league.cards.queries.decks import DECKS
from league.models import Card, Entry
from league.refusal import Refusal
from league.spreadsheets.export import export_text, template_text


@pytest.mark.parametrize("kind", ["territories", "events", "stickers", "plots"])
def test_effects_go_in_and_out_and_are_undone(blank, kind):
    data = 'Name,Text,Effects\nOne,Pays.,"YOU COLLECTS $1;\nMay, once a round: you adds 2 if opponent is champion."\n'
    wanted = ["you collect $1", "may, once a round: you add 2 if opponent is champion"]
    assert f"effects “{'; '.join(wanted)}”" in blank.bring(kind, data, dry_run=True).lines[0]
    blank.bring(kind, data)
    assert blank.bring(kind, export_text(blank.campaign, kind)).entry is None
    blank.bring(kind, "name,text\nOne,Still pays.")
    assert DECKS[kind].find(blank.campaign, "One").effects == wanted
    cleared = blank.bring(kind, "name,effects\nOne,").entry
    assert DECKS[kind].find(blank.campaign, "One").effects == []
    blank.undo(cleared)
    assert DECKS[kind].find(blank.campaign, "One").effects == wanted


@pytest.mark.parametrize("kind", ["wrestlers", "territories", "events", "stickers", "plots"])
def test_a_template_has_an_effect_that_can_be_read(blank, kind):
    assert "effects “" in blank.bring(kind, template_text(kind)).lines[0]


def test_a_wrestler_has_a_column_for_each_space(blank):
    blank.bring("wrestlers", "name,Ability effects,item_effects\nRex,you win ties,you add 1")
    rex = Card.live.get()
    assert (rex.ability_effects, rex.persona_effects, rex.item_effects) == (
        ["you win ties"],
        [],
        ["you add 1"],
    )
    assert blank.exported("wrestlers") == ["Rex,,,,,,,,you win ties,,you add 1"]


@pytest.mark.parametrize(
    ("sentence", "word", "nearest"),
    [
        ("you colect $2", "colect", "you collect $2"),
        ("Opponnent pays you $3", "Opponnent", "opponent pays you $3"),
        ("you roll +1 if you win", "you win", "you roll +1"),
    ],
)
def test_a_sentence_that_cannot_be_read_is_refused_with_its_row(blank, sentence, word, nearest):
    before = Entry.objects.count()
    with pytest.raises(Refusal) as refused:
        blank.bring("events", f"name,effects\nOne,you add 1\nTwo,{sentence}")
    assert str(refused.value).startswith("Row 3, effects: ")
    assert f"“{word}”" in str(refused.value)
    assert str(refused.value).endswith(f"“{nearest}”.")
    assert Entry.objects.count() == before


def test_a_wrestlers_three_spaces_hold_twenty_effects_together(blank):
    ten = ";".join(["you add 1"] * 10)
    blank.bring("wrestlers", f"name,ability_effects,item_effects\nRex,{ten},{ten}")
    with pytest.raises(Refusal, match=r"Row 2.*20 effects at most, and this has 21"):
        blank.bring("wrestlers", "name,persona_effects\nRex,you add 1")
    with pytest.raises(Refusal, match=r"Row 2.*20 effects at most, and this has 30"):
        blank.bring("plots", f"name,effects\nLong,{ten};{ten};{ten}")


def test_a_cards_own_words_under_effects_may_be_its_text(blank):
    table = "name,effects\nA,Collect $3\nB,You may reroll a die.\nC,You win ties"
    [(_, answers)] = blank.asked("plots", table)
    assert answers == ["column:2=text", "column:2=effects", "column:2=none"]
    blank.bring("plots", table, answers={"column:2": "text"})
    assert blank.exported("plots") == ["A,Collect $3,1", "B,You may reroll a die.,1", "C,You win ties,1"]
