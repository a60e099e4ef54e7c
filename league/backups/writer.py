"""Writes an archive a few rows at a time, while people go on playing."""

import base64
import datetime
import json
import os
import stat
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.apps.registry import Apps
from django.utils import timezone

from league.backups.layout import (
    DIGEST_LENGTH,
    FORMAT,
    MANIFEST,
    SEAL_LABEL,
    ArchivedCampaign,
    Manifest,
    seal,
)
from league.backups.redaction import Redaction
from league.journal.actions.rows import Row
from league.journal.queries.schema import columns_of, one_moment, origin_of, record_tables, rows_of
from league.refusal import Refusal

UNFINISHED_SUFFIX = ".unfinished"
_BATCH = 100
# `unzip` keeps a member's permissions, and a web server runs as another user.
_READABLE_BY_ALL = stat.S_IFREG | 0o644


def as_json(value: object) -> str:
    """For the values that JSON has no form of."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    raise TypeError(f"An archive has no form for {type(value).__name__}.")


_encode = json.JSONEncoder(separators=(",", ":"), default=as_json).encode


def add_to_zip(bundle: zipfile.ZipFile, name: str, content: bytes) -> None:
    """Adds a compressed file. It is not dated by the clock, since ZIP has no dates before 1980."""
    member = zipfile.ZipInfo(name)
    member.external_attr = _READABLE_BY_ALL << 16
    bundle.writestr(member, content, zipfile.ZIP_DEFLATED)


def write_archive(
    file: IO[bytes], *, campaign_id: int | None = None, registry: Apps = apps, with_secrets: bool = True
) -> Manifest:
    """Writes one campaign, or all of them, as they are at one moment.

    `registry` is for a database that is not yet migrated to today's models.
    """
    with one_moment(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as bundle:
        chosen = registry.get_model("league", "campaign")._base_manager.order_by("id")
        if campaign_id is not None:
            chosen = chosen.filter(pk=campaign_id)
            if not chosen:
                raise Refusal("This campaign has been deleted.")
        # Older databases have no such column.
        real = [one for one in chosen if not getattr(one, "practice", False)]
        manifest = Manifest(
            format=FORMAT,
            release=version("ringside-companion"),
            made_at=timezone.now(),
            holds="everything" if campaign_id is None else "campaign",
            campaigns=[_write_campaign(bundle, one, registry, with_secrets) for one in real],
        )
        described = json.dumps(asdict(manifest), indent=1, default=as_json)
        add_to_zip(bundle, MANIFEST, described.encode())
        bundle.comment = SEAL_LABEL + b"0" * DIGEST_LENGTH
    seal(file)
    return manifest


def save_archive(path: Path, *, campaign_id: int | None = None, registry: Apps = apps) -> Manifest:
    """The file appears whole or not at all, so a failure leaves an older one as it was."""
    handle, unfinished = tempfile.mkstemp(UNFINISHED_SUFFIX, ".", path.parent)
    try:
        with os.fdopen(handle, "w+b") as file:
            manifest = write_archive(file, campaign_id=campaign_id, registry=registry)
            file.flush()
            os.fsync(handle)
        Path(unfinished).replace(path)
    finally:
        Path(unfinished).unlink(missing_ok=True)
    _flush_folder(path.parent)
    return manifest


def _flush_folder(folder: Path) -> None:
    """So that the new name survives a power cut. Windows and some network drives cannot do it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _write_campaign(
    bundle: zipfile.ZipFile, stored: Any, registry: Apps, with_secrets: bool
) -> ArchivedCampaign:
    pk, tables = stored.pk, record_tables(registry)
    entries = rows_of(tables["entry"], pk).filter(voided=False).order_by("-revision")
    campaign = ArchivedCampaign(
        id=pk,
        name=stored.name,
        origin=origin_of(pk, registry),
        sessions=rows_of(tables["session"], pk).filter(voided=False).count(),
        last_deed=entries.values_list("summary", flat=True).first() or "",
        rows={},
        identity=getattr(stored, "identity", ""),
    )
    redaction = None if with_secrets else Redaction(pk)
    for table, model in tables.items():
        rows = rows_of(model, pk).order_by("pk").values(*columns_of(model)).iterator(_BATCH)
        if redaction:
            rows = redaction.apply(table, rows)
        if count := _write_table(bundle, campaign.member(table), rows):
            campaign.rows[table] = count
    return campaign


def _write_table(bundle: zipfile.ZipFile, member: str, rows: Iterator[Row]) -> int:
    batch, count = list(islice(rows, _BATCH)), 0
    if batch:
        with bundle.open(member, "w", force_zip64=True) as lines:
            lines.write(f"{_encode(list(batch[0]))}\n".encode())
            while batch:
                lines.write("".join(f"{_encode(list(row.values()))}\n" for row in batch).encode())
                count += len(batch)
                batch = list(islice(rows, _BATCH))
    return count
