"""Ending a child process with its parent."""

import multiprocessing
import os
import threading


def exit_with_parent() -> None:
    """Call it as the child starts. Left alone, a child outlives a parent that was killed."""
    threading.Thread(target=_wait_for_parent, daemon=True).start()


def _wait_for_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
