"""The front, called as an ASGI server would call it."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from companion.front.application import Front
from companion.front.bodies import WholeBodyHandler
from league.devices.owner_links import owner
from tests.cast import Group

MEGABYTE = 1 << 20
UPLOAD = "multipart/form-data; boundary=edge"


def cookies_of(client):
    return [f"{name}={cookie.value}" for name, cookie in client.cookies.items()]


def ask(path, cookies, *, method="GET", megabytes=0, states_length=True):
    """The answer's status."""
    headers = [(b"host", b"localhost"), *((b"cookie", cookie.encode()) for cookie in cookies)]
    chunks = [bytes(1024)] if states_length else [bytes(MEGABYTE)] * megabytes
    if megabytes:
        headers.append((b"content-type", UPLOAD.encode()))
    if megabytes and states_length:
        headers.append((b"content-length", str(megabytes * MEGABYTE).encode()))
    sent = []

    async def receive():
        return {"type": "http.request", "body": chunks.pop(), "more_body": bool(chunks)}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": method, "path": path, "headers": headers}
    asyncio.run(Front()(scope, receive, send))
    return sent[0]["status"]


def ask_wsgi(path, cookies, *, method, megabytes):
    environ = {
        "REQUEST_METHOD": method,
        "PATH_INFO": path,
        "HTTP_HOST": "localhost",
        "HTTP_COOKIE": "; ".join(cookies),
        "CONTENT_TYPE": UPLOAD,
        "CONTENT_LENGTH": str(megabytes * MEGABYTE),
        "wsgi.input": io.BytesIO(bytes(1024)),
        "wsgi.url_scheme": "http",
    }

    def call():
        try:
            return WholeBodyHandler()(environ, lambda *_: None).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as thread:
        return thread.submit(call).result()


@pytest.fixture
def club(transactional_db, player_client, spectator_client, monkeypatch):
    # Or the front's threads would hold their connections after the test.
    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)
    group, signed_in = Group.with_cast(), Client()
    signed_in.force_login(owner())
    clients = {
        "owner": signed_in,
        "player": player_client(group, "Ana"),
        "spectator": spectator_client(group),
        "outsider": player_client(Group.with_cast("Other"), "Ana"),
        "stranger": Client(),
    }
    # A page gives a phone its CSRF cookie.
    for who in ("player", "outsider"):
        clients[who].get("/", follow=True)
    return group, {who: cookies_of(client) for who, client in clients.items()}


def test_the_size_allowed_depends_on_the_route_and_the_role(club):
    group, cookies = club
    photo, restore = group.url("photo", "wrestlers", group.card("Rex").id), "/backups/restore/"
    # Each sends a kilobyte of what it promised, so 503 says that the size was allowed.
    cases = [
        ("stranger", "/health/", 1, 413),
        ("stranger", "/sign-in/", 1, 413),
        ("stranger", "/nowhere/", 1, 413),
        ("stranger", restore, 1, 413),
        ("stranger", photo, 1, 413),
        ("outsider", photo, 1, 413),
        ("spectator", photo, 1, 413),
        ("player", photo, 40, 503),
        ("player", photo, 42, 413),
        ("player", restore, 1, 413),
        ("player", group.url("sheets"), 1, 413),
        ("owner", "/health/", 1, 413),
        ("owner", "/c/999/sheets/", 1, 413),
        ("owner", group.url("sheets"), 8, 503),
        ("owner", group.url("sheets"), 9, 413),
        ("owner", group.url("spreadsheet", "wrestlers"), 12, 503),
        ("owner", restore, 1024, 503),
        ("owner", restore, 1026, 413),
    ]
    for server in (ask, ask_wsgi):
        answers = [
            (who, path, size, server(path, cookies[who], method="POST", megabytes=size))
            for who, path, size, _ in cases
        ]
        assert answers == cases
    assert ask(restore, cookies["owner"], method="GET", megabytes=1) == 413
    assert ask(photo, [], method="POST", megabytes=1, states_length=False) == 413
    # It is taken in, and then found to be no form.
    assert ask(photo, cookies["player"], method="POST", megabytes=1, states_length=False) == 400


def test_cookies_that_arrive_in_several_headers_are_all_read(club):
    _, cookies = club
    assert ask("/campaigns/", ["first=1", *cookies["owner"], "last=2"]) == 200
