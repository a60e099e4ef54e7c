"""Runs the site on granian."""

import errno
import multiprocessing
import os
import socket
import threading
from collections.abc import Callable
from typing import Any

from django.db import connections

from companion.request_queue import TakingTurns
from league.refusal import Refusal


def check_port(address: str, port: int) -> None:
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
    from granian.constants import Interfaces
    from granian.log import LogLevels
    from granian.server import Server

    server = Server(
        "companion.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=4,
        workers_kill_timeout=2,
        websockets=False,
        log_level=LogLevels.error,
    )
    threading.Thread(target=_announce, args=(port, when_ready), daemon=True).start()
    # The worker is forked, and a SQLite connection that crosses a fork can lose committed writes.
    connections.close_all()
    server.serve(target_loader=_load_site, wrap_loader=False)


def _announce(port: int, when_ready: Callable[[], None]) -> None:
    pause = threading.Event()
    while True:
        try:
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
        except OSError:
            pause.wait(0.05)
        else:
            when_ready()
            return


def _load_site() -> Any:
    from companion.wsgi import application

    threading.Thread(target=_exit_with_parent, daemon=True).start()
    return TakingTurns(application) if connections["default"].vendor == "sqlite" else application


def _exit_with_parent() -> None:
    # Left alone, the worker outlives a killed parent and keeps the port.
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
