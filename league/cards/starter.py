"""The original cards that come with Ringside."""

from copy import deepcopy
from functools import cache
from typing import Any

from django.conf import settings

from league.cards.actions.cards import write_new
from league.cards.queries.decks import DECKS, Deck
from league.journal.actions.entries import Stamp, journal_entry
from league.models import Campaign, Edit, Entry, Named, Sticker
from league.names import name_key
from league.phrases import counted
from league.refusal import Refusal

# A group may have changed one of these to stand in for the sticker's text, which an effect would then repeat.
_STICKER_FIGURES = ("skill", "city", "dice", "cash")


def read_fixture(name: str) -> dict[str, Any]:
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return dict(yaml.load((settings.RINGSIDE_FIXTURES / name).read_bytes(), loader))


@cache
def _starter_decks() -> dict[str, list[dict[str, Any]]]:
    return read_fixture("starter.yaml")


def add_starter_set(stamp: Stamp) -> Entry:
    """Cards whose names the campaign already has are left as they are."""
    decks = deepcopy(_starter_decks())
    with journal_entry(stamp, "import") as writer:
        offered = [(DECKS[slug], values) for slug, cards in decks.items() for values in cards]
        missing = [
            (deck, values) for deck, values in offered if not deck.find(stamp.campaign, values["name"])
        ]
        for deck, values in missing:
            write_new(writer, deck, values)
        if not missing:
            writer.says("Added nothing: the whole starter set is here already")
        elif len(missing) < len(offered):
            writer.says(f"Added what was missing from the starter set: {counted(len(missing), 'card')}")
        else:
            writer.says("Added the starter set")
    return writer.entry


def lacks_starter_cards(campaign: Campaign) -> bool:
    return any(
        not {name_key(values["name"]) for values in cards} <= DECKS[slug].by_key(campaign).keys()
        for slug, cards in _starter_decks().items()
    )


def effects_on_offer(campaign: Campaign) -> dict[Named, dict[str, list[str]]]:
    """The starter cards that came without their effects, and what each would get, by field."""
    offer = {}
    for slug, cards in _starter_decks().items():
        deck = DECKS[slug]
        empty: dict[str, list[str]] = {field: [] for field in deck.effect_fields.values()}
        if not empty:
            continue
        # A card whose effects were taken off was meant to have none.
        edits = Edit.live.filter(campaign=campaign, model=deck.model._meta.model_name, field__in=empty)
        bare = set(deck.rows(campaign).filter(**empty).exclude(pk__in=edits.values("row")))
        named = deck.by_key(campaign) if bare else {}
        for starter in cards:
            row = named.get(name_key(starter["name"]))
            if row is not None and row in bare and (effects := _effects_for(row, deck, starter)):
                offer[row] = effects
    return offer


def add_starter_effects(stamp: Stamp) -> Entry:
    with journal_entry(stamp, "import") as writer:
        if not (offer := effects_on_offer(stamp.campaign)):
            raise Refusal("No starter card here is waiting for its effects.")
        for row, effects in offer.items():
            writer.edit(row, **effects)
        writer.says(f"Added the starter set’s effects to {counted(len(offer), 'card')}")
    return writer.entry


def _effects_for(row: Named, deck: Deck[Any], starter: dict[str, Any]) -> dict[str, list[str]]:
    figures = _STICKER_FIGURES if isinstance(row, Sticker) else ()
    if any((getattr(row, name) or None) != (starter.get(name) or None) for name in figures):
        return {}
    return {
        field: list(starter[field])
        for text, field in deck.effect_fields.items()
        if starter.get(field) and getattr(row, text).split() == starter[text].split()
    }
