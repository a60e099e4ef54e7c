"""From what somebody says really happened to a correction that keeps whatever they left alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from league.cards.queries.catalogue import CardFace
from league.corrections.proposals.effects import with_effects
from league.corrections.queries.results import Correction
from league.matches.proposals.match import propose_match
from league.matches.proposals.report import CornerReport, MatchReport
from league.models import CornerDice, Match, Payment
from league.refusal import Refusal
from league.rules.dice import decide
from league.sides import winner_first
from league.table.queries.proposed import BeltAtStake, MatchProposal, Payout
from league.table.queries.table import Seated, Table
from league.titles.queries.handovers import belts_moved_in


@dataclass(frozen=True)
class Retelling:
    """A result as it should have been entered."""

    # A corner with no player keeps the one it was recorded with, or else goes to whoever held the wrestler.
    winner: CornerReport
    loser: CornerReport
    no_contest: bool = False
    event: CardFace | None = None
    dice: int | None = None
    # By territory id: exactly this much.
    takes: Mapping[int, int] = field(default_factory=dict)
    # By belt id: whether the winner takes it. One that is left out goes as recorded, or by default.
    belts: Mapping[int, bool] = field(default_factory=dict)
    # Work out the cards' effects. An amended match that had them does so anyway if it is now another match.
    effects: bool = False
    # By a card payment's key: exactly this much.
    effect_amounts: Mapping[str, int] = field(default_factory=dict)


def propose_correction(blank: Correction, told: Retelling) -> Correction:
    """`blank` says where: it has the table and the position, and the match if one is being amended."""
    plain = replace(blank, proposal=_without_effects(blank, told))
    correction = with_effects(plain, work_out=told.effects, amounts=told.effect_amounts)
    proposal = correction.proposal
    assert proposal
    if blank.match and _same_wrestlers(blank.table, blank.match, proposal):
        proposal = replace(proposal, warnings=(*proposal.warnings, *_against_the_dice(blank.match, proposal)))
    return replace(correction, proposal=proposal)


def _without_effects(blank: Correction, told: Retelling) -> MatchProposal:
    table, match = blank.table, blank.match
    report = MatchReport(
        red=told.winner,
        blue=told.loser,
        event=told.event,
        winner="red",
        no_contest=told.no_contest,
        dice=told.dice,
        takes=told.takes,
    )
    proposal = _amend(table, match, report) if match else propose_match(table, report)
    stakes = (BeltAtStake(s.belt, told.belts.get(s.belt.id, s.taken)) for s in proposal.stakes)
    payouts = (p for p in proposal.payouts if not (p.card and told.takes.get(p.card.id) == 0))
    return replace(proposal, stakes=tuple(stakes), payouts=tuple(payouts))


def belts_at_stake(blank: Correction, told: Retelling) -> tuple[BeltAtStake, ...]:
    """For a form that is still being filled in, so a result that makes no sense yet has none."""
    try:
        return _without_effects(blank, told).stakes
    except Refusal:
        return ()


def recorded_player(table: Table, match: Match | None, wrestler: CardFace) -> Seated | None:
    corners = ((match.red_id, match.red_player_id), (match.blue_id, match.blue_player_id)) if match else ()
    for card_id, player_id in corners:
        if table.catalogue.cards[card_id] is wrestler:
            return table.seated(player_id)
    return None


def _amend(table: Table, match: Match, report: MatchReport) -> MatchProposal:
    cards = table.catalogue.cards
    red, blue = (
        replace(corner, player=corner.player or recorded_player(table, match, corner.wrestler))
        for corner in (report.red, report.blue)
    )
    # Whoever stays in the match stays in their corner, so that their dice stay theirs.
    swap = blue.wrestler is cards[match.red_id] or red.wrestler is cards[match.blue_id]
    report = (
        replace(report, red=blue, blue=red, winner="blue") if swap else replace(report, red=red, blue=blue)
    )
    same_event = report.event is cards.get(match.event_id or 0)
    takes = _recorded_takes(table, match) if same_event else {}
    proposal = propose_match(table, replace(report, also_collect=frozenset(takes)))
    if same_event and proposal.dice == match.dice:
        # Cards and stickers may have been edited since, which must not move money that nobody asked to move.
        retold = [
            p
            for p in proposal.payouts
            if p.kind == Payment.Kind.PURSE or (p.card and p.card.id in report.takes)
        ]
        kept = [payout for card_id, payout in takes.items() if card_id not in report.takes]
        proposal = replace(proposal, payouts=(*retold, *kept))
    if _same_wrestlers(table, match, proposal):
        proposal = replace(proposal, red_odds=match.red_odds)
    return replace(proposal, stakes=_stakes(table, match, proposal))


def _same_wrestlers(table: Table, match: Match, proposal: MatchProposal) -> bool:
    cards = table.catalogue.cards
    return (proposal.red.wrestler, proposal.blue.wrestler) == (cards[match.red_id], cards[match.blue_id])


def _recorded_takes(table: Table, match: Match) -> dict[int, Payout]:
    takes = {}
    for paid in Payment.live.filter(match=match, kind=Payment.Kind.TERRITORY).order_by("id"):
        card, player = table.catalogue.cards[paid.card_id or 0], table.seated(paid.player_id)
        takes[card.id] = Payout(player, paid.amount, paid.kind, paid.reason, card)
    return takes


def _against_the_dice(match: Match, proposal: MatchProposal) -> list[str]:
    rolls = CornerDice.live.filter(match=match, count__gt=0)
    throws = {d.side: [d.total + getattr(proposal, d.side).added, *d.tiebreak] for d in rolls}
    by_dice = decide(throws.get("red", []), throws.get("blue", []))
    if by_dice and proposal.winner not in ("", by_dice) and not proposal.decided_by:
        return [f"The dice say that {proposal.losing.wrestler.name} won. They stay on record as rolled."]
    return []


def _stakes(table: Table, match: Match, proposal: MatchProposal) -> tuple[BeltAtStake, ...]:
    """A belt that was left with this loser stays left, and a vacant one that was put up stays up."""
    if not proposal.winner:
        return ()
    moved = belts_moved_in(match.pk, table.catalogue)
    winner, loser = winner_first(match.winner, match.red_id, match.blue_id)
    same_loser = bool(match.winner) and table.catalogue.cards[loser] is proposal.losing.wrestler
    stakes = {
        stake.belt.id: BeltAtStake(stake.belt, stake.belt.id in moved or (stake.taken and not same_loser))
        for stake in proposal.stakes
    }
    if same_loser and table.catalogue.cards[winner] is proposal.winning.wrestler:
        # A hand-over that stands by an earlier ruling, although the loser did not hold the belt.
        ruled = (b for b in table.belts if b.id in moved and b.holder is not proposal.winning.wrestler)
        stakes |= {belt.id: BeltAtStake(belt, True) for belt in ruled}
    return tuple(stakes.values())
