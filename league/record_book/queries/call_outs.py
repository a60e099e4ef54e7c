"""The call-outs of each night."""

from collections import defaultdict

from league.models import AdvancePromo
from league.notes.queries import CallOut, load_call_outs
from league.record_book.queries.book import Book, cached_per_book


def call_outs(book: Book, session_number: int) -> list[CallOut]:
    """Those that ran on that night, oldest first."""
    return _by_night(book).get(session_number, [])


@cached_per_book
def _by_night(book: Book) -> dict[int | None, list[CallOut]]:
    by_night = defaultdict(list)
    ran = book.new_facts(AdvancePromo).exclude(session=None)
    for line in load_call_outs(ran, book.catalogue):
        by_night[line.session_number].append(line)
    before = _by_night(book.earlier) if book.earlier else {}
    return before | by_night
