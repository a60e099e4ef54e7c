from argparse import ArgumentParser
from typing import Any

from league.cards.card_sets.writer import card_set_of, card_set_text
from league.galaxy.queries import games_of
from league.journal.queries.order import latest_session
from league.management.base import (
    RingsideCommand,
    add_output_option,
    campaign_called,
    number,
    session_numbered,
    write_output,
)
from league.models import Campaign, GalaxyGame, Session
from league.refusal import Refusal
from league.spreadsheets.columns import KINDS
from league.spreadsheets.export import export_text


class Command(RingsideCommand):
    help = "Write cards, title histories, matches or a score sheet, as import reads them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN")
        parser.add_argument(
            "kind", metavar="KIND", choices=("cards", *KINDS, "sheet"), help="one of %(choices)s"
        )
        which = parser.add_mutually_exclusive_group()
        which.add_argument(
            "--session", type=number, metavar="N", help="the sheet's session (default: the latest)"
        )
        which.add_argument("--game", type=number, metavar="N", help="the sheet's card game")
        parser.add_argument("--title", metavar="NAME", help="one belt's history")
        add_output_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        campaign, kind = campaign_called(options["campaign"]), options["kind"]
        if options["title"] and kind != "titles":
            raise Refusal("--title goes only with titles.")
        if kind == "sheet":
            text = self._sheet(_played(campaign, options["session"], options["game"]))
        elif options["session"] is not None or options["game"] is not None:
            raise Refusal("--session and --game go only with a sheet.")
        elif kind == "cards":
            text = card_set_text(card_set_of(campaign))
        else:
            text = export_text(campaign, kind, title=options["title"])
        write_output(text, options["output"], self.stdout, is_csv=kind in KINDS)

    def _sheet(self, played: Session | GalaxyGame) -> str:
        from league.score_sheets.files import game_sheet, session_sheet

        if not played.ended:
            self.stderr.write(f"Warning: {played} is still being played. Its sheet will import as finished.")
        return session_sheet(played) if isinstance(played, Session) else game_sheet(played)


def _played(campaign: Campaign, session: int | None, game: int | None) -> Session | GalaxyGame:
    if session is not None:
        return session_numbered(campaign, session)
    if game is None:
        played = latest_session(campaign) or games_of(campaign).last()
    else:
        played = games_of(campaign).filter(number=game).first()
    if played is None:
        missing = "session yet" if game is None else f"game {game}"
        raise Refusal(f"{campaign} has no {missing}.")
    return played
