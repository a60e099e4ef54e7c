"""Playing a log's new nights as score sheets, all as one line of the journal."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from league.cards.queries.decks import DECKS
from league.journal.actions.entries import Stamp, check_stamp
from league.journal.actions.long_work import all_or_nothing, discarded
from league.models import Entry, Session
from league.phrases import counted, listed
from league.refusal import Refusal
from league.score_sheets.actions import gather_import
from league.score_sheets.document import Document, NamedCard, given
from league.score_sheets.files import play_session, replay_session
from league.score_sheets.parts import read_as
from league.score_sheets.reading import Reading
from league.score_sheets.same_night import changes_in_words, warnings_in_words
from league.score_sheets.session_shape import SessionSheet
from league.spreadsheets.match_logs.reader import (
    LoggedMatch,
    LoggedNight,
    doubts_about,
    players_of,
    read_nights,
)
from league.spreadsheets.match_logs.recorded import Recogniser
from league.spreadsheets.newcomers import NO_ROWS, Outcome
from league.spreadsheets.sheet import Sheet
from league.yaml_text import Path

# What a name stands for in a deck, given by its slug. Two names for one player give the same.
Identify = Callable[[str, str], object]


def import_log(stamp: Stamp, sheet: Sheet, *, dry_run: bool = False, replace: bool = False) -> Outcome:
    """With `replace`, a night that differs from the one recorded takes its place instead of being skipped."""
    campaign = stamp.campaign

    def work() -> Outcome:
        return _bring_in(stamp, sheet, replace)

    if dry_run:
        with discarded(campaign):
            outcome = work()
        outcome.entry, outcome.summary = None, outcome.tell(dry_run=True)
        return outcome
    outcome = all_or_nothing(campaign, work, long=True)
    if outcome.entry:
        outcome.entry = Entry.objects.get(campaign=campaign, token=stamp.token)
    return outcome


def _bring_in(stamp: Stamp, sheet: Sheet, replacing: bool) -> Outcome:
    check_stamp(stamp)
    campaign, since = stamp.campaign, stamp.campaign.revision
    outcome = Outcome("Nothing was changed", warnings=list(sheet.warnings))
    if not (nights := read_nights(campaign, sheet, outcome.warnings)):
        return Outcome(NO_ROWS, warnings=outcome.warnings)
    records = Recogniser(campaign)
    documents = [_score_sheet(night, records.identify) for night in nights]
    sheets = [read_as(SessionSheet, document) for document in documents]
    found = records.find(nights, [one.digest() for one in sheets], replacing=replacing)
    if same := [(nights[index], here.session) for index, here in sorted(found.items()) if here.same]:
        outcome.warnings.append(_already_here(same))
    added: list[LoggedNight] = []
    replaced: list[LoggedNight] = []
    remarks: list[str] = []
    for index, night in enumerate(nights):
        reading = Reading(documents[index])
        if (here := found.get(index)) is None:
            session = play_session(stamp.again(), sheets[index], reading).session
            outcome.lines.append(f"{session}, {_described(night)}")
            added.append(night)
            if twin := records.under_another_date(night, found.values()):
                outcome.warnings.append(_counts_twice(night, twin))
        elif here.same:
            continue
        elif replacing and here.session.ended:
            done = replay_session(stamp.again(), sheets[index], reading, here.session, "keep").replaced
            assert done
            outcome.lines += [f"{here.session} is replaced, {_described(night)}", *changes_in_words(done)]
            outcome.warnings += [f"{here.session}: {warning}" for warning in warnings_in_words(done)]
            replaced.append(night)
        else:
            outcome.warnings.append(_differs(night, here.session))
            outcome.replaceable += here.session.ended
        remarks += reading.warnings
    remarks += [doubt for night in (*added, *replaced) for doubt in doubts_about(night)]
    outcome.warnings += _said_once(remarks)
    if added or replaced:
        outcome.imported = _amount(added, replaced)
        outcome.summary = outcome.tell(dry_run=False)
        outcome.new_names = _new_names(stamp, since)
        outcome.entry = gather_import(stamp, since=since, summary=outcome.summary)
    return outcome


def _score_sheet(night: LoggedNight, identify: Identify) -> Document:
    players: dict[object, str] = {}
    for name in players_of(night):
        players.setdefault(identify("players", name), name)
    _check_seats(night, players, identify)
    seated = dict(list(players.items())[: Session.MOST_PLAYERS])
    rounds: list[list[dict[str, Any]]] = [[] for _ in range(night.matches[-1].round or 1)]
    tree = {
        "date": night.date.isoformat(),
        "players": list(seated.values()),
        # Without purses nobody knows who won the night, which is not the same as a tie at $0.
        "results_only": not night.has_purses,
        "rounds": rounds,
    }
    first = f"Row {min(match.row for match in night.matches)}"
    document = Document(tree, places={(key,): first for key in tree})
    for count, match in enumerate(night.matches):
        index = (match.round or 1) - 1
        for step in (*_changes_of_seat(night.matches[count:], seated, identify), {"match": _step(match)}):
            path: Path = ("rounds", index, len(rounds[index]))
            document.places[path] = document.places[path[:2]] = f"Row {match.row}"
            rounds[index].append(step)
        document.cards.extend(NamedCard(path, name, (slug,)) for slug, name in _names(match))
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


def _names(match: LoggedMatch) -> Iterator[tuple[str, str]]:
    yield from (("players", match.winner_player), ("players", match.loser_player))
    yield from (("wrestlers", match.winner), ("wrestlers", match.loser))
    yield from (("belts", title) for title in match.titles or ())
    if match.event:
        yield "events", match.event


def _described(night: LoggedNight) -> str:
    return f"{night}: {counted(len(night.matches), 'match', 'matches')} between {listed(players_of(night))}"


def _amount(added: list[LoggedNight], replaced: list[LoggedNight]) -> str:
    matches = counted(sum(len(night.matches) for night in (*added, *replaced)), "match", "matches")
    instead = f", {len(replaced)} in place of {'one' if len(replaced) == 1 else 'those'} recorded"
    return f"{matches} on {counted(len(added) + len(replaced), 'night')}{instead * bool(replaced)}"


def _already_here(same: list[tuple[LoggedNight, Session]]) -> str:
    if len(same) > 3:
        return f"Skipped {len(same)} nights that are already here, from {same[0][0]} to {same[-1][0]}."
    nights = listed(f"{night} (session {session.number})" for night, session in same)
    return f"Skipped, as already here: {nights}."


def _differs(night: LoggedNight, session: Session) -> str:
    advice = "If the log is right, replace it." if session.ended else "It is still being played."
    here = f"it is already here as session {session.number}, which differs from the log"
    return f"Row {night.matches[0].row}: Skipped {night}: {here}. {advice}"


def _counts_twice(night: LoggedNight, twin: Session) -> str:
    return (
        f"Row {night.matches[0].row}: {night} has the same matches as session {twin.number}, of {twin.date}, and "
        "both count. If they are one night, void the wrong copy under its Corrections."
    )


def _said_once(warnings: list[str]) -> list[str]:
    """What is true of one night, such as that it has a fourth round, is often true of them all."""
    places = defaultdict(list)
    for warning in warnings:
        place, _, remark = warning.partition(": ")
        places[remark].append(place)
    return [f"{at[0]}{f' and {len(at) - 1} more' * (len(at) > 1)}: {remark}" for remark, at in places.items()]


def _new_names(stamp: Stamp, since: int) -> dict[str, list[str]]:
    names = {}
    for slug in ("players", "wrestlers", "events", "belts"):
        rows: Any = DECKS[slug].rows(stamp.campaign).filter(entry__revision__gt=since)
        if new := list(rows.values_list("name", flat=True)):
            names[slug] = new
    return names
