import io
import os
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db.models import F, Max
from django.urls import reverse

from companion import server
from league.backups import snapshots
from league.computer.demo import ensure_demo
from league.devices.actions import standing_invite
from league.devices.network import LAN_PORT_VARIABLE, shared_origins
from league.devices.owner_links import OWNER_TOKEN_VARIABLE, new_start_token, owner
from league.management.base import RingsideCommand, records_location
from league.models import Campaign, Invite
from league.refusal import Refusal

_MOST_WORKERS = 64


class Command(RingsideCommand):
    help = "Serve the site, and print a link that signs the owner in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let phones on the local network join")
        parser.add_argument("--demo", action="store_true", help="add a campaign called Demo if there is none")
        parser.add_argument("--no-browser", action="store_true", help="do not open the link")
        parser.add_argument(
            "--workers", type=int, default=1, metavar="N", help="server processes; default: 1"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        lan, port, workers = options["lan"], options["port"], options["workers"]
        address = "0.0.0.0" if lan else "127.0.0.1"
        if not 0 < port < 65536:
            raise Refusal(f"The port must be from 1 to 65535, not {port}.")
        if not 0 < workers <= _MOST_WORKERS:
            raise Refusal(f"There can be from 1 to {_MOST_WORKERS} workers, not {workers}.")
        # macOS and Windows would let --lan bind beside a Ringside that is still serving loopback.
        for wanted in {address, "127.0.0.1"}:
            server.check_port(wanted, port)
        if options["demo"]:
            # Or its snapshot would wait until the server stops.
            with snapshots.taken_at_the_end():
                ensure_demo()
        os.environ[LAN_PORT_VARIABLE] = str(port) if lan else ""
        origin = settings.RINGSIDE_URL or f"http://127.0.0.1:{port}"
        if settings.RINGSIDE_URL and owner().has_usable_password():
            # What is printed goes into a service's log, which others may read.
            os.environ.pop(OWNER_TOKEN_VARIABLE, None)
            link = origin + reverse("sign-in")
            greeting = [f"Ringside is running. Sign in with your password:\n\n    {link}"]
            greeting.append("If you have forgotten it, run “ringside link”.")
        else:
            owner_path = reverse("owner-link", args=[new_start_token()])
            link = origin + owner_path
            greeting = [f"Ringside is running. This link signs you in:\n\n    {link}"]
            if lan:
                greeting.append(_invitation(owner_path))
            elif not settings.RINGSIDE_URL:
                greeting.append("To let phones on your Wi-Fi join, start it with --lan.")
        greeting.append(f"Records are kept in {records_location()}. Press Ctrl+C to stop.")

        def announce() -> None:
            self.stdout.write("\n\n".join(greeting))
            self.stdout.flush()
            if not options["no_browser"] and not settings.RINGSIDE_URL:
                webbrowser.open(link)

        server.serve(address=address, port=port, workers=workers, when_ready=announce)


def _invitation(owner_path: str) -> str:
    origins = shared_origins()
    if not origins:
        return "This computer is on no network. Join the Wi-Fi, and More > Phones and TV has the code."
    touched = Campaign.real.filter(archived=False).annotate(last=Max("entries__id"))
    if campaign := touched.order_by(F("last").desc(nulls_last=True), "-id").first():
        invite = standing_invite(campaign, Invite.Kind.PLAYER)
        link = origins[0] + reverse("join", args=[invite.code])
        purpose = (
            f"Players scan this to join {campaign.name}. Each campaign has its own: More > Phones and TV."
        )
    else:
        link = origins[0] + owner_path
        purpose = (
            "This signs your own phone in as the owner. "
            "Make a campaign, and More > Phones and TV has the players' code."
        )
    return f"{purpose}\n\n{_terminal_code(link)}\n    {link}"


def _terminal_code(link: str) -> str:
    import segno
    from rich.console import Console

    drawn = io.StringIO()
    segno.make(link, micro=False).terminal(drawn, compact=True, border=2)
    # The blocks stand for light squares, so they need fixed colours on a light terminal.
    console = Console()
    with console.capture() as coloured:
        console.print(drawn.getvalue(), style="bright_white on black", end="", soft_wrap=True)
    return coloured.get()
