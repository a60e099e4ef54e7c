"""Adding and editing anything with a name: cards, stickers, plot cards, belts and players."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Field, IntegerField, Model

from league.actions import subjects
from league.actions.deeds import Deed, Moment, Stamp, deed
from league.actions.spelling import write_respelling
from league.models import Card, Entry, Named, Placement, Sticker
from league.models.campaigns import NAME_LENGTH
from league.names import name_key, storable, tidy
from league.phrases import FIELD_ERRORS, NOT_A_WHOLE_NUMBER, listed
from league.records.cards.decks import EVENTS, Deck, deck_of
from league.refusal import Refusal

_N = TypeVar("_N", bound=Named)


def add_card(stamp: Stamp, *, deck: Deck[_N], values: Mapping[str, Any]) -> _N:
    with deed(stamp, "card", Moment.now(stamp.campaign)) as doing:
        row = write_new(doing, deck, values)
        doing.says(f"Added the {deck.noun} {row.name}")
    return row


def edit_card(stamp: Stamp, *, row: Named, values: Mapping[str, Any], misspelt: Sequence[str] = ()) -> Entry:
    """The past keeps the names it had, except those in `misspelt`, which it loses for the row's own."""
    with deed(stamp, "card", Moment.now(stamp.campaign)) as doing:
        row.refresh_from_db()
        old_name = row.name
        changed = [name for name in write_changes(doing, row, values) if name not in ("key", "asked")]
        for wrong in (misspelt := [name for name in misspelt if name != row.name]):
            write_respelling(doing, row, wrong)
        if misspelt and isinstance(row, Card):
            others = listed(name.replace("_", " ") for name in changed if name != "name")
            edited = f"; edited {others}" if others else ""
            doing.says(f"Corrected the spelling of {listed(misspelt)} to {row.name}{edited}")
        elif changed == ["name"]:
            doing.says(f"Renamed {old_name} to {row.name}")
        elif changed == ["retired"]:
            doing.says(f"Retired {row.name}" if row.retired else f"Brought {row.name} out of retirement")
        elif changed:
            doing.says(f"Edited {row.name}: {listed(name.replace('_', ' ') for name in changed)}")
        elif doing.written:
            doing.says(f"Confirmed the card for {row.name}")
        else:
            raise Refusal("Nothing was changed.")
    return doing.entry


def change_effect(stamp: Stamp, *, row: Named, space: str, old: str, new: str, told: str) -> Entry:
    """`space` is the text's field. A blank `old` adds `new`, and a blank `new` removes `old`.

    `new` has been checked, and `told` is the effect in players' words.
    """
    with deed(stamp, "card", Moment.now(stamp.campaign)) as doing:
        row.refresh_from_db()
        fields = deck_of(row).effect_fields
        effects = list(getattr(row, fields[space]))
        whose = row.name if space == "text" else f"{row.name}’s {space}"
        if old and old not in effects:
            raise Refusal("Someone has just changed or removed that effect, so yours is not saved.")
        if old == new:
            raise Refusal("Nothing was changed.")
        if new in effects:
            raise Refusal(f"{whose} has that effect already.")
        place = effects.index(old) if old else len(effects)
        effects[place : place + 1] = [new] if new else []
        doing.edit(row, **{fields[space]: effects})
        if not old:
            # So that no Undo or Redo in another space takes the card past its most effects.
            doing.reads(*(subjects.field(type(row), row.pk, name) for name in fields.values()))
        did = (
            "Changed an effect of" if old and new else "Added an effect to" if new else "Removed an effect of"
        )
        doing.says(f"{did} {whose}: {told}")
    return doing.entry


def write_new(doing: Deed, deck: Deck[_N], values: Mapping[str, Any]) -> _N:
    """Adds a row as part of a larger deed."""
    checked = validate(deck.model, values)
    name = checked_name(checked.pop("name", ""))
    row = deck.model(name=name, key=name_key(name), **deck.fixed, **checked)
    _claim_name(doing, row, name)
    return doing.add(row)


def write_changes(doing: Deed, row: Named, values: Mapping[str, Any]) -> list[str]:
    """Edits a row as part of a larger deed, and returns the fields that changed."""
    checked = validate(type(row), values)
    if "name" in checked:
        checked["name"] = checked_name(checked["name"])
        checked["key"] = name_key(checked["name"])
        if checked["key"] != row.key:
            doing.claims(subjects.name(type(row), row.key))
            _claim_name(doing, row, checked["name"])
    if isinstance(row, Sticker) and checked.get("kind", row.kind) != row.kind:
        _check_sticker_still_fits(row, checked["kind"])
    return doing.edit(row, **checked)


def find_or_write(doing: Deed, deck: Deck[_N], name: str) -> _N:
    return deck.find(doing.campaign, name) or write_new(doing, deck, {"name": name})


def checked_name(name: str) -> str:
    name = tidy(name)
    if not name_key(name):
        raise Refusal("A name is needed.", field="name")
    if len(name) > NAME_LENGTH:
        raise Refusal(
            f"A name can have {NAME_LENGTH} characters at most; this has {len(name)}.", field="name"
        )
    return name


def validate(model: type[Model], values: Mapping[str, Any]) -> dict[str, Any]:
    """The values as the model's fields would store them."""
    checked = {}
    for name, value in values.items():
        column = model._meta.get_field(name)
        assert isinstance(column, Field)
        if name == "name":
            checked[name] = value
            continue
        try:
            checked[name] = column.clean(storable(value) if isinstance(value, str) else value, None)
        except ValidationError as error:
            raise Refusal(_objection(column, value, error.error_list[0]), field=name) from error
        if column.max_length and len(checked[name]) > column.max_length:
            raise Refusal(f"The {name} can have {column.max_length} characters at most.", field=name)
    return checked


def _objection(column: "Field[Any, Any]", value: object, error: ValidationError) -> str:
    if error.code == "max_length":
        return f"The {column.name} can have {column.max_length} characters at most."
    if column.flatchoices:
        cause = f"Choose from {', '.join(str(key) for key, _ in column.flatchoices)}."
    elif error.code == "invalid" and isinstance(column, IntegerField):
        cause = NOT_A_WHOLE_NUMBER
    else:
        cause = FIELD_ERRORS.get(error.code or "", FIELD_ERRORS["invalid"]) % (error.params or {})
    return f"“{value}” will not do for {column.name}. {cause}"


def _claim_name(doing: Deed, row: Named, name: str) -> None:
    key = name_key(name)
    namesakes = type(row).live.filter(campaign=doing.campaign, key=key)
    # Wrestlers and territories are drafted from one deck, so a pick's name must mean one card.
    is_event = deck_of(row) is EVENTS
    if rival := next((other for other in namesakes if (deck_of(other) is EVENTS) == is_event), None):
        noun = deck_of(rival).noun
        raise Refusal(
            f"There is already {'an' if noun == 'event' else 'a'} {noun} called {rival}.", field="name"
        )
    doing.claims(subjects.name(type(row), key))


def _check_sticker_still_fits(sticker: Sticker, kind: str) -> None:
    placed = Placement.live.filter(sticker=sticker).exclude(card__kind=Sticker.GOES_ON.get(kind, ""))
    if misfit := placed.select_related("card").first():
        raise Refusal(
            f"{sticker} is on {misfit.card}, which has no {kind or 'such'} space. Remove it from there first.",
            field="kind",
        )
