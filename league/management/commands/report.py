from argparse import ArgumentParser
from typing import Any

from league.management.base import (
    RingsideCommand,
    add_output_option,
    campaign_called,
    number,
    session_numbered,
    show,
)
from league.spreadsheets.reports import make_report


class Command(RingsideCommand):
    help = "Print standings, title histories, champions, seasons or card games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN")
        reports = ("standings", "titles", "champions", "seasons", "galaxy")
        parser.add_argument("name", metavar="NAME", choices=reports, help="one of %(choices)s")
        parser.add_argument("--session", type=number, metavar="N", help="as things stood at the end of it")
        parser.add_argument("--title", metavar="NAME", help="only this belt")
        parser.add_argument("--format", choices=("table", "csv", "json"), default="table")
        add_output_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = campaign_called(options["campaign"])
        session = None if options["session"] is None else session_numbered(campaign, options["session"])
        report = make_report(campaign, options["name"], session=session, title=options["title"])
        show(self.stdout, report, options["format"], output=options["output"])
