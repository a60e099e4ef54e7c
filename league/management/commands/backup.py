from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.backups.layout import SUFFIX
from league.backups.writer import save_archive
from league.management.base import RingsideCommand, path_to_write
from league.phrases import counted
from league.refusal import Refusal


class Command(RingsideCommand):
    help = "Write one archive of every campaign. People can go on playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help=f"the archive to write, such as friday{SUFFIX}")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["file"]
        path = path_to_write(name)
        if path.exists() and not path.is_file():
            raise Refusal(f"{name} is not a file. Name one, such as {Path(name) / f'backup{SUFFIX}'}.")
        try:
            manifest = save_archive(path)
        except OSError as error:
            raise Refusal(f"Ringside cannot write {name}: {error.strerror}.") from error
        self.stdout.write(f"Backed up {counted(len(manifest.campaigns), 'campaign')} to {name}.")
