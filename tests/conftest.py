import io
import os
from unittest import mock

import ifaddr
import pytest
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.management import call_command
from django.test import Client
from hypothesis import HealthCheck, settings

from league.devices.actions import set_organiser
from league.devices.network import LAN_PORT_VARIABLE
from league.devices.owner_links import owner
from league.models import Device
from league.web.shared_pages import forget_shared_pages
from tests import replay
from tests.devices.invites import join_link, watch_link
from tests.real_server import RealServer

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser test spends much of its time waiting."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        if {"db", "transactional_db"} & set(test.fixturenames) or test.get_closest_marker("django_db"):
            test.add_marker(pytest.mark.database)
        # Each start of the real server takes seconds.
        if {"real_server", "server"} & set(test.fixturenames):
            test.add_marker(pytest.mark.sweep)


@pytest.fixture(autouse=True)
def _no_pages_of_other_tests():
    """Their campaigns are copies of one, down to its tokens."""
    forget_shared_pages()


@pytest.fixture
def group(db):
    """A campaign with the fixed cast, before its first session."""
    return replay.cast()


@pytest.fixture
def night(group):
    """Round 1. Ana holds Rex and Kid; Bo holds Ox, the World champion; Cy holds Doc and the Delta Circuit."""
    return replay.usual_night(group)


@pytest.fixture
def results_night(night):
    """The usual night, played for results only."""
    return night.switch(results_only=True)


@pytest.fixture
def owner_client(client, db):
    client.force_login(owner())
    return client


@pytest.fixture
def player_client(db):
    """`player_client(night, "Ana")` is a client that has scanned the invite and tapped that name."""

    def join(group, name):
        client = Client()
        assert client.post(join_link(group.campaign), {"player": name}).status_code == 302
        # As if it had been shown its welcome.
        del client.cookies[CookieStorage.cookie_name]
        return client

    return join


@pytest.fixture
def organiser_client(player_client):
    """`organiser_client(night, "Ana")` is that player's client, which the owner has made an organiser."""

    def appoint(group, name):
        client = player_client(group, name)
        set_organiser(group.stamp(), Device.objects.latest("id").pk, organises=True)
        return client

    return appoint


@pytest.fixture
def spectator_client(db):
    """`spectator_client(night)` is a client that has opened the spectator link."""

    def watch(group):
        client = Client()
        assert client.get(watch_link(group.campaign)).status_code == 302
        return client

    return watch


@pytest.fixture
def lan(monkeypatch, settings):
    """As if started with --lan, on a made-up list of adapters that a test can change."""
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.7",
        "eth1": "169.254.3.3",
        "wlan0": "192.168.1.20",
    }
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()],
    )
    monkeypatch.setenv(LAN_PORT_VARIABLE, "8123")
    settings.ALLOWED_HOSTS = list(settings.ALLOWED_HOSTS)
    return adapters


@pytest.fixture
def real_server(tmp_path):
    """Not started yet, so that a test can fill its data folder first."""
    server = RealServer(tmp_path)
    yield server
    server.kill()


@pytest.fixture
def serve(db, lan, monkeypatch):
    """Runs the command up to where it would listen. Returns what it printed, and where it would have."""
    started = mock.Mock(side_effect=lambda when_ready, **_: when_ready())
    monkeypatch.setattr("companion.server.check_port", mock.Mock())
    monkeypatch.setattr("companion.server.serve", started)

    def run(*options):
        printed = io.StringIO()
        call_command("serve", "--no-browser", "--port=8123", *options, stdout=printed)
        return printed.getvalue(), started.call_args.kwargs["address"]

    with mock.patch.dict(os.environ):
        yield run
