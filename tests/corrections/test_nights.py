import pytest

from league.corrections.actions.merging import merge
from league.corrections.actions.nights import swap_nights, void_night
from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Entry, Player, Session
from league.refusal import Refusal
from tests.backups.archives import backed_up, restored
from tests.cast import FIRST_NIGHT, Group
from tests.corrections import pages
from tests.corrections.corrector import change_the_past, correct, history, live_rows, voiding
from tests.real_server import ROOT

SAVE = {"reason": "A practice", "step": "save"}


def reigns(group):
    return [(reign.ring_name, reign.session_number) for reign in group.lineage("World").reigns]


def problems():
    return list(campaign_problems(Campaign.objects.get()))


def session(number):
    return Session.live.get(number=number)


@pytest.fixture
def three_nights(night):
    """Ox is awarded the World title, loses it to Rex on the second night, and Doc wins it on the third."""
    night.end()
    night.usual_night(FIRST_NIGHT.replace(day=21))
    night.match("Rex", "Ox", event="Rumble", dice=5)
    night.challenge("Ana", "Bo", 2, accepted=True)
    night.stick("Chair", "Rex")
    night.end()
    night.usual_night(FIRST_NIGHT.replace(day=28))
    night.match("Doc", "Rex")
    night.end()
    return night


def test_voiding_a_night_is_previewed_and_undone_exactly(three_nights, owner_client):
    night, page = three_nights, three_nights.url("session-void", 2)
    before = live_rows(night.campaign)
    shown = pages.preview(owner_client, page, {"reason": "A practice"})
    for words in ("1 match", "Chair comes off Rex", "Gone: Doc’s reign", "Ox is champion today, not Doc"):
        assert words in " ".join(shown.lines)
    assert live_rows(night.campaign) == before
    shown.save()
    assert (reigns(night), len(history(night.campaign)[0])) == ([("Ox", 1)], 2)
    assert (night.card("Rex").stickers, problems()) == ([], [])
    after, entry = live_rows(night.campaign), Entry.objects.get(kind="correction")
    night.undo(entry)
    assert live_rows(night.campaign) == before
    night.redo(entry)
    assert live_rows(night.campaign) == after


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_record_book_opens_without_a_voided_night(three_nights, owner_client, number):
    night = three_nights
    change_the_past(night, void_night, session=session(number), later="keep")
    urls = [night.url(name) for name in ("home", "table", "journal", "titles", "records", "almanac")]
    urls += [night.url("card", night.card("Rex").id), night.url("title", night.belt("World").id)]
    urls += [night.url("session", other) for other in {1, 2, 3} - {number}]
    assert {owner_client.get(page).status_code for page in urls} == {200}
    assert owner_client.get(night.url("session", number)).status_code == 404


def test_what_was_done_after_a_voided_night_stays(three_nights):
    night = three_nights
    night.award("World", "Kid")
    night.stick("Boots", "Kid")
    void_night(night.stamp(), session=session(3))
    assert reigns(night) == [("Ox", 1), ("Rex", 2), ("Kid", 2)]
    assert [sticker.name for sticker in night.card("Kid").stickers] == ["Boots"]


def test_nothing_comes_back_into_a_voided_night(night):
    voided_match = correct(night, voiding(night.match("Rex", "Doc")))
    ending = night.end()
    void_night(night.stamp(), session=session(1))
    for entry in (voided_match, ending):
        with pytest.raises(Refusal, match="Voided session 1"):
            night.undo(entry)


def test_a_voided_night_cannot_return_once_its_number_is_taken(night):
    night.end()
    voided = void_night(night.stamp(), session=session(1))
    night.start("Ana", "Bo")
    with pytest.raises(Refusal, match="Started session 1"):
        night.undo(voided)


def test_a_voided_night_cannot_return_once_two_of_its_players_are_merged(night):
    night.end()
    voided = void_night(night.stamp(), session=session(1))
    merge(night.stamp(), duplicate=Player.live.get(name="Bo"), into=Player.live.get(name="Ana"))
    with pytest.raises(Refusal, match="Merged Bo into Ana"):
        night.undo(voided)


def test_the_night_being_played_cannot_be_voided(night, owner_client):
    assert "End it first" in owner_client.post(night.url("session-void", 1), SAVE).text


def test_two_nights_of_one_date_change_places_and_back(group, owner_client):
    group.rules(carry_cash="yes")
    for winner, loser in (("Rex", "Doc"), ("Kid", "Doc")):
        group.usual_night().match(winner, loser)
        group.award("TV", winner)
        group.end()
    before, page = live_rows(group.campaign), group.url("session-swap", 1, 2)
    assert page in owner_client.get(group.url("corrections", 2)).text
    shown = pages.preview(owner_client, page, {"reason": "Out of order"})
    assert "The TV title: Rex is champion today, not Kid." in shown.lines
    shown.save()
    nights = history(group.campaign)[0]
    assert ([one["results"][0][1] for one in nights], group.champion("TV")) == (["Kid", "Rex"], "Rex")
    assert (0, 9, "Carried over from session 2") in nights[0]["ledgers"]["Ana"]
    assert not problems()
    group.undo(Entry.objects.get(kind="correction"))
    assert live_rows(group.campaign) == before


def test_nights_of_different_dates_are_not_swapped(three_nights, owner_client):
    assert "on one date" in owner_client.post(three_nights.url("session-swap", 1, 2), SAVE).text


def test_a_page_opened_before_a_swap_does_not_void_the_other_night(night, owner_client):
    night.end()
    night.usual_night().end()
    opened = night.campaign.revision
    swap_nights(night.stamp(), earlier=session(1), later=session(2))
    assert "was first" in owner_client.post(night.url("session-void", 2), SAVE | {"based_on": opened}).text
    assert Session.live.count() == 2


def test_a_night_from_the_last_release_is_voided_and_comes_back_after_a_restore(db, settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
    (campaign,) = restored((ROOT / "tests/releases/0.1.0/everything.ringside").read_bytes())
    before = history(campaign)
    change_the_past(Group(campaign), void_night, session=session(1))
    assert len(history(campaign)[0]) == len(before[0]) - 1
    (copy,) = restored(backed_up(campaign), as_copies=True)
    Group(copy).undo(Entry.objects.filter(campaign=copy).latest("revision"))
    assert (history(copy), list(campaign_problems(copy))) == (before, [])
