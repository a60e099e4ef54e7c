import io

import pytest
import yaml
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from league.campaigns.actions import create_campaign
from league.cards.card_sets.importing import import_card_set
from league.cards.card_sets.reader import read_card_set
from league.cards.card_sets.writer import card_set_of, card_set_text
from league.cards.queries.decks import PLAYERS, PLOTS
from league.cards.skills import load_skills
from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Entry
from league.refusal import Refusal
from tests.cast import Group

STARTER = settings.RINGSIDE_FIXTURES / "starter.yaml"
BY_HAND = """\
Skills: [Grit, {name: Flair, icon: Crown}]
wrestlers:
  - No
  - name: 1984
    hometown: Québec
    height: 6-4
    skills: Grit; Guile
    Ability Effects: You collect $2 if you have Luck.
territories:
  - {name: South, cities: [Memphis, TN, Tulsa]}
events:
  - {name: Fair, payout: 3/1, spaces: ~}
stickers:
plots:
  - {name: Fine, copies: 0} #1 of them
titles: [World]
"""


def bring_in(group, text):
    return import_card_set(group.stamp(), read_card_set(text.encode()))


def exported(group):
    return card_set_text(card_set_of(group.campaign))


def run(*arguments):
    said = io.StringIO()
    call_command(*map(str, arguments), stdout=said)
    return said.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_set_typed_by_hand_reads_as_it_was_meant(db, encoding):
    group = Group(create_campaign(name="Friday"))
    import_card_set(group.stamp(), read_card_set(BY_HAND.replace("\n", "\r\n").encode(encoding)))
    wrestler = group.card("1984")
    assert (wrestler.hometown, wrestler.height, wrestler.skills) == ("Québec", "6-4", ["Grit", "Guile"])
    assert wrestler.ability_effects == ["you collect $2 if you have Luck"]
    assert group.card("No").kind == "wrestler"
    assert group.card("South").cities == ["Memphis, TN", "Tulsa"]
    assert (group.card("Fair").payout, group.card("Fair").spaces) == ("3/1", 2)
    assert PLOTS.find(group.campaign, "Fine").copies == 0
    icons = load_skills(group.campaign).icons
    assert icons == {"Flair": "crown", "Grit": "ring", "Guile": "triangle", "Luck": "diamond"}


def test_the_starter_set_comes_out_as_it_went_in(db):
    run("new", "Friday", "--cards", STARTER)
    written, back = yaml.safe_load(STARTER.read_bytes()), yaml.safe_load(run("export", "Friday", "cards"))
    for card in (*written["territories"], *written["events"]):
        card.setdefault("spaces", 2)
    assert back == written
    assert "Nothing to change" in run("import", "Friday", "cards", STARTER)
    assert Entry.objects.count() == 1


def test_a_set_has_awkward_names_whole_and_nothing_that_was_played(night):
    for name in ("null", "No", "007", "Rex: “The King” #1", "- [x]"):
        night.add("wrestlers", name, skills=["y", "1e3"], ability="Two\nlines")
    night.stick("Chair", "Kid")
    text = exported(night)
    copy = Group(create_campaign(name="Copy"))
    bring_in(copy, text)
    assert exported(copy) == text
    assert (copy.card("null").skills, copy.card("007").ability) == (["y", "1e3"], "Two\nlines")
    assert (copy.card("Kid").all_skills, copy.champion("World")) == (["Flying"], None)
    assert not PLAYERS.rows(copy.campaign)


def test_an_import_updates_only_what_it_gives_and_is_one_undo(group):
    group.edit("wrestlers", "Ox", name="Big Ox")
    before = exported(group)
    imported = bring_in(group, "wrestlers: [{name: rex, hometown: ''}, {name: Ox, weight: 300 lb}, Kid, Zed]")
    assert imported.summary == "Imported a card set of 4 wrestlers: 1 new, 2 changed and 1 unchanged"
    assert imported.warnings == ["The wrestler “Ox” (line 1): Read as Big Ox, which once had this name."]
    assert (group.card("Rex").hometown, group.card("Rex").ability) == ("", "Iron jaw")
    assert group.card("Big Ox").weight == "300 lb"
    group.undo(Entry.objects.latest("revision"))
    assert exported(group) == before
    assert list(campaign_problems(group.campaign)) == []


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "This file is empty."),
        ("name,hometown\nRex,Tulsa", "This is not a card set"),
        ("players: [Ana]\nrounds: []", "This is not a card set"),
        ("titles: []\nwrestler: [Zed]", "“wrestler” (line 2): A card set has no such list. Did you mean “wrestlers”?"),
        ("wrestlers: Zed", "“wrestlers” (line 1): This should be a list"),
        ("wrestlers:\n- Zed\n- {hometown: Tulsa}", "Wrestler 2 (line 3): A name is needed."),
        ("wrestlers: [{name: Zed, skils: [Power]}]", "“Zed” (line 1): It cannot have “skils”. Did you mean “skills”?"),
        ("wrestlers: [Zed, {name: zed, height: tall}]", "“zed” (line 1): It is listed twice"),
        ("wrestlers: [{name: Zed, item: {Chair: hit}}]", "“Zed” (line 1), item: This should be plain text"),
        ("events: [{name: Gig, winner_dice: lots}]", "“Gig” (line 1), winner_dice: “lots” is not a whole number."),
        ("events: [{name: Gig, payout: 30/1}]", "“Gig” (line 1): “30” will not do for winner_dice."),
        ("events: [{name: Gig, payout: 3/1, loser_dice: 2}]", "Its payout disagrees with loser_dice"),
        ("plots: [{name: Tax, effects: [you colect $1]}]", "“Tax” (line 1), effects: “you colect $1”"),
        ("stickers: [{name: Hat, kind: clothes}]", "“Hat” (line 1): “clothes” will not do for kind."),
        ("wrestlers: [Zed]\nterritories: [Zed]", "territory “Zed” (line 2): A wrestler has that name too"),
        ("wrestlers: [Zed, Delta]", "wrestler “Delta” (line 1): The campaign has a territory with that name."),
        ("wrestlers: [Zed]\nstickers: [{name: Chair, kind: venue}]", "“Chair” (line 2): Chair is on Kid"),
        ("wrestlers: &all [Zed]\nevents: *all", "line 2: YAML aliases"),
        ("wrestlers:\n- name: Zed\n  item: &a Hat\n  persona: *a", "“Zed” (line 4): YAML aliases"),
        ("wrestlers:\n- name: Zed\n  item: Hat: +1 die", "“Zed” (line 3): This cannot be read as YAML: put straight"),
        ("wrestlers:\n- name: Zed\n   item: Hat", "“Zed” (line 3): This cannot be read as YAML: line it up"),
        ("plots:\n- name: Zéd\n  text: Olé, the #1 contender pays", "“Zéd” (line 3): All from “#1” on would be lost."),
        ("plots:\r\n- name: Zed\r\n  text: #1 contender pays", "“Zed” (line 3): All from “#1” on would be lost."),
        ("wrestlers:\n- name: Rex\n- Fan #2", "line 3: All from “#2”"),
        ("plots: [{name: Tax, text: Pay $1, then draw}]", "a text with a comma, put that text in quotation marks"),
        ("plots:\n- name: Zed\n  text: !Boom now", "“Zed” (line 3): “!Boom” would be lost."),
        ("plots:\n- name: Zed\n  text: &Co pays", "“Zed” (line 3): “&Co” would be lost."),
        ("wrestlers:\n- name: Zed\n  skills: [Power\n- name: Bo", "The card “Zed” (line 3): This cannot be read"),
        ('wrestlers:\n- name: "Macho" Zed', "needs 'single quotes' around all of it"),
        ("wrestlers:\n- name:Zed", "Wrestler 1 (line 2): Put a space after “name:”."),
        pytest.param("#" * 2**20 + "\n", "over 1 MB", id="too large"),
    ],
)  # fmt: skip
def test_a_bad_set_is_refused_with_its_card_and_cause(night, text, message):
    night.stick("Chair", "Kid")
    before = exported(night), Entry.objects.count()
    with pytest.raises(Refusal) as refusal:
        bring_in(night, text)
    assert message in str(refusal.value)
    assert (exported(night), Entry.objects.count()) == before


def test_a_bad_set_makes_no_campaign_and_a_dry_run_no_card(group, tmp_path, capsys):
    file = tmp_path / "box.yaml"
    file.write_text("events: [{name: Gig, spaces: x}]", encoding="utf-8")
    with pytest.raises(SystemExit):
        run("new", "Second", "--cards", file)
    assert f"{file}: The event “Gig” (line 1), spaces:" in capsys.readouterr().err
    assert Campaign.objects.count() == 1
    file.write_text("events: [Gig]", encoding="utf-8")
    said = run("import", "Friday", "cards", file, "--dry-run")
    assert "Would import a card set of 1 event\n  New event: Gig" in said
    assert "Gig" not in exported(group)


def test_a_download_can_be_uploaded_and_start_another_campaign(owner_client, night):
    def upload(group, data):
        file = SimpleUploadedFile("box.yaml", data)
        return owner_client.post(group.url("card-set"), {"file": file}, follow=True)

    data = owner_client.get(night.url("card-set-download")).content
    empty = Group(create_campaign(name="Empty"))
    assert "box.yaml: This is not a card set" in upload(empty, b"\x89PNG\0\0\0").text
    assert "Imported a card set of 4 skills, 5 wrestlers" in upload(empty, data).text
    owner_client.post(night.url("card-set-campaign"), {"name": "Second"})
    second = Group(Campaign.objects.get(name="Second"))
    assert exported(second) == exported(empty) == data.decode()
