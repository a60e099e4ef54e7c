"""`{% share_night night %}`, and the BG Stats link of a card game."""

from typing import Any

from django import template

from league.exchange.sharing.bg_stats import card_game_link, night_link
from league.exchange.sharing.recap_text import recap_text
from league.records.history.book import open_book
from league.records.history.night import Night
from league.records.history.recaps import Recap, recap

register = template.Library()
register.simple_tag(card_game_link, name="bg_stats_game_link")


@register.inclusion_tag("book/parts/share.html", takes_context=True)
def share_night(context: template.Context, night: Night, story: Recap | None = None) -> dict[str, Any]:
    """Nothing until the night has ended, and nothing in a published book, which has no scripts."""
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
