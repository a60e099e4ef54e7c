"""A campaign's mark, under which phones keep what is waiting to be saved."""

import shutil

from league.devices.views.sign_in import owner
from league.models import Match
from tests.backups.archives import backed_up, restored
from tests.real_server import ROOT


def mark(client, night):
    return client.get(night.url("revision")).json()["mark"]


def test_what_waited_is_saved_after_a_new_secret_key(night, player_client, owner_client, settings):
    ana = player_client(night, "Ana")
    waited = {"Ringside-Campaign": mark(ana, night)}
    settings.SECRET_KEY = "another key " * 5
    assert owner_client.get(night.url("revision")).status_code == 403
    owner_client.force_login(owner())
    for phone, winner in ((ana, "Rex"), (owner_client, "Kid")):
        sent = {"winner": night.card(winner).id, "loser": night.card("Doc").id}
        phone.post(night.url("match"), sent | {"winner_purse": 9, "loser_purse": 4}, headers=waited)
        assert mark(phone, night) == waited["Ringside-Campaign"]
    assert Match.live.count() == 2


def test_a_restore_keeps_the_mark_and_a_copy_gets_its_own(night):
    archive = backed_up(night.campaign)
    (same,), (copy,) = restored(archive), restored(archive, as_copies=True)
    assert night.campaign.mark == same.mark != copy.mark


def test_an_upgrade_keeps_the_mark_that_the_earlier_release_gave(real_server):
    real_server.data.mkdir()
    shutil.copy(ROOT / "tests/releases/0.2.0/ringside.sqlite3", real_server.data)
    (real_server.data / "secret-key").write_text("the-key-of-an-earlier-release")
    assert real_server.python("print(Campaign.objects.get(pk=1).mark)").strip() == "c2882dac38da81c2"
