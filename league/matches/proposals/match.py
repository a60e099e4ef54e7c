"""From what the players say about a match to everything that follows from it.

The rules that a match breaks. It is recorded all the same.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from league.cards.queries.catalogue import CardFace
from league.matches.proposals.lines import by_hand, effect_payouts, shortfalls
from league.matches.proposals.reading import Reading, read_match
from league.matches.proposals.remembering import remembered
from league.matches.proposals.report import CardPlay, MatchReport, refuse_nonsense
from league.models import Card, Payment
from league.phrases import dice_count, sentence, signed_dollars
from league.refusal import Refusal
from league.rules import money
from league.rules.effects.payments import settle
from league.rules.effects.resolving import Resolution
from league.sides import SIDES, winner_first
from league.table.queries.proposed import BeltAtStake, Corner, MatchProposal, Payout
from league.table.queries.table import Table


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


def booking_warnings(table: Table, red: Corner, blue: Corner) -> Iterator[str]:
    if red.player is blue.player:
        yield f"{red.player.name} manages both wrestlers."
    for corner in (red,) if red.player is blue.player else (red, blue):
        if not corner.player.present:
            yield f"{corner.player.name} has left the table."


def dice_warnings(report: MatchReport, found: Resolution, red: Corner, blue: Corner) -> Iterator[str]:
    winner, by_dice = found.winner, found.by_the_dice
    if winner and by_dice and by_dice != winner:
        yield f"The dice say that {winner_first(by_dice, red, blue)[0].wrestler.name} won."
    if red.tiebreak and found.state.margin:
        yield "Tie-break dice were rolled, but the match was not tied."
    elif red.tiebreak and found.decided_by:
        yield f"Tie-break dice were rolled, but {found.decided_by[0].source.name} settled the match."
    for side, corner in (("red", red), ("blue", blue)):
        name = corner.wrestler.name
        if corner.roll and corner.allowed and corner.roll.count > corner.allowed:
            yield f"{name} rolled {dice_count(corner.roll.count)}, and the cards allow {corner.allowed}."
        if corner.purse and report.event and winner:
            due = report.event.winner_dice if side == winner else report.event.loser_dice
            if due is not None and corner.purse.count != due:
                yield f"{name}’s purse was {dice_count(corner.purse.count)}, and {report.event.name} pays {due}."


def belt_warnings(table: Table, report: MatchReport, losing: Corner, winner: str) -> Iterator[str]:
    for belt in table.belts:
        if belt.id in report.stakes and belt.holder:
            yield f"{sentence(belt.title)} is not vacant: {belt.holder.name} holds it."
        elif belt.id in report.stakes and not winner:
            yield f"{sentence(belt.title)} stays vacant after a no contest."
        if belt.id in report.declines and belt not in table.belts_of(losing.wrestler):
            yield f"{losing.wrestler.name} does not hold {belt.title}, so it cannot be left with them."
