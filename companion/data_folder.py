"""The one folder that holds everything a group has stored."""

import errno
import os
import re
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path


def data_folder_path() -> Path:
    """Where it is, whether or not it exists."""
    if chosen := os.environ.get("RINGSIDE_DATA"):
        return Path(chosen).expanduser().resolve()
    return user_data_path("ringside", appauthor=False)


def data_folder() -> Path:
    """Makes it if it is not there."""
    folder = data_folder_path()
    if folder.is_file():
        raise NotADirectoryError(errno.ENOTDIR, "it is a file, not a folder", str(folder))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def check_writable(folder: Path) -> None:
    """Raises PermissionError if the folder or its database cannot be written."""
    for path in (folder, *folder.glob("ringside.sqlite3*")):
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def secret_key(folder: Path) -> str:
    """The folder's own key, which is made the first time that it is asked for."""
    path = folder / "secret-key"
    if _is_blank(path):
        # Written aside first, so that a full disk cannot leave a short key behind.
        with tempfile.TemporaryDirectory(dir=folder) as aside:
            draft = Path(aside) / path.name
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            try:
                # Of two servers starting together, only the first gets its key in.
                path.hardlink_to(draft)
            except OSError:
                if _is_blank(path):
                    draft.replace(path)
    # A key need not be text, so whatever the file holds will do.
    return path.read_text("utf-8", "backslashreplace").strip()


def _is_blank(path: Path) -> bool:
    return not path.exists() or not re.search(rb"[!-~]", path.read_bytes())
