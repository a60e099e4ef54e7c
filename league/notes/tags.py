"""The group's notes, on pages and on paper."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html

from league.journal.queries.entries import LastEntries, last_entries
from league.models import Entry, Session
from league.models.campaigns import MOST_STARS, REMARK_LENGTH
from league.phrases import counted
from league.record_book.queries.book import Book
from league.record_book.queries.call_outs import promos_in
from league.table.queries.results import Result
from league.web.access import visit_of

register = template.Library()
register.filter(promos_in)


@register.simple_tag
def stars(number: int | None) -> str:
    if not number:
        return ""
    markup = '<span class="stars" role="img" aria-label="{}">{}</span>'
    return format_html(markup, counted(number, "star"), "★" * number)


@register.simple_tag
def said(text: str) -> str:
    """A note or a promo, on a line of its own."""
    return format_html('<span class="said" dir="auto">{}</span>', text) if text else ""


@register.simple_tag
def match_notes(result: Result | None) -> str:
    return format_html("{} {}", stars(result.stars), said(result.note)) if result else ""


@register.filter
def written_on(book: Book | str, match_id: int | None) -> Result | None:
    """The match, if it has a note or stars. A page with no book shows none."""
    return book.written_on.get(match_id or 0) if isinstance(book, Book) else None


@register.filter
def at(notes: Mapping[int, Any], key: int) -> Any:
    """Looks one up by an id, which a template cannot do by itself."""
    return notes.get(key, "")


@register.inclusion_tag("notes/star_keys.html")
def star_keys(given: int | None) -> dict[str, Any]:
    """Submit buttons. The one for the present rating clears it."""
    return {"given": given or 0, "keys": star_range()}


@register.simple_tag
def star_range() -> range:
    return range(1, MOST_STARS + 1)


@register.simple_tag
def remark_length() -> int:
    return REMARK_LENGTH


@register.inclusion_tag("parts/undo_line.html", takes_context=True)
def notes_undo_line(context: template.RequestContext, session: Session) -> dict[str, Any]:
    """For this session's notes alone, so nobody reading an old night undoes tonight's match."""

    def if_about_it(entry: Entry | None) -> Entry | None:
        if entry and entry.kind == Entry.NOTES and entry.session_id == session.pk:
            return entry
        return None

    visit = visit_of(context.request)
    last = last_entries(visit.campaign, any_notes=True)
    ours = LastEntries(if_about_it(last.undo), if_about_it(last.redo))
    return {"visit": visit, "last": ours, "here": context.request.path}
