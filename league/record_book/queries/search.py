"""Finding anything in the record book by its words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from league.cards.queries.catalogue import CardFace
from league.journal.queries.order import NameOrder
from league.models import Belt, Sticker
from league.names import name_key
from league.phrases import full_date
from league.record_book.queries.book import Book, chapter
from league.record_book.queries.card_history import names_outgrown
from league.record_book.queries.careers import careers
from league.record_book.queries.players import finishes
from league.record_book.queries.prose import Mention, Prose, mention, say, series
from league.record_book.queries.rankings import Rivalry, rivalry
from league.titles.queries.lineage import Lineage

_BELT_NOUNS = ("the", "title", "titles", "belts", "championship", "champion")
_WORDS_EACH_SIDE = 12


@dataclass(frozen=True)
class Hit:
    kind: str
    subject: Mention | str
    about: Prose
    # What it is found by, as name keys: its names, and everything else on it.
    names: str
    text: str
    # The group's own words about it. A search keeps only the part that it found.
    said: str = ""

    @property
    def nouns(self) -> list[str]:
        """What else a person might call it. These count only as whole words."""
        return [self.kind.casefold(), *(_BELT_NOUNS if self.kind == "Belt" else ())]


def _hit(
    kind: str, subject: Mention | str, about: Prose, *more: str, also_called: str = "", said: str = ""
) -> Hit:
    names, text = name_key(f"{subject} {also_called}"), name_key(" ".join([*more, said]))
    return Hit(kind, subject, about, names, text, said)


def search(book: Book, query: str) -> list[Hit]:
    """Whatever has every word of the query, those that have them in their name first."""
    words = name_key(query).split()

    def has_all(hit: Hit, text: str) -> bool:
        # A number is matched whole: 1 does not find session 12.
        return all(word in (text.split() if word.isdigit() else text) or word in hit.nouns for word in words)

    found = [hit for hit in _index(book) if words and has_all(hit, f"{hit.names} {hit.text}")]
    found.sort(key=lambda hit: not has_all(hit, hit.names))
    return [replace(hit, said=_excerpt(hit, words)) if hit.said else hit for hit in found]


def _excerpt(hit: Hit, wanted: list[str]) -> str:
    words = hit.said.split()
    if len(words) <= 2 * _WORDS_EACH_SIDE:
        return hit.said
    unnamed = [word for word in wanted if word not in hit.names]
    places = (n for n, word in enumerate(words) if any(part in name_key(word) for part in unnamed))
    start = max(next(places, 0) - _WORDS_EACH_SIDE, 0)
    end = start + 2 * _WORDS_EACH_SIDE
    return "… " * (start > 0) + " ".join(words[start:end]) + " …" * (end < len(words))


def search_pairing(book: Book, query: str) -> Rivalry | None:
    """For a query such as `rex v ox`."""
    sides = re.split(r" (?:v|vs|versus)\.? ", name_key(query))
    match [_best_named(book, side) for side in sides[:3]]:
        case [one, other] if one and other and one is not other:
            return rivalry(book, one, other)
    return None


def _best_named(book: Book, words: str) -> CardFace | None:
    """A whole name before whole words, and those before the start of a word or any part of one."""
    wrestlers = book.catalogue.deck("wrestler", retired=True)
    names = [(w, w.name) for w in wrestlers] + [
        (w, old) for w in wrestlers for old in names_outgrown(book, w)
    ]
    for pattern in (f"^ {words} $", f" {words} ", f" {words}", words):
        for wrestler, name in names:
            if pattern in f"^ {name_key(name)} $":
                return wrestler
    return None


@chapter
def _index(book: Book) -> list[Hit]:
    players = (_hit("Player", mention(person), Prose()) for person in book.catalogue.people(retired=True))
    return [*players, *_belts(book), *_cards(book), *_stickers(book), *_seasons(book), *_sessions(book)]


def _belts(book: Book) -> Iterator[Hit]:
    names = dict(Belt.live.filter(campaign=book.campaign).values_list("id", "name"))
    for line in book.lineages:
        merged = " ".join(names[pk] for pk in book.catalogue.belt_family(line.belt.pk)[1:])
        yield _hit("Belt", mention(line.belt), _holder(line), also_called=merged)


def _holder(line: Lineage) -> Prose:
    if line.belt.retired:
        return say("Retired, and last held by {}", line.current.wrestler) if line.current else say("Retired")
    return say("Held by {}", line.current.wrestler) if line.current else say("Vacant")


def _cards(book: Book) -> Iterator[Hit]:
    for kind in ("wrestler", "territory", "event"):
        for card in map(book.face, book.catalogue.deck(kind, retired=True)):
            formerly = names_outgrown(book, card)
            facts = [card.hometown, card.city, *card.all_cities, ", ".join(card.all_skills)]
            record = careers(book)[card.id].record if kind == "wrestler" else None
            shown = [
                str(record) if record and record.matches else "",
                *facts,
                *(f"once {n}" for n in formerly),
            ]
            yield _hit(
                kind.capitalize(),
                mention(card),
                say("{}", " · ".join(filter(None, shown))),
                *facts,
                *(text for _, text in card.printed),
                also_called=" ".join(formerly),
                said=book.biographies.get(card.id, ""),
            )


def _stickers(book: Book) -> Iterator[Hit]:
    worn_by: dict[int, dict[int, Mention]] = {}
    for card_id, history in book.stickers.items():
        for stuck in history:
            worn_by.setdefault(stuck.sticker.sticker_id, {})[card_id] = mention(book.catalogue.cards[card_id])
    for sticker in Sticker.live.filter(campaign=book.campaign).order_by(NameOrder()):
        where = (
            say("Stuck on {}", series(worn_by[sticker.pk].values()))
            if sticker.pk in worn_by
            else say("Not placed yet")
        )
        yield _hit("Sticker", sticker.name, where, sticker.text, sticker.skill, sticker.city)


def _seasons(book: Book) -> Iterator[Hit]:
    for season in reversed(book.seasons):
        about = say("{}", season.dates or "No nights yet")
        yield _hit(
            "Season", Mention("season", season.id, season.name), about, season.dates, "awards yearbook"
        )


def _sessions(book: Book) -> Iterator[Hit]:
    for night in reversed(book.nights):
        table = finishes(book)[night.number]
        day = full_date(night.date)
        about = say("{} · {}", day, series(finish.player for finish in table))
        name = ": ".join(filter(None, [f"Session {night.number}", night.show_name]))
        facts = (day, night.date.isoformat(), *(finish.goal for finish in table))
        write_up = book.write_ups.get(night.number, "")
        yield _hit("Session", Mention("session", night.number, name), about, *facts, said=write_up)
        yield from _remarks(book, night.number)


def _remarks(book: Book, number: int) -> Iterator[Hit]:
    """Their names count as text, so that they come after the wrestlers and players themselves."""
    notes = (
        ("Note", f"{r.red_name} v {r.blue_name}", r.round_number, r.note)
        for r in book.results_by_night[number]
        if r.note
    )
    promos = (
        ("Promo", f"{line.challenger.name} to {line.challenged.name}", line.round_number, line.promo)
        for line in book.promos.get(number, ())
    )
    for kind, name, in_round, words in (*notes, *promos):
        about = say("Session {}, round {}", number, in_round)
        yield Hit(kind, Mention("session", number, name), about, "", name_key(f"{name} {words}"), words)
