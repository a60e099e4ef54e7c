"""A spreadsheet of wrestlers, territories, events, stickers or plot cards."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from league.cards.queries.catalogue import known_cities, load_catalogue
from league.cards.queries.decks import Deck
from league.cards.skills import load_skills
from league.journal.actions.entries import Stamp
from league.models import Named, Placement, Sticker
from league.models.campaigns import NAME_LENGTH
from league.models.cards import MOST_DICE, TEXT_LENGTH
from league.models.notes import ARTICLE_LENGTH
from league.names import NearNames, match_key, name_key, same_city, split_list, tidy
from league.phrases import counted, listed
from league.refusal import Refusal
from league.rules.effects.reading import check_count, read_effects
from league.spreadsheets.actions import Change, import_cards
from league.spreadsheets.cells import is_wrapped, read_number
from league.spreadsheets.grid import PLACEHOLDER, quoted
from league.spreadsheets.newcomers import NO_ROWS, Outcome, Register
from league.spreadsheets.questions import Asker, Unanswered
from league.spreadsheets.sheet import MADE_A_DATE, Row, Sheet, whole_number
from league.spreadsheets.similar_names import Mention, same_names

_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
# Excel saves a payout of 3/1 as 1-Mar, and a height of 6-4 as 4-Jun.
_MANGLED = re.compile(rf"(?i)\d+[-/. ]+{_MONTH}(?:[-/. ]+\d+)?|{_MONTH}[-/. ]+\d+|\d+([-/.]\d+){{2}}[ T\d:]*")
# After a comma, these are more often where a city is than another city.
_REGIONS = re.compile(
    "alabama|alaska|arizona|arkansas|california|colorado|connecticut|delaware|florida|georgia|hawaii|idaho"
    "|illinois|indiana|iowa|kansas|kentucky|louisiana|maine|maryland|massachusetts|michigan|minnesota|ohio"
    "|mississippi|missouri|montana|nebraska|nevada|new (hampshire|jersey|mexico|york|zealand)|oklahoma|utah"
    "|(north|south) (carolina|dakota|africa|korea)|oregon|pennsylvania|rhode island|tennessee|texas|vermont"
    "|(west )?virginia|washington|wisconsin|wyoming|puerto rico|ontario|quebec|alberta|manitoba|usa|canada"
    "|british columbia|mexico|japan|england|scotland|wales|ireland|france|germany|italy|spain|australia"
)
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
    asker, register = sheet.asker(), Register(stamp.campaign, deck)
    outcome = Outcome(warnings=asker.warnings)
    cities = frozenset(known_cities(load_catalogue(stamp.campaign)) if "cities" in deck.fields else ())
    placements = Placement.live.filter(campaign=stamp.campaign)
    stuck_on = dict(placements.values_list("sticker_id", "card__kind")) if deck.model is Sticker else {}
    seen: dict[str, tuple[int, dict[str, Any]]] = {}
    changes: list[Change] = []
    skills = load_skills(stamp.campaign)
    for row, written in zip(sheet.rows, _names(sheet, register, asker), strict=True):
        card = register.enter(row, "name", written)
        values = skills.up_to_date(_values(row, cities, asker))
        if card.key in seen:
            first, same = seen[card.key][0], seen[card.key][1] == values
            if not same:
                raise row.refusal("name", f"row {first} is also {card.name}, with other details.")
            outcome.warnings.append(row.about("name", f"this repeats row {first}, so it counts once."))
            continue
        seen[card.key] = row.number, values
        _check_effect_count(row, deck, card, values)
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

    asker.settle()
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


def _names(sheet: Sheet, register: Register[Any], asker: Asker) -> list[str]:
    """Each row's. A list has a card once, so only a card that it lacks can be misspelt in it."""
    # An export has to come back as it was, so only markup around a whole name is taken off there.
    is_export = list(sheet.layout.places)[: len(register.deck.fields) + 1] == ["name", *register.deck.fields]
    names, mentions, near = [], [], NearNames()
    for row in sheet.rows:
        name = row.cells["name"]
        names.append(name := name if is_export and not is_wrapped(name) else register.undecorated(name))
        if not register.find(name):
            mentions.append(Mention(row, "name", name))
            if other := near.near(name):
                asker.warnings.append(
                    row.about("name", f"this is new, but very like {other}. Check the spelling.")
                )
        near.add(name)
    listed = set(map(register.find, names))
    absent = [card.name for card in register.known.values() if card not in listed]
    same = same_names(mentions, absent, asker, endings=False, among_themselves=False)
    asker.settle()
    return [same.get(name, name) for name in names]


def _check_effect_count(row: Row, deck: Deck[Any], card: Named, values: Mapping[str, Any]) -> None:
    """A wrestler's three spaces count together, with any that the file leaves alone."""
    columns = deck.effect_fields.values()
    if any(column in values for column in columns):
        try:
            check_count(sum(len(values.get(column, getattr(card, column))) for column in columns))
        except Refusal as refusal:
            raise row.refusal("name", str(refusal)) from None


def _values(row: Row, cities: frozenset[str], asker: Asker) -> dict[str, Any]:
    for column in ("height", "payout"):
        if _MANGLED.fullmatch(row.cells.get(column, "")):
            raise row.refusal(column, MADE_A_DATE)
    values = {column: _value(row, column) for column in row.cells if column not in ("name", "payout")}
    if "cities" in values:
        values["cities"] = _cities(row, cities, asker)
    if not PLACEHOLDER.fullmatch(row.cells.get("payout", "")):
        for column, dice in zip(("winner_dice", "loser_dice"), _payout(row), strict=True):
            if values.get(column) is None:
                values[column] = dice
            elif dice != values[column]:
                raise row.refusal("payout", f"it disagrees with {column}, which is {values[column]}.")
    elif "payout" in row.cells:
        values = {"winner_dice": None, "loser_dice": None} | values
    return values


def _payout(row: Row) -> list[int | None]:
    dice = [read_number(part) for part in re.split(r"[/⁄:\-–]", row.cells["payout"].lstrip("'"))]
    if len(dice) != 2 or not all(count is not None and 0 <= count <= MOST_DICE for count in dice):
        cause = f"write the winner’s dice and the loser’s, such as 3/1, each from 0 to {MOST_DICE}."
        raise row.refusal("payout", cause)
    return dice


def _value(row: Row, column: str) -> Any:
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
    if column in ("height", "weight") and (whole := re.fullmatch(r"(\d+)\.0+", text)):
        return whole[1]
    if column == "skills":
        return split_list(text)
    return tidy(text) if column in _ONE_LINE else text


def _effects(row: Row, column: str) -> list[str]:
    try:
        return read_effects(row.cells[column])
    except Refusal as refusal:
        question = replace(row.question(column, ""), text=f"Row {row.number}, {column}: {refusal}")
        raise Unanswered([question]) from None


def _cities(row: Row, known: frozenset[str], asker: Asker) -> list[str]:
    """`Portland, Oregon` could be one city or two."""
    written = row.cells["cities"]
    cities = split_list(written, known_cities=known)
    if re.search(r"[;|/\n]", written):
        return cities
    joined = cities[:1]
    for city in cities[1:]:
        is_city = any(same_city(city, other) for other in known)
        if _REGIONS.fullmatch(name_key(city)) and not is_city and "," not in joined[-1]:
            joined[-1] += f", {city}"
        else:
            joined.append(city)
    if joined == cities:
        return cities
    labels = {"joined": listed(map(quoted, joined)), "split": listed(map(quoted, cities))}
    cause = "a comma could part two cities, or a city and where it is. Which are meant?"
    return joined if row.ask(asker, "cities", "cities", cause, labels) == "joined" else cities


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
