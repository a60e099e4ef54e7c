"""A campaign's cards, with their stickers and the parts that can carry effects, and its players."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Q

from league.journal.queries.order import UP_TO_HORIZON, NameOrder, horizon
from league.models import PLAY_ORDER, Belt, Campaign, Card, Placement, Player, Plot, Session, Sticker
from league.names import name_key
from league.prepared import Blank, Prepared
from league.spaces import USUAL_SPACE, WRESTLER_SPACES

_STICKER_FIELDS = ("id", "name", "kind", "text", "skill", "city", "dice", "cash", "effects")
# A Placement's columns, in the order of PlacedSticker's fields.
PLACED_COLUMNS = ["id", "card_id", "session__number", *(f"sticker__{name}" for name in _STICKER_FIELDS)]
_OURS = Q(campaign=Blank("campaign"))
# Of the name that a text opens with, as in "Iron Jaw: once a session…".
_LONGEST_TITLE = 32


@dataclass(slots=True)
class PlacedSticker:
    placement_id: int
    card_id: int
    session_number: int | None
    sticker_id: int
    name: str
    kind: str
    text: str
    skill: str
    city: str
    dice: int
    cash: int
    effects: list[str] = field(default_factory=list)


def has_figures(sticker: Sticker | PlacedSticker) -> bool:
    """Whether it gives anything apart from its text and its effects."""
    return bool(sticker.skill or sticker.city or sticker.dice or sticker.cash)


@dataclass(slots=True, eq=False)
class CardFace:
    """A card with its stickers. A catalogue holds one of each, so they compare by identity."""

    id: int
    merged_into_id: int | None
    kind: str
    name: str
    retired: bool
    hometown: str
    height: str
    weight: str
    ability: str
    persona: str
    item: str
    skills: list[str]
    city: str
    winner_dice: int | None
    loser_dice: int | None
    cities: list[str]
    text: str
    spaces: int
    asked: bool
    effects: list[str] = field(default_factory=list)
    ability_effects: list[str] = field(default_factory=list)
    persona_effects: list[str] = field(default_factory=list)
    item_effects: list[str] = field(default_factory=list)
    stickers: list[PlacedSticker] = field(default_factory=list)
    covered: list[PlacedSticker] = field(default_factory=list)

    @property
    def all_skills(self) -> list[str]:
        added = [sticker.skill for sticker in self.stickers if sticker.skill]
        return list(dict.fromkeys([*self.skills, *added]))

    @property
    def all_cities(self) -> list[str]:
        added = [sticker.city for sticker in self.stickers if sticker.city]
        return list(dict.fromkeys([*self.cities, *added]))

    @property
    def cash_bonus(self) -> int:
        return sum(sticker.cash for sticker in self.stickers)

    @property
    def printed_effects(self) -> list[str]:
        """Covered or not."""
        return [*self.effects, *self.ability_effects, *self.persona_effects, *self.item_effects]

    @property
    def payout(self) -> str:
        known = self.winner_dice is not None and self.loser_dice is not None
        return f"{self.winner_dice}/{self.loser_dice}" if known else ""

    @property
    def printed(self) -> list[tuple[str, str]]:
        """The printed abilities and effects that no sticker covers, as (space, text)."""
        if self.kind != Card.Kind.WRESTLER:
            return [(USUAL_SPACE[self.kind], self.text)] if self.text else []
        taken = {sticker.kind for sticker in self.stickers}
        texts = [(space, getattr(self, space)) for space in WRESTLER_SPACES]
        return [(space, text) for space, text in texts if text and space not in taken]

    def printed_in(self, space: str) -> tuple[str, list[str]]:
        """The text and the effects in one of a wrestler's spaces, covered or not."""
        return getattr(self, space), getattr(self, f"{space}_effects")

    def would_cover(self, kind: str) -> str:
        """The name of what a new sticker of this kind would hide; blank when a space is free."""
        there = [sticker for sticker in self.stickers if sticker.kind == kind]
        if there and len(there) >= self._room():
            return there[0].name
        if kind in WRESTLER_SPACES and any(self.printed_in(kind)):
            return f"the printed {kind}"
        return ""

    def stick(self, sticker: PlacedSticker) -> None:
        """With no space free, it covers the oldest sticker of its kind."""
        self.stickers.append(sticker)
        there = [placed for placed in self.stickers if placed.kind == sticker.kind]
        if len(there) > self._room():
            self.stickers.remove(there[0])
            self.covered.append(there[0])

    def lift(self, placement_id: int) -> None:
        """Takes a sticker off again, and uncovers what it covered."""
        history = [*self.covered, *self.stickers]
        self.stickers, self.covered = [], []
        for placed in history:
            if placed.placement_id != placement_id:
                self.stick(placed)

    def _room(self) -> int:
        return 1 if self.kind == Card.Kind.WRESTLER else max(self.spaces, 1)


@dataclass(slots=True)
class Person:
    id: int
    merged_into_id: int | None
    name: str
    retired: bool


@dataclass(frozen=True)
class Catalogue:
    """Looking up a merged card or player gives the one it was merged into."""

    cards: dict[int, CardFace]
    players: dict[int, Person]
    campaign_id: int = 0

    @cached_property
    def _merged_belts(self) -> dict[int, int]:
        """Read only when it is needed. A belt is always merged straight into one that stands."""
        return dict(_MERGED_BELTS.rows(campaign=self.campaign_id))

    def belt_id(self, stored_id: int) -> int:
        """Of the belt that it now is."""
        return self._merged_belts.get(stored_id, stored_id)

    def belt_family(self, belt_id: int) -> list[int]:
        """Its id, then those of the belts merged into it."""
        merged = [pk for pk, into in self._merged_belts.items() if into == belt_id]
        return [belt_id, *merged]

    def card_family(self, card_id: int) -> list[int]:
        """Every stored id that stands for this card."""
        return [pk for pk, card in self.cards.items() if card.id == card_id]

    def player_family(self, player_id: int) -> list[int]:
        """Every stored id that stands for this player."""
        return [pk for pk, person in self.players.items() if person.id == player_id]

    def faces(self) -> list[CardFace]:
        """Every card once, in name order, retired ones included."""
        return [card for pk, card in self.cards.items() if card.id == pk]

    @cached_property
    def cards_by_name(self) -> dict[tuple[str, str], CardFace]:
        """By kind and `name_key`. Former and merged names are not among them."""
        return {(card.kind, name_key(card.name)): card for card in self.faces()}

    def deck(self, kind: str, *, retired: bool = False) -> list[CardFace]:
        """In name order. Retired cards are left out unless asked for."""
        return [card for card in self.faces() if card.kind == kind and (retired or not card.retired)]

    def people(self, *, retired: bool = False) -> list[Person]:
        """In name order. Retired players are left out unless asked for."""
        everyone = [person for pk, person in self.players.items() if person.id == pk]
        return [person for person in everyone if retired or not person.retired]


_CARD_COLUMNS = [name for name in CardFace.__slots__ if name not in ("stickers", "covered")]
_CARDS = Prepared(lambda: Card.live.filter(_OURS).order_by(NameOrder()).values_list(*_CARD_COLUMNS))
_PLAYERS = Prepared(lambda: Player.live.filter(_OURS).order_by(NameOrder()).values_list(*Person.__slots__))
_MERGED_BELTS = Prepared(
    lambda: Belt.live.filter(_OURS).exclude(merged_into=None).order_by("id").values_list("id", "merged_into")
)
_PLACED = Prepared(
    lambda: Placement.live.filter(_OURS, UP_TO_HORIZON).order_by(*PLAY_ORDER).values_list(*PLACED_COLUMNS)
)
_PLACED_FROM = Prepared(
    lambda: (
        Placement.live.filter(session=Blank("session"), id__gte=Blank("first"))
        .order_by("id")
        .values_list(*PLACED_COLUMNS)
    )
)


def load_catalogue(campaign: Campaign, *, as_of: Session | None = None, stickers: bool = True) -> Catalogue:
    """`as_of` leaves out stickers placed after that session."""
    cards = [CardFace(*row) for row in _CARDS.rows(campaign=campaign.pk)]
    players = [Person(*row) for row in _PLAYERS.rows(campaign=campaign.pk)]
    catalogue = Catalogue(_follow_merges(cards), _follow_merges(players), campaign.pk)
    if stickers:
        _stick_all(catalogue, _PLACED.rows(campaign=campaign.pk, **horizon(as_of)))
    return catalogue


def stick_from(catalogue: Catalogue, placement_id: int, session: Session) -> None:
    """Adds the session's stickers from that placement on."""
    _stick_all(catalogue, _PLACED_FROM.rows(session=session.pk, first=placement_id))


def _stick_all(catalogue: Catalogue, rows: list[list[Any]]) -> None:
    for row in rows:
        sticker = PlacedSticker(*row)
        catalogue.cards[sticker.card_id].stick(sticker)


_Mergeable = TypeVar("_Mergeable", CardFace, Person)


def _follow_merges(rows: list[_Mergeable]) -> dict[int, _Mergeable]:
    by_id = {row.id: row for row in rows}
    for row in rows:
        survivor = row
        while survivor.merged_into_id is not None:
            survivor = by_id[survivor.merged_into_id]
        by_id[row.id] = survivor
    return by_id


def known_cities(catalogue: Catalogue) -> tuple[str, ...]:
    """Every city that a card or a sticker on one names, in order."""
    cities = set()
    for card in catalogue.cards.values():
        cities.update([card.hometown, card.city, *card.all_cities])
    return tuple(sorted(cities - {""}))


@dataclass(frozen=True)
class CardPart:
    """A printed space, a card's own text, a sticker on a card, or a plot card."""

    name: str
    text: str
    effects: tuple[str, ...]
    card: CardFace | None = None
    # On a wrestler.
    space: str = ""
    sticker: PlacedSticker | None = None
    plot: Plot | None = None

    @property
    def placement_id(self) -> int | None:
        return self.sticker.placement_id if self.sticker else None


def parts_of(card: CardFace) -> list[CardPart]:
    """Those that work now, in the order that their effects are tried."""
    parts = []
    if card.kind != Card.Kind.WRESTLER:
        if card.text or card.effects:
            parts.append(_printed_part(card, "", card.text, card.effects))
        return parts + [_sticker_part(card, "", sticker) for sticker in card.stickers]
    stuck = {sticker.kind: sticker for sticker in card.stickers}
    for space in WRESTLER_SPACES:
        text, effects = card.printed_in(space)
        if space in stuck:
            parts.append(_sticker_part(card, space, stuck[space]))
        elif text or effects:
            parts.append(_printed_part(card, space, text, effects))
    return parts


def asks_about_belts(card: CardFace) -> bool:
    """Whether one of its effects may test for a champion, a title match or a title change."""
    sentences = " ".join(" ".join(part.effects) for part in parts_of(card))
    return "champion" in sentences or "title" in sentences


def plot_part(plot: Plot) -> CardPart:
    """A plot card is all one part."""
    return CardPart(plot.name, plot.text, tuple(plot.effects), plot=plot)


def _printed_part(card: CardFace, space: str, text: str, effects: list[str]) -> CardPart:
    opening, colon, _ = text.partition(":")
    name = opening.strip()
    if not (colon and 0 < len(name) <= _LONGEST_TITLE):
        name = f"{card.name}’s {space}" if space else card.name
    return CardPart(name, text, tuple(effects), card, space)


def _sticker_part(card: CardFace, space: str, sticker: PlacedSticker) -> CardPart:
    return CardPart(sticker.name, sticker.text, tuple(sticker.effects), card, space, sticker)
