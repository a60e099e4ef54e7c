"""A match on the usual night, told from our side whichever corner we have, and what cards changed in it."""

from collections import Counter
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction

from league.cards.queries.decks import PLOTS
from league.matches.actions import record_match
from league.matches.proposals.match import propose_match
from league.matches.proposals.prospects import dice_allowed
from league.matches.proposals.reading import read_match
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport
from league.models import CornerDice, Match, Payment
from league.rules.match.known import Choices, Pick
from league.sides import winner_first
from league.throws import Roll, Throws

# The others show in the dice, the result or the cash.
_LEFT_TO_THE_TABLE = (
    "reroll",
    "substitute",
    "place",
    "move",
    "vacate",
    "take",
    "swap",
    "share",
    "rematch",
    "extra",
)


@dataclass(frozen=True)
class Bout:
    """Ana has our wrestler and Bo has theirs. Each purse is $9."""

    us: str = "Kid"
    them: str = "Mags"
    event: str = "Fair"
    rolls: tuple = ((5,), (3,))
    tiebreak: tuple = ((), ())
    # Who holds the territory or the plot card.
    holder: str = "Ana"
    plot: str = ""
    before: Callable | None = None


@contextmanager
def taken_back(night):
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    night.campaign.refresh_from_db()


def fight(night, bout, side, *, use):
    """With `use`, our side uses all that it is offered, choosing the other side and rolling a 4."""
    table, other = night.table, "blue" if side == "red" else "red"
    cards = {card.name: card for card in table.catalogue.cards.values()}
    seats = {player.name: player for player in table.players}
    corners = {
        side: CornerReport(cards[bout.us], seats["Ana"], paid=9),
        other: CornerReport(cards[bout.them], seats["Bo"], paid=9),
    }
    red, blue = winner_first(side, *bout.rolls)
    tiebreak = tuple(zip(*winner_first(side, *bout.tiebreak), strict=True))
    throws = Throws(Roll.of(red), Roll.of(blue), tiebreak, red_first=red, blue_first=blue)
    plots = ((PLOTS.find(night.campaign, bout.plot), seats[bout.holder]),) if bout.plot else ()
    report = MatchReport(
        **corners, event=cards[bout.event], throws=throws, dice=0, effects=CardPlay(plots=plots)
    )
    offers = [
        line for line in read_match(table, report).lines if use and line.optional and line.side != other
    ]
    on = {line.key: Pick(other, seats["Bo"].id, 4) for line in offers}
    report = replace(report, effects=CardPlay(Choices(on), plots))
    if read_match(table, report).state.needs_tiebreak:
        return {"result": "tie-break"}
    proposal = propose_match(table, report)
    match = Match.live.get(entry=record_match(night.stamp(), table=table, proposal=proposal))
    return _changes(match, proposal, bout, {side: "us", other: "them"})


def _changes(match, proposal, bout, whose):
    changes = Counter()
    for name, amount in Payment.live.filter(match=match, kind="effect").values_list("player__name", "amount"):
        changes[name] += amount
    for dice in CornerDice.live.filter(match=match):
        plain = dice_allowed(getattr(proposal, dice.side).wrestler, proposal.event).dice
        our = "our" if whose[dice.side] == "us" else "their"
        changes.update({f"{our} dice": dice.allowed - plain, f"{our} total": dice.added})
    found = {name: change for name, change in changes.items() if change}
    ours, theirs = ((sum(roll), tie) for roll, tie in zip(bout.rolls, bout.tiebreak, strict=True))
    result = whose.get(match.winner, "no contest")
    if ours == theirs or result != ("us" if ours > theirs else "them"):
        found["result"] = result
    for line in proposal.applied:
        for action, sides in line.rule.done:
            if action.kind.startswith(_LEFT_TO_THE_TABLE):
                for who in [whose[side] for side in sides] or ["table"]:
                    found[who] = f"{action.kind} {action.word}".strip()
    return found
