from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from league.campaigns.actions import RULE_NAMES, create_campaign, set_switches
from league.cards.card_sets.importing import import_card_set
from league.cards.card_sets.reader import CardSet, read_card_set
from league.cards.starter import add_starter_set
from league.journal.actions.entries import Stamp
from league.management.base import AUTHOR, RingsideCommand, read_input
from league.refusal import Refusal


class Command(RingsideCommand):
    help = "Make a campaign, empty, with the starter set or with a card set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN")
        cards = parser.add_mutually_exclusive_group()
        cards.add_argument("--starter", action="store_true", help="add Ringside's own cards and belts")
        cards.add_argument("--cards", metavar="FILE", help="add the cards of this card set")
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
        card_set = None if options["cards"] is None else _read(options["cards"])
        with transaction.atomic():
            campaign = create_campaign(name=options["campaign"], rules=rules)
            if options["results_only"]:
                set_switches(campaign, results_only=True)
            if options["starter"]:
                add_starter_set(Stamp(campaign, AUTHOR))
            if card_set:
                import_card_set(Stamp(campaign, AUTHOR), card_set)
        cards = " with the starter set" if options["starter"] else ""
        if card_set:
            cards = f" with {card_set.contents}"
            for warning in card_set.warnings:
                self.stderr.write(f"Warning: {options['cards']}: {warning}", style_func=self.style.WARNING)
        self.stdout.write(f"Made the campaign {campaign}{cards}.")


def _read(name: str) -> CardSet:
    try:
        return read_card_set(read_input(name))
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
