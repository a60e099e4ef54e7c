import pytest

from league.matches.actions import record_match
from league.matches.proposals.match import propose_match
from league.matches.proposals.report import CornerReport, MatchReport
from league.models import Match
from league.refusal import AlreadyRecorded, Overtaken, Refusal
from league.throws import Roll, Throws


def rolled(night, red, blue, *, tiebreak=((), ()), purses=((2, 6, 1), (4,)), **details):
    rex, ox = (
        CornerReport(night.card(name), purse=Roll.of(purse))
        for name, purse in zip(("Rex", "Ox"), purses, strict=True)
    )
    throws = Throws(Roll.of(red), Roll.of(blue), tuple(zip(*tiebreak, strict=True)))
    return propose_match(night.table, MatchReport(rex, ox, night.card("Rumble"), throws, **details))


def paid(proposal):
    return [(payout.player.name, payout.amount) for payout in proposal.payouts]


def test_a_match_pays_both_purses_and_the_territory_and_moves_the_belt(night):
    night.match("Rex", "Ox", event="Rumble", dice=5)
    assert (night.cash(), night.champion("World")) == ({"Ana": 9, "Bo": 4, "Cy": 5}, "Rex")


def test_a_belt_left_with_the_loser_is_no_defence(night):
    night.match("Rex", "Ox", declines=["World"])
    assert (night.champion("World"), night.lineage("World").current.defences) == ("Ox", 0)


def test_a_vacant_belt_moves_only_when_it_is_put_up(night):
    night.match("Rex", "Doc")
    assert night.champion("TV") is None
    night.match("Kid", "Doc", stakes=["TV"])
    assert night.champion("TV") == "Kid"


def test_a_no_contest_moves_no_belt_and_counts_no_defence(night):
    night.match("Ox", "Rex", no_contest=True, purses=(None, None), stakes=["TV"])
    assert (night.champion("TV"), night.lineage("World").current.defences) == (None, 0)


def test_tiebreak_dice_count_for_the_territory(night):
    proposal = rolled(night, (4, 5), (6, 3), tiebreak=((3,), (1,)))
    assert (proposal.winner, paid(proposal)) == ("red", [("Ana", 9), ("Bo", 4), ("Cy", 6)])


def test_by_house_rule_purse_dice_count_too(group):
    group.rules(territory_dice="all")
    assert paid(rolled(group.usual_night(), (4, 5), (1, 3)))[-1] == ("Cy", 8)


def test_stickers_add_to_purses_and_takes_but_not_to_an_amount_given_exactly(night):
    night.stick("Merch", "Rex")
    night.stick("TV Deal", "Delta")
    assert paid(rolled(night, (4, 5), (1, 3))) == [("Ana", 11), ("Bo", 4), ("Cy", 6)]
    assert paid(night.proposal("Rex", "Ox", event="Rumble")) == [("Ana", 9), ("Bo", 4)]


def test_broken_rules_are_warned_about_and_still_recorded(night):
    proposal = rolled(night, (1, 1, 1), (6, 6), winner="red")
    assert proposal.warnings == ("The dice say that Ox won.", "Rex rolled 3 dice, and the cards allow 2.")
    record_match(night.stamp(), table=night.table, proposal=proposal)
    assert night.champion("World") == "Rex"


@pytest.mark.parametrize(
    ("red", "cause"), [((9,), "cannot roll 9"), ((3, 4), "tied at 7"), ((), "at least one")]
)
def test_nonsense_dice_are_refused(night, red, cause):
    with pytest.raises(Refusal, match=cause):
        rolled(night, red, (6, 1))


def test_a_wrestler_cannot_face_itself(night):
    with pytest.raises(Refusal, match="both corners"):
        night.match("Rex", "Rex")


def test_a_match_keeps_the_names_it_was_fought_under(night):
    night.match("Rex", "Ox", event="Rumble")
    night.edit("wrestlers", "Rex", name="King Rex")
    assert (night.table.results[0].winner_name, night.lineage("World").current.ring_name) == ("Rex", "Rex")
    assert night.champion("World") == "King Rex"


def test_the_same_token_records_once(night):
    stamp = night.stamp()
    night.match("Rex", "Doc", stamp=stamp)
    with pytest.raises(AlreadyRecorded):
        night.match("Rex", "Doc", stamp=stamp)
    assert Match.live.count() == 1


def test_a_form_is_overtaken_by_the_same_match_but_not_by_an_unrelated_one(night):
    seen = night.campaign.revision
    night.match("Rex", "Doc", stamp=night.stamp(author="Ana"))
    night.match("Ox", "Kid", stamp=night.stamp(based_on=seen))
    with pytest.raises(Overtaken, match="Ana was first"):
        night.match("Doc", "Rex", stamp=night.stamp(based_on=seen))
    assert Match.live.count() == 2


def test_a_result_from_the_last_round_does_not_slip_into_the_next(night):
    seen = night.campaign.revision
    night.next_round()
    with pytest.raises(Overtaken, match="Started round 2"):
        night.match("Rex", "Doc", stamp=night.stamp(based_on=seen))
