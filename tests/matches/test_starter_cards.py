"""Each starter card does what its printed words say. The expectations come from those words alone."""

from dataclasses import dataclass, replace

import pytest
import yaml
from django.conf import settings

from league.cards.proposals import coverage
from tests.matches.bouts import Bout, fight, taken_back

_DECKS = yaml.safe_load((settings.RINGSIDE_FIXTURES / "starter.yaml").read_bytes())
del _DECKS["skills"]
STARTER = {card["name"]: (deck, card) for deck, cards in _DECKS.items() for card in cards}

LOSE, TIE = ((3,), (5,)), ((4,), (4,))
NOTHING = {}


@dataclass(frozen=True)
class Case:
    changes: dict
    bout: dict
    optional: bool = False
    once_a: str = ""


def does(changes, once_a="", **bout):
    return Case(changes, bout, once_a=once_a)


def may(changes, once_a="", **bout):
    return Case(changes, bout, optional=True, once_a=once_a)


def edit(name, deck="wrestlers", **values):
    return lambda night: night.edit(deck, name, **values)


def pay(player, amount):
    return lambda night: night.pay(player, amount)


def weigh(ours, theirs):
    return lambda night: [
        night.edit("wrestlers", n, weight=f"{w} lb") for n, w in (("Kid", ours), ("Mags", theirs))
    ]


def three_dice_each(night):
    night.edit("events", "Fair", skills=["Flying", "Brawling", "Power", "Speed"])
    night.edit("wrestlers", "Kid", skills=["Flying", "Power", "Speed"])
    night.edit("wrestlers", "Mags", skills=["Brawling", "Power", "Speed"])


def at_home(wrestler):
    return lambda night: night.edit("wrestlers", wrestler, hometown=night.card("Fair").city)


def booted(night):
    night.stick("Boots", "Kid")


WRESTLERS = {
    "Rex Granite": [may({"us": "reroll one"}, "session")],
    "La Tormenta": [does({"Ana": 2}, them="Ox"), does(NOTHING), does(NOTHING, them="Ox", rolls=LOSE)],
    "Ox Bellamy": [does({"result": "us"}, rolls=TIE), does(NOTHING, rolls=LOSE)],
    "Doc Midnight": [may({"Ana": -2, "them": "reroll highest"}, "session")],
    "Iron Magnolia": [may({"Ana": -1, "Bo": 1, "us": "share_plots"}), may(NOTHING, rolls=LOSE)],
    "The Night Auditor": [
        does({"Ana": 3, "Bo": -3}, before=pay("Bo", 1)),
        does(NOTHING),
        does(NOTHING, before=pay("Bo", 1), rolls=LOSE),
    ],
    "Gumbo Thibault": [
        may({"our total": 3}, "session", rolls=((1, 5), (3,))),
        may(NOTHING, rolls=((5,), (1,))),
    ],
    "Professor Plummet": [
        may({"our dice": 1}, "round", event="Gala"),
        may({"our dice": 1, "Ana": -2}, event="Gala", rolls=LOSE),
    ],
    "Chester Chandelier": [does({"Ana": 1}), does({"Ana": 1}, rolls=LOSE)],
    "Big Aunt Bernice": [
        may({"our total": 2}, "session"),
        may({"our total": 2, "result": "us"}, rolls=((4,), (5,))),
    ],
    "Switchyard Sal": [
        does({"our dice": 1}, event="Rumble", before=lambda night: night.match("Doc", "Switchyard Sal")),
        does(NOTHING, event="Rumble", before=lambda night: night.match("Switchyard Sal", "Doc")),
    ],
    "Wally Wrongturn": [
        may({"our dice": 1}, "round", before=edit("Fair", "events", skills=["Speed"])),
        may(NOTHING, before=at_home("Wally Wrongturn")),
    ],
    "Deacon Dustdevil": [may({"us": "reroll all", "them": "reroll all"}, "session")],
    "Velvet Vic Vesper": [may({"our dice": 1}, "round", event="Rumble"), may({"our dice": 1}, event="Gala")],
    "The Attic Moth": [does({"our dice": 1}, event="Gala"), does(NOTHING, event="Rumble")],
}
TERRITORIES = {
    "Delta Circuit": [does({"Ana": 1}, rolls=LOSE), does({"Cy": 1}, rolls=LOSE, holder="Cy"), does(NOTHING)],
    "Smokestack League": [
        does({"Cy": 2}, holder="Cy", before=lambda night: [night.next_round() for _ in range(2)]),
        does({"Ana": 2}, before=lambda night: [night.next_round() for _ in range(2)]),
        does(NOTHING, before=lambda night: night.next_round()),
    ],
    "Pumpjack Promotions": [may({"Cy": 4}, "session", holder="Cy"), may({"Ana": 4}, "session")],
    "Two Bridges Lucha": [
        does({"Cy": 1}, holder="Cy"),
        does({"Ana": 2}, before=edit("Mags", skills=["Flying"])),
        does(NOTHING, us="Rex"),
    ],
    "Frostbite Loop": [does({"Cy": 1}, "session", holder="Cy"), does({"Ana": 1}, "session")],
    "Tidewater Grappling": [may({"Ana": -2, "us": "reroll one"}, "session"), may(NOTHING, holder="Cy")],
    "Orchard Belt Athletic": [does({"Ana": 2}, rolls=LOSE), does(NOTHING), does(NOTHING, holder="Cy")],
    "Night Ferry Pro": [
        does({"Cy": 2}, them="Ox", holder="Cy", rolls=LOSE),
        does({"Ana": 2}, them="Ox"),
        does(NOTHING),
    ],
    "Sleeper Car Circuit": [does({"Cy": 1}, holder="Cy"), does(NOTHING)],
    "Porch Light Wrestling": [
        does({"Cy": 2}, holder="Cy", before=at_home("Mags")),
        does({"Ana": 2}, before=at_home("Kid")),
        does(NOTHING),
    ],
    "Clear Signal Sports": [
        does({"Cy": 3}, "session", them="Ox", holder="Cy"),
        does({"Ana": 3}, "session", them="Ox"),
        does(NOTHING, them="Ox", rolls=LOSE),
    ],
    "Cargo Crane Alliance": [may({"us": "reroll_purse one"}, "session"), may(NOTHING, holder="Cy")],
}
EVENTS = {
    "Riverboat Rumble": [may({"us": "reroll a 1"}, rolls=((1, 5), (3,))), may(NOTHING, rolls=((5,), (1,)))],
    "Blue Plate Grudge": [does({"Ana": 1, "Bo": -1}), does({"Ana": -1, "Bo": 1}, rolls=LOSE)],
    "Foundry Floor Feud": [does({"result": "no contest"}, rolls=TIE), does(NOTHING)],
    "Assembly Line Assault": [does({"Ana": 2, "Bo": 2}, rolls=TIE, tiebreak=((2,), (1,))), does(NOTHING)],
    "Tailfin Tournament": [does({"Bo": 2}, them="Ox"), does(NOTHING)],
    "Storm Cellar Scramble": [does({"us": "reroll highest"})],
    "County Fair Flyoff": [does({"Ana": 1}), does({"Bo": 1}, rolls=LOSE)],
    "Feedlot Fracas": [does({"our total": 1}, before=weigh(201, 200)), does(NOTHING, before=weigh(200, 200))],
    "Noche de Cometas": [
        does({"Ana": 3, "Bo": 3}, rolls=((4, 5), (4, 4))),
        does(NOTHING, rolls=((6, 6), (4, 3))),
    ],
    "Shrimp Boat Shindig": [
        does({"their total": 1}, before=weigh(201, 200)),
        does(NOTHING, before=weigh(200, 200)),
    ],
    "Cauliflower Cotillion": [
        does({"our dice": -1}, us="Rex", before=lambda night: night.stick("Boots", "Rex")),
        does(NOTHING, before=edit("Kid", item_effects=["you collect $5"])),
    ],
    "Drydock Donnybrook": [
        does({"our total": 1}, before=booted),
        does({"their total": 1}, before=edit("Mags", item="A bat")),
    ],
    "Windchill Waltz": [
        does(
            {"our dice": -1},
            before=lambda night: [
                booted(night),
                night.edit("wrestlers", "Kid", skills=["Technical", "Speed"]),
            ],
        ),
    ],
    "Gala des Gros Bras": [does({"Bo": 1}, before=edit("Mags", persona="Rude")), does(NOTHING, us="Rex")],
    "Raisin the Stakes": [may({"Ana": 3, "Bo": -3}), may({"Ana": -3, "Bo": 3}, rolls=LOSE)],
    "Neon Harbor Classic": [does({"Ana": 2, "Bo": 2}, them="Ox"), does(NOTHING, them="Ox", rolls=LOSE)],
}
STICKERS = {
    "Long Reach": [may({"us": "reroll all"}, "session")],
    "Mystery Stranger": [may({"us": "substitute"}, "session")],
    "Spare Rulebook": [may({"result": "us"}, "session", rolls=TIE), may(NOTHING, rolls=LOSE)],
    "Nearsighted Referee": [
        may({"us": "reroll one"}, before=pay("Bo", 1)),
        may(NOTHING, before=pay("Ana", 1)),
        may(NOTHING),
    ],
    "Wrestling School": [
        may({"our dice": 1}, "session", event="Rumble", us="Rex"),
        may(NOTHING, event="Rumble", us="Rex", holder="Cy"),
    ],
}
PLOTS = {
    "Bake Sale": [may({"Ana": 3}), may({"Cy": 3}, holder="Cy")],
    "Commission Fine": [may({"Cy": -4}, before=pay("Cy", 10)), may({"Ana": -4, "Bo": -4})],
    "Gas Money": [may({"Ana": 2, "Bo": -2}), may({"Cy": 2, "Bo": -2}, holder="Cy")],
    "Sellout Crowd": [may({"Ana": 3, "Bo": 3}), may({"Ana": 3, "Bo": 3}, holder="Cy")],
    "Mom in the Front Row": [may({"our dice": 2}, event="Gala"), may({"our dice": 2})],
    "Borrowed Finisher": [may({"our dice": 1}, event="Gala"), may({"our dice": 1})],
    "Truck Stop Oysters": [may({"their dice": -1}, before=three_dice_each), may(NOTHING)],
    "Laces Tied Together": [may({"their dice": -2}, before=three_dice_each), may(NOTHING)],
    "Two and Seven-Eighths": [may({"us": "reroll any"})],
    "Blown Fuse": [may({"us": "reroll all", "them": "reroll all"})],
    "Heckler With a Point": [may({"them": "reroll highest"})],
    "Second Referee": [
        may({"result": "us"}, rolls=((2,), (5,))),
        may(NOTHING, rolls=((1,), (5,))),
        may(NOTHING),
    ],
    "Evidence in the Boot": [
        may({"result": "them"}, before=booted, holder="Cy"),
        may(NOTHING, before=booted, rolls=LOSE),
    ],
    "Napkin Contract": [may({"Ana": -5, "Bo": 5, "us": "take_card spare wrestler"})],
    "Poker Night": [may({"us": "swap_card territory"})],
    "Thin Motel Walls": [may({"us": "take_plot"})],
    "Wrong Suitcase": [may({"us": "move_named_belt Hardcore"})],
    "Pawn Ticket": [may({"Bo": 5, "us": "vacate_belt"})],
    "Training Montage": [may({"us": "place_own_sticker ability"})],
    "Barbershop Betrayal": [may({"us": "place_sticker persona"})],
    "Ribbon Cutting": [may({"us": "place_near_sticker venue or business"})],
    "Five More Minutes": [may({"table": "rematch"}, rolls=LOSE), may(NOTHING)],
    "Parking Lot Summons": [may(NOTHING)],
    "Possum in the Ring": [may({"result": "no contest"}), may({"result": "no contest"}, holder="Cy")],
}
CASES = WRESTLERS | TERRITORIES | EVENTS | STICKERS | PLOTS


def test_every_card_with_effects_has_cases():
    assert set(CASES) == {
        name for name, (_, card) in STARTER.items() if any("effects" in key for key in card)
    }


def test_every_territory_is_held_in_the_ring_and_out_of_it():
    for name, cases in TERRITORIES.items():
        assert {case.bout.get("holder", "Ana") for case in cases} == {"Ana", "Cy"}, name


def put_in_play(night, name):
    """Returns what that sets in each bout."""
    deck, card = STARTER[name]
    night.add(deck, **card)
    if deck == "wrestlers":
        night.trade(name, "Ana")
    elif deck == "territories" and night.card("Fair").city not in card["cities"]:
        night.edit("events", "Fair", city=card["cities"][-1])
    elif deck == "stickers":
        night.stick(name, {"venue": "Fair", "business": "Delta"}.get(card["kind"], "Kid"))
    return {"wrestlers": {"us": name}, "events": {"event": name}, "plots": {"plot": name}}.get(deck, {})


@pytest.mark.parametrize("name", CASES)
def test_a_card_does_what_it_says_from_both_corners(night, name):
    setting = put_in_play(night, name)
    territory = name if name in TERRITORIES else "Delta"
    for case in CASES[name]:
        bout = replace(Bout(**setting), **case.bout)
        with taken_back(night):
            if name in (*TERRITORIES, "Wrestling School") and (territory, bout.holder) != ("Delta", "Cy"):
                night.trade(territory, bout.holder)
            if bout.before:
                bout.before(night)
            for side in ("red", "blue"):
                check(night, case, bout, side)


def check(night, case, bout, side):
    nothing = {"result": "tie-break"} if bout.rolls == TIE else NOTHING
    if case.optional and case.changes:
        with taken_back(night):
            assert fight(night, bout, side, use=False) == nothing
    with taken_back(night):
        assert fight(night, bout, side, use=True) == case.changes
        if case.once_a:
            if bout.them == "Ox":
                night.award("World", "Ox")
            assert fight(night, bout, side, use=True) == nothing
            night.next_round()
            assert fight(night, bout, side, use=True) == (case.changes if case.once_a == "round" else nothing)


def test_every_starter_card_is_fully_carried_out():
    for name, (_, card) in STARTER.items():
        assert {coverage(card[key]) for key in card if "effects" in key} <= {"fully"}, name
