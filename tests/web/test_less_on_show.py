"""Pages offer what applies, in the players' words."""

from league.cards.starter import add_starter_set
from league.galaxy.actions import SetUp, start_game
from league.models import Entry
from tests.cast import FIRST_NIGHT

HOUSE_RULES = {
    "die_sides": 6,
    "pawns": 3,
    "territory_dice": "match",
    "debt": "no",
    "carry_cash": "no",
    "absent_champion": "dormant",
    "win_by": "cash",
    "sticker_rewards": "no",
}


def test_the_ways_in_are_behind_one_entry(owner_client, group):
    more, behind = (owner_client.get(group.url(name)).text for name in ("settings", "import-export"))
    assert group.url("import-export") in more
    for address in (group.url("catch-up"), group.url("sheets"), group.url("spreadsheet", "wrestlers")):
        assert address in behind and address not in more


def test_the_starter_set_is_offered_until_it_is_added(owner_client, group):
    def offered():
        return "Add the starter set" in owner_client.get(group.url("import-export")).text

    assert offered()
    entry = add_starter_set(group.stamp())
    assert not offered()
    group.undo(entry)
    assert offered()
    group.redo(entry)
    group.edit("wrestlers", "Rex Granite", name="King Granite")
    assert not offered()


def test_the_card_games_house_rules_are_with_the_card_game(owner_client, group):
    assert "galaxy_ties" not in owner_client.get(group.url("house-rules")).text
    assert "galaxy_ties" in owner_client.get(group.url("galaxy-deck")).text


def test_house_rules_are_saved_without_the_card_games(owner_client, group):
    group.rules(galaxy_ties="hand")
    owner_client.post(group.url("house-rules"), HOUSE_RULES)
    group.campaign.refresh_from_db()
    assert (group.campaign.pawns, group.campaign.galaxy_ties) == (3, "hand")
    assert "“Pawns each” to “3”" in Entry.objects.latest("id").summary


def test_the_referee_starts_on_and_leaves_the_wrestling_assistant_alone(owner_client, group):
    start_game(group.stamp(), set_up=SetUp(FIRST_NIGHT, ["Ana", "Bo"]))
    assert "Turn referee off" in owner_client.get(group.url("galaxy")).text
    for wanted, offer in (("off", "on"), ("on", "off")):
        page = owner_client.post(group.url("galaxy-assistant"), {"assistant": wanted}, follow=True)
        assert f"Turn referee {offer}" in page.text
    group.campaign.refresh_from_db()
    assert not group.campaign.assistant
