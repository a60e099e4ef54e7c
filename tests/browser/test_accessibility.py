"""Runs axe on one page of every kind that links lead to, so that a new page is covered without being listed."""

import pytest

from league.campaigns.actions import set_switches
from tests.browser.axe import NARROWEST, findings
from tests.devices.invites import join_link
from tests.web.crawling import pages_from


@pytest.mark.sweep
def test_no_page_has_a_serious_finding_in_either_theme(phone, night, owner_client, lan):
    night.match("Rex", "Ox", event="Rumble", dice=5)
    night.stick("Chair", "Rex")
    night.end()
    night.usual_night().match("Doc", "Kid")
    assert (
        owner_client.post(
            night.url("galaxy-start"), {"date": "2026-03-14", "player_1": "Ana", "player_2": "<b>Bo</b>"}
        ).status_code
        == 302
    )
    pages = pages_from(owner_client, night.url("table")) | {"/sign-in/": True, "/nowhere/": True}
    assert join_link(night.campaign) in pages
    assert len(pages) > 40
    phone.page.set_viewport_size(NARROWEST)
    phone.open("/")
    found = []
    for url in sorted(pages, key=pages.get, reverse=True):
        if pages[url]:
            # As a tap on a link would, which spares loading axe again.
            phone.page.evaluate("url => htmx.ajax('get', url, { push: 'true' })", url)
        else:
            phone.open(url)
        found += findings(phone, url)
    assert not found, "\n".join(found)


@pytest.mark.sweep
def test_nor_has_any_step_of_a_match(night, player_phone):
    phone = player_phone(night, "Ana", viewport=NARROWEST)
    phone.log_match("Rex", "Ox", event="Rumble", dice=4, save=False)
    phone.sees("New World champion")
    found = findings(phone, "a match being entered")
    phone.context.set_offline(True)
    phone.tap("Save result")
    phone.sees("Waiting to save")
    found += findings(phone, "offline")
    phone.context.set_offline(False)
    phone.sees("Now saved")

    set_switches(night.campaign, assistant=True, booking_board=False)
    phone.open(night.url("table"))
    for step in ("Fair", "Kid", "Doc", "Roll"):
        phone.tap(step)
        found += findings(phone, f"the assistant, after {step}")
    assert not found, "\n".join(found)
