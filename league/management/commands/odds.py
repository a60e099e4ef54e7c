from argparse import ArgumentParser
from typing import Any

from league.assistant.effects.odds import prospects
from league.exchange.reports import Report, Row
from league.exchange.sheets.names import find
from league.management.base import RingsideCommand
from league.management.terminal import campaign_called, show
from league.records.cards.box import load_box
from league.records.cards.decks import EVENTS, WRESTLERS
from league.records.titles.champions import load_belts
from league.refusal import Refusal


class Command(RingsideCommand):
    help = "Print the dice that two wrestlers get at an event, and each one's chance of winning."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN")
        parser.add_argument("event", metavar="EVENT")
        parser.add_argument("wrestlers", metavar="WRESTLER", nargs=2)
        parser.add_argument("--format", choices=("table", "json"), default="table")

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = campaign_called(options["campaign"])
        box = load_box(campaign)
        cards = box.cards
        event = cards[find(campaign, options["event"], EVENTS).pk]
        red, blue = (cards[find(campaign, name, WRESTLERS).pk] for name in options["wrestlers"])
        if red is blue:
            raise Refusal(f"{red.name} cannot be in both corners.")
        exact = options["format"] == "json"
        rows: list[Row] = []
        champions = [belt.holder for belt in load_belts(campaign, box) if belt.holder and not belt.retired]
        for prospect in prospects(campaign, event, red, blue, champions=champions):
            allowed, win = prospect.allowance, float(prospect.win)
            why = ", ".join(f"{reason.source} {reason.amount:+}" for reason in allowed.reasons)
            rows.append((prospect.wrestler.name, allowed.dice, *([win] if exact else [f"{win:.1%}", why])))
        show(
            self.stdout,
            Report(("wrestler", "dice", "win", *([] if exact else ["why"])), rows),
            options["format"],
        )
