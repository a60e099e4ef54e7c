from urllib.parse import urlencode

import pytest

from league.cards.card_sets.importing import import_card_set
from league.cards.card_sets.reader import read_card_set
from league.cards.icons import ICONS
from league.cards.queries.decks import PLOTS, STICKERS
from league.cards.skills import load_skills
from league.journal.queries.invariants import campaign_problems
from league.models import Entry
from league.refusal import Refusal
from league.spreadsheets.importing import import_file
from tests.backups.archives import backed_up, restored
from tests.carded import give, paid_by_cards, play
from tests.real_server import ROOT


def icons(group):
    return load_skills(group.campaign).icons


def last_entry():
    return Entry.objects.latest("revision")


@pytest.fixture
def edit_skill(owner_client, group):
    def post(known_as, **fields):
        address = f"{group.url('skill-edit')}?{urlencode({'name': known_as})}"
        return owner_client.post(address, fields, follow=True)

    return post


def test_the_whole_list_takes_one_query(group, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert load_skills(group.campaign).find("Power")


def test_a_skill_joins_the_list_wherever_it_is_first_met(group):
    assert icons(group) == {"Power": "dumbbell", "Flying": "wing", "Brawling": "fist", "Technical": "cog"}
    import_file(group.stamp(), "wrestlers", b"name,skills\nZed,Submission; power\n")
    sticker = group.add("stickers", "Charm", skill="Luck")
    group.add("plots", "Pact", effects=["you collect $1 unless opponent has Guile"])
    assert list(icons(group).items())[4:] == [
        ("Submission", "chain"),
        ("Luck", "ring"),
        ("Guile", "triangle"),
    ]
    group.undo(sticker.entry)
    assert "Luck" not in icons(group)


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_older_releases_archive_gets_its_list_from_its_cards(db, release):
    campaign = restored((ROOT / "tests/releases" / release / "everything.ringside").read_bytes())[0]
    listed = load_skills(campaign).icons
    assert listed == {"Power": "dumbbell", "Flying": "wing", "Brawling": "fist", "Technical": "cog"}


def test_renaming_reaches_every_card_and_effect_as_one_entry(group, edit_skill):
    give(
        group,
        "Kid",
        "Bully",
        "you have brawling",
        "you collect $1 if winner has Brawling unless you have Power",
    )
    group.add("plots", "Pact", effects=["you collect $1 unless opponent has Brawling"])
    entries = Entry.objects.count()
    assert (
        "Renamed the skill Brawling to The Streets, on 6 cards"
        in edit_skill("Brawling", name="The Streets").text
    )
    assert Entry.objects.count() == entries + 1
    assert group.card("Ox").skills == group.card("Rumble").skills == ["Power", "The Streets"]
    assert STICKERS.find(group.campaign, "Chair").skill == "The Streets"
    assert group.card("Kid").ability_effects == [
        'you have "The Streets"',
        'you collect $1 if winner has "The Streets" unless you have Power',
    ]
    assert PLOTS.find(group.campaign, "Pact").effects == ['you collect $1 unless opponent has "The Streets"']
    renamed = icons(group)
    assert (renamed["The Streets"], "Brawling" in renamed) == ("fist", False)
    group.undo(last_entry())
    assert group.card("Kid").ability_effects[0] == "you have brawling"
    assert (group.card("Mags").skills, icons(group)["Brawling"]) == (["Brawling"], "fist")
    group.redo(last_entry())
    assert (
        load_skills(restored(backed_up(group.campaign), as_copies=True)[0]).icons == icons(group) == renamed
    )
    assert list(campaign_problems(group.campaign)) == []


def test_a_renaming_does_not_give_back_an_effect_used_tonight(night, edit_skill):
    give(night, "Rex", "Bonus", "once a session: you collect $2 if you have Power")
    play(night, "Rex", "Ox")
    edit_skill("Power", name="Strength")
    play(night, "Rex", "Doc")
    assert paid_by_cards() == [("Ana", 2, "Bonus")]


def test_a_misspelt_skill_is_merged_by_giving_it_the_right_name(group, edit_skill):
    group.add("wrestlers", "Zed", skills=["Powr", "Power"])
    assert "Merged the skill Powr into Power" in edit_skill("Powr", name="power", icon="ring").text
    assert (group.card("Zed").skills, icons(group)["Power"], len(icons(group))) == (["Power"], "dumbbell", 4)


def test_an_old_name_does_not_come_back_from_a_file_a_phone_or_an_undo(group, edit_skill, owner_client):
    earlier = group.edit("wrestlers", "Ox", skills=["Brawling"])
    edit_skill("Power", name="Might")
    edit_skill("Might", name="Strength")
    renaming = last_entry()
    with pytest.raises(Refusal, match="Renamed the skill Power to Might"):
        group.undo(earlier)
    owner_client.post(group.url("card-new", "wrestlers"), {"name": "Zed", "skills": "Power"})
    with pytest.raises(Refusal, match="Added the wrestler Zed"):
        group.undo(renaming)
    import_card_set(group.stamp(), read_card_set(b"skills: [Power]\nevents: [{name: Gig, skills: [Power]}]"))
    import_file(group.stamp(), "wrestlers", b"name,skills,item_effects\nYul,Power,you have Might\n")
    assert [group.card(name).skills for name in ("Zed", "Gig", "Yul")] == [["Strength"]] * 3
    assert set(icons(group)) == {"Strength", "Flying", "Brawling", "Technical"}
    edit_skill("Strength", name="Power")
    assert (group.card("Yul").item_effects, icons(group)["Power"]) == (["you have Power"], "dumbbell")


def test_choosing_one_icon_moves_no_other_and_an_unused_skill_can_go(group, edit_skill):
    group.add("wrestlers", "Zed", skills=["Grit", "Guile"])
    edit_skill("Grit", name="Grit", icon="skull")
    edit_skill("", name="Luck", icon="moon")
    assert list(icons(group).items())[4:] == [("Grit", "skull"), ("Guile", "triangle"), ("Luck", "moon")]
    assert "Grit is on a card" in edit_skill("Grit", remove="yes").text
    edit_skill("Luck", remove="yes")
    assert "Luck" not in icons(group)


@pytest.mark.parametrize(
    "known_as, name, message",
    [
        ("", "power", "already a skill called Power"),
        ("Power", "Big; strong", "cannot have ; in it"),
        ("Power", "x" * 41, "40 characters at most"),
        ("Gone", "Back", "no longer a skill called Gone"),
    ],
)
def test_a_name_that_will_not_do_is_refused(group, edit_skill, known_as, name, message):
    before = icons(group)
    assert message in edit_skill(known_as, name=name).text
    assert icons(group) == before


def test_icons_show_wherever_skills_do(night, owner_client):
    night.stick("Chair", "Kid")
    pages = [
        ("deck", "wrestlers"),
        ("deck", "stickers"),
        ("card", night.card("Kid").id),
        ("print-cards", "events"),
        ("print-cards", "stickers"),
        ("skills",),
    ]
    for page in pages:
        assert ICONS["fist"] in owner_client.get(night.url(*page)).text, page
