"""What the shapes of both games' sheets are made of, and checking a document against one."""

import datetime
import hashlib
import json
import re
from difflib import get_close_matches
from functools import cache, partial
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError, model_validator
from pydantic.fields import FieldInfo

from league.models.campaigns import NAME_LENGTH
from league.models.cards import MOST_DOLLARS, TEXT_LENGTH
from league.names import name_key, tidy
from league.score_sheets.document import Document
from league.sides import SIDES
from league.yaml_text import Blank

_T = TypeVar("_T")
_NOT_A_MAPPING = "This must be names with their values, as in {name: value}."
# By pydantic's type of error.
_CAUSES = {
    "missing": "This is missing.",
    "string_type": "This must be plain text. Put it in quotes if it holds a colon or brackets.",
    "list_type": "This must be a list, in square brackets or with a dash before each item.",
    "bool_parsing": "This must be true or false.",
    "bool_type": "This must be true or false.",
    "dict_type": _NOT_A_MAPPING,
    "model_type": _NOT_A_MAPPING,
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
    unspaced = "".join(value.replace("−", "-").split())
    match = re.fullmatch(r"([-+]?)\$?([-+]?)(\d{1,9})(?:\.0{1,2})?\$?", unspaced)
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
    not_a_date = ValueError(f"“{text}” is not a date. Write it like 2026-03-14.")
    read = partial(parser.parse, text, ignoretz=True)
    try:
        # Whatever the text leaves open shows as a difference between the two readings.
        date = read(default=datetime.datetime(2001, 1, 1), dayfirst=False).date()
        other = read(default=datetime.datetime(2002, 3, 3), dayfirst=not year_first).date()
    except (ValueError, OverflowError):
        raise not_a_date from None
    if date != other or str(date.year) not in text or date.year < 1900:
        raise ValueError(f"“{text}” could be more than one date. Write it like 2026-03-14.")
    if (iso := re.match(r"\d{4}\D(\d\d?)\D", text)) and int(iso[1]) != date.month:
        raise not_a_date
    return date


def _listed(value: Any) -> Any:
    if isinstance(value, Blank):
        return []
    return [value] if isinstance(value, str) else value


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
# Left out of a sheet's digest, since a night is the same night whatever is written about it later.
Note = Annotated[str, Field(exclude=True)]
Number = Annotated[int, BeforeValidator(_number)]
Count = Annotated[Number, AfterValidator(_not_negative)]
Date = Annotated[datetime.date, BeforeValidator(_date)]
Rules = dict[str, Annotated[str, AfterValidator(_rule)]]
# One item needs no brackets.
Several = Annotated[list[_T], BeforeValidator(_listed)]


class Part(BaseModel):
    """Any mapping in a sheet. A key may have capitals, spaces or dashes, and a blank counts as left out."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        columns = _columns_by_key(cls)
        known = {}
        for written, item in value.items():
            key = written.casefold().replace(" ", "_").replace("-", "_")
            if key not in columns:
                near = get_close_matches(key, columns, 1)
                hint = f"Did you mean “{near[0]}”?" if near else f"It can have: {', '.join(columns)}."
                if isinstance(item, Blank):
                    hint += " Put text that holds a comma in quotes."
                raise ValueError(f"“{written[:40]}” means nothing here. {hint}")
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


@cache
def _columns_by_key(shape: type[Part]) -> dict[str, FieldInfo]:
    return {column.alias or name: column for name, column in shape.model_fields.items()}


_P = TypeVar("_P", bound=Part)


def read_as(shape: type[_P], document: Document) -> _P:
    """The document in that shape, or a refusal that names the first place where it does not fit."""
    _keep_null_as_a_name(document.tree, document.tree.get("players"))
    try:
        return shape.model_validate(document.tree)
    except ValidationError as errors:
        error = errors.errors()[0]
        cause = _CAUSES.get(error["type"], error["msg"].removeprefix("Value error, "))
        raise document.refusal(error["loc"], cause) from None


def _keep_null_as_a_name(node: Any, players: Any) -> None:
    """An optional `null` means "not given", unless the sheet has a player or wrestler of that name to mean."""
    if isinstance(node, list):
        for child in node:
            _keep_null_as_a_name(child, players)
    elif isinstance(node, dict):
        corners = [node.get(side) for side in SIDES]
        wrestlers = [corner.get("wrestler") if isinstance(corner, dict) else corner for corner in corners]
        for key, names in (("player", players), ("winner", wrestlers)):
            if node.get(key) == "null" and isinstance(names, list) and "null" in names:
                # Plain text, in place of a Blank that reads the same.
                node[key] = "null"
        _keep_null_as_a_name(list(node.values()), players)
