"""The starter set's shape, counted from its file, and what it does to campaigns that have its first figures."""

from collections import Counter

import yaml
from django.conf import settings

from league.campaigns.actions import create_campaign
from league.cards.card_sets.importing import import_card_set
from league.cards.card_sets.reader import read_card_set
from league.cards.starter import add_starter_set, effects_on_offer, lacks_starter_cards
from tests.cast import Group
from tests.score_sheets.sheets import bring_in

TODAY = yaml.safe_load((settings.RINGSIDE_FIXTURES / "starter.yaml").read_bytes())
FIRST = (settings.RINGSIDE_FIXTURES / "first_starter.yaml").read_bytes()
# Today Clear Signal Sports is not in Memphis, and Blue Plate Grudge pays 2/1.
OLD_NIGHT = """
date: 2026-03-14
players: [Ana, Bo]
draft:
  Ana: [Kid Comet]
  Bo: [Rex Granite, Clear Signal Sports]
rounds:
  - - match:
        event: Gala des Gros Bras
        red: {wrestler: Kid Comet, roll: [6, 5], purse: [3, 3, 2]}
        blue: {wrestler: Rex Granite, roll: [4], purse: [5, 1]}
    - match:
        event: Blue Plate Grudge
        red: {wrestler: Kid Comet, roll: [6, 5], purse: [1, 1, 1]}
        blue: {wrestler: Rex Granite, roll: [4], purse: [2]}
"""


def matching_elements(wrestler, event):
    return len(set(wrestler["skills"]) & set(event["skills"])) + (wrestler["hometown"] == event["city"])


def test_at_most_a_third_of_pairings_roll_one_die():
    one_die = 0
    for wrestler in TODAY["wrestlers"]:
        one_die += sum(matching_elements(wrestler, event) <= 1 for event in TODAY["events"])
    assert one_die <= len(TODAY["wrestlers"]) * len(TODAY["events"]) / 3


def test_no_payout_is_on_more_than_a_third_of_the_events():
    payouts = Counter((event["winner_dice"], event["loser_dice"]) for event in TODAY["events"])
    assert max(payouts.values()) <= len(TODAY["events"]) / 3


def test_every_territory_collects_from_two_events():
    events_in = Counter(event["city"] for event in TODAY["events"])
    for territory in TODAY["territories"]:
        assert sum(events_in[city] for city in territory["cities"]) == 2, territory["name"]


def test_every_card_has_kept_its_name():
    for deck, cards in yaml.safe_load(FIRST).items():
        assert [card["name"] for card in cards] == [card["name"] for card in TODAY[deck]]


def test_a_campaign_with_the_first_figures_keeps_them_and_reads_its_sheets_as_before(db):
    group = Group(create_campaign(name="Friday"))
    add_starter_set(group.stamp())
    assert import_card_set(group.stamp(), read_card_set(FIRST)).warnings == []
    assert not lacks_starter_cards(group.campaign)
    assert not effects_on_offer(group.campaign)
    assert add_starter_set(group.stamp()).summary.startswith("Added nothing")
    assert list(group.card("Ox Bellamy").skills) == ["Power"]

    assert bring_in(group, OLD_NIGHT).warnings == []
    # Purses, a take of $3 in Memphis, and $1 from Bo to Ana for supper.
    assert group.cash() == {"Ana": 8 + 3 + 1, "Bo": 6 + 2 + 3 - 1}
