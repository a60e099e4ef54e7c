"""Goals on the table screen."""

from django import template

from league.goals.queries.judging import Progress, goal_progress
from league.table.queries.table import Seated, Table

register = template.Library()


@register.filter
def followed_goals(table: Table) -> list[tuple[Seated, Progress | None]]:
    """Everyone's goal, if Ringside is following any of them."""
    so_far = goal_progress(table)
    if not so_far:
        return []
    return [(player, so_far.get(player.id)) for player in table.players if player.seat.goal]
