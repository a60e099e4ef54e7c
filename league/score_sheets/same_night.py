"""Knowing a sheet that is in the records already, a corrected copy of one, or a second night of that date."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from django.db.models import CharField, QuerySet

from league.cards.queries.decks import PLAYERS
from league.corrections.queries.nights import players_by_night
from league.galaxy.queries import games_of, load_game
from league.models import Campaign, GalaxyGame, Match, Session
from league.names import name_key, tidy
from league.phrases import listed
from league.prepared import Blank, Prepared
from league.refusal import Refusal
from league.score_sheets.document import read_document
from league.score_sheets.galaxy import GameSheet, game_tree
from league.score_sheets.parts import read_as
from league.score_sheets.session_shape import SessionSheet
from league.score_sheets.writer.session import session_tree
from league.yaml_text import write_document

Sheet = SessionSheet | GameSheet
Played = Session | GalaxyGame

_TOO_MANY_FOR_CHANCE = 3
_BY_DIGEST = Prepared(
    lambda: Session.live.filter(campaign=Blank("campaign"), sheet_digest=Blank("digest", CharField()))
)


@dataclass(frozen=True)
class Replacing:
    """The wish to put a sheet in place of the night with its date and players."""

    # Needed only where there are several.
    number: int | None = None
    # It is to be previewed even if it changes nothing later.
    must_be_seen: bool = False


class SameNight(Refusal):
    """The person is to say whether the sheet replaces one of these, or is another night."""

    def __init__(self, nights: list[Session], sheet: SessionSheet) -> None:
        super().__init__(alike_in_words(nights))
        self.nights = nights
        self.seems_a_copy = any(_has_the_matches_of(sheet, night) for night in nights)


def _has_the_matches_of(sheet: SessionSheet, night: Session) -> bool:
    """Whether the same wrestlers meet in the same order, more often than on another night."""
    matches = [step.match for step in sheet.steps_at_the_table if step.match]
    written = [(match.red.wrestler, match.blue.wrestler) for match in matches]
    recorded = Match.live.filter(session=night).order_by("position").values_list("red_name", "blue_name")
    ours, theirs = ([frozenset(map(name_key, pair)) for pair in pairs] for pairs in (written, recorded))
    shared = sum(block.size for block in SequenceMatcher(None, ours, theirs).get_matching_blocks())
    return shared >= _TOO_MANY_FOR_CHANCE and shared * 2 > len(ours)


def imported_from(sheet: Sheet, digest: str, campaign: Campaign) -> Played | None:
    """The night or the game that was made from this very sheet, whose digest that is."""
    if isinstance(sheet, GameSheet):
        return games_of(campaign).filter(sheet_digest=digest).first()
    return next(iter(_BY_DIGEST.objects(campaign=campaign.pk, digest=digest)), None)


def exported_as(sheet: Sheet, campaign: Campaign) -> Played | None:
    """The night or the game whose own sheet this is."""
    # Every exported sheet has its house rules.
    that_day = _of_its_kind(sheet, campaign).filter(date=sheet.date) if sheet.rules else ()
    return next((played for played in that_day if _own_sheet(played).digest() == sheet.digest()), None)


def has_other_notes(sheet: Sheet, played: Played) -> bool:
    """Whether the sheet has notes that the records lack. A digest leaves notes out."""
    notes = _placed_notes(sheet)
    return bool(notes) and not notes <= _placed_notes(_own_sheet(played))


def _placed_notes(sheet: Sheet) -> set[tuple[str, int, str]]:
    if not isinstance(sheet, SessionSheet):
        return set()
    placed = set()
    for kind, notes in sheet.notes.items():
        for index, note in enumerate(notes):
            if note:
                placed.add((kind, index, tidy(str(note))))
    return placed


def _of_its_kind(sheet: Sheet, campaign: Campaign) -> QuerySet[Session] | QuerySet[GalaxyGame]:
    return games_of(campaign) if isinstance(sheet, GameSheet) else Session.live.filter(campaign=campaign)


def _own_sheet(played: Played) -> Sheet:
    tree = session_tree(played) if isinstance(played, Session) else game_tree(load_game(played))
    document = read_document(write_document(tree).encode("utf-8-sig"))
    return read_as(SessionSheet, document) if isinstance(played, Session) else read_as(GameSheet, document)


def same_nights(campaign: Campaign, sheet: SessionSheet) -> list[Session]:
    """Those with the sheet's date and players."""
    if not (that_day := players_by_night(campaign, sheet.date)):
        return []
    players = _player_ids(campaign, sheet)
    return [night for night, seated in that_day.items() if seated == players]


def _player_ids(campaign: Campaign, sheet: SessionSheet) -> set[int | str]:
    """Of all who sit down. One who is new is given by name."""
    late = [step.join.player for step in sheet.steps_at_the_table if step.join]
    ids: set[int | str] = set()
    for name in (*sheet.players, *late):
        player = PLAYERS.find(campaign, name)
        ids.add(player.pk if player else name_key(name))
    return ids


def night_to_replace(nights: list[Session], wish: Replacing) -> Session | None:
    """Of the nights with the sheet's date and players, the one that is meant."""
    if wish.number is None:
        if len(nights) > 1:
            raise Refusal(f"{alike_in_words(nights)} Say which to replace.", flag="--session")
        return next(iter(nights), None)
    if chosen := next((night for night in nights if night.number == wish.number), None):
        return chosen
    others = f" {alike_in_words(nights)}" if nights else ""
    raise Refusal(f"This sheet does not have the date and players of session {wish.number}.{others}")


def alike_in_words(nights: list[Session]) -> str:
    """Says that these nights have a sheet's date and players."""
    numbers = listed(str(night.number) for night in nights)
    which = f"Sessions {numbers} have" if nights[1:] else f"Session {numbers} has"
    return f"{which} the same date and players."
