"""Runs the site on granian."""

import errno
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

from django.db import connections

from league.processes import exit_with_parent
from league.refusal import Refusal

# For each worker. A phone holds one for its stream, and a few more after each page.
_MOST_CONNECTIONS = 8192
_LOOK_FOR_SIGNALS_SECONDS = 0.1


class _InterruptibleEvent(threading.Event):
    """On Windows, Ctrl+C is not handled until a wait on an ordinary one is over."""

    def wait(self, timeout: float | None = None) -> bool:
        while timeout is None and not self.is_set():
            super().wait(_LOOK_FOR_SIGNALS_SECONDS)
        return super().wait(timeout)


def check_port(address: str, port: int) -> None:
    """Refuses a port that is taken, or that Ringside may not use."""
    # A second granian would share the port without a word, and get half of the requests.
    with socket.socket() as probe:
        if os.name != "nt":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((address, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise Refusal(
                    f"Port {port} is in use. Ringside may be running already; if not, choose another "
                    "port with --port."
                ) from error
            raise Refusal(f"Ringside cannot listen on port {port}: {error.strerror}.") from error


def serve(*, address: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
    """Serves until it is stopped. `when_ready` is called once the port answers."""
    from granian.constants import Interfaces
    from granian.log import LogLevels
    from granian.server import Server

    # Never read, so that every worker sees the one message.
    stopping, stop = multiprocessing.Pipe(duplex=False)

    class TellsWorkersFirst(Server):  # type: ignore[misc, valid-type]
        def shutdown(self, exit_code: int = 0) -> None:
            stop.send(None)
            super().shutdown(exit_code)

    server = TellsWorkersFirst(
        "companion.asgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        workers=workers,
        backpressure=_MOST_CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        websockets=False,
        log_level=LogLevels.error,
    )
    server.main_loop_interrupt = _InterruptibleEvent()
    if sys.platform != "win32":
        _allow_open_files(_MOST_CONNECTIONS + 1024)
        # granian takes a closed terminal as a request to reload. It must stop the
        # server or, under nohup, do nothing.
        under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        on_hangup = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    threading.Thread(target=_announce, args=(port, when_ready), daemon=True).start()
    # The worker is forked, and a SQLite connection that crosses a fork can lose committed writes.
    connections.close_all()
    server.serve(target_loader=partial(_load_site, stopping), wrap_loader=False)


def _allow_open_files(wanted: int) -> None:
    """macOS starts a program with 256, and Linux with 1,024."""
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    if 0 < allowed < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def _announce(port: int, when_ready: Callable[[], None]) -> None:
    while True:
        try:
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            when_ready()
            return


def _load_site(stopping: Connection) -> Any:
    from companion.asgi import application

    def end_streams() -> None:
        # A worker finishes its answers before it stops, and a stream would never finish.
        stopping.poll(None)
        application.streams.end_all()

    threading.Thread(target=end_streams, daemon=True).start()
    # A worker left behind would keep the port.
    exit_with_parent()
    return application
