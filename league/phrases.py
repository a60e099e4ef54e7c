"""Small pieces of English that summaries, warnings and pages share."""

from collections.abc import Iterable


def dollars(amount: int) -> str:
    return f"−${-amount}" if amount < 0 else f"${amount}"


def signed_dollars(amount: int) -> str:
    return dollars(amount) if amount < 0 else f"+${amount}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def dice_count(number: int) -> str:
    return counted(number, "die", "dice")


def listed(words: Iterable[str]) -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def ordinal(number: int) -> str:
    words = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
    if 1 <= number <= len(words):
        return words[number - 1]
    return (
        f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    )


def the_belt(name: str) -> str:
    """`the World title`, without doubling a word that the belt's name already has."""
    words = name.casefold().split() or [""]
    article = "" if words[0] == "the" else "the "
    noun = "" if words[-1] in ("title", "belt", "championship", "cup", "crown", "trophy") else " title"
    return f"{article}{name}{noun}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
