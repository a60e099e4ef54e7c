"""Run by scripts/freeze-release."""

import os
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import django


def freeze(data: Path, release: Path):
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(RINGSIDE_DATA=str(data), DJANGO_SETTINGS_MODULE="companion.settings")
    django.setup()
    from django.conf import settings
    from django.db import connection

    from companion.database import bring_up_to_date
    from league.backups.writer import save_archive
    from tests.releases import second_story, story, third_story

    settings.RINGSIDE_SNAPSHOTS_IN_BACKGROUND = False
    bring_up_to_date()
    for told in (story, second_story, third_story):
        results = told.results(told.play())
        assert results == told.KNOWN_RESULTS, results
    release.mkdir(exist_ok=True)
    save_archive(release / "everything.ringside")
    connection.close()
    (release / "ringside.sqlite3").unlink(missing_ok=True)
    with closing(sqlite3.connect(data / "ringside.sqlite3")) as database:
        # Most tables and indexes hold one page, so small pages keep the file small.
        database.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512")
        database.execute("VACUUM INTO ?", [str(release / "ringside.sqlite3")])
    print(f"Froze {release}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        freeze(Path(folder), Path(__file__).parent / version("ringside-companion"))
