"""How far entering the box has got, and which cards are still known only by name."""

import datetime
from operator import itemgetter
from typing import Any

from django.db.models import Count
from django.utils import timezone

from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import CARD_DECKS, PLOTS, STICKERS, Deck
from league.journal.queries.schema import table_name
from league.models import Campaign, Card, Edit, Named

# Someone whose last card is older than this has stopped.
_AT_WORK_FOR = datetime.timedelta(minutes=3)
_ENTERED_BY_HAND: tuple[Deck[Any], ...] = (*CARD_DECKS.values(), STICKERS, PLOTS)


def card_counts(campaign: Campaign) -> dict[str, int]:
    """By kind of card. Retired ones are counted."""
    cards = Card.live.filter(campaign=campaign, merged_into=None)
    return dict(cards.values_list("kind").annotate(Count("id")))


def last_entered(campaign: Campaign, deck: Deck[Any], author: str) -> Named | None:
    """The one in this deck that this person last added or edited."""
    rows, theirs = deck.unmerged(campaign), {"entry__author": author, "entry__kind": "card"}
    edits = Edit.live.filter(campaign=campaign, model=table_name(deck.model), row__in=rows.values("id"))
    latest = [
        *rows.filter(**theirs).order_by("-id").values_list("entry_id", "id")[:1],
        *edits.filter(**theirs).order_by("-id").values_list("entry_id", "row")[:1],
    ]
    return rows.get(pk=max(latest)[1]) if latest else None


def others_entering(campaign: Campaign, author: str) -> dict[str, Deck[Any]]:
    """The deck that each other person is adding cards to, by their name."""
    since = timezone.now() - _AT_WORK_FOR
    added = []
    for deck in _ENTERED_BY_HAND:
        recent = deck.unmerged(campaign).filter(entry__kind="card", entry__recorded_at__gt=since)
        for entry, name in recent.exclude(entry__author=author).values_list("entry", "entry__author"):
            added.append((entry, name, deck))
    return {name: deck for _, name, deck in sorted(added, key=itemgetter(0))}


def is_only_a_name(card: Card | CardFace) -> bool:
    details = [name for name in CARD_DECKS[card.kind].fields if name != "spaces"]
    return not any(getattr(card, name) for name in details)


def cards_to_complete(
    wrestlers: list[CardFace], event: CardFace | None, territories: list[CardFace]
) -> list[CardFace]:
    """Those known only by name whose details would be compared with another card's in this match."""
    if event is None:
        return []
    compared = []
    if event.skills or event.city:
        compared += wrestlers
    if any(card.skills or card.hometown for card in wrestlers):
        compared.append(event)
    if event.city:
        compared += territories
    return [card for card in compared if is_only_a_name(card) and not card.asked]
