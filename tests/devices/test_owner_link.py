import datetime
import io
import re

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from league.devices.owner_links import owner

PASSWORD = {"password": "figure four leglock"}


def link_in(printed):
    return re.search(r"/sign-in/[\w-]+/", printed)[0]


def is_owner(client):
    return client.get("/campaigns/").status_code == 200


def signs_in(link, method="get"):
    client = Client()
    getattr(client, method)(link)
    return is_owner(client)


def one_time_link():
    printed = io.StringIO()
    call_command("link", stdout=printed)
    return link_in(printed.getvalue())


def test_setting_a_password_ends_the_printed_link(serve, group, client):
    link = link_in(serve("--lan")[0])
    client.get(link)
    assert link in client.get(group.url("invite")).text
    client.post("/password/", PASSWORD)
    assert is_owner(client)
    assert not signs_in(link)
    assert link not in client.get(group.url("invite")).text


def test_a_laptop_with_a_password_prints_a_link_that_the_next_password_ends(serve, owner_client):
    owner_client.post("/password/", PASSWORD)
    link = link_in(serve()[0])
    assert signs_in(link)
    owner_client.post("/password/", PASSWORD)
    assert not signs_in(link)


def test_with_a_password_and_a_public_address_the_log_holds_no_way_in(serve, owner_client, group, settings):
    settings.RINGSIDE_URL = "https://club.example"
    assert signs_in(link_in(serve("--lan")[0]))
    owner_client.post("/password/", PASSWORD)
    printed, _ = serve("--lan")
    assert re.findall(r"https://\S+", printed) == ["https://club.example/sign-in/"]
    assert "ringside link" in printed


def test_a_one_time_link_outlasts_a_preview_and_works_once(owner_client, settings):
    owner_client.post("/password/", PASSWORD)
    link = one_time_link()
    # The command may have been run without the server's key.
    settings.SECRET_KEY = "another"
    assert not signs_in(link)
    assert Client().get(link).status_code == 200
    assert signs_in(link, "post")
    assert not signs_in(link, "post")
    assert Client().get(link).status_code == 403


def test_a_one_time_link_ends_with_time_or_a_new_password(owner_client):
    link = one_time_link()
    owner_client.post("/password/", PASSWORD)
    assert not signs_in(link, "post")
    link = one_time_link()
    Session.objects.update(expire_date=F("expire_date") - datetime.timedelta(minutes=16))
    assert not signs_in(link, "post")


def test_the_wrong_data_folder_gives_no_one_time_link(db, settings, capsys, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with pytest.raises(SystemExit, match="1"):
        call_command("link")
    assert str(settings.RINGSIDE_DATA) in capsys.readouterr().err
    owner()
    assert signs_in(one_time_link(), "post")
