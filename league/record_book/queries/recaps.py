"""A night's story in a few sentences."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from enum import StrEnum

from league.journal.queries.order import GameNight
from league.models import Belt
from league.notes.queries import CallOut
from league.phrases import counted, dollars, ordinal, times
from league.record_book.queries.book import Book, ChallengeLine
from league.record_book.queries.call_outs import call_outs
from league.record_book.queries.careers import Streak, longest_streak
from league.record_book.queries.finishes import Finish, finishes, winners_of, winning_margin
from league.record_book.queries.headlines import (
    BeltMove,
    belt_moves,
    biggest_upset,
    headline,
    notable_streaks_ended,
)
from league.record_book.queries.players import total_of
from league.record_book.queries.prose import (
    Prose,
    beaten_by,
    champion_of,
    loser_of,
    percent,
    say,
    series,
    title_of,
    venue_of,
    winner_of,
)
from league.streaks import NOTABLE_STREAK, streaks_in
from league.table.queries.results import Result, best_rated

# Lesser news only fills a recap up to this many sentences.
_FULL_RECAP = 6
_NARROW_MARGIN = 3


class Topic(StrEnum):
    """What a sentence is about. The value is its label."""

    WINNER = "Winner"
    TITLE = "Title"
    UPSET = "Upset"
    STREAK = "Streak"
    DUCKED = "Ducked"
    DEFENCE = "Defence"
    UNBEATEN = "Unbeaten"
    GOAL = "Goal"
    TOP_MATCH = "Top match"
    PROMO = "Promo"


@dataclass(frozen=True)
class Beat:
    """One sentence of a recap."""

    topic: Topic
    words: Prose

    @property
    def is_promo(self) -> bool:
        return self.topic is Topic.PROMO


@dataclass(frozen=True)
class Recap:
    night: GameNight
    headline: Prose
    beats: list[Beat]
    write_up: str


def recap(book: Book, night: GameNight) -> Recap:
    """The night's big news, then lesser news while there is room."""
    if book.earlier and night.id in book.earlier.night_by_id:
        # Nothing that is played later changes it.
        return recap(book.earlier, night)
    moved = belt_moves(book, night)
    results = book.results_by_night[night.number]
    streaks = notable_streaks_ended(book, night)
    beats = [Beat(Topic.WINNER, verdict(book, night))] if night.ended else []
    for belt, moves in moved.items():
        beats.append(Beat(Topic.TITLE, _belt_story(book, belt, moves)))
    beats += _upset(results)
    beats += _streak_ended(streaks, winning=True)
    beats += _ducks(book.challenges_by_night[night.number])
    lesser = [
        *_defences(book, results, moved),
        *_perfect_night(results),
        *_streak_ended(streaks, winning=False),
        *_goals(book, night),
    ]
    beats += lesser[: max(_FULL_RECAP - len(beats), 0)]
    beats += _top_match(results)
    beats += _promo(book.promos.get(night.number, []), call_outs(book, night.number))
    return Recap(night, headline(book, night), beats, book.write_ups.get(night.number, ""))


def verdict(book: Book, night: GameNight) -> Prose:
    """Who won a night that has ended."""
    table = finishes(book)[night.number]
    winners = winners_of(book, night)
    richest = dollars(table[0].cash or 0)
    if not winners and night.win_by == "goals":
        words = say("No goal was met, so nobody won the night.")
    elif not winners:
        words = say("The piles were not counted at the end, so nobody won the night.")
    elif night.win_by == "goals":
        words = say("{} won the night on goals.", series(winners))
    elif len(winners) > 1:
        pattern = "{} could not be split, and shared the night on {}."
        words = say(pattern, series(winners), richest)
    else:
        margin, run = _margin(table), _run_of_nights(book, table[0])
        words = say("{} won the night with {}{}.{}", winners[0], richest, margin, run)
    return words


def _margin(table: list[Finish]) -> Prose:
    gap = winning_margin(table)
    if gap is None:
        return Prose()
    pattern = ", just {} ahead of {}" if gap <= _NARROW_MARGIN else ", {} clear of {}"
    return say(pattern, dollars(gap), table[1].player)


def _run_of_nights(book: Book, win: Finish) -> str:
    nights = total_of(book, win.player).nights
    attempts = 1 + next(index for index, finish in enumerate(nights) if finish is win)
    newest_first = nights[:attempts][::-1]
    _, in_a_row = next(streaks_in(newest_first, lambda finish: finish.won))
    if len(in_a_row) > 1:
        return f" That makes {len(in_a_row)} in a row."
    won_before = any(finish.won for finish in newest_first[1:])
    if attempts > 1 and not won_before and not book.caught_up:
        return f" It was a first win, at the {ordinal(attempts)} attempt."
    return ""


def _belt_story(book: Book, belt: Belt, moves: list[BeltMove]) -> Prose:
    title = title_of(belt)
    before, reign = moves[-1].before, moves[-1].reign
    if reign.wrestler is None:
        assert before
        why = f": {reign.note.rstrip('.')}" if reign.note else ""
        return say("{} vacated {}{}.", champion_of(before), title, why)
    all_won = all(move.reign.how == "won" for move in moves[1:])
    if len(moves) > 1 and all_won and moves[0].reign.wrestler:
        return _belt_that_kept_moving(title, moves)
    champion = champion_of(reign)
    is_first = reign.number == 1 and not book.caught_up
    if reign.beat is None:
        honour = " as its first champion" if is_first else ""
        return say("{} was awarded {}{}.", champion, title, honour)
    beaten = beaten_by(reign)
    if reign.how != "won":
        aim = "to become the first holder of" if is_first else "to claim"
        return say("{} beat {} {} {}.", champion, beaten, aim, title)
    more = ""
    if reign.own_number and reign.own_number > 1:
        more += f" for the {ordinal(reign.own_number)} time"
    if before and (before.defences or 0) > 1:
        more += f", ending a reign of {before.defences_told}"
    return say("{} beat {} to win {}{}.", champion, beaten, title, more)


def _belt_that_kept_moving(title: Prose, moves: list[BeltMove]) -> Prose:
    reigns = [moves[0].before, *(move.reign for move in moves)]
    champions = [champion_of(reign) for reign in reigns if reign and reign.wrestler]
    first, *middle, last = champions
    if not middle:
        pattern = "{} was crowned, only to lose {} to {} the same night."
        return say(pattern, first, title, last)
    if len(middle) > 2:
        pattern = "{} went home with {}, which changed hands {} times."
        return say(pattern, last, title, len(middle) + 1)
    if len(middle) == 2:
        pattern = "{} ended up with {}, after it passed from {} to {} to {}."
        return say(pattern, last, title, first, *middle)
    if last.id == first.id:
        return say("{} lost {} to {}, and won it straight back.", first, title, middle[0])
    pattern = "{} took {} from {}, only to lose it to {}."
    return say(pattern, middle[0], title, first, last)


def _upset(results: list[Result]) -> Iterator[Beat]:
    if upset := biggest_upset(results):
        words = say(
            "Given a chance of just {}, {} stunned {}{}.",
            percent(upset.winner_odds or 0),
            winner_of(upset),
            loser_of(upset),
            venue_of(upset),
        )
        yield Beat(Topic.UPSET, words)


def _streak_ended(streaks: list[Streak], *, winning: bool) -> Iterator[Beat]:
    streak = longest_streak(streaks, winning=winning)
    if streak is None or streak.ended_by is None:
        return
    winner, loser = winner_of(streak.ended_by), loser_of(streak.ended_by)
    if winning:
        words = say("{} ended {}’s run of {} straight wins.", winner, loser, streak.length)
    else:
        words = say("After {} straight losses, {} beat {}.", streak.length, winner, loser)
    yield Beat(Topic.STREAK, words)


def _ducks(challenges: list[ChallengeLine]) -> Iterator[Beat]:
    by_pair = defaultdict(list)
    for line in challenges:
        if not line.accepted:
            by_pair[line.challenged.id, line.challenger.id].append(line)
    told = []
    for between_them in by_pair.values():
        first = between_them[0]
        if len(between_them) == 1:
            what = say("{}’s {} challenge", first.challenger, dollars(first.offer))
        else:
            what = say("{} {}", first.challenger, times(len(between_them)))
        told.append(say("{} ducked {}", first.challenged, what))
    if told:
        yield Beat(Topic.DUCKED, say("{}.", series(told)))


def _defences(book: Book, results: list[Result], moved: Container[Belt]) -> Iterator[Beat]:
    """Of the belts that did not change hands."""
    defended = defaultdict(list)
    for result in results:
        for belt in book.belts_defended.get(result.place, ()):
            if belt not in moved:
                defended[belt].append(result)
    for belt, wins in defended.items():
        champion = winner_of(wins[-1])
        beaten = {win.loser_id: loser_of(win) for win in wins}.values()
        words = say("{} kept {}, turning back {}.", champion, title_of(belt), series(beaten))
        yield Beat(Topic.DEFENCE, words)


def _perfect_night(results: list[Result]) -> Iterator[Beat]:
    decided = [result for result in results if result.winner]
    beaten = {result.loser_id for result in decided}
    unbeaten = [winner_of(result) for result in decided if result.winner_id not in beaten]
    for wrestler, wins in Counter(unbeaten).most_common(1):
        if wins >= NOTABLE_STREAK:
            matches = counted(wins, "match", "matches")
            yield Beat(Topic.UNBEATEN, say("{} won {} and lost none.", wrestler, matches))


def _goals(book: Book, night: GameNight) -> Iterator[Beat]:
    for finish in finishes(book)[night.number]:
        if finish.goal_met and finish.goal:
            goal = finish.goal.rstrip(".")
            words = say("{} made good on a promise: “{}”.", finish.player, goal)
            yield Beat(Topic.GOAL, words)


def _top_match(results: list[Result]) -> Iterator[Beat]:
    if best := best_rated(results):
        outcome = "{} beat {}" if best.winner else "{} and {} fought to a no contest"
        words = say(
            "{}{} in the match of the night, rated {}.{}",
            say(outcome, winner_of(best), loser_of(best)),
            venue_of(best),
            counted(best.stars or 0, "star"),
            say(" “{}”", best.note) if best.note else "",
        )
        yield Beat(Topic.TOP_MATCH, words)


def _promo(promos: list[ChallengeLine], called: list[CallOut]) -> Iterator[Beat]:
    """The one with the most money behind it, and of those the last. A call-out has none."""
    by_weight = sorted(promos, key=lambda line: (line.offer, line.position))
    lines: list[CallOut | ChallengeLine] = [*called, *by_weight]
    if lines:
        line = lines[-1]
        words = say("{} to {}: “{}”", line.challenger, line.challenged, line.promo)
        yield Beat(Topic.PROMO, words)
