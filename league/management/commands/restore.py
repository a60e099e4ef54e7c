import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from league.backups.identity import counterparts
from league.backups.layout import Manifest
from league.backups.reader import Archive
from league.backups.restore import campaigns_here, restore
from league.management.base import RingsideCommand
from league.phrases import counted, listed
from league.refusal import Refusal


class Command(RingsideCommand):
    help = "Bring back the campaigns in an archive. No other campaign is touched."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a backup or a snapshot")
        parser.add_argument("--yes", action="store_true", help="do not ask first, even at a terminal")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["file"]
        with _opened(name) as file:
            archive = Archive(file, name)
            arrivals = archive.checked()
            if not options["yes"] and sys.stdin and sys.stdin.isatty():
                self._ask(archive.manifest)
            restored = restore(arrivals, source=name)
        names = listed(campaign.name for campaign in restored.campaigns)
        how_many = counted(len(arrivals), "campaign")
        self.stdout.write(f"Restored {how_many}: {names}.")
        for path in restored.saved:
            self.stdout.write(f"What it replaced is saved in {path}")

    def _ask(self, manifest: Manifest) -> None:
        if at_risk := list(filter(None, counterparts(manifest.campaigns, campaigns_here()))):
            names, made = listed(map(str, at_risk)), manifest.made_at.astimezone()
            question = f"Replace {names} with the backup of {made.day} {made:%B %Y, %H:%M}? [y/N] "
            self.stderr.write(question, style_func=str, ending="")
            self.stderr.flush()
            if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
                raise Refusal("Nothing was restored.")


def _opened(name: str) -> IO[bytes]:
    try:
        file = Path(name).expanduser().open("rb")
    except OSError as error:
        raise Refusal(f"Ringside cannot read {name}: {error.strerror}.") from error
    if not file.seekable():
        file.close()
        raise Refusal(f"{name} is a pipe. Save the backup as a file first.")
    return file
