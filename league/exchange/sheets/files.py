"""Score sheets in and out, for both games."""

import datetime
from collections import Counter
from dataclasses import dataclass, field, replace

from django.db.models import QuerySet
from django.utils import timezone

from league.actions.deeds import Stamp
from league.actions.storage.long_work import all_or_nothing
from league.exchange.night_sheet.shape import is_night, read_night
from league.exchange.night_sheet.translation import Translation
from league.exchange.sheets.document import Document, read_document, write_document
from league.exchange.sheets.galaxy import GameSheet, game_tree, play_game
from league.exchange.sheets.names import add_named_cards
from league.exchange.sheets.parts import Reading, read_as
from league.exchange.sheets.session_in import SessionImport
from league.exchange.sheets.session_out import session_tree
from league.exchange.sheets.session_shape import SessionSheet
from league.models import Campaign, GalaxyGame, Player, Session
from league.names import tidy
from league.phrases import listed
from league.records.play.galaxy import games_of, load_game
from league.records.storage.schema import one_moment
from league.refusal import Refusal

# In steps. A five-player night has about 60.
_LONGEST_UNDER_LOCK = 100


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
    if is_night(document.tree):
        document = Translation(read_night(document.tree)).score_sheet()
    return import_document(stamp, document)


def import_document(stamp: Stamp, document: Document) -> Imported:
    if not isinstance(document.tree, dict):
        raise Refusal("This is not a score sheet, which begins with lines such as “date:” and “players:”.")
    keys = {key.casefold(): str(value).casefold() for key, value in document.tree.items()}
    is_galaxy = keys.get("game") == "galaxy" or "bouts" in keys
    sheet = read_as(GameSheet, document) if is_galaxy else read_as(SessionSheet, document)
    campaign = stamp.campaign
    with one_moment():
        if twin := _imported_from(sheet, campaign) or _exported_as(sheet, campaign):
            return _skipped(twin, sheet)
    long = sheet.length > _LONGEST_UNDER_LOCK
    imported = all_or_nothing(campaign, lambda: _play(stamp, sheet, Reading(document)), long=long)
    if not (long and imported.summary):
        return imported
    stored = _imported_from(sheet, campaign)
    return (
        replace(imported, session=stored) if isinstance(stored, Session) else replace(imported, game=stored)
    )


def _play(stamp: Stamp, sheet: SessionSheet | GameSheet, reading: Reading) -> Imported:
    campaign = stamp.campaign
    # The same sheet may have been sent twice at once.
    if twin := _imported_from(sheet, campaign):
        return _skipped(twin, sheet)
    with reading.at("date"):
        if "date" not in sheet.model_fields_set:
            reading.warn("None is given, so the sheet is dated today.")
        # A day's grace, for a sheet written in a time zone ahead of the server's.
        if sheet.date > timezone.localdate() + datetime.timedelta(days=1):
            reading.warn(f"{sheet.date} has not come yet.")
    reading.warnings += reading.document.warnings
    add_named_cards(stamp, reading)
    known = list(Player.live.filter(campaign=campaign).values_list("id", flat=True))
    session = game = None
    if isinstance(sheet, GameSheet):
        played = play_game(stamp, sheet, reading)
        game = played.row
        summary = f"Imported game {game.number}: {played.verdict.told(played.names)}."
    else:
        ending = SessionImport(stamp, sheet, reading).play()
        session, summary = ending.session, f"Imported{ending.summary.removeprefix('Ended')}."
    new_players = Player.live.filter(campaign=campaign).exclude(pk__in=known).order_by("id")
    added = [*(player.name for player in new_players), *reading.created]
    return Imported(summary + f" New here: {listed(added)}." * bool(added), reading.warnings, session, game)


def session_sheet(session: Session) -> str:
    return write_document(session_tree(session))


def game_sheet(game: GalaxyGame) -> str:
    return write_document(game_tree(load_game(game)))


def _of_its_kind(
    sheet: SessionSheet | GameSheet, campaign: Campaign
) -> QuerySet[Session] | QuerySet[GalaxyGame]:
    return games_of(campaign) if isinstance(sheet, GameSheet) else Session.live.filter(campaign=campaign)


def _imported_from(sheet: SessionSheet | GameSheet, campaign: Campaign) -> Session | GalaxyGame | None:
    return _of_its_kind(sheet, campaign).filter(sheet_digest=sheet.digest()).first()


def _exported_as(sheet: SessionSheet | GameSheet, campaign: Campaign) -> Session | GalaxyGame | None:
    digest = sheet.digest()
    # Every exported sheet has its house rules.
    for played in _of_its_kind(sheet, campaign).filter(date=sheet.date) if sheet.rules else ():
        text = session_sheet(played) if isinstance(played, Session) else game_sheet(played)
        if read_as(type(sheet), read_document(text.encode())).digest() == digest:
            return played
    return None


def _skipped(twin: Session | GalaxyGame, sheet: SessionSheet | GameSheet) -> Imported:
    noun = "session" if isinstance(twin, Session) else "game"
    warning = f"Skipped: this sheet is already here, as {noun} {twin.number}."
    if isinstance(twin, Session) and isinstance(sheet, SessionSheet) and _has_other_words(sheet, twin):
        warning += " Some of its words or stars are not. Add those on the session’s page."
    return Imported(warnings=[warning])


def _has_other_words(sheet: SessionSheet, session: Session) -> bool:
    def counted(one: SessionSheet) -> Counter[str]:
        return Counter(tidy(str(said)) for said in one.words)

    if not sheet.words:
        return False
    here = read_as(SessionSheet, read_document(session_sheet(session).encode()))
    return not counted(sheet) <= counted(here)
