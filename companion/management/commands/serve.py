import os
import secrets
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.urls import reverse

from companion import server
from league.exchange.demo import ensure_demo
from league.management.base import RingsideCommand
from league.refusal import Refusal
from league.views.sign_in import OWNER_TOKEN_VARIABLE


class Command(RingsideCommand):
    help = "Serve the site, and print a link that signs the owner in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
        parser.add_argument("--demo", action="store_true", help="add a campaign called Demo if there is none")
        parser.add_argument("--no-browser", action="store_true", help="do not open the link")

    def handle(self, *args: Any, **options: Any) -> None:
        address, port = "127.0.0.1", options["port"]
        if not 0 < port < 65536:
            raise Refusal(f"The port must be from 1 to 65535, not {port}.")
        server.check_port(address, port)
        if options["demo"]:
            ensure_demo()
        token = os.environ[OWNER_TOKEN_VARIABLE] = secrets.token_urlsafe(24)
        link = f"http://127.0.0.1:{port}{reverse('owner-link', args=[token])}"

        def announce() -> None:
            self.stdout.write(f"Ringside is running. This link signs you in:\n\n    {link}\n")
            self.stdout.write(f"\nRecords are kept in {settings.RINGSIDE_DATA}. Press Ctrl+C to stop.")
            self.stdout.flush()
            if not options["no_browser"]:
                webbrowser.open(link)

        server.serve(address=address, port=port, when_ready=announce)
