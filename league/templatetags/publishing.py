"""`{% once_when_publishing VALUE... %}`, around a part that many pages of a published book have in common."""

from dataclasses import dataclass

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from league.records.history.book import open_book

register = template.Library()


@register.tag
def once_when_publishing(parser: Parser, token: Token) -> template.Node:
    """The values must settle all that the part shows, within one campaign at one moment."""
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
        drawn: dict[tuple[object, ...], str] = open_book(visit.campaign).chapters.setdefault(self, {})
        key = tuple(value.resolve(context, ignore_failures=True) for value in self.values)
        if key not in drawn:
            drawn[key] = self.nodelist.render(context)
        return drawn[key]
