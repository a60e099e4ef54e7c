"""The engine of every iPhone's browser."""

import pytest

from tests.browser.webdriver import webkit

NIGHT = "night = Group(Campaign.objects.get()); "


@pytest.mark.sweep
def test_a_match_logged_offline_in_webkit_is_saved_once_when_the_server_is_back(real_server, tmp_path):
    with webkit(tmp_path) as ana:
        invite = real_server.python(
            "from tests.devices.invites import join_link; print(join_link(Group.with_cast().usual_night().campaign))"
        )
        ana.open(real_server.start().url + invite)
        ana.tap("Ana")
        ana.sees("You are in as Ana")

        real_server.kill()
        ana.sees("Offline", within="#status")
        ana.tap("No event")
        ana.tap("Rex")
        ana.tap("Ox")
        ana.tap("9", within="[data-field=winner_purse]")
        ana.tap("4", within="[data-field=loser_purse]")
        ana.tap("Save result")
        ana.sees("Waiting to save: Rex beat Ox", within="#status")
        ana.snap("webkit-offline")

        real_server.start()
        ana.sees("Now saved: Rex beat Ox")
        assert real_server.python(NIGHT + "print(night.cash(), Match.live.count())") == (
            "{'Ana': 9, 'Bo': 4, 'Cy': 0} 1"
        )
        real_server.python(NIGHT + "night.pay('Cy', 3)")
        ana.sees("$3", within="#cash")
        assert ana.text("#status") == ""
        ana.snap("webkit-back")
