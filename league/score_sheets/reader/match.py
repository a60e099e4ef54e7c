"""From a sheet's match to a report for the engine, with whatever the sheet overrides."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from league.belt_terms import BeltTerms
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import EVENTS, TERRITORIES, WRESTLERS
from league.matches.proposals.match import outcome_of, take_payout
from league.matches.proposals.reading import Reading, read_match
from league.matches.proposals.report import CornerReport, MatchReport, with_terms
from league.names import NearNames, name_key
from league.refusal import Refusal
from league.rules.match.payments import Take
from league.rules.match.warnings import WarningKind
from league.score_sheets.match_shape import Corner, MatchStep
from league.score_sheets.reader.effects import (
    card_play,
    read_uses,
    stated_effects,
    use_warnings,
)
from league.score_sheets.reading import find_card, seated
from league.sides import SIDES
from league.table.queries.table import Table
from league.throws import Throws
from league.titles.queries.terms import holders_in_match

# The bare dice say nothing about a match that stated effects had a part in.
_ABOUT_THE_DICE = frozenset(
    [WarningKind.AGAINST_THE_DICE, WarningKind.TIEBREAK_WITHOUT_TIE, WarningKind.TOO_MANY_DICE]
)


def read_step(
    table: Table, step: MatchStep, belt_ids: Mapping[str, int], *, effects: bool, can_ask: bool
) -> tuple[Reading, list[str]]:
    """The match, and any warnings about the sheet itself.

    With `effects`, cards' effects are worked out, unless the match states what they did.
    """
    report = _report(table, step, belt_ids)
    warnings: list[str] = []
    if effects and step.effects is None:
        reading = read_match(table, replace(report, effects=card_play([], can_ask=can_ask)))
        if used := read_uses(reading, step):
            reading = read_match(table, replace(report, effects=card_play(used, can_ask=can_ask)))
        warnings += use_warnings(reading, used)
    else:
        reading = _without_confirming_purses(read_match(table, report))
        if step.every_use:
            warnings.append("“uses” was left out, since effects are off for this match. Add “effects: true”.")
    reading = _with_takes(reading, step)
    outcome = outcome_of(reading)
    if step.other_territories_collect and outcome.dice is None and outcome.winner and not step.effects:
        warnings[:0] = _uncollected(reading)
    return reading, warnings


def _report(table: Table, step: MatchStep, belt_ids: Mapping[str, int]) -> MatchReport:
    event = find_card(table.campaign, table.catalogue, step.event, EVENTS) if step.event else None
    if event and step.billed:
        event = replace(event, name=step.billed.name, city=step.billed.city or "")
    red, blue = _corner(table, step.red), _corner(table, step.blue)
    if step.no_contest and (step.winner or step.wins):
        raise Refusal("A no contest has no winner.")
    named = step.takes if step.takes and step.other_territories_collect else ()
    report = MatchReport(
        red=red,
        blue=blue,
        event=event,
        throws=_throws(step),
        winner=_side(table, step.winner, red.wrestler, blue.wrestler) if step.winner else None,
        no_contest=step.no_contest,
        dice=step.dice,
        also_collect=frozenset(_territory(table, name).id for name in named),
        stated=None if step.effects is None else stated_effects(table, step),
        waived=_ABOUT_THE_DICE if step.effects else frozenset(),
        note=step.note,
        stars=step.stars,
    )
    return with_terms(report, _terms(table, step, belt_ids, report))


def _terms(table: Table, step: MatchStep, belt_ids: Mapping[str, int], report: MatchReport) -> BeltTerms:
    """An export's `how_won` turns a belt in `wins` back into what was said of it."""
    terms = BeltTerms(
        left=frozenset(belt_ids[name] for name in step.declines),
        put_up=frozenset(belt_ids[name] for name in step.for_),
        non_title=step.non_title or step.other_belts_stay,
    )
    how_won = {name_key(name): how for name, how in step.how_won.items()}
    holders = holders_in_match(table.belts, report.red.wrestler, report.blue.wrestler)
    losers = [held for held in table.belts if holders.get(held.id) == "loser"]
    moving = [held.name for held in losers if held.id not in terms.left]
    for name in step.declines:
        # Misspelt, it would be a new belt, and the one that was meant would change hands.
        if holders.get(belt_ids[name]) != "loser" and (meant := NearNames(moving).near(name)):
            raise Refusal(f"The loser holds {meant}, but “declines” has “{name}”. Check the spelling.")
    for name in step.wins:
        belt, how = {belt_ids[name]}, how_won.get(name_key(name))
        if how is None:
            terms = replace(terms, won=terms.won | belt)
        elif how == "put_up" or holders[belt_ids[name]] not in ("winner", "loser"):
            # In a campaign that lacks the earlier nights, it is won as a vacant belt.
            terms = replace(terms, put_up=terms.put_up | belt)
    return terms


def _corner(table: Table, corner: Corner) -> CornerReport:
    wrestler = find_card(table.campaign, table.catalogue, corner.wrestler, WRESTLERS)
    if corner.player is None and table.holder(wrestler) is None:
        raise Refusal(
            f"Nobody holds {wrestler.name}. Draft them, or name the corner’s player with “player:”."
        )
    purse = corner.purse.roll() if corner.purse else None
    if purse and not (purse.count or purse.total) and corner.paid is not None:
        purse = None
    return CornerReport(
        wrestler=replace(wrestler, name=corner.ring_name) if corner.ring_name else wrestler,
        player=seated(table, corner.player) if corner.player else None,
        allowed=corner.allowed,
        purse=purse,
        paid=corner.paid,
    )


def _throws(step: MatchStep) -> Throws:
    if len(step.red.tiebreak) != len(step.blue.tiebreak):
        raise Refusal("In a tie-break both corners roll the same number of dice.")
    red, blue = (corner.roll.roll() if corner.roll else None for corner in (step.red, step.blue))
    return Throws(red, blue, tuple(zip(step.red.tiebreak, step.blue.tiebreak, strict=True)))


def _side(table: Table, winner: str, red: CardFace, blue: CardFace) -> str:
    known = table.catalogue.cards_by_name.get((red.kind, name_key(winner)))
    named = known or WRESTLERS.find(table.campaign, winner)
    if named and named.id in (red.id, blue.id):
        return "red" if named.id == red.id else "blue"
    if winner.casefold() in SIDES:
        return winner.casefold()
    raise Refusal(f"The winner, “{winner}”, was not in this match between {red.name} and {blue.name}.")


def _territory(table: Table, name: str) -> CardFace:
    return find_card(table.campaign, table.catalogue, name, TERRITORIES)


def _without_confirming_purses(reading: Reading) -> Reading:
    """Where `paid` only confirms the dice, leaving it out keeps the arithmetic in the ledger."""
    unstated = {}
    for side in SIDES:
        corner = reading.report.corner(side)
        if corner.purse and corner.paid == reading.state.corners[side].purse_for(corner.purse.total):
            unstated[side] = replace(corner, paid=None)
    return reading.again(**unstated)


def _with_takes(reading: Reading, step: MatchStep) -> Reading:
    """A take that only confirms the dice keeps its arithmetic too."""
    if step.takes is None:
        return reading
    table, report = reading.table, reading.report
    by_the_rules = {take.territory: take for take in outcome_of(reading).payments.takes}
    stated = []
    for name, said in step.takes.items():
        card = _territory(table, name)
        player = seated(table, said.player) if said.player else table.holder(card)
        if player is None:
            raise Refusal(f"Nobody holds {card.name}. Name the player who collects with “player:”.")
        take = Take(card.id, player.id, said.paid)
        if (usual := by_the_rules.get(card.id)) and usual.amount == said.paid:
            take = replace(usual, player=player.id)
        stated.append(take_payout(table, report.event, take))
    no_take = report.also_collect if step.other_territories_collect else frozenset(table.holders)
    return reading.again(stated_takes=tuple(stated), no_take=no_take)


def _uncollected(reading: Reading) -> Iterator[str]:
    for card in reading.territories:
        if card.id not in reading.report.also_collect and not reading.table.session.results_only:
            yield f"{card.name} collected nothing, since the number of dice is not given."
