"""Reads an archive a row at a time, and refuses one that is not as Ringside wrote it."""

import base64
import datetime
import json
import math
import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from typing import IO, Any, NoReturn

from django.db import models

from league.backups.identity import identity_of
from league.backups.layout import FORMAT, MANIFEST, ArchivedCampaign, Incoming, Manifest, is_sealed
from league.journal.actions.rows import Row
from league.journal.queries.schema import columns_of, record_tables
from league.models.money import Payment, flags_in_reason
from league.names import storable
from league.refusal import Refusal

MEGABYTE = 1 << 20
LARGEST_FILE = 1024 * MEGABYTE
LONGEST_LINE = 16 * MEGABYTE
# Real records pack about ten to one. A small archive is let off, since a few long texts
# can pack better.
MOST_PACKED = 100
ALWAYS_UNPACKED = 64 * MEGABYTE

_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, KeyError, OSError, RuntimeError)
_VALUE_FAULTS = (ValueError, TypeError, OverflowError, RecursionError)
# Raises ValueError, TypeError or OverflowError for a value that the column cannot hold.
Reader = Callable[[Any], Any]
# Far beyond any real id or revision, and low enough that positions derived from them fit in 64 bits.
LARGEST_COUNTER = 1 << 40


class Archive:
    """Opening one reads only its manifest. `checked` reads the rest."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self.file, self.name = file, name
        size = file.seek(0, os.SEEK_END)
        if size > LARGEST_FILE:
            self._refuse(f"is too large: a backup can be {LARGEST_FILE // MEGABYTE} MB at most")
        self._bundle = self._open_bundle()
        members = self._bundle.infolist()
        if MANIFEST not in self._bundle.namelist():
            self._refuse("is not a Ringside backup")
        unpacked = sum(member.file_size for member in members)
        if unpacked > max(ALWAYS_UNPACKED, size * MOST_PACKED):
            self._refuse(f"is too large: it would unpack to {unpacked // MEGABYTE} MB")
        if any(member.compress_type not in _PACKINGS for member in members):
            self._damaged("it is not packed as Ringside packs it")
        self.manifest = self._read_manifest()

    def checked(self) -> list[Incoming]:
        """Every campaign in it, once every byte and every value has been checked."""
        if not is_sealed(self.file):
            self._damaged("it does not match its checksum")
        campaigns = self.manifest.campaigns
        if len({campaign.id for campaign in campaigns}) < len(campaigns):
            self._damaged("it lists a campaign twice")
        return [self._check_campaign(campaign) for campaign in campaigns]

    def _open_bundle(self) -> zipfile.ZipFile:
        self.file.seek(0)
        start = self.file.read(64)
        began_as_one = b"campaigns/" in start or MANIFEST.encode() in start
        try:
            return zipfile.ZipFile(self.file)
        except (*_ZIP_FAULTS, *_VALUE_FAULTS):
            if began_as_one:
                self._refuse("is cut short or damaged. Copy or download it again")
            self._refuse("is not a Ringside backup" if start else "is empty")

    def _read_manifest(self) -> Manifest:
        with self._reading(MANIFEST), self._bundle.open(MANIFEST) as member:
            text = member.read(LONGEST_LINE)
            stated = json.loads(text)["format"]
            if stated > FORMAT:
                self._newer(f"its format is {stated}, and this release reads up to {FORMAT}")
            if stated < 1:
                raise ValueError
            manifest: Manifest = _manifest_parser().validate_json(text, strict=True)
            campaigns = [replace(one, identity=_text(identity_of(one))) for one in manifest.campaigns]
        return replace(manifest, campaigns=campaigns)

    def _check_campaign(self, campaign: ArchivedCampaign) -> Incoming:
        ids: dict[str, list[int]] = {}
        for table, expected in campaign.rows.items():
            found = ids[table] = []
            for row in self._rows(campaign, table):
                if found and row["id"] <= found[-1]:
                    self._damaged(f"the rows of {campaign.member(table)} are out of order")
                found.append(row["id"])
            if len(found) != expected:
                self._damaged(f"{campaign.member(table)} has {len(found)} rows, not {expected}")
        if ids.get("campaign") != [campaign.id]:
            self._damaged(f"{campaign.member('campaign')} does not hold its campaign")
        return Incoming(campaign.id, campaign.name, campaign.identity, ids, partial(self._rows, campaign))

    def _rows(self, campaign: ArchivedCampaign, table: str) -> Iterator[Row]:
        """Columns added since the archive was made get their defaults, or are worked out."""
        if (model := record_tables().get(table)) is None:
            self._newer(f"it has a table called {table}")
        columns, member = columns_of(model), campaign.member(table)
        with self._reading(member), self._bundle.open(member) as stream:
            lines = iter(partial(stream.readline, LONGEST_LINE), b"")
            names = _decode(next(lines, b"").decode())
            if type(names) is not list or "id" not in names or len(set(names)) < len(names):
                raise ValueError
            if unknown := [name for name in names if name not in columns]:
                self._newer(f"its table {table} has a column called {unknown[0]}")
            readers = [(name, reader_for(columns[name])) for name in names]
            absent = [column for name, column in columns.items() if name not in names]
            lacks_flags = model is Payment and "between_players" not in names
            for number, line in enumerate(lines, start=2):
                row, name = {column.attname: column.get_default() for column in absent}, ""
                try:
                    for (name, read), value in zip(readers, _decode(line.decode()), strict=True):
                        row[name] = read(value)
                except _VALUE_FAULTS:
                    where = f" at {name}" if name else ""
                    self._damaged(f"line {number} of {member} cannot be read{where}")
                if lacks_flags and row["kind"] == Payment.Kind.EFFECT:
                    row |= flags_in_reason(row["reason"])
                yield row

    @contextmanager
    def _reading(self, member: str) -> Iterator[None]:
        try:
            yield
        except (*_ZIP_FAULTS, *_VALUE_FAULTS):
            self._damaged(f"{member} cannot be read")

    def _newer(self, evidence: str) -> NoReturn:
        self._refuse(f"was made by a newer Ringside: {evidence:.200}. Upgrade Ringside, then restore it")

    def _damaged(self, evidence: str) -> NoReturn:
        self._refuse(f"has been altered or damaged: {evidence:.200}")

    def _refuse(self, cause: str) -> NoReturn:
        raise Refusal(storable(f"{self.name} {cause}."), field="file")


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(word)


_decode = json.JSONDecoder(parse_constant=_not_a_number).decode


@cache
def _manifest_parser() -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(Manifest)


def reader_for(column: "models.Field[Any, Any]") -> Reader:
    """Checks and converts one column's values, the same whichever database wrote them."""
    read = _reader_by_kind(column)
    return (lambda value: None if value is None else read(value)) if column.null else read


def can_hold(column: "models.Field[Any, Any]", value: Any) -> bool:
    """Whether an archive with that value in the column could be read."""
    try:
        reader_for(column)(value)
    except _VALUE_FAULTS:
        return False
    return True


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
        case models.TimeField():
            return _time_of_day
        case models.BinaryField():
            return lambda value: base64.b64decode(value, validate=True)
        case models.JSONField():
            if column.default in (list, dict):
                return _only(column.default)
            return lambda value: value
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


def _time_of_day(value: Any) -> datetime.time:
    time = datetime.time.fromisoformat(value)
    if time.tzinfo:
        raise ValueError
    return time


def _moment(value: Any) -> datetime.datetime:
    moment = datetime.datetime.fromisoformat(value)
    if moment.tzinfo is None:
        raise ValueError
    return moment.astimezone(datetime.UTC)
