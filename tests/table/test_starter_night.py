"""A night with the starter set needs no payment entered by hand. The amounts are from the cards' printed words."""

from collections import Counter

import pytest

from league.campaigns.actions import create_campaign, set_switches
from league.cards.starter import add_starter_set
from league.models import Payment
from tests.assisted.pages.screen import Screen
from tests.cast import Group
from tests.matches.scorebook import Sheet

CHESTER, AUDITOR, KID, DOC = "Chester Chandelier", "The Night Auditor", "Kid Comet", "Doc Midnight"
ROXIE, TORMENTA = "Roxie Roadflare", "La Tormenta"

# The event, the winner, the loser, the chip or button that is tapped, and what the cards add for each player.
NIGHT = [
    # Rib Stand; Loser Buys Supper; Old Money.
    ("Blue Plate Grudge", ROXIE, CHESTER, None, {"Ana": 1 - 1 + 1, "Cy": 1}),
    # Found a Discrepancy; Coat Check.
    ("Ore Boat Open", AUDITOR, TORMENTA, None, {"Ana": 3, "Cy": -3 + 1}),
    # Coat Check is spent.
    ("Windchill Waltz", KID, ROXIE, None, {}),
    # Storm Warning; Mask Stall, for two; Coins in the Ring.
    ("Noche de Cometas", TORMENTA, KID, "Did both", {"Bo": 2 + 3, "Cy": 2 + 3}),
    # Blue Ribbon; Old Money; Gusher, with a 4.
    ("County Fair Flyoff", KID, CHESTER, "Gusher", {"Ana": 1 + 4, "Bo": 1}),
    # Showroom Lights.
    ("Tailfin Tournament", TORMENTA, DOC, None, {"Cy": 2 + 2}),
    # Streamers; Old Money.
    ("Neon Harbor Classic", CHESTER, TORMENTA, None, {"Ana": 2 + 1, "Cy": 2}),
    # Side Bet.
    ("Raisin the Stakes", DOC, ROXIE, "Side Bet", {"Bo": 3, "Cy": -3}),
    # Two Announcers; Old Money.
    ("Gala des Gros Bras", KID, CHESTER, None, {"Ana": 1 + 1}),
]


def in_the_scorebook(client, night, event, winner, loser, tap):
    sheet = Sheet(client, night, winner, loser, event=event, dice=4)
    assert "Yours to carry out" not in sheet.words()
    if tap:
        sheet.tap("4" if tap == "Gusher" else tap)
    sheet.save()


def with_the_assistant(client, night, event, winner, loser, tap):
    screen = Screen(client, night, opened=False).begin(winner, loser, event)
    if tap == "Side Bet":
        screen.press(tap)
    dice = screen.answer.context["form"].counts
    rolls = {"red": 6 * dice["red"], "blue": 8 if tap == "Did both" else dice["blue"]}
    purse = min(9, 6 * night.card(event).winner_dice)
    screen.press("Use these dice", **rolls, winner_purse=purse, loser_purse=4)
    if "Let it stand" in screen.text:
        screen.press("Let it stand")
    if tap == "Gusher":
        screen.press(tap).press("4")
    assert "Yours to carry out" not in screen.text
    screen.press("Save result")


@pytest.mark.parametrize("play", [in_the_scorebook, with_the_assistant])
def test_a_night_with_the_starter_set_needs_no_payment_by_hand(owner_client, play):
    night = Group(create_campaign(name="Starter"))
    add_starter_set(night.stamp())
    set_switches(night.campaign, assistant=play is with_the_assistant, booking_board=False)
    night.start("Ana", "Bo", "Cy")
    night.draft(
        Ana=[CHESTER, AUDITOR, "Delta Circuit", "Pumpjack Promotions"],
        Bo=[KID, DOC, "Two Bridges Lucha"],
        Cy=[ROXIE, TORMENTA, "Frostbite Loop"],
    )
    night.award("World", KID)
    for number, (*match, added) in enumerate(NIGHT):
        if number % 3 == 0:
            night.next_round()
        play(owner_client, night, *match)
        result, paid = night.table.results[number], Counter()
        for payment in Payment.live.filter(match=result.id, kind="effect"):
            paid[payment.player.name] += payment.amount
        assert (result.winner_name, dict(paid)) == (match[1], added), match
