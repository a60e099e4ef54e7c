"""The engine's outcome as a proposal, in the players' words."""

from collections.abc import Iterable, Iterator

from league.cards.queries.catalogue import CardFace
from league.matches.proposals.lines import card_payout, effect_payouts
from league.matches.proposals.reading import Reading, read_match
from league.matches.proposals.remembering import remembered
from league.matches.proposals.report import CardPlay, MatchReport, StatedEffects, refuse_nonsense
from league.models import Payment
from league.phrases import dice_count, dollars, sentence, signed_dollars
from league.refusal import Refusal
from league.rules.match.dice import Modifier
from league.rules.match.engine import Need, Outcome
from league.rules.match.payments import Purse, Take, purse_dice
from league.rules.match.warnings import RuleWarning, WarningKind
from league.sides import SIDES, other_side
from league.table.queries.proposed import BeltAtStake, Corner, EffectLine, MatchProposal, Payout
from league.table.queries.table import Table

_WARNINGS = {
    WarningKind.SAME_PLAYER: "{player} manages both wrestlers.",
    WarningKind.PLAYER_LEFT: "{player} has left the table.",
    WarningKind.AGAINST_THE_DICE: "The dice say that {wrestler} won.",
    WarningKind.TIEBREAK_WITHOUT_TIE: "Tie-break dice were rolled, but the match was not tied.",
    WarningKind.TIEBREAK_AFTER_EFFECT: "Tie-break dice were rolled, but {card} settled the match.",
    WarningKind.TOO_MANY_DICE: "{wrestler} rolled {dice}, and the cards allow {due}.",
    WarningKind.WRONG_PURSE_DICE: "{wrestler}’s purse was {dice}, and {event} pays {due}.",
    WarningKind.BELT_NOT_VACANT: "{Belt} is not vacant: {holder} holds it.",
    WarningKind.BELT_STAYS_VACANT: "{Belt} stays vacant after a no contest.",
    WarningKind.BELT_NOT_HELD: "{wrestler} does not hold {belt}, so it cannot be left with them.",
    WarningKind.BELT_FROM_OUTSIDER: "{wrestler} takes {belt} from {holder}, who was not in the match.",
    WarningKind.CUT_SHORT: "{player} can pay only {paid} of {owed} for {card}.",
    WarningKind.LIMIT_SPENT: "{card} was used in round {number}, so it does nothing here.",
}


def propose_match(table: Table, report: MatchReport) -> MatchProposal:
    """Everything that follows from what the players say about a match."""
    return proposal_of(read_match(table, report))


def proposal_of(reading: Reading) -> MatchProposal:
    """The same, for a match that has been read already."""
    table, report, outcome = reading.table, reading.report, outcome_of(reading)
    belts = {belt.id: belt for belt in table.belts}
    stated = report.stated or StatedEffects()
    play = CardPlay() if table.session.results_only else report.effects or CardPlay()
    by_hand = list(_by_hand(reading, play, outcome))
    sentences, no_room = remembered(reading, play.by_hand)
    lines = (*stated.lines, *play.earlier, *reading.lines, *(line for line, _ in by_hand))
    return MatchProposal(
        event=report.event,
        red=_corner(reading, "red"),
        blue=_corner(reading, "blue"),
        winner=outcome.winner,
        dice=outcome.dice,
        red_odds=stated.red_odds if report.stated else _red_odds(reading),
        payouts=(
            *(_purse(reading, purse) for purse in outcome.payments.purses),
            *(take_payout(table, report.event, take) for take in outcome.payments.takes),
            *report.stated_takes,
            *effect_payouts(table, outcome.payments.effects, reading.parts),
            *(payout for _, payout in by_hand),
            *stated.payouts,
        ),
        stakes=tuple(BeltAtStake(belts[pk], taken) for pk, taken in outcome.stakes.items()),
        defended=tuple(belts[pk] for pk in outcome.defended),
        warnings=(
            *word_warnings(table, outcome.warnings, report),
            *stated.warnings,
            *play.warnings,
            *no_room,
        ),
        effects=lines if report.effects or report.stated else None,
        terms=report.terms,
        remembered=sentences,
        note=report.note,
        stars=report.stars,
    )


def outcome_of(reading: Reading) -> Outcome:
    """Refuses a match that makes no sense, or that still needs dice."""
    refuse_nonsense(reading.report, sides=reading.table.session.die_sides)
    if not isinstance(reading.answer, Need):
        return reading.answer
    if reading.state.needs_tiebreak:
        level = reading.state.total("red")
        raise Refusal(f"The rolls are tied at {level}. Give a tiebreak that settles it, or the winner.")
    raise Refusal("Give the winner, or both corners’ rolls.")


def _corner(reading: Reading, side: str) -> Corner:
    report, corner = reading.report, reading.state.corners[side]
    roll = report.throws.roll(side)
    added = corner.added if roll else 0
    return Corner(
        wrestler=report.corner(side).wrestler,
        player=reading.player(side),
        allowed=corner.allowance.dice if report.event and roll else None,
        roll=roll,
        tiebreak=report.throws.tiebreak_of(side),
        purse=None if reading.table.session.results_only else purse_dice(reading.state, side),
        added=report.stated.added.get(side, 0) if report.stated else added,
    )


def _red_odds(reading: Reading) -> float | None:
    """Given that somebody wins, so that blue's is the rest."""
    throws = reading.report.throws
    if not (throws.red and throws.blue):
        return None
    wins = reading.forecast.chances(throws.red.count, throws.blue.count)
    return float(wins["red"] / (1 - wins[""])) if wins[""] < 1 else None


def _purse(reading: Reading, purse: Purse) -> Payout:
    report, winner = reading.report, reading.state.winner
    wrestler = report.corner(purse.side).wrestler
    rival = report.corner(other_side(purse.side)).wrestler
    verb = "had a no contest with"
    if winner:
        verb = "beat" if purse.side == winner else "lost to"
    reason = f"{wrestler.name} {verb} {rival.name}"
    working = _working(f"rolled {purse.roll}", purse.bonuses) if purse.roll else ""
    return Payout(reading.player(purse.side), purse.amount, Payment.Kind.PURSE, reason, wrestler, working)


def take_payout(table: Table, event: CardFace | None, take: Take) -> Payout:
    card = table.catalogue.cards[take.territory]
    reason = f"{card.name} at {event.name}" if event else card.name
    working = _working(dice_count(take.dice), take.bonuses) if take.dice else ""
    return Payout(table.seats[take.player], take.amount, Payment.Kind.TERRITORY, reason, card, working)


def _working(start: str, bonuses: Iterable[Modifier]) -> str:
    return ", ".join([start, *(f"{bonus.source} {signed_dollars(bonus.amount)}" for bonus in bonuses)])


def _by_hand(reading: Reading, play: CardPlay, outcome: Outcome) -> Iterator[tuple[EffectLine, Payout]]:
    owners = dict(reading.table.holders)
    for side in SIDES:
        owners[reading.report.corner(side).wrestler.id] = reading.player(side).id
    for number, entered in enumerate(play.by_hand):
        key, part, player = entered.key or f"hand{number}", entered.part, entered.player
        amount = outcome.payments.by_hand[number]
        own = bool(part.card and owners.get(part.card.id) == player.id)
        cut_from = 0 if amount == entered.amount else -entered.amount
        payout = card_payout(key, part, player, amount, own=own, cut_from=cut_from)
        yield EffectLine(key, part, player=player), payout


def word_warnings(
    table: Table, warnings: Iterable[RuleWarning], report: MatchReport | None = None
) -> list[str]:
    """Only those about payments can do without the `report`."""
    worded = []
    for warning in warnings:
        words = {
            "card": warning.card,
            "number": warning.number,
            "due": warning.due,
            "dice": dice_count(warning.number),
            "paid": dollars(warning.number),
            "owed": dollars(warning.due),
        }
        if warning.player:
            words["player"] = table.seats[warning.player].name
        if report and warning.side:
            words["wrestler"] = report.corner(warning.side).wrestler.name
            words["event"] = report.event.name if report.event else ""
        if belt := next((belt for belt in table.belts if belt.id == warning.belt), None):
            words |= {"belt": belt.title, "Belt": sentence(belt.title)}
            words["holder"] = belt.holder.name if belt.holder else ""
        worded.append(_WARNINGS[warning.kind].format_map(words))
    return worded
