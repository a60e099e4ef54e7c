from argparse import ArgumentParser
from typing import Any

from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import EVENTS, WRESTLERS
from league.management.base import RingsideCommand, campaign_called, show
from league.matches.proposals.prospects import prospects
from league.refusal import Refusal
from league.score_sheets.reading import find
from league.spreadsheets.reports import Report, Row
from league.titles.queries.champions import load_belts


class Command(RingsideCommand):
    help = "Print the dice that two wrestlers get at an event, and each one's chance of winning."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN")
        parser.add_argument("event", metavar="EVENT")
        parser.add_argument("wrestlers", metavar="WRESTLER", nargs=2)
        parser.add_argument("--format", choices=("table", "json"), default="table")

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = campaign_called(options["campaign"])
        catalogue = load_catalogue(campaign)
        cards = catalogue.cards
        event = cards[find(campaign, options["event"], EVENTS).pk]
        red, blue = (cards[find(campaign, name, WRESTLERS).pk] for name in options["wrestlers"])
        if red is blue:
            raise Refusal(f"{red.name} cannot be in both corners.")
        exact = options["format"] == "json"
        rows: list[Row] = []
        belts = load_belts(campaign, catalogue)
        for prospect in prospects(campaign, event, red, blue, belts=belts):
            allowed, win = prospect.allowance, float(prospect.win)
            why = ", ".join(f"{reason.source} {reason.amount:+}" for reason in allowed.reasons)
            chance = (win,) if exact else (f"{win:.1%}", why)
            rows.append((prospect.wrestler.name, allowed.dice, *chance))
        columns = ("wrestler", "dice", "win") if exact else ("wrestler", "dice", "win", "why")
        show(self.stdout, Report(columns, rows), options["format"])
