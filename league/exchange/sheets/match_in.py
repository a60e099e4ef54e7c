"""From a sheet's match to the assistant's proposal, with whatever the sheet overrides."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from league.assistant.dice import dice_allowed
from league.assistant.match_report import CornerReport, MatchReport
from league.assistant.matches import propose_match, purse_bonus
from league.exchange.sheets.names import find_card, seated
from league.exchange.sheets.session_shape import Corner, MatchStep, Take
from league.models import Payment
from league.names import name_key
from league.records.cards.box import CardFace
from league.records.cards.decks import EVENTS, TERRITORIES, WRESTLERS
from league.records.play.proposals import BeltAtStake, MatchProposal, Payout
from league.records.play.table import Table
from league.refusal import Refusal
from league.rules import money


def propose(table: Table, step: MatchStep, belt_ids: Mapping[str, int]) -> MatchProposal:
    event = find_card(table.campaign, table.box, step.event, EVENTS) if step.event else None
    if event and step.billed:
        event = replace(event, name=step.billed.name, city=step.billed.city or "")
    red, blue = _corner(table, step.red, event), _corner(table, step.blue, event)
    if step.no_contest and (step.winner or step.wins):
        raise Refusal("A no contest has no winner.")
    report = MatchReport(
        red=red,
        blue=blue,
        event=event,
        winner=_side(table, step.winner, red.wrestler, blue.wrestler) if step.winner else None,
        no_contest=step.no_contest,
        dice=step.dice,
        declines=frozenset(belt_ids[name] for name in step.declines),
        stakes=frozenset(belt_ids[name] for name in step.for_),
    )
    proposal = propose_match(table, report)
    if step.takes is not None:
        purses = (payout for payout in proposal.payouts if payout.kind != Payment.Kind.TERRITORY)
        proposal = replace(proposal, payouts=(*purses, *_takes(table, step.takes, proposal)))
    return _with_belts(table, proposal, {belt_ids[name] for name in step.wins})


def _corner(table: Table, corner: Corner, event: CardFace | None) -> CornerReport:
    wrestler = find_card(table.campaign, table.box, corner.wrestler, WRESTLERS)
    if corner.player is None and table.holder(wrestler) is None:
        raise Refusal(
            f"Nobody holds {wrestler.name}. Draft them, or name the corner’s player with “player:”."
        )
    purse = corner.purse.roll() if corner.purse else None
    if purse and not (purse.count or purse.total) and corner.paid is not None:
        purse = None
    # Where `paid` only confirms the dice, leaving it out keeps the arithmetic in the ledger.
    confirms = purse and corner.paid == money.purse(purse.total, bonus=purse_bonus(wrestler, event))
    return CornerReport(
        wrestler=replace(wrestler, name=corner.ring_name) if corner.ring_name else wrestler,
        player=seated(table, corner.player) if corner.player else None,
        roll=corner.roll.roll() if corner.roll else None,
        tiebreak=tuple(corner.tiebreak),
        purse=purse,
        paid=None if confirms else corner.paid,
        extra_dice=corner.allowed - dice_allowed(wrestler, event).dice if corner.allowed and event else 0,
    )


def _side(table: Table, winner: str, red: CardFace, blue: CardFace) -> str:
    known = table.box.cards_by_name.get((red.kind, name_key(winner)))
    named = known or WRESTLERS.find(table.campaign, winner)
    if named and named.id in (red.id, blue.id):
        return "red" if named.id == red.id else "blue"
    if winner.casefold() in ("red", "blue"):
        return winner.casefold()
    raise Refusal(f"The winner, “{winner}”, was not in this match between {red.name} and {blue.name}.")


def _takes(table: Table, takes: Mapping[str, Take], proposal: MatchProposal) -> Iterator[Payout]:
    by_the_rules = {p.card.id: p for p in proposal.payouts if p.card and p.kind == Payment.Kind.TERRITORY}
    for name, take in takes.items():
        card = find_card(table.campaign, table.box, name, TERRITORIES)
        player = seated(table, take.player) if take.player else table.holder(card)
        if player is None:
            raise Refusal(f"Nobody holds {card.name}. Name the player who collects with “player:”.")
        usual = by_the_rules.get(card.id)
        working = usual.working if usual and usual.amount == take.paid else ""
        reason = f"{card.name} at {proposal.event.name}" if proposal.event else card.name
        yield Payout(player, take.paid, Payment.Kind.TERRITORY, reason, card, working)


def _with_belts(table: Table, proposal: MatchProposal, belt_ids: set[int]) -> MatchProposal:
    """The winner takes these from whoever holds them."""
    winner, loser = proposal.winning.wrestler, proposal.losing.wrestler
    won = [b for b in table.belts if b.id in belt_ids and not (b.holder and b.holder.id == winner.id)]
    rulings = [
        f"{winner.name} takes {belt.title} from {belt.holder.name}, who was not in the match."
        for belt in won
        if belt.holder and belt.holder.id != loser.id
    ]
    others = (stake for stake in proposal.stakes if stake.belt not in won)
    return replace(
        proposal,
        stakes=(*others, *(BeltAtStake(belt, True) for belt in won)),
        warnings=(*proposal.warnings, *rulings),
    )
