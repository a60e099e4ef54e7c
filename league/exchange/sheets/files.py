"""Score sheets in and out, for both games."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from league.actions.deeds import Stamp, locked
from league.exchange.sheets.document import read_document, write_document
from league.exchange.sheets.galaxy import GameSheet, game_tree, play_game
from league.exchange.sheets.parts import Reading, read_as
from league.exchange.sheets.session_in import SessionImport
from league.exchange.sheets.session_out import session_tree
from league.exchange.sheets.session_shape import SessionSheet
from league.models import GalaxyGame, Player, Session
from league.phrases import listed
from league.records.play.galaxy import games_of, load_game
from league.refusal import Refusal

_Played = TypeVar("_Played", Session, GalaxyGame)


@dataclass(frozen=True)
class Imported:
    """A sheet that was skipped has no summary, and a warning that says why."""

    summary: str = ""
    warnings: list[str] = field(default_factory=list)
    session: Session | None = None
    game: GalaxyGame | None = None


def import_sheet(stamp: Stamp, data: bytes) -> Imported:
    """Stores the whole sheet, or raises a Refusal that names the place in it and stores nothing."""
    document = read_document(data)
    if not isinstance(document.tree, dict):
        raise Refusal("This is not a score sheet, which begins with lines such as “date:” and “players:”.")
    keys = {key.casefold(): str(value).casefold() for key, value in document.tree.items()}
    is_galaxy = keys.get("game") == "galaxy" or "bouts" in keys
    sheet = read_as(GameSheet, document) if is_galaxy else read_as(SessionSheet, document)
    campaign, reading = stamp.campaign, Reading(document)
    with reading.at("date"):
        if "date" not in sheet.model_fields_set:
            reading.warn("None is given, so the sheet is dated today.")
        # A day's grace, for a sheet written in a time zone ahead of the server's.
        if sheet.date > timezone.localdate() + datetime.timedelta(days=1):
            reading.warn(f"{sheet.date} has not come yet.")
    with locked(campaign):
        known = list(Player.live.filter(campaign=campaign).values_list("id", flat=True))
        session = game = None
        if isinstance(sheet, GameSheet):
            if twin := _twin(sheet, games_of(campaign), game_sheet):
                return _skipped(f"game {twin.number}")
            played = play_game(stamp, sheet, reading)
            game = played.row
            summary = f"Imported game {game.number}: {played.verdict.told(played.names)}."
        else:
            if same := _twin(sheet, Session.live.filter(campaign=campaign), session_sheet):
                return _skipped(f"session {same.number}")
            ending = SessionImport(stamp, sheet, reading).play()
            session, summary = ending.session, f"Imported{ending.summary.removeprefix('Ended')}."
        new_players = Player.live.filter(campaign=campaign).exclude(pk__in=known).order_by("id")
        added = [*(player.name for player in new_players), *reading.created]
    return Imported(summary + f" New here: {listed(added)}." * bool(added), reading.warnings, session, game)


def session_sheet(session: Session) -> str:
    return write_document(session_tree(session))


def game_sheet(game: GalaxyGame) -> str:
    return write_document(game_tree(load_game(game)))


def _twin(
    sheet: SessionSheet | GameSheet, played: QuerySet[_Played], export: Callable[[_Played], str]
) -> _Played | None:
    """What came from this sheet before, or what this sheet came from."""
    digest = sheet.digest()
    if imported := played.filter(sheet_digest=digest).first():
        return imported
    # Every exported sheet has its house rules.
    for one in played.filter(date=sheet.date) if sheet.rules else ():
        if read_as(type(sheet), read_document(export(one).encode())).digest() == digest:
            return one
    return None


def _skipped(twin: str) -> Imported:
    return Imported(warnings=[f"Skipped: this sheet is already here, as {twin}."])
