"""Score sheets in and out, for both games."""

from dataclasses import dataclass, field, replace

from django.db.models import Q

from league.cards.queries.decks import near_duplicates
from league.corrections.actions.nights import replace_night
from league.corrections.past import Change, changing_the_past
from league.corrections.queries.account import Account
from league.galaxy.queries import load_game
from league.journal.actions.entries import Stamp
from league.journal.actions.long_work import all_or_nothing
from league.journal.queries.order import is_still_to_come
from league.journal.queries.schema import one_moment
from league.models import Belt, GalaxyGame, PastReign, Player, Session
from league.phrases import full_date, listed
from league.refusal import Refusal
from league.score_sheets.actions import gather_import
from league.score_sheets.document import Document, read_document
from league.score_sheets.galaxy import GameSheet, game_tree, play_game
from league.score_sheets.night_sheet.shape import is_night, read_night
from league.score_sheets.night_sheet.translation import Translation
from league.score_sheets.parts import read_as
from league.score_sheets.reader.session import SessionImport
from league.score_sheets.reading import Listener, Reading, add_named_cards
from league.score_sheets.same_night import (
    Played,
    Replacing,
    SameNight,
    Sheet,
    alike_in_words,
    exported_as,
    has_other_notes,
    imported_from,
    night_to_replace,
    same_nights,
)
from league.score_sheets.session_shape import SessionSheet
from league.score_sheets.writer.session import session_tree
from league.yaml_text import write_document

# In steps. A five-player night has about 60.
_LONGEST_UNDER_LOCK = 100

_VOID_ONE = "If one night is in twice, void the wrong copy under its Corrections."
_BOTH_COUNT = f"This counts as another night. {_VOID_ONE}"


@dataclass(frozen=True)
class Imported:
    """A sheet that was skipped has no summary, and a warning that says why."""

    # What follows “Imported” or “Replaced”.
    what: str = ""
    warnings: list[str] = field(default_factory=list)
    session: Session | None = None
    game: GalaxyGame | None = None
    replaced: bool = False
    # What differs, for a night that took another's place or came before later ones.
    account: Account | None = None
    # It was added beside a night with its date and players, or skipped with notes that the night lacks.
    could_replace: bool = False

    @property
    def summary(self) -> str:
        return self.tell(dry_run=False) if self.what else ""

    def tell(self, *, dry_run: bool) -> str:
        """What the import did, or in a dry run would do."""
        if not self.what:
            return "Nothing was changed."
        if self.replaced:
            verb = "Would replace" if dry_run else "Replaced"
        else:
            verb = "Would import" if dry_run else "Imported"
        return f"{verb} {self.what}"


def import_sheet(
    stamp: Stamp, data: bytes, *, replacing: Replacing | None = None, ask: bool = False
) -> Imported:
    """Stores the whole sheet, or raises a Refusal that names the place in it and stores nothing.

    One with the date and players of another night is added with a warning. With `ask`, it raises SameNight.
    """
    document = read_document(data)
    if is_night(document.tree):
        document = Translation(read_night(document.tree), effects=stamp.campaign.effects).score_sheet()
    return import_document(stamp, document, replacing=replacing, ask=ask)


def import_document(
    stamp: Stamp,
    document: Document,
    *,
    replacing: Replacing | None = None,
    ask: bool = False,
    listener: Listener | None = None,
) -> Imported:
    """As `import_sheet`, for one that has been read already or made from something else."""
    if not isinstance(document.tree, dict):
        raise Refusal("This is not a score sheet, which begins with lines such as “date:” and “players:”.")
    keys = {key.casefold(): str(value).casefold() for key, value in document.tree.items()}
    is_galaxy = keys.get("game") == "galaxy" or "bouts" in keys
    sheet = read_as(GameSheet, document) if is_galaxy else read_as(SessionSheet, document)
    if replacing and replacing.number is not None and is_galaxy:
        raise Refusal(f"This sheet is of a card game, so it cannot replace session {replacing.number}.")
    campaign, digest = stamp.campaign, sheet.digest()
    with one_moment():
        twin = imported_from(sheet, digest, campaign) or exported_as(sheet, campaign)
        if skipped := _skipped(twin, sheet, replacing):
            return skipped
    long = sheet.length > _LONGEST_UNDER_LOCK or replacing is not None
    imported = all_or_nothing(
        campaign, lambda: _play(stamp, sheet, digest, Reading(document, listener), replacing, ask), long=long
    )
    if not imported.what:
        return imported
    # It may have run on a copy, whose rows may have had other ids.
    stored = imported_from(sheet, digest, campaign)
    if isinstance(stored, Session):
        return replace(imported, session=stored)
    return replace(imported, game=stored)


def _play(
    stamp: Stamp, sheet: Sheet, digest: str, reading: Reading, replacing: Replacing | None, ask: bool
) -> Imported:
    campaign = stamp.campaign
    # The same sheet may have been sent twice at once.
    if skipped := _skipped(imported_from(sheet, digest, campaign), sheet, replacing):
        return skipped
    since = campaign.revision
    _warn_of_its_date(sheet, reading)
    reading.warnings += reading.document.warnings
    if isinstance(sheet, GameSheet):
        played = play_game(stamp, sheet, reading)
        what = f"game {played.row.number}: {played.verdict.told(played.names)}."
        imported = Imported(what, reading.warnings, game=played.row)
    else:
        imported = _add_or_replace_night(stamp, sheet, reading, replacing, ask)
    new = Q(campaign=campaign, entry__revision__gt=since)
    reading.warnings += near_duplicates(campaign, Belt.live.filter(new))
    newcomers = [player.name for player in Player.live.filter(new).order_by("id")]
    if added := newcomers + reading.created:
        return replace(imported, what=f"{imported.what} New here: {listed(added)}.")
    return imported


def _add_or_replace_night(
    stamp: Stamp, sheet: SessionSheet, reading: Reading, replacing: Replacing | None, ask: bool
) -> Imported:
    alike = same_nights(stamp.campaign, sheet)
    if replacing and (old := night_to_replace(alike, replacing)):
        with changing_the_past(stamp) as change:
            imported = replay_session(stamp, sheet, reading, old, change)
            if replacing.must_be_seen:
                change.must_be_seen = True
            if stamp.previewed is not None:
                # A terminal prints them as warnings instead.
                change.notes += reading.warnings
        return replace(imported, account=change.account)
    if alike and ask:
        raise SameNight(alike, sheet)
    imported = _add_night(stamp, sheet, reading)
    if alike:
        reading.warnings.insert(0, f"{alike_in_words(alike)} {_BOTH_COUNT}")
    elif replacing:
        reading.warnings.insert(0, "No night has this date and these players, so it is a new one.")
    return replace(imported, could_replace=bool(alike))


def _add_night(stamp: Stamp, sheet: SessionSheet, reading: Reading) -> Imported:
    """One that comes before a recorded night or reign changes the past, and is one line of the journal."""
    nights = Session.live.filter(campaign=stamp.campaign)
    # Its steps from before the first session come before every night.
    later = nights if sheet.before else nights.filter(date__gt=sheet.date)
    imported_reigns = PastReign.live.filter(
        campaign=stamp.campaign, date__gte=sheet.date, from_catch_up=False
    )
    if not (later.exists() or imported_reigns.exists()):
        return play_session(stamp, sheet, reading)
    since = stamp.campaign.revision
    with changing_the_past(stamp) as change:
        imported = play_session(stamp, sheet, reading)
        summary = f"Added {str(imported.session).lower()}, of {full_date(sheet.date)}"
        change.entry = gather_import(stamp.again(), since=since, summary=summary, night=imported.session)
    return replace(imported, account=change.account)


def _warn_of_its_date(sheet: Sheet, reading: Reading) -> None:
    with reading.at("date"):
        if "date" not in sheet.model_fields_set:
            reading.warn("None is given, so the sheet is dated today.")
        if is_still_to_come(sheet.date):
            reading.warn(f"{sheet.date} has not come yet.")


def _skipped(twin: Played | None, sheet: Sheet, replacing: Replacing | None) -> Imported | None:
    if twin is None:
        return None
    alike = same_nights(twin.campaign, sheet) if isinstance(sheet, SessionSheet) else []
    other_notes = has_other_notes(sheet, twin)
    # A night whose date or players have been changed since is no longer the one that this sheet would replace.
    replaceable = other_notes and twin in alike
    if replacing and replaceable:
        return None
    noun = "session" if isinstance(twin, Session) else "game"
    warning = f"Skipped: this sheet is already here, as {noun} {twin.number}."
    if other_notes:
        warning += " Some of its words or stars are not. Add those on the session’s page"
        warning += ", or replace the night with this sheet under its Corrections." if replaceable else "."
    if replacing and (others := [night for night in alike if night != twin]):
        warning += f" {alike_in_words(others)} {_VOID_ONE}"
    return Imported(warnings=[warning], could_replace=replaceable)


def play_session(
    stamp: Stamp, sheet: SessionSheet, reading: Reading, emptied: Session | None = None
) -> Imported:
    """Plays the sheet as a new night, or into an emptied one. Call it under the campaign's lock."""
    add_named_cards(stamp, reading)
    night = SessionImport(stamp, sheet, reading, emptied)
    outcome = night.play()
    return Imported(f"session {night.session.number}: {outcome}.", reading.warnings, night.session)


def replay_session(
    stamp: Stamp, sheet: SessionSheet, reading: Reading, old: Session, change: Change
) -> Imported:
    """Plays the sheet in place of the old night, as part of that change to the past."""
    played: list[Imported] = []
    change.alters(old)
    change.entry, notes = replace_night(
        stamp,
        session=old,
        play=lambda emptied: played.append(play_session(stamp.again(), sheet, reading, emptied)),
        keep_afterwards=not sheet.after,
    )
    change.notes += notes
    return replace(played[0], replaced=True)


def session_sheet(session: Session) -> str:
    """The night as YAML, which imports as the same night."""
    return write_document(session_tree(session))


def game_sheet(game: GalaxyGame) -> str:
    """The card game as YAML, which imports as the same game."""
    return write_document(game_tree(load_game(game)))
