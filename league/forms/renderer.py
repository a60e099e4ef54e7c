from collections.abc import Hashable
from functools import lru_cache

from django.forms.renderers import TemplatesSetting
from django.template.loader import render_to_string
from django.utils.safestring import SafeString


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def reusable(template_name: str, **values: Hashable) -> SafeString:
    """Renders a template that sees only these plain values, so the same values are never drawn twice."""
    return _drawn(template_name, tuple(values.items()))


# Enough for a hundred tables at play, each with its own tiles.
@lru_cache(maxsize=2048)
def _drawn(template_name: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return render_to_string(template_name, dict(values))
