"""Finding anything in the record book by its words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from league.cards.queries.catalogue import CardFace
from league.journal.queries.order import NameOrder
from league.models import Belt, Sticker
from league.names import name_key
from league.notes.queries import CallOut
from league.phrases import full_date
from league.record_book.queries.book import Book, cached_per_book
from league.record_book.queries.call_outs import promos_in
from league.record_book.queries.card_history import names_outgrown
from league.record_book.queries.careers import careers
from league.record_book.queries.finishes import finishes
from league.record_book.queries.prose import Mention, Prose, mention, say, series
from league.record_book.queries.rivalries import Rivalry, rivalry
from league.titles.queries.reigns import Lineage

_BELT_NOUNS = ("the", "title", "titles", "belts", "championship", "champion")
_WORDS_EACH_SIDE = 12
_VERSUS = re.compile(r" (?:v|vs|versus)\.? ")


@dataclass(frozen=True)
class Hit:
    # Its label, such as `Wrestler`.
    kind: str
    subject: Mention | str
    about: Prose
    # What it is found by, as name keys: its names, and everything else on it.
    names: str
    text: str
    # The group's notes about it. A search keeps only the part that it found.
    said: str = ""
    # What a person might call it, besides its label. These count only as whole words.
    nouns: tuple[str, ...] = ()


def search(book: Book, query: str) -> list[Hit]:
    """Whatever has every word of the query, those that have them in their name first."""
    words = name_key(query).split()
    if not words:
        return []
    found = []
    for hit in _index(book):
        if _has_all(hit, f"{hit.names} {hit.text}", words):
            found.append(replace(hit, said=_excerpt(hit, words)) if hit.said else hit)
    return sorted(found, key=lambda hit: not _has_all(hit, hit.names, words))


def _has_all(hit: Hit, text: str, words: list[str]) -> bool:
    for word in words:
        # A number is matched whole: 1 does not find session 12.
        in_text = word in (text.split() if word.isdigit() else text)
        if not (in_text or word == hit.kind.casefold() or word in hit.nouns):
            return False
    return True


def _excerpt(hit: Hit, wanted: list[str]) -> str:
    words = hit.said.split()
    if len(words) <= 2 * _WORDS_EACH_SIDE:
        return hit.said
    unnamed = [word for word in wanted if word not in hit.names]
    start = 0
    for index, word in enumerate(words):
        if any(part in name_key(word) for part in unnamed):
            start = max(index - _WORDS_EACH_SIDE, 0)
            break
    end = start + 2 * _WORDS_EACH_SIDE
    before = "… " if start > 0 else ""
    after = " …" if end < len(words) else ""
    return before + " ".join(words[start:end]) + after


def search_pairing(book: Book, query: str) -> Rivalry | None:
    """The series that a query such as `rex v ox` asks for."""
    sides = _VERSUS.split(name_key(query))
    if len(sides) != 2:
        return None
    one, other = (_best_named(book, side) for side in sides)
    return rivalry(book, one, other) if one and other and one is not other else None


def _best_named(book: Book, words: str) -> CardFace | None:
    """A whole name first, then whole words, the start of a word, and any part of one."""
    wrestlers = book.catalogue.deck("wrestler", retired=True)
    names = [(wrestler, wrestler.name) for wrestler in wrestlers]
    for wrestler in wrestlers:
        names += [(wrestler, former) for former in names_outgrown(book, wrestler)]
    for pattern in (f"^ {words} $", f" {words} ", f" {words}", words):
        for wrestler, name in names:
            if pattern in f"^ {name_key(name)} $":
                return wrestler
    return None


@cached_per_book
def _index(book: Book) -> list[Hit]:
    hits: list[Hit] = []
    for read in (_players, _belts, _cards, _stickers, _seasons, _sessions):
        hits += read(book)
    return hits


def _hit(
    kind: str,
    subject: Mention | str,
    about: Prose,
    *more: str,
    also_called: str = "",
    said: str = "",
    nouns: tuple[str, ...] = (),
) -> Hit:
    names = name_key(f"{subject} {also_called}")
    text = name_key(" ".join([*more, said]))
    return Hit(kind, subject, about, names, text, said, nouns)


def _players(book: Book) -> Iterator[Hit]:
    for person in book.catalogue.people(retired=True):
        yield _hit("Player", mention(person), Prose())


def _belts(book: Book) -> Iterator[Hit]:
    names = dict(Belt.live.filter(campaign=book.campaign).values_list("id", "name"))
    for line in book.lineages:
        _, *merged = book.catalogue.belt_family(line.belt.pk)
        yield _hit(
            "Belt",
            mention(line.belt),
            _holder(line),
            also_called=" ".join(names[pk] for pk in merged),
            nouns=_BELT_NOUNS,
        )


def _holder(line: Lineage) -> Prose:
    if line.current is None:
        return say("Retired" if line.belt.retired else "Vacant")
    pattern = "Retired, and last held by {}" if line.belt.retired else "Held by {}"
    return say(pattern, line.current.wrestler)


def _cards(book: Book) -> Iterator[Hit]:
    for kind in ("wrestler", "territory", "event"):
        for card in book.catalogue.deck(kind, retired=True):
            yield _card(book, book.face(card))


def _card(book: Book, card: CardFace) -> Hit:
    formerly = names_outgrown(book, card)
    facts = [card.hometown, card.city, *card.all_cities, ", ".join(card.all_skills)]
    shown = [*facts, *(f"once {name}" for name in formerly)]
    career = careers(book).get(card.id)
    if career and career.record.matches:
        shown.insert(0, str(career.record))
    return _hit(
        card.kind.capitalize(),
        mention(card),
        say("{}", " · ".join(filter(None, shown))),
        *facts,
        *(text for _, text in card.printed),
        also_called=" ".join(formerly),
        said=book.biographies.get(card.id, ""),
    )


def _stickers(book: Book) -> Iterator[Hit]:
    worn_by: dict[int, dict[int, CardFace]] = {}
    for card_id, history in book.stickers.items():
        for stuck in history:
            cards = worn_by.setdefault(stuck.sticker.sticker_id, {})
            cards[card_id] = book.catalogue.cards[card_id]
    for sticker in Sticker.live.filter(campaign=book.campaign).order_by(NameOrder()):
        where = say("Not placed yet")
        if sticker.pk in worn_by:
            where = say("Stuck on {}", series(worn_by[sticker.pk].values()))
        yield _hit("Sticker", sticker.name, where, sticker.text, sticker.skill, sticker.city)


def _seasons(book: Book) -> Iterator[Hit]:
    for season in reversed(book.seasons):
        subject = Mention("season", season.id, season.name)
        about = say("{}", season.dates or "No nights yet")
        yield _hit("Season", subject, about, season.dates, "awards yearbook")


def _sessions(book: Book) -> Iterator[Hit]:
    for night in reversed(book.nights):
        table = finishes(book)[night.number]
        day = full_date(night.date)
        name = ": ".join(filter(None, [f"Session {night.number}", night.show_name]))
        yield _hit(
            "Session",
            Mention("session", night.number, name),
            say("{} · {}", day, series(finish.player for finish in table)),
            day,
            night.date.isoformat(),
            *(finish.goal for finish in table),
            said=book.write_ups.get(night.number, ""),
        )
        yield from _remarks(book, night.number)


def _remarks(book: Book, number: int) -> Iterator[Hit]:
    for result in book.results_by_night[number]:
        if result.note:
            name = f"{result.red_name} v {result.blue_name}"
            yield _remark("Note", name, number, f"round {result.round_number}", result.note)
    for line in promos_in(book, number):
        name = f"{line.challenger.name} to {line.challenged.name}"
        when = "before the bell" if isinstance(line, CallOut) else f"round {line.round_number}"
        yield _remark("Promo", name, number, when, line.promo)


def _remark(kind: str, name: str, session_number: int, when: str, said: str) -> Hit:
    """Its name counts as text, so it comes after the wrestlers and players themselves."""
    return Hit(
        kind=kind,
        subject=Mention("session", session_number, name),
        about=say("Session {}, {}", session_number, when),
        names="",
        text=name_key(f"{name} {said}"),
        said=said,
    )
