from typing import Any

from django.core.management.base import BaseCommand

from league.refusal import Refusal


class RingsideCommand(BaseCommand):
    """A subcommand of `ringside`: a refusal is one plain message on standard error, and exit status 1."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            self.stderr.write(str(refusal))
            raise SystemExit(1) from refusal
