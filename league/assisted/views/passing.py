"""Keeping secrets on a phone that is passed round."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.devices.queries import players_with_phones
from league.table.queries.table import Seated, Table
from league.web.access import visit_of


def players_on_this_phone(request: HttpRequest, table: Table) -> list[Seated]:
    """Whoever it belongs to, and the people who have none of their own."""
    me, phones = visit_of(request).player_id, players_with_phones(table.campaign)
    return [player for player in table.people if player.id == me or player.id not in phones]


def hands_open_to(request: HttpRequest, table: Table) -> list[Seated]:
    """A player's own hand, and for whoever runs the campaign, those of players without a phone."""
    visit = visit_of(request)
    if visit.is_unconfirmed:
        return []
    if visit.runs_campaign:
        return players_on_this_phone(request, table)
    return [player for player in table.people if player.id == visit.player_id]


def shares_hands(table: Table, open_hands: list[Seated]) -> bool:
    """Whether several people read their hands on this phone."""
    return table.campaign.plot_hands and len(open_hands) > 1


def pass_page(request: HttpRequest, table: Table, player: Seated) -> HttpResponse:
    """What a shared phone gets in place of that player's cards.

    Its button posts `show` to the same address. Only the answer to a POST holds the cards,
    so a reload or Back cannot bring them up.
    """
    context = {"table": table, "player": player, "heading": "Plot cards"}
    return render(request, "assisted/pass_the_phone.html", context)
