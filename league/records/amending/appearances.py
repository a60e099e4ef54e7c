"""Where a card, belt or player appears in the records."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import Model, Q

from league.models import Belt, Card, Fact, GalaxySeat, Match, Named, Photo, Player, Seat
from league.records.play.current_state import load_scene


def links_to(row: Named) -> Iterator[tuple[type[Model], str]]:
    """Each model and column that can point to such a row. A photo is part of the card, not a use of it."""
    for model in apps.get_app_config("league").get_models():
        if model is not Photo and not model._meta.proxy:
            yield from (
                (model, c.attname) for c in model._meta.concrete_fields if c.related_model is type(row)
            )


def has_history(row: Named) -> bool:
    return any(
        (model.live if issubclass(model, Fact) else model._default_manager)
        .filter(**{column: row.pk})
        .exists()
        for model, column in links_to(row)
    )


def family(row: Card | Player | Belt) -> list[int]:
    """Its id, and those of everything merged into it."""
    merged: Any = type(row).live.filter(campaign_id=row.campaign_id, merged_into__isnull=False)
    pairs = list(merged.values_list("id", "merged_into_id"))
    ids = [row.pk]
    for member in ids:
        ids += [pk for pk, into in pairs if into == member]
    return ids


def where_they_met(one: Card | Player, other: Card | Player) -> str:
    """What shows that these are two wrestlers or two people; blank when nothing does."""
    ours, theirs = family(one), family(other)
    if isinstance(one, Card):
        facing = Q(red__in=ours, blue__in=theirs) | Q(red__in=theirs, blue__in=ours)
        number = Match.live.filter(facing).values_list("session__number", flat=True).first()
        return f"wrestled each other in session {number}" if number else _rivals_tonight(one, other.pk)
    shared = Seat.live.filter(
        player__in=ours, session__in=Seat.live.filter(player__in=theirs).values("session")
    )
    number = shared.values_list("session__number", flat=True).first()
    if number:
        return f"both played in session {number}"
    their_games = GalaxySeat.live.filter(player__in=theirs).values("game")
    hand = GalaxySeat.live.filter(player__in=ours, game__in=their_games).select_related("game").first()
    return f"both played in card game {hand.game.number}" if hand else ""


def _rivals_tonight(wrestler: Card, other_id: int) -> str:
    table = load_scene(wrestler.campaign).table
    holders = {table.holders.get(pk) for pk in (wrestler.pk, other_id)} - {None} if table else set()
    return "are on two different rosters tonight" if len(holders) == 2 else ""
