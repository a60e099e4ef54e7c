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
    """A YAML file that comes with Ringside."""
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
        missing = []
        for slug, cards in decks.items():
            for values in cards:
                if not DECKS[slug].find(stamp.campaign, values["name"]):
                    missing.append((DECKS[slug], values))
        for deck, values in missing:
            write_new(writer, deck, values)
        if not missing:
            writer.says("Added nothing: the whole starter set is here already")
        elif len(missing) < sum(map(len, decks.values())):
            writer.says(f"Added what was missing from the starter set: {counted(len(missing), 'card')}")
        else:
            writer.says("Added the starter set")
    return writer.entry


def lacks_starter_cards(campaign: Campaign) -> bool:
    for slug, cards in _starter_decks().items():
        known = DECKS[slug].by_key(campaign)
        if any(name_key(values["name"]) not in known for values in cards):
            return True
    return False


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
    """Gives the cards all that `effects_on_offer` lists."""
    with journal_entry(stamp, "import") as writer:
        if not (offer := effects_on_offer(stamp.campaign)):
            raise Refusal("No starter card here is waiting for its effects.")
        for row, effects in offer.items():
            writer.edit(row, **effects)
        writer.says(f"Added the starter set’s effects to {counted(len(offer), 'card')}")
    return writer.entry


def _effects_for(row: Named, deck: Deck[Any], starter: dict[str, Any]) -> dict[str, list[str]]:
    """By field, for each of its texts that still reads as the starter card's does."""
    for name in _STICKER_FIGURES if isinstance(row, Sticker) else ():
        if (getattr(row, name) or None) != (starter.get(name) or None):
            return {}
    effects = {}
    for text, field in deck.effect_fields.items():
        if starter.get(field) and getattr(row, text).split() == starter[text].split():
            effects[field] = list(starter[field])
    return effects
