"""What to lay out on the table before the next session, or to resume a suspended one."""

from dataclasses import dataclass

from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import CARD_DECKS
from league.journal.queries.order import GameNight
from league.models import Campaign, Card, Holding
from league.record_book.queries.book import Book
from league.record_book.queries.finishes import Finish
from league.record_book.queries.opening import open_book
from league.record_book.queries.players import campaign_standings
from league.table.queries.board import load_board
from league.table.queries.piles import known_cash
from league.table.queries.table import Seated, Table, load_scene
from league.titles.queries.champions import HeldBelt


@dataclass(frozen=True)
class BeltToPlace:
    belt: HeldBelt
    # The champion was on nobody's roster in the latest session.
    dormant: bool = False
    # The last session in which they were on one.
    last_held: int | None = None


@dataclass(frozen=True)
class Stable:
    player: Seated
    wrestlers: list[tuple[CardFace, list[HeldBelt]]]
    territories: list[CardFace]
    # None for a pile that has not been counted since the last match.
    cash: int | None


@dataclass(frozen=True)
class SetUp:
    last_night: GameNight | None
    belts: list[BeltToPlace]
    # Each deck's cards that carry a sticker.
    stickered: list[tuple[str, list[CardFace]]]
    retired: list[CardFace]
    # Under the `carry_cash` house rule, each player's last night.
    carried: list[Finish]
    suspended: Table | None
    stables: list[Stable]
    events_left: list[CardFace]

    @property
    def events_played(self) -> list[CardFace]:
        if self.suspended is None:
            return []
        event_ids = [result.event_id for result in self.suspended.round_results]
        return [self.suspended.catalogue.cards[pk] for pk in event_ids if pk]


def load_set_up(campaign: Campaign) -> SetUp:
    """All that the set-up checklist shows."""
    book, scene = open_book(campaign), load_scene(campaign)
    table = scene.table
    stickered, retired = [], []
    for kind, deck in CARD_DECKS.items():
        cards = scene.catalogue.deck(kind, retired=True)
        retired += [card for card in cards if card.retired]
        if marked := [card for card in cards if card.stickers and not card.retired]:
            stickered.append((deck.label, marked))
    carrying = campaign.carry_cash == "yes" and table is None
    return SetUp(
        last_night=book.last_ended,
        belts=[_to_place(book, table, belt) for belt in scene.belts if not belt.retired],
        stickered=stickered,
        retired=retired,
        carried=_last_finishes(book) if carrying else [],
        suspended=table,
        stables=[_stable(table, player) for player in table.players] if table else [],
        events_left=load_board(table).events_left if table else [],
    )


def _to_place(book: Book, table: Table | None, belt: HeldBelt) -> BeltToPlace:
    latest = book.last_ended
    # While the draft is on, it is too soon to call anyone dormant tonight.
    if table and not table.drafting:
        latest = book.night_by_id[table.session.pk]
    if belt.holder is None or latest is None:
        return BeltToPlace(belt)
    held = Holding.live.filter(card__in=book.catalogue.card_family(belt.holder.id), player__isnull=False)
    night_ids = set(held.values_list("session_id", flat=True))
    numbers = [night.number for night in book.nights if night.id in night_ids]
    held_now = table is not None and table.holder(belt.holder) is not None
    return BeltToPlace(
        belt,
        dormant=latest.id not in night_ids and not held_now,
        last_held=numbers[-1] if numbers else None,
    )


def _last_finishes(book: Book) -> list[Finish]:
    totals = campaign_standings(book)
    return [total.nights[-1] for total in totals if not total.player.retired]


def _stable(table: Table, player: Seated) -> Stable:
    return Stable(
        player=player,
        wrestlers=[(card, table.belts_of(card)) for card in table.roster(player)],
        territories=table.held(Card.Kind.TERRITORY, player),
        cash=known_cash(table, player),
    )
