"""Tags for sharing a night, and for parts that a published book's pages have in common."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from league.phrases import dollars, full_date
from league.record_book.queries.night import Night
from league.record_book.queries.opening import open_book
from league.record_book.queries.recaps import Recap, recap
from league.sharing.bg_stats import card_game_link, night_link
from league.table.queries.standings import Standing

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
        "text": _recap_text(night, story),
        "champions": [line for line in night.champions if line.reign],
        "bg_stats": night_link(night, story),
    }


def _recap_text(night: Night, recap: Recap) -> str:
    """The night's story as plain text, to paste into a group chat."""
    session = night.table.session
    dated = f"session {session.number}, {full_date(session.date)}"
    champions = [f"{line.belt.name}: {reign.ring_name}" for line, reign in night.held_belts]
    paragraphs = [
        [f"{night.table.campaign.name}, {dated}", session.show_name, str(recap.headline)],
        [session.write_up],
        [str(beat.words) for beat in recap.beats],
        ["Standings", *map(_standing, night.standings)],
        ["Champions", *champions] if champions else [],
    ]
    texts = ["\n".join(filter(None, lines)) for lines in paragraphs]
    return "\n\n".join(filter(None, texts))


def _standing(row: Standing) -> str:
    rank = f"{row.rank}. " if row.rank else ""
    cash = "" if row.cash is None else f" {dollars(row.cash)}"
    return f"{rank}{row.player.name}{cash} ({row.wins}–{row.losses})"
