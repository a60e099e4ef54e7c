"""What each key of a card in a card set may hold."""

import re
import unicodedata
from typing import Any

from league.cards.actions.cards import validate
from league.cards.queries.decks import EFFECT_FIELDS, EVENTS, WRESTLERS, Deck
from league.models.campaigns import NAME_LENGTH
from league.models.cards import TEXT_LENGTH
from league.names import each_once, name_key, split_list, tidy
from league.refusal import Refusal
from league.rules.effects.reading import check_count, read_effects

# What a blank stands for.
_NUMBERS = {"winner_dice": None, "loser_dice": None, "spaces": 2, "copies": 1, "dice": 0, "cash": 0}
_ONE_LINE = ("hometown", "city", "skill", "height", "weight")
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False, "": False}


def printed_keys(deck: Deck[Any]) -> list[str]:
    """What is on a card apart from its name, with each text's effects after that text."""
    keys = []
    for name in deck.fields:
        keys.append(name)
        if name in deck.effect_fields:
            keys.append(deck.effect_fields[name])
    return keys


def keys_of(deck: Deck[Any]) -> list[str]:
    """Every column of its spreadsheet but the name."""
    others = ["biography"] if deck is WRESTLERS else ["payout"] if deck is EVENTS else []
    return [*printed_keys(deck), *others, "retired"]


def read_value(key: str, written: Any) -> Any:
    if key in EFFECT_FIELDS:
        sentences = "\n".join(map(as_text, written)) if isinstance(written, list) else as_text(written)
        return read_effects(sentences)
    if key in ("skills", "cities"):
        return _names(written, are_cities=key == "cities")
    text = as_text(written)
    if key in _NUMBERS:
        return _whole_number(text) if text else _NUMBERS[key]
    if key == "payout":
        return _payout(text)
    if key == "retired":
        if name_key(text) not in _ANSWERS:
            raise Refusal("Write yes or no.")
        return _ANSWERS[name_key(text)]
    if key == "kind":
        return name_key(text)
    return tidy(text) if key in _ONE_LINE else text


def settle_values(deck: Deck[Any], values: dict[str, Any]) -> dict[str, Any]:
    """The values as the card's fields would store them."""
    if payout := values.pop("payout", None):
        for key, dice in zip(("winner_dice", "loser_dice"), payout, strict=True):
            if values.get(key) not in (None, dice):
                raise Refusal(f"Its payout disagrees with {key}, which is {values[key]}.")
            values[key] = dice
    check_count(sum(len(values.get(key, ())) for key in EFFECT_FIELDS))
    return validate(deck.model, values)


def as_text(written: Any) -> str:
    from league.yaml_text import Blank

    if not isinstance(written, str):
        raise Refusal("This should be plain text. Put it in quotation marks if it has a colon or brackets.")
    return "" if isinstance(written, Blank) else written


def _names(written: Any, *, are_cities: bool) -> list[str]:
    """A list, or text that is split as a spreadsheet's cell would be."""
    if isinstance(written, list):
        names = [name for name in map(tidy, map(as_text, written)) if name]
    else:
        names = split_list(as_text(written), known_cities=() if are_cities else None)
    if any(len(name) > NAME_LENGTH for name in names) or sum(map(len, names)) > TEXT_LENGTH:
        raise Refusal(f"Each can have {NAME_LENGTH} characters at most, and all together {TEXT_LENGTH}.")
    return each_once(_with_regions_joined(names) if are_cities else names)


def _with_regions_joined(cities: list[str]) -> list[str]:
    """YAML splits `[Memphis, TN]` at its comma."""
    joined: list[str] = []
    for city in cities:
        if joined and "," not in joined[-1] and re.fullmatch(r"[A-Z]\.?[A-Z]\.?", city):
            joined[-1] += f", {city}"
        else:
            joined.append(city)
    return joined


def _whole_number(text: str) -> int:
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").replace("$", "").strip()
    if found := re.fullmatch(r"([-+]?[0-9]{1,9})(?:\.0+)?", plain):
        return int(found[1])
    raise Refusal(f"“{text[:40]}” is not a whole number.")


def _payout(text: str) -> tuple[int, int] | None:
    if not text:
        return None
    if found := re.fullmatch(r"([0-9]{1,9}) ?[/:–-] ?([0-9]{1,9})", text):
        return int(found[1]), int(found[2])
    raise Refusal("Write the winner’s dice and then the loser’s, such as 3/1.")
