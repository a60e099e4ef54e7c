"""The form that every other builds on, and its fields. Most are tapped, not typed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.functional import Promise
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from league.cards.queries.catalogue import CardFace
from league.models.campaigns import NAME_LENGTH
from league.models.cards import MOST_DOLLARS
from league.names import tidy
from league.phrases import FIELD_ERRORS, NOT_A_WHOLE_NUMBER
from league.table.queries.table import Table
from league.web.renderer import reusable
from league.web.responses import whole_number

REASON_LENGTH = 500


class Form(forms.Form):
    # The server's messages name the cause; the browser's do not, and cannot point at a hidden key.
    use_required_attribute = False

    def __init__(self, data: Any = None, files: Any = None, **kwargs: Any) -> None:
        super().__init__(data, files, label_suffix="", **kwargs)

    def full_clean(self) -> None:
        # Not in __init__, since many forms add their fields after it.
        if self.is_bound:
            for one in self.fields.values():
                _reword_errors(one)
        super().full_clean()


def _reword_errors(one: forms.Field) -> None:
    """Keeps the messages that the field was given. Django's own are lazy translations."""
    messages = one.error_messages.items()
    given = {code: text for code, text in messages if not isinstance(text, Promise)}
    one.error_messages.update(FIELD_ERRORS)
    if isinstance(one, forms.IntegerField):
        one.error_messages["invalid"] = NOT_A_WHOLE_NUMBER
    one.error_messages.update(given)


@dataclass(frozen=True)
class Option:
    """One thing that can be tapped. `key` is what is sent, and `value` what the form gives."""

    key: int | str
    label: str
    value: Any = field(compare=False)
    detail: str = ""
    # Options that share a group are folded away under its name until one of them is chosen.
    group: str = ""
    # Options can be narrowed to those whose `tag` equals that of another field's choice.
    tag: str = ""


class Chips(forms.Widget):
    """Options as tiles to tap."""

    use_fieldset = True

    def __init__(self, options: list[Option], *, several: bool = False) -> None:
        super().__init__()
        self.options, self.several = options, several

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        # Without their values, which would keep a whole table alive in the cache.
        options = [replace(option, value=None) for option in self.options]
        ticked = set(map(str, value or ())) if self.several else {str(value)}
        groups: dict[str, list[Option]] = {}
        for option in options:
            groups.setdefault(option.group, []).append(option)
        return reusable(
            "forms/chips.html",
            name=name,
            type="checkbox" if self.several else "radio",
            groups=tuple((group, tuple(members)) for group, members in groups.items()),
            chosen=tuple(option for option in options if str(option.key) in ticked),
            wide=any(option.detail for option in options),
        )

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.getlist(name) if self.several else data.get(name)

    def id_for_label(self, id_: str) -> str:
        return ""


class Tap(forms.Field):
    """One of several options, cleaned to the option's value."""

    def __init__(
        self, label: str, options: Iterable[Option], *, missing: str = "Tap one.", **kwargs: Any
    ) -> None:
        self.options = {str(option.key): option for option in options}
        kwargs.setdefault("widget", Chips(list(self.options.values())))
        super().__init__(label=label, error_messages={"required": missing}, **kwargs)

    def clean(self, value: Any) -> Any:
        if super().clean(value) in self.empty_values:
            return None
        if str(value) not in self.options:
            raise ValidationError("That choice is no longer there. Tap another.")
        return self.options[str(value)].value


class Pick(Tap):
    """A drop-down, for lists too long to lay out as tiles."""

    def __init__(self, label: str, options: Iterable[Option], *, blank: str, **kwargs: Any) -> None:
        options = list(options)
        groups: dict[str, list[tuple[int | str, str]]] = {"": [("", blank)]}
        for option in options:
            groups.setdefault(option.group, []).append((option.key, option.label))
        choices: list[Any] = [*groups.pop(""), *groups.items()]
        super().__init__(label, options, widget=forms.Select(choices=choices), **kwargs)


class Ticks(Tap):
    """Any number of options, cleaned to a list of their values."""

    def __init__(self, label: str, options: Iterable[Option]) -> None:
        options = list(options)
        super().__init__(label, options, required=False, widget=Chips(options, several=True))

    def clean(self, value: Any) -> list[Any]:
        return [Tap.clean(self, key) for key in dict.fromkeys(value or ()) if key]


class Ids(forms.Field):
    """The ids of whichever switches are on."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def clean(self, value: Any) -> frozenset[int]:
        numbers = map(whole_number, value or ())
        return frozenset(number for number in numbers if number is not None)


class Pad(forms.Widget):
    """Number keys. The likely ones show; Other opens the rest, and a place to type."""

    use_fieldset = True

    def __init__(self, likely: range, keys: range, zero: str = "") -> None:
        """With a word for `zero`, that key shows too."""
        super().__init__()
        self.likely, self.keys, self.zero = likely, keys, zero

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return data.get(f"{name}_other") or data.get(name)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        text = "" if value is None else str(value)
        on_a_key = text in map(str, self.keys)
        keys = _keys(name, self.likely, self.keys, text if on_a_key else "", self.zero)
        if self.likely == self.keys:
            return format_html('<div class="keys">{}</div>', keys)
        return format_html(
            '<div class="pad">{keys}<label class="other"><input type="checkbox"{open}>'
            '<span>Other</span></label><input type="number" name="{name}_other" value="{typed}" '
            'inputmode="numeric" placeholder="Or type it" aria-label="Another number"></div>',
            name=name,
            keys=keys,
            open=" checked" if text and not on_a_key else "",
            typed="" if on_a_key else text,
        )

    def id_for_label(self, id_: str) -> str:
        return ""


@lru_cache(maxsize=256)
def _keys(name: str, likely: range, keys: range, chosen: str, zero: str) -> SafeString:
    markup = '<label class="{}"><input type="radio" name="{}" value="{}"{}><span>{}</span></label>'
    values = []
    for number in keys:
        word = "" if number else zero
        classes = "key" if word or number in likely else "key spare"
        checked = " checked" if str(number) == chosen else ""
        values.append((classes, name, number, checked, word or number))
    return format_html_join("", markup, values)


class Amount(forms.IntegerField):
    """A number of dollars or dice, tapped on a pad."""

    def __init__(
        self,
        label: str,
        likely: range,
        *,
        keys: range = range(36),
        missing: str = "Tap a number.",
        zero: str = "",
        **kwargs: Any,
    ) -> None:
        kwargs.setdefault("max_value", MOST_DOLLARS)
        super().__init__(
            label=label,
            min_value=0,
            widget=Pad(likely, keys, zero),
            error_messages={"required": missing},
            **kwargs,
        )


class Name(forms.CharField):
    def __init__(self, label: str, **kwargs: Any) -> None:
        usual = {"autocomplete": "off", "autocapitalize": "words"}
        widget = forms.TextInput(usual | kwargs.pop("attrs", {}))
        kwargs.setdefault("error_messages", {"required": "A name is needed."})
        super().__init__(label=label, max_length=NAME_LENGTH, widget=widget, **kwargs)


class Reason(forms.CharField):
    """Why the past is being changed."""

    MISSING = "Give a reason. It goes in the journal."

    def __init__(self, example: str) -> None:
        super().__init__(
            label="Reason",
            max_length=REASON_LENGTH,
            widget=forms.TextInput({"autocomplete": "off", "placeholder": example}),
            error_messages={"required": self.MISSING},
        )

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class Switch(forms.BooleanField):
    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(
            label=label, required=False, widget=forms.CheckboxInput({"role": "switch"}), **kwargs
        )


def player_options(table: Table) -> list[Option]:
    return [Option(player.id, player.name, player) for player in table.players]


def card_options(cards: Iterable[CardFace], table: Table | None, *, others: str) -> list[Option]:
    """Cards in play first, by player. If there are any, the rest fold away under `others`."""
    cards, options = list(cards), []
    if table:
        for player in table.players:
            held = (card for card in cards if table.holder(card) is player)
            options += [Option(card.id, card.name, card, player.name, tag=card.kind) for card in held]
    in_play = {option.key for option in options}
    group = others if in_play else ""
    for card in cards:
        if card.id not in in_play and not card.retired:
            options.append(Option(card.id, card.name, card, group=group, tag=card.kind))
    return options
