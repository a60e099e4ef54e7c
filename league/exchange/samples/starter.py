"""The original cards that come with Ringside."""

from django.conf import settings

from league.actions.cards import write_new
from league.actions.deeds import Stamp, deed
from league.models import Entry
from league.phrases import counted
from league.records.cards.decks import DECKS


def add_starter_set(stamp: Stamp) -> Entry:
    """Cards whose names the campaign already has are left as they are."""
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    decks = yaml.load((settings.RINGSIDE_FIXTURES / "starter.yaml").read_bytes(), loader)
    with deed(stamp, "import") as doing:
        offered = [(DECKS[slug], values) for slug, cards in decks.items() for values in cards]
        missing = [
            (deck, values) for deck, values in offered if not deck.find(stamp.campaign, values["name"])
        ]
        for deck, values in missing:
            write_new(doing, deck, values)
        if not missing:
            doing.says("Added nothing: the whole starter set is here already")
        elif len(missing) < len(offered):
            doing.says(f"Added what was missing from the starter set: {counted(len(missing), 'card')}")
        else:
            doing.says("Added the starter set")
    return doing.entry
