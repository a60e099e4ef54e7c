"""The match that the records ask for next. It is for talking about, and binds nobody."""

from dataclasses import dataclass

from league.cards.queries.catalogue import CardFace
from league.commentary.queries.contenders import contenders_by_belt
from league.models import Belt
from league.phrases import counted, sentence, the_belt
from league.record_book.queries.book import Book, cached_per_book
from league.record_book.queries.careers import Tally, tally
from league.record_book.queries.rivalries import rivalries, rivalry


@dataclass(frozen=True)
class MainEvent:
    red: CardFace
    blue: CardFace
    # Red's record against blue.
    series: Tally
    # Why it is these two.
    billing: str
    # They may have met before the records begin.
    caught_up: bool
    belt: Belt | None = None

    @property
    def score(self) -> str:
        return str(self.series) if self.series.decided else "v"

    @property
    def history(self) -> str:
        """What the score counts."""
        on_record = " on record" if self.caught_up else ""
        if not self.series.matches:
            return "No meeting on record" if self.caught_up else "They have never met"
        return counted(self.series.matches, "meeting") + on_record

    def __str__(self) -> str:
        return f"{self.red.name} v {self.blue.name}"


@cached_per_book
def main_event(book: Book) -> MainEvent | None:
    """The senior champion who has a contender, or else the hottest rivalry. Nobody in it has retired."""
    return _title_match(book) or _grudge_match(book)


def _title_match(book: Book) -> MainEvent | None:
    for lineage in book.lineages:
        champion = lineage.current.wrestler if lineage.current else None
        claims = contenders_by_belt(book)[lineage.belt.pk]
        if champion and claims and not champion.retired:
            top, *others = claims
            is_joint = bool(others) and others[0].merit == top.merit
            contender = "a joint top contender" if is_joint else "the top contender"
            billing = sentence(f"the champion and {contender}, for {the_belt(lineage.belt.name)}")
            series = tally(rivalry(book, champion, top.wrestler).results, champion.id)
            return MainEvent(champion, top.wrestler, series, billing, book.caught_up, lineage.belt)
    return None


def _grudge_match(book: Book) -> MainEvent | None:
    pairs = rivalries(book)
    for pair in pairs:
        if not (pair.one.retired or pair.other.retired):
            # The front page calls the first the hottest.
            billing = "The hottest rivalry" if pair is pairs[0] else "A rivalry renewed"
            return MainEvent(pair.one, pair.other, pair.record, billing, book.caught_up)
    return None
