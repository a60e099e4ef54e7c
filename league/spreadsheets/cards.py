"""A spreadsheet of wrestlers, territories, events, stickers or plot cards."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from league.cards.queries.catalogue import known_cities, load_catalogue
from league.cards.queries.decks import Deck
from league.journal.actions.entries import Stamp
from league.models import Named, Placement, Sticker
from league.models.campaigns import NAME_LENGTH
from league.models.cards import MOST_DICE, TEXT_LENGTH
from league.models.notes import ARTICLE_LENGTH
from league.names import match_key, name_key, same_city, split_list, tidy
from league.phrases import counted, listed
from league.refusal import Refusal
from league.rules.effects.reading import check_count, read_effects
from league.rules.effects.vocabulary import ACTIONS, CHOICES
from league.spreadsheets.actions import Change, import_cards
from league.spreadsheets.cells import is_wrapped
from league.spreadsheets.grid import quoted
from league.spreadsheets.newcomers import NO_ROWS, Outcome, Register
from league.spreadsheets.sheet import Row, Sheet, payout, refuse_mangled_date, whole_number

_OPENINGS = {
    *CHOICES["who"],
    *CHOICES["about"],
    *("may", "agreed", "once", "for"),
    *(phrase.wording.split()[0] for phrase in ACTIONS.values()),
}
# The least, the most, and what a blank stands for.
_NUMBERS = {
    "winner_dice": (0, MOST_DICE, None),
    "loser_dice": (0, MOST_DICE, None),
    "spaces": (0, 20, 2),
    "copies": (0, 99, 1),
    "dice": (-MOST_DICE, MOST_DICE, 0),
    "cash": (-999, 999, 0),
}
_ONE_LINE = {"hometown": NAME_LENGTH, "city": NAME_LENGTH, "skill": NAME_LENGTH, "height": 40, "weight": 40}
_PLURAL_KINDS = {
    "abilities": "ability",
    "businesses": "business",
    **{f"{k}s": k for k in ("persona", "item", "venue")},
}
_YES, _NO = ("yes", "y", "true", "1", "x", "retired"), ("", "no", "n", "false", "0")


def import_deck(stamp: Stamp, deck: Deck[Any], sheet: Sheet, *, dry_run: bool) -> Outcome:
    """Adds the cards that are new and edits those that differ, as one journal entry."""
    sheet = _prose_as_text(sheet)
    outcome = Outcome(warnings=list(sheet.warnings))
    register = Register(stamp.campaign, deck, outcome.warnings)
    cities = frozenset(known_cities(load_catalogue(stamp.campaign)) if "cities" in sheet.columns else ())
    placements = Placement.live.filter(campaign=stamp.campaign)
    stuck_on = dict(placements.values_list("sticker_id", "card__kind")) if deck.model is Sticker else {}
    seen: dict[str, tuple[int, dict[str, Any]]] = {}
    changes: list[Change] = []
    # An export has to come back as it was, so only markup around a whole name is taken off there.
    is_export = sheet.columns[: len(deck.fields) + 1] == ["name", *deck.fields]
    for row in sheet.rows:
        written = row.cells["name"]
        if is_wrapped(written) or not is_export:
            written = register.undecorated(written)
        card, values = register.enter(row, "name", written), _values(row, cities)
        if card.key in seen:
            first, same = seen[card.key][0], seen[card.key][1] == values
            if not same:
                raise row.refusal("name", f"row {first} is also {card.name}, with other details. Keep one.")
            outcome.warnings.append(row.about("name", f"this repeats row {first}, so it counts once."))
            continue
        seen[card.key] = row.number, values
        _check_effect_count(row, deck, card, values)
        outcome.warnings += _doubtful_cities(row, values.get("cities", []), cities)
        if match_key(card.name) != match_key(written):
            outcome.warnings.append(row.about("name", f"read as {card.name}, who once had this name."))
        if card.pk is None:
            for name, value in values.items():
                setattr(card, name, value)
            outcome.lines.append(f"New: {card.name}" + _details(values))
        elif changed := {name: value for name, value in values.items() if getattr(card, name) != value}:
            if (
                card.pk in stuck_on
                and Sticker.GOES_ON.get(changed.get("kind", card.kind)) != stuck_on[card.pk]
            ):
                raise row.refusal("kind", f"{card.name} is on a card with no such space. Take it off first.")
            changes.append((card, changed))
            outcome.lines.append(f"Changed: {card.name} ({_differences(card, changed)})")

    cards = counted(len(seen), deck.noun, deck.label.lower())
    if outcome.lines:
        outcome.imported = _counts(cards, len(register.new), len(changes), len(seen))
        outcome.summary = outcome.tell(dry_run=dry_run)
    else:
        outcome.summary = f"Nothing to change: {cards} read, all as in the campaign" if seen else NO_ROWS
    outcome.new_names = register.new_names()
    if outcome.lines and not dry_run:
        outcome.entry = import_cards(stamp, new=register.new, changes=changes, summary=outcome.summary)
    return outcome


def _check_effect_count(row: Row, deck: Deck[Any], card: Named, values: Mapping[str, Any]) -> None:
    """A wrestler's three spaces count together, with any that the file leaves alone."""
    columns = deck.effect_fields.values()
    if any(column in values for column in columns):
        try:
            check_count(sum(len(values.get(column, getattr(card, column))) for column in columns))
        except Refusal as refusal:
            raise row.refusal("name", str(refusal)) from None


def _prose_as_text(sheet: Sheet) -> Sheet:
    """People head a card's own words “Effects” too, and release 0.1.0 read that column as its text."""
    if "text" in sheet.columns or "effects" not in sheet.columns:
        return sheet
    cells = [cell for row in sheet.rows if (cell := row.cells["effects"])]
    if 2 * sum(map(_is_prose, cells)) <= len(cells):
        return sheet

    def renamed(column: str) -> str:
        return "text" if column == "effects" else column

    return Sheet(
        columns=list(map(renamed, sheet.columns)),
        rows=[Row(row.number, {renamed(c): cell for c, cell in row.cells.items()}) for row in sheet.rows],
        warnings=[
            *sheet.warnings,
            "The effects column holds the cards’ own words, so it was read as their text. "
            "Ringside does not carry those out.",
        ],
    )


def _is_prose(cell: str) -> bool:
    """A sentence with a slip in it still opens as an effect does, or is written as one: small, with no stop."""
    first = re.split(r"[\s,:]", cell.casefold().removeprefix("the "))[0]
    if get_close_matches(first, _OPENINGS, 1, 0.8):
        return cell[0].isupper() and cell.endswith((".", "!")) and not _is_readable(cell)
    return not cell[0].islower()


def _is_readable(cell: str) -> bool:
    try:
        read_effects(cell)
    except Refusal:
        return False
    return True


def _values(row: Row, cities: frozenset[str]) -> dict[str, Any]:
    values = {column: _value(row, column, cities) for column in row.cells if column not in ("name", "payout")}
    if "payout" in row.cells:
        for column, dice in zip(("winner_dice", "loser_dice"), payout(row), strict=True):
            if values.get(column) is None:
                values[column] = dice
            elif dice not in (None, values[column]):
                raise row.refusal("payout", f"it disagrees with {column}, which is {values[column]}.")
    return values


def _value(row: Row, column: str, cities: frozenset[str]) -> Any:
    text = row.cells[column]
    if column in _NUMBERS:
        low, high, blank = _NUMBERS[column]
        return blank if (number := whole_number(row, column, low, high)) is None else number
    if column.endswith("effects"):
        return _effects(row, column)
    if column == "retired":
        if name_key(text) not in (*_YES, *_NO):
            raise row.refusal(column, "write yes or no.")
        return name_key(text) in _YES
    if column == "kind":
        kind = _PLURAL_KINDS.get(name_key(text), name_key(text))
        if text and kind not in Sticker.GOES_ON:
            raise row.refusal(column, f"choose from {', '.join(Sticker.GOES_ON)}.")
        return kind
    most = ARTICLE_LENGTH if column == "biography" else _ONE_LINE.get(column, TEXT_LENGTH)
    if len(text) > most:
        raise row.refusal(column, f"it can have {most} characters at most, and has {len(text)}.")
    if column == "height":
        refuse_mangled_date(row, column)
    if column in ("height", "weight") and (whole := re.fullmatch(r"(\d+)\.0+", text)):
        return whole[1]
    if column in ("skills", "cities"):
        return split_list(text, known_cities=cities if column == "cities" else None)
    return tidy(text) if column in _ONE_LINE else text


def _effects(row: Row, column: str) -> list[str]:
    try:
        return read_effects(row.cells[column])
    except Refusal as refusal:
        raise Refusal(f"Row {row.number}, {column}: {refusal}") from None


def _doubtful_cities(row: Row, cities: list[str], known: frozenset[str]) -> list[str]:
    """`Portland, Oregon` could be one city or two, and so could each pair in a longer list."""
    written = row.cells.get("cities", "")
    if len(cities) % 2 or re.search(r"[;|/\n]", written):
        return []
    if all("," in city or any(same_city(city, other) for other in known) for city in cities[1::2]):
        return []
    return [
        row.about(
            "cities",
            f"this was split into {len(cities)} cities, {listed(f'“{city}”' for city in cities)}. "
            f"To keep a comma in a city’s name, end each city with a semicolon: “{cities[0]}, {cities[1]};”.",
        )
    ]


def _shown(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in ("", None, []):
        return "blank"
    if name.endswith("effects"):
        # In full, since every word of one changes what it does.
        return f"“{'; '.join(value)}”"
    return (
        str(value)
        if isinstance(value, int)
        else quoted("; ".join(value) if isinstance(value, list) else value)
    )


def _details(values: dict[str, Any]) -> str:
    given = [
        f"{name.replace('_', ' ')} {_shown(name, value)}" for name, value in sorted(values.items()) if value
    ]
    return f" ({', '.join(given)})" if given else ""


def _differences(card: Named, changed: dict[str, Any]) -> str:
    return ", ".join(
        f"{name.replace('_', ' ')} from {_shown(name, getattr(card, name))} to {_shown(name, value)}"
        for name, value in sorted(changed.items())
    )


def _counts(cards: str, added: int, changed: int, read: int) -> str:
    counts = ((added, "new"), (changed, "changed"), (read - added - changed, "unchanged"))
    return f"{cards}: {listed(f'{count} {how}' for count, how in counts if count)}"
