"""A folder that holds a published record book, and a list of the files that Ringside put there."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp

from league.names import storable
from league.phrases import listed
from league.refusal import Refusal

LIST_NAME = ".ringside-published"
_LIST_HEADING = "These files are Ringside's. Publishing here again replaces them."
_DRAFT_PREFIX = ".ringside-draft-"
# What a file manager leaves in any folder that it has shown.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".directory"}
# What a static host keeps at the top.
_HOSTS_FILES = {".git", ".gitattributes", ".gitignore", ".nojekyll", "CNAME"}
_MOST_NAMED = 5


def list_of(names: Iterable[str]) -> bytes:
    """The content of the list that marks these files as Ringside's own."""
    return "".join(f"{line}\n" for line in (_LIST_HEADING, *sorted(names))).encode()


@contextmanager
def replacing_book(folder: Path) -> Iterator[Callable[[str, bytes], None]]:
    """Yields a function that takes each file of a new book.

    The old book stays whole until all of the new one is written.
    """
    is_new = not folder.exists()
    if not is_new and not folder.is_dir():
        raise Refusal(f"{_shown(folder)} is a file. Name a folder, or one that does not exist yet.")
    folder.mkdir(parents=True, exist_ok=True)
    # Refuses a folder of somebody else's files now, before the book is drawn.
    _own_files(folder)
    for abandoned in folder.glob(f"{_DRAFT_PREFIX}*"):
        shutil.rmtree(abandoned)
    draft = Path(mkdtemp(prefix=_DRAFT_PREFIX, dir=folder))
    names: list[str] = []

    def write(name: str, content: bytes) -> None:
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(content)
        names.append(name)

    try:
        yield write
        _move_in(draft, folder, names)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        if is_new:
            # This removes it only if it is still empty.
            with suppress(OSError):
                folder.rmdir()


def _move_in(draft: Path, folder: Path, names: list[str]) -> None:
    # Asked again, as something may have been put there while the book was drawn.
    old, old_folders = _own_files(folder)
    # The list covers both books while they are mixed, so that a run cut off here leaves nothing unlisted.
    _write_list(draft, folder, _read_list(folder / LIST_NAME).union(names))
    # The front page goes last: by then, all that it links to is there.
    for name in reversed(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).replace(folder / name)
    for name in old.difference(names):
        (folder / name).unlink()
    for name in sorted(old_folders - _folders_of(names), reverse=True):
        # By now it holds litter at most.
        shutil.rmtree(folder / name)
    _write_list(draft, folder, names)


def _folders_of(names: Iterable[str]) -> set[str]:
    folders: set[str] = set()
    for name in names:
        folders.update(map(str, PurePosixPath(name).parents))
    return folders


def _write_list(draft: Path, folder: Path, names: Iterable[str]) -> None:
    (draft / LIST_NAME).write_bytes(list_of(names))
    (draft / LIST_NAME).replace(folder / LIST_NAME)


def _own_files(folder: Path) -> tuple[set[str], set[str]]:
    """The listed files that are there, and their folders. Refuses if there is anything else."""
    on_list = _read_list(folder / LIST_NAME)
    own_folders = _folders_of(on_list)
    own, others, waiting = set(), [], [""]
    for within in waiting:
        for entry in list(os.scandir(folder / within)):
            name = within + entry.name
            if entry.is_dir(follow_symlinks=False) and name in own_folders:
                waiting.append(f"{name}/")
            elif entry.is_file(follow_symlinks=False) and name in on_list:
                own.add(name)
            elif not (_is_harmless(name, entry) or (name == LIST_NAME and on_list)):
                others.append(name)
    if others:
        raise _not_ours(folder, others)
    return own, {within.removesuffix("/") for within in waiting[1:]}


def _not_ours(folder: Path, others: list[str]) -> Refusal:
    named = [storable(name) for name in sorted(others)[:_MOST_NAMED]]
    if len(others) > _MOST_NAMED:
        named.append(f"{len(others) - _MOST_NAMED} more")
    return Refusal(
        f"{_shown(folder)} holds {listed(named)}, which Ringside did not publish. "
        f"Move {'it' if len(others) == 1 else 'them'} out, or name an empty folder."
    )


def _is_harmless(name: str, entry: os.DirEntry[str]) -> bool:
    if name.startswith(_DRAFT_PREFIX):
        return entry.is_dir(follow_symlinks=False)
    return name in _HOSTS_FILES or entry.name in _LITTER or entry.name.startswith("._")


def _read_list(path: Path) -> set[str]:
    if path.is_symlink() or not path.is_file():
        return set()
    heading, *names = path.read_text(encoding="utf-8", errors="replace").splitlines() or [""]
    return set(names) if heading == _LIST_HEADING else set()


def _shown(folder: Path) -> str:
    return storable(str(folder))
