"""The expected moves follow from the fixed cast's cards, worked out by hand."""

from random import Random

import pytest

from league.cards.queries.decks import PLOTS, STICKERS
from league.computer.decisions.booking import choose_answer, choose_challenge, choose_space
from league.computer.decisions.corner import choose_belts, choose_dice_count, choose_wrestler
from league.computer.decisions.draft import choose_draft_pick
from league.computer.decisions.effects import choose_effect
from league.computer.decisions.odds import Odds
from league.computer.decisions.plots import choose_gift
from league.computer.decisions.seat_view import SeatView, best
from league.computer.decisions.stickers import choose_sticker
from league.matches.proposals.reading import read_match
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport
from league.table.queries.board import Board, Called, PlacedPawn, Slot
from league.throws import Roll, Throws


class Seat:
    """Chip's view, with the table's own cards and players by name."""

    def __init__(self, night, name="Chip"):
        self.table = night.table
        self.named = {each.name: each for each in (*self.table.catalogue.faces(), *self.table.players)}
        self.view = SeatView(self.table, self.named[name], Odds(self.table), best(Random(1)))

    def __getitem__(self, name):
        return self.named[name]

    def board(self, **pawns):
        slots = []
        for number, (event, names) in enumerate(pawns.items()):
            placed = [PlacedPawn(0, space, 0, self[name], False) for space, name in enumerate(names, start=1)]
            slots.append(Slot(number, self[event], 0, placed))
        return Board(slots, [], [])

    def match(self, red, blue, event, *, faces=(), plots=(), **said):
        throws = Throws(*map(Roll.of, faces))
        held = tuple((PLOTS.find(self.table.campaign, plot), self[player]) for plot, player in plots)
        corners = CornerReport(self[red]), CornerReport(self[blue])
        return read_match(
            self.table, MatchReport(*corners, self[event], throws, effects=CardPlay(plots=held), **said)
        )


@pytest.fixture
def three(seated):
    night = seated("Ana", "Bo", "Chip")
    night.draft(Ana=["Ox", 3], Bo=["Kid", 2], Chip=["Rex", 5])
    night.next_round()
    return night


def test_it_drafts_a_wrestler_first_and_then_one_who_covers_other_events(seated):
    night = seated("Chip", "Ana")
    chip = Seat(night)
    assert choose_draft_pick(chip.view, [chip["Delta"], chip["Mags"]], [5]).move.name == "Mags"
    night.add("wrestlers", "Ace", hometown="Omaha", skills=["Flying"])
    night.draft(Chip=["Ox"])
    chip = Seat(night)
    pick = choose_draft_pick(chip.view, [chip["Mags"], chip["Ace"]], [1])
    assert (pick.move.name, pick.reason) == ("Ace", "More dice than the rest of its roster at 1 of 3 events.")


@pytest.mark.parametrize(("wrestlers", "taken"), [(["Rex", "Kid", "Ox", "Doc"], "Delta"), (["Rex"], "Rex")])
def test_it_takes_a_territory_first_while_wrestlers_are_to_spare(seated, wrestlers, taken):
    chip = Seat(seated("Chip", "Ana"))
    cards = [chip[name] for name in ("Delta", *wrestlers)]
    assert choose_draft_pick(chip.view, cards, [5]).move.name == taken


def test_of_two_territories_in_one_city_it_takes_the_one_whose_effect_pays(seated):
    night = seated("Chip", "Ana")
    night.add("territories", "Ribs", cities=["Memphis"], text="Ribs", effects=["you collect $2 if round 3"])
    chip = Seat(night)
    pick = choose_draft_pick(chip.view, [chip["Delta"], chip["Ribs"]], [5])
    # Two of the night's six matches are there. Each has five dice, and the effect half the time.
    assert (pick.move.name, pick.reason) == ("Ribs", "It collects at 1 of 3 events, about $12 a night.")


@pytest.mark.parametrize(("effect", "sent"), [("may", "Doc"), ("may, for $9", "Ox")])
def test_it_counts_dice_that_a_wrestler_can_have_for_the_asking(duel, effect, sent):
    duel.edit("wrestlers", "Doc", ability="Dive", ability_effects=[f"{effect}: you roll +2"])
    chip = Seat(duel)
    assert choose_wrestler(chip.view, chip["Rumble"], chip["Ana"], chip.board()).move.name == sent


def test_it_books_where_it_outrolls_the_other_space(three):
    chip = Seat(three)
    space = choose_space(chip.view, chip.board(Rumble=["Bo"], Fair=["Ana"], Gala=[]))
    assert space.move.event.name == "Rumble"
    assert space.reason == "Up to 2 dice there, against Bo’s 1."


def test_it_challenges_the_player_who_is_weakest_there(three):
    chip = Seat(three)
    board = chip.board(Rumble=["Chip"], Fair=[], Gala=[])
    assert choose_challenge(chip.view, board, board.slots[0]).move.challenged.name == "Bo"


@pytest.mark.parametrize(("offer", "accepts"), [(0, False), (3, True)])
def test_it_accepts_a_bad_match_only_at_a_price(three, offer, accepts):
    three.stick("Boots", "Ox")
    chip = Seat(three)
    board = chip.board(Fair=["Ana"], Rumble=[], Gala=[])
    called = Called(0, board.slots[0], chip["Ana"], chip["Chip"], offer, False)
    assert choose_answer(chip.view, board, called).move is accepts


def test_it_sends_the_most_dice_unless_a_champion_has_yet_to_wrestle(duel):
    def sent(**pawns):
        chip = Seat(duel)
        return choose_wrestler(chip.view, chip["Rumble"], chip["Ana"], chip.board(**pawns)).move.name

    duel.award("World", "Doc")
    assert sent(Rumble=["Ana", "Chip"], Fair=["Ana", "Chip"]) == "Ox"
    assert sent(Rumble=["Ana", "Chip"]) == "Doc"


@pytest.mark.parametrize(("holder", "count"), [("Ana", 2), ("Chip", 4)])
def test_it_rolls_fewer_dice_only_to_starve_a_rivals_territory(duel, holder, count):
    # Against one die, two win 87% of the time and three 98%, and the purses differ by $3.50.
    duel.edit("events", "Rumble", winner_dice=2)
    duel.edit("wrestlers", "Ox", hometown="Memphis")
    duel.stick("Boots", "Ox")
    duel.trade("Delta", holder)
    chip = Seat(duel)
    assert choose_dice_count(chip.view, chip.match("Ox", "Kid", "Rumble"), "red").move == count


@pytest.mark.parametrize(("faces", "rerolled"), [(((1, 6), (5, 4)), {"red": (0,)}), (((5, 6), (5, 4)), None)])
def test_it_rerolls_its_low_die_when_it_is_behind(duel, faces, rerolled):
    duel.edit("wrestlers", "Ox", ability="Grit", ability_effects=["may, once a session: you reroll any"])
    chip = Seat(duel)
    use = choose_effect(chip.view, chip.match("Ox", "Rex", "Rumble", faces=faces)).move
    assert (use and use.rerolled) == rerolled


def test_it_aims_a_card_at_the_other_corner(duel):
    duel.edit("plots", "Swerve", effects=["chosen rolls -1"])
    chip = Seat(duel)
    decision = choose_effect(chip.view, chip.match("Ox", "Rex", "Rumble", plots=[("Swerve", "Chip")]))
    assert decision.move.pick.side == "blue"
    assert decision.reason == "That took its chance from 50% to 87%."


def test_a_match_as_it_sees_it_holds_no_card_from_another_hand(duel):
    duel.edit("plots", "Swerve", effects=["you roll +1"])
    duel.edit("plots", "Fine", effects=["you roll +2"])
    chip = Seat(duel)
    seen = chip.view.of_match(chip.match("Ox", "Rex", "Rumble", plots=[("Swerve", "Chip"), ("Fine", "Ana")]))
    assert [plot.name for plot, _ in seen.report.effects.plots] == ["Swerve"]
    assert [source.name for source in seen.known.setting.plots] == ["Swerve"]


def test_it_takes_a_belt_for_a_wrestler_who_has_none(duel):
    def left():
        chip = Seat(duel)
        return choose_belts(chip.view, chip.match("Ox", "Rex", "Rumble", winner="red")).move

    duel.award("World", "Rex")
    assert left() == set()
    duel.award("TV", "Ox")
    assert left() == {duel.belt("World").id}


@pytest.mark.parametrize(("dice", "card"), [(1, "Ox"), (-1, "Rex")])
def test_it_sticks_help_on_its_own_card_and_harm_on_a_rivals(duel, dice, card):
    duel.add("stickers", "Knee", kind="ability", dice=dice)
    chip, knee = Seat(duel), STICKERS.find(duel.campaign, "Knee")
    assert choose_sticker(chip.view, [knee], [chip["Rex"], chip["Ox"], chip["Fair"]]).move[1].name == card


def test_it_gives_the_winner_the_weaker_plot_card(duel):
    duel.edit("plots", "Swerve", effects=["you collect $5"])
    duel.edit("plots", "Fine", effects=["you collect $1"])
    chip, drawn = Seat(duel), [PLOTS.find(duel.campaign, name) for name in ("Swerve", "Fine")]
    assert choose_gift(chip.view, drawn, loser=chip["Chip"], winner=chip["Ana"]).move.name == "Fine"
