"""Small pieces of English that summaries, warnings and pages share."""

import datetime
from collections.abc import Iterable

# What players are told in place of Django's own words, by its error code.
FIELD_ERRORS = {
    "required": "This is needed.",
    "blank": "This is needed.",
    "null": "This is needed.",
    "invalid": "Ringside cannot read that.",
    "invalid_choice": "That is not one of the choices.",
    "min_value": "The least it can be is %(limit_value)s.",
    "max_value": "The most it can be is %(limit_value)s.",
    "max_length": "It can have %(limit_value)s characters at most; this has %(show_value)s.",
    "null_characters_not_allowed": "That has an invisible character in it. Type it again.",
    "empty": "That file is empty.",
}
NOT_A_WHOLE_NUMBER = "Give a whole number, in digits."


def dollars(amount: int) -> str:
    return f"−${-amount}" if amount < 0 else f"${amount}"


def known_dollars(amount: int | None) -> str:
    """A dash for an amount that is not known."""
    return "–" if amount is None else dollars(amount)


def signed_dollars(amount: int) -> str:
    return dollars(amount) if amount < 0 else f"+${amount}"


def counted(number: int, one: str, many: str = "") -> str:
    """`1 belt` or `2 belts`. Give `many` for a plural that is not made with an s."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def counted_at_least(number: int, one: str, *, more: bool) -> str:
    """`more` says that a part of the total is not known."""
    return f"{number}+ {one}s" if more else counted(number, one)


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def dice_count(number: int) -> str:
    return counted(number, "die", "dice")


def more_dice(number: int) -> str:
    """`2 more dice` or `1 fewer die`."""
    return dice_count(abs(number)).replace(" ", " fewer " if number < 0 else " more ")


def listed(words: Iterable[str]) -> str:
    """`Ana, Bo and Cy`."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def ordinal(number: int) -> str:
    words = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
    if 1 <= number <= len(words):
        return words[number - 1]
    if 11 <= number % 100 <= 13:
        return f"{number}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def the_belt(name: str) -> str:
    """`the World title`, without doubling a word that the belt's name already has."""
    words = name.casefold().split() or [""]
    article = "" if words[0] == "the" else "the "
    noun = "" if words[-1] in ("title", "belt", "championship", "cup", "crown", "trophy") else " title"
    return f"{article}{name}{noun}"


def sentence(text: str) -> str:
    """With a capital at the start, and the rest left as it is."""
    return text[:1].upper() + text[1:]


def full_date(date: datetime.date) -> str:
    """`14 March 2026`."""
    return f"{date.day} {date:%B %Y}"


def short_date(date: datetime.date) -> str:
    """`14 Mar 2026`."""
    return f"{date.day} {date:%b %Y}"
