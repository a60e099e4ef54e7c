"""What counts as the same card: its former names, what was merged into it, and where the records point to it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from django.apps import apps
from django.db.models import CharField, Model, Q, QuerySet

from league.journal.queries.schema import table_name
from league.models import Belt, Card, Edit, Entry, Fact, Named, Photo, Player
from league.names import name_key
from league.prepared import Blank, Prepared

# The kind of entry that says a name was a misspelling, as a merge may too. Its subjects say which.
SPELLING = "spelling"

_N = TypeVar("_N", bound=Named)


def survivor_of(row: _N) -> _N:
    """The row itself, or whatever it has been merged into."""
    while survivor := getattr(row, "merged_into", None):
        row = survivor
    return row


def family(row: Card | Player | Belt) -> list[int]:
    """Its id, and those of everything merged into it."""
    merged: Any = type(row).live.filter(campaign_id=row.campaign_id, merged_into__isnull=False)
    return _family_ids(row.pk, dict(merged.values_list("id", "merged_into_id")))


def _family_ids(survivor_id: int, merged_into: Mapping[int, int | None]) -> list[int]:
    ids = [survivor_id]
    # The list grows as it is walked.
    for member in ids:
        ids += [pk for pk, into in merged_into.items() if into == member]
    return ids


def misspelt_subject(card_id: int, name: str) -> str:
    """What a journal entry writes to say that this name of the card's was a misspelling."""
    return f"card={card_id}/misspelt/{name_key(name).encode().hex()}"


def really_went_by(card_id: int, names: Iterable[str]) -> list[str]:
    """Those of these old names that were not misspellings."""
    campaign = Card.objects.filter(pk=card_id).values("campaign_id")
    fixes = Entry.objects.filter(campaign__in=campaign, kind__in=(SPELLING, "merge"), voided=False)
    misspelt = set()
    for subjects in fixes.values_list("writes", flat=True):
        misspelt.update(subjects)
    return [name for name in names if misspelt_subject(card_id, name) not in misspelt]


def _name_edits() -> QuerySet[Edit, Any]:
    edits = Edit.live.filter(campaign=Blank("campaign"), model=Blank("table", CharField()), field="name")
    return edits.order_by("id").values_list("row", "before")


_RENAMES = Prepared(_name_edits)


def renames(model: type[Named], campaign_id: int) -> list[tuple[int, str]]:
    """The row's id and its old name, for each standing rename, oldest first."""
    return [(row, str(name)) for row, name in _RENAMES.rows(campaign=campaign_id, table=table_name(model))]


def former_names(card_id: int) -> list[str]:
    """Its own old names, oldest first, then those of the cards merged into it."""
    campaign = Card.objects.filter(pk=card_id).values("campaign_id")
    related = Card.live.filter(Q(pk=card_id) | Q(merged_into__isnull=False), campaign__in=campaign)
    cards = {card.pk: card for card in related.order_by("id").only("name", "key", "merged_into", "campaign")}
    if card_id not in cards:
        return []
    merged_into = {pk: card.merged_into_id for pk, card in cards.items()}
    renamed = renames(Card, cards[card_id].campaign_id)
    names: dict[str, str] = {}
    for member in _family_ids(card_id, merged_into):
        old_names = [old for row, old in renamed if row == member]
        for name in (*old_names, cards[member].name):
            names.setdefault(name_key(name), name)
    names.pop(cards[card_id].key, None)
    return really_went_by(card_id, names.values())


def links_to(row: Named) -> Iterator[tuple[type[Model], str]]:
    """Each model and column that can point to such a row. A photo is part of the card, not a use of it."""
    for model in apps.get_app_config("league").get_models():
        if model is Photo or model._meta.proxy:
            continue
        for column in model._meta.concrete_fields:
            if column.related_model is type(row):
                yield model, column.attname


def has_history(row: Named) -> bool:
    """Whether any standing record points to it."""
    for model, column in links_to(row):
        records = model.live if issubclass(model, Fact) else model._default_manager
        if records.filter(**{column: row.pk}).exists():
            return True
    return False
