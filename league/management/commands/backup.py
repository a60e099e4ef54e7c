from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from league.backups.actions import note_backup
from league.backups.identity import counterparts
from league.backups.layout import SUFFIX, ArchivedCampaign
from league.backups.reader import Archive
from league.backups.restore import campaigns_here
from league.backups.writer import save_archive
from league.journal.queries.entries import journal_revision
from league.management.base import RingsideCommand, path_to_write, records_location
from league.models import Campaign
from league.names import storable
from league.phrases import counted, listed
from league.refusal import Refusal

_CHECK_THE_FOLDER = "Set RINGSIDE_DATA and DATABASE_URL as the server has them"


class Command(RingsideCommand):
    help = "Write one archive of every campaign. People can go on playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help=f"the archive to write, such as friday{SUFFIX}")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["file"]
        path = path_to_write(name)
        if path.exists() and not path.is_file():
            raise Refusal(f"{name} is not a file. Name one, such as {Path(name) / f'backup{SUFFIX}'}.")
        campaigns = campaigns_here()
        _refuse_the_wrong_records(campaigns, path, name)
        revisions = {campaign: journal_revision(campaign) for campaign in campaigns}
        try:
            manifest = save_archive(path)
        except OSError as error:
            raise Refusal(f"Ringside cannot write {name}: {error.strerror}.") from error
        for campaign, revision in revisions.items():
            note_backup(campaign, revision)
        self.stdout.write(f"Backed up {counted(len(manifest.campaigns), 'campaign')} to {name}.")


def _refuse_the_wrong_records(campaigns: list[Campaign], path: Path, name: str) -> None:
    """A service or a scheduled job easily runs with another data folder than was meant."""
    where = records_location()
    if not campaigns:
        raise Refusal(f"There are no campaigns in {where}, so {name} was left alone. {_CHECK_THE_FOLDER}.")
    # One with no journal entry yet is nothing to lose.
    earlier = [campaign for campaign in _campaigns_in(path) if campaign.origin]
    if earlier and not any(counterparts(earlier, campaigns)):
        names = storable(listed(campaign.name for campaign in earlier))
        raise Refusal(
            f"{name} is a backup of {names}, and the campaigns in {where} are others, "
            f"so it was left alone. {_CHECK_THE_FOLDER}, or name another file."
        )


def _campaigns_in(path: Path) -> list[ArchivedCampaign]:
    """Empty if there is no such file, or it is no backup that can be read."""
    with suppress(OSError, Refusal), path.open("rb") as file:
        return Archive(file, path.name).manifest.campaigns
    return []
