"""From a sheet's match to the assistant's proposal, with whatever the sheet overrides."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import EVENTS, TERRITORIES, WRESTLERS
from league.matches.proposals.dice import dice_allowed
from league.matches.proposals.match import propose_match, purse_bonus
from league.matches.proposals.reading import collecting_territories, read_match
from league.matches.proposals.report import CornerReport, MatchReport
from league.models import Payment
from league.names import name_key
from league.refusal import Refusal
from league.rules import money
from league.score_sheets.match_shape import Corner, MatchStep, Take
from league.score_sheets.reader.effects import (
    NOTHING_USED,
    card_play,
    read_uses,
    use_warnings,
    with_stated_effects,
)
from league.score_sheets.reading import find_card, seated
from league.sides import SIDES
from league.table.queries.proposed import BeltAtStake, MatchProposal, Payout
from league.table.queries.table import Table


def propose(
    table: Table, step: MatchStep, belt_ids: Mapping[str, int], *, effects: bool = False
) -> MatchProposal:
    """With `effects`, cards' effects are worked out, unless the match states what they did."""
    report = _report(table, step, belt_ids)
    if step.effects is not None:
        proposal = _as_stated(table, step, report)
    elif effects:
        proposal = _worked_out(table, step, report)
    else:
        proposal = _proposal(table, step, report)
        if step.every_use:
            unread = "“uses” was left out, since the sheet does not say “effects: true”."
            proposal = replace(proposal, warnings=(*proposal.warnings, unread))
    if step.other_belts_stay:
        stakes = (replace(s, taken=s.taken and s.belt.id in report.stakes) for s in proposal.stakes)
        proposal = replace(proposal, stakes=tuple(stakes))
    return _with_belts(table, proposal, set(report.wins))


def _report(table: Table, step: MatchStep, belt_ids: Mapping[str, int]) -> MatchReport:
    event = find_card(table.campaign, table.catalogue, step.event, EVENTS) if step.event else None
    if event and step.billed:
        event = replace(event, name=step.billed.name, city=step.billed.city or "")
    red, blue = _corner(table, step.red, event), _corner(table, step.blue, event)
    if step.no_contest and (step.winner or step.wins):
        raise Refusal("A no contest has no winner.")
    named = step.takes if step.takes and step.other_territories_collect else ()
    return MatchReport(
        red=red,
        blue=blue,
        event=event,
        winner=_side(table, step.winner, red.wrestler, blue.wrestler) if step.winner else None,
        no_contest=step.no_contest,
        dice=step.dice,
        declines=frozenset(belt_ids[name] for name in step.declines),
        stakes=frozenset(belt_ids[name] for name in step.for_),
        wins=frozenset(belt_ids[name] for name in step.wins),
        also_collect=frozenset(
            find_card(table.campaign, table.catalogue, name, TERRITORIES).id for name in named
        ),
    )


def _proposal(table: Table, step: MatchStep, report: MatchReport) -> MatchProposal:
    def with_takes(proposal: MatchProposal) -> MatchProposal:
        if step.takes is None:
            return proposal
        kept = filter(stands, proposal.payouts)
        return replace(proposal, payouts=(*kept, *_takes(table, step.takes, proposal)))

    def stands(payout: Payout) -> bool:
        is_named = payout.card is not None and payout.card.id in report.also_collect
        return payout.kind != Payment.Kind.TERRITORY or (step.other_territories_collect and not is_named)

    proposal = propose_match(table, report, adjust=with_takes)
    if step.other_territories_collect and proposal.dice is None and proposal.winner:
        return replace(proposal, warnings=(*proposal.warnings, *_uncollected(table, report)))
    return proposal


def _uncollected(table: Table, report: MatchReport) -> Iterator[str]:
    for card in collecting_territories(table, report.event):
        if card.id not in report.also_collect and not table.session.results_only:
            yield f"{card.name} collected nothing, since the number of dice is not given."


def _worked_out(table: Table, step: MatchStep, report: MatchReport) -> MatchProposal:
    # An effect can take a sticker's bonus or die away, so these do not follow from the cards alone.
    red, blue = (replace(getattr(report, s), paid=getattr(step, s).paid, extra_dice=0) for s in SIDES)
    report = replace(report, red=red, blue=blue, effects=NOTHING_USED)
    used = read_uses(table, step, report)
    report = replace(report, effects=card_play(used))
    for side in SIDES:
        if (allowed := getattr(step, side).allowed) and report.event:
            extra = allowed - read_match(table, report).resolution.state.allowance(side).dice
            report = replace(report, **{side: replace(getattr(report, side), extra_dice=extra)})
    proposal = _proposal(table, step, report)
    return replace(proposal, warnings=(*proposal.warnings, *use_warnings(proposal, used)))


def _as_stated(table: Table, step: MatchStep, report: MatchReport) -> MatchProposal:
    proposal = with_stated_effects(table, _proposal(table, step, report), step)
    if not (proposal.warnings and proposal.effects):
        return proposal
    # The bare dice say nothing about a match that effects had a part in.
    red, blue = (replace(corner, roll=None, tiebreak=()) for corner in (report.red, report.blue))
    return replace(proposal, warnings=propose_match(table, replace(report, red=red, blue=blue)).warnings)


def _corner(table: Table, corner: Corner, event: CardFace | None) -> CornerReport:
    wrestler = find_card(table.campaign, table.catalogue, corner.wrestler, WRESTLERS)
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
    known = table.catalogue.cards_by_name.get((red.kind, name_key(winner)))
    named = known or WRESTLERS.find(table.campaign, winner)
    if named and named.id in (red.id, blue.id):
        return "red" if named.id == red.id else "blue"
    if winner.casefold() in ("red", "blue"):
        return winner.casefold()
    raise Refusal(f"The winner, “{winner}”, was not in this match between {red.name} and {blue.name}.")


def _takes(table: Table, takes: Mapping[str, Take], proposal: MatchProposal) -> Iterator[Payout]:
    by_the_rules = {p.card.id: p for p in proposal.payouts if p.card and p.kind == Payment.Kind.TERRITORY}
    for name, take in takes.items():
        card = find_card(table.campaign, table.catalogue, name, TERRITORIES)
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
