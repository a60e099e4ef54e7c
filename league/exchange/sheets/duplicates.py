"""Knowing a sheet that is in the records already."""

from django.db.models import QuerySet

from league.exchange.sheets.document import read_document, write_document
from league.exchange.sheets.galaxy import GameSheet, game_tree
from league.exchange.sheets.parts import read_as
from league.exchange.sheets.session_out import session_tree
from league.exchange.sheets.session_shape import SessionSheet
from league.models import Campaign, GalaxyGame, Session
from league.names import tidy
from league.records.play.galaxy import games_of, load_game

Sheet = SessionSheet | GameSheet
Played = Session | GalaxyGame


def imported_from(sheet: Sheet, campaign: Campaign) -> Played | None:
    return _of_its_kind(sheet, campaign).filter(sheet_digest=sheet.digest()).first()


def exported_as(sheet: Sheet, campaign: Campaign) -> Played | None:
    digest = sheet.digest()
    # Every exported sheet has its house rules.
    that_day = _of_its_kind(sheet, campaign).filter(date=sheet.date) if sheet.rules else ()
    return next((played for played in that_day if _own_sheet(played).digest() == digest), None)


def has_other_words(sheet: Sheet, played: Played) -> bool:
    """A digest leaves out the group's words."""

    def placed(one: Sheet) -> set[tuple[str, int, str]]:
        words = one.words if isinstance(one, SessionSheet) else {}
        return {(kind, at, tidy(str(said))) for kind in words for at, said in enumerate(words[kind]) if said}

    return bool(placed(sheet)) and not placed(sheet) <= placed(_own_sheet(played))


def _of_its_kind(sheet: Sheet, campaign: Campaign) -> QuerySet[Session] | QuerySet[GalaxyGame]:
    return games_of(campaign) if isinstance(sheet, GameSheet) else Session.live.filter(campaign=campaign)


def _own_sheet(played: Played) -> Sheet:
    tree = session_tree(played) if isinstance(played, Session) else game_tree(load_game(played))
    document = read_document(write_document(tree).encode("utf-8-sig"))
    return read_as(SessionSheet, document) if isinstance(played, Session) else read_as(GameSheet, document)
