"""The rules that a match breaks. It is recorded all the same."""

from collections.abc import Iterator

from league.assistant.match_report import MatchReport
from league.phrases import dice_count, sentence
from league.records.play.proposals import Corner
from league.records.play.table import Table
from league.rules.effects.resolving import Resolution
from league.sides import winner_first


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
