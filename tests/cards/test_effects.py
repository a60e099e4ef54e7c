"""Saving effects, and what pages say of them."""

import re

import pytest
from django.urls import reverse

from league.campaigns.actions import create_campaign
from league.cards.queries.decks import DECKS
from league.cards.starter import add_starter_set
from league.journal.actions.entries import new_token
from league.models import Card, Entry, Plot, Sticker
from league.refusal import Refusal
from tests.cast import Group
from tests.corrections.corrector import live_rows

DOLLAR, DIE = "you collect $1", "you roll +1"


def row(group, slug, name):
    return DECKS[slug].find(group.campaign, name)


def builder(group, slug="wrestlers", name="Rex"):
    return group.url("card-effect", slug, row(group, slug, name).pk)


def stamped(group, **fields):
    group.campaign.refresh_from_db()
    return {"token": new_token(), "based_on": group.campaign.revision, **fields}


def last_entry():
    return Entry.objects.latest("id")


@pytest.mark.parametrize(
    ("slug", "name", "space", "field"),
    [
        ("wrestlers", "Rex", "ability", "ability_effects"),
        ("wrestlers", "Rex", "item", "item_effects"),
        ("territories", "Delta", "", "effects"),
        ("events", "Fair", "", "effects"),
        ("stickers", "Chair", "", "effects"),
        ("plots", "Fine", "", "effects"),
    ],
)
def test_adding_changing_and_removing_are_each_one_step_to_undo(
    night, player_client, slug, name, space, field
):
    ana, address = player_client(night, "Ana"), f"{builder(night, slug, name)}?space={space}"
    assert ana.get(address).status_code == 200
    steps = [
        ({"effect": "You collects $1"}, [DOLLAR]),
        ({"effect": DIE}, [DOLLAR, DIE]),
        ({"effect": "you collect $2", "was": DOLLAR}, ["you collect $2", DIE]),
        ({"was": DIE, "remove": "yes"}, ["you collect $2"]),
    ]
    history = []
    for fields, effects in steps:
        before, form = getattr(row(night, slug, name), field), stamped(night, **fields)
        for _ in range(2):
            assert ana.post(address, form).status_code == 302
        assert getattr(row(night, slug, name), field) == effects
        history.append((last_entry(), before))
    for entry, before in reversed(history):
        night.undo(entry)
        assert getattr(row(night, slug, name), field) == before


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"effect": ""}, "Tap what happens first"),
        ({"effect": 'you have "?"'}, "Tap which skill it is first"),
        ({"effect": "you roll +1 if you win"}, "cannot be known until later"),
        ({"effect": DOLLAR}, "Rex’s ability has that effect already"),
        ({"effect": DOLLAR, "was": DOLLAR}, "Nothing was changed"),
        ({"effect": "you\0"}, "invisible character"),
        ({"remove": "yes"}, "Nothing was changed"),
    ],
)
def test_a_refusal_names_its_cause(group, owner_client, fields, message):
    group.edit("wrestlers", "Rex", ability_effects=[DOLLAR])
    before = live_rows(group.campaign)
    response = owner_client.post(builder(group), stamped(group, **fields))
    assert (response.status_code, live_rows(group.campaign)) == (422, before)
    assert message in response.text


def test_only_something_with_a_text_has_a_builder(group, owner_client):
    assert owner_client.get(builder(group, "belts", "World")).status_code == 404
    assert owner_client.get(builder(group), {"space": "name"}).status_code == 404


def test_a_wrestlers_three_spaces_share_twenty_effects_even_through_undo(group, owner_client):
    ten = [f"you collect ${amount}" for amount in range(1, 11)]
    group.edit("wrestlers", "Rex", ability_effects=ten, persona_effects=ten)
    item = f"{builder(group)}?space=item"
    assert "20 effects at most, and this has 21" in owner_client.post(item, stamped(group, effect=DIE)).text
    assert owner_client.post(builder(group), stamped(group, effect=DIE, was=DOLLAR)).status_code == 302
    owner_client.post(builder(group), stamped(group, was=DIE, remove="yes"))
    removal = last_entry()
    assert owner_client.post(item, stamped(group, effect=DIE)).status_code == 302
    with pytest.raises(Refusal, match="Added an effect to Rex’s item"):
        group.undo(removal)


def test_the_second_of_two_phones_is_told_and_can_then_save_beside_the_first(night, player_client):
    ana, bo = player_client(night, "Ana"), player_client(night, "Bo")
    late = stamped(night, effect=DIE)
    ana.post(builder(night), stamped(night, effect=DOLLAR))
    refused = bo.post(f"{builder(night)}?effect=you+roll+%2B1", late)
    assert "Ana was first" in refused.text
    assert "Already: You collect $1" in refused.text
    assert f'name="effect" value="{DIE}"' in refused.text
    bo.post(builder(night), stamped(night, effect=DIE))
    assert night.card("Rex").ability_effects == [DOLLAR, DIE]


def test_an_effect_that_another_phone_changed_is_not_overwritten(group, owner_client):
    group.edit("wrestlers", "Rex", ability_effects=["you collect $5"])
    response = owner_client.post(
        f"{builder(group)}?was={DOLLAR}&effect=you+collect+$2",
        stamped(group, was=DOLLAR, effect="you collect $2"),
    )
    assert "Someone has just changed or removed that effect" in response.text
    assert 'name="was" value=""' in response.text
    assert group.card("Rex").ability_effects == ["you collect $5"]


def test_an_effect_that_cannot_be_read_is_shown_and_can_be_removed(group, owner_client):
    group.edit("wrestlers", "Rex", ability_effects=["you juggle"])
    assert "cannot read “you juggle”" in owner_client.get(group.url("card", group.card("Rex").id)).text
    assert "Remove this effect" in owner_client.get(builder(group), {"was": "you juggle"}).text
    owner_client.post(builder(group), stamped(group, was="you juggle", remove="yes"))
    assert group.card("Rex").ability_effects == []


def test_a_new_skill_is_typed_and_one_that_no_sentence_can_hold_is_refused(group, owner_client):
    asking = {"effect": 'you have "?"', "at": "then.0.skill", "next": "//elsewhere.invalid/"}
    page = owner_client.get(builder(group), asking | {"skill": " Rock <and> Roll"}, follow=True)
    assert page.context["screen"].effect.actions[0].word == "Rock <and> Roll"
    assert "<and>" not in page.text
    assert page.context["page"] == group.url("card", group.card("Rex").id)
    assert "no quotation marks" in owner_client.get(builder(group), asking | {"skill": 'A "B"'}).text


@pytest.mark.parametrize("name", ["Fast, Loose", "Tag/Trios", "x" * 41])
def test_a_typed_skill_is_refused_if_a_card_could_not_have_it(group, owner_client, name):
    asking = {"effect": 'you have "?"', "at": "then.0.skill", "skill": name}
    assert "up to 40 characters" in owner_client.get(builder(group), asking, follow=True).text


def test_the_card_form_leaves_effects_alone_and_says_so_when_the_text_changes(group, owner_client):
    group.edit("wrestlers", "Rex", ability_effects=[DOLLAR])
    address = group.url("card-edit", "wrestlers", group.card("Rex").id)
    same = owner_client.post(address, stamped(group, name="Rex", ability="Iron jaw", item="Hat"), follow=True)
    assert "its effects have not" not in same.text
    changed = owner_client.post(address, stamped(group, name="Rex", ability="Glass jaw"), follow=True)
    assert "The ability has changed, but its effects have not" in changed.text
    assert group.card("Rex").ability_effects == [DOLLAR]


@pytest.mark.parametrize(
    ("effects", "verdict"),
    [([], "Not"), (["remind"], "Not"), ([DOLLAR, "remind"], "Partly"), ([DOLLAR], "Fully")],
)
def test_pages_and_lists_say_how_much_is_carried_out(group, owner_client, spectator_client, effects, verdict):
    group.edit("territories", "Delta", text="A dollar, and a song", effects=effects)
    group.edit("plots", "Run-in", effects=effects, copies=2)
    card, guest = group.url("card", group.card("Delta").id), spectator_client(group)
    plot = group.url("card-edit", "plots", row(group, "plots", "Run-in").pk)
    remarks = {"Not": ["By hand"], "Partly": ["Partly by hand"], "Fully": []}[verdict]
    for deck in ("territories", "plots"):
        assert re.findall("<em>(.*?)</em>", owner_client.get(group.url("deck", deck)).text) == remarks
    for address in (card, plot):
        page = owner_client.get(address).text
        assert f"{verdict} carried out" in page
        assert ("You collect $1" in page) == (DOLLAR in effects)
    assert builder(group, "territories", "Delta") in owner_client.get(card).text
    assert f"{verdict} carried out" in guest.get(card).text
    assert builder(group, "territories", "Delta") not in guest.get(card).text


def test_a_covered_spaces_effects_show_as_not_working(night, owner_client):
    night.edit("wrestlers", "Rex", item="Cane", item_effects=[DOLLAR])
    page = night.url("card", night.card("Rex").id)
    assert "Not working" not in owner_client.get(page).text
    night.stick("Chair", "Rex")
    assert "Not working" in owner_client.get(page).text
    assert "You collect $1" not in owner_client.get(night.url("deck", "wrestlers")).text


def test_a_player_switches_effects_off_outside_the_journal_and_cards_say_so(night, player_client):
    night.edit("wrestlers", "Rex", ability_effects=[DOLLAR])
    ana, entries = player_client(night, "Ana"), Entry.objects.count()
    for value in ("off", "on"):
        ana.post(night.url("switch"), {"effects": value})
        page = ana.get(night.url("card", night.card("Rex").id)).text
        assert ("effects are switched off" in page) == (value == "off")
        assert ("Fully carried out" in page) == (value == "on")
    assert Entry.objects.count() == entries


def test_the_admin_builds_effects_with_a_reason(group, owner_client):
    chair = row(group, "stickers", "Chair").pk
    address, page = (reverse(f"admin:league_sticker_{view}", args=[chair]) for view in ("effect", "change"))
    assert address in owner_client.get(page).text
    assert "Give a reason" in owner_client.post(address, stamped(group, effect=DIE)).text
    saved = owner_client.post(address, stamped(group, effect=DIE, reason="Small print"), follow=True)
    entry = last_entry()
    assert (entry.summary, entry.reason) == ("Added an effect to Chair: You roll 1 more die", "Small print")
    assert group.url("undo", entry.pk) in saved.text
    assert (
        "Brawling. You roll 1 more die" in owner_client.get(reverse("admin:league_sticker_changelist")).text
    )
    edited = owner_client.post(page, stamped(group, name="Chair", text="New", reason="Typo"), follow=True)
    assert "The text has changed, but its effects have not" in edited.text
    group.undo(entry)
    assert row(group, "stickers", "Chair").effects == []


def test_the_admin_keeps_to_the_campaign_it_was_opened_from(group, owner_client):
    other = Group.with_cast("Tuesday")
    stickers, ours = reverse("admin:league_sticker_changelist"), f"?campaign__id__exact={group.campaign.pk}"

    def campaigns(query):
        return {one.campaign for one in owner_client.get(stickers + query).context["cl"].result_list}

    assert campaigns("") == {other.campaign}
    assert campaigns(ours) == {group.campaign}
    assert campaigns("?campaign__id__exact=all") == {group.campaign, other.campaign}
    assert reverse("admin:index") + ours in owner_client.get(group.url("card", group.card("Rex").id)).text
    chair = row(group, "stickers", "Chair").pk
    change = reverse("admin:league_sticker_change", args=[chair])
    assert change in owner_client.get(group.url("card-edit", "stickers", chair)).text
    for page in (reverse("admin:index") + ours, change):
        assert stickers + ours in owner_client.get(page).text


def effects_by_name(campaign):
    return {
        (slug, one.name): [getattr(one, field) for field in deck.effect_fields.values()]
        for slug, deck in DECKS.items()
        for one in deck.rows(campaign)
    }


@pytest.fixture
def starter(db):
    group = Group(create_campaign(name="Friday"))
    add_starter_set(group.stamp())
    return group


def as_first_released():
    Card.objects.update(effects=[], ability_effects=[], persona_effects=[], item_effects=[])
    for model in (Sticker, Plot):
        model.objects.update(effects=[])


def test_the_starter_effects_are_offered_once_as_one_step(starter, owner_client):
    address, whole = starter.url("starter-effects"), effects_by_name(starter.campaign)

    def is_offered():
        pages = (starter.url("campaign-settings"), starter.url("deck", "wrestlers"))
        (answer,) = {address in owner_client.get(page).text for page in pages}
        return answer

    assert not is_offered()
    as_first_released()
    before = live_rows(starter.campaign)
    assert is_offered()
    assert "Gas Money" in owner_client.get(address).text
    assert live_rows(starter.campaign) == before
    owner_client.post(address, stamped(starter))
    entry = last_entry()
    assert effects_by_name(starter.campaign) == whole
    assert not is_offered()
    assert "No starter card here" in owner_client.post(address, stamped(starter), follow=True).text
    starter.undo(entry)
    assert live_rows(starter.campaign) == before
    assert is_offered()


def test_the_offer_leaves_alone_what_a_group_has_made_its_own(starter, owner_client):
    sticker = Sticker.objects.filter(cash=0).exclude(effects=[]).earliest("id")
    as_first_released()
    starter.edit("stickers", sticker.name, cash=1)
    starter.edit("plots", "Gas Money", text="Take $9.")
    starter.edit("plots", "Poker Night", effects=[DIE])
    starter.edit("plots", "Pawn Ticket", effects=[DIE])
    starter.edit("plots", "Pawn Ticket", effects=[])
    starter.edit("plots", "Sellout Crowd", name="Full House")
    owner_client.post(starter.url("starter-effects"), stamped(starter))
    plots = ("Gas Money", "Poker Night", "Pawn Ticket", "Full House")
    assert [row(starter, "plots", name).effects for name in plots] == [[], [DIE], [], ["both collect $3"]]
    assert row(starter, "stickers", sticker.name).effects == []


def test_plot_cards_that_came_partly_carried_out_are_offered_their_whole_effects(starter, owner_client):
    whole = effects_by_name(starter.campaign)
    for name, effect in {
        "Napkin Contract": "you pay chosen $5 then you take a wrestler then remind",
        "Wrong Suitcase": "you move the Hardcore belt then remind",
        "Pawn Ticket": "chosen collects $5 then you vacate a belt then remind",
        "Training Montage": "you place an ability sticker then remind",
        "Ribbon Cutting": "you place a venue or business sticker then remind",
        "Parking Lot Summons": "extra match then remind",
    }.items():
        starter.edit("plots", name, effects=[effect])
    starter.add("plots", "Our Own", text="Another match, and a song.", effects=["extra match then remind"])
    owner_client.post(starter.url("starter-effects"), stamped(starter))
    assert "6 cards" in last_entry().summary
    assert whole.items() <= effects_by_name(starter.campaign).items()
