"""Tags for sharing a night, and for parts that a published book's pages have in common."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from league.record_book.queries.book import open_book
from league.record_book.queries.night import Night
from league.record_book.queries.recaps import Recap, recap
from league.sharing.bg_stats import card_game_link, night_link
from league.sharing.messages import recap_text

register = template.Library()


@register.tag
def once_when_publishing(parser: Parser, token: Token) -> template.Node:
    """Draws its part once for each set of values, which must settle all that it shows."""
    name, *values = token.split_contents()
    part = parser.parse((f"end{name}",))
    parser.delete_first_token()
    return _Once(part, [parser.compile_filter(value) for value in values])


@dataclass(eq=False)
class _Once(template.Node):
    nodelist: NodeList
    values: list[FilterExpression]

    def render(self, context: template.Context) -> str:
        visit = context.get("visit")
        if not (visit and visit.published):
            return self.nodelist.render(context)
        book = open_book(visit.campaign)
        drawn: dict[tuple[object, ...], str] = book.cache.setdefault(self, {})
        key = tuple(value.resolve(context, ignore_failures=True) for value in self.values)
        if key not in drawn:
            drawn[key] = self.nodelist.render(context)
        return drawn[key]


register.simple_tag(card_game_link, name="bg_stats_game_link")


@register.inclusion_tag("sharing/share.html", takes_context=True)
def share_night(context: template.Context, night: Night, story: Recap | None = None) -> dict[str, Any]:
    """Nothing until the night has ended, or in a published book, which has no scripts."""
    campaign, session = night.table.campaign, night.table.session
    if not session.ended or context["visit"].published:
        return {}
    if story is None:
        book = open_book(campaign)
        story = recap(book, book.night_by_id[session.pk])
    return {
        "campaign": campaign,
        "session": session,
        "text": recap_text(night, story),
        "champions": [line for line in night.champions if line.reign],
        "bg_stats": night_link(night, story),
    }
