"""A book is written aside, inside its folder, and then changes places with the old one.

The folder itself is kept: it may be a git checkout, a mount, or a shell's working
directory. So what is at its top is renamed, all of the old out and then all of the new in.
"""

import shutil
import signal
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from league.names import storable
from league.refusal import Refusal
from league.sharing.stand_in import out_of_sight

DRAFT_PREFIX = ".ringside-draft-"
_FRONT_PAGE = "index.html"
# Long enough to settle which of two runs that start together goes ahead.
_LOCK_WAIT_SECONDS = 0.2


class Draft:
    def __init__(self, folder: Path) -> None:
        self.names: list[str] = []
        self.path = folder / f"{DRAFT_PREFIX}new"
        self._folder = folder
        # The old book is in the first while it leaves. Once it is all out, that becomes the second.
        self._leaving = folder / f"{DRAFT_PREFIX}leaving"
        self._replaced = folder / f"{DRAFT_PREFIX}replaced"

    def write(self, name: str, content: bytes) -> None:
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(content)
        self.names.append(name)

    def swap_in(self, *, leaving: Iterable[str]) -> None:
        """Takes the place of those files and folders. If a move fails, all are taken back."""
        with _uninterrupted(), out_of_sight(self._folder, unseen=[self.path]) as folder:
            Draft(folder)._move_in(leaving)

    def _move_in(self, leaving: Iterable[str]) -> None:
        self._leaving.mkdir()
        # While the front page is there, so is all that it links to.
        front_first = sorted(leaving, key=lambda name: name != _FRONT_PAGE)
        moves = [(self._folder / name, self._leaving / name) for name in front_first]
        moves.append((self._leaving, self._replaced))
        moves += self._moves_from(self.path)
        with ExitStack() as way_back:
            for source, target in moves:
                source.replace(target)
                way_back.callback(target.replace, source)
            way_back.pop_all()

    def clear(self) -> None:
        """Deletes what is aside, after making whole a book whose moves were cut off."""
        missing = self.path if self._replaced.exists() else self._leaving
        for source, target in self._moves_from(missing):
            source.replace(target)
        for aside in self._folder.glob(f"{DRAFT_PREFIX}*"):
            if aside.is_dir():
                shutil.rmtree(aside)

    def _moves_from(self, aside: Path) -> list[tuple[Path, Path]]:
        paths = [] if aside.is_symlink() else list(aside.glob("*"))
        paths.sort(key=lambda path: path.name == _FRONT_PAGE)
        return [(path, self._folder / path.name) for path in paths]


@contextmanager
def only_draft(folder: Path) -> Iterator[Draft]:
    """An empty draft. Refuses if another run has one in that folder."""
    draft = Draft(folder)
    with _locked(folder):
        draft.clear()
        try:
            yield draft
        finally:
            draft.clear()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """An empty SQLite database is a lock that works on every platform, and dies with its process."""
    path = folder / f"{DRAFT_PREFIX}lock"
    busy = Refusal(f"Ringside is already publishing into {storable(str(folder))}. Let that finish first.")
    path.touch()
    with ExitStack() as held:
        try:
            opened = path.stat().st_ino
            lock = held.enter_context(closing(sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS)))
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            # The run before may have deleted the file between our opening and our locking it.
            if path.stat().st_ino != opened:
                raise busy
        except (sqlite3.OperationalError, FileNotFoundError) as error:
            raise busy from error
        try:
            yield
        finally:
            _delete_lock(path, lock)


def _delete_lock(path: Path, lock: sqlite3.Connection) -> None:
    try:
        path.unlink()
    except PermissionError:
        # Windows deletes no file that is open, whether here or in the next run.
        lock.close()
        with suppress(PermissionError):
            path.unlink()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl+C, `kill` and a closed terminal take effect after the block."""
    stops = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    received: list[int] = []
    usual = {stop: signal.signal(stop, lambda number, _: received.append(number)) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in usual.items():
            signal.signal(stop, handler)
        for number in received:
            signal.raise_signal(number)
