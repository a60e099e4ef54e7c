"""A night's story in a few sentences."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile

from league.journal.queries.order import GameNight
from league.models import Belt
from league.phrases import counted, dollars, ordinal
from league.record_book.queries.book import Book, ChallengeLine, chapter
from league.record_book.queries.careers import Streak, streaks_ended
from league.record_book.queries.players import Finish, campaign_standings, finishes, winning_margin
from league.record_book.queries.prose import (
    Mention,
    Prose,
    loser_of,
    percent,
    say,
    series,
    title_of,
    venue_of,
    winner_of,
)
from league.table.queries.results import Result, best_rated
from league.titles.queries.lineage import Reign

_NOTABLE_STREAK = 3
# Lesser news only fills a recap up to this many sentences.
_FULL_RECAP = 6
TOP_MATCH, PROMO = "Top match", "Promo"


@dataclass(frozen=True)
class Beat:
    topic: str
    words: Prose


@dataclass(frozen=True)
class Recap:
    night: GameNight
    headline: Prose
    beats: list[Beat]
    write_up: str = ""


@dataclass(frozen=True)
class _Handover:
    before: Reign | None
    reign: Reign


@dataclass
class _News:
    belts: dict[Belt, list[_Handover]] = field(default_factory=dict)
    ducks: list[ChallengeLine] = field(default_factory=list)


@chapter
def _news(book: Book) -> dict[int, _News]:
    news = {night.number: _News() for night in book.nights}
    for lineage in book.lineages:
        for before, reign in zip([None, *lineage.reigns], lineage.reigns, strict=False):
            if reign.session_number is not None and reign.round_number is not None:
                news[reign.session_number].belts.setdefault(lineage.belt, []).append(_Handover(before, reign))
    for challenge in book.challenges:
        if not challenge.accepted:
            news[challenge.session_number].ducks.append(challenge)
    return news


def _notable_streaks(book: Book, night: GameNight) -> list[tuple[Streak, Result]]:
    """Those that ended on the night, each with the match that ended it."""
    ended = (
        (s, result) for result in book.results_by_night[night.number] for s in streaks_ended(book, result)
    )
    return [pair for pair in ended if pair[0].length >= _NOTABLE_STREAK]


def recap(book: Book, night: GameNight) -> Recap:
    news, results = _news(book)[night.number], book.results_by_night[night.number]
    streaks = _notable_streaks(book, night)
    beats = [
        *_verdict(book, night),
        *(Beat("Title", _belt_story(book, belt, moves)) for belt, moves in news.belts.items()),
        *_upset(results),
        *_streak_ended(streaks, winning=True),
        *_ducks(news.ducks),
    ]
    lesser = (
        *_defences(book, results, news),
        *_perfect_night(results),
        *_streak_ended(streaks, winning=False),
        *_goal(book, night),
    )
    beats += islice(lesser, max(_FULL_RECAP - len(beats), 0))
    beats += [*_top_match(results), *_promo(book.promos.get(night.number, []))]
    return Recap(night, headline(book, night), beats, book.write_ups.get(night.number, ""))


def headline(book: Book, night: GameNight) -> Prose:
    return max(_headlines(book, night), key=lambda weighed: weighed[0])[1]


def _headlines(book: Book, night: GameNight) -> Iterator[tuple[float, Prose]]:
    """Each with its weight as news. Of equals the first wins, so the senior belt does."""
    news = _news(book)[night.number]
    for belt, moves in news.belts.items():
        reign, before = moves[-1].reign, moves[-1].before
        if reign.wrestler is None:
            yield 3, say("No champion for {}", title_of(belt))
        elif reign.own_number == 1:
            yield 7, say("{} takes {}", _champion(reign), title_of(belt))
        elif reign.how == "won" and before and (before.defences or 0) >= _NOTABLE_STREAK:
            yield 6, say("{} dethrones {}", _champion(reign), _champion(before))
        else:
            yield 4, say("{} regains {}", _champion(reign), title_of(belt))
    if upset := _biggest_upset(book.results_by_night[night.number]):
        yield 6.5 - 12 * (upset.winner_odds or 0), say("{} stuns {}", winner_of(upset), loser_of(upset))
    for streak, _ in _notable_streaks(book, night):
        if streak.winning:
            yield streak.length - 0.5, say("{}’s streak ends at {}", streak.wrestler, streak.length)
    if winners := [finish.player for finish in finishes(book)[night.number] if finish.won]:
        yield 1, say("{} {} the night", series(winners), "takes" if len(winners) == 1 else "share")
    yield 0, say("A night without a winner" if night.ended else "The night is young")


def _verdict(book: Book, night: GameNight) -> Iterator[Beat]:
    table = finishes(book)[night.number]
    winners = [finish for finish in table if finish.won]
    names = series(finish.player for finish in winners) if winners else None
    if not night.ended:
        return
    richest = dollars(table[0].cash or 0)
    if not winners:
        why = "No goal was met" if night.win_by == "goals" else "The piles were not counted at the end"
        words = say("{}, so nobody won the night.", why)
    elif night.win_by == "goals":
        words = say("{} won the night on goals.", names)
    elif len(winners) > 1:
        words = say("{} could not be split, and shared the night on {}.", names, richest)
    else:
        words = say("{} won the night with {}{}.{}", names, richest, _margin(table), _run(book, table[0]))
    yield Beat("Winner", words)


def _margin(table: list[Finish]) -> Prose:
    if (gap := winning_margin(table)) is None:
        return Prose()
    return say(", just {} ahead of {}" if gap <= 3 else ", {} clear of {}", dollars(gap), table[1].player)


def _run(book: Book, finish: Finish) -> str:
    nights = next(total.nights for total in campaign_standings(book) if total.player is finish.player)
    earlier = list(takewhile(lambda other: other is not finish, nights))
    in_a_row = 1 + sum(1 for _ in takewhile(lambda other: other.won, reversed(earlier)))
    if in_a_row > 1:
        return f" That makes {in_a_row} in a row."
    if earlier and not book.caught_up and not any(other.won for other in earlier):
        return f" It was a first win, at the {ordinal(len(earlier) + 1)} attempt."
    return ""


def _champion(reign: Reign) -> Mention:
    assert reign.wrestler
    return Mention("card", reign.wrestler.id, reign.ring_name)


def _belt_story(book: Book, belt: Belt, moves: list[_Handover]) -> Prose:
    before, last, title = moves[-1].before, moves[-1].reign, title_of(belt)
    if last.wrestler is None:
        assert before
        why = f": {last.note.rstrip('.')}" if last.note else ""
        return say("{} vacated {}{}.", _champion(before), title, why)
    if len(moves) > 1 and all(move.reign.how == "won" for move in moves[1:]) and moves[0].reign.wrestler:
        return _hot_potato(title, moves)
    first = last.number == 1 and not book.caught_up
    if last.beat is None:
        return say("{} was awarded {}{}.", _champion(last), title, " as its first champion" if first else "")
    beaten = Mention("card", last.beat.id, last.beat_name)
    if last.how != "won":
        aim = "to become the first holder of" if first else "to claim"
        return say("{} beat {} {} {}.", _champion(last), beaten, aim, title)
    defences = (before and before.defences) or 0
    ending = f", ending a reign of {before.defences_told}" if before and defences > 1 else ""
    again = f" for the {ordinal(last.own_number)} time" if last.own_number and last.own_number > 1 else ""
    return say("{} beat {} to win {}{}{}.", _champion(last), beaten, title, again, ending)


def _hot_potato(title: Prose, moves: list[_Handover]) -> Prose:
    reigns = [moves[0].before, *(move.reign for move in moves)]
    first, *middle, last = [_champion(reign) for reign in reigns if reign and reign.wrestler]
    if not middle:
        return say("{} was crowned, only to lose {} to {} the same night.", first, title, last)
    if len(middle) > 2:
        return say("{} went home with {}, which changed hands {} times.", last, title, len(middle) + 1)
    if len(middle) == 1 and last.id == first.id:
        return say("{} lost {} to {}, and won it straight back.", first, title, middle[0])
    if len(middle) == 1:
        return say("{} took {} from {}, only to lose it to {}.", middle[0], title, first, last)
    return say("{} ended up with {}, after it passed from {} to {} to {}.", last, title, first, *middle)


def _biggest_upset(results: list[Result]) -> Result | None:
    return min((r for r in results if r.upset), key=lambda result: result.winner_odds or 0, default=None)


def _upset(results: list[Result]) -> Iterator[Beat]:
    if upset := _biggest_upset(results):
        chance = percent(upset.winner_odds or 0)
        words = "Given a chance of just {}, {} stunned {}{}."
        yield Beat("Upset", say(words, chance, winner_of(upset), loser_of(upset), venue_of(upset)))


def _streak_ended(streaks: list[tuple[Streak, Result]], *, winning: bool) -> Iterator[Beat]:
    if ended := [pair for pair in streaks if pair[0].winning == winning]:
        streak, result = max(ended, key=lambda pair: pair[0].length)
        if winning:
            words = say(
                "{} ended {}’s run of {} straight wins.", winner_of(result), loser_of(result), streak.length
            )
        else:
            words = say(
                "After {} straight losses, {} beat {}.", streak.length, winner_of(result), loser_of(result)
            )
        yield Beat("Streak", words)


def _ducks(ducks: list[ChallengeLine]) -> Iterator[Beat]:
    by_pair: dict[tuple[int, int], list[ChallengeLine]] = {}
    for duck in ducks:
        by_pair.setdefault((duck.challenged.id, duck.challenger.id), []).append(duck)
    told = [
        say("{} ducked {}’s {} challenge", first.challenged, first.challenger, dollars(first.offer))
        if not more
        else say("{} ducked {} {}", first.challenged, first.challenger, _times(1 + len(more)))
        for first, *more in by_pair.values()
    ]
    if told:
        yield Beat("Ducked", say("{}.", series(told)))


def _defences(book: Book, results: list[Result], news: _News) -> Iterator[Beat]:
    defended: dict[Belt, list[Result]] = {}
    for result in results:
        for belt in book.belts_defended.get(result.place, ()):
            defended.setdefault(belt, []).append(result)
    for belt, wins in defended.items():
        if belt not in news.belts:
            beaten = series({win.loser_id: loser_of(win) for win in wins}.values())
            yield Beat(
                "Defence", say("{} kept {}, turning back {}.", winner_of(wins[-1]), title_of(belt), beaten)
            )


def _perfect_night(results: list[Result]) -> Iterator[Beat]:
    decided = [result for result in results if result.winner]
    beaten = {result.loser_id for result in decided}
    unbeaten = Counter(winner_of(result) for result in decided if result.winner_id not in beaten)
    for wrestler, wins in unbeaten.most_common(1):
        if wins >= _NOTABLE_STREAK:
            yield Beat(
                "Unbeaten", say("{} won {} and lost none.", wrestler, counted(wins, "match", "matches"))
            )


def _goal(book: Book, night: GameNight) -> Iterator[Beat]:
    for finish in finishes(book)[night.number]:
        if finish.goal_met and finish.goal:
            yield Beat(
                "Goal", say("{} made good on a promise: “{}”.", finish.player, finish.goal.rstrip("."))
            )


def _top_match(results: list[Result]) -> Iterator[Beat]:
    if best := best_rated(results):
        stars, note = counted(best.stars or 0, "star"), say(" “{}”", best.note) if best.note else ""
        how = say(
            "{} beat {}" if best.winner else "{} and {} fought to a no contest",
            winner_of(best),
            loser_of(best),
        )
        yield Beat(
            TOP_MATCH, say("{}{} in the match of the night, rated {}.{}", how, venue_of(best), stars, note)
        )


def _promo(promos: list[ChallengeLine]) -> Iterator[Beat]:
    """The one with the most money behind it, and of those the last."""
    if loudest := max(promos, key=lambda line: (line.offer, line.position), default=None):
        yield Beat(PROMO, say("{} to {}: “{}”", loudest.challenger, loudest.challenged, loudest.promo))


def _times(number: int) -> str:
    return "twice" if number == 2 else f"{number} times"
