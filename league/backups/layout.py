"""What an archive holds and where, and the seal that shows it is whole."""

import datetime
import hashlib
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Any, Literal

# Raise it when a table or column is renamed, dropped or changes its meaning, and
# convert the older rows.
FORMAT = 1
SUFFIX = ".ringside"
MANIFEST = "manifest.json"
# The ZIP comment ends the file: this label, then the SHA-256 of every byte before the digest.
SEAL_LABEL = b"ringside-sha256:"
DIGEST_LENGTH = 64


@dataclass(frozen=True)
class ArchivedCampaign:
    id: int
    name: str
    origin: str
    sessions: int
    # The summary of its latest journal entry. The name is part of the format.
    last_deed: str
    # How many rows each table has. Empty tables are left out.
    rows: dict[str, int]
    # Releases before 0.3.0 wrote none.
    identity: str = ""

    def member(self, table: str) -> str:
        """The name of the file that holds a table's rows."""
        return f"campaigns/{self.id}/{table}.jsonl"


@dataclass(frozen=True)
class Manifest:
    format: int
    release: str
    made_at: datetime.datetime
    holds: Literal["everything", "campaign"]
    campaigns: list[ArchivedCampaign]


@dataclass(frozen=True)
class Incoming:
    """A campaign from an archive, under the ids that it had there."""

    id: int
    name: str
    identity: str
    # Each table's ids, ascending.
    ids: Mapping[str, list[int]]
    rows: Callable[[str], Iterator[dict[str, Any]]]


def seal(file: IO[bytes]) -> None:
    """Fills in the room left for the digest."""
    digest = _digest(file)
    file.seek(-DIGEST_LENGTH, os.SEEK_END)
    file.write(digest)


def is_sealed(file: IO[bytes]) -> bool:
    return _digest(file) == file.read()


def _digest(file: IO[bytes]) -> bytes:
    left = file.seek(0, os.SEEK_END) - DIGEST_LENGTH
    file.seek(0)
    digest = hashlib.sha256()
    while left > 0 and (block := file.read(min(left, 1 << 20))):
        digest.update(block)
        left -= len(block)
    return digest.hexdigest().encode()
