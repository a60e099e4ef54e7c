"""From what somebody says really happened to a correction that keeps whatever they left alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from league.cards.queries.catalogue import CardFace
from league.corrections.proposals.effects import effects_after, with_amounts
from league.corrections.queries.results import Correction
from league.matches.proposals.match import propose_match
from league.matches.proposals.report import CornerReport, MatchReport
from league.matches.queries import card_payments, payout_of
from league.models import Match, Payment
from league.refusal import Refusal
from league.rules.match.warnings import WarningKind
from league.sides import winner_first
from league.table.queries.proposed import BeltAtStake, Payout
from league.table.queries.table import Seated, Table
from league.titles.queries.handovers import belts_moved_in


@dataclass(frozen=True)
class Retelling:
    """A result as it should have been entered."""

    # A corner with no player keeps the one it was recorded with, or else goes to its holder.
    winner: CornerReport
    loser: CornerReport
    no_contest: bool = False
    event: CardFace | None = None
    dice: int | None = None
    # By territory id: exactly this much.
    takes: Mapping[int, int] = field(default_factory=dict)
    # By belt id: whether the winner takes it. One that is left out goes as recorded, or by default.
    belts: Mapping[int, bool] = field(default_factory=dict)
    # Work out the cards' effects. A match that had them does so anyway if it is now another match.
    effects: bool = False
    # By a card payment's key: exactly this much.
    effect_amounts: Mapping[str, int] = field(default_factory=dict)


def propose_correction(blank: Correction, told: Retelling) -> Correction:
    """`blank` says where: it has the table and the position, and the match if one is being amended."""
    report = _report(blank, told)
    effects, worked_out = effects_after(blank, report, work_out=told.effects)
    stated = effects and with_amounts(effects, told.effect_amounts)
    return replace(
        blank,
        proposal=propose_match(blank.table, replace(report, stated=stated)),
        card_payments=tuple(card_payments(effects.payouts)) if effects else (),
        worked_out=worked_out,
    )


def belts_at_stake(blank: Correction, told: Retelling) -> tuple[BeltAtStake, ...]:
    """For a form that is still being filled in, so a result that makes no sense yet has none."""
    try:
        return propose_match(blank.table, _report(blank, told)).stakes
    except Refusal:
        return ()


def recorded_player(table: Table, match: Match | None, wrestler: CardFace) -> Seated | None:
    """Who managed the wrestler in that match, if they were in it."""
    corners = ((match.red_id, match.red_player_id), (match.blue_id, match.blue_player_id)) if match else ()
    for card_id, player_id in corners:
        if table.catalogue.cards[card_id] is wrestler:
            return table.seated(player_id)
    return None


def _report(blank: Correction, told: Retelling) -> MatchReport:
    """Everything but the cards' effects."""
    table, match, cards = blank.table, blank.match, blank.table.catalogue.cards
    winner, loser = (
        replace(corner, player=corner.player or recorded_player(table, match, corner.wrestler))
        for corner in (told.winner, told.loser)
    )
    # Whoever stays in the match stays in their corner, so that their dice stay theirs.
    blue_won = match and (loser.wrestler is cards[match.red_id] or winner.wrestler is cards[match.blue_id])
    side = "blue" if blue_won else "red"
    red, blue = winner_first(side, winner, loser)

    no_take = {card_id for card_id, amount in told.takes.items() if not amount}
    recorded: dict[int, Payout] = {}
    kept = []
    if match and told.event is cards.get(match.event_id or 0):
        recorded = _recorded_takes(table, match)
        if told.dice == match.dice:
            # Cards may have been edited since, which must not move money that nobody asked to move.
            no_take = set(table.holders)
            kept = [take for card_id, take in recorded.items() if card_id not in told.takes]
    return MatchReport(
        red=red,
        blue=blue,
        event=told.event,
        winner=side,
        no_contest=told.no_contest,
        dice=told.dice,
        takes={card_id: amount for card_id, amount in told.takes.items() if amount},
        no_take=frozenset(no_take),
        also_collect=frozenset(recorded),
        stated_takes=tuple(kept),
        handovers={} if told.no_contest else _handovers(table, match, told),
        other_belts_stay=True,
        waived=frozenset([WarningKind.BELT_FROM_OUTSIDER]),
    )


def _recorded_takes(table: Table, match: Match) -> dict[int, Payout]:
    payments = Payment.live.filter(match=match, kind=Payment.Kind.TERRITORY).order_by("id")
    return {table.catalogue.cards[paid.card_id or 0].id: payout_of(table, paid, "") for paid in payments}


def _handovers(table: Table, match: Match | None, told: Retelling) -> dict[int, bool]:
    """A belt that was left with this loser stays left, and a vacant one that was put up stays up."""
    winner, loser, cards = told.winner.wrestler, told.loser.wrestler, table.catalogue.cards
    moved = belts_moved_in(match.pk, table.catalogue) if match else frozenset()
    won = lost = None
    if match and match.winner:
        won, lost = winner_first(match.winner, cards[match.red_id], cards[match.blue_id])
    taken = {belt.id: belt.id in moved or lost is not loser for belt in table.belts_of(loser)}
    taken |= {belt.id: belt.id in moved for belt in table.vacant_belts}
    if (won, lost) == (winner, loser):
        # A hand-over that stands by an earlier ruling, although the loser did not hold the belt.
        taken |= {belt.id: True for belt in table.belts if belt.id in moved}
    return {belt_id: told.belts.get(belt_id, usual) for belt_id, usual in taken.items()}
