import pytest
import yaml

from league.models import EffectUse, Match, Payment
from league.refusal import Refusal
from league.score_sheets.document import read_document
from league.score_sheets.files import session_sheet
from league.score_sheets.parts import read_as
from league.score_sheets.session_shape import SessionSheet
from tests import carded
from tests.cast import Group
from tests.corrections import pages
from tests.score_sheets.sheets import CASES, bring_in, one_round, records

PLAIN = "date: 2026-03-14\nplayers: [Ana, Bo, Cy]\ndraft: {Ana: [Rex], Bo: [Ox], Cy: [Delta]}\n"
OPENING = f"effects: true\n{PLAIN}"


def match(red="", blue="", more="", rolls=(4, 2)):
    corners = (
        f"red: {{wrestler: Rex, roll: [{rolls[0]}], paid: 9, {red}}}",
        f"blue: {{wrestler: Ox, roll: [{rolls[1]}], paid: 3, {blue}}}",
    )
    return f"match: {{event: Rumble, {', '.join(corners)}, {more}}}"


def play(group, *steps, opening=OPENING):
    warnings = bring_in(group, one_round(*steps, opening=opening)).warnings
    return [warning.partition("): ")[2] for warning in warnings if "did not wrestle" not in warning]


def give(group, deck, name, *sentences, field="effects"):
    group.edit(deck, name, **{field: list(sentences)})


@pytest.mark.parametrize("switch", [True, False])
@pytest.mark.parametrize(("opening", "cash"), [(OPENING, (12, 0, 2)), (PLAIN, (9, 3, 2))])
def test_only_the_sheet_says_whether_effects_are_worked_out(group, switch, opening, cash):
    give(group, "wrestlers", "Rex", "opponent pays you $5 if you win", field="ability_effects")
    group.campaign.effects = switch
    group.campaign.save()
    play(group, match(), opening=opening)
    assert tuple(group.cash().values()) == cash


def test_uses_in_a_sheet_without_effects_is_left_out_with_a_warning(group):
    give(group, "wrestlers", "Rex", "may: you collect $5", field="ability_effects")
    assert "“uses” was left out" in play(group, match("uses: [ability]"), opening=PLAIN)[0]
    assert group.cash()["Ana"] == 9


def test_a_sheet_has_the_digest_that_the_first_release_gave_it():
    sheet = read_as(SessionSheet, read_document((CASES / "worked/session.yaml").read_bytes()))
    assert sheet.digest() == "1abcef0ac47bf233da9cae9d7ab871978f87b1f97e448cdeabfa8d9a4d5b979f"


def test_level_rolls_need_no_tiebreak_where_an_effect_settles_them(group):
    give(group, "wrestlers", "Ox", "once a session: you win ties", field="item_effects")
    with pytest.raises(Refusal, match=r"step 2.*tied at 4"):
        play(group, match(rolls=(4, 4)), match(rolls=(4, 4)))
    assert play(group, match(rolls=(4, 4))) == []
    assert (Match.live.get().winner, EffectUse.live.get().decided) == ("blue", True)


@pytest.mark.parametrize(
    ("step", "cash"),
    [
        (match(), (9, 3, 2)),
        (match("uses: [Ability]"), (10, 3, 2)),
        (match("uses: Rex"), (10, 3, 2)),
        (match("uses: [persona]"), (11, 3, 2)),
        (match("uses: [merch]"), (11, 3, 2)),
        (match(blue="uses: [Rumble]"), (9, 7, 2)),
        (match("uses: [Rumble]", "uses: [Rumble]"), (13, 7, 2)),
        (match(more="uses: [{name: Delta, effect: 1}]"), (9, 3, 10)),
        (match(more="uses: [{name: Delta, die: 6}]"), (9, 3, 16)),
        (match(blue="uses: {name: Fine, chosen: Cy}"), (9, 4, 1)),
        (match(blue="uses: [{name: Fine, chosen: Rex}]"), (8, 4, 2)),
        (match(more="uses: [{name: Fine, player: Cy, chosen: blue}]"), (9, 2, 3)),
    ],
)
def test_uses_names_a_space_a_card_a_sticker_or_a_plot_card(group, step, cash):
    give(group, "wrestlers", "Rex", "may: you collect $1", field="ability_effects")
    give(group, "stickers", "Merch", "may: you collect $2")
    give(group, "events", "Rumble", "may: you collect $4")
    give(group, "territories", "Delta", "may: you collect $8", "may: you collect a die")
    give(group, "plots", "Fine", "chosen pays you $1")
    assert play(group, "sticker: {name: Merch, card: Rex}", step) == []
    assert tuple(group.cash().values()) == cash


@pytest.mark.parametrize(
    ("step", "warning"),
    [
        (match("uses: [ability]"), "Rex’s ability is in “uses”, but had no chance to apply."),
        (match("uses: [Gala]"), "Gala is in “uses”, but had no chance to apply."),
        (match("uses: [Delta]"), "Delta is in “uses”, but had no chance to apply."),
        (match("uses: [Swerve]"), "Swerve is in “uses”, but had no chance to apply."),
        (match("uses: [Fine]"), "Fine did nothing, since “uses” does not say {name: Fine, chosen: …}."),
    ],
)
def test_a_use_that_could_not_apply_gets_a_warning(group, step, warning):
    give(group, "wrestlers", "Rex", "for $2: you collect $5 if you lose", field="ability_effects")
    give(group, "territories", "Delta", "may: you collect $8")
    give(group, "plots", "Fine", "chosen pays you $1")
    assert play(group, step) == [warning]
    assert tuple(group.cash().values()) == (9, 3, 2)


def test_a_use_beyond_its_limit_does_nothing(group):
    give(group, "wrestlers", "Rex", "may, once a round: you collect $1", field="item_effects")
    assert play(group, *[match("uses: [item]")] * 2) == [
        "Rex’s item was used in round 1, so it does nothing here."
    ]
    assert group.cash()["Ana"] == 19


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (match("uses: [abilty]"), "“abilty” to use. The nearest is “ability”"),
        (match("uses: [Rumbel]"), "The nearest is “Rumble”"),
        (match(more="uses: [item]"), "Whose item?"),
        (match(more="uses: [Fine]"), "Who played Fine?"),
        (match("uses: [{name: Fine, chosen: Di}]"), "“Di” is not one of the players"),
        (match("uses: [{name: Fine, die: 7}]"), "cannot roll 7"),
        (match("added: 2"), "only in a match that lists its “effects”"),
        (match(more="effects: []"), "needs its “winner”"),
        (match("uses: [item]", more="winner: Rex, effects: []"), "cannot have “uses” too"),
        (match(more="winner: Rex, effects: [{name: X, plot: Fien}]"), "The nearest is “Fine”"),
    ],
)
def test_a_use_that_makes_no_sense_is_refused_with_its_place(group, step, cause):
    with pytest.raises(Refusal, match=f"^round 1, step 1.*{cause}"):
        play(group, step)


def test_paid_is_exact_even_where_an_effect_takes_a_stickers_bonus_away(group):
    give(group, "events", "Rumble", "you ignore persona")
    play(group, "sticker: {name: Merch, card: Rex}", match("purse: [3, 3, 1]"))
    assert group.cash()["Ana"] == 9


def test_effects_are_paid_out_of_the_takes_that_the_sheet_gives(group):
    give(group, "territories", "Delta", "you pay $5")
    play(group, match(more="takes: {Delta: 7}"))
    assert group.cash()["Cy"] == 2


def test_allowed_is_the_final_number_of_dice(group):
    give(group, "events", "Rumble", "you roll +1")
    play(group, match("allowed: 5"))
    assert [dice[1] for dice in records(group.campaign)["nights"][0]["dice"]] == [3, 5]


def eventful_night(group):
    give(group, "wrestlers", "Rex", "opponent pays you $9", "for $1: you roll +1", field="ability_effects")
    give(group, "stickers", "Chair", "for $2: you add 3")
    give(group, "events", "Rumble", "ties are no contests", "you collect $1 if you win")
    give(group, "territories", "Delta", "may: you collect a die")
    give(group, "plots", "Fine", "chosen pays you $1", "you collect $2")
    play(
        group,
        "sticker: {name: Chair, card: Ox}",
        match("uses: [ability]", "uses: [item, {name: Fine, chosen: Ana}]", "uses: {name: Delta, die: 5}"),
        match(rolls=(3, 3)),
        "cash: {player: Bo, amount: -40}",
        "match: {winner: Ox, red: Ox, blue: {wrestler: Kid, player: Cy}}",
    )


def test_an_export_gives_the_same_records_whatever_the_cards_effects_are_later(group):
    eventful_night(group)
    sheet = session_sheet(group.table.session)
    copy = Group.with_cast("Copy")
    give(copy, "events", "Rumble", "you collect $50", "you add 9 if you have Technical")
    assert [w for w in bring_in(copy, sheet).warnings if "did not wrestle" not in w] == []
    assert records(copy.campaign) == records(group.campaign)
    assert session_sheet(copy.table.session) == sheet
    assert "already here" in bring_in(group, sheet).warnings[0]


def test_an_export_states_what_each_effect_did(group):
    eventful_night(group)
    first = yaml.safe_load(session_sheet(group.table.session))["rounds"][0][2]["match"]
    chair = next(did for did in first["effects"] if did["name"] == "Chair")
    assert (first["winner"], first["blue"]["added"], chair.pop("tag") != "") == ("Ox", 3, True)
    assert chair == {
        **{"name": "Chair", "wrestler": "Ox", "space": "item", "sticker": "Chair", "player": "Bo"},
        **{"sentence": "for $2: you add 3", "decided": True},
        "payments": [{"player": "Bo", "amount": -2, "earned": True, "first": True}],
    }
    assert Payment.live.filter(kind="effect", use=None).count() == 0


def test_payments_entered_by_hand_and_corrected_matches_survive_an_export(night, owner_client):
    carded.give(night, "Rex", "Toll", "opponent pays you $3 if you win")
    carded.give(night, "Doc", "Grudge", "for $1: opponent pays $2 if you win", "you collect $1")
    first = carded.play(night, "Rex", "Doc", by_hand=[("Cy", 2, "Doc")])
    carded.play(night, "Doc", "Rex", use=["Grudge"], by_hand=[("Ana", -1, "Rex")])
    reversal = {
        "winner": night.card("Doc").id,
        "loser": night.card("Rex").id,
        "winner_purse": 5,
        "loser_purse": 1,
    }
    preview = pages.fix(owner_client, night.url("match-correct", first.pk), **reversal)
    preview.answering(hand0_goes="stays").save()
    night.end()
    assert carded.used(match=first) == ["Grudge", "Grudge"]
    copy = Group.with_cast("Copy")
    bring_in(copy, session_sheet(night.table.session))
    assert records(copy.campaign) == records(night.campaign)


def test_a_night_without_effects_exports_only_that_they_are_off(group):
    give(group, "events", "Rumble", "you collect $1")
    play(group, match(), opening=PLAIN)
    sheet = session_sheet(group.table.session)
    assert not any(word in sheet.replace("effects: false", "", 1) for word in ("effects", "added", "odds"))
