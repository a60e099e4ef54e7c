"""A whole night: what it is made of, the nights on either side, and the one that takes its place."""

import datetime
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

from django.db.models import Q

from league.cards.queries.catalogue import Catalogue, load_catalogue
from league.corrections.queries.account import carried_cash_stays
from league.journal.queries.schema import links_of, record_tables
from league.models import (
    Campaign,
    Challenge,
    EffectUse,
    Fact,
    Happening,
    Holding,
    Match,
    Payment,
    Placement,
    PlotMove,
    Round,
    Seat,
    Session,
)
from league.phrases import counted, listed
from league.table.queries.standings import night_winners
from league.table.queries.table import Table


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
        people = load_catalogue(campaign, stickers=False).players
        for seat in seats:
            nights.setdefault(seat.session, set()).add(people[seat.player_id].id)
    return nights


def facts_of(session: Session) -> list[Fact]:
    """The session, and every fact that points to it or to another of these. Voided ones are included."""
    return _with_all_that_points_to([session])


def play_of(session: Session) -> list[Fact]:
    """As `facts_of`, for only what was played: its seats, its rounds and whatever happened."""
    models: list[Any] = [Seat, Round, *Happening.__subclasses__()]
    played = []
    for model in models:
        played += model.objects.filter(session=session).order_by("pk")
    return _with_all_that_points_to(played)


def _with_all_that_points_to(found: list[Any]) -> list[Fact]:
    models = [model for model in record_tables().values() if issubclass(model, Fact)]
    facts: dict[tuple[type, int], Fact] = {}
    while found:
        facts |= {(type(fact), fact.pk): fact for fact in found}
        pointing = []
        for model in models:
            pointing += _pointing_to(model, found)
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


def counterparts(old: list[Fact], new: list[Fact], catalogue: Catalogue) -> dict[Fact, Fact]:
    """For each old match, challenge, sticker and seat, the new one that is plainly the same, if any is."""
    twins: dict[Fact, Fact] = {}
    # A rematch is told from the first meeting by its round, unless the round is what was corrected.
    for by_round in (True, False):
        taken = set(twins.values())
        waiting: dict[Hashable, list[Fact]] = defaultdict(list)
        for fact in new:
            if fact not in taken and (gist := _gist(fact, catalogue, by_round)):
                waiting[gist].append(fact)
        for fact in old:
            if fact not in twins and (alike := waiting.get(_gist(fact, catalogue, by_round))):
                twins[fact] = alike.pop(0)
    return twins


def _gist(fact: Fact, catalogue: Catalogue, by_round: bool) -> Hashable:
    if isinstance(fact, Seat):
        return Seat, catalogue.players[fact.player_id].id
    if isinstance(fact, Placement):
        return Placement, fact.sticker_id, catalogue.cards[fact.card_id].id
    if isinstance(fact, Match):
        between = [catalogue.cards[pk].id for pk in (fact.red_id, fact.blue_id)]
    elif isinstance(fact, Challenge):
        between = [catalogue.players[pk].id for pk in (fact.challenger_id, fact.challenged_id)]
    else:
        return None
    return type(fact), frozenset(between), fact.round.number if by_round and fact.round else None


def notes_on(fact: Fact) -> dict[str, Any]:
    """What the group wrote about it, by column."""
    notes: dict[str, Any] = {}
    if isinstance(fact, Match):
        notes = {"note": fact.note, "stars": fact.stars}
    elif isinstance(fact, Challenge):
        notes = {"promo": (fact.callout or fact).promo}
    return {name: said for name, said in notes.items() if said}


def losses_in_words(old: list[Fact], twins: dict[Fact, Fact]) -> Iterator[str]:
    """What goes with the old night, apart from cash and belts."""
    for fact in old:
        twin: Any = twins.get(fact)
        if isinstance(fact, Placement) and not twin:
            used = EffectUse.live.filter(placement=fact).exists()
            stays = " What it did on later nights stays." if used else ""
            yield f"{fact.sticker} comes off {fact.card}.{stays}"
        elif isinstance(fact, Match) and not twin:
            yield _match_goes(fact)
        elif isinstance(fact, Challenge) and not twin and (notes := notes_on(fact)):
            yield f"{fact.challenger}’s challenge goes, with its promo, “{notes['promo']}”."
        elif isinstance(fact, Seat) and not twin:
            yield f"{fact.player} no longer plays that night."
        elif isinstance(fact, Seat) and fact.goal and not twin.goal:
            yield f"{fact.player}’s goal, “{fact.goal}”, goes."
    yield from _whole_kinds_lost(old)


def _match_goes(match: Match) -> str:
    with_it = []
    if match.note:
        with_it.append(f"its note, “{match.note}”")
    if match.stars:
        with_it.append("its stars")
    return f"The match {match} goes, with {listed(with_it)}." if with_it else f"The match {match} goes."


def _whole_kinds_lost(old: list[Fact]) -> Iterator[str]:
    session = next(fact.session_id for fact in old if isinstance(fact, Seat))
    kinds: list[tuple[Any, dict[str, str], str]] = [
        (Holding, {"how": Holding.How.DRAFTED}, "The draft goes."),
        (Payment, {"kind": Payment.Kind.COUNT}, "The counts of the piles go."),
        (PlotMove, {"how": PlotMove.How.PLAYED}, "The record of plot cards played from hands goes."),
    ]
    for model, which, told in kinds:
        had = model.objects.filter(pk__in=[fact.pk for fact in old if type(fact) is model], **which)
        if had.exists() and not model.live.filter(session=session, **which).exists():
            yield told
