"""What an archive holds and where, how its values are written, and the seal that shows it is whole.

Column values as JSON, and back. The form is the same whichever database they came from.
"""

import base64
import datetime
import hashlib
import math
import os
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any, Literal

from django.db import models

# Raise it when a table or column is renamed, dropped or changes its meaning, and convert the older rows.
FORMAT = 1
SUFFIX = ".ringside"
MANIFEST = "manifest.json"
# The ZIP comment ends the file: this label, then the SHA-256 of every byte before the digest.
SEAL_LABEL = b"ringside-sha256:"
DIGEST_LENGTH = 64
# Raises ValueError, TypeError or OverflowError for a value that the column cannot hold.
Reader = Callable[[Any], Any]
# Far beyond any real id or revision, and low enough that positions derived from them fit in 64 bits.
LARGEST_COUNTER = 1 << 40


@dataclass(frozen=True)
class ArchivedCampaign:
    id: int
    name: str
    origin: str
    sessions: int
    last_deed: str
    # How many rows each table has. Empty tables are left out.
    rows: dict[str, int]

    def member(self, table: str) -> str:
        return f"campaigns/{self.id}/{table}.jsonl"


@dataclass(frozen=True)
class Manifest:
    format: int
    release: str
    made_at: datetime.datetime
    holds: Literal["everything", "campaign"]
    campaigns: list[ArchivedCampaign]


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


def as_json(value: object) -> str:
    """For the values that JSON has no form of."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, uuid.UUID):
        return str(value)
    raise TypeError(f"An archive has no form for {type(value).__name__}.")


def reader_for(column: "models.Field[Any, Any]") -> Reader:
    read = _reader_by_kind(column)
    return (lambda value: None if value is None else read(value)) if column.null else read


def _reader_by_kind(column: "models.Field[Any, Any]") -> Reader:
    if column.primary_key or column.is_relation:
        return _whole_number(1, LARGEST_COUNTER)
    match column:
        case models.PositiveBigIntegerField():
            return _whole_number(0, LARGEST_COUNTER)
        case models.IntegerField():
            return _whole_number(-(1 << 62), 1 << 62)
        case models.BooleanField():
            return _only(bool)
        case models.FloatField():
            return _fraction
        case models.CharField() | models.TextField():
            return _text
        case models.DateTimeField():
            return _moment
        case models.DateField():
            return datetime.date.fromisoformat
        case models.BinaryField():
            return lambda value: base64.b64decode(value, validate=True)
        case models.UUIDField():
            return lambda value: uuid.UUID(_text(value))
        case models.JSONField():
            return _only(column.default) if column.default in (list, dict) else lambda value: value
    raise NotImplementedError(f"An archive has no form for {column!r}.")


def _only(kind: type) -> Reader:
    def read(value: Any) -> Any:
        if type(value) is not kind:
            raise TypeError
        return value

    return read


def _whole_number(lowest: int, highest: int) -> Reader:
    def read(value: Any) -> int:
        if type(value) is not int or not lowest <= value <= highest:
            raise ValueError
        return value

    return read


def _fraction(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError
    return float(value)


def _text(value: Any) -> str:
    if type(value) is not str or "\x00" in value:
        raise ValueError
    # Half a surrogate pair is valid JSON, but no database stores it.
    value.encode()
    return value


def _moment(value: Any) -> datetime.datetime:
    moment = datetime.datetime.fromisoformat(value)
    if moment.tzinfo is None:
        raise ValueError
    return moment.astimezone(datetime.UTC)
