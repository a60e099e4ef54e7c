"""A logged night as a score sheet, which is how it is played."""

from collections.abc import Callable, Iterator
from typing import Any

from league.models import Session
from league.phrases import listed
from league.refusal import Refusal
from league.score_sheets.document import Document, NamedCard, given, read_document
from league.score_sheets.files import session_sheet
from league.spreadsheets.match_logs.reader import LoggedNight, players_of
from league.spreadsheets.match_logs.recorded import Recogniser
from league.spreadsheets.match_logs.rows import NAMED, LoggedMatch
from league.yaml_text import Path

# What a name stands for in a deck, given by its slug. Two names for one player give the same.
Identify = Callable[[str, str], object]


def score_sheet(night: LoggedNight, identify: Identify) -> Document:
    players: dict[object, str] = {}
    for name in players_of(night):
        players.setdefault(identify("players", name), name)
    _check_seats(night, players, identify)
    seated = dict(list(players.items())[: Session.MOST_PLAYERS])
    tree = {
        "date": night.date.isoformat(),
        "players": list(seated.values()),
        # Without purses nobody knows who won the night, which is not the same as a tie at $0.
        "results_only": not night.has_purses,
        # A log gives what was paid, and says nothing of the cards.
        "effects": False,
        "rounds": [],
    }
    return _with_matches(tree, night, seated, identify)


def added_to(session: Session, night: LoggedNight, records: Recogniser) -> Document:
    """The session's own sheet, with all that it has, and these matches at the ends of their rounds."""
    tree = {"rounds": []} | read_document(session_sheet(session).encode("utf-8-sig")).tree
    # What came before the first session is here already.
    tree.pop("before", None)
    if night.has_purses:
        tree["results_only"] = False
    return _with_matches(tree, night, dict(records.seated(session)), records.identify)


def _with_matches(
    tree: dict[str, Any], night: LoggedNight, seated: dict[object, str], identify: Identify
) -> Document:
    rounds = tree["rounds"] = [list(steps) for steps in tree["rounds"]]
    rounds += [[] for _ in range(len(rounds), night.matches[-1].round or 1)]
    first = f"Row {min(match.row for match in night.matches)}"
    document = Document(tree, places={(key,): first for key in tree})
    for count, match in enumerate(night.matches):
        index = (match.round or 1) - 1
        for step in (*_changes_of_seat(night.matches[count:], seated, identify), {"match": _step(match)}):
            path: Path = ("rounds", index, len(rounds[index]))
            document.places[path] = document.places[path[:2]] = f"Row {match.row}"
            rounds[index].append(step)
        for slug in NAMED:
            document.cards.extend(NamedCard(path, name, (slug,)) for _, name in match.names(slug))
    return document


def _check_seats(night: LoggedNight, players: dict[object, str], identify: Identify) -> None:
    if len(players) < Session.FEWEST_PLAYERS:
        alone = f"{listed(players.values())} is the only player on {night}"
        raise Refusal(f"Row {night.matches[0].row}: {alone}, and a night needs two.")
    if len(players) > Session.MOST_PLAYERS and not night.label:
        sixth = list(players)[Session.MOST_PLAYERS]
        row = next(match.row for match in night.matches if sixth in _managers(match, identify))
        raise Refusal(
            f"Row {row}: {night} has {len(players)} players ({listed(players.values())}), and a table seats five. "
            "Check the spellings, or number that day’s tables in a column headed night."
        )


def _managers(match: LoggedMatch, identify: Identify) -> dict[object, str]:
    return {identify("players", name): name for name in (match.winner_player, match.loser_player)}


def _changes_of_seat(
    to_come: list[LoggedMatch], seated: dict[object, str], identify: Identify
) -> Iterator[dict[str, Any]]:
    """At a full table, a newcomer takes the seat of whoever is not needed again for longest."""
    for player, name in _managers(to_come[0], identify).items():
        if player not in seated:
            needed = [one for match in to_come for one in _managers(match, identify)]
            if len(seated) >= Session.MOST_PLAYERS:
                yield {"leave": seated.pop(max(seated, key=[*needed, *seated].index))}
            seated[player] = name
            yield {"join": name}


def _step(match: LoggedMatch) -> dict[str, Any]:
    def figure(number: int | None) -> str:
        return "" if number is None else str(number)

    return given(
        event=match.event,
        red=given(wrestler=match.winner, player=match.winner_player, paid=figure(match.winner_purse)),
        blue=given(wrestler=match.loser, player=match.loser_player, paid=figure(match.loser_purse)),
        winner=None if match.no_contest else match.winner,
        no_contest=match.no_contest or None,
        dice=figure(match.dice),
        wins=[] if match.no_contest else list(match.titles or ()),
        other_belts_stay=match.titles is not None or None,
        note=match.notes,
    )
