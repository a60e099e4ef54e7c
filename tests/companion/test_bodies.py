"""Requests that stall, stop short or are too large."""

import asyncio
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from companion.front import bodies
from companion.front.bodies import FOR_ANYONE, SizeLimit
from tests.companion.scorer import FORM, WHOLE, Scorer, answer
from tests.real_server import Caller, free_port, is_open, wait_until

UPLOAD = "multipart/form-data; boundary=edge"


def assert_only_a_whole_form_is_stored(scorer, **how):
    fields = {
        "token": "match-1",
        "winner": scorer.rex,
        "loser": scorer.ox,
        "winner_purse": 9,
        "loser_purse": 12,
    }
    parts = {"csrfmiddlewaretoken": scorer.cookies["ringside_csrf"], **fields}.items()
    upload = "".join(f'--edge\r\nContent-Disposition: form-data; name="{k}"\r\n\r\n{v}\r\n' for k, v in parts)
    for kind, body in (FORM, scorer.form(fields)), (UPLOAD, f"{upload}--edge--\r\n".encode()):
        with closing(
            scorer.begin("match", body[: body.rindex(b"12") + 1], of=len(body), kind=kind, **how)
        ) as link:
            link.sock.shutdown(socket.SHUT_WR)
            # Returns when the server has done with it.
            link.sock.recv(1)
    assert scorer.save("match", fields, **how)[0] == 302
    assert scorer.matches() == {1: [1, [9, 12]]}


@pytest.mark.database
def test_stalled_cut_off_and_oversized_saves_store_nothing_and_hold_nobody_up(server):
    scorer = Scorer(server)
    stalled = [scorer.begin("match", b"token=", of=900, kind=kind) for kind in (FORM, UPLOAD) * 10]
    assert scorer.owner.get("/c/1/table/")[0] == 200
    assert_only_a_whole_form_is_stored(scorer)
    for link in stalled:
        # Still waiting, so it was not their deadline that let the others through.
        link.sock.setblocking(False)
        with closing(link), pytest.raises(BlockingIOError):
            link.sock.recv(1)

    status, page = scorer.match(2, note="x" * 9 * 1024 * 1024)
    assert status == 413
    assert "Not saved. That is too large. Ringside takes at most 8 MB at once." in page
    assert "Traceback" not in server.output()


def test_a_cut_off_save_is_not_stored_under_plain_wsgi(real_server):
    scorer, port = Scorer(real_server), free_port()
    code = (
        "from wsgiref.simple_server import make_server; from companion.wsgi import application; "
        f"make_server('127.0.0.1', {port}, application).serve_forever()"
    )
    with subprocess.Popen([sys.executable, "-c", code], env=real_server.environment) as wsgi:
        try:
            wait_until(lambda: is_open(port))
            assert_only_a_whole_form_is_stored(scorer, port=port)
            asking = {"Accept": "text/event-stream", **scorer.owner.cookie_header}
            status, text = Caller(f"http://127.0.0.1:{port}").get("/c/1/revision/", asking)
        finally:
            wsgi.kill()
    assert (status, text[:12], "streams" in text) == (200, '{"revision":', False)


@pytest.mark.sweep
def test_a_stalled_save_is_given_up_on_and_can_be_sent_again(real_server):
    scorer = Scorer(real_server)
    status, page = answer(scorer.begin("match", b"token=match-1", of=900))
    assert status == 503
    assert "Not saved. The connection dropped before all of it had arrived." in page
    scorer.match(1)
    assert scorer.matches() == {1: WHOLE}


def received(chunk, *, count, pause=0):
    """A body with no stated length, as a chunked request has."""
    left = iter(range(count - 1, -1, -1))

    async def receive():
        await asyncio.sleep(pause)
        return {"type": "http.request", "body": chunk, "more_body": next(left) > 0}

    with closing(bodies.Body(SizeLimit(8 << 20, FOR_ANYONE.fault), 0)) as body:
        asyncio.run(bodies.receive_whole(body, receive))
        body.finish()
        return body.fault.status if body.fault else body.file.read()


def test_a_trickle_is_given_up_on_but_a_long_upload_is_not(monkeypatch):
    monkeypatch.setattr(bodies, "LONGEST_SILENCE_SECONDS", 0.3)
    assert received(b"x", count=1000, pause=0.01) == 503
    assert received(b"x" * 50_000, count=50, pause=0.01) == b"x" * 2_500_000


def test_a_body_of_unstated_length_has_the_same_limit():
    assert received(b"x" * 1024 * 1024, count=9) == 413
