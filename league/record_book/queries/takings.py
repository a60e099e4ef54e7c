"""The money that cards made: wrestlers' purses, territories' takes and events' gates."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import Q, QuerySet, Sum, Value

from league.cards.queries.catalogue import CardFace, Person
from league.models import Holding, Payment
from league.names import same_city
from league.record_book.queries.book import Book, cached_per_book
from league.record_book.queries.careers import Tally
from league.table.queries.results import Result


@cached_per_book
def earnings(book: Book) -> Counter[int]:
    """By card: its purses or takes, and what its effects made or cost its player."""
    earned = earnings(book.earlier).copy() if book.earlier else Counter()
    paid = book.new_facts(Payment).filter(card__isnull=False)
    for card_id, amount in paid.values_list("card_id").annotate(total=Sum("amount")):
        earned[book.catalogue.cards[card_id].id] += amount
    return earned


def made_in_matches(book: Book, card: CardFace, amount: int) -> int | None:
    """What a wrestler or an event made, or None if all its matches were results only."""
    night_ids = {result.session_id for result in book.results_by_card[card.id]}
    return book.on_record(amount, night_ids)


def known_earnings(book: Book, wrestler: CardFace) -> int | None:
    """None if all the wrestler's matches were results only."""
    return made_in_matches(book, wrestler, earnings(book)[wrestler.id])


@dataclass(slots=True)
class Keeper:
    """A player who has held the card."""

    player: Person
    nights: set[int] = field(default_factory=set)
    earned: int = 0
    record: Tally = field(default_factory=Tally)
    # As `earned`, but None if all those nights were played for results only.
    known_earnings: int | None = 0


@dataclass(frozen=True)
class Income:
    keepers: list[Keeper]
    by_match: Counter[int]
    # By session id, for every night on which someone held the card.
    by_night: Counter[int]

    @property
    def total(self) -> int:
        return sum(self.by_night.values())

    @property
    def known_total(self) -> int | None:
        unknown = [keeper.known_earnings is None for keeper in self.keepers]
        return None if unknown and all(unknown) else self.total


_NO_INCOME = Income([], Counter(), Counter())


def income(book: Book, card: CardFace) -> Income:
    """What a wrestler or a territory has made, and for whom."""
    return _income(book, card.id)


@cached_per_book
def _income(book: Book, card_id: int) -> Income:
    theirs = Q(card__in=book.catalogue.card_family(card_id))
    rows = _load_rows(book, book.new_facts(Payment), book.new_facts(Holding), theirs)
    before = _income(book.earlier, card_id) if book.earlier else _NO_INCOME
    return _add_up_income(book, card_id, rows[card_id], before)


def deck_incomes(book: Book, kind: str) -> dict[int, Income]:
    """The income of every wrestler or every territory, by id, in one query."""
    rows = _load_rows(book, book.facts(Payment), book.facts(Holding), Q(card__kind=kind))
    deck = book.catalogue.deck(kind, retired=True)
    return {card.id: _add_up_income(book, card.id, rows[card.id], _NO_INCOME) for card in deck}


def _load_rows(
    book: Book, payments: QuerySet[Payment], holdings: QuerySet[Holding], theirs: Q
) -> dict[int, list[list[Any]]]:
    """By card: a session, a player, any match, and an amount."""
    columns = ("card_id", "session_id", "player_id")
    paid = payments.filter(theirs).values_list(*columns, "match_id", "amount")
    # A card that was held counts for that night, even if it made nothing.
    held = holdings.filter(theirs, player__isnull=False).values_list(*columns, Value(0), Value(0))
    rows = defaultdict(list)
    for card_id, *row in paid.union(held, all=True):
        rows[book.catalogue.cards[card_id].id].append(row)
    return rows


def _add_up_income(book: Book, card_id: int, rows: list[list[Any]], before: Income) -> Income:
    everyone = {person.id: Keeper(person) for person in book.catalogue.people(retired=True)}
    for keeper in before.keepers:
        everyone[keeper.player.id] = replace(keeper, nights=set(keeper.nights), record=replace(keeper.record))
    by_match, by_night = before.by_match.copy(), before.by_night.copy()
    for session_id, player_id, match_id, amount in rows:
        keeper = everyone[book.catalogue.players[player_id].id]
        keeper.nights.add(session_id)
        keeper.earned += amount
        by_night[session_id] += amount
        if match_id:
            by_match[match_id] += amount
    counted = sum(keeper.record.matches for keeper in before.keepers)
    for result in book.results_by_card[card_id][counted:]:
        is_red = result.red_id == card_id
        keeper = everyone[result.red_player_id if is_red else result.blue_player_id]
        keeper.nights.add(result.session_id)
        keeper.record.count(result, card_id)
    keepers = [keeper for keeper in everyone.values() if keeper.nights]
    keepers.sort(key=lambda keeper: (-len(keeper.nights), -keeper.earned))
    for keeper in keepers:
        keeper.known_earnings = book.on_record(keeper.earned, keeper.nights)
    return Income(keepers, by_match, by_night)


def matches_in(book: Book, territory: CardFace, takings: Income) -> list[Result]:
    """Those it collected on, and those held in its cities while nobody had it."""
    its_cities = set()
    for city in {result.city for result in book.results}:
        if any(same_city(city, printed) for printed in territory.cities):
            its_cities.add(city)
    matches = []
    for result in book.results:
        if result.city in its_cities or result.id in takings.by_match:
            matches.append(result)
    return matches


@dataclass(frozen=True)
class Gate:
    """What an event has paid out in purses and territories' takes, and to whom."""

    purses: int
    territories: list[tuple[CardFace, int]]
    players: list[tuple[Person, int]]
    wrestlers: list[tuple[CardFace, Tally]]
    title_changes: int


def gate(book: Book, event: CardFace) -> Gate:
    """The gate of one event."""
    theirs = Q(match__event__in=book.catalogue.card_family(event.id))
    return _load_gates(book, [event], theirs)[event.id]


def gates(book: Book) -> dict[int, Gate]:
    """The gate of every event, by id, in one query."""
    events = book.catalogue.deck("event", retired=True)
    return _load_gates(book, events, Q(match__event__isnull=False))


def _load_gates(book: Book, events: list[CardFace], theirs: Q) -> dict[int, Gate]:
    takings = book.facts(Payment).filter(theirs).exclude(kind=Payment.Kind.EFFECT)
    paid = takings.values_list("match__event_id", "kind", "card_id", "player_id")
    rows = defaultdict(list)
    for event_id, *row in paid.annotate(total=Sum("amount")):
        rows[book.catalogue.cards[event_id].id].append(row)
    return {event.id: _add_up_gate(book, event, rows[event.id]) for event in events}


def _add_up_gate(book: Book, event: CardFace, rows: list[list[Any]]) -> Gate:
    cards, people = book.catalogue.cards, book.catalogue.players
    territories: Counter[int] = Counter()
    players: Counter[int] = Counter()
    purses = 0
    for kind, card_id, player_id, amount in rows:
        players[people[player_id].id] += amount
        if kind == Payment.Kind.PURSE:
            purses += amount
        elif kind == Payment.Kind.TERRITORY and card_id:
            territories[cards[card_id].id] += amount
    results = book.results_by_card[event.id]
    records: dict[int, Tally] = defaultdict(Tally)
    for result in results:
        for wrestler_id in {result.red_id, result.blue_id}:
            records[wrestler_id].count(result, wrestler_id)
    wrestlers = [(cards[pk], record) for pk, record in records.items()]
    wrestlers.sort(key=lambda pair: (-pair[1].wins, pair[1].losses))
    return Gate(
        purses=purses,
        territories=[(cards[pk], amount) for pk, amount in territories.most_common()],
        players=[(people[pk], amount) for pk, amount in players.most_common()],
        wrestlers=wrestlers,
        title_changes=book.title_changes_in(results),
    )
