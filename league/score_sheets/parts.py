"""What the sheets of both games are made of: their shapes, and the names in them."""

import datetime
import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError, model_validator

from league.cards.actions.cards import write_new
from league.cards.queries.catalogue import CardFace, Catalogue
from league.cards.queries.decks import BELTS, CARD_DECKS, DECKS, PLAYERS, Deck, near_duplicates
from league.journal.actions.entries import Stamp, journal_entry
from league.models import Campaign
from league.models.campaigns import NAME_LENGTH
from league.models.cards import MOST_DOLLARS, TEXT_LENGTH
from league.names import match_key, name_key, tidy
from league.refusal import Refusal
from league.score_sheets.document import Blank, Document, Path
from league.table.queries.table import Seated, Table

_T = TypeVar("_T")
_CAUSES = {
    "missing": "This is missing.",
    "string_type": "This must be plain text. Put it in quotes if it holds a colon or brackets.",
    "list_type": "This must be a list, in square brackets or with a dash before each item.",
    "bool_parsing": "This must be true or false.",
    "bool_type": "This must be true or false.",
    **dict.fromkeys(
        ("dict_type", "model_type"), "This must be names with their values, as in {name: value}."
    ),
}


def _name(text: str) -> str:
    if not name_key(text):
        raise ValueError("A name is needed.")
    if len(text) > NAME_LENGTH:
        raise ValueError(f"A name can have {NAME_LENGTH} characters at most; this has {len(text)}.")
    return tidy(text)


def _text(text: str) -> str:
    if len(text) > TEXT_LENGTH:
        raise ValueError(f"This can have {TEXT_LENGTH} characters at most; it has {len(text)}.")
    return text


def _number(value: Any) -> int:
    if not isinstance(value, str):
        raise ValueError("This must be one number.")
    match = re.fullmatch(
        r"([-+]?)\$?([-+]?)(\d{1,9})(?:\.0{1,2})?\$?", "".join(value.replace("−", "-").split())
    )
    if not match or (match[1] and match[2]):
        raise ValueError(f"“{value[:40]}” is not a whole number.")
    if int(match[3]) > MOST_DOLLARS:
        raise ValueError(f"{match[3]} is more than Ringside can count.")
    return int(match[1] + match[2] + match[3])


def _not_negative(number: int) -> int:
    if number < 0:
        raise ValueError(f"This cannot be below 0, and it is {number}.")
    return number


def _date(value: Any) -> datetime.date:
    from dateutil import parser

    text = value[:60] if isinstance(value, str) else ""
    year_first = re.match(r"\d{4}", text) is not None
    try:
        # Whatever the text leaves open shows as a difference between the two readings.
        readings = {
            parser.parse(text, default=default, dayfirst=day_first and not year_first, ignoretz=True).date()
            for default, day_first in (
                (datetime.datetime(2001, 1, 1), False),
                (datetime.datetime(2002, 3, 3), True),
            )
        }
    except (ValueError, OverflowError):
        raise ValueError(f"“{text}” is not a date. Write it like 2026-03-14.") from None
    date = min(readings)
    if len(readings) > 1 or str(date.year) not in text or date.year < 1900:
        raise ValueError(f"“{text}” could be more than one date. Write it like 2026-03-14.")
    if (iso := re.match(r"\d{4}\D(\d\d?)\D", text)) and int(iso[1]) != date.month:
        raise ValueError(f"“{text}” is not a date. Write it like 2026-03-14.")
    return date


def _listed(value: Any) -> Any:
    return [] if isinstance(value, Blank) else [value] if isinstance(value, str) else value


def _rule(text: str) -> str:
    """Other YAML tools turn an unquoted `yes` into `true`."""
    return {"true": "yes", "false": "no"}.get(text.casefold(), text.casefold())


def one_of(**spellings: tuple[str, ...]) -> AfterValidator:
    """One of the keywords, or another spelling of it."""

    def choose(text: str) -> str:
        for word, others in spellings.items():
            if text.casefold() in (word, *others):
                return word
        raise ValueError(f"This must be {' or '.join(spellings)}, not “{text[:40]}”.")

    return AfterValidator(choose)


def short_for(key: str) -> BeforeValidator:
    """Bare text stands for a mapping with just this key."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


Name = Annotated[str, AfterValidator(_name)]
Text = Annotated[str, AfterValidator(_text)]
Number = Annotated[int, BeforeValidator(_number)]
Count = Annotated[Number, AfterValidator(_not_negative)]
Date = Annotated[datetime.date, BeforeValidator(_date)]
Rules = dict[str, Annotated[str, AfterValidator(_rule)]]
# One item needs no brackets.
Several = Annotated[list[_T], BeforeValidator(_listed)]


class Part(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        columns = {column.alias or name: column for name, column in cls.model_fields.items()}
        known = {}
        for written, item in value.items():
            key = re.sub(r"[ -]", "_", written.casefold())
            if key not in columns:
                near = get_close_matches(key, columns, 1)
                hint = f"Did you mean “{near[0]}”?" if near else f"It can have: {', '.join(columns)}."
                comma = " Put text that holds a comma in quotes." * isinstance(item, Blank)
                raise ValueError(f"“{written[:40]}” means nothing here. {hint}{comma}")
            if key in known:
                raise ValueError(f"“{key}” is given twice.")
            if item != "" and (columns[key].is_required() or not isinstance(item, Blank)):
                known[key] = item
        return known

    def digest(self) -> str:
        """Equal for sheets that differ only in layout, comments or quoting."""
        undated = {"date"} - self.model_fields_set
        content = self.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude=undated)
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


_P = TypeVar("_P", bound=Part)


def _keep_null_as_a_name(node: Any, players: Any) -> None:
    """An optional `null` means "not given", unless the sheet has a player or wrestler of that name to mean."""
    if isinstance(node, dict):
        wrestlers = [
            corner.get("wrestler") if isinstance(corner, dict) else corner
            for corner in map(node.get, ("red", "blue"))
        ]
        for key, names in (("player", players), ("winner", wrestlers)):
            if node.get(key) == "null" and isinstance(names, list) and "null" in names:
                node[key] = "null"
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        _keep_null_as_a_name(child, players)


def read_as(shape: type[_P], document: Document) -> _P:
    _keep_null_as_a_name(document.tree, document.tree.get("players"))
    try:
        return shape.model_validate(document.tree)
    except ValidationError as errors:
        error = errors.errors()[0]
        cause = _CAUSES.get(error["type"], error["msg"].removeprefix("Value error, "))
        raise document.refusal(error["loc"], cause) from None


@dataclass
class Reading:
    """Keeps track of where in a sheet an import has got to, so that every message can say."""

    document: Document
    warnings: list[str] = field(default_factory=list)
    created: list[str] = field(default_factory=list)
    _path: Path = ()

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        self._path = path
        try:
            yield
        except Refusal as refusal:
            raise self.document.refusal(path, str(refusal)) from refusal

    def warn(self, *warnings: str) -> None:
        self.warnings += [self.document.about(self._path, warning) for warning in warnings]


def find(campaign: Campaign, name: str, *decks: Deck[Any]) -> Any:
    """The row of that name in the first deck that has one."""
    for deck in decks:
        if row := deck.find(campaign, name):
            return row
    nouns = " or ".join(deck.noun for deck in decks)
    known = {name_key(near): near for deck in decks if (near := deck.nearest(campaign, name))}
    nearest = get_close_matches(name_key(name), known, 1, 0)
    hint = f"The nearest is “{known[nearest[0]]}”." if nearest else "Add the campaign’s cards first."
    if other := next((deck for deck in CARD_DECKS.values() if deck.find(campaign, name)), None):
        hint = f"That name is among the {other.slug}. {hint}"
    raise Refusal(f"There is no {nouns} called “{name}”. {hint}")


def find_card(campaign: Campaign, catalogue: Catalogue, name: str, *decks: Deck[Any]) -> CardFace:
    """As `find`, asking the database only about a name that is not on a card of the first deck."""
    known = catalogue.cards_by_name.get((decks[0].fixed["kind"], name_key(name)))
    return known or catalogue.cards[find(campaign, name, *decks).pk]


def find_or_add_belt(stamp: Stamp, name: str, created: list[str]) -> int:
    belt = BELTS.find(stamp.campaign, name)
    if belt is None:
        with journal_entry(stamp.again(), "card") as writer:
            belt = write_new(writer, BELTS, {"name": name})
            writer.says(f"Added the belt {belt.name}")
        created.append(f"the belt {belt.name}")
    return belt.pk


def add_named_cards(stamp: Stamp, reading: Reading) -> None:
    """Those that the document names and the campaign lacks."""
    campaign = stamp.campaign
    slugs = {slug for named in reading.document.cards for slug in named.decks}
    known = {slug: set(map(match_key, DECKS[slug].by_key(campaign))) for slug in slugs}
    for named in reading.document.cards:
        if not any(match_key(named.name) in known[slug] for slug in named.decks):
            deck = DECKS[named.decks[0]]
            with reading.at(*named.path):
                with journal_entry(stamp.again(), "card") as writer:
                    row = write_new(writer, deck, {"name": named.name})
                    writer.says(f"Added the {deck.noun} {row.name}")
                reading.warn(*near_duplicates(campaign, [row]))
            known[deck.slug].add(match_key(row.name))
            reading.created.append(f"the {deck.noun} {row.name}")


def seated(table: Table, name: str) -> Seated:
    for sitter in table.seats.values():
        if name_key(sitter.name) == name_key(name):
            return sitter
    player = PLAYERS.find(table.campaign, name)
    if player is None or player.pk not in table.seats:
        raise not_playing(name, [player.name for player in table.seats.values()])
    return table.seats[player.pk]


def not_playing(name: str, players: list[str]) -> Refusal:
    return Refusal(f"“{name}” is not one of the players, who are: {', '.join(players)}.")
