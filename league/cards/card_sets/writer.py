"""A campaign's cards as printed, and the file that holds them."""

from typing import Any

from league.cards.card_sets.reader import SET_DECKS, CardSet, SetCard
from league.cards.card_sets.values import printed_keys
from league.cards.skills import load_skills
from league.journal.queries.schema import one_moment
from league.models import Campaign

_HEADING = "# A Ringside card set. Upload it to start a campaign with these cards.\n"


def card_set_of(campaign: Campaign) -> CardSet:
    """In the order entered. Retired cards are still in the box, so they are in the set."""
    with one_moment():
        card_set = CardSet(skills=load_skills(campaign).icons)
        for deck in SET_DECKS.values():
            for row in deck.unmerged(campaign).order_by("id"):
                values = {key: getattr(row, key) for key in printed_keys(deck)}
                said = {key: value for key, value in values.items() if _says_something(key, value)}
                card_set.cards.append(SetCard(deck, row.name, said))
    return card_set


def _says_something(key: str, value: Any) -> bool:
    return bool(value) or (value == 0 and key not in ("dice", "cash"))


def card_set_text(card_set: CardSet) -> str:
    from league.yaml_text import OneLine, write_document

    lists: dict[str, list[dict[str, Any]]] = {
        "skills": [OneLine(name=name, icon=icon) for name, icon in card_set.skills.items()]
    }
    for title, deck in SET_DECKS.items():
        lists[title] = [{"name": card.name, **card.values} for card in card_set.of(deck)]
    return "\n".join([_HEADING, *(write_document({title: items}) for title, items in lists.items())])
