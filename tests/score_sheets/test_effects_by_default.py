"""When a sheet's effects are worked out, and what stays as it was."""

import re
from pathlib import Path

import pytest

from league.campaigns.actions import create_campaign
from league.cards.starter import add_starter_set
from league.refusal import Refusal
from league.score_sheets.files import session_sheet
from tests.cast import Group
from tests.score_sheets.sheets import OPENING, bring_in, one_round

ROLLED = "match: {red: {wrestler: Rex, roll: [6], purse: [5]}, blue: {wrestler: Ox, roll: [1], purse: [1]}}"
PAID = "match: {winner: Rex, red: {wrestler: Rex, paid: 5}, blue: Ox}"
NO_CONTEST = "match: {no_contest: true, red: Rex, blue: Ox}"


@pytest.fixture
def paying(group):
    group.edit("wrestlers", "Rex", ability_effects=["you collect $10"])
    return group


def test_the_manual_s_first_example_pays_what_the_table_would(db):
    group = Group(create_campaign(name="Friday"))
    add_starter_set(group.stamp())
    manual = (Path(__file__).parents[2] / "docs/reference/score-sheets.md").read_text()
    assert bring_in(group, re.search(r"(?s)```yaml\n(.*?)```", manual)[1]).warnings == []
    # Purses of $5 and $2, a take of $3, Rib Stand's $1, and $3 for the challenge that Ana declined.
    assert group.cash()["Bo"] == 14


@pytest.mark.parametrize(
    ("switch", "key", "step", "gained"),
    [
        (True, "", ROLLED, 10),
        (False, "", ROLLED, 0),
        (True, "", PAID, 0),
        (True, "effects: false\n", ROLLED, 0),
        (False, "effects: true\n", PAID, 10),
    ],
)
def test_the_key_outranks_the_campaign_s_switch(paying, switch, key, step, gained):
    bring_in(paying.switch(effects=switch), key + one_round(step))
    assert paying.cash()["Ana"] == 2 + 5 + gained


def test_a_sheet_is_the_same_night_once_it_says_effects_false(paying):
    bring_in(paying, one_round(ROLLED))
    assert "already here" in bring_in(paying, "effects: false\n" + one_round(ROLLED)).warnings[0]


@pytest.mark.parametrize("key", ["effects: false\n", ""])
def test_an_export_gains_nothing_even_from_before_it_had_the_key(paying, key):
    source = Group.with_cast("Source").switch(effects=False)
    exported = session_sheet(bring_in(source, one_round(NO_CONTEST, ROLLED)).session)
    assert "effects: false\n" in exported
    exported = exported.replace("effects: false\n", key)
    assert "already here" in bring_in(source, exported).warnings[0]
    bring_in(paying, exported)
    assert paying.cash() == source.cash()


def test_a_use_answers_what_the_sheet_cannot_show_or_switches_an_effect_off(paying):
    paying.edit("events", "Fair", effects=["both collect $3 if tie-break"])
    corners = "red: {wrestler: Rex, uses: [{name: ability, applied: false}]}, blue: Ox"
    step = f"match: {{event: Fair, winner: Rex, {corners}, uses: [{{name: Fair, applied: true}}]}}"
    assert bring_in(paying, one_round(step)).warnings == []
    assert paying.cash() == {"Ana": 5, "Bo": 3}


def test_a_plot_card_between_matches_needs_what_it_chose(group):
    group.edit("plots", "Swerve", effects=["chosen pays you $2"])
    with pytest.raises(Refusal, match="Who is chosen\\? Give one of these under “chosen”: Ana"):
        bring_in(group, one_round("play: {name: Swerve, player: Bo}"))
    bring_in(group, one_round("play: {name: Swerve, player: Bo, chosen: Ana}", opening=OPENING))
    assert group.cash() == {"Ana": 0, "Bo": 2}
