"""Each starter plot card, played by each seat through the table's pages.

The expectations come from the cards' printed words. Ana has the red corner, Bo has the blue, and Cy has neither.
"""

import pytest

from league.assisted.actions.board import reveal_events
from league.assisted.actions.hands import draw_after_match
from league.assisted.queries import load_hands
from league.cards.queries.decks import PLOTS, STICKERS
from league.journal.queries.invariants import campaign_problems
from league.score_sheets.files import session_sheet
from league.table.queries.pending import load_pending
from tests.assisted.pages.screen import roll
from tests.cast import Group
from tests.matches.test_starter_cards import STARTER
from tests.score_sheets.sheets import bring_in, records

SEATS = ("Ana", "Bo", "Cy")
REFUSED = None
PLAYED = set()


def cases(table):
    """A row has the card, its taps, and then what is expected when each seat plays it."""
    PLAYED.update(card for card, *_ in table)
    rows = []
    for card, taps, *expected in table:
        rows += [(card, taps, seat, result) for seat, result in zip(SEATS, expected, strict=True)]
    return pytest.mark.parametrize(("card", "taps", "seat", "expected"), rows)


def card_test(*cards):
    PLAYED.update(cards)
    return pytest.mark.parametrize("seat", SEATS)


def with_card(night, card):
    night.add("plots", **STARTER[card][1])


def play(screen, seat, card, *taps):
    """False if Ringside will not carry it out now."""
    screen.plots_of(seat)
    if card not in screen.offers():
        return False
    for tap in (card, *taps):
        screen.press(tap)
    return True


def faces(night):
    throws = load_pending(night.table).throws
    return throws.red.faces, throws.blue.faces


def holders(night):
    table = night.table
    return {
        table.catalogue.cards[card].name: table.seats[player].name for card, player in table.holders.items()
    }


@cases(
    [
        ("Mom in the Front Row", (), (5, 3), (3, 5), REFUSED),
        ("Borrowed Finisher", (), (4, 3), (3, 4), REFUSED),
        ("Truck Stop Oysters", ("Ox",), (3, 2), (3, 2), (3, 2)),
        ("Laces Tied Together", ("Rex",), (1, 3), (1, 3), (1, 3)),
    ]
)
def test_before_a_roll_of_three_dice_each(night, screen, card, taps, seat, expected):
    with_card(night, card)
    night.stick("Cage", "Rumble")
    screen.begin(event="Rumble").press("Ana rolls 3 dice").press("Bo rolls 3 dice")
    assert play(screen, seat, card, *taps) == bool(expected)
    roll(screen.look())
    assert tuple(map(len, faces(night))) == (expected or (3, 3))


@cases(
    [
        ("Blown Fuse", (), ((6, 6), (1, 1)), ((6, 6), (1, 1)), ((6, 6), (1, 1))),
        ("Heckler With a Point", (), ((2, 3), (6, 4)), ((2, 6), (5, 4)), REFUSED),
    ]
)
def test_after_a_roll(night, screen, dice, card, taps, seat, expected):
    with_card(night, card)
    dice(2, 3, 5, 4, 1, 1, 1, 1)
    roll(screen.begin(event="Rumble"))
    dice(*((6, 6, 1, 1) if card == "Blown Fuse" else (6,) if expected else ()))
    assert play(screen, seat, card, *taps) == bool(expected)
    assert faces(night) == (expected or ((2, 3), (5, 4)))


@cases([("Two and Seven-Eighths", (), ("red", ((6, 3), (5, 5))), ("blue", ((2, 3), (6, 5))), REFUSED)])
def test_a_reroll_of_any_dice(night, screen, dice, card, taps, seat, expected):
    with_card(night, card)
    dice(2, 3, 5, 5, 1, 1, 1, 1)
    roll(screen.begin(event="Rumble"))
    assert play(screen, seat, card, *taps) == bool(expected)
    if expected:
        dice(6)
        screen.press("Reroll", **{f"reroll-{expected[0]}": 0})
        assert faces(night) == expected[1]


@cases(
    [
        ("Second Referee", (), REFUSED, "Ox", REFUSED),
        ("Evidence in the Boot", (), "Ox", "Ox", "Ox"),
    ]
)
def test_after_rex_has_won_by_three_with_an_item(night, screen, dice, card, taps, seat, expected):
    with_card(night, card)
    night.edit("wrestlers", "Rex", item="A bat")
    dice(4, 4, 2, 3, 1, 1, 1, 1)
    roll(screen.begin(event="Rumble"))
    assert play(screen, seat, card, *taps) == bool(expected)
    screen.look().press("Save result")
    assert night.champion("World") == (expected or "Rex")


@card_test()
def test_reversals_chain(night, screen, dice, seat):
    for card in ("Second Referee", "Evidence in the Boot"):
        with_card(night, card)
    night.edit("wrestlers", "Ox", item="A bat")
    dice(4, 4, 2, 3, 3, 3, 3, 1)
    roll(screen.begin(event="Rumble"))
    assert not play(screen, seat, "Evidence in the Boot")
    assert play(screen, "Bo", "Second Referee") and "Ox beats Rex" in screen.text
    assert play(screen, seat, "Evidence in the Boot")
    screen.press("Save result")
    assert (night.champion("World"), night.cash()) == ("Rex", {"Ana": 9, "Bo": 1, "Cy": 4})


@card_test("Possum in the Ring")
def test_a_no_contest(night, screen, dice, seat):
    with_card(night, "Possum in the Ring")
    assert play(screen.begin(event="Rumble"), seat, "Possum in the Ring")
    screen.press("Save result")
    assert (night.table.results[0].winner, night.champion("World")) == ("", "Ox")
    assert night.cash() == {"Ana": 0, "Bo": 0, "Cy": 0}


@pytest.mark.parametrize("assistant", [True, False])
@cases(
    [
        ("Bake Sale", (), (12, 4, 6), (9, 7, 6), (9, 4, 9)),
        ("Commission Fine", (), (5, 4, 6), (5, 4, 6), (5, 4, 6)),
        ("Sellout Crowd", (), (12, 7, 6), (12, 7, 6), (12, 7, 6)),
    ]
)
def test_cash_after_a_match(night, screen, card, taps, seat, expected, assistant):
    with_card(night.switch(assistant=assistant), card)
    night.match("Rex", "Ox", event="Rumble", dice=6)
    assert play(screen, seat, card, *taps)
    assert tuple(night.cash().values()) == expected


@card_test("Gas Money")
def test_gas_money_is_paid_once_whatever_the_back_button_does(night, screen, seat):
    with_card(night, "Gas Money")
    night.match("Rex", "Ox", event="Rumble", dice=6)
    payer = SEATS[SEATS.index(seat) - 1]
    expected = night.cash()
    expected[seat] += 2
    expected[payer] -= 2
    play(screen, seat, "Gas Money")
    question, as_shown = screen.address, screen.answer
    screen.press(payer)
    assert "Already recorded" in screen.look(question).text
    screen.answer = as_shown
    assert "Already recorded" in screen.press(payer).text
    play(screen, seat, "Gas Money")
    assert "has been played this round" in screen.text
    assert night.cash() == expected
    screen.press("Yes").press(payer)
    assert night.cash()[seat] == expected[seat] + 2


@cases([("Napkin Contract", (), ["Mags"], ["Kid", "Rex"], ["Kid", "Mags", "Rex"])])
def test_only_a_spare_wrestler_can_be_signed(night, screen, card, taps, seat, expected):
    with_card(night, card)
    night.trade("Mags", "Bo")
    night.pay(seat, 7)
    seller, before = holders(night)[expected[0]], (holders(night), night.cash())
    play(screen, seat, card)
    assert screen.options() == expected
    screen.press(expected[0])
    assert (holders(night)[expected[0]], night.cash()[seat], night.cash()[seller]) == (seat, 2, 5)
    screen.press("Undo")
    assert (holders(night), night.cash()) == before


@cases([("Poker Night", (), ("Plains", "Delta"), REFUSED, ("Delta", "Plains"))])
def test_territories_are_swapped(night, screen, card, taps, seat, expected):
    with_card(night, card)
    night.trade("Plains", "Ana")
    assert play(screen, seat, card, *expected or ()) == bool(expected)
    swapped = (holders(night)["Delta"], holders(night)["Plains"]) == ("Ana", "Cy")
    assert swapped == bool(expected)


@cases([("Thin Motel Walls", (), ("Bo", "Swerve"), ("Ana", "Fine"), ("Bo", "Swerve"))])
def test_a_plot_card_is_taken(night, screen, card, taps, seat, expected):
    with_card(night, card)
    night.match("Kid", "Ox")
    swerve, fine = (PLOTS.find(night.campaign, name) for name in ("Swerve", "Fine"))
    [draw] = load_hands(night.table).draws_due
    draw_after_match(night.stamp(), table=night.table, draw=draw, cards=[swerve, fine], gives=fine)
    screen.plots_of(seat)
    night.switch(plot_hands=True)
    victim, taken = expected
    assert taken not in screen.press(card).press(victim).text
    hands = load_hands(night.table)
    assert hands.of(night.player(victim)) == []
    assert taken in [plot.name for plot in hands.of(night.player(seat))]


@card_test("Wrong Suitcase")
def test_the_hardcore_belt_goes_to_another_drafted_wrestler(night, screen, seat):
    with_card(night, "Wrong Suitcase")
    night.add("belts", "Hardcore")
    assert not play(screen, seat, "Wrong Suitcase")
    night.award("Hardcore", "Kid")
    play(screen, seat, "Wrong Suitcase")
    assert screen.options() == ["Doc", "Ox", "Rex"]
    screen.press("Doc")
    assert night.champion("Hardcore") == "Doc"


@card_test("Pawn Ticket")
@pytest.mark.parametrize(("belt", "paid"), [("World", 5), ("TV", 0)])
def test_one_choice_of_belt_vacates_it_and_pays_its_holder_s_player(night, screen, seat, belt, paid):
    with_card(night, "Pawn Ticket")
    night.award("TV", "Mags")
    play(screen, seat, "Pawn Ticket", belt)
    assert (night.champion(belt), night.cash()) == (None, {"Ana": 0, "Bo": paid, "Cy": 0})
    screen.press("Undo")
    assert night.champion(belt) and night.cash()["Bo"] == 0


@pytest.mark.parametrize("card", ["Pawn Ticket", "Wrong Suitcase"])
def test_a_card_for_between_matches_waits_while_one_is_under_way(night, screen, card):
    with_card(night, card)
    night.add("belts", "Hardcore")
    night.award("Hardcore", "Kid")
    assert not play(screen.begin(), "Cy", card)
    assert "For between matches" in screen.text


def test_what_a_card_moved_is_in_the_score_sheet(night, screen):
    copy = Group.with_cast("Copy")
    for card in ("Pawn Ticket", "Napkin Contract"):
        with_card(night, card)
        with_card(copy, card)
    play(screen, "Cy", "Pawn Ticket", "World")
    play(screen, "Bo", "Napkin Contract", "Kid")
    night.end()
    bring_in(copy, session_sheet(night.table.session))
    assert records(copy.campaign) == records(night.campaign)
    assert list(campaign_problems(night.campaign)) == []


EVERYONE = ["Doc", "Kid", "Mags", "Ox", "Rex"]


@cases(
    [
        ("Training Montage", ("ability",), ["Kid", "Rex"], ["Ox"], ["Doc"]),
        ("Barbershop Betrayal", ("persona",), EVERYONE, EVERYONE, EVERYONE),
        ("Ribbon Cutting", ("venue",), ["Fair"], ["Fair"], ["Delta", "Fair"]),
    ]
)
def test_a_sticker_goes_only_where_the_card_says(night, screen, card, taps, seat, expected):
    with_card(night, card)
    night.add("stickers", "Star", kind=taps[0])
    reveal_events(night.stamp(), table=night.table, events=[night.card("Fair")])
    play(screen, seat, card)
    offered = screen.answer.context["form"].fields["card"].options.values()
    assert sorted(option.label for option in offered) == expected
    star = STICKERS.find(night.campaign, "Star")
    screen.press("Stick it on", build=[], card=night.card(expected[-1]).id, sticker=star.pk)
    assert [sticker.name for sticker in night.card(expected[-1]).stickers] == ["Star"]


@cases([("Five More Minutes", (), "Rex v Ox", REFUSED, REFUSED)])
def test_the_loser_has_a_rematch_for_no_belt(night, screen, dice, card, taps, seat, expected):
    with_card(night, card)
    night.match("Ox", "Rex", event="Fair")
    assert play(screen, seat, card) == bool(expected)
    if expected:
        dice(1, 6, 2, 2, 5)
        roll(screen).press("Save result")
        rematch = night.table.results[-1]
        assert (rematch.winner_name, rematch.event_name, night.champion("World")) == ("Rex", "Fair", "Ox")


@cases([("Parking Lot Summons", (), ("Bo", "Kid", "Ox"), ("Cy", "Ox", "Doc"), ("Ana", "Doc", "Kid"))])
def test_an_extra_match_follows_the_round_at_its_last_event(night, screen, card, taps, seat, expected):
    with_card(night, card)
    night.match("Rex", "Doc", event="Fair")
    night.match("Ox", "Kid", event="Rumble")
    assert not play(screen, seat, card)
    night.match("Ox", "Doc", event="Gala")
    play(screen, seat, card)
    assert screen.options() == [other for other in SEATS if other != seat]
    screen.press(expected[0])
    pending = load_pending(night.table)
    assert (pending.event.name, pending.red.player.name, pending.blue.player.name) == (
        "Gala",
        seat,
        expected[0],
    )
    screen.press(expected[1] if seat == "Ana" else expected[2])
    assert load_pending(night.table).billing == f"{expected[1]} v {expected[2]}"
    roll(screen).press("Save result")
    assert len(night.table.extras) == 1


def test_every_starter_plot_card_is_played_here():
    assert {name for name, (deck, _) in STARTER.items() if deck == "plots"} == PLAYED
