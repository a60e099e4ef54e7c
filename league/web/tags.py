"""Tags and filters that every template has without loading them."""

from fractions import Fraction
from typing import Any

from django import template
from django.utils.html import format_html

from league import phrases
from league.journal.queries.entries import last_entries
from league.table.queries.piles import cash_shown
from league.table.queries.table import Seated, Table
from league.web.access import visit_of
from league.web.renderer import reusable
from league.web.shared_pages import form_tokens

register = template.Library()

_LETTERS_THAT_FIT = 4

for _phrase in (
    phrases.dollars,
    phrases.known_dollars,
    phrases.signed_dollars,
    phrases.ordinal,
    phrases.the_belt,
    phrases.dice_count,
    phrases.counted,
):
    register.filter(_phrase)
register.simple_tag(reusable)


@register.filter
def names(things: list[Any]) -> str:
    return phrases.listed(thing.name for thing in things)


@register.filter
def told_apart(thing: Any, things: list[Any]) -> tuple[str, str]:
    """Its name, split where it first differs from a similar one, so that part can be kept."""
    name, others = thing.name, [other.name for other in things if other is not thing]
    for alike in range(len(name), _LETTERS_THAT_FIT - 1, -1):
        if any(other.startswith(name[:alike]) for other in others):
            return name[:alike], name[alike:]
    return name, ""


@register.filter
def cash_at(player: Seated, table: Table) -> str:
    return phrases.known_dollars(cash_shown(table, player))


@register.filter
def days(number: int | None) -> str:
    if number is None:
        return ""
    return "<1" if number == 0 else str(number)


@register.filter
def percent(chance: Fraction) -> str:
    """Never rounded to a certainty that it is not."""
    rounded = round(chance * 100)
    if 0 < chance < 1:
        rounded = min(max(rounded, 1), 99)
    return f"{rounded}%"


@register.filter
def average(amount: Fraction) -> str:
    return f"${float(amount):.2f}"


@register.simple_tag(takes_context=True)
def stamp(context: template.RequestContext, token: str = "") -> str:
    """The hidden fields of a form that makes a journal entry: its token and its revision."""
    visit = visit_of(context.request)
    csrf_token, new_token = form_tokens(context.request)
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="token" value="{}"><input type="hidden" name="based_on" value="{}">',
        csrf_token,
        token or new_token,
        visit.campaign.revision if visit.based_on is None else visit.based_on,
    )


@register.inclusion_tag("parts/undo_line.html", takes_context=True)
def undo_line(context: template.RequestContext, any_notes: bool = False) -> dict[str, Any]:
    """The last journal entry, with Undo and Redo."""
    visit = visit_of(context.request)
    here = context.request.path if context.request.method == "GET" else ""
    entries, pending = last_entries(visit.campaign, any_notes=any_notes), context.get("pending")
    if pending and entries.undo and not entries.redo and entries.undo.revision <= pending.row.rolled_at:
        # Just after a roll, Undo would be taken for the roll's and would reverse something older.
        return {"visit": visit, "rolled": pending.row}
    return {"visit": visit, "last": entries, "here": here}
