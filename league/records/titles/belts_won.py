"""The belts that came to each player's wrestlers while a night was being played."""

from collections import defaultdict

from django.db.models import QuerySet

from league.models import TitleChange
from league.records.cards.box import Box


def load_belts_won(changes: QuerySet[TitleChange], box: Box) -> dict[tuple[int, int], set[int]]:
    """Belt ids by session id and player id, whether or not the belt was kept."""
    won = defaultdict(set)
    in_play = changes.filter(round__isnull=False, wrestler__isnull=False, player__isnull=False)
    for session_id, player_id, belt_id in in_play.values_list("session_id", "player_id", "belt_id"):
        won[session_id, box.players[player_id].id].add(box.belt_id(belt_id))
    return dict(won)
