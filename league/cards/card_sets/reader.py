"""From a card set's file to checked cards. docs/reference/spreadsheets.md describes the file."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from league.cards.actions.cards import checked_name
from league.cards.card_sets.values import as_text, keys_of, read_value, settle_values
from league.cards.icons import ICONS
from league.cards.queries.decks import BELTS, EVENTS, PLOTS, STICKERS, TERRITORIES, WRESTLERS, Deck
from league.decoding import decode
from league.models.campaigns import NAME_LENGTH
from league.names import match_key, name_key
from league.phrases import counted, listed
from league.refusal import Refusal

MOST_BYTES = 1 << 20
MOST_CARDS = 2000
# By the name of its list in the file.
SET_DECKS: dict[str, Deck[Any]] = {
    "wrestlers": WRESTLERS,
    "territories": TERRITORIES,
    "events": EVENTS,
    "stickers": STICKERS,
    "plots": PLOTS,
    "titles": BELTS,
}
LISTS = ("skills", *SET_DECKS)
_OPENS_WITH_NAME = re.compile(r"(?i)\s*- +(?:\{ *name: (?P<in_braces>[^,}]+)|name: (?P<alone>.+))")
_COMMA_IN_TEXT = " If it is part of a text with a comma, put that text in quotation marks."
_NOT_A_SET = f"This is not a card set, which is a YAML file with lists such as {listed(LISTS[1:4])}."


@dataclass(frozen=True)
class SetCard:
    deck: Deck[Any]
    name: str
    # Only those that the file gives.
    values: dict[str, Any]
    line: int | None = None

    def about(self, remark: str) -> str:
        return f"{_place(self.deck.noun, self.name, self.line)}: {remark}"


@dataclass
class CardSet:
    # Each skill's icon, or a blank, by its name.
    skills: dict[str, str] = field(default_factory=dict)
    cards: list[SetCard] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def of(self, deck: Deck[Any]) -> list[SetCard]:
        return [card for card in self.cards if card.deck is deck]

    @property
    def contents(self) -> str:
        """`6 skills, 30 wrestlers and 1 belt`."""
        parts = [counted(len(self.skills), "skill")] if self.skills else []
        for deck in SET_DECKS.values():
            if cards := self.of(deck):
                parts.append(counted(len(cards), deck.noun, deck.label.lower()))
        return listed(parts) or "no cards"


@dataclass(frozen=True)
class _Item:
    name: str
    line: int | None
    place: str
    # All but its name, by key.
    details: dict[str, Any]


def read_card_set(data: bytes) -> CardSet:
    """A refusal names the card, its line and the cause."""
    lists, lines = _read_lists(data)
    card_set = CardSet()
    for title, items in lists.items():
        deck = SET_DECKS.get(title)
        keys = keys_of(deck) if deck else ("icon",)
        seen: dict[str, _Item] = {}
        for index, written in enumerate(items):
            item = _read_item(written, deck.noun if deck else "skill", keys, index, lines.get((title, index)))
            first = seen.setdefault(match_key(item.name), item)
            if first.details != item.details:
                raise Refusal(f"{item.place}: It is listed twice, with different details. Keep one.")
            if first is not item:
                card_set.warnings.append(f"{item.place}: It is listed twice, and counts once.")
            elif deck:
                card_set.cards.append(SetCard(deck, item.name, _values(item, deck), item.line))
            else:
                card_set.skills[item.name] = _icon(item, card_set.warnings)
    _check_drafted_names(card_set)
    return card_set


def _read_lists(data: bytes) -> tuple[dict[str, list[Any]], dict[tuple[str, int], int | None]]:
    """The items of each list, and the line of each item."""
    from league.yaml_text import Blank

    tree, lines = _read_tree(_text_of(data))
    if not isinstance(tree, dict) or not any(_key(title) in LISTS for title in tree):
        raise Refusal(_NOT_A_SET)
    lists, item_lines = {}, {}
    for written, items in tree.items():
        title = _key(written)
        where = f"“{written}” (line {lines[written,]})" if lines else f"“{written}”"
        if title not in LISTS:
            raise Refusal(f"{where}: A card set has no such list. {_suggestion(title, LISTS)}")
        if title in lists:
            raise Refusal(f"{where}: This list is given twice.")
        if not isinstance(items, list | Blank):
            raise Refusal(f"{where}: This should be a list, with a dash before each of its items.")
        lists[title] = items if isinstance(items, list) else []
        for index in range(len(lists[title])):
            item_lines[title, index] = lines.get((written, index))
    if len(item_lines) > MOST_CARDS:
        raise Refusal(f"A card set can have {MOST_CARDS} cards at most, and this has {len(item_lines)}.")
    return lists, item_lines


def _read_tree(text: str) -> tuple[Any, dict[Any, int]]:
    from league.yaml_text import BadLine, read_tree, refuse_lost_words

    try:
        tree, lines = read_tree(text, "card set")
        # JSON has no lines, and no comments.
        if lines:
            refuse_lost_words(text)
    except BadLine as bad:
        if name := _card_at(text, bad.opened_on):
            raise Refusal(f"{_place('card', name, bad.opened_on)}: {bad.cause}") from None
        raise
    return tree, lines


def _card_at(text: str, line: int) -> str:
    """In a file that does not parse: the name that opens the item which that line is in, if any."""
    for written in reversed(text.splitlines()[:line]):
        if named := _OPENS_WITH_NAME.match(written):
            return (named["in_braces"] or named["alone"]).strip(" \"'")[:NAME_LENGTH]
        if re.match(r"\s*-|\w", written):
            break
    return ""


def _text_of(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise Refusal("This is over 1 MB, which is more than any card set needs.")
    try:
        text = decode(data)
    except Refusal:
        raise Refusal(f"{_NOT_A_SET} It cannot be read as text.") from None
    # Mail and chat add code fences, and turn indentation into no-break spaces.
    return re.sub(r"(?m)^```\w*$", "", text).replace("\xa0", " ")


def _key(written: str) -> str:
    key = re.sub(r"[ -]", "_", name_key(written))
    return "titles" if key == "belts" else key


def _suggestion(wrong: str, known: Collection[str]) -> str:
    if near := get_close_matches(wrong[:40], known, 1, 0.7):
        return f"Did you mean “{near[0]}”?"
    return f"Choose from {', '.join(known)}."


def _place(noun: str, name: str, line: int | None) -> str:
    return f"The {noun} “{name}”" + (f" (line {line})" if line else "")


def _read_item(written: Any, noun: str, keys: Collection[str], index: int, line: int | None) -> _Item:
    """An item with no details may be its name alone."""
    given = written if isinstance(written, dict) else {"name": written}
    details = {_key(key): value for key, value in given.items()}
    name = details.pop("name", "")
    try:
        if isinstance(written, str) and _key(written).startswith("name:"):
            raise Refusal("Put a space after “name:”.")
        if not name and isinstance(written, dict):
            raise Refusal("A name is needed. Write it as “name: Rex Granite”.")
        name = checked_name(name if isinstance(name, str) else "")
    except Refusal as refusal:
        place = f"{noun.capitalize()} {index + 1}" + (f" (line {line})" if line else "")
        raise Refusal(f"{place}: {refusal}") from None
    place = _place(noun, name, line)
    if len(details) + 1 < len(given):
        raise Refusal(f"{place}: One of its keys is given twice.")
    for key in details:
        if key not in keys:
            # Between braces, the words after a comma are read as a key with nothing in it.
            advice = _COMMA_IN_TEXT if details[key] == "" else ""
            suggestion = _suggestion(key, ("name", *keys))
            raise Refusal(f"{place}: It cannot have “{key[:40]}”. {suggestion}{advice}")
    return _Item(name, line, place, details)


def _values(item: _Item, deck: Deck[Any]) -> dict[str, Any]:
    values = {}
    for key, written in item.details.items():
        try:
            values[key] = read_value(key, written)
        except Refusal as refusal:
            raise Refusal(f"{item.place}, {key}: {refusal}") from None
    try:
        return settle_values(deck, values)
    except Refusal as refusal:
        raise Refusal(f"{item.place}: {refusal}") from None


def _icon(item: _Item, warnings: list[str]) -> str:
    try:
        icon = name_key(as_text(item.details.get("icon", "")))
    except Refusal as refusal:
        raise Refusal(f"{item.place}, icon: {refusal}") from None
    if icon and icon not in ICONS:
        warnings.append(f"{item.place}: There is no icon called “{icon[:40]}”. {_suggestion(icon, ICONS)}")
        return ""
    return icon


def _check_drafted_names(card_set: CardSet) -> None:
    wrestlers = {name_key(card.name) for card in card_set.of(WRESTLERS)}
    for card in card_set.of(TERRITORIES):
        if name_key(card.name) in wrestlers:
            raise Refusal(
                card.about("A wrestler has that name too, and the draft could not tell them apart.")
            )
