"""The files that a command's arguments name. PowerShell expands no patterns, and re-encodes what `>` redirects."""

import glob
import os
from argparse import ArgumentParser
from pathlib import Path

from django.conf import settings
from django.core.management.base import OutputWrapper

from league.names import counting_order
from league.refusal import Refusal


def matching(names: list[str]) -> list[str]:
    """With each pattern replaced by its files. A file or folder that really has the name is no pattern."""
    found = []
    for name in names:
        if os.path.lexists(name) or set(name).isdisjoint("*?["):
            found.append(name)
        else:
            found += _files_like(name)
    return found


def _files_like(pattern: str) -> list[str]:
    folder, name = os.path.split(os.path.expanduser(pattern))  # noqa: PTH111
    if Path(folder).is_dir():
        folder = glob.escape(folder)
    # Path.glob takes no absolute pattern, and would match hidden files, which a shell does not.
    matches = glob.glob(os.path.join(folder, name))  # noqa: PTH118, PTH207
    if files := [match for match in matches if not Path(match).is_dir()]:
        return sorted(files, key=counting_order)
    raise Refusal(f"No file matches {pattern}.")


def add_output_option(parser: ArgumentParser) -> None:
    parser.add_argument("--output", metavar="FILE", default="-", help="write this file, in UTF-8")


def write_output(text: str, name: str, stdout: OutputWrapper) -> None:
    if name == "-":
        stdout.write(text, ending="")
        return
    try:
        path_to_write(name).write_bytes(text.encode())
    except OSError as error:
        raise Refusal(f"Ringside cannot write {name}: {error.strerror}.") from error


def path_to_write(name: str) -> Path:
    # Path's own methods raise RuntimeError for an unknown ~user and for a link that leads to itself.
    path = Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111
    if path.parent == settings.RINGSIDE_DATA and path.name.startswith(("ringside.sqlite3", "secret-key")):
        raise Refusal(f"{name} is one of Ringside’s own files. Choose another name.")
    return path
