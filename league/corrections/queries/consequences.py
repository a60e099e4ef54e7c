"""What a correction changes, from the records before and after it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal

from django.db.models import Q, QuerySet

from league.cards.queries.catalogue import CardFace, Catalogue
from league.goals.queries.judging import goal_verdicts
from league.journal.queries.order import place, up_to
from league.models import Belt, Match, Payment, Seat, Session
from league.phrases import counted, dollars, listed, sentence, the_belt
from league.table.queries.results import Result, load_results
from league.table.queries.standings import night_winners
from league.table.queries.table import Seated, Table, load_table
from league.titles.queries.handovers import Conflict, Handover, conflicts, load_handovers
from league.titles.queries.lineage import Lineage, Reign, load_lineages

_HOW = {
    "won": "won from the champion",
    "won vacant": "won vacant",
    "ruling": "a ruling",
}

_GOAL_NOW = {True: "is now met", False: "is no longer met", None: "can no longer be judged"}


@dataclass(frozen=True)
class Snapshot:
    table: Table
    lineages: list[Lineage]
    handovers: list[Handover]


@dataclass(frozen=True)
class CashChange:
    name: str
    before: int
    after: int
    # The lowest it gets that night, where the correction takes it below zero or further below.
    overdrawn: int | None


@dataclass(frozen=True)
class ReignChange:
    what: Literal["new", "gone", "changed"]
    reign: Reign
    detail: str


@dataclass(frozen=True)
class BeltChange:
    belt: Belt
    champion_before: str
    champion_after: str
    reigns: list[ReignChange]


@dataclass(frozen=True)
class UnstakedLoss:
    """A match lost by somebody who, as corrected, was champion at the time, with the belt staying put."""

    belt: Belt
    result: Result


@dataclass(frozen=True)
class Consequences:
    cash: list[CashChange]
    winners_before: str
    winners_after: str
    belts: list[BeltChange]
    # In words.
    conflicts: list[str]
    dropped: int
    losses: list[UnstakedLoss]
    notes: list[str]


def take_snapshot(session: Session, catalogue: Catalogue) -> Snapshot:
    """The session's table and every belt's history, as they stand."""
    campaign = session.campaign
    return Snapshot(
        load_table(campaign, session), load_lineages(campaign, catalogue), load_handovers(campaign, catalogue)
    )


def compare(before: Snapshot, after: Snapshot, catalogue: Catalogue, *, position: int) -> Consequences:
    """What changed from that position on. Both snapshots must have been taken with this catalogue."""
    session = after.table.session
    here = place(session.date, session.number, position)
    since = Match.live.filter(session__date__gte=session.date)
    earlier = {lineage.belt: lineage for lineage in before.lineages}
    belts = []
    losses: list[UnstakedLoss] = []
    for new in after.lineages:
        old = earlier.get(new.belt, Lineage(new.belt, []))
        if reigns := list(_reign_changes(old, new)):
            belts.append(BeltChange(new.belt, _champion(old), _champion(new), reigns))
            losses += unstaked_losses(old, new, catalogue, since)

    notes = list(_verdict_changes(before.table, after.table))
    notes += _already_champion(before.handovers, after.handovers)
    cash = []
    for player in after.table.seats.values():
        was = before.table.seats.get(player.id, replace(player, ledger=[]))
        if was.cash != player.cash:
            cash.append(_cash_change(was, player))
            notes += _stays(after.table, player, position)

    standing = {handover.change.pk for handover in after.handovers}
    later = [handover for handover in before.handovers if handover.place > here]
    return Consequences(
        cash=cash,
        winners_before=listed(player.name for player in night_winners(before.table)),
        winners_after=listed(player.name for player in night_winners(after.table)),
        belts=belts,
        conflicts=list(dict.fromkeys(map(_tell, conflicts(before.handovers, after.handovers)))),
        dropped=sum(handover.change.pk not in standing for handover in later),
        losses=[loss for loss in losses if loss.result.place > here],
        notes=notes,
    )


def _verdict_changes(before: Table, after: Table) -> Iterator[str]:
    was = goal_verdicts(before)
    for player_id, met in goal_verdicts(after).items():
        player = after.seats[player_id]
        if player.seat.goal and met != was.get(player_id):
            yield f"{player.name}’s goal, “{player.seat.goal}”, {_GOAL_NOW[met]}."


def _cash_change(old: Seated, new: Seated) -> CashChange:
    lowest = _lowest_cash(new)
    is_worse = lowest < _lowest_cash(old) or new.cash < min(old.cash, 0)
    return CashChange(new.name, old.cash, new.cash, overdrawn=lowest if is_worse else None)


def _lowest_cash(player: Seated) -> int:
    return min(accumulate((line.amount for line in player.ledger), initial=0))


def _stays(table: Table, player: Seated, position: int) -> Iterator[str]:
    """Later payments that were worked out from this player's cash."""
    if any(line.kind == Payment.Kind.COUNT and line.position > position for line in player.ledger):
        yield f"{player.name}’s pile was counted later that night. The difference recorded then stays as it is."
    yield from carried_cash_stays(table, player)


def carried_cash_stays(table: Table, player: Seated) -> Iterator[str]:
    """Says so, if the player carried cash from this night into their next."""
    if carried := _carried_into_next_session(table, player):
        yield f"The {dollars(carried)} that {player.name} carried into their next session stays as it is."


def _carried_into_next_session(table: Table, player: Seated) -> int:
    same_person = table.catalogue.player_family(player.id)
    later = Seat.live.filter(player__in=same_person).exclude(up_to(table.session))
    following = later.order_by("session__date", "session__number").values("session")[:1]
    carried = Payment.live.filter(session__in=following, player__in=same_person, kind=Payment.Kind.CARRIED)
    return sum(carried.values_list("amount", flat=True))


def _champion(lineage: Lineage) -> str:
    return lineage.current.wrestler.name if lineage.current and lineage.current.wrestler else ""


def _reign_changes(old: Lineage, new: Lineage) -> Iterator[ReignChange]:
    was, now = _by_start(old), _by_start(new)
    # A night that is replaced has the same reigns at new positions.
    begun = {_round_begun(reign): key for key, reign in now.items() if key not in was}
    for key in [key for key in was if key not in now]:
        if moved := begun.pop(_round_begun(was[key]), None):
            was[moved] = was.pop(key)
    either = was | now
    for key in sorted(either, key=lambda key: (either[key].began, key in now, key)):
        if key not in now:
            yield ReignChange("gone", was[key], _length(was[key]))
        elif key not in was:
            yield ReignChange("new", now[key], _length(now[key]))
        elif detail := "; ".join(_differences(was[key], now[key])):
            yield ReignChange("changed", now[key], detail)


def _by_start(lineage: Lineage) -> dict[tuple[int, int], Reign]:
    """By position, which stays when nights change places.

    Reigns from before Ringside all share a start, and only the last of them can change.
    """
    return {(reign.began[2], reign.wrestler.id if reign.wrestler else 0): reign for reign in lineage.reigns}


def _round_begun(reign: Reign) -> tuple[CardFace | None, int | None, int | None]:
    return reign.wrestler, reign.session_number, reign.round_number


def _length(reign: Reign) -> str:
    rounds = counted(reign.rounds, "round") if reign.rounds else "under a round"
    days = [counted(reign.days, "day")] if reign.days is not None else []
    defences = [reign.defences_told] if reign.wrestler and reign.defences is not None else []
    return ", ".join([*days, rounds, *defences])


def _differences(was: Reign, now: Reign) -> Iterator[str]:
    if was.how != now.how:
        yield f"now {_HOW[now.how]}"
    if was.beat is not now.beat:
        yield f"beat {now.beat_name}, not {was.beat_name}"
    if now.player and was.player is not now.player:
        yield f"managed by {now.player.name}"
    for noun, before, after in (
        ("day", was.days, now.days),
        ("round", was.rounds, now.rounds),
        ("defence", was.defences, now.defences),
    ):
        if (before or 0) != (after or 0):
            yield f"{counted(after or 0, noun)}, not {before or 0}"


def _when(handover: Handover) -> str:
    session, round_ = handover.change.session, handover.change.round
    number = session.number if session else 0
    if round_ is None:
        return f"after session {number}"
    return f"in session {number}, " + (f"round {round_.number}" if round_.number else "at the draft")


def _tell(conflict: Conflict) -> str:
    was, title = conflict.handover, the_belt(conflict.handover.belt.name)
    if was.wrestler is None:
        what = f"{was.holder.name} vacated {title}" if was.holder else f"{sentence(title)} was vacated"
    elif was.holder is None or was.loser is None:
        what = f"{was.change.ring_name} won {title} as a vacant belt"
    else:
        what = f"{was.change.ring_name} won {title} from {was.loser.name}"
    instead = f"{conflict.holder.name} held it" if conflict.holder else "it was vacant"
    return f"{what} {_when(was)}. As corrected, {instead} then."


def _already_champion(before: list[Handover], after: list[Handover]) -> Iterator[str]:
    mattered = {handover.change.pk for handover in before if not handover.changes_nothing}
    for handover in after:
        if handover.changes_nothing and handover.change.pk in mattered and handover.wrestler:
            title = the_belt(handover.belt.name)
            outcome = "win is a defence" if handover.loser else "award changes nothing"
            yield f"{handover.wrestler.name} already holds {title} {_when(handover)}, so that {outcome}."


def unstaked_losses(
    old: Lineage, new: Lineage, catalogue: Catalogue, among: QuerySet[Match]
) -> Iterator[UnstakedLoss]:
    """Of those matches, the ones whose loser holds the belt in the new lineage and not in the old."""
    champions = {reign.wrestler.id for reign in new.reigns if reign.wrestler}
    cards = [pk for pk, card in catalogue.cards.items() if card.id in champions]
    lost = Q(winner="red", blue__in=cards) | Q(winner="blue", red__in=cards)
    for result in load_results(among.filter(lost)):
        loser = catalogue.cards[result.loser_id]
        if new.holder_after(result.place) is loser and old.holder_after(result.place) is not loser:
            yield UnstakedLoss(new.belt, result)
