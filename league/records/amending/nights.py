"""A whole night: what it is made of, and the nights on either side."""

import datetime
from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from league.models import Campaign, Fact, Happening, Payment, Placement, Round, Seat, Session
from league.phrases import counted, listed
from league.records.amending.consequences import carried_cash_stays
from league.records.cards.box import load_box
from league.records.play.standings import night_winners
from league.records.play.table import Table
from league.records.storage.schema import links_of, record_tables


def neighbours(session: Session) -> tuple[Session | None, Session | None]:
    """The nights just before and just after it, in the order of play."""
    nights = [None, *Session.live.filter(campaign=session.campaign_id).order_by("date", "number"), None]
    at = nights.index(session)
    return nights[at - 1], nights[at + 1]


def players_by_night(campaign: Campaign, date: datetime.date) -> dict[Session, set[int]]:
    """The nights of that date in order, each with the ids of all who sat down."""
    seats = Seat.live.filter(campaign=campaign, session__date=date).select_related("session")
    nights: dict[Session, set[int]] = {}
    if seats := seats.order_by("session__number"):
        people = load_box(campaign, stickers=False).players
        for seat in seats:
            nights.setdefault(seat.session, set()).add(people[seat.player_id].id)
    return nights


def facts_of(session: Session) -> list[Fact]:
    """The session, and every fact that points to it or to another of these. Voided ones are included."""
    return _with_all_that_points_to([session])


def play_of(session: Session) -> list[Fact]:
    """As `facts_of`, for only what was played: its seats, its rounds and whatever happened."""
    models: list[Any] = [Seat, Round, *Happening.__subclasses__()]
    return _with_all_that_points_to(
        [fact for model in models for fact in model.objects.filter(session=session).order_by("pk")]
    )


def _with_all_that_points_to(found: list[Any]) -> list[Fact]:
    models = [model for model in record_tables().values() if issubclass(model, Fact)]
    facts: dict[tuple[type, int], Fact] = {}
    while found:
        facts |= {(type(fact), fact.pk): fact for fact in found}
        pointing = (row for model in models for row in _pointing_to(model, found))
        found = [row for row in pointing if (type(row), row.pk) not in facts]
    return list(facts.values())


def _pointing_to(model: type[Fact], targets: list[Fact]) -> list[Fact]:
    points = Q()
    for column, target in links_of(model).items():
        if target is Placement:
            # What a sticker did on later nights stays when it comes off its card.
            continue
        if ids := [fact.pk for fact in targets if type(fact) is target]:
            points |= Q(**{f"{column}__in": ids})
    return list(model.objects.filter(points).order_by("pk")) if points else []


def voiding_notes(table: Table) -> Iterator[str]:
    """What voiding this night does, apart from its belts."""
    winners = listed(player.name for player in night_winners(table))
    win = f", and {winners}’s win" if winners else ""
    yield f"Out go its draft, its {counted(len(table.results), 'match', 'matches')}, all its payments{win}."
    placed = Placement.live.filter(session=table.session).exclude(round=None)
    for placement in placed.select_related("sticker", "card").order_by("position"):
        yield f"{placement.sticker} comes off {placement.card}."
    for player in table.seats.values():
        yield from carried_cash_stays(table, player)


def swapping_notes(earlier: Session, later: Session) -> Iterator[str]:
    yield f"Session {later.number} becomes session {earlier.number}, and the other way round."
    since = Payment.live.filter(campaign=earlier.campaign_id, session__date__gte=earlier.date)
    if since.filter(kind=Payment.Kind.CARRIED).exists():
        yield "Cash that was carried from one night into the next stays as it is."
