"""Revisions pushed by the real server."""

import os
import signal

import pytest

from tests.companion.scorer import Scorer, on_linux
from tests.real_server import Caller, Stream

pytestmark = pytest.mark.database

NIGHT = "from league.devices import actions as devices; night = Group(Campaign.objects.get()); "


def test_a_stream_hears_of_every_save_until_its_page_is_shut_out(server):
    scorer = Scorer(server)
    links = (
        "from tests.devices.invites import *; print(join_link(night.campaign), watch_link(night.campaign))"
    )
    invite, watch = server.python(NIGHT + links).split()
    ana, tv = Caller(server.url), Caller(server.url)
    ana.get(invite)
    ana.post(invite, {"player": "Ana"})
    tv.get(watch)
    assert Stream(server, {}).response.status == 403
    streams = of_owner, of_ana, of_tv = [Stream(server, one.cookie_header) for one in (scorer.owner, ana, tv)]
    start = of_owner.next_revision()
    assert [of_ana.next_revision(), of_tv.next_revision()] == [start, start]

    scorer.match(1)
    assert [stream.next_revision() for stream in streams] == [start + 1] * 3
    # From another process, as a second worker or a command would.
    server.python(NIGHT + "devices.renew_invite(night.campaign, 'spectator')")
    assert [stream.next_revision() for stream in streams] == [start + 2, start + 2, None]
    scorer.owner.post("/sign-out/", {})
    ana.post("/c/1/devices/this/", {})
    assert [of_owner.next_revision(), of_ana.next_revision()] == [None, None]
    assert "Traceback" not in server.output()


@on_linux
def test_stopping_the_server_ends_its_streams_instead_of_waiting_to_cut_them_off(server):
    stream = Stream(server, Scorer(server).owner.cookie_header)
    assert stream.next_revision()
    server.process.send_signal(signal.SIGTERM)
    # One that was cut off would raise IncompleteRead.
    stream.response.read()
    assert server.process.wait(60) == 0
    assert "Traceback" not in server.output()


# There workers are spawned, and a wait with no time limit is deaf to Ctrl+C.
AS_ON_WINDOWS = """
import multiprocessing, signal, threading
multiprocessing.set_start_method("spawn")
usual_wait = threading.Event.wait

def wait(event, timeout=None):
    if timeout is not None or threading.current_thread() is not threading.main_thread():
        return usual_wait(event, timeout)
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return usual_wait(event)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)

threading.Event.wait = wait
from companion.cli import main
main()
"""


@on_linux
def test_ctrl_c_stops_the_server_with_a_stream_open_as_on_windows(server):
    server.program = ["-c", AS_ON_WINDOWS]
    stream = Stream(server, Scorer(server).owner.cookie_header)
    assert stream.next_revision()
    # A console sends it to every process.
    os.killpg(server.process.pid, signal.SIGINT)
    assert server.process.wait(20) == 0
    assert "Traceback" not in server.output()
