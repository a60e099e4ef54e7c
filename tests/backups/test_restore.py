import pytest

from league.backups import snapshots
from league.campaigns import actions as campaigns
from league.computer.demo import ensure_demo
from league.journal.actions.entries import journal_entry
from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Card, Device, Entry, Invite, Placement, Player
from league.refusal import Overtaken, Refusal
from tests.backups.archives import backed_up, eventful, records, restored, unpacked
from tests.cast import Group


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path


def copy_of(group):
    return Group(restored(backed_up(group.campaign), as_copies=True)[0])


def test_the_demo_comes_back_row_for_row(db):
    ensure_demo()
    demo = Campaign.objects.get()
    before, data = records(demo), backed_up()
    Group(demo).add("wrestlers", "Latecomer")
    assert restored(data) == [demo]
    assert records(demo) == before
    assert list(campaign_problems(Campaign.objects.get())) == []


def test_a_night_of_results_only_comes_back_with_its_counted_piles(results_night):
    results_night.match("Rex", "Ox")
    results_night.count(Ana=0, Bo=7, Cy=3)
    copy = copy_of(results_night)
    assert copy.campaign.results_only and copy.table.session.results_only
    assert copy.end().summary == "Ended session 1: Bo won with $7"


def test_a_restore_can_itself_be_taken_back(night):
    data = backed_up(night.campaign)
    later = records(eventful(night).campaign)
    restored(data)
    assert night.champion("World") == "Ox"
    restored(snapshots.kept()[0].path.read_bytes())
    assert records(night.campaign) == later


def test_a_form_opened_before_a_restore_is_refused_and_one_opened_after_is_not(night):
    data, opened_earlier = backed_up(night.campaign), night.campaign.revision
    night.pay("Ana", 1)
    opened_later = night.campaign.revision
    (campaign,) = restored(data)
    for revision in (opened_earlier, opened_later):
        with pytest.raises(Overtaken, match="A backup was restored"):
            night.match("Rex", "Ox", stamp=night.stamp(based_on=revision))
    night.match("Rex", "Ox", stamp=night.stamp(based_on=campaign.revision))


def test_a_copy_undoes_and_redoes_every_entry_without_touching_the_original(night):
    eventful(night)
    with journal_entry(night.stamp(), "correction") as writer:
        writer.edit(Placement.live.get(), card_id=night.card("Ox").id)
        writer.says("Moved the Chair")
    original, copy = records(night.campaign), copy_of(night)
    assert copy.campaign.name == "Friday (2)"
    copied = records(copy.campaign)

    deeds = list(Entry.objects.filter(campaign=copy.campaign, voided=False).order_by("revision"))
    with pytest.raises(Refusal, match="came later and depends on this"):
        copy.undo(next(entry for entry in deeds if entry.kind == "match"))
    copy.undo(deeds[-1])
    assert Placement.live.get(campaign=copy.campaign).card_id == copy.card("Rex").id
    for entry in reversed(deeds[:-1]):
        copy.undo(entry)
    assert not Card.live.filter(campaign=copy.campaign).exists()
    for entry in deeds:
        copy.redo(entry)

    assert {**records(copy.campaign), "entry": None} == {**copied, "entry": None}
    assert records(night.campaign) == original
    assert list(campaign_problems(copy.campaign)) == []


def test_a_new_entry_in_a_copy_depends_on_the_copied_ones(night):
    night.award("TV", "Kid")
    copy = copy_of(night)
    award = Entry.objects.filter(campaign=copy.campaign).latest("revision")
    copy.match("Ox", "Kid")
    with pytest.raises(Refusal, match="Ox beat Kid"):
        copy.undo(award)


def test_a_renamed_campaign_is_still_the_one_replaced(night):
    data = backed_up(night.campaign)
    campaigns.rename_campaign(night.stamp(), name="Saturday")
    restored(data)
    assert list(Campaign.objects.values_list("pk", "name")) == [(night.campaign.pk, "Friday")]


def test_a_namesake_is_never_replaced_and_an_old_address_is_never_reused(night):
    data, old_id = backed_up(night.campaign), night.campaign.pk
    campaigns.delete_campaign(night.campaign, typed_name="Friday")
    namesake = Group.with_cast("Friday").campaign
    before = records(namesake)
    (back,) = restored(data)
    assert (back.name, records(namesake)) == ("Friday (2)", before)
    assert back.pk not in (old_id, namesake.pk)
    assert campaigns.create_campaign(name="Next").pk > back.pk


def test_restoring_everything_tells_a_campaign_from_its_copy_and_removes_the_rest(night):
    copy = copy_of(night)
    copy.match("Rex", "Ox")
    before, data = [records(night.campaign), records(copy.campaign)], backed_up()
    Group.with_cast("Newer")
    assert restored(data, delete_others=True) == [night.campaign, copy.campaign]
    assert [records(campaign) for campaign in Campaign.objects.order_by("pk")] == before
    assert "Newer" in [campaign.name for campaign in restored(snapshots.kept()[0].path.read_bytes())]


def test_an_archive_holds_no_way_in(night):
    Invite.objects.create(campaign=night.campaign, kind="player", code="secret-code")
    Device.objects.create(campaign=night.campaign, key="secret-key")
    assert "secret-" not in str(unpacked(backed_up()))


def test_phones_keep_their_players_through_a_restore_that_renumbers_them(night):
    data, copy = backed_up(night.campaign), copy_of(night)
    copy.add("players", "Di")
    for name in ("Bo", "Di"):
        player = Player.live.get(campaign=copy.campaign, name=name)
        Device.objects.create(campaign=copy.campaign, key=name, player=player)
    campaigns.delete_campaign(night.campaign, typed_name="Friday")
    assert restored(data) == [copy.campaign]
    assert list(Device.objects.values_list("key", "player__name")) == [("Bo", "Bo")]
