"""What has happened to one card: its names, stickers, effects, reigns and opponents."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any

from django.db.models import Max

from league.cards.queries.catalogue import CardFace, Person, PlacedSticker
from league.cards.queries.decks import CARD_DECKS
from league.cards.queries.identity import former_names, really_went_by, renames
from league.journal.queries.order import open_session
from league.models import Belt, Card, Edit, EffectUse, Entry, Payment
from league.phrases import counted, dollars, listed
from league.record_book.queries.book import Book, Stuck, cached_per_book
from league.record_book.queries.careers import Tally, busiest_first, tally
from league.record_book.queries.prose import Prose, loser_of, say, session, winner_of
from league.table.queries.results import Result
from league.table.queries.table import card_holders, load_moves
from league.titles.queries.reigns import Reign

_PLACE = attrgetter("place")


def face_then(book: Book, card: CardFace) -> CardFace:
    """The card when the book closes: later stickers and edits are taken off it."""
    if book.as_of is None:
        return book.face(card)
    entries = Entry.objects.filter(session=book.as_of, voided=False)
    played = entries.filter(round_number__isnull=False).exclude(kind="correction")
    edits = Edit.live.filter(
        model="card",
        row=card.id,
        field__in=("name", *CARD_DECKS[card.kind].fields),
        entry__revision__gt=played.aggregate(last=Max("revision"))["last"] or 0,
    )
    earlier: dict[str, Any] = {}
    for column, before in edits.order_by("-id").values_list("field", "before"):
        if before in (None, "", []):
            # Filling in a blank only catches up with what the real card always said.
            continue
        if column != "name" or really_went_by(card.id, [before]):
            earlier[column] = before
    return book.face(replace(card, **earlier))


def names_outgrown(book: Book, card: CardFace) -> list[str]:
    """Its former names, with no query for the many cards that have none."""
    return former_names(card.id) if card.id in _cards_renamed_or_merged(book) else []


@cached_per_book
def _cards_renamed_or_merged(book: Book) -> set[int]:
    if book.earlier:
        return _cards_renamed_or_merged(book.earlier)
    renamed = {card_id for card_id, _ in renames(Card, book.campaign.pk)}
    found = set()
    for stored_id, card in book.catalogue.cards.items():
        if stored_id in renamed or stored_id != card.id:
            found.add(card.id)
    return found


@dataclass(slots=True)
class EffectRecord:
    """What a printed space, a card's own text or a sticker has done."""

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

    def copy(self) -> "EffectRecord":
        return replace(self, used_in=set(self.used_in), decided=set(self.decided))

    def is_of(self, sticker: PlacedSticker) -> bool:
        """The name counts too, since the admin can put another sticker in a placement."""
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
        for verb, amount in sums.items():
            if amount > 0:
                feats.append(f"{verb} {dollars(amount)}")
        return f"{listed(feats)}."


def effect_records(book: Book, card: CardFace) -> list[EffectRecord]:
    """A record for each of the card's effects that has been used, most used first."""
    records = _effect_records(book, card.id).values()
    return sorted(records, key=lambda record: (-len(record.used_in), record.name))


@cached_per_book
def _effect_records(book: Book, card_id: int) -> dict[tuple[str, int | None], EffectRecord]:
    """By name and placement id."""
    before = _effect_records(book.earlier, card_id) if book.earlier else {}
    if card_id not in _cards_with_new_uses(book):
        return before
    family = book.catalogue.card_family(card_id)
    uses = book.new_facts(EffectUse).filter(card__in=family, match__isnull=False)
    columns = ("id", "name", "placement_id", "match_id", "decided")
    records = {key: record.copy() for key, record in before.items()}
    by_use = {}
    for use_id, name, placement_id, match_id, decided in uses.values_list(*columns):
        record = records.setdefault((name, placement_id), EffectRecord(name, placement_id))
        by_use[use_id] = record
        record.used_in.add(match_id)
        if decided:
            record.decided.add(match_id)
    payments = Payment.live.filter(use__in=uses)
    for use_id, earner_id, amount in payments.values_list("use", "card", "amount"):
        record = by_use[use_id]
        if book.catalogue.cards[card_id].kind == Card.Kind.EVENT:
            record.paid_out += max(amount, 0)
            record.charged += max(-amount, 0)
        elif earner_id:
            record.earned += amount
    return records


@cached_per_book
def _cards_with_new_uses(book: Book) -> set[int]:
    uses = book.new_facts(EffectUse).filter(card__isnull=False, match__isnull=False)
    stored_ids = uses.values_list("card", flat=True).distinct()
    return {book.catalogue.cards[card_id].id for card_id in stored_ids}


@dataclass(frozen=True)
class StickerStory:
    sticker: PlacedSticker
    covered: bool
    words: Prose


def sticker_stories(
    book: Book,
    card: CardFace,
    effects: Sequence[EffectRecord] = (),
) -> list[StickerStory]:
    """When each of its stickers went on, and what came of it, newest first."""
    history = book.stickers.get(card.id, [])
    covered_by = _covers(card, history)
    results = book.results_by_card[card.id]
    stories = []
    for stuck in reversed(history):
        cover = covered_by.get(stuck.sticker.placement_id)
        start = bisect_right(results, stuck.place, key=_PLACE)
        end = bisect_right(results, cover.place, key=_PLACE) if cover else None
        words = say(
            "Stuck on {}{}.{}{}{}",
            _when(book, stuck),
            _occasion(card, stuck, results[start - 1]) if start else "",
            _service(card, results[start:end]),
            "".join(f" {record}" for record in effects if record.is_of(stuck.sticker)),
            say(" Covered by {} {}.", cover.sticker.name, _when(book, cover)) if cover else "",
        )
        stories.append(StickerStory(stuck.sticker, cover is not None, words))
    return stories


def _covers(card: CardFace, history: list[Stuck]) -> dict[int, Stuck]:
    """By placement id, the sticker that went over it."""
    face = replace(card, stickers=[], covered=[])
    covered_by = {}
    for stuck in history:
        face.stick(stuck.sticker)
        if face.covered:
            covered_by[face.covered.pop().placement_id] = stuck
    return covered_by


def _when(book: Book, stuck: Stuck) -> Prose:
    number = stuck.sticker.session_number
    if number is None:
        return say("before session {}", book.first_number)
    if stuck.round_number is None:
        return say("after {}", session(number))
    stage = f"round {stuck.round_number}" if stuck.round_number else "the draft"
    return say("in {} of {}", stage, session(number))


def _occasion(card: CardFace, stuck: Stuck, last: Result) -> Prose:
    """The card's last match before the sticker, if that was in the same round."""
    same_night = last.session_number == stuck.sticker.session_number
    if not (last.winner and same_night and last.round_number == stuck.round_number):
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


def reigns_of(book: Book, wrestler: CardFace) -> list[tuple[Belt, Reign]]:
    """The wrestler's reigns with every belt, newest first."""
    return [pair for pair in reversed(book.reigns) if pair[1].wrestler is wrestler]


def head_to_head(book: Book, wrestler: CardFace) -> list[tuple[CardFace, Tally]]:
    """The wrestler's record against each opponent, the most often met first."""
    records: dict[int, Tally] = defaultdict(Tally)
    for result in book.results_by_card[wrestler.id]:
        opponent_id = result.blue_id if result.red_id == wrestler.id else result.red_id
        if opponent_id != wrestler.id:
            records[opponent_id].count(result, wrestler.id)
    return [(book.catalogue.cards[pk], record) for pk, record in busiest_first(records)]


def manager_tonight(book: Book, wrestler: CardFace | None) -> Person | None:
    """Who holds the wrestler in the session being played. Between sessions, nobody does."""
    if wrestler is None or all(night.ended for night in book.nights):
        return None
    playing = open_session(book.campaign)
    holders = card_holders(load_moves(playing, book.catalogue)) if playing else {}
    return book.catalogue.players.get(holders.get(wrestler.id, 0))
