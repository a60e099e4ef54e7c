"""Reads an archive a row at a time, and refuses one that is not exactly as Ringside wrote it."""

import json
import os
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import IO, Any, NoReturn

from league.backups.layout import FORMAT, MANIFEST, ArchivedCampaign, Manifest, is_sealed, reader_for
from league.journal.actions.renumbering import Incoming, Row
from league.journal.queries.schema import columns_of, record_tables
from league.names import storable
from league.refusal import Refusal

MEGABYTE = 1 << 20
LARGEST_FILE = 1024 * MEGABYTE
LONGEST_LINE = 16 * MEGABYTE
# Real records pack about ten to one. A small archive is let off, since a few long texts can pack better.
MOST_PACKED = 100
ALWAYS_UNPACKED = 64 * MEGABYTE

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, KeyError, OSError, RuntimeError)
_VALUE_FAULTS = (ValueError, TypeError, OverflowError, RecursionError)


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
        if (unpacked := sum(m.file_size for m in members)) > max(ALWAYS_UNPACKED, size * MOST_PACKED):
            self._refuse(f"is too large: it would unpack to {unpacked // MEGABYTE} MB")
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            self._damaged("it is not packed as Ringside packs it")
        self.manifest = self._read_manifest()

    def checked(self) -> list[Incoming]:
        """Every campaign in it, once every byte and every value has been checked."""
        if not is_sealed(self.file):
            self._damaged("it does not match its checksum")
        if len({campaign.id for campaign in self.manifest.campaigns}) < len(self.manifest.campaigns):
            self._damaged("it lists a campaign twice")
        return [self._check_campaign(campaign) for campaign in self.manifest.campaigns]

    def _open_bundle(self) -> zipfile.ZipFile:
        self.file.seek(0)
        began_as_one = b"campaigns/" in (start := self.file.read(64)) or MANIFEST.encode() in start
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
        return manifest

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
        return Incoming(campaign.id, campaign.name, campaign.origin, ids, partial(self._rows, campaign))

    def _rows(self, campaign: ArchivedCampaign, table: str) -> Iterator[Row]:
        """Columns added since the archive was made get their defaults."""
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
            for number, line in enumerate(lines, start=2):
                row, name = {column.attname: column.get_default() for column in absent}, ""
                try:
                    for (name, read), value in zip(readers, _decode(line.decode()), strict=True):
                        row[name] = read(value)
                except _VALUE_FAULTS:
                    self._damaged(f"line {number} of {member} cannot be read{name and f' at {name}'}")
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
