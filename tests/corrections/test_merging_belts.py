import pytest

from league.journal.queries.invariants import campaign_problems
from league.models import Belt, Match, Session, TitleChange
from league.record_book.queries.opening import open_book
from league.record_book.queries.search import search
from league.refusal import Refusal
from league.score_sheets.files import session_sheet
from league.spreadsheets.export import export_text
from league.spreadsheets.importing import import_file
from league.spreadsheets.reports import make_report
from tests.backups.archives import backed_up, restored
from tests.cast import Group
from tests.corrections import pages
from tests.corrections.corrector import amendment, correct
from tests.corrections.test_merging import merged, row
from tests.score_sheets.sheets import bring_in, one_round, records
from tests.web.crawling import crawl


def merge_belts(group, duplicate="TV", into="World"):
    return merged(group, duplicate, into, "belts")


def history(group, belt, *rows):
    text = "champion,date\n" + "\n".join(rows)
    return import_file(group.stamp(), "titles", text.encode(), title=belt)


def champions(group, belt="World"):
    names = [reign.ring_name for reign in group.lineage(belt).reigns]
    assert group.champion(group.lineage(belt).belt.name) == (names[-1] or None)
    return names


@pytest.mark.parametrize(
    ("world", "tv", "together"),
    [
        (
            ["Rex,2020-01-01", "Ox,2021-01-01"],
            ["Kid,2019-01-01", "Doc,2022-01-01"],
            ["Kid", "Rex", "Ox", "Doc"],
        ),
        (["Rex,2020-01-01", "Ox,2020-01-01"], ["Rex,2020-01-01", "Ox,2020-01-01"], ["Rex", "Ox"]),
        (["Rex,2020-01-01", "Ox,2021-01-01"], ["Ox,2021-01-05", "Doc,2022-01-01"], ["Rex", "Ox", "Doc"]),
        (["Rex,2020-02-01"], ["Kid,January 2020", "Doc,March 2020"], ["Kid", "Rex", "Doc"]),
        (["Rex,", "Ox,"], ["Kid,", "Doc,"], ["Kid", "Doc", "Rex", "Ox"]),
        (["Rex,2020-01-01", "Ox,"], ["Kid,2018", "Doc,March 2023"], ["Kid", "Rex", "Ox", "Doc"]),
        (["Rex,2020-01-01", "Ox,2021-01-01"], ["Kid,"], ["Rex", "Ox", "Kid"]),
    ],
)
def test_two_imported_histories_become_one(group, world, tv, together):
    history(group, "World", *world)
    history(group, "TV", *tv)
    merge_belts(group)
    assert champions(group) == champions(group, "TV") == together


def test_of_two_holders_the_later_is_champion_and_the_owner_is_told(night, owner_client):
    night.award("TV", "Kid")
    sent = {"keep": "other", "other": night.belt("World").id}
    preview = pages.preview(owner_client, night.url("merge", "belts", night.belt("TV").id), sent)
    assert "Kid is champion today, not Ox." in preview.page.text
    preview.save()
    assert ([belt.name for belt in night.table.belts], champions(night)) == (["World"], ["Ox", "Kid"])
    night.match("Doc", "Kid")
    assert champions(night) == ["Ox", "Kid", "Doc"]


def test_a_merge_rewrites_no_facts_and_can_be_undone(night):
    night.award("TV", "Kid")
    before, changes = records(night.campaign), list(TitleChange.objects.values())
    entry = merge_belts(night)
    assert list(TitleChange.objects.values()) == changes
    night.undo(entry)
    assert records(night.campaign) == before
    night.redo(entry)
    night.match("Doc", "Kid")
    with pytest.raises(Refusal, match="Doc beat Kid"):
        night.undo(entry)


@pytest.fixture
def both_won(night):
    night.award("TV", "Ox")
    night.match("Rex", "Ox")
    night.match("Rex", "Doc")
    night.end()
    merge_belts(night)
    return night


def test_both_won_in_one_match_is_one_reign(both_won):
    assert [(r.ring_name, r.defences) for r in both_won.lineage("World").reigns] == [("Ox", 0), ("Rex", 1)]
    for name in ("titles", "champions"):
        assert {line[0] for line in make_report(both_won.campaign, name).rows} == {"World"}


def test_correcting_that_match_moves_the_one_belt(both_won):
    entry = Match.live.order_by("id").first().entry
    correct(both_won, amendment(entry, "Rex", "Ox", purses=(1, 1)))
    assert champions(both_won) == ["Ox", "Rex"]
    correct(both_won, amendment(entry, "Ox", "Rex"))
    assert champions(both_won) == ["Ox"]


@pytest.mark.sweep
def test_its_sheet_and_its_backup_have_the_one_belt(both_won):
    other = Group.with_cast("Other")
    bring_in(other, session_sheet(Session.live.get()))
    assert (champions(other), other.lineage("TV").reigns) == (["Ox", "Rex"], [])
    campaign = restored(backed_up(both_won.campaign))[0]
    assert champions(Group(campaign), "TV") == ["Ox", "Rex"]


def test_either_name_works_in_sheets_and_search(group):
    merge_belts(group)
    bring_in(group, one_round("match: {red: Rex, blue: Ox, winner: Rex, wins: [TV, World]}"))
    assert champions(group) == ["Rex"]
    assert [str(hit.subject) for hit in search(open_book(group.campaign), "tv title")] == ["World"]


def test_a_third_belt_can_take_in_both(night):
    night.add("belts", "Crown")
    merge_belts(night, "World", "TV")
    entry = merge_belts(night, "TV", "Crown")
    assert (champions(night, "Crown"), list(campaign_problems(night.campaign))) == (["Ox"], [])
    night.undo(entry)
    assert (champions(night, "TV"), night.champion("Crown")) == (["Ox"], None)


def test_a_belt_that_was_retired_as_a_duplicate_was_never_out_of_play(night):
    night.edit("belts", "TV", retired=True)
    night.match("Ox", "Rex")
    merge_belts(night, "World", "TV")
    assert (night.lineage("TV").current.defences, row(night, "TV", "belts").retired) == (1, False)


def test_the_history_goes_out_and_comes_in_again_as_one(group):
    history(group, "World", "Rex,2020-01-01")
    history(group, "TV", "Kid,2019-01-01")
    merge_belts(group)
    assert [line[:9] for line in export_text(group.campaign, "titles").splitlines()[1:]] == [
        "World,Kid",
        "World,Rex",
    ]
    history(group, "TV", "Doc,2018-01-01")
    assert champions(group) == ["Doc"]


def test_the_merged_belts_address_shows_the_one_that_stays(both_won, owner_client):
    assert "World" in owner_client.get(both_won.url("title", Belt.live.get(name="TV").pk)).text


@pytest.mark.sweep
def test_every_page_opens(both_won, owner_client):
    both_won.usual_night()
    assert len(list(crawl(owner_client, both_won.url("table")))) > 50
