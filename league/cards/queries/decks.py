"""The kinds of named thing that a campaign holds, and finding one by name."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet, TextField

from league.cards.queries.identity import renames, survivor_of
from league.journal.queries.order import NameOrder
from league.models import Belt, Campaign, Card, Named, Placement, Player, Plot, Sticker
from league.names import NearNames, match_key, name_key
from league.prepared import Blank, Prepared
from league.spaces import WRESTLER_SPACES

_N = TypeVar("_N", bound=Named)


@dataclass(frozen=True)
class Deck(Generic[_N]):
    slug: str
    noun: str
    label: str
    model: type[_N]
    fields: tuple[str, ...] = ()
    fixed: dict[str, str] = field(default_factory=dict)

    @property
    def effect_fields(self) -> dict[str, str]:
        """The field that holds each text's effects, by the text's own field."""
        if "text" in self.fields:
            return {"text": "effects"}
        return {name: f"{name}_effects" for name in self.fields if name in WRESTLER_SPACES}

    @property
    def rival(self) -> "Deck[Card] | None":
        """Wrestlers and territories are drafted from one pile, so a pick's name must mean one card."""
        return {"wrestlers": TERRITORIES, "territories": WRESTLERS}.get(self.slug)

    def rival_keys(self, campaign: Campaign) -> set[str]:
        """The `name_key` of each card in its rival deck."""
        return set(self.rival.rows(campaign).values_list("key", flat=True)) if self.rival else set()

    def rows(self, campaign: Campaign | Blank) -> QuerySet[_N]:
        """In name order, retired and merged ones included."""
        return self.model.live.filter(campaign=campaign, **self.fixed).order_by(NameOrder())

    def unmerged(self, campaign: Campaign) -> QuerySet[_N]:
        """In name order, retired ones included."""
        rows = self.rows(campaign)
        return rows.filter(merged_into=None) if hasattr(self.model, "merged_into") else rows

    def in_use(self, campaign: Campaign) -> QuerySet[_N]:
        """Those that the table is offered, in name order."""
        return self.unmerged(campaign).filter(retired=False)

    def find(self, campaign: Campaign, name: str) -> _N | None:
        """A former name finds what was renamed, and a merged name what it was merged into."""
        key = name_key(name)
        if row := self.with_key(campaign, key):
            return survivor_of(row)
        renamed_ids = self._former_keys(campaign).get(key)
        if renamed_ids and (renamed := self.rows(campaign).filter(pk__in=renamed_ids).first()):
            return survivor_of(renamed)
        # The stored name may have the other kind of quotation marks.
        if '"' in (wanted := match_key(name)):
            for known, row in self.by_key(campaign).items():
                if match_key(known) == wanted:
                    return row
        return None

    def with_key(self, campaign: Campaign, key: str) -> _N | None:
        """The one whose own name has that `name_key` now, even if it is merged."""
        return next(iter(self._keyed.objects(campaign=campaign.pk, key=key)), None)

    def by_key(self, campaign: Campaign) -> dict[str, _N]:
        """What `find` would give for every name it knows, by `name_key`, in two queries."""
        rows = {row.pk: row for row in self._whole.objects(campaign=campaign.pk)}
        found = {row.key: row for row in rows.values()}
        for key, renamed in self._former_keys(campaign).items():
            if known := [rows[pk] for pk in renamed if pk in rows]:
                found.setdefault(key, min(known, key=lambda row: row.key))
        for key in found:
            while survivor_id := getattr(found[key], "merged_into_id", None):
                found[key] = rows[survivor_id]
        return found

    def nearest(self, campaign: Campaign, name: str) -> str | None:
        """The name most like this one, unless the deck is empty."""
        names = dict(self.rows(campaign).values_list("key", "name"))
        closest = get_close_matches(name_key(name), names, 1, cutoff=0)
        return names[closest[0]] if closest else None

    @cached_property
    def _whole(self) -> Prepared[_N]:
        return Prepared(lambda: self.rows(Blank("campaign")))

    @cached_property
    def _keyed(self) -> Prepared[_N]:
        wanted = {"campaign": Blank("campaign"), "key": Blank("key", TextField()), **self.fixed}
        return Prepared(lambda: self.model.live.filter(**wanted))

    def _former_keys(self, campaign: Campaign) -> dict[str, list[int]]:
        former: dict[str, list[int]] = {}
        # A newcomer may well have the name that another player gave up.
        if self.model is not Player:
            for row_id, name in renames(self.model, campaign.pk):
                former.setdefault(name_key(name), []).append(row_id)
        return former


WRESTLERS = Deck(
    "wrestlers",
    "wrestler",
    "Wrestlers",
    Card,
    ("hometown", "height", "weight", "skills", *WRESTLER_SPACES),
    {"kind": "wrestler"},
)
TERRITORIES = Deck(
    "territories", "territory", "Territories", Card, ("cities", "text", "spaces"), {"kind": "territory"}
)
EVENTS = Deck(
    "events",
    "event",
    "Events",
    Card,
    ("city", "skills", "winner_dice", "loser_dice", "text", "spaces"),
    {"kind": "event"},
)
STICKERS = Deck("stickers", "sticker", "Stickers", Sticker, ("kind", "text", "skill", "city", "dice", "cash"))
PLOTS = Deck("plots", "plot card", "Plot cards", Plot, ("text", "copies"))
BELTS = Deck("belts", "belt", "Belts", Belt)
PLAYERS = Deck("players", "player", "Players", Player)

_ALL: tuple[Deck[Any], ...] = (WRESTLERS, TERRITORIES, EVENTS, STICKERS, PLOTS, BELTS, PLAYERS)
DECKS = {deck.slug: deck for deck in _ALL}
CARD_DECKS = {deck.noun: deck for deck in (WRESTLERS, TERRITORIES, EVENTS)}
EFFECT_FIELDS = ("effects", *WRESTLERS.effect_fields.values())
# Every field, in any deck, that can name a skill.
SKILL_FIELDS = ("skills", "skill", *EFFECT_FIELDS)


def deck_of(row: Named) -> Deck[Any]:
    if isinstance(row, Card):
        return CARD_DECKS[row.kind]
    return next(deck for deck in _ALL if isinstance(row, deck.model))


def stickers_by_kind(campaign: Campaign) -> QuerySet[Sticker]:
    """Those in use, by kind and then by name."""
    return STICKERS.in_use(campaign).order_by("kind", NameOrder())


def misfit_placement(sticker: Sticker, kind: str) -> Placement | None:
    """One that is on a card with no space for the sticker, were it of that kind."""
    placed = Placement.live.filter(sticker=sticker)
    return placed.exclude(card__kind=Sticker.GOES_ON.get(kind, "")).first()


def near_duplicates(campaign: Campaign, rows: Iterable[Named]) -> list[str]:
    """A warning for each of these whose name is one slip away from another in its deck."""
    warnings = []
    for row in rows:
        deck = deck_of(row)
        others = {key: other for key, other in deck.by_key(campaign).items() if other.pk != row.pk}
        if key := NearNames(others).near(row.name):
            warnings.append(
                f"{row} is very like the {deck.noun} {others[key]}. If they are the same, use Tidy up."
            )
    return warnings
