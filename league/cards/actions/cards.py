"""Adding and editing anything with a name, and its photo: cards, stickers, plot cards, belts and players."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Field, IntegerField, Model

from league.cards.actions.skills import write_icons
from league.cards.actions.spelling import write_respelling
from league.cards.queries.decks import EVENTS, SKILL_FIELDS, Deck, deck_of, misfit_placement
from league.cards.queries.identity import SPELLING
from league.cards.queries.pictures import photos_of
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.order import Moment
from league.models import Belt, Card, Entry, Named, Photo, Sticker
from league.models.campaigns import NAME_LENGTH
from league.names import name_key, storable, tidy
from league.phrases import FIELD_ERRORS, NOT_A_WHOLE_NUMBER, listed
from league.refusal import Refusal

_N = TypeVar("_N", bound=Named)


def add_card(
    stamp: Stamp, *, deck: Deck[_N], values: Mapping[str, Any], skill_icons: Mapping[str, str] | None = None
) -> _N:
    """Adds one to the deck, unless its name is taken. `skill_icons` is for a card with a new skill."""
    with journal_entry(stamp, "card", Moment.now(stamp.campaign)) as writer:
        row = write_new(writer, deck, values)
        write_icons(writer, skill_icons or {})
        writer.says(f"Added the {deck.noun} {row.name}")
    return row


def find_or_add(stamp: Stamp, deck: Deck[_N], name: str, **values: Any) -> tuple[_N, Stamp]:
    """The card, and the stamp to use it with. Undoing that use then takes a new card away as well."""
    if row := deck.find(stamp.campaign, name):
        return row, stamp
    added = add_card(stamp.again(), deck=deck, values={"name": name, **values})
    return added, replace(stamp, continues=added.entry)


def edit_card(
    stamp: Stamp,
    *,
    row: Named,
    values: Mapping[str, Any],
    misspelt: Sequence[str] = (),
    skill_icons: Mapping[str, str] | None = None,
) -> Entry:
    """The past keeps the names it had, except those in `misspelt`, which it loses for the row's own."""
    with journal_entry(stamp, "card", Moment.now(stamp.campaign)) as writer:
        row.refresh_from_db()
        old_name = row.name
        changed = [name for name in write_changes(writer, row, values) if name not in ("key", "asked")]
        write_icons(writer, skill_icons or {})
        misspelt = [name for name in misspelt if name != row.name]
        for wrong in misspelt:
            writer.entry.kind = SPELLING
            write_respelling(writer, row, wrong)
        labels = [name.replace("_", " ") for name in changed]
        if misspelt and isinstance(row, Card):
            others = listed(label for label in labels if label != "name")
            edited = f"; edited {others}" if others else ""
            writer.says(f"Corrected the spelling of {listed(misspelt)} to {row.name}{edited}")
        elif changed == ["name"]:
            writer.says(f"Renamed {old_name} to {row.name}")
        elif changed == ["retired"]:
            writer.says(f"Retired {row.name}" if row.retired else f"Brought {row.name} out of retirement")
        elif changed:
            writer.says(f"Edited {row.name}: {listed(labels)}")
        elif writer.written:
            writer.says(f"Confirmed the card for {row.name}")
        else:
            raise Refusal("Nothing was changed.")
    return writer.entry


def change_effect(stamp: Stamp, *, row: Named, space: str, old: str, new: str, told: str) -> Entry:
    """`space` is the text's field. A blank `old` adds `new`, and a blank `new` removes `old`.

    `new` has been checked, and `told` is the effect in players' words.
    """
    with journal_entry(stamp, "card", Moment.now(stamp.campaign)) as writer:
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
        writer.edit(row, **{fields[space]: effects})
        writer.reads(dependencies.SKILL_NAMES)
        if not old:
            # So that no Undo or Redo in another space takes the card past its most effects.
            writer.reads(*(dependencies.field(type(row), row.pk, name) for name in fields.values()))
            writer.says(f"Added an effect to {whose}: {told}")
        elif new:
            writer.says(f"Changed an effect of {whose}: {told}")
        else:
            writer.says(f"Removed an effect of {whose}: {told}")
    return writer.entry


def set_photo(stamp: Stamp, *, of: Card | Belt, jpeg: bytes) -> Entry:
    """It takes the place of any earlier photo, which Undo brings back."""
    with journal_entry(stamp, "photo", Moment.now(stamp.campaign)) as writer:
        photo = Photo(digest=hashlib.sha256(jpeg).hexdigest()[:32], jpeg=jpeg)
        photo.card, photo.belt = (of, None) if isinstance(of, Card) else (None, of)
        writer.writes(dependencies.field(type(of), of.pk, "photo"))
        writer.add(photo)
        writer.says(f"Added a photo of {of.name}")
    return writer.entry


def remove_photo(stamp: Stamp, *, of: Card | Belt) -> Entry:
    with journal_entry(stamp, "photo", Moment.now(stamp.campaign)) as writer:
        if not (photos := list(photos_of(of))):
            raise Refusal(f"There is no photo of {of.name}.")
        writer.claims(dependencies.field(type(of), of.pk, "photo"))
        for photo in photos:
            writer.edit(photo, voided=True)
        writer.says(f"Removed the photo of {of.name}")
    return writer.entry


def write_new(writer: EntryWriter, deck: Deck[_N], values: Mapping[str, Any]) -> _N:
    """Adds a row as part of a larger entry."""
    checked = validate(deck.model, values)
    name = checked_name(checked.pop("name", ""))
    row = deck.model(name=name, key=name_key(name), **deck.fixed, **checked)
    _claim_name(writer, row, name)
    rely_on_skill_names(writer, checked)
    return writer.add(row)


def write_changes(writer: EntryWriter, row: Named, values: Mapping[str, Any]) -> list[str]:
    """Edits a row as part of a larger entry, and returns the fields that changed."""
    checked = validate(type(row), values)
    if "name" in checked:
        checked["name"] = checked_name(checked["name"])
        checked["key"] = name_key(checked["name"])
        if checked["key"] != row.key:
            writer.claims(dependencies.name(type(row), row.key))
            _claim_name(writer, row, checked["name"])
    if isinstance(row, Sticker) and checked.get("kind", row.kind) != row.kind:
        _check_sticker_still_fits(row, checked["kind"])
    changed = writer.edit(row, **checked)
    rely_on_skill_names(writer, {name: checked[name] for name in changed})
    return changed


def rely_on_skill_names(writer: EntryWriter, values: Mapping[str, Any]) -> None:
    """Keeps a renaming from being undone under a card that may have the new name."""
    if any(values.get(name) for name in SKILL_FIELDS):
        writer.reads(dependencies.SKILL_NAMES)


def find_or_write(writer: EntryWriter, deck: Deck[_N], name: str) -> _N:
    """The row of that name, added as part of a larger entry if there is none."""
    return deck.find(writer.campaign, name) or write_new(writer, deck, {"name": name})


def checked_name(name: str) -> str:
    """The name as it is stored, unless it is blank or too long."""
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
            raise Refusal(_too_long(column), field=name)
    return checked


def _objection(column: "Field[Any, Any]", value: object, error: ValidationError) -> str:
    if error.code == "max_length":
        return _too_long(column)
    if column.flatchoices:
        cause = f"Choose from {', '.join(str(key) for key, _ in column.flatchoices)}."
    elif error.code == "invalid" and isinstance(column, IntegerField):
        cause = NOT_A_WHOLE_NUMBER
    else:
        cause = FIELD_ERRORS.get(error.code or "", FIELD_ERRORS["invalid"]) % (error.params or {})
    return f"“{value}” will not do for {column.name}. {cause}"


def _too_long(column: "Field[Any, Any]") -> str:
    return f"The {column.name} can have {column.max_length} characters at most."


def _claim_name(writer: EntryWriter, row: Named, name: str) -> None:
    key = name_key(name)
    ours = deck_of(row)
    for deck in filter(None, (ours, ours.rival)):
        if other := deck.with_key(writer.campaign, key):
            article = "an" if deck is EVENTS else "a"
            raise Refusal(f"There is already {article} {deck.noun} called {other}.", field="name")
    writer.claims(dependencies.name(type(row), key))


def _check_sticker_still_fits(sticker: Sticker, kind: str) -> None:
    if misfit := misfit_placement(sticker, kind):
        raise Refusal(
            f"{sticker} is on {misfit.card}, which has no {kind or 'such'} space. Remove it from there first.",
            field="kind",
        )
