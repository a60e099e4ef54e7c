"""What to lay out before the next night, or to carry on with a suspended one."""

from dataclasses import dataclass

from league.models import Campaign, Card, Holding
from league.records.calendar import GameNight
from league.records.cards.box import CardFace
from league.records.cards.decks import CARD_DECKS
from league.records.history.book import open_book
from league.records.history.players import Finish, campaign_standings
from league.records.play.board import load_board
from league.records.play.current_state import load_scene
from league.records.play.piles import known_cash
from league.records.play.table import Seated, Table
from league.records.titles.champions import HeldBelt


@dataclass(frozen=True)
class BeltToPlace:
    belt: HeldBelt
    # The champion was on nobody's roster in the latest session; `last_held` is the last in which they were.
    dormant: bool
    last_held: int | None


@dataclass(frozen=True)
class Stable:
    player: Seated
    wrestlers: list[tuple[CardFace, list[HeldBelt]]]
    territories: list[CardFace]
    # None for a pile that has not been counted since the last match.
    cash: int | None = None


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
        table = self.suspended
        return [table.box.cards[r.event_id] for r in table.round_results if r.event_id] if table else []


def load_set_up(campaign: Campaign) -> SetUp:
    book, scene = open_book(campaign), load_scene(campaign)
    table, box = scene.table, scene.box
    last_night = next((night for night in reversed(book.nights) if night.ended), None)
    # While the draft is on, it is too soon to call anyone dormant tonight.
    judged_by = book.night_by_id[table.session.pk] if table and not table.drafting else last_night

    def to_place(belt: HeldBelt) -> BeltToPlace:
        if belt.holder is None or judged_by is None:
            return BeltToPlace(belt, False, None)
        held = Holding.live.filter(card__in=book.stored_ids(belt.holder), player__isnull=False)
        nights = set(held.values_list("session_id", flat=True))
        last_held = next((night for night in reversed(book.nights) if night.id in nights), None)
        active = judged_by.id in nights or (table is not None and table.holder(belt.holder) is not None)
        return BeltToPlace(belt, not active, last_held.number if last_held else None)

    decks = [
        (deck.label, [card for card in box.deck(kind) if card.stickers]) for kind, deck in CARD_DECKS.items()
    ]
    carrying = campaign.carry_cash == "yes" and table is None
    return SetUp(
        last_night=last_night,
        belts=[to_place(belt) for belt in scene.belts if not belt.retired],
        stickered=[(label, cards) for label, cards in decks if cards],
        retired=[card for kind in CARD_DECKS for card in box.deck(kind, retired=True) if card.retired],
        carried=[
            total.nights[-1] for total in campaign_standings(book) if carrying and not total.player.retired
        ],
        suspended=table,
        stables=[_stable(table, player) for player in table.players] if table else [],
        events_left=load_board(table).events_left if table else [],
    )


def _stable(table: Table, player: Seated) -> Stable:
    wrestlers = [(card, table.belts_of(card)) for card in table.roster(player)]
    return Stable(player, wrestlers, table.held(Card.Kind.TERRITORY, player), known_cash(table, player))
