"""Serving a laptop's network, and a club's server. The network's addresses and the bind are stood in for."""

import io
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
import segno
from django.db import OperationalError

from companion.middleware import MOST_GUESSES
from companion.settings import public_url
from league.devices.network import lan_addresses
from league.models import Campaign
from tests.cast import Group
from tests.devices.invites import join_link
from tests.real_server import ROOT, Caller


def test_without_lan_only_this_computer_is_served(serve):
    printed, address = serve()
    assert address == "127.0.0.1"
    assert "start it with --lan" in printed


def test_lan_prints_a_code_for_the_campaign_last_played(serve, group):
    Group.with_cast("Tuesday")
    group.start("Ana", "Bo")
    printed, address = serve("--lan")
    link, code = f"http://192.168.1.20:8123{join_link(group.campaign)}", io.StringIO()
    segno.make(link).terminal(code, compact=True, border=2)
    assert address == "0.0.0.0"
    assert all(part in printed for part in ("join Friday", link, code.getvalue()))


def test_lan_with_no_campaign_or_no_network_says_what_to_do(serve, lan):
    assert "signs your own phone in" in serve("--lan")[0]
    lan.clear()
    assert "on no network" in serve("--lan")[0]


def test_the_wifi_is_offered_before_virtual_adapters(lan):
    assert lan_addresses() == ["192.168.1.20", "10.0.0.7", "172.17.0.1"]


def test_the_host_check_follows_this_computers_addresses(client, db, lan):
    def status(host):
        return client.get("/health/", headers={"Host": f"{host}:8123"}).status_code

    assert (status("192.168.1.20"), status("192.168.1.99"), status("elsewhere.example")) == (200, 400, 400)
    lan["wlan0"] = "192.168.1.99"
    assert status("192.168.1.99") == 200


def test_health_says_when_the_database_does_not_answer(client, monkeypatch):
    monkeypatch.setattr(Campaign.objects, "exists", mock.Mock(side_effect=OperationalError))
    assert client.get("/health/").status_code == 503


@pytest.mark.parametrize("setting", ["club.example", "https://club.example/ringside", "ftp://club.example"])
def test_a_public_url_that_will_not_do_is_refused_by_name(setting):
    with pytest.raises(SystemExit, match="RINGSIDE_URL must be like"):
        public_url(setting)


def test_the_deployment_check_is_clean_behind_an_https_proxy(real_server):
    checked = subprocess.run(
        [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "DEBUG"],
        env=real_server.environment | {"RINGSIDE_URL": "https://club.example"},
        capture_output=True,
        text=True,
    )
    assert checked.stdout + checked.stderr == "System check identified no issues (2 silenced).\n"


@pytest.mark.parametrize(("option", "status"), [("--help", 0), ("--prot=80", 2)])
def test_help_and_a_mistyped_option_do_not_open_the_records(real_server, option, status):
    finished = real_server.command("serve", option)
    assert finished.returncode == status
    assert "usage: ringside serve" in finished.stdout + finished.stderr
    assert not (real_server.data / "ringside.sqlite3").exists()


def test_several_processes_behind_a_proxy_share_sign_ins_and_limits_across_a_restart(real_server):
    real_server.environment |= {"RINGSIDE_URL": "https://club.example", "RINGSIDE_HOSTS": "inner.example"}
    real_server.start("--workers", "2")
    caller = Caller(real_server.url)
    proxied = {"Host": "club.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
    assert "https://club.example/sign-in/" in real_server.output()
    assert caller.get("/health/") == caller.get("/health/", {"Host": "inner.example"}) == (200, "ok\n")
    assert caller.get("/health/", {"Host": "elsewhere.example"})[0] == 400

    assert (
        caller.head("/campaigns/", {"Host": "club.example"})["Location"] == "https://club.example/campaigns/"
    )
    assert caller.head("/sign-in/", proxied)["Strict-Transport-Security"] == "max-age=31536000"
    cookies = caller.head(real_server.owner_link.removeprefix(real_server.url), proxied).get_all("Set-Cookie")
    assert all("Secure" in cookie for cookie in cookies)
    signed_in = proxied | {"Cookie": "; ".join(cookie.partition(";")[0] for cookie in cookies)}

    assert {caller.get("/join/guess/", proxied)[0] for _ in range(MOST_GUESSES)} == {403}
    real_server.restart()
    assert {caller.get("/join/guess/", proxied)[0] for _ in range(6)} == {429}
    assert all(caller.head("/campaigns/", signed_in)["Location"] is None for _ in range(6))


def test_the_command_starts_before_django_is_set_up():
    command = [sys.executable, "-m", "companion", "--version"]
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (result.returncode, result.stderr) == (0, "")
