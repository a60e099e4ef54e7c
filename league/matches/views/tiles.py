"""Wrestlers and events as the table offers them.

They are plain values, so that a list of them is drawn once and reused.
"""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from league.cards.queries.catalogue import CardFace
from league.matches.proposals.prospects import dice_at
from league.matches.proposals.reading import collecting_territories, undecided_territories
from league.models import Card
from league.phrases import listed
from league.table.queries.table import Table


class WrestlerTile(NamedTuple):
    id: int
    name: str
    player_id: int | None
    player_name: str
    belts: tuple[str, ...]
    bonus: int
    # At the event that is about to be played, if that is known.
    dice: int | None


class EventTile(NamedTuple):
    id: int
    name: str
    winner_dice: int | None
    loser_dice: int | None
    bonus: int
    detail: str
    skills: tuple[str, ...]
    # A territory collects here.
    collects: bool
    # Ids of the held territories that need a switch, as their cards cannot say.
    undecided: tuple[int, ...]


def wrestler_tiles(
    table: Table, *, at: CardFace | None = None, also: Container[str] = ()
) -> dict[str, tuple[WrestlerTile, ...]]:
    """Those on a roster and the free agents, with their dice if the event is known."""
    dice = dice_at(table, at) if at else None

    def tile(card: CardFace) -> WrestlerTile:
        player = table.holder(card)
        return WrestlerTile(
            id=card.id,
            name=card.name,
            player_id=player.id if player else None,
            player_name=player.name if player else "",
            belts=tuple(belt.name for belt in table.belts_of(card)),
            bonus=card.cash_bonus,
            dice=dice(card) if dice else None,
        )

    rostered: list[WrestlerTile] = []
    for player in table.players:
        rostered += map(tile, table.roster(player))
    deck = table.catalogue.deck(Card.Kind.WRESTLER, retired=True)
    free = [card for card in deck if not table.holder(card) and (not card.retired or str(card.id) in also)]
    return {"rostered": tuple(rostered), "free_agents": tuple(map(tile, free))}


def likeliest_first(table: Table, tiles: tuple[WrestlerTile, ...]) -> tuple[WrestlerTile, ...]:
    """A player has two matches a round, so the wrestlers of one who has had both go last."""
    played = Counter[int | None]()
    for result in table.round_results:
        played.update(table.seated(pk).id for pk in (result.red_player_id, result.blue_player_id))
    return tuple(sorted(tiles, key=lambda tile: played[tile.player_id] >= 2))


def event_tile(table: Table, event: CardFace) -> EventTile:
    collecting, undecided = collecting_territories(table, event), undecided_territories(table, event)
    owners = listed(dict.fromkeys(f"{table.seats[table.holders[card.id]].name}’s" for card in collecting))
    facts = (event.city, event.payout and f"pays {event.payout}", owners and f"{owners} territory")
    return EventTile(
        id=event.id,
        name=event.name,
        winner_dice=event.winner_dice,
        loser_dice=event.loser_dice,
        bonus=event.cash_bonus,
        detail=" · ".join(filter(None, facts)),
        skills=tuple(event.all_skills),
        collects=bool(collecting),
        undecided=tuple(card.id for card in undecided),
    )
