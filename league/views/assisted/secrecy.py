from django.http import HttpRequest

from league.records.play.devices import players_with_phones
from league.records.play.table import Seated, Table
from league.views.access import visit_of


def hands_open_to(request: HttpRequest, table: Table) -> list[Seated]:
    """A player's own hand, and for the owner, who is the scribe, those of players without a phone."""
    visit = visit_of(request)
    phones = players_with_phones(table.campaign) if visit.is_owner else None
    return [
        p for p in table.players if p.id == visit.player_id or (phones is not None and p.id not in phones)
    ]
