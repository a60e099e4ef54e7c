"""Archives that Ringside takes by itself, kept in the data folder."""

import datetime
import logging
import re
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from league.backups.layout import SUFFIX
from league.backups.writer import UNFINISHED_SUFFIX, save_archive
from league.journal.queries.schema import origin_of
from league.models import Campaign
from league.refusal import Refusal

Occasion = Literal["round", "restore", "delete", "upgrade"]

# For each campaign and occasion: the latest few, and the last of each recent day and month that has any.
KEEP_LATEST = 6
KEEP_DAYS = 8
KEEP_MONTHS = 6

_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})-(round|restore|delete|upgrade)-(all|c\d+-[0-9a-f]{8})", re.ASCII)
_PAUSE_SECONDS = 0.25

_log = logging.getLogger(__name__)
_background = ThreadPoolExecutor(max_workers=1, thread_name_prefix="snapshots")
_waiting: set[int] = set()
_waiting_lock = threading.Lock()


class _PutOff(threading.local):
    campaign_ids: set[int] | None = None


_put_off = _PutOff()


@dataclass(frozen=True)
class Snapshot:
    path: Path
    taken_at: datetime.datetime
    occasion: str
    # "all", or one campaign's mark.
    holds: str

    @property
    def name(self) -> str:
        return self.path.stem


def folder() -> Path:
    return Path(settings.RINGSIDE_DATA) / "snapshots"


def mark(campaign_id: int, origin: str) -> str:
    """Names a campaign in a file's name. An id is not enough: a new database counts from 1."""
    return f"c{campaign_id}-{zlib.crc32(origin.encode(errors='replace')):08x}"


def kept() -> list[Snapshot]:
    """Newest first. Files with other names are somebody's own, and are left alone."""
    found = []
    for path in sorted(folder().glob(f"*{SUFFIX}"), reverse=True):
        if match := _NAME.fullmatch(path.stem):
            with suppress(ValueError):
                taken_at = datetime.datetime.strptime(match[1], _TIME).replace(tzinfo=datetime.UTC)
                found.append(Snapshot(path, taken_at, match[2], match[3]))
    return found


def take(occasion: Occasion, *, campaign_id: int | None = None, registry: Apps = apps) -> Path:
    """Saves a snapshot of one campaign, or of all of them."""
    holds = "all" if campaign_id is None else mark(campaign_id, origin_of(campaign_id))
    path = folder() / f"{timezone.now():{_TIME}}-{occasion}-{holds}{SUFFIX}"
    folder().mkdir(exist_ok=True)
    save_archive(path, campaign_id=campaign_id, registry=registry)
    return path


@contextmanager
def saved_first(occasion: Occasion) -> Iterator[Callable[[Campaign], Path]]:
    """Gives a function that saves a campaign which the block is about to replace or delete.

    Call it before taking the lock, so that nobody waits for it. Then call it under the lock,
    where it saves again only if the campaign has changed. A refusal leaves no snapshot.
    """
    paths: dict[int, Path] = {}
    revisions: dict[int, int] = {}

    def save(campaign: Campaign) -> Path:
        if revisions.get(campaign.pk) != campaign.revision:
            if outdated := paths.pop(campaign.pk, None):
                outdated.unlink(missing_ok=True)
            paths[campaign.pk] = take(occasion, campaign_id=campaign.pk)
            revisions[campaign.pk] = campaign.revision
        return paths[campaign.pk]

    try:
        yield save
    except Refusal:
        for path in paths.values():
            path.unlink(missing_ok=True)
        raise
    for path in paths.values():
        prune(sparing=path)


def prune(*, sparing: Path) -> None:
    """Deletes the snapshots that are no longer wanted, and any left unfinished for a day.

    `sparing` is the one just taken, which a clock that was set back would make look old.
    """
    series: dict[tuple[str, str, bool], list[Snapshot]] = defaultdict(list)
    for snapshot in kept():
        # Any that a fast clock dated later count apart, or they would crowd out new ones.
        series[snapshot.holds, snapshot.occasion, snapshot.path > sparing].append(snapshot)
    spent: set[Path] = set()
    for group in series.values():
        spent.update(snapshot.path for snapshot in _surplus(group))
    # Another process may be pruning too, and Windows will not delete a file that is open.
    with suppress(OSError):
        yesterday = time.time() - 24 * 60 * 60
        unfinished = folder().glob(f".*{UNFINISHED_SUFFIX}")
        spent.update(path for path in unfinished if path.stat().st_mtime < yesterday)
    for path in spent - {sparing}:
        with suppress(OSError):
            path.unlink()


def _surplus(newest_first: list[Snapshot]) -> set[Snapshot]:
    wanted = set(newest_first[:KEEP_LATEST])
    for period, how_many in (("%Y%m%d", KEEP_DAYS), ("%Y%m", KEEP_MONTHS)):
        by_period: dict[str, list[Snapshot]] = defaultdict(list)
        for snapshot in newest_first:
            by_period[timezone.localtime(snapshot.taken_at).strftime(period)].append(snapshot)
        for within in list(by_period.values())[:how_many]:
            last, first = within[0], within[-1]
            wanted.add(last)
            # When someone tries one backup after another, only the first holds what they began with.
            if first.occasion == "restore":
                wanted.add(first)
    return set(newest_first) - wanted


def take_after_commit(campaign: Campaign) -> None:
    """For the end of a round, a night or a card game. It never delays or fails the save."""
    if not campaign.practice:
        transaction.on_commit(partial(_begin, campaign.pk), robust=True)


@contextmanager
def taken_at_the_end() -> Iterator[None]:
    """However many nights this thread stores in the block, a campaign gets one snapshot."""
    due: set[int] = set()
    before, _put_off.campaign_ids = _put_off.campaign_ids, due
    try:
        yield
    finally:
        _put_off.campaign_ids = before
        for campaign_id in due:
            _take_after_play(campaign_id)


def _begin(campaign_id: int) -> None:
    if _put_off.campaign_ids is not None:
        _put_off.campaign_ids.add(campaign_id)
    elif settings.RINGSIDE_SNAPSHOTS_IN_BACKGROUND:
        _queue(campaign_id)
    else:
        _take_after_play(campaign_id)


def _queue(campaign_id: int) -> None:
    with _waiting_lock:
        if campaign_id not in _waiting:
            _background.submit(_take_in_background, campaign_id, time.monotonic() + _PAUSE_SECONDS)
            _waiting.add(campaign_id)


def _take_in_background(campaign_id: int, not_before: float) -> None:
    # Lets the table's next page go out first.
    time.sleep(max(not_before - time.monotonic(), 0))
    with _waiting_lock:
        _waiting.discard(campaign_id)
    try:
        _take_after_play(campaign_id)
    finally:
        connection.close()


def _take_after_play(campaign_id: int) -> None:
    try:
        prune(sparing=take("round", campaign_id=campaign_id))
    except Refusal:
        pass  # The campaign was deleted meanwhile.
    except Exception as error:
        _log.error(
            "The records are saved, but Ringside could not take its snapshot in %s: %s", folder(), error
        )
