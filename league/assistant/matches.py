"""From what the players say about a match to everything that follows from it."""

from collections.abc import Iterator

from league.assistant.dice import dice_allowed
from league.assistant.match_report import CornerReport, MatchReport, refuse_nonsense
from league.models import Card, Payment
from league.phrases import dice_count, sentence, signed_dollars
from league.records.cards.box import CardFace
from league.records.play.proposals import BeltAtStake, Corner, MatchProposal, Payout
from league.records.play.table import Table
from league.refusal import Refusal
from league.rules import money
from league.rules.dice import decide
from league.rules.odds import chances
from league.sides import winner_first


def propose_match(table: Table, report: MatchReport) -> MatchProposal:
    sides = table.session.die_sides
    refuse_nonsense(report, sides=sides)
    red, blue = _corner(table, report, report.red), _corner(table, report, report.blue)
    winner = _winner(report)
    winning, losing = winner_first(winner, red, blue)
    dice = _dice(table, report)
    stakes = [
        *(BeltAtStake(belt, belt.id not in report.declines) for belt in table.belts_of(losing.wrestler)),
        *(BeltAtStake(belt, belt.id in report.stakes) for belt in table.vacant_belts),
    ]
    return MatchProposal(
        event=report.event,
        red=red,
        blue=blue,
        winner=winner,
        dice=dice,
        red_odds=float(chances(red.roll.count, blue.roll.count, sides=sides).win)
        if red.roll and blue.roll
        else None,
        payouts=(*_purses(report, red, blue, winner), *_takes(table, report, dice)),
        stakes=tuple(stakes) if winner else (),
        defended=tuple(table.belts_of(winning.wrestler)) if winner else (),
        warnings=(
            *_booking_warnings(table, red, blue),
            *_dice_warnings(report, red, blue, winner),
            *_belt_warnings(table, report, losing, winner),
        ),
    )


def collecting_territories(table: Table, event: CardFace | None) -> list[CardFace]:
    held = table.held(Card.Kind.TERRITORY)
    return [card for card in held if event and money.collects(card.all_cities, event.city)]


def undecided_territories(table: Table, event: CardFace | None) -> list[CardFace]:
    """Held territories that may collect, where the cards as entered cannot say."""
    collecting = collecting_territories(table, event)
    held = (card for card in table.held(Card.Kind.TERRITORY) if card not in collecting)
    return [card for card in held if not (event and event.city and card.cities)]


def purse_bonus(wrestler: CardFace, event: CardFace | None) -> int:
    return wrestler.cash_bonus + (event.cash_bonus if event else 0)


def _corner(table: Table, report: MatchReport, corner: CornerReport) -> Corner:
    player = corner.player or table.holder(corner.wrestler)
    if player is None:
        raise Refusal(f"Nobody holds {corner.wrestler.name}. Say which player they wrestle for.")
    allowed = None
    if report.event and corner.roll:
        allowed = dice_allowed(corner.wrestler, report.event, extra=corner.extra_dice).dice
    return Corner(corner.wrestler, player, allowed, corner.roll, corner.tiebreak, corner.purse)


def _by_the_dice(report: MatchReport) -> str | None:
    red, blue = report.red, report.blue
    if red.roll and blue.roll:
        return decide([red.roll.total, *red.tiebreak], [blue.roll.total, *blue.tiebreak])
    return None


def _winner(report: MatchReport) -> str:
    if report.no_contest:
        return ""
    if winner := report.winner or _by_the_dice(report):
        return winner
    if report.red.roll and report.blue.roll:
        raise Refusal(
            f"The rolls are tied at {report.red.roll.total}. Give a tiebreak that settles it, or the winner."
        )
    raise Refusal("Give the winner, or both corners’ rolls.")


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


def _purses(report: MatchReport, red: Corner, blue: Corner, winner: str) -> Iterator[Payout]:
    corners = [("red", report.red, red, blue), ("blue", report.blue, blue, red)]
    for side, said, corner, other in winner_first(winner, *corners):
        if said.paid is not None:
            amount, working = said.paid, ""
        elif said.purse:
            amount = money.purse(said.purse.total, bonus=purse_bonus(corner.wrestler, report.event))
            rolled = "+".join(map(str, said.purse.faces)) or str(said.purse.total)
            working = ", ".join([f"rolled {rolled}", *_bonuses(corner.wrestler, report.event)])
        else:
            continue
        verb = "beat" if side == winner else "lost to" if winner else "had a no contest with"
        reason = f"{corner.wrestler.name} {verb} {other.wrestler.name}"
        yield Payout(corner.player, amount, Payment.Kind.PURSE, reason, corner.wrestler, working)


def _takes(table: Table, report: MatchReport, dice: int | None) -> Iterator[Payout]:
    collecting = {card.id for card in collecting_territories(table, report.event)} | report.also_collect
    where = f" at {report.event.name}" if report.event else ""
    for card in table.held(Card.Kind.TERRITORY):
        if card.id in report.takes:
            amount, working = report.takes[card.id], ""
        elif card.id in collecting and dice:
            amount = money.territory_take(dice, bonus=card.cash_bonus)
            working = ", ".join([dice_count(dice), *_bonuses(card)])
        else:
            continue
        holder = table.seats[table.holders[card.id]]
        yield Payout(holder, amount, Payment.Kind.TERRITORY, f"{card.name}{where}", card, working)


def _bonuses(*cards: CardFace | None) -> list[str]:
    return [f"{s.name} {signed_dollars(s.cash)}" for card in cards if card for s in card.stickers if s.cash]


def _booking_warnings(table: Table, red: Corner, blue: Corner) -> Iterator[str]:
    if red.player is blue.player:
        yield f"{red.player.name} manages both wrestlers."
    for corner in (red,) if red.player is blue.player else (red, blue):
        if not corner.player.present:
            yield f"{corner.player.name} has left the table."


def _dice_warnings(report: MatchReport, red: Corner, blue: Corner, winner: str) -> Iterator[str]:
    by_dice = _by_the_dice(report)
    if winner and by_dice and by_dice != winner:
        yield f"The dice say that {winner_first(by_dice, red, blue)[0].wrestler.name} won."
    if red.tiebreak and red.roll and blue.roll and red.roll.total != blue.roll.total:
        yield "Tie-break dice were rolled, but the match was not tied."
    for side, corner in (("red", red), ("blue", blue)):
        name = corner.wrestler.name
        if corner.roll and corner.allowed and corner.roll.count > corner.allowed:
            yield f"{name} rolled {dice_count(corner.roll.count)}, and the cards allow {corner.allowed}."
        if corner.purse and report.event and winner:
            due = report.event.winner_dice if side == winner else report.event.loser_dice
            if due is not None and corner.purse.count != due:
                yield f"{name}’s purse was {dice_count(corner.purse.count)}, and {report.event.name} pays {due}."


def _belt_warnings(table: Table, report: MatchReport, losing: Corner, winner: str) -> Iterator[str]:
    for belt in table.belts:
        if belt.id in report.stakes and belt.holder:
            yield f"{sentence(belt.title)} is not vacant: {belt.holder.name} holds it."
        elif belt.id in report.stakes and not winner:
            yield f"{sentence(belt.title)} stays vacant after a no contest."
        if belt.id in report.declines and belt not in table.belts_of(losing.wrestler):
            yield f"{losing.wrestler.name} does not hold {belt.title}, so it cannot be left with them."
