"""The engine alone, with answers worked out on paper from the rules."""

from dataclasses import replace

from league.rules.effects.reading import stored_effects
from league.rules.match.engine import Need, work_out
from league.rules.match.known import (
    OUTSIDER,
    Belt,
    Choices,
    CornerOverrides,
    Event,
    HouseRules,
    Known,
    Overrides,
    Pick,
    Setting,
    Source,
    Territory,
    Wrestler,
)
from league.rules.match.warnings import WarningKind
from league.throws import Roll, Throws

ANA, BO, CY = 1, 2, 3
WORLD, TV, TAG = 1, 2, 3
DELTA = 7

# Rex has a skill and his hometown, and Ox has nothing in common with the event.
TABLE = Setting(
    red=Wrestler("Rex", ANA, "Memphis", ("Power",)),
    blue=Wrestler("Ox", BO, "Tulsa", ("Flying",)),
    event=Event("Rumble", "Memphis", ("Power",), winner_dice=3, loser_dice=1),
    territories=(Territory(DELTA, CY),),
    belts=(Belt(WORLD, "blue"), Belt(TV), Belt(TAG, OUTSIDER)),
    cash={ANA: 0, BO: 1, CY: 0},
)
LEVEL = Throws(Roll.of([1, 3]), Roll.of([4]))
REX_WINS = Throws(Roll.of([4, 5]), Roll.of([2]), winner_purse=Roll.of([2, 6, 1]), loser_purse=Roll.of([4]))


def with_ability(*sentences):
    ability = Source("knack", "Knack", stored_effects(sentences), "ability")
    return replace(TABLE, red=replace(TABLE.red, sources=(ability,)))


def earned(outcome):
    return [(each.player, each.amount) for each in (*outcome.payments.purses, *outcome.payments.takes)]


def kinds(outcome):
    return [warning.kind for warning in outcome.warnings]


def test_it_asks_for_the_match_dice_then_a_tiebreak_then_the_purses():
    def needs(throws):
        answer = work_out(Known(TABLE, throws, waits_for_purses=True))
        assert isinstance(answer, Need)
        return answer.rolls, answer.state.needs_tiebreak

    purses = {"winner_purse": 3, "loser_purse": 1}
    assert needs(Throws()) == ({"red": 2, "blue": 1, **purses}, False)
    assert needs(LEVEL.with_tiebreak(2, 2)) == (purses, True)
    assert needs(LEVEL.with_tiebreak(2, 2).with_tiebreak(1, 5)) == (purses, False)


def test_the_winner_takes_the_larger_purse_and_the_losers_belt():
    outcome = work_out(Known(TABLE, REX_WINS))
    assert (outcome.winner, earned(outcome)) == ("red", [(ANA, 9), (BO, 4), (CY, 3)])
    assert (outcome.stakes, outcome.defended, outcome.warnings) == ({WORLD: True, TV: False}, (), ())


def test_a_territory_counts_tiebreak_dice_and_by_house_rule_the_purses():
    throws = replace(REX_WINS, red=LEVEL.red, blue=LEVEL.blue, tiebreak=((6, 6), (3, 1)))
    assert earned(work_out(Known(TABLE, throws)))[-1] == (CY, 7)
    every_die = replace(TABLE, rules=HouseRules(territory_dice="all"))
    assert earned(work_out(Known(every_die, throws)))[-1] == (CY, 11)


def test_the_purses_and_the_defence_follow_an_overruled_result():
    outcome = work_out(Known(TABLE, REX_WINS, overrides=Overrides(winner="blue")))
    assert (earned(outcome)[:2], outcome.defended) == ([(BO, 9), (ANA, 4)], (WORLD,))
    assert kinds(outcome) == [WarningKind.AGAINST_THE_DICE]


def test_an_effect_is_paid_out_of_the_purse_that_the_players_gave():
    table = with_ability("opponent pays you $5 if you win")
    outcome = work_out(Known(table, REX_WINS, overrides=Overrides(blue=CornerOverrides(paid=2))))
    [paid] = outcome.payments.effects
    assert (paid.payer, paid.payee, paid.amount, kinds(outcome)) == (BO, ANA, 3, [WarningKind.CUT_SHORT])


def test_a_title_change_is_paid_for_only_if_a_belt_moves():
    def paid(**said):
        known = Known(with_ability("you collect $2 if title change"), REX_WINS, overrides=Overrides(**said))
        return sum(each.amount for each in work_out(known).payments.effects)

    assert [paid(), paid(declines={WORLD}), paid(non_title=True)] == [2, 0, 0]
    assert [paid(declines={WORLD}, stakes={TV}), paid(declines={WORLD}, handovers={TAG: True})] == [2, 2]


def test_a_no_contest_moves_no_belt_and_the_territory_still_collects():
    known = Known(with_ability("ties are no contests"), LEVEL, overrides=Overrides(handovers={TAG: True}))
    outcome = work_out(known)
    assert (outcome.winner, outcome.stakes, outcome.defended, earned(outcome)) == ("", {}, (), [(CY, 3)])


def test_a_result_can_be_answered_until_the_card_is_used_or_it_is_let_stand():
    known = Known(with_ability("may: you add 2"), Throws(Roll.of([1, 2]), Roll.of([4])))
    before = work_out(known).state
    used = work_out(replace(known, choices=Choices({before.lines[0].key: Pick()}))).state
    stood = work_out(replace(known, throws=replace(known.throws, stood="result"))).state
    assert [(state.winner, state.can_be_answered) for state in (before, used, stood)] == [
        ("blue", True),
        ("red", False),
        ("blue", False),
    ]
