"""The call-outs of each night."""

from collections import defaultdict

from league.models import AdvancePromo
from league.notes.queries import CallOut, load_call_outs
from league.record_book.queries.book import Book, ChallengeLine, cached_per_book


def call_outs(book: Book, session_number: int) -> list[CallOut]:
    """Those that ran on that night, oldest first."""
    return _by_night(book).get(session_number, [])


def promos_in(book: Book, session_number: int) -> list[CallOut | ChallengeLine]:
    """The night's call-outs, and then the challenges that came with a promo."""
    return [*call_outs(book, session_number), *book.promos.get(session_number, ())]


@cached_per_book
def _by_night(book: Book) -> dict[int | None, list[CallOut]]:
    by_night = defaultdict(list)
    ran = book.new_facts(AdvancePromo).exclude(session=None)
    for line in load_call_outs(ran, book.catalogue):
        by_night[line.session_number].append(line)
    before = _by_night(book.earlier) if book.earlier else {}
    return before | by_night
