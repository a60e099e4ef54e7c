"""How forms are drawn, and how a fragment is drawn once and reused."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

_INPUTS = {f"django/forms/widgets/{name}.html" for name in ("checkbox", "hidden", "number", "text")}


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
    """Draws a template that sees only these plain values, once for each set of them."""
    return _drawn(template_name, tuple(values.items()))


# Enough for a hundred tables at play, each with its own tiles.
@lru_cache(maxsize=2048)
def _drawn(template_name: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return render_to_string(template_name, dict(values))
