"""The original cards that come with Ringside."""

from functools import cache
from typing import Any

from django.conf import settings

from league.cards.actions.cards import write_changes
from league.cards.card_sets.importing import plan_import, write_plan
from league.cards.card_sets.reader import SET_DECKS, CardSet, read_card_set
from league.cards.queries.decks import PLOTS, Deck
from league.cards.skills import load_skills
from league.journal.actions.entries import Stamp, journal_entry
from league.journal.queries.schema import table_name
from league.models import Campaign, Edit, Entry, Named, Sticker
from league.names import name_key
from league.phrases import counted
from league.refusal import Refusal

# A group may have changed one of these to stand in for the sticker's text, which an effect would then repeat.
_STICKER_FIGURES = ("skill", "city", "dice", "cash")
# As older campaigns store them. Each leaves a part of its plot card's text to the table.
_FORMER_EFFECTS = {
    "you pay chosen $5 then you take a wrestler then remind": "Napkin Contract",
    "you move the Hardcore belt then remind": "Wrong Suitcase",
    "chosen collects $5 then you vacate a belt then remind": "Pawn Ticket",
    "you place an ability sticker then remind": "Training Montage",
    "you place a venue or business sticker then remind": "Ribbon Cutting",
    "extra match then remind": "Parking Lot Summons",
}


def read_fixture(name: str) -> dict[str, Any]:
    """A YAML file that comes with Ringside."""
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return dict(yaml.load((settings.RINGSIDE_FIXTURES / name).read_bytes(), loader))


@cache
def starter_set() -> CardSet:
    return read_card_set((settings.RINGSIDE_FIXTURES / "starter.yaml").read_bytes())


def add_starter_set(stamp: Stamp) -> Entry:
    """Cards whose names the campaign already has are left as they are."""
    with journal_entry(stamp, "import") as writer:
        plan = plan_import(stamp.campaign, starter_set(), update=False)
        write_plan(writer, plan)
        if not plan.new:
            writer.says("Added nothing: the whole starter set is here already")
        elif len(plan.new) < len(starter_set().cards):
            writer.says(f"Added what was missing from the starter set: {counted(len(plan.new), 'card')}")
        else:
            writer.says("Added the starter set")
    return writer.entry


def lacks_starter_cards(campaign: Campaign) -> bool:
    for deck in SET_DECKS.values():
        known = deck.by_key(campaign)
        if any(name_key(card.name) not in known for card in starter_set().of(deck)):
            return True
    return False


def effects_on_offer(campaign: Campaign) -> dict[Named, dict[str, list[str]]]:
    """The starter cards that came without their effects or with weaker ones, and what each would get, by field."""
    offer = _better_plots(campaign)
    for deck in SET_DECKS.values():
        empty: dict[str, list[str]] = {field: [] for field in deck.effect_fields.values()}
        if not empty:
            continue
        # A card whose effects were taken off was meant to have none.
        edits = Edit.live.filter(campaign=campaign, model=table_name(deck.model), field__in=empty)
        bare = set(deck.rows(campaign).filter(**empty).exclude(pk__in=edits.values("row")))
        named = deck.by_key(campaign) if bare else {}
        for starter in starter_set().of(deck):
            row = named.get(name_key(starter.name))
            if row is not None and row in bare and (effects := _effects_for(row, deck, starter.values)):
                offer[row] = effects
    return offer


def _better_plots(campaign: Campaign) -> dict[Named, dict[str, list[str]]]:
    """Those that still have the effect that they came with, under whatever name."""
    starters = {card.name: card.values for card in starter_set().of(PLOTS)}
    offer: dict[Named, dict[str, list[str]]] = {}
    for plot in PLOTS.rows(campaign):
        name = _FORMER_EFFECTS.get("; ".join(map(str, plot.effects)))
        if name and (effects := _effects_for(plot, PLOTS, starters[name])):
            offer[plot] = effects
    return offer


def add_starter_effects(stamp: Stamp) -> Entry:
    """Gives the cards all that `effects_on_offer` lists."""
    with journal_entry(stamp, "import") as writer:
        if not (offer := effects_on_offer(stamp.campaign)):
            raise Refusal("No starter card here is waiting for its effects.")
        skills = load_skills(stamp.campaign)
        for row, effects in offer.items():
            write_changes(writer, row, skills.up_to_date(effects))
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
