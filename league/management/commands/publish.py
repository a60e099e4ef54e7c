import os
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.management.base import RingsideCommand, campaign_called, path_to_write
from league.models import Campaign, Session
from league.names import storable
from league.phrases import counted
from league.refusal import Refusal
from league.sharing.folder import replacing_book
from league.sharing.views.publishing import publish

# Between two lines of progress: at a terminal, where each replaces the last, and in a log.
_SECONDS_AT_A_TERMINAL, _SECONDS_IN_A_LOG = 0.1, 2.0
# In a shorter book, a second process saves little more than it costs to start.
_SESSIONS_FOR_TWO_PROCESSES = 50


class Command(RingsideCommand):
    help = "Write a campaign's record book as static pages. People can go on playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN")
        parser.add_argument("folder", metavar="FOLDER", help="a new or empty folder, or one published before")
        parser.add_argument(
            "--allow-indexing", action="store_true", help="let search engines list the book and its names"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        campaign, name = campaign_called(options["campaign"]), options["folder"]
        if not name:
            raise Refusal("Name the folder to publish into.")
        self._files, self._next_line = 0, 0.0
        try:
            with replacing_book(path_to_write(name)) as write:
                publish(
                    campaign,
                    write,
                    self._progress,
                    allow_indexing=options["allow_indexing"],
                    two_processes=_is_worth_two_processes(campaign),
                )
        except OSError as error:
            raise Refusal(f"Ringside cannot write {storable(name)}: {error.strerror}.") from error
        finally:
            if self._files and self.stdout.isatty():
                self.stdout.write("")
        start = storable(str(Path(name) / "index.html"))
        self.stdout.write(f"Published {campaign} as {counted(self._files, 'file')}. Open {start}.")

    def _progress(self, done: int, found: int) -> None:
        self._files = done
        if time.monotonic() < self._next_line and done < found:
            return
        live = self.stdout.isatty()
        self._next_line = time.monotonic() + (_SECONDS_AT_A_TERMINAL if live else _SECONDS_IN_A_LOG)
        self.stdout.write(f"Written {done} of the {found} files found so far", ending="\r" if live else "\n")
        self.stdout.flush()


def _is_worth_two_processes(campaign: Campaign) -> bool:
    sessions = Session.live.filter(campaign=campaign).count()
    return sessions >= _SESSIONS_FOR_TWO_PROCESSES and (os.cpu_count() or 1) > 1
