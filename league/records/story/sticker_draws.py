"""The stickers, shuffled by what is on record, so that every phone and every reload draws the same ones."""

import hashlib
from collections.abc import Iterable

from league.models import Campaign, Edit, Placement, Sticker
from league.records.cards.decks import STICKERS
from league.records.play.table import Seated, Table
from league.records.storage.schema import origin_of

DRAWN = 2


def sticker_order(campaign: Campaign, stickers: Iterable[Sticker]) -> list[Sticker]:
    """Shuffled afresh whenever a sticker is placed."""
    placed = Placement.live.filter(campaign=campaign).count()
    return _shuffled(stickers, f"{origin_of(campaign.pk)} {placed}")


def reward_draw(table: Table, player: Seated) -> list[Sticker]:
    """Dealt from the stickers as they were when the night ended, so one player's choice changes no other's."""
    session = table.session
    endings = Edit.live.filter(model="session", row=session.pk, field="ended").order_by("id")
    ended_at = endings.values_list("entry__revision", flat=True).last() or table.campaign.revision
    by_then = {"entry__revision__lte": ended_at}
    deck = [
        sticker
        for sticker in STICKERS.rows(table.campaign).filter(retired=False, **by_then)
        if not sticker.kind or table.box.deck(Sticker.GOES_ON[sticker.kind])
    ]
    used = set(Placement.live.filter(campaign=table.campaign, **by_then).values_list("sticker_id", flat=True))
    # Those that are on a card already go to the bottom.
    deck = sorted(_shuffled(deck, session.entry.token), key=lambda sticker: sticker.pk in used)
    first = list(table.seats).index(player.id) * DRAWN
    return [deck[(first + n) % len(deck)] for n in range(min(DRAWN, len(deck)))]


def _shuffled(stickers: Iterable[Sticker], seed: str) -> list[Sticker]:
    return sorted(stickers, key=lambda sticker: hashlib.sha256(f"{seed} {sticker.key}".encode()).digest())
