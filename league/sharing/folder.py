"""A folder that holds a published record book, and a list of the files that Ringside put there."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from league.names import storable
from league.phrases import listed
from league.refusal import Refusal
from league.sharing.draft import DRAFT_PREFIX, Draft, only_draft

LIST_NAME = ".ringside-published"
_LIST_HEADING = "These files are Ringside's. Publishing here again replaces them."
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

    The old book stays whole until all of the new one is written, and if anything fails.
    """
    is_new = not folder.exists()
    if not is_new and not folder.is_dir():
        raise Refusal(f"{_shown(folder)} is a file. Name a folder, or one that does not exist yet.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with only_draft(folder) as draft:
            # Refuses a folder of somebody else's files now, before the book is drawn.
            _own_files(folder)
            yield draft.write
            _move_in(draft, folder)
    finally:
        if is_new:
            # This removes it only if it is still empty.
            with suppress(OSError):
                folder.rmdir()


def _move_in(draft: Draft, folder: Path) -> None:
    # Asked again, as something may have been put there while the book was drawn.
    old = _own_files(folder)
    for name in _folders_of(draft.names) - {"."}:
        for kept in (folder / name).glob("*"):
            if _is_litter(kept.name):
                shutil.copyfile(kept, draft.path / name / kept.name)
    draft.write(LIST_NAME, list_of(draft.names))
    draft.swap_in(leaving={PurePosixPath(name).parts[0] for name in old})


def _folders_of(names: Iterable[str]) -> set[str]:
    folders: set[str] = set()
    for name in names:
        folders.update(map(str, PurePosixPath(name).parents))
    return folders


def _own_files(folder: Path) -> set[str]:
    """The list, what is on it, and their folders. Refuses if there is anything else."""
    on_list = _read_list(folder / LIST_NAME)
    own_folders = _folders_of(on_list)
    own, others, waiting = set(), [], [""]
    for within in waiting:
        if not os.access(folder / within, os.W_OK):
            raise Refusal(f"{_shown(folder / within)} is read-only, so the book was left as it was.")
        for entry in list(os.scandir(folder / within)):
            name = within + entry.name
            is_listed = name in on_list or (name == LIST_NAME and on_list)
            if entry.is_dir(follow_symlinks=False) and name in own_folders:
                own.add(name)
                waiting.append(f"{name}/")
            elif entry.is_file(follow_symlinks=False) and is_listed:
                own.add(name)
            elif not (name in _HOSTS_FILES or name.startswith(DRAFT_PREFIX) or _is_litter(entry.name)):
                others.append(name)
    if others:
        raise _not_ours(folder, others)
    return own


def _not_ours(folder: Path, others: list[str]) -> Refusal:
    named = [storable(name) for name in sorted(others)[:_MOST_NAMED]]
    if len(others) > _MOST_NAMED:
        named.append(f"{len(others) - _MOST_NAMED} more")
    return Refusal(
        f"{_shown(folder)} holds {listed(named)}, which Ringside did not publish. "
        f"Move {'it' if len(others) == 1 else 'them'} out, or name an empty folder."
    )


def _is_litter(name: str) -> bool:
    return name in _LITTER or name.startswith("._")


def _read_list(path: Path) -> set[str]:
    if path.is_symlink() or not path.is_file():
        return set()
    heading, *names = path.read_text(encoding="utf-8", errors="replace").splitlines() or [""]
    return set(names) if heading == _LIST_HEADING else set()


def _shown(folder: Path) -> str:
    return storable(str(folder))
