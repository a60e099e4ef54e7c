"""The original cards that come with Ringside."""

from django.conf import settings

from league.actions.cards import write_new
from league.actions.deeds import Stamp, deed
from league.models import Entry
from league.records.cards.decks import DECKS


def add_starter_set(stamp: Stamp) -> Entry:
    """Cards whose names the campaign already has are left as they are."""
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    decks = yaml.load((settings.RINGSIDE_FIXTURES / "starter.yaml").read_bytes(), loader)
    with deed(stamp, "import") as doing:
        for slug, cards in decks.items():
            for values in cards:
                if not DECKS[slug].find(stamp.campaign, values["name"]):
                    write_new(doing, DECKS[slug], values)
        doing.says("Added the starter set")
    return doing.entry
