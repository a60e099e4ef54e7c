from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from league.campaigns.actions import RULE_NAMES, create_campaign, set_switches
from league.cards.starter import add_starter_set
from league.journal.actions.entries import Stamp
from league.management.base import AUTHOR, RingsideCommand
from league.refusal import Refusal


class Command(RingsideCommand):
    help = "Make a campaign, empty or with the starter set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN")
        parser.add_argument("--starter", action="store_true", help="add Ringside's own cards and belts")
        parser.add_argument(
            "--results-only", action="store_true", help="log who won, and count piles in place of purses"
        )
        parser.add_argument(
            "--rule",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help=f"one of {', '.join(RULE_NAMES)}",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        rules = {}
        for rule in options["rule"]:
            name, _, value = (part.strip().casefold() for part in rule.partition("="))
            if not value:
                raise Refusal(f"Give a house rule as NAME=VALUE, such as debt=yes, not “{rule}”.")
            rules[name.replace("-", "_")] = value
        with transaction.atomic():
            campaign = create_campaign(name=options["campaign"], rules=rules)
            if options["results_only"]:
                set_switches(campaign, results_only=True)
            if options["starter"]:
                add_starter_set(Stamp(campaign, AUTHOR))
        cards = " with the starter set" if options["starter"] else ""
        self.stdout.write(f"Made the campaign {campaign}{cards}.")
