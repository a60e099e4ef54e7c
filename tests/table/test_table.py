import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from league.cards.queries.decks import DECKS, WRESTLERS
from league.models import Campaign, Entry, Match
from league.web.responses import REFUSED


def result(night, **changes):
    corners = {"winner": night.card("Rex").id, "loser": night.card("Doc").id}
    return {**corners, "winner_purse": 9, "loser_purse": 4, **changes}


def test_a_form_sent_twice_records_once(owner_client, night):
    for _ in range(2):
        response = owner_client.post(night.url("match"), result(night, token="once"), follow=True)
    assertContains(response, "Already recorded: Rex beat Doc")
    assert Match.live.count() == 1


def test_an_overtaken_result_keeps_its_input_and_saves_when_sent_again(owner_client, night):
    seen = night.campaign.revision
    night.match("Rex", "Doc", stamp=night.stamp(author="Ana"))
    response = owner_client.post(night.url("match"), result(night, based_on=seen, winner_purse=13))
    assertContains(response, "Ana was first", status_code=REFUSED)
    assertContains(response, 'name="winner_purse" value="13" checked', status_code=REFUSED)
    now = Campaign.objects.get().revision
    assertContains(response, f'name="based_on" value="{now}"', status_code=REFUSED)
    owner_client.post(night.url("match"), result(night, based_on=now))
    assert Match.live.count() == 2


@pytest.mark.parametrize(
    ("route", "data", "message", "kept"),
    [
        ("match", {"winner_purse_other": "-4"}, "The least it can be is 0", 'value="-4"'),
        ("match", {"winner": "999999", "loser_purse": "5"}, "no longer there", 'value="5" checked'),
        ("cash", {"amount_other": "lots", "reason": "A <bet>"}, "whole number", "A &lt;bet&gt;"),
        ("pile", {"cash": "31"}, "Tap a player", 'value="31"'),
        ("challenge", {"offer": "3"}, "Tap the challenger", 'value="3" checked'),
        ("player-joins", {"name": "ANA", "goal": "Revenge"}, "Ana is at the table already", "Revenge"),
        ("award", {"note": "By decree"}, "Tap a belt", "By decree"),
        ("place-sticker", {"name": "Cape"}, "Tap a card", 'value="Cape"'),
    ],
)
def test_bad_input_gets_a_field_error_and_keeps_what_was_typed(
    owner_client, night, route, data, message, kept
):
    entries = Entry.objects.count()
    response = owner_client.post(night.url(route), data)
    for text in (message, kept, "field-error"):
        assertContains(response, text, status_code=REFUSED)
    assert Entry.objects.count() == entries


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"player_2": ""}, "at least two players"),
        ({"player_2": " ana"}, "at the table already"),
        ({"date": "2026-02-30"}, "Give a real date"),
        ({"date": "2999-01-01"}, "has not come yet"),
    ],
)
def test_a_session_that_cannot_start_says_why(owner_client, group, changes, message):
    data = {"player_1": "Ana", "goal_1": "Gold", "player_2": "Bo", "date": "2026-03-14", **changes}
    response = owner_client.post(group.url("start"), data)
    assertContains(response, message, status_code=REFUSED)
    assertContains(response, 'value="Gold"', status_code=REFUSED)


def test_a_card_can_be_added_in_the_middle_of_the_draft(owner_client, group):
    group.start("Ana", "Bo")
    pick = {
        "player": group.player("Ana").id,
        "pick": "territory",
        "name": "Bayou",
        "based_on": group.campaign.revision,
    }
    assertContains(owner_client.post(group.url("pick"), pick, follow=True), "Ana drafted Bayou")


def test_a_last_pick_that_leaves_no_wrestler_is_warned_about_before_and_after(owner_client, group):
    group.start("Ana", "Bo")
    group.draft(Ana=[1, 2, 3, 4, "Delta"], Bo=["Rex", "Ox", "Kid", "Doc", "Mags", 5])
    assertContains(owner_client.get(group.url("table")), "they have no wrestler yet")
    pick = {"player": group.player("Ana").id, "pick": group.card("Plains").id}
    assertContains(owner_client.post(group.url("pick"), pick, follow=True), "leaves Ana without a wrestler")


def test_a_territory_entered_by_name_alone_can_be_switched_on_to_collect(owner_client, night):
    bayou = night.add("territories", "Bayou")
    night.trade("Bayou", "Bo")
    assertContains(owner_client.get(night.url("match-preview"), result(night)), "Bayou</bdi> collects")
    owner_client.post(night.url("match"), result(night, dice=3, also_collect=bayou.pk))
    assert night.cash() == {"Ana": 9, "Bo": 3, "Cy": 4}


def test_two_cards_can_be_swapped_in_one_trade(owner_client, night):
    swap = {"card": night.card("Kid").id, "to": night.player("Cy").id, "in_return": night.card("Delta").id}
    assertContains(owner_client.post(night.url("trade"), swap, follow=True), "Ana traded Kid to Cy for Delta")
    table = night.table
    assert [table.holder(night.card(name)).name for name in ("Kid", "Delta")] == ["Cy", "Ana"]


def test_a_sticker_named_on_the_spot_takes_its_kind_from_the_card(owner_client, night):
    owner_client.post(night.url("place-sticker"), {"card": night.card("Rumble").id, "name": "Leaky Roof"})
    assert [(sticker.name, sticker.kind) for sticker in night.card("Rumble").stickers] == [
        ("Leaky Roof", "venue")
    ]


def test_a_card_is_edited_and_a_taken_name_is_refused(owner_client, group):
    url = group.url("card-edit", "wrestlers", group.card("Rex").id)
    assertContains(
        owner_client.post(url, {"name": "ox", "renaming-spelling": "new"}),
        "already a wrestler called Ox",
        status_code=REFUSED,
    )
    owner_client.post(url, {"name": "Rex", "skills": "Speed; speed, Flying"})
    assert WRESTLERS.find(group.campaign, "Rex").skills == ["Speed", "Flying"]


def test_coming_back_reopens_the_table(owner_client, night):
    assertContains(owner_client.get("/", follow=True), "Round 1 of 3")


def test_a_campaign_is_renamed_archived_and_deleted(owner_client, night):
    owner_client.post(night.url("rename"), {"name": "Sunday"})
    owner_client.post(night.url("archive"), {"archived": "yes"})
    assertContains(owner_client.get("/", follow=True), "Archived campaigns")
    assertContains(
        owner_client.post(night.url("delete"), {"name": "Friday"}), "Type “Sunday”", status_code=REFUSED
    )
    assertNotContains(
        owner_client.post(night.url("delete"), {"name": "Sunday"}, follow=True), "Archived campaigns"
    )
    assert not Campaign.objects.exists()


def test_the_starter_set_is_complete(owner_client):
    owner_client.post(reverse("new-campaign-print"), {"name": "New"})
    counts = {slug: deck.rows(Campaign.objects.get()).count() for slug, deck in DECKS.items()}
    assert list(counts.values()) == [30, 12, 20, 30, 24, 3, 0]


def test_a_territory_is_not_left_unpaid_by_accident(owner_client, night):
    at_the_rumble = result(night, event=night.card("Rumble").id)
    assertContains(
        owner_client.post(night.url("match"), at_the_rumble), "so that Delta can collect", status_code=REFUSED
    )
    owner_client.post(night.url("match"), {**at_the_rumble, "dice": 0})
    assert night.cash() == {"Ana": 9, "Bo": 0, "Cy": 4}


def test_cash_taken_from_another_player_is_cut_to_what_they_hold(owner_client, night):
    night.pay("Bo", 1)
    taking = {
        "player": night.player("Ana").id,
        "sign": "in",
        "amount": 2,
        "other": night.player("Bo").id,
        "usual": "Plot card",
    }
    assertContains(owner_client.post(night.url("cash"), taking, follow=True), "Ana got $1 from Bo")
    assert night.cash() == {"Ana": 1, "Bo": 0, "Cy": 0}


def test_undoing_a_typed_pick_takes_its_card_away_and_redo_brings_both_back(owner_client, group):
    group.start("Ana", "Bo")
    owner_client.post(
        group.url("pick"), {"player": group.player("Ana").id, "pick": "wrestler", "name": "Sla"}
    )
    pick = group.undo(Entry.objects.latest("id"))
    assert WRESTLERS.find(group.campaign, "Sla") is None
    group.redo(pick)
    assert group.table.holder(group.card("Sla")).name == "Ana"


@pytest.mark.parametrize(
    ("route", "deck"), [("place-sticker", "stickers"), ("plots", "plots"), ("reveal", "events")]
)
def test_any_card_named_on_the_spot_goes_with_the_undo(owner_client, night, route, deck):
    owner_client.post(
        night.url(route), {"card": night.card("Rex").id, "player": night.player("Bo").id, "name": "Tpyo"}
    )
    assert DECKS[deck].find(night.campaign, "Tpyo")
    night.undo(Entry.objects.latest("id"))
    assert DECKS[deck].find(night.campaign, "Tpyo") is None


def test_letters_left_in_the_new_wrestler_box_replace_nobody(owner_client, night):
    owner_client.post(night.url("match"), result(night, new_wrestler="Sa"))
    assert Match.live.get().blue_name == "Doc"
    assert WRESTLERS.find(night.campaign, "Sa") is None


def test_a_territory_that_is_switched_on_needs_the_dice_count(owner_client, night):
    response = owner_client.post(night.url("match"), result(night, also_collect=night.card("Delta").id))
    assertContains(response, "so that Delta can collect", status_code=REFUSED)


def test_dice_that_pay_nobody_are_pointed_out_before_and_after(owner_client, night):
    warning = "Nobody collects on the dice: there is no event"
    assertContains(owner_client.get(night.url("match-preview"), result(night, dice=4)), warning)
    assertContains(owner_client.post(night.url("match"), result(night, dice=4), follow=True), warning)


def test_a_player_with_no_goal_is_not_judged(owner_client, group):
    group.rules(win_by="goals")
    group.start("Ana", "Bo", goals={"Ana": "Gold"})
    assertNotContains(owner_client.get(group.url("end")), "Bo’s goal")
    owner_client.post(group.url("end"), {f"goal_{group.player('Ana').id}": "yes"})
    assert Entry.objects.latest("id").summary == "Ended session 1: Ana won on goals"


def test_each_of_tonights_results_links_to_its_correction_for_players(player_client, spectator_client, night):
    night.match("Rex", "Ox")
    night.next_round()
    night.match("Kid", "Doc")
    ana, watching = (
        client.get(night.url("table")) for client in (player_client(night, "Ana"), spectator_client(night))
    )
    for match in Match.live.all():
        assertContains(ana, night.url("match-correct", match.pk))
        assertNotContains(watching, night.url("match-correct", match.pk))
