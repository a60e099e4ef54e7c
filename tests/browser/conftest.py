"""Chromium against a live server on loopback."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from league.devices.owner_links import OWNER_TOKEN_VARIABLE
from tests.browser.phone import Phone
from tests.browser.words_selector import register_words_selector
from tests.devices.invites import join_link, watch_link

# The build without a window comes first, as it runs these tests in a third less time.
_COMMANDS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_INSTALLS = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
)
_NO_BROWSER = (
    "The browser tests need Chromium or Chrome. Install one (on Debian or Ubuntu: apt install chromium), "
    "or set RINGSIDE_CHROMIUM to its path."
)


def find_chromium():
    found = (os.environ.get("RINGSIDE_CHROMIUM"), *map(shutil.which, _COMMANDS), *_INSTALLS)
    return next((path for path in found if path and Path(path).exists()), None)


@pytest.fixture(scope="package")
def chromium():
    if (path := find_chromium()) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(_NO_BROWSER)
    # Playwright keeps an event loop running, which Django would take for async code. Both end with this folder.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        register_words_selector(playwright)
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def new_phone(chromium):
    """Makes phones that are not signed in. The test fails if any of them hit a script error."""
    phones = []

    def make(base_url, **options):
        phones.append(Phone(chromium, base_url, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(live_server, transactional_db, new_phone, monkeypatch):
    """The owner's, signed in by the link, with no page open yet."""
    monkeypatch.setenv(OWNER_TOKEN_VARIABLE, "for-the-tests")
    phone = new_phone(live_server.url)
    phone.context.request.get("/sign-in/for-the-tests/", max_redirects=0)
    return phone


@pytest.fixture
def player_phone(live_server, transactional_db, new_phone):
    """`player_phone(night, "Ana")` has scanned the invite and tapped that name, and shows the table."""
    return lambda group, name, **options: new_phone(live_server.url, **options).join(
        join_link(group.campaign), name
    )


@pytest.fixture
def spectator_phone(live_server, transactional_db, new_phone):
    """`spectator_phone(night)` has opened the spectator link, and shows the big screen."""

    def watch(group, **options):
        phone = new_phone(live_server.url, **options)
        phone.open(watch_link(group.campaign))
        return phone

    return watch
