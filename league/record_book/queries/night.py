"""A session summed up, and what to lay out before the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import CARD_DECKS
from league.journal.queries.order import POSITION_GAP, GameNight, place
from league.matches.queries import load_uses
from league.models import Belt, Campaign, Card, Edit, Holding, Payment, Placement, Session
from league.phrases import counted
from league.record_book.queries.book import Book, ChallengeLine, open_book
from league.record_book.queries.players import Finish, campaign_standings
from league.record_book.queries.prose import Mention, Prose, say
from league.table.queries.board import load_board
from league.table.queries.happenings import PlotPlayed, load_plots_played
from league.table.queries.results import Result, best_rated
from league.table.queries.standings import Standing, known_cash, night_winners, standings
from league.table.queries.table import Seated, Table, load_scene
from league.titles.queries.champions import HeldBelt
from league.titles.queries.lineage import Lineage, Reign


@dataclass(frozen=True)
class ChampionLine:
    belt: Belt
    reign: Reign | None
    words: Prose

    @property
    def story(self) -> str:
        return str(self.words)


@dataclass(frozen=True)
class ResultLine:
    result: Result
    belts_won: list[str]
    decided_by: str = ""


@dataclass(frozen=True)
class Night:
    table: Table
    standings: list[Standing]
    winners: list[Seated]
    champions: list[ChampionLine]
    results: list[ResultLine]
    promos: Sequence[ChallengeLine] = ()

    @property
    def why_no_winner(self) -> str:
        return "No goal was met" if self.table.session.win_by == "goals" else "The piles were not counted"

    @cached_property
    def match_of_the_night(self) -> Result | None:
        return best_rated(self.table.results)

    @property
    def any_carried(self) -> bool:
        return any(row.carried for row in self.standings)

    @property
    def any_from_cards(self) -> bool:
        return any(line.kind == Payment.Kind.EFFECT for row in self.standings for line in row.player.ledger)

    @cached_property
    def plots_played(self) -> list[PlotPlayed]:
        return load_plots_played(self.table, load_uses(self.table))

    @cached_property
    def stickers(self) -> list[Placement]:
        placed = Placement.live.filter(session=self.table.session).select_related("sticker", "card")
        return list(placed.order_by("position", "id"))


def load_night(table: Table, book: Book | None = None) -> Night:
    book = book or open_book(table.campaign)
    champions = []
    for lineage in _belts_in_play(book, table.session):
        reign = lineage.at_end_of(table.session)
        held = reign if reign and reign.wrestler else None
        champions.append(ChampionLine(lineage.belt, held, _story(table, reign)))
    return Night(
        table=table,
        standings=standings(table),
        winners=night_winners(table),
        champions=champions,
        results=[
            ResultLine(r, [belt.name for belt in book.belts_won.get(r.id, ())], book.deciders.get(r.id, ""))
            for r in table.results
        ],
        promos=book.promos.get(table.session.number, ()),
    )


def _belts_in_play(book: Book, session: Session) -> list[Lineage]:
    """A belt that was added or retired after a night ended changes nothing about that night."""
    endings = Edit.live.filter(model="session", row=session.pk, field="ended").select_related("entry")
    if (ending := endings.first() if session.ended else None) is None:
        return [line for line in book.lineages if not line.belt.retired]
    end = place(session.date, session.number, ending.entry.revision * POSITION_GAP)
    return [
        line
        for line in book.lineages
        if not line.retired_at(end) and (line.belt.entry_id < ending.entry_id or line.at_end_of(session))
    ]


def _story(table: Table, reign: Reign | None) -> Prose:
    if reign is None:
        return say("No champion on record")
    tonight = table.session.number
    when = {None: "after the session", 0: "in the draft"}.get(
        reign.round_number, f"in round {reign.round_number}"
    )
    if reign.wrestler is None:
        return say("Vacated {}", when) if reign.session_number == tonight else say("Still vacant")
    defences = sum(session == tonight for _, session, _ in reign.defended_at)
    if reign.session_number == tonight:
        how = say("beat {}", Mention("card", reign.beat.id, reign.beat_name)) if reign.beat else "awarded"
        return say("New: {} {}{}", how, when, f"; {counted(defences, 'defence')}" if defences else "")
    if defences:
        return say("Retained: {} tonight", counted(defences, "defence"))
    return say("Retained: no defence tonight" if table.holder(reign.wrestler) else "Dormant: not on a roster")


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
        return [table.catalogue.cards[r.event_id] for r in table.round_results if r.event_id] if table else []


def load_set_up(campaign: Campaign) -> SetUp:
    book, scene = open_book(campaign), load_scene(campaign)
    table, catalogue = scene.table, scene.catalogue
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
        (deck.label, [card for card in catalogue.deck(kind) if card.stickers])
        for kind, deck in CARD_DECKS.items()
    ]
    carrying = campaign.carry_cash == "yes" and table is None
    return SetUp(
        last_night=last_night,
        belts=[to_place(belt) for belt in scene.belts if not belt.retired],
        stickered=[(label, cards) for label, cards in decks if cards],
        retired=[card for kind in CARD_DECKS for card in catalogue.deck(kind, retired=True) if card.retired],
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
