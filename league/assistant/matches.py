"""From what the players say about a match to everything that follows from it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from league.assistant.effects.lines import by_hand, effect_payouts, shortfalls
from league.assistant.effects.remembering import remembered
from league.assistant.match_reading import Reading, collecting_territories, read_match, undecided_territories
from league.assistant.match_report import CardPlay, MatchReport, refuse_nonsense
from league.assistant.match_warnings import belt_warnings, booking_warnings, dice_warnings
from league.models import Card, Payment
from league.phrases import dice_count, signed_dollars
from league.records.cards.box import CardFace
from league.records.play.proposals import BeltAtStake, Corner, MatchProposal, Payout
from league.records.play.table import Table
from league.refusal import Refusal
from league.rules import money
from league.rules.effects.payments import settle
from league.rules.effects.resolving import Resolution
from league.sides import SIDES, winner_first

__all__ = [
    "Reading",
    "collecting_territories",
    "propose_match",
    "purse_bonus",
    "read_match",
    "undecided_territories",
]


def propose_match(
    table: Table,
    report: MatchReport,
    *,
    adjust: Callable[[MatchProposal], MatchProposal] | None = None,
    reading: Reading | None = None,
) -> MatchProposal:
    """`adjust` changes the purses and takes before effects are paid out of them.

    Pass a `reading` of this report to reuse it. In a night of results only nothing is paid, whatever the report says.
    """
    refuse_nonsense(report, sides=table.session.die_sides)
    reading = reading or read_match(table, report)
    found = reading.resolution
    winner = _winner(found)
    red, blue = (_corner(report, reading, side, paying=not table.session.results_only) for side in SIDES)
    winning, losing = winner_first(winner, red, blue)
    dice = _dice(table, report)
    stakes = [
        *(BeltAtStake(belt, belt.id not in report.declines) for belt in table.belts_of(losing.wrestler)),
        *(BeltAtStake(belt, belt.id in report.stakes) for belt in table.vacant_belts),
    ]
    proposal = MatchProposal(
        event=report.event,
        red=red,
        blue=blue,
        winner=winner,
        dice=dice,
        red_odds=_red_odds(reading, red, blue, sides=table.session.die_sides),
        payouts=(*_purses(report, found, red, blue), *_takes(table, report, reading.territories, dice)),
        stakes=tuple(stakes) if winner else (),
        defended=tuple(table.belts_of(winning.wrestler)) if winner else (),
        warnings=(
            *booking_warnings(table, red, blue),
            *dice_warnings(report, found, red, blue),
            *belt_warnings(table, report, losing, winner),
        ),
    )
    proposal = adjust(proposal) if adjust else proposal
    if table.session.results_only:
        return replace(proposal, payouts=(), effects=reading.lines if report.effects else None)
    return _with_effects(table, proposal, reading, report.effects) if report.effects else proposal


def _with_effects(table: Table, proposal: MatchProposal, reading: Reading, play: CardPlay) -> MatchProposal:
    cash = Counter(reading.resolution.state.setting.cash)
    for payout in proposal.payouts:
        cash[payout.player.id] += payout.amount
    payments = settle(reading.resolution.dues, cash, debt=table.session.debt == "yes")
    payouts = list(effect_payouts(table, payments, reading.parts))
    for payout in payouts:
        cash[payout.player.id] += payout.amount
    owners = {card_id: table.seats[player_id] for card_id, player_id in table.holders.items()}
    owners |= {corner.wrestler.id: corner.player for corner in (proposal.red, proposal.blue)}
    entered = list(by_hand(table, play.by_hand, cash, owners))
    spent = (line for line in reading.lines if line.status == "spent" and line.key in play.choices.on)
    kept, no_room = remembered(table, reading, play.by_hand)
    return replace(
        proposal,
        remembered=kept,
        effects=(*play.earlier, *reading.lines, *(line for line, _ in entered)),
        payouts=(*proposal.payouts, *payouts, *(payout for _, payout in entered)),
        warnings=(
            *proposal.warnings,
            *shortfalls(table, payments),
            *play.warnings,
            *no_room,
            *(
                f"{line.part.name} was used in round {line.used_in}, so it does nothing here."
                for line in spent
            ),
        ),
    )


def purse_bonus(wrestler: CardFace, event: CardFace | None) -> int:
    return wrestler.cash_bonus + (event.cash_bonus if event else 0)


def _corner(report: MatchReport, reading: Reading, side: str, *, paying: bool) -> Corner:
    said, state = getattr(report, side), reading.resolution.state
    return Corner(
        wrestler=said.wrestler,
        player=reading.players[SIDES.index(side)],
        allowed=state.allowance(side).dice if report.event and said.roll else None,
        roll=said.roll,
        tiebreak=said.tiebreak,
        purse=said.purse if paying else None,
        added=state.corners[side].added if said.roll else 0,
    )


def _winner(found: Resolution) -> str:
    if found.winner is not None:
        return found.winner
    if found.needs_tiebreak:
        level = found.state.total("red")
        raise Refusal(f"The rolls are tied at {level}. Give a tiebreak that settles it, or the winner.")
    raise Refusal("Give the winner, or both corners’ rolls.")


def _red_odds(reading: Reading, red: Corner, blue: Corner, *, sides: int) -> float | None:
    """Given that somebody wins, so that blue's is the rest."""
    if not (red.roll and blue.roll):
        return None
    wins = reading.chances(red.roll.count, blue.roll.count, sides=sides)
    return float(wins["red"] / (1 - wins[""])) if wins[""] < 1 else None


def _dice(table: Table, report: MatchReport) -> int | None:
    if report.dice is not None:
        return report.dice
    corners = (report.red, report.blue)
    counted = money.dice_counted(
        match=sum(corner.roll.count for corner in corners if corner.roll),
        tiebreak=sum(len(corner.tiebreak) for corner in corners),
        purses=sum(corner.purse.count for corner in corners if corner.purse),
        territory_dice=table.session.territory_dice,
    )
    return counted or None


def _purses(report: MatchReport, found: Resolution, red: Corner, blue: Corner) -> Iterator[Payout]:
    winner = found.winner
    corners = [("red", report.red, red, blue), ("blue", report.blue, blue, red)]
    for side, said, corner, other in winner_first(winner, *corners):
        if said.paid is not None:
            amount, working = said.paid, ""
        elif said.purse:
            bonuses = found.state.purse_bonuses(side)
            amount = money.purse(said.purse.total, bonus=sum(bonus.amount for bonus in bonuses))
            rolled = "+".join(map(str, said.purse.faces)) or str(said.purse.total)
            working = ", ".join(
                [f"rolled {rolled}", *(f"{b.source} {signed_dollars(b.amount)}" for b in bonuses)]
            )
        else:
            continue
        verb = "beat" if side == winner else "lost to" if winner else "had a no contest with"
        reason = f"{corner.wrestler.name} {verb} {other.wrestler.name}"
        yield Payout(corner.player, amount, Payment.Kind.PURSE, reason, corner.wrestler, working)


def _takes(
    table: Table, report: MatchReport, collecting: list[CardFace], dice: int | None
) -> Iterator[Payout]:
    where = f" at {report.event.name}" if report.event else ""
    for card in table.held(Card.Kind.TERRITORY):
        if card.id in report.takes:
            amount, working = report.takes[card.id], ""
        elif card in collecting and dice:
            amount = money.territory_take(dice, bonus=card.cash_bonus)
            working = ", ".join([dice_count(dice), *_bonuses(card)])
        else:
            continue
        holder = table.seats[table.holders[card.id]]
        yield Payout(holder, amount, Payment.Kind.TERRITORY, f"{card.name}{where}", card, working)


def _bonuses(territory: CardFace) -> list[str]:
    return [f"{s.name} {signed_dollars(s.cash)}" for s in territory.stickers if s.cash]
