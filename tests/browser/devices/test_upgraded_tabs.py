"""Tabs that stay open while Ringside is upgraded."""

import pytest
from playwright.sync_api import expect

from league.web.renderer import _drawn
from league.web.shared_pages import forget_shared_pages


@pytest.fixture
def upgrade(settings):
    """Scripts and styles move to another address, as they do whenever one of them changes."""

    served, moved = settings.STATIC_URL, "/static/next-edition/"

    def fetch_as_served(route):
        route.continue_(url=route.request.url.replace(moved, served))

    def move_them(*phones):
        for phone in phones:
            phone.page.route(f"**{moved}**", fetch_as_served)
        settings.STATIC_URL = moved
        _drawn.cache_clear()
        forget_shared_pages()

    yield move_them
    _drawn.cache_clear()


def has_new_scripts(phone):
    expect(phone.page.locator("head script[src*=next-edition]").first).to_be_attached()


def test_each_tab_loads_afresh_once_when_its_page_next_changes(night, player_phone, spectator_phone, upgrade):
    phones = [player_phone(night, "Ana"), spectator_phone(night)]
    night.pay("Cy", 3)
    for phone in phones:
        phone.sees("$3")
    upgrade(*phones)
    night.pay("Cy", 4)
    for phone in phones:
        has_new_scripts(phone)
        phone.page.wait_for_load_state()
    night.pay("Cy", 4)
    for phone in phones:
        phone.sees("$11")
    assert [phone.page_loads for phone in phones] == [2, 2]


def test_a_form_that_is_being_filled_in_is_saved_first(night, player_phone, upgrade):
    ana = player_phone(night, "Ana")
    ana.log_match("Kid", "Doc", (7, 2), save=False)
    upgrade(ana)
    night.pay("Bo", 3)
    ana.sees("$3", within="#cash")
    assert ana.page_loads == 1
    ana.tap("Save result")
    has_new_scripts(ana)
    ana.sees("Kid beat Doc", within="#so-far")
