"""Lets a folder be changed in many steps, and be seen to change in one.

A stand-in, made of hard links to all that the folder holds, takes its place meanwhile.
So a run that is killed leaves the whole of what was there, `.git` included. The folder
itself comes back afterwards, since a shell or a web server may have it open.
"""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

# RENAME_EXCHANGE on Linux, and RENAME_SWAP on macOS.
_EXCHANGE = 2
_AT_FDCWD = -100


@contextmanager
def out_of_sight(folder: Path, *, unseen: Iterable[Path]) -> Iterator[Path]:
    """Yields where the folder is until the block ends. The stand-in lacks what is `unseen`.

    The folder stays where it is on Windows, if it is a mount, if its parent is read-only,
    and on a disk that cannot link files or exchange folders.
    """
    folder = folder.resolve()
    aside = folder.parent / f".{folder.name}.ringside-stand-in"
    ignore = shutil.ignore_patterns(*(path.name for path in unseen))
    shutil.rmtree(aside, ignore_errors=True)
    try:
        shutil.copytree(folder, aside, symlinks=True, ignore=ignore, copy_function=os.link)
        _exchange(folder, aside)
    except OSError:
        place = folder
    else:
        place = aside
    try:
        yield place
    finally:
        if place == aside:
            _exchange(folder, aside)
        shutil.rmtree(aside, ignore_errors=True)


def _exchange(one: Path, other: Path) -> None:
    """Each takes the other's name in a single step. Python has no call for it."""
    system = None if sys.platform == "win32" else ctypes.CDLL(None, use_errno=True)
    if call := getattr(system, "renameat2", None):
        failed = call(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _EXCHANGE)
    elif call := getattr(system, "renamex_np", None):
        failed = call(bytes(one), bytes(other), _EXCHANGE)
    else:
        raise OSError("This system cannot exchange two folders.")
    if failed:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
