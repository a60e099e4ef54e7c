"""The call-outs of each night, and those that wait for the next."""

from collections import defaultdict

from league.models import AdvancePromo
from league.notes.queries import CallOut, load_call_outs
from league.record_book.queries.book import Book, cached_per_book


def call_outs(book: Book, session_number: int | None) -> list[CallOut]:
    """Those that ran on that night or, with None, those that wait. Oldest first."""
    return _by_night(book).get(session_number, [])


@cached_per_book
def _by_night(book: Book) -> dict[int | None, list[CallOut]]:
    by_night = defaultdict(list)
    for line in load_call_outs(book.facts(AdvancePromo), book.catalogue):
        by_night[line.session_number].append(line)
    return dict(by_night)
