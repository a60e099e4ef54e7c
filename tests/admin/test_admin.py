import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.cards.queries.decks import STICKERS
from league.journal.actions.entries import new_token
from league.models import Entry, Match, Payment, Placement, Session, Sticker, TitleChange
from tests.cast import Group
from tests.corrections.corrector import live_rows

REGISTRY = admin.site._registry


def url(model, view, *arguments):
    return reverse(f"admin:league_{model._meta.model_name}_{view}", args=arguments)


def stamped(group, **fields):
    group.campaign.refresh_from_db()
    return {"token": new_token(), "based_on": group.campaign.revision, "reason": "Misread it", **fields}


def listed(client, model, **query):
    return [str(row) for row in client.get(url(model, "changelist"), query).context["cl"].result_list]


def stickers_on(group, name):
    return [sticker.name for sticker in group.card(name).stickers]


@pytest.fixture
def placed(night):
    """Merch on Rex, which paid out in a match."""
    night.stick("Merch", "Rex")
    night.match("Rex", "Ox")
    return Placement.live.get()


def test_a_sticker_is_edited_once_with_a_reason_and_can_be_undone(night, placed, owner_client):
    before = live_rows(night.campaign)
    form = stamped(night, name="Merch", kind="persona", text="T-shirts", cash=5)
    for _ in range(2):
        owner_client.post(url(Sticker, "change", placed.sticker_id), form)
    entry = Entry.objects.get(reason="Misread it")
    assert (entry.summary, night.card("Rex").cash_bonus) == ("Edited Merch: text and cash", 5)
    assert {name for name, rows in live_rows(night.campaign).items() if rows != before[name]} == {"Sticker"}
    assert night.url("undo", entry.pk) in owner_client.get(url(Sticker, "changelist")).text
    owner_client.post(night.url("undo", entry.pk))
    assert live_rows(night.campaign) == before


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"reason": " "}, "Give a reason"),
        ({"name": "chair"}, "already a sticker called Chair"),
        ({"kind": "venue"}, "Merch is on Rex, which has no venue space"),
        ({"dice": "99"}, "The most it can be is 20."),
    ],
)
def test_a_refused_edit_says_why_and_keeps_what_was_typed(night, placed, owner_client, typed, message):
    before = live_rows(night.campaign)
    form = stamped(night, name="Merch", kind="persona", text="<b>Shirts</b>") | typed
    response = owner_client.post(url(Sticker, "change", placed.sticker_id), form)
    assert response.status_code == 422
    assert message in response.text
    assert "&lt;b&gt;Shirts&lt;/b&gt;" in response.text
    assert live_rows(night.campaign) == before


def test_an_edit_that_was_overtaken_is_not_saved_over_the_other(night, placed, owner_client):
    form = stamped(night, name="Merch", kind="persona", cash=2, text="Mine")
    night.edit("stickers", "Merch", cash=3)
    response = owner_client.post(url(Sticker, "change", placed.sticker_id), form)
    assert "Owner was first" in response.text
    assert night.card("Rex").cash_bonus == 3


def test_a_placement_is_moved_replaced_and_removed_and_each_step_undoes(night, placed, owner_client):
    before, chair = live_rows(night.campaign), STICKERS.find(night.campaign, "Chair")
    change, ox = url(Placement, "change", placed.pk), night.card("Ox").id
    owner_client.post(change, stamped(night, sticker=placed.sticker_id, card=ox))
    assert (stickers_on(night, "Rex"), stickers_on(night, "Ox")) == ([], ["Merch"])
    owner_client.post(change, stamped(night, sticker=chair.pk, card=ox))
    assert stickers_on(night, "Ox") == ["Chair"]
    removal = stamped(night)
    owner_client.post(url(Placement, "delete", placed.pk), removal)
    assert stickers_on(night, "Ox") == listed(owner_client, Placement) == []
    assert (
        "Already recorded"
        in owner_client.post(url(Placement, "delete", placed.pk), removal, follow=True).text
    )
    assert "has been removed or undone" in owner_client.get(change, follow=True).text
    assert live_rows(night.campaign)["Payment"] == before["Payment"]
    for entry in Entry.objects.filter(kind="correction").order_by("-revision"):
        night.undo(entry)
    assert live_rows(night.campaign) == before


def test_a_placement_cannot_move_to_the_wrong_kind_of_card_or_to_another_campaign(
    night, placed, owner_client
):
    elsewhere = Group.with_cast("Tuesday").card("Ox")
    for card, message in (
        (night.card("Delta"), "Delta has no persona space"),
        (elsewhere, "no longer there"),
    ):
        form = stamped(night, sticker=placed.sticker_id, card=card.id)
        assert message in owner_client.post(url(Placement, "change", placed.pk), form).text
    assert stickers_on(night, "Rex") == ["Merch"]


def test_lists_search_whatever_the_case_or_accents_and_filter(night, placed, owner_client):
    night.add("stickers", "Écharpe", kind="item", text="A long scarf")
    assert (
        listed(owner_client, Sticker, q="ECHARPE") == listed(owner_client, Sticker, q="scarf") == ["Écharpe"]
    )
    assert listed(owner_client, Sticker, kind__exact="item", placed="no") == ["Boots", "Chair", "Écharpe"]
    assert listed(owner_client, Sticker, placed="yes") == ["Merch"]
    assert listed(owner_client, Placement, q="rex", session__number=1) == ["Merch on Rex"]


def test_saving_returns_to_the_search_it_came_from(night, placed, owner_client):
    change = url(Sticker, "change", placed.sticker_id) + "?_changelist_filters=q%3Dmer"
    response = owner_client.post(change, stamped(night, name="Merch", kind="persona"))
    assert response["Location"] == url(Sticker, "changelist") + "?q=mer"


def test_the_admin_holds_stickers_and_played_facts_and_no_accounts():
    assert set(REGISTRY) == {Sticker, Placement, Entry, Session, Match, Payment, TitleChange}


def test_nothing_in_the_admin_writes_around_the_actions(night, placed, owner_client):
    before = live_rows(night.campaign), list(Entry.objects.values())
    for model, listing in REGISTRY.items():
        row = model.objects.first()
        assert not (listing.inlines or listing.list_editable or listing.actions or listing.save_as)
        for page in (url(model, "changelist"), url(model, "change", row.pk)):
            assert owner_client.get(page).status_code == 200
        bulk = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes", "_save": "Save"}
        owner_client.post(url(model, "changelist"), bulk)
        stock = {"post": "yes", "_save": "Save", "_saveasnew": "Save", "name": "New", "amount": 1}
        for page in (url(model, "add"), url(model, "change", row.pk), url(model, "delete", row.pk)):
            assert owner_client.post(page, stock).status_code in (403, 422)
    assert (live_rows(night.campaign), list(Entry.objects.values())) == before


def test_only_the_owner_gets_in(night, placed, client, player_client):
    pages = [url(model, "changelist") for model in REGISTRY] + [
        url(Placement, "delete", placed.pk),
        "/admin/",
    ]
    for visitor in (client, player_client(night, "Ana")):
        for page in pages:
            response = visitor.post(page, stamped(night))
            assert response.status_code == 403 or response["Location"].startswith(
                ("/admin/login/", "/sign-in/")
            )
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == "/sign-in/?next=%2Fadmin%2F"
    assert Placement.live.exists()


def test_odd_addresses_get_a_page_of_the_site(night, owner_client):
    assert owner_client.get("/admin/password_change/")["Location"] == reverse("password")
    assert "Placements" in owner_client.get("/admin/league/").text
    for pk in ("0", "x", "9" * 30):
        assert owner_client.get(url(Sticker, "change", pk)).status_code == 404
    for query in ("?session__number=x", "?q=%00", "?p=99", "?o=99", "?nothing=1"):
        assert owner_client.get(url(Match, "changelist") + query, follow=True).status_code == 200


def test_lists_take_no_more_queries_as_the_campaign_grows(night, placed, owner_client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for model in REGISTRY:
                owner_client.get(url(model, "changelist"))
        return len(made)

    few = queries()
    night.stick("Chair", "Ox")
    night.match("Doc", "Rex")
    assert queries() == few
