"""The laptop's address changes while results wait on a phone."""

from league.models import Match
from tests.devices.invites import join_link


def test_results_are_carried_from_a_closed_tab_to_the_new_address_and_saved_once(
    night, player_phone, live_server
):
    old, new = live_server.url, live_server.url.replace("localhost", "127.0.0.1")
    ana = player_phone(night, "Ana")
    ana.page.wait_for_function("() => Boolean(Ringside.askForNewAddress)")
    ana.lose_the_answer("**/table/match/")
    ana.log_match("Rex", "Ox")
    ana.sees("Waiting to save", within="#status")
    ana.log_match("Doc", "Rex")
    for tap in ("2 waiting to save", "New address"):
        ana.tap(tap)
    ana.sees("Take it there", within=".new-address")
    ana.page.close()

    ana.open_new_tab(f"{old}/waiting/")
    ana.sees("Doc beat Rex")
    ana.tap("New address")
    ana.page.locator("#new-address").fill("127.0.0.1")
    ana.context.set_offline(False)
    with ana.context.expect_page() as opened:
        ana.tap("Take it there")
    ana.page = opened.value
    ana.tap("Save them here")
    ana.sees("Scan the code")
    ana.open(new + join_link(night.campaign))
    ana.tap("Ana")
    ana.sees("Now saved: Doc beat Rex")

    ana.open(old + night.url("table"))
    ana.sees("Already recorded: Doc beat Rex")
    assert (Match.objects.count(), night.cash()) == (2, {"Ana": 13, "Bo": 4, "Cy": 9})
