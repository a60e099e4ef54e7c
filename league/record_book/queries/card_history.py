"""What has happened to one card: its stickers, who held it, and what it and its effects earned."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import Max, Q, Sum, Value

from league.cards.queries.catalogue import CardFace, Person, PlacedSticker
from league.cards.queries.decks import CARD_DECKS
from league.cards.queries.identity import former_names, really_went_by, renames
from league.models import Belt, Card, Edit, EffectUse, Entry, Holding, Payment
from league.names import same_city
from league.phrases import counted, dollars, listed
from league.record_book.queries.book import Book, Stuck, chapter
from league.record_book.queries.careers import Tally, outcome, tally
from league.record_book.queries.players import busiest_first
from league.record_book.queries.prose import Prose, loser_of, say, session, winner_of
from league.table.queries.results import Result
from league.titles.queries.lineage import Reign


@dataclass(slots=True)
class EffectRecord:
    """Of a printed space, a card's own text or a sticker."""

    name: str
    placement_id: int | None
    # Ids of matches.
    used_in: set[int] = field(default_factory=set)
    decided: set[int] = field(default_factory=set)
    # For the card's own player, less what it cost them.
    earned: int = 0
    # An event is nobody's, so it counts what every player got and paid.
    paid_out: int = 0
    charged: int = 0

    def is_of(self, sticker: PlacedSticker) -> bool:
        """The admin can put another sticker in a placement."""
        return (self.placement_id, self.name) == (sticker.placement_id, sticker.name)

    def __str__(self) -> str:
        feats = [f"Used in {counted(len(self.used_in), 'match', 'matches')}"]
        if self.decided:
            feats.append(f"decided {len(self.decided)}")
        sums = {
            "earned": self.earned,
            "cost": -self.earned,
            "paid out": self.paid_out,
            "charged": self.charged,
        }
        feats += [f"{verb} {dollars(amount)}" for verb, amount in sums.items() if amount > 0]
        return f"{listed(feats)}."


@chapter
def _cards_with_effects_used(book: Book) -> set[int]:
    used = book.facts(EffectUse).filter(card__isnull=False).values_list("card", flat=True).distinct()
    return {book.catalogue.cards[card_id].id for card_id in used}


def effect_records(book: Book, card: CardFace) -> list[EffectRecord]:
    """Most used first."""
    if card.id not in _cards_with_effects_used(book):
        return []
    uses = book.facts(EffectUse).filter(card__in=book.stored_ids(card), match__isnull=False)
    records: dict[tuple[str, int | None], EffectRecord] = {}
    by_use = {}
    for pk, name, placement_id, match_id, decided in uses.values_list(
        "id", "name", "placement_id", "match_id", "decided"
    ):
        record = by_use[pk] = records.setdefault((name, placement_id), EffectRecord(name, placement_id))
        record.used_in.add(match_id)
        if decided:
            record.decided.add(match_id)
    if not records:
        return []
    for use_id, earner_id, amount in Payment.live.filter(use__in=uses).values_list("use", "card", "amount"):
        record = by_use[use_id]
        if card.kind == Card.Kind.EVENT:
            record.paid_out += max(amount, 0)
            record.charged += max(-amount, 0)
        elif earner_id:
            record.earned += amount
    return sorted(records.values(), key=lambda record: (-len(record.used_in), record.name))


def face_then(book: Book, card: CardFace) -> CardFace:
    """The card when the book closes: later stickers and edits are taken off it."""
    if book.as_of is None:
        return book.face(card)
    played = Entry.objects.filter(session=book.as_of, round_number__isnull=False, voided=False)
    closed = played.exclude(kind="correction").aggregate(last=Max("revision"))["last"] or 0
    edits = Edit.live.filter(
        model="card",
        row=card.id,
        field__in=("name", *CARD_DECKS[card.kind].fields),
        entry__revision__gt=closed,
    )
    earlier: dict[str, Any] = {}
    for name, before in edits.order_by("-id").values_list("field", "before"):
        # Filling in a blank only catches up with what the real card always said.
        if before not in (None, "", []) and (name != "name" or really_went_by(card.id, [before])):
            earlier[name] = before
    return book.face(replace(card, **earlier))


@chapter
def _changed_names(book: Book) -> set[int]:
    """The cards that were renamed, or had another merged into them."""
    cards = book.catalogue.cards
    renamed = {card_id for card_id, _ in renames(Card, book.campaign.pk)}
    return {card.id for card_id, card in cards.items() if card_id in renamed or card_id != card.id}


def names_outgrown(book: Book, card: CardFace) -> list[str]:
    return former_names(card.id) if card.id in _changed_names(book) else []


@dataclass(frozen=True)
class StickerStory:
    sticker: PlacedSticker
    covered: bool
    words: Prose


def sticker_stories(book: Book, card: CardFace, effects: Sequence[EffectRecord] = ()) -> list[StickerStory]:
    """Newest first."""
    history = book.stickers.get(card.id, [])
    face = replace(card, stickers=[], covered=[])
    covered_by: dict[int, Stuck] = {}
    for stuck in history:
        face.stick(stuck.sticker)
        if face.covered:
            covered_by[face.covered.pop().placement_id] = stuck
    results = book.results_by_card[card.id]
    places = [result.place for result in results]
    stories = []
    for stuck in reversed(history):
        cover = covered_by.get(stuck.sticker.placement_id)
        start = bisect_right(places, stuck.place)
        worn = results[start : bisect_right(places, cover.place) if cover else None]
        words = say(
            "Stuck on {}{}.{}{}{}",
            _when(book, stuck),
            _occasion(card, stuck, results[start - 1]) if start else "",
            _service(card, worn),
            "".join(f" {record}" for record in effects if record.is_of(stuck.sticker)),
            say(" Covered by {} {}.", cover.sticker.name, _when(book, cover)) if cover else "",
        )
        stories.append(StickerStory(stuck.sticker, cover is not None, words))
    return stories


def _when(book: Book, stuck: Stuck) -> Prose:
    if (number := stuck.sticker.session_number) is None:
        return say("before session {}", book.first_number)
    if stuck.round_number is None:
        return say("after {}", session(number))
    return say(
        "in {} of {}", f"round {stuck.round_number}" if stuck.round_number else "the draft", session(number)
    )


def _occasion(card: CardFace, stuck: Stuck, last: Result) -> Prose:
    if (last.session_number, last.round_number) != (
        stuck.sticker.session_number,
        stuck.round_number,
    ) or not last.winner:
        return Prose()
    if card.kind == Card.Kind.EVENT:
        return say(", after {} beat {} here", winner_of(last), loser_of(last))
    if last.winner_id == card.id:
        return say(", after beating {}", loser_of(last))
    return say(", after losing to {}", winner_of(last))


def _service(card: CardFace, worn: list[Result]) -> str:
    if not worn:
        return ""
    if card.kind == Card.Kind.EVENT:
        return f" In play for {counted(len(worn), 'match', 'matches')}."
    return f" Record with it: {tally(worn, card.id)}."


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
        unknown = self.keepers and all(keeper.known_earnings is None for keeper in self.keepers)
        return None if unknown else self.total


def income(book: Book, card: CardFace) -> Income:
    """Of a wrestler or a territory."""
    counted_already = _incomes(book)
    if card.id not in counted_already:
        counted_already |= _count_incomes(book, [card], Q(card__in=book.stored_ids(card)))
    return counted_already[card.id]


def made_in_matches(book: Book, card: CardFace, amount: int) -> int | None:
    """What a wrestler or an event made, or None if all its matches were logged as results only."""
    return book.on_record(amount, {result.session_id for result in book.results_by_card[card.id]})


def deck_incomes(book: Book, kind: str) -> dict[int, Income]:
    """Of every wrestler or every territory, by id, in one query."""
    return _count_incomes(book, book.catalogue.deck(kind, retired=True), Q(card__kind=kind))


@chapter
def _incomes(book: Book) -> dict[int, Income]:
    return {}


def _count_incomes(book: Book, cards: list[CardFace], theirs: Q) -> dict[int, Income]:
    columns = ("card_id", "session_id", "player_id")
    paid = book.facts(Payment).filter(theirs).values_list(*columns, "match_id", "amount")
    held = book.facts(Holding).filter(theirs, player__isnull=False).values_list(*columns, Value(0), Value(0))
    rows = defaultdict(list)
    for card_id, *row in paid.union(held, all=True):
        rows[book.catalogue.cards[card_id].id].append(row)
    return {card.id: _add_up_income(book, card, rows[card.id]) for card in cards}


def _add_up_income(book: Book, card: CardFace, rows: list[list[Any]]) -> Income:
    keepers = {person.id: Keeper(person) for person in book.catalogue.people(retired=True)}
    found = Income([], Counter(), Counter())
    for session_id, player_id, match_id, amount in rows:
        keeper = keepers[book.catalogue.players[player_id].id]
        keeper.nights.add(session_id)
        keeper.earned += amount
        found.by_night[session_id] += amount
        if match_id:
            found.by_match[match_id] += amount
    for result in book.results_by_card[card.id]:
        keeper = keepers[result.red_player_id if result.red_id == card.id else result.blue_player_id]
        keeper.nights.add(result.session_id)
        keeper.record.count(outcome(result, card.id))
    for keeper in keepers.values():
        keeper.known_earnings = book.on_record(keeper.earned, keeper.nights) if keeper.nights else 0
    found.keepers.extend(
        sorted((k for k in keepers.values() if k.nights), key=lambda k: (-len(k.nights), -k.earned))
    )
    return found


def reigns_of(book: Book, wrestler: CardFace) -> list[tuple[Belt, Reign]]:
    """Newest first."""
    return [pair for pair in reversed(book.reigns) if pair[1].wrestler is wrestler]


def head_to_head(book: Book, wrestler: CardFace) -> list[tuple[CardFace, Tally]]:
    records: dict[int, Tally] = defaultdict(Tally)
    for result in book.results_by_card[wrestler.id]:
        records[result.blue_id if result.red_id == wrestler.id else result.red_id].count(
            outcome(result, wrestler.id)
        )
    return [(book.catalogue.cards[pk], record) for pk, record in busiest_first(records) if pk != wrestler.id]


def matches_in(book: Book, territory: CardFace, takings: Income) -> list[Result]:
    """Those it collected on, and those held in its cities while it sat in the box."""
    staged = {result.city for result in book.results}
    printed = {city for city in staged if any(same_city(city, own) for own in territory.cities)}
    return [result for result in book.results if result.city in printed or result.id in takings.by_match]


@dataclass(frozen=True)
class Gate:
    """What an event has paid out in purses and territories' takes, and to whom."""

    purses: int
    territories: list[tuple[CardFace, int]]
    players: list[tuple[Person, int]]
    wrestlers: list[tuple[CardFace, Tally]]
    title_changes: int


def gate(book: Book, event: CardFace) -> Gate:
    return _count_gates(book, [event], Q(match__event__in=book.stored_ids(event)))[event.id]


def gates(book: Book) -> dict[int, Gate]:
    """Of every event, by id, in one query."""
    return _count_gates(book, book.catalogue.deck("event", retired=True), Q(match__event__isnull=False))


def _count_gates(book: Book, events: list[CardFace], theirs: Q) -> dict[int, Gate]:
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
    records: dict[int, Tally] = defaultdict(Tally)
    results = book.results_by_card[event.id]
    for result in results:
        for wrestler_id in {result.red_id, result.blue_id}:
            records[wrestler_id].count(outcome(result, wrestler_id))
    return Gate(
        purses=purses,
        territories=[(cards[pk], amount) for pk, amount in territories.most_common()],
        players=[(people[pk], amount) for pk, amount in players.most_common()],
        wrestlers=[
            (cards[pk], r) for pk, r in sorted(records.items(), key=lambda p: (-p[1].wins, p[1].losses))
        ],
        title_changes=sum(len(book.belts_won.get(result.id, ())) for result in results),
    )
