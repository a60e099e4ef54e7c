"""What Tonight tells one player: their place, their closest rival and a record within reach."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from league.cards.queries.catalogue import CardFace, Person
from league.commentary.queries.track_record import track_record_of
from league.phrases import dollars, ordinal, the_belt
from league.record_book.queries.book import Book, cached_per_book
from league.record_book.queries.careers import Tally
from league.record_book.queries.players import PlayerTotal, campaign_standings
from league.record_book.queries.prose import Prose, say, series
from league.seasons.queries.book import season_books
from league.seasons.queries.calendar import season_of
from league.streaks import NOTABLE_STREAK

_MOST_NAMED = 3
_MATCHES_FOR_A_RIVALRY = 2
# By how many wins it needs. A record that needs more is not within reach.
_AWAY = {1: "one win", 2: "two wins"}
_NOTABLE_WINS = 5


@dataclass(frozen=True)
class PlayerLine:
    """A part with nothing to say is empty."""

    player: Person
    standing: Prose
    rivalry: Prose
    record: Prose

    def __bool__(self) -> bool:
        return bool(self.standing or self.rivalry or self.record)


def player_line(book: Book, player: Person) -> PlayerLine:
    """What the records have to say to them between nights."""
    return PlayerLine(player, _standing(book, player), _rivalry(book, player), _record(book, player))


def place_among(totals: list[PlayerTotal], player: Person) -> str:
    """`Joint second`. Blank for one who has not played, or if all are level with no win."""
    own = next((total for total in totals if total.player is player), None)
    if own is None or (totals[-1].rank == 1 and not own.nights_won):
        return ""
    is_shared = sum(total.rank == own.rank for total in totals) > 1
    return f"Joint {ordinal(own.rank)}" if is_shared else ordinal(own.rank).capitalize()


def _standing(book: Book, player: Person) -> Prose:
    """As on the front page, a finished season's standings stay until the next has a night."""
    last = book.last_ended
    season = season_of(book.seasons, last.id) if last else None
    totals = campaign_standings(season_books(book)[season.id] if season else book)
    if not (place := place_among(totals, player)):
        return Prose()
    if season is None:
        where = say("in the standings")
    else:
        where = say("in {}", season.name) if season.closed else say("this season")
    return say("{} {}, {}", place, where, _neighbours(totals, player))


def _neighbours(totals: list[PlayerTotal], player: Person) -> Prose:
    """Who is just ahead or, for a leader, level or just behind."""
    own = next(total for total in totals if total.player is player)
    others = [total for total in totals if total is not own]
    ahead = [total for total in others if total.rank < own.rank]
    nearest = ahead[-1] if ahead else others[0]
    group = [total for total in others if total.rank == nearest.rank]
    names = series(total.player for total in group)
    if len(group) > _MOST_NAMED:
        names = say("{} others", len(group))
    if nearest.rank == own.rank:
        return say("level with {}", names)
    side = "behind" if ahead else "ahead of"
    if nights := abs(nearest.nights_won - own.nights_won):
        return say("{} {} {}", "one night" if nights == 1 else f"{nights} nights", side, names)
    if all(map(_every_pile_is_known, [own, *group])):
        return say("{} {} {}", dollars(abs(nearest.earned - own.earned)), side, names)
    return say("{} {} on the cash that was counted", side, names)


def _every_pile_is_known(total: PlayerTotal) -> bool:
    return all(finish.earned is not None for finish in total.nights)


@cached_per_book
def _wins_over(book: Book) -> Counter[tuple[int, int]]:
    """How many matches each player has won against each other, by their ids."""
    wins = _wins_over(book.earlier).copy() if book.earlier else Counter()
    for result in book.new_results:
        if result.winner:
            wins[result.winner_player_id, result.loser_player_id] += 1
    return wins


def _rivalry(book: Book, player: Person) -> Prose:
    wins, rivals = _wins_over(book), []
    for rival in book.catalogue.people():
        record = Tally(wins[player.id, rival.id], wins[rival.id, player.id])
        if rival is not player and record.decided >= _MATCHES_FOR_A_RIVALRY:
            rivals.append((rival, record))
    if not rivals:
        return Prose()
    rival, record = min(rivals, key=lambda pair: _lopsidedness(pair[1]))
    span = " on record" if book.caught_up else " over all seasons" if book.seasons[1:] else ""
    if record.wins > record.losses:
        return say("You lead {} {} in matches{}.", rival, record, span)
    if record.wins < record.losses:
        return say("{} leads you {} in matches{}.", rival, Tally(record.losses, record.wins), span)
    return say("You and {} are level at {} in matches{}.", rival, record, span)


def _lopsidedness(record: Tally) -> Fraction:
    """The one that is added makes seven to five closer than one all."""
    return Fraction(abs(record.wins - record.losses) + 1, record.decided)


@dataclass(frozen=True)
class _Chase:
    wrestler: CardFace
    wins_needed: int
    aim: str


def _record(book: Book, player: Person) -> Prose:
    """Nobody holds a wrestler between nights, so it is about the last night's wrestlers."""
    chases = [chase for chase in _chases(book) if _managers(book).get(chase.wrestler.id) == player.id]
    if not chases:
        return Prose()
    chase = min(chases, key=lambda chase: chase.wins_needed)
    pattern = "{}, who wrestled for you last time, is {} from {}."
    return say(pattern, chase.wrestler, _AWAY[chase.wins_needed], chase.aim)


@cached_per_book
def _managers(book: Book) -> dict[int, int]:
    """Player ids, by each wrestler who had a match on the last night."""
    managers = {}
    last = book.last_ended
    for result in book.results_by_night[last.number] if last else ():
        managers[result.red_id] = result.red_player_id
        managers[result.blue_id] = result.blue_player_id
    return managers


@cached_per_book
def _chases(book: Book) -> list[_Chase]:
    """There are none where play began before the records, since no record is then known."""
    if book.caught_up:
        return []
    chases = [*_for_a_streak(book), *_for_defences(book), *_for_most_wins(book)]
    return [chase for chase in chases if chase.wins_needed in _AWAY and not chase.wrestler.retired]


def _for_a_streak(book: Book) -> Iterator[_Chase]:
    record = track_record_of(book)
    if (best := record.longest_streak) < NOTABLE_STREAK:
        return
    for wrestler_id, form in record.forms.items():
        if form.streak > 0:
            yield _chase(book.catalogue.cards[wrestler_id], form.streak, best, "wins in a row")


def _for_defences(book: Book) -> Iterator[_Chase]:
    if (best := track_record_of(book).most_defences) < NOTABLE_STREAK:
        return
    for line in book.lineages:
        if (reign := line.current) and reign.current and reign.wrestler:
            what = f"defences in one reign, with {the_belt(line.belt.name)}"
            yield _chase(reign.wrestler, reign.defences or 0, best, what)


def _for_most_wins(book: Book) -> Iterator[_Chase]:
    forms = track_record_of(book).forms
    totals = [form.wins for form in forms.values()]
    if (best := max(totals, default=0)) < _NOTABLE_WINS:
        return
    for wrestler_id, form in forms.items():
        # A sole leader adds to it with every win, which is no news.
        if form.wins < best or totals.count(best) > 1:
            yield _chase(book.catalogue.cards[wrestler_id], form.wins, best, "career wins")


def _chase(wrestler: CardFace, score: int, best: int, what: str) -> _Chase:
    if score == best:
        return _Chase(wrestler, 1, f"a record {best + 1} {what}")
    return _Chase(wrestler, best - score, f"equalling the record of {best} {what}")
