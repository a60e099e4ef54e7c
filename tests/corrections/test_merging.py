import datetime

import pytest

from league.cards.actions.stickers import remove_placement
from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import DECKS
from league.cards.queries.identity import former_names
from league.corrections.actions.merging import delete, merge
from league.galaxy.actions import SetUp, start_game
from league.journal.queries.invariants import campaign_problems
from league.models import Entry, Match, Placement
from league.names import NearNames
from league.refusal import Refusal
from tests.cast import FIRST_NIGHT


def row(group, name, slug="wrestlers"):
    return DECKS[slug].find(group.campaign, name)


def merged(group, duplicate, into, slug="wrestlers"):
    return merge(group.stamp(), duplicate=row(group, duplicate, slug), into=row(group, into, slug))


@pytest.mark.parametrize(
    ("name", "near"),
    [
        *((slip, "Rex Granite") for slip in ("Rex Granit", "Rex Grantie", "Granite, Rex", "The Rex-Granite")),
        *(
            (other, None)
            for other in ("rex granite", "Rex Granite II", "Rex Granite Jr.", "Rex Marble", "Rey")
        ),
    ],
)
def test_a_slip_is_near_and_another_name_is_not(name, near):
    assert NearNames(["Rex Granite", "Rex"]).near(name) == near


def test_adding_a_near_duplicate_warns(group, owner_client):
    page = owner_client.post(group.url("card-new", "events"), {"name": "Rumbel"}, follow=True)
    assert "Rumbel is very like the event Rumble" in page.text


def test_merged_wrestlers_share_reigns_stickers_and_names_until_undone(night, owner_client):
    night.stick("Chair", "Rex")
    night.match("Rex", "Ox")
    night.match("Doc", "Rex")
    night.match("Kid", "Doc")
    night.edit("wrestlers", "Kid", name="Comet")
    rex, comet = night.card("Rex").id, night.card("Comet").id
    owner_client.post(night.url("merge", "wrestlers", rex), {"other": comet, "keep": "other"})

    last = night.lineage("World").reigns[-1]
    assert (last.wrestler.name, last.ring_name, last.own_number) == ("Comet", "Kid", 2)
    card = night.card("Comet")
    assert (card.stickers[0].name, card.ability, card.hometown) == ("Chair", "Iron jaw", "Osaka")
    assert former_names(comet) == ["Kid", "Rex"]
    assert row(night, "rex").pk == row(night, "kid").pk == comet
    night.campaign.refresh_from_db()
    assert list(campaign_problems(night.campaign)) == []

    night.undo(Entry.objects.get(kind="merge"))
    assert (former_names(comet), night.card("Comet").ability) == (["Kid"], "")


def test_merging_a_mistyped_wrestler_corrects_the_spelling_until_undone(night, owner_client):
    night.edit("wrestlers", "Rex", name="Rex Grantie")
    night.match("Rex Grantie", "Ox")
    night.end()
    night.add("wrestlers", "Rex Granite")
    slip, right = night.card("Rex Grantie").id, night.card("Rex Granite").id
    owner_client.post(night.url("merge", "wrestlers", slip), {"other": right, "keep": "other"})

    def names():
        return Match.live.get().red_name, night.lineage("World").current.ring_name

    assert names() == ("Rex Granite", "Rex Granite")
    assert former_names(right) == ["Rex"]
    assert row(night, "Rex Grantie").pk == right
    night.campaign.refresh_from_db()
    assert list(campaign_problems(night.campaign)) == []

    night.undo(Entry.objects.get(kind="merge"))
    assert names() == ("Rex Grantie", "Rex Grantie")


def test_a_merged_players_sessions_count_for_the_other(night):
    night.match("Rex", "Ox")
    night.end()
    first = night.table.session
    night.start("Anna", "Bo", date=first.date + datetime.timedelta(7))
    merged(night, "Ana", "Anna", "players")
    assert [person.name for person in load_catalogue(night.campaign).people()] == ["Anna", "Bo", "Cy"]
    assert night.lineage("World").current.player.name == "Anna"


def test_two_who_have_met_cannot_be_merged(night):
    night.match("Rex", "Ox")
    merged(night, "Rex", "Mags")
    with pytest.raises(Refusal, match="wrestled each other in session 1"):
        merged(night, "Ox", "Mags")
    with pytest.raises(Refusal, match="two different rosters tonight"):
        merged(night, "Kid", "Doc")
    with pytest.raises(Refusal, match="both played in session 1"):
        merged(night, "Ana", "Bo", "players")


def test_two_players_of_one_card_game_cannot_be_merged(group):
    start_game(group.stamp(), set_up=SetUp(date=FIRST_NIGHT, players=["Ana", "Bo"]))
    with pytest.raises(Refusal, match="both played in card game 1"):
        merged(group, "Ana", "Bo", "players")


def test_no_redo_makes_a_wrestler_face_themselves(night):
    match = night.match("Rex", "Doc")
    night.undo(match)
    night.trade("Doc", "Ana")
    merger = merged(night, "Rex", "Doc")
    with pytest.raises(Refusal, match="conflicts"):
        night.redo(match)
    night.undo(merger)
    night.trade("Doc", "Cy")
    night.match("Doc", "Rex")
    with pytest.raises(Refusal, match="conflicts"):
        night.redo(merger)


def test_deleting_what_was_played_offers_retirement(night, owner_client):
    ox = night.card("Ox").id
    page = owner_client.get(night.url("card-options", "wrestlers", ox)).text
    assert "Choose Retire instead" in page and "<b>Delete" not in page
    assert (
        "Retire it instead" in owner_client.post(night.url("card-delete", "wrestlers", ox), follow=True).text
    )

    page = owner_client.post(night.url("card-options", "wrestlers", ox), {"retired": "yes"}, follow=True)
    assert night.card("Ox").retired and "Ox still holds the World title" in page.text


@pytest.mark.parametrize(("slug", "name"), [("wrestlers", "Mags"), ("belts", "TV"), ("plots", "Fine")])
def test_what_was_never_played_can_be_deleted_and_brought_back(night, owner_client, slug, name):
    assert (
        owner_client.post(night.url("card-delete", slug, row(night, name, slug).pk), follow=True).status_code
        == 200
    )
    assert row(night, name, slug) is None
    night.undo(Entry.objects.latest("id"))
    assert row(night, name, slug).name == name


def test_no_undo_puts_a_sticker_back_on_a_deleted_card(group):
    group.stick("Chair", "Mags")
    removal = remove_placement(group.stamp(), placement=Placement.live.get())
    delete(group.stamp(), row=row(group, "Mags"))
    with pytest.raises(Refusal, match="Deleted the wrestler Mags"):
        group.undo(removal)
