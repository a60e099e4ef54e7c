import pytest

from league.backups import snapshots
from league.campaigns import actions as campaigns
from league.journal.actions.entries import journal_entry
from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Card, Device, Entry, Invite, Placement, Player
from league.refusal import Overtaken, Refusal
from tests.backups.archives import backed_up, eventful, records, repacked, restored, unpacked
from tests.cast import Group


def copy_of(group):
    return Group(restored(backed_up(group.campaign), as_copies=True)[0])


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

    entries = list(Entry.objects.filter(campaign=copy.campaign, voided=False).order_by("revision"))
    with pytest.raises(Refusal, match="came later and depends on this"):
        copy.undo(next(entry for entry in entries if entry.kind == "match"))
    copy.undo(entries[-1])
    assert Placement.live.get(campaign=copy.campaign).card_id == copy.card("Rex").id
    for entry in reversed(entries[:-1]):
        copy.undo(entry)
    assert not Card.live.filter(campaign=copy.campaign).exists()
    for entry in entries:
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


def test_restoring_everything_tells_a_campaign_from_its_copy_and_leaves_the_rest(night):
    copy = copy_of(night)
    copy.match("Rex", "Ox")
    before, data = [records(night.campaign), records(copy.campaign)], backed_up()
    before.append(records(Group.with_cast("Newer").campaign))
    assert restored(data) == [night.campaign, copy.campaign]
    assert [records(campaign) for campaign in Campaign.objects.order_by("pk")] == before


@pytest.mark.parametrize("is_played", [True, False])
def test_another_servers_campaign_with_the_same_id_and_name_is_not_replaced(db, is_played):
    theirs = campaigns.create_campaign(name="Friday")
    data = backed_up()
    campaigns.delete_campaign(theirs, typed_name="Friday")
    ours = Campaign.objects.create(pk=theirs.pk, name="Friday", key="friday")
    if is_played:
        Group(ours).add("wrestlers", "Rex")
    before = records(ours)
    (added,) = restored(data)
    assert (added.name, records(ours)) == ("Friday (2)", before)
    assert restored(data) == [added]


def test_a_backup_of_a_campaign_with_nothing_in_it_yet_still_replaces_it(db):
    campaign = campaigns.create_campaign(name="Friday")
    data = backed_up()
    campaigns.rename_campaign(Group(campaign).stamp(), name="Saturday")
    assert restored(data) == [campaign]


def test_a_copy_is_not_replaced_by_a_backup_of_its_deleted_original(night):
    data, copy = backed_up(night.campaign), copy_of(night)
    campaigns.delete_campaign(night.campaign, typed_name="Friday")
    campaigns.rename_campaign(copy.stamp(), name="Friday")
    before = records(copy.campaign)
    assert restored(data) != [copy.campaign]
    assert records(copy.campaign) == before


def as_from_an_older_release(group, *, name):
    """Those had no identities."""
    parts = unpacked(backed_up(group.campaign))
    for own in (parts["campaign"][0], parts["manifest"]["campaigns"][0]):
        own.pop("identity", None)
        own["name"] = name
    return repacked(parts, group.campaign)


def test_an_older_archive_is_known_again_by_its_first_entry_with_its_id_or_its_name(night):
    copy = copy_of(night)
    original = as_from_an_older_release(night, name="Friday")
    moved = as_from_an_older_release(copy, name="Friday")
    twin = as_from_an_older_release(copy, name="Twin")
    for campaign in Campaign.objects.all():
        campaigns.delete_campaign(campaign, typed_name=campaign.name)
    (here,) = restored(original)
    assert restored(moved) == [here]
    campaigns.rename_campaign(Group(here).stamp(), name="Saturday")
    assert restored(original) == [here]
    assert restored(twin) != [here]


def test_an_archive_holds_no_way_in(night):
    Invite.objects.create(campaign=night.campaign, kind="player", code="secret-code")
    Device.objects.create(campaign=night.campaign, key="secret-key")
    assert "secret-" not in str(unpacked(backed_up()))


def test_phones_keep_their_players_through_a_restore_that_renumbers_them(night):
    data = backed_up(night.campaign)
    campaigns.delete_campaign(night.campaign, typed_name="Friday")
    # It takes the ids that the archive's rows had.
    restored(data, as_copies=True)
    Campaign.objects.update(name="Other", key="other", identity="other")
    moved = Group(restored(data)[0])
    moved.add("players", "Di")
    for name in ("Bo", "Di"):
        player = Player.live.get(campaign=moved.campaign, name=name)
        Device.objects.create(campaign=moved.campaign, key=name, player=player)
    campaigns.delete_campaign(Campaign.objects.get(name="Other"), typed_name="Other")
    assert restored(data) == [moved.campaign]
    assert list(Device.objects.values_list("key", "player__name")) == [("Bo", "Bo")]
