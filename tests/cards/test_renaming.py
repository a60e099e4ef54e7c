import pytest

from league.cards.forms.cards import CardForm
from league.cards.queries.decks import DECKS
from league.corrections.actions.merging import merge
from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Card, Entry, Payment
from league.refusal import Refusal
from tests.corrections.corrector import amendment, correct, live_rows

SPELLING = {"renaming-spelling": "spelling"}


@pytest.fixture
def rename(night, owner_client):
    def post(slug, old, new, answers):
        row = DECKS[slug].find(night.campaign, old)
        form = CardForm(None, campaign=night.campaign, deck=DECKS[slug], row=row)
        shown = {field.name: field.value() for field in form if field.value() is not None}
        return owner_client.post(night.url("card-edit", slug, row.pk), shown | {"name": new} | answers)

    return post


def reasons():
    return list(Payment.live.order_by("id").values_list("reason", flat=True))


def test_a_spelling_fix_reaches_every_page_and_export_and_undoes_exactly(night, rename, owner_client):
    night.match("Rex", "Ox", event="Rumble", dice=5)
    night.end()
    before, rex = live_rows(night.campaign), night.card("Rex").id
    rename("wrestlers", "Rex", "Wrecks", SPELLING)
    pages = [night.url(name, 1) for name in ("session", "session-print", "session-sheet")]
    pages += [night.url("card", rex), night.url("card", rex) + "?session=1", night.url("almanac")]
    pages += [night.url("title", night.belt("World").id), night.url("ledger", 1, night.player("Bo").id)]
    pages += [night.url("records") + f"tables/{slug}.csv" for slug in ("matches", "reigns")]
    for page in pages:
        text = owner_client.get(page).getvalue().decode().replace("spelling of Rex", "")
        assert ("Wrecks" in text, "Rex" in text) == (True, False), page
    assert not list(campaign_problems(Campaign.objects.get()))
    night.undo(Entry.objects.latest("id"))
    assert live_rows(night.campaign) == before


def test_a_new_ring_name_leaves_the_past_alone(night, rename):
    night.match("Rex", "Ox")
    rename("wrestlers", "Rex", "King", {"renaming-spelling": "new"})
    assert (night.champion("World"), night.table.results[0].winner_name) == ("King", "Rex")
    assert reasons() == ["Rex beat Ox", "Ox lost to Rex"]


def test_only_a_changed_name_needs_the_question_answered(night, rename):
    asked = rename("wrestlers", "Rex", "King", {})
    assert (asked.status_code, 'value="King"' in asked.text, night.card("Rex").name) == (422, True, "Rex")
    rename("wrestlers", "Rex", "Rex", {"hometown": "Reno"})
    assert night.card("Rex").hometown == "Reno"


def test_each_name_in_a_ledger_is_fixed_apart_from_its_namesakes(night, rename):
    for slug, old, new in (
        ("wrestlers", "Doc", "Rex Junior"),
        ("events", "Rumble", "Delta"),
        ("players", "Bo", "Rex"),
        ("stickers", "TV Deal", "Rex"),
    ):
        night.edit(slug, old, name=new)
    night.edit("territories", "Delta", name="Swamp")
    night.stick("Rex", "Swamp")
    night.match("Rex", "Rex Junior", event="Delta", dice=5)
    night.challenge("Ana", "Rex", 2, accepted=True)
    rename("wrestlers", "Rex", r"R\1x", SPELLING)
    rename("events", "Delta", "Brawl", SPELLING)
    rename("territories", "Swamp", "Bayou", SPELLING)
    rename("players", "Rex", "Bo", {})
    rename("stickers", "Rex", "Cable", {})
    assert reasons() == [
        r"R\1x beat Rex Junior",
        r"Rex Junior lost to R\1x",
        "Bayou at Brawl (5 dice, Cable +$2)",
        *["Bo accepted Ana’s $2 challenge"] * 2,
    ]


def test_a_result_can_still_be_undone_and_comes_back_spelt_right(night, rename):
    earlier, undone = night.match("Rex", "Doc"), night.match("Kid", "Doc")
    night.undo(undone)
    rename("wrestlers", "Doc", "Dock", SPELLING)
    night.undo(earlier)
    night.redo(undone)
    assert [result.loser_name for result in night.table.results] == ["Dock"]


def test_a_name_from_an_earlier_rename_or_a_merge_can_be_called_a_misspelling(night, rename, owner_client):
    night.match("Rex", "Doc")
    night.match("Kid", "Doc")
    night.edit("wrestlers", "Rex", name="King")
    merge(night.stamp(), duplicate=Card.live.get(name="Kid"), into=Card.live.get(name="King"))
    rename("wrestlers", "King", "King", {"renaming-earlier": "Kid"})
    assert [result.winner_name for result in night.table.results] == ["Rex", "King"]
    assert "Formerly Rex<" in owner_client.get(night.url("card", night.card("King").id)).text


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize(("slug", "names"), [("wrestlers", ("Kid", "Rex")), ("events", ("Fair", "Gala"))])
def test_reversing_a_correction_cannot_bring_a_misspelling_back(night, rename, slug, names, undone):
    played = night.match("Kid", "Doc", event="Fair")
    fix = correct(night, amendment(played, "Rex", "Doc", event="Gala"))
    if undone:
        night.undo(fix)
    rename(slug, names[undone], "Right", SPELLING)
    reverse = night.redo if undone else night.undo
    with pytest.raises(Refusal, match=f"spelling of {names[undone]} to Right"):
        reverse(fix)
    night.undo(Entry.objects.latest("id"))
    reverse(fix)
    assert night.table.results[0].winner_name == ("Rex" if undone else "Kid")
