"""A lone scribe's whole night on a small phone, with every tap and scroll counted."""

import pytest

from league.campaigns.actions import create_campaign
from league.cards.starter import add_starter_set
from tests.cast import Group

pytestmark = pytest.mark.sweep

GOALS = {"Ana": "Win a belt", "Bo": "Stay unbeaten", "Cy": "Earn $40", "Dee": "Beat Rex Granite"}
PICKS = {
    "Ana": ["Rex Granite", "Chester Chandelier", "Delta Circuit", "Odette Orbit", "Wally Wrongturn", "$2"],
    "Bo": ["Ox Bellamy", "Kid Comet", "Two Bridges Lucha", "Gumbo Thibault", "$4", "Junie Jukebox"],
    "Cy": ["La Tormenta", "The Night Auditor", "Pumpjack Promotions", "$5", "Paloma Piston", "Mika Voltage"],
    "Dee": ["Doc Midnight", "Roxie Roadflare", "Frostbite Loop", "Iron Magnolia", "$3", "Tessa Tailwind"],
}
# The event, the winner, the loser, whether a territory collects, and what is tapped under the cards.
ROUNDS = [
    [
        ("Blue Plate Grudge", "Roxie Roadflare", "Chester Chandelier", True, []),
        ("Tailfin Tournament", "La Tormenta", "Ox Bellamy", False, []),
        ("Raisin the Stakes", "Rex Granite", "Gumbo Thibault", False, ["Side Bet"]),
        ("Ore Boat Open", "The Night Auditor", "Doc Midnight", True, []),
    ],
    [
        ("Noche de Cometas", "La Tormenta", "Kid Comet", True, ["Coins in the Ring"]),
        ("Neon Harbor Classic", "Chester Chandelier", "Iron Magnolia", False, []),
        ("Drydock Donnybrook", "Ox Bellamy", "Tessa Tailwind", False, []),
        ("Foundry Floor Feud", "Wally Wrongturn", "Paloma Piston", False, []),
    ],
    [
        ("County Fair Flyoff", "Kid Comet", "Chester Chandelier", True, ["Gusher", "4"]),
        ("Gala des Gros Bras", "Doc Midnight", "Rex Granite", False, []),
        ("Cauliflower Cotillion", "Mika Voltage", "Junie Jukebox", False, []),
        ("Last Tram Tussle", "Roxie Roadflare", "The Night Auditor", False, []),
    ],
]
CHALLENGES = [
    [("Ana", "Bo", "Accepted")],
    [("Cy", "Dee", "Declined"), ("Bo", "Cy", "Accepted")],
    [("Dee", "Ana", "Declined")],
]


@pytest.fixture
def regulars(phone):
    group = Group(create_campaign(name="Starter"))
    add_starter_set(group.stamp())
    phone.page.set_viewport_size({"width": 390, "height": 720})
    phone.open(group.url("table"))
    for seat, (name, goal) in enumerate(GOALS.items(), start=1):
        phone.type(f"Player {seat}", name)
        phone.type(f"Goal of player {seat}", goal)
    phone.tap("Start session")
    phone.other("End session")
    meet_the_goals(phone)
    return group


def meet_the_goals(phone):
    for verdict in phone.page.locator("label", has_text="Not met").all():
        phone.press(verdict)
    phone.tap("Name the winner")


def sit_down_and_draft(phone, group):
    phone.open(group.url("table"))
    phone.taps, phone.scrolls = 0, []
    phone.tap("Start session 2")
    assert {player.name: player.seat.goal for player in group.table.players} == GOALS
    places = grid(phone)
    for turn in range(6):
        for name in reversed(PICKS) if turn % 2 else PICKS:
            phone.sees(f"{name} picks")
            assert grid(phone) == places
            phone.tap(PICKS[name][turn])


def grid(phone):
    phone.page.evaluate("document.fonts.ready")
    return phone.page.locator(".draft .tile[name=pick]").evaluate_all(
        "tiles => tiles.map(tile => [tile.value, tile.getBoundingClientRect().x, tile.getBoundingClientRect().y])"
    )


def place_a_sticker(phone):
    phone.tap("Sticker")
    phone.choose("card", "Rex Granite")
    phone.choose("sticker", "Steel Chair")
    phone.tap("Stick it on")


def test_a_scorebook_night_takes_at_most_140_taps_and_3_scrolls(phone, regulars):
    sit_down_and_draft(phone, regulars)
    for number, (matches, challenges) in enumerate(zip(ROUNDS, CHALLENGES, strict=True), start=1):
        phone.tap(f"Start round {number}")
        for challenger, challenged, answer in challenges:
            phone.tap("Challenge")
            for field, choice in {"challenger": challenger, "challenged": challenged, "offer": 1}.items():
                phone.choose(field, choice)
            phone.tap(answer)
        for event, winner, loser, collects, cards in matches:
            phone.log_match(winner, loser, (6, 2), event=event, dice=4 if collects else None, save=False)
            if event == "Tailfin Tournament":
                phone.choose("stakes", "World")
            for card in cards:
                phone.tap(card, within="#preview")
            phone.tap("Save result")
    place_a_sticker(phone)
    phone.tap("End the session")
    table = regulars.table
    meet_the_goals(phone)
    phone.sees("of the night")

    print(f"{phone.taps} taps; scrolled to {phone.scrolls}")
    assert len(table.results) == 12
    assert regulars.champion("World") == "La Tormenta"
    assert sum(line.kind == "effect" for player in table.players for line in player.ledger) >= 14
    assert phone.taps <= 140
    assert len(phone.scrolls) <= 3, phone.scrolls


def test_a_night_for_results_only_takes_under_80_taps(phone, regulars):
    regulars.switch(results_only=True)
    sit_down_and_draft(phone, regulars)
    for number, matches in enumerate(ROUNDS, start=1):
        phone.tap(f"Start round {number}")
        for _, winner, loser, *_ in matches:
            for tap in (winner, loser, "Save result"):
                phone.tap(tap)
    place_a_sticker(phone)
    phone.tap("End the session")
    for name, cash in {"Ana": 31, "Bo": 28, "Cy": 44, "Dee": 35}.items():
        phone.press(phone.page.get_by_label(f"{name}’s pile"))
        phone.page.keyboard.type(str(cash))
    meet_the_goals(phone)
    phone.sees("Cy", within=".poster")
    phone.sees("$44")

    print(f"{phone.taps} taps; scrolled to {phone.scrolls}")
    assert phone.taps < 80
    assert len(phone.scrolls) <= 3, phone.scrolls
