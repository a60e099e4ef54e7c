"""A spreadsheet of wrestlers, territories, events, stickers or plot cards."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import Any

from league.cards.card_sets.values import read_value, settle_values
from league.cards.queries.catalogue import known_cities, load_catalogue
from league.cards.queries.decks import Deck, misfit_placement
from league.cards.skills import load_skills
from league.journal.actions.entries import Stamp
from league.models import Named
from league.names import NearNames, match_key, name_key, same_city, split_list
from league.phrases import counted, listed
from league.refusal import Refusal
from league.rules.effects.reading import check_count
from league.spreadsheets.actions import Change, import_cards
from league.spreadsheets.cells import is_wrapped, read_number
from league.spreadsheets.grid import PLACEHOLDER, quoted
from league.spreadsheets.newcomers import Outcome, Register
from league.spreadsheets.questions import LEAVE_OUT, Asker
from league.spreadsheets.sheet import MADE_A_DATE, Row, Sheet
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
_SECTION = re.compile(
    r"(?:baby ?)?faces|heels|tweeners|(?:wo)?men|singles|tag teams|managers|legends|jobbers|alumni"
    r"|(?:main event|(?:mid|under)[ -]?card)ers|\w+weights|free agents|.* (?:division|roster)|.*:"
)
_FIGURES = ("winner_dice", "loser_dice", "spaces", "copies", "dice", "cash", "payout")
_RETIRED = {"y": "yes", "1": "yes", "x": "yes", "retired": "yes", "n": "no", "0": "no"}


def import_deck(stamp: Stamp, deck: Deck[Any], sheet: Sheet, *, dry_run: bool) -> Outcome:
    """Adds the cards that are new and edits those that differ, as one journal entry."""
    asker, register, skills = sheet.asker(), Register(stamp.campaign, deck), load_skills(stamp.campaign)
    outcome = Outcome(warnings=asker.warnings)
    cities = frozenset(known_cities(load_catalogue(stamp.campaign)) if "cities" in deck.fields else ())
    seen: dict[str, tuple[int, dict[str, Any]]] = {}
    changes: list[Change] = []
    # An export has to come back as it was, so less is made of how its names are written.
    is_export = list(sheet.layout.places)[: len(deck.fields) + 1] == ["name", *deck.fields]
    rows = _without_headings(sheet.rows, register, asker, is_export=is_export)
    for row, written in zip(rows, _names(rows, register, asker, is_export=is_export), strict=True):
        card = register.enter(row, "name", written)
        values = skills.up_to_date(_values(row, deck, card, cities, asker))
        first, its_values = seen.setdefault(card.key, (row.number, values))
        if its_values != values:
            raise row.refusal("name", f"row {first} is also {card.name}, with other details.")
        if first != row.number:
            outcome.warnings.append(row.about("name", f"this repeats row {first}, so it counts once."))
            continue
        if match_key(card.name) != match_key(written):
            outcome.warnings.append(row.about("name", f"read as {card.name}, who once had this name."))
        if card.pk is None:
            vars(card).update(values)
            outcome.lines.append(f"New: {card.name}{_details(card, values)}")
        elif changed := {name: value for name, value in values.items() if getattr(card, name) != value}:
            if "kind" in changed and misfit_placement(card, changed["kind"]):
                raise row.refusal("kind", f"{card.name} is on a card with no such space. Take it off first.")
            changes.append((card, changed))
            outcome.lines.append(f"Changed: {card.name}{_details(card, changed)}")
    asker.settle()
    cards = counted(len(seen), deck.noun, deck.label.lower())
    if not outcome.lines:
        outcome.unchanged = f"Nothing to change: {cards} read, all as in the campaign"
        return outcome
    counts = {"new": len(register.new), "changed": len(changes), "unchanged": len(seen) - len(outcome.lines)}
    outcome.imported = f"{cards}: " + listed(f"{count} {how}" for how, count in counts.items() if count)
    outcome.new_names = register.new_names()
    if not dry_run:
        outcome.entry = import_cards(stamp, new=register.new, changes=changes, summary=outcome.summary)
    return outcome


def _without_headings(
    rows: list[Row], register: Register[Any], asker: Asker, *, is_export: bool
) -> list[Row]:
    """A lone name may head the rows below it, going by its words, its capitals or where it stands."""
    capitals_stand_out = sum(row.cells["name"].isupper() for row in rows) * 2 <= len(rows)
    steps = [] if is_export else list(pairwise(rows))
    leading = {row.number for row, below in steps if row.has_only("name") and not below.has_only("name")}
    after_a_gap = {below.number for row, below in steps if below.number > row.number + 1}
    # A roster in sections opens with a heading. If that is in capitals, so are the others.
    in_sections = len(leading) > 1 and rows[0].number in leading and not rows[0].cells["name"].isupper()
    kept = []
    for row in rows[:-1]:
        name = register.undecorated(row.cells["name"]).strip("-–—=#[] ")
        stands_out = in_sections or row.number in after_a_gap or (capitals_stand_out and name.isupper())
        could_head = (stands_out and row.number in leading) or _SECTION.fullmatch(name.lower())
        if could_head and row.has_only("name") and not register.find(name):
            cause = "this row has nothing but a name. Is it a card, or a heading?"
            if row.ask(asker, "row", "name", cause, {"keep": "It is a card"} | LEAVE_OUT) == "skip":
                continue
        kept.append(row)
    asker.settle()
    return kept + rows[-1:]


def _names(rows: list[Row], register: Register[Any], asker: Asker, *, is_export: bool) -> list[str]:
    """Each row's. A new name may stand for a card that the list lacks, or for a row with the same details."""
    names, mentions = [], []
    by_details: dict[tuple[str, ...], list[Mention]] = defaultdict(list)
    for row in rows:
        name = row.cells["name"]
        names.append(name := name if is_export and not is_wrapped(name) else register.undecorated(name))
        if not register.find(name):
            mentions.append(mention := Mention(row.number, "name", name))
            by_details[tuple(cell for column, cell in row.cells.items() if column != "name")].append(mention)
    listed = set(map(register.find, names))
    absent = [card.name for card in register.known.values() if card not in listed]
    same = same_names(mentions, absent, asker, endings=False, among_themselves=False) if absent else {}
    asker.settle()
    for alike in () if is_export else by_details.values():
        still_new = [mention for mention in alike if same.get(mention.name, mention.name) == mention.name]
        same |= same_names(still_new, (), asker, endings=False)
    asker.settle()
    near = NearNames(card.name for card in listed if card)
    for number, _, name, _ in mentions:
        if same.get(name, name) == name and (other := near.near(name)):
            remark = f"this is new, but very like {other}. Check the spelling."
            asker.warnings.append(f"Row {number}, name {quoted(name)}: {remark}")
        near.add(same.get(name, name))
    return [same.get(name, name) for name in names]


def _values(row: Row, deck: Deck[Any], card: Named, cities: frozenset[str], asker: Asker) -> dict[str, Any]:
    """As a card set would give them."""
    values, column = {}, "name"
    try:
        for column in (column for column in row.cells if column != "name"):
            written = (
                _cities(row, cities, asker) if column == "cities" else _as_typed(column, row.cells[column])
            )
            values[column] = read_value(column, written)
        column = "payout" if "payout" in values else "name"
        unpaid = {"winner_dice": None, "loser_dice": None} if "payout" in values else {}
        values = settle_values(deck, unpaid | values)
        # A wrestler's three spaces count together, with any that the file leaves alone.
        check_count(sum(len(values.get(name, getattr(card, name))) for name in deck.effect_fields.values()))
    except Refusal as refusal:
        raise row.refusal(refusal.field or column, str(refusal)) from None
    return values


def _as_typed(column: str, text: str) -> str:
    """Without what a spreadsheet, or its user, does to a figure or a keyword."""
    if column in ("height", "payout") and _MANGLED.fullmatch(text):
        raise Refusal(MADE_A_DATE)
    if column in _FIGURES and PLACEHOLDER.fullmatch(text):
        return ""
    if column == "payout":
        return "/".join(_as_typed("dice", part) for part in re.split(r"[/⁄:\-–]", text.lstrip("'")))
    if column in (*_FIGURES, "height", "weight") and (number := read_number(text)) is not None:
        return str(number)
    if column == "kind":
        return re.sub(r"(?<=[^s])s$|(?<=ss)es$", "", name_key(text).rstrip(".").replace("ities", "ity"))
    return _RETIRED.get(name_key(text), text) if column == "retired" else text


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


def _details(card: Named, values: dict[str, Any]) -> str:
    """What a new card has, or how a known one changes."""
    parts = []
    for name, value in sorted(values.items()):
        if card.pk or value:
            before = f"from {_shown(name, getattr(card, name))} to " if card.pk else ""
            parts.append(f"{name.replace('_', ' ')} {before}{_shown(name, value)}")
    return f" ({', '.join(parts)})" if parts else ""


def _shown(name: str, value: Any) -> str:
    if isinstance(value, int):
        return ("no", "yes")[value] if isinstance(value, bool) else str(value)
    if not (text := "; ".join(value) if isinstance(value, list) else value):
        return "blank"
    # An effect is given in full, since every word of one changes what it does.
    return f"“{text}”" if name.endswith("effects") else quoted(text)
