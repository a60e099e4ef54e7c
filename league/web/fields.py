"""Fields that are tapped rather than typed, and how forms are drawn."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from league.cards.queries.catalogue import CardFace
from league.models.campaigns import NAME_LENGTH
from league.models.cards import MOST_DOLLARS
from league.names import tidy
from league.phrases import FIELD_ERRORS, NOT_A_WHOLE_NUMBER, known_dollars
from league.table.queries.standings import cash_shown
from league.table.queries.table import Table

_INPUTS = {f"django/forms/widgets/{name}.html" for name in ("checkbox", "hidden", "number", "text")}
REASON_LENGTH = 500


@dataclass(frozen=True)
class Option:
    key: int | str
    label: str
    value: Any = field(compare=False)
    detail: str = ""
    # Options that share a group are folded away under its name until one of them is chosen.
    group: str = ""
    # Options can be narrowed to those whose `tag` equals that of another field's choice.
    tag: str = ""


class Chips(forms.Widget):
    use_fieldset = True

    def __init__(self, options: list[Option], *, several: bool = False) -> None:
        super().__init__()
        self.options, self.several = options, several

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        # Without their values, which would keep a whole table alive in the cache.
        options = [replace(option, value=None) for option in self.options]
        ticked = set(map(str, value or ())) if self.several else {str(value)}
        groups = dict.fromkeys(option.group for option in options)
        return reusable(
            "forms/chips.html",
            name=name,
            type="checkbox" if self.several else "radio",
            groups=tuple((group, tuple(o for o in options if o.group == group)) for group in groups),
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
        return frozenset(int(pk) for pk in value or () if pk.isascii() and pk.isdigit() and len(pk) < 16)


class Pad(forms.Widget):
    """Number keys. The likely ones show; Other opens the rest, and a box for anything beyond."""

    use_fieldset = True

    def __init__(self, likely: range, keys: range) -> None:
        super().__init__()
        self.likely, self.keys = likely, keys

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return data.get(f"{name}_other") or data.get(name)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        text = "" if value is None else str(value)
        on_a_key = text in map(str, self.keys)
        keys = _keys(name, self.likely, self.keys, text if on_a_key else "")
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
def _keys(name: str, likely: range, keys: range, chosen: str) -> SafeString:
    return format_html_join(
        "",
        '<label class="{}"><input type="radio" name="{}" value="{}"{}><span>{}</span></label>',
        (("key" if n in likely else "key spare", name, n, " checked" * (str(n) == chosen), n) for n in keys),
    )


class Amount(forms.IntegerField):
    def __init__(
        self,
        label: str,
        likely: range,
        *,
        keys: range = range(36),
        missing: str = "Tap a number.",
        **kwargs: Any,
    ) -> None:
        kwargs.setdefault("max_value", MOST_DOLLARS)
        super().__init__(
            label=label, min_value=0, widget=Pad(likely, keys), error_messages={"required": missing}, **kwargs
        )


class Name(forms.CharField):
    def __init__(self, label: str, **kwargs: Any) -> None:
        widget = forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "words", **kwargs.pop("attrs", {})}
        )
        kwargs.setdefault("error_messages", {"required": "A name is needed."})
        super().__init__(label=label, max_length=NAME_LENGTH, widget=widget, **kwargs)


class Switch(forms.BooleanField):
    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(
            label=label, required=False, widget=forms.CheckboxInput({"role": "switch"}), **kwargs
        )


class Form(forms.Form):
    # The server's messages name the cause; the browser's do not, and cannot point at a hidden key.
    use_required_attribute = False

    def __init__(self, data: Any = None, files: Any = None, **kwargs: Any) -> None:
        super().__init__(data, files, label_suffix="", **kwargs)

    def full_clean(self) -> None:
        # Not in __init__, since many forms add their fields after it.
        for one in self.fields.values() if self.is_bound else ():
            _reword_errors(one)
        super().full_clean()


def _reword_errors(one: forms.Field) -> None:
    """Keeps the messages that the field was given. Django's own are known by being lazy translations."""
    given = {code: words for code, words in one.error_messages.items() if not isinstance(words, Promise)}
    one.error_messages.update(FIELD_ERRORS)
    if isinstance(one, forms.IntegerField):
        one.error_messages["invalid"] = NOT_A_WHOLE_NUMBER
    one.error_messages.update(given)


def player_options(table: Table, *, with_cash: bool = False) -> list[Option]:
    return [
        Option(p.id, p.name, p, known_dollars(cash_shown(table, p)) if with_cash else "")
        for p in table.players
    ]


def card_options(cards: Iterable[CardFace], table: Table | None, *, others: str) -> list[Option]:
    """Cards in play first, by player. The rest are folded away under `others`, unless they are all there is."""
    cards = list(cards)
    held = [
        Option(card.id, card.name, card, player.name, tag=card.kind)
        for player in (table.players if table else [])
        for card in cards
        if table and table.holder(card) is player
    ]
    in_play = {option.key for option in held}
    rest = (card for card in cards if card.id not in in_play and not card.retired)
    return [
        *held,
        *(Option(card.id, card.name, card, group=others if held else "", tag=card.kind) for card in rest),
    ]


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"

    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        if template_name in _INPUTS and (widget := context["widget"])["value"] is None:
            return _empty_input(widget["type"], widget["name"], tuple(widget["attrs"].items()))
        return super().render(template_name, context, request)


@lru_cache(maxsize=2048)
def _empty_input(type_: str, name: str, attrs: tuple[tuple[str, Hashable], ...]) -> str:
    """The table screen has several, and they are the same on every phone."""
    widget = {"type": type_, "name": name, "value": None, "attrs": dict(attrs)}
    return render_to_string("django/forms/widgets/input.html", {"widget": widget}).strip()


def reusable(template_name: str, **values: Hashable) -> SafeString:
    """Renders a template that sees only these plain values, so the same values are never drawn twice."""
    return _drawn(template_name, tuple(values.items()))


# Enough for a hundred tables at play, each with its own tiles.
@lru_cache(maxsize=2048)
def _drawn(template_name: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return render_to_string(template_name, dict(values))


class Reason(forms.CharField):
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
