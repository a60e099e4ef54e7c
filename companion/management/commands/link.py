from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse

from league.devices.owner_links import ONE_TIME_MINUTES, new_one_time_token
from league.management.base import RingsideCommand, number, records_location
from league.refusal import Refusal


class Command(RingsideCommand):
    help = "Print a link that signs the owner in once, for when the password is forgotten."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=number, default=8000, metavar="N", help="the server's; default: 8000"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not User.objects.exists():
            raise Refusal(
                f"No server has used the records in {records_location()}. "
                "Set RINGSIDE_DATA and DATABASE_URL as the server has them."
            )
        origin = settings.RINGSIDE_URL or f"http://127.0.0.1:{options['port']}"
        link = origin + reverse("owner-link", args=[new_one_time_token()])
        self.stdout.write(f"This link signs you in once, within {ONE_TIME_MINUTES} minutes:\n\n    {link}")
