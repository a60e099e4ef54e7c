"""The record book's links and figures."""

import datetime
from functools import lru_cache
from html import escape

from django import template
from django.urls import reverse
from django.utils.safestring import mark_safe

from league.cards.queries.catalogue import PlacedSticker
from league.cards.queries.pictures import sticker_label
from league.journal.queries.order import GameNight
from league.models import Sticker
from league.phrases import short_date
from league.record_book.queries.prose import Mention, Named, Prose, mention, percent

register = template.Library()
register.filter(percent)


@register.filter
def effects(sticker: Sticker | PlacedSticker) -> str:
    """`Brawling · +1 die · +$2`."""
    return sticker_label(sticker).effects


# A page of results holds hundreds of links, and reversing a route is most of their cost.
@lru_cache(maxsize=4096)
def _address(page: str, campaign_id: int, row_id: int) -> str:
    return reverse(page, args=[campaign_id, row_id])


@register.simple_tag(takes_context=True)
def link(context: template.Context, thing: Named | Prose | str, words: str = "") -> str:
    """A card, player or belt as a link to its page, or a sentence with its names linked."""
    if isinstance(thing, str):
        return mark_safe(escape(thing))
    parts = thing.parts if isinstance(thing, Prose) else (mention(thing),)
    campaign_id = context["campaign"].pk
    html = []
    for part in parts:
        if isinstance(part, Mention):
            address = _address(part.page, campaign_id, part.id)
            name = escape(words or part.name)
            html.append(f'<a class="who" dir="auto" href="{address}">{name}</a>')
        else:
            html.append(escape(part))
    return mark_safe("".join(html))


@register.simple_tag(takes_context=True)
def when(context: template.Context, session_number: int, round_number: int | None = None) -> str:
    """`S7 R2`, linked to the session."""
    words = f"S{session_number} R{round_number}" if round_number else f"S{session_number}"
    return link(context, Mention("session", session_number, words))


@lru_cache(maxsize=4096)
def _session_label(number: int, date: datetime.date) -> str:
    return f"Session {number} · {short_date(date)}"


@register.simple_tag
def session_options(nights: list[GameNight], chosen: int | None) -> str:
    """Newest first. A template's loop is too slow for hundreds of sessions."""
    html = []
    for night in reversed(nights):
        selected = " selected" if night.number == chosen else ""
        label = _session_label(night.number, night.date)
        html.append(f'<option value="{night.number}"{selected}>{label}</option>')
    return mark_safe("".join(html))
