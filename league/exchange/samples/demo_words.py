"""The demo's writing. A line goes only where the records bear it out, so no change of rules or seed makes it false."""

from collections.abc import Iterable, Iterator
from typing import Any

from league.actions.deeds import Deed, Moment, Stamp, deed
from league.actions.words import write_words
from league.exchange.samples.fixture_files import read_fixture
from league.models import Challenge, Entry, Match, Session
from league.phrases import dollars, listed, sentence, the_belt
from league.records.calendar import GameNight
from league.records.cards.decks import WRESTLERS
from league.records.history.book import Book
from league.records.history.players import finishes
from league.records.history.prose import percent
from league.records.play.results import Result

_NOTES_A_NIGHT = 5

# Lines that would be true, and what fills their braces.
_Fitting = tuple[list[str], dict[str, str]]


def load_lines() -> dict[str, Any]:
    return read_fixture("demo_words.yaml")


def write_demo_words(stamp: Stamp) -> None:
    """On every wrestler that has lines, and every night so far."""
    writer = _Writer(Book(stamp.campaign), load_lines())
    with deed(stamp.again(), Entry.WORDS) as doing:
        writer.biographies(doing)
        doing.says("Wrote the wrestlers’ biographies")
    # Should the lines run out, it is on the oldest nights.
    for night, show in reversed(list(zip(writer.book.nights, writer.lines["shows"], strict=False))):
        session = Session.live.get(pk=night.id)
        with deed(stamp.again(), Entry.WORDS, Moment(session)) as doing:
            write_words(doing, session, {"show_name": show["name"], "write_up": writer.write_up(night, show)})
            writer.promos(doing, night)
            writer.notes(doing, night)
            doing.says(f"{session}: named the show “{show['name']}” and wrote it up")


class _Writer:
    """Takes each line out of `lines` as it uses it."""

    def __init__(self, book: Book, lines: dict[str, Any]) -> None:
        self.book, self.lines = book, lines
        self._reigns = {reign.match_id: (belt, reign) for belt, reign in reversed(book.reigns)}

    def biographies(self, doing: Deed) -> None:
        for wrestler in WRESTLERS.rows(doing.campaign):
            write_words(doing, wrestler, {"biography": self.lines["biographies"].get(wrestler.name, "")})

    def promos(self, doing: Deed, night: GameNight) -> None:
        for line in self.book.challenges:
            if line.session_number == night.number:
                own = self.lines["promos"].get(line.challenger.name, [])
                promo = _first([(own, {"rival": line.challenged.name, "offer": dollars(line.offer)})])
                write_words(doing, Challenge.live.get(pk=line.id), {"promo": promo})

    def notes(self, doing: Deed, night: GameNight) -> None:
        results = sorted(self.book.results_by_night[night.number], key=self._stars, reverse=True)
        noted = 0
        for result in results:
            if (noted < _NOTES_A_NIGHT or not result.winner) and (note := _first(self._about(result))):
                write_words(doing, Match.live.get(pk=result.id), {"note": note, "stars": self._stars(result)})
                noted += 1

    def write_up(self, night: GameNight, show: dict[str, str]) -> str:
        news = [_first([fitting]) for fitting in self._news(night)] if night.ended else []
        return f"{show['opens']}\n\n{' '.join(filter(None, news))}"

    def _stars(self, result: Result) -> int:
        if not result.winner:
            return 1
        for_a_belt = result.id in self._reigns or result.place in self.book.belts_defended
        _, reign = self._reigns.get(result.id, (None, None))
        outsider = result.winner_odds is not None and result.winner_odds < 0.5
        return 2 + for_a_belt + bool(reign and reign.how == "won") + outsider

    def _about(self, result: Result) -> Iterator[_Fitting]:
        """The biggest news first."""
        notes, names = self.lines["notes"], {"winner": result.winner_name, "loser": result.loser_name}
        if not result.winner:
            yield notes["no contest"], names
            return
        belt, reign = self._reigns.get(result.id, (None, None))
        if belt and reign and (heading := {"won": "belt won", "won vacant": "crowned"}.get(reign.how)):
            yield notes[heading], names | {"belt": the_belt(belt.name)}
        if result.upset:
            yield notes["upset"], names | {"odds": percent(result.winner_odds or 0)}
        yield self.lines["wins"].get(result.winner_name, []), names
        for kept in self.book.belts_defended.get(result.place, ()):
            yield notes["belt kept"], names | {"belt": the_belt(kept.name)}
        yield self.lines["losses"].get(result.loser_name, []), names

    def _news(self, night: GameNight) -> Iterator[_Fitting]:
        lines, table = self.lines["write-ups"], finishes(self.book)[night.number]
        for belt, reign in reversed(self.book.reigns):
            if reign.session_number == night.number and reign.how == "won":
                names = {"winner": reign.ring_name, "loser": reign.beat_name, "belt": the_belt(belt.name)}
                yield lines["belt won"], names
                break
        if night.win_by != "cash" or not (winners := [finish for finish in table if finish.won]):
            return
        top = {
            "player": listed(finish.player.name for finish in winners),
            "cash": dollars(table[0].cash or 0),
        }
        yield lines["shared" if len(winners) > 1 else "won alone"], top
        *_, above, last = table
        if last.cash is not None and last.cash != above.cash:
            yield lines["came last"], {"player": last.player.name, "cash": dollars(last.cash)}


def _first(fitting: Iterable[_Fitting]) -> str:
    return next((sentence(lines.pop(0).format(**facts)) for lines, facts in fitting if lines), "")
