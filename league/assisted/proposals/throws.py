"""A match in progress: what it still needs, rolling its dice, and the report it comes to."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from league.assisted.proposals.tape import dice_for
from league.cards.queries.catalogue import CardFace
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport
from league.models import Card
from league.rules.dice import decide
from league.rules.effects.resolving import Resolution
from league.sides import SIDES
from league.table.queries.pending import ROLLS, Pending, Throws
from league.table.queries.proposed import Roll
from league.table.queries.table import Table


def cards_to_ask_about(table: Table, pending: Pending) -> list[CardFace]:
    """Cards that lack something the rules need. Only a payout is asked for twice: a match cannot do without."""
    event = pending.event
    unsure = [wrestler for wrestler in pending.wrestlers if not wrestler.skills]
    unsure += [event] if not (event.skills and event.city) else []
    unsure += [territory for territory in table.held(Card.Kind.TERRITORY) if not territory.cities]
    cards = [card for card in unsure if not card.asked]
    return cards if event.payout or table.session.results_only or event in cards else [*cards, event]


def dice_wanted(pending: Pending, found: Resolution | None = None) -> dict[str, int]:
    """How many dice each of the match's four rolls takes. `found` is what the cards' effects make of it."""
    red, blue = (dice_for(pending, corner, found)[1] for corner in pending.corners)
    return dict(
        zip(ROLLS, (red, blue, pending.event.winner_dice or 0, pending.event.loser_dice or 0), strict=True)
    )


def winner_by_dice(throws: Throws) -> str | None:
    if not (throws.red and throws.blue):
        return None
    red, blue = zip((throws.red.total, throws.blue.total), *throws.tiebreak, strict=True)
    return decide(red, blue)


def rolls_missing(pending: Pending, found: Resolution | None = None, *, purses: bool = True) -> list[str]:
    """A result that the players have ruled on needs no more match dice; a no contest, no purses either."""
    ruling = "none" if found and found.winner == "" else pending.row.ruling
    needed = {"": ROLLS, "none": ()}.get(ruling, ROLLS[2:])
    return [name for name in needed if getattr(pending.throws, name) is None and (purses or name in SIDES)]


def needs_tiebreak(pending: Pending, found: Resolution | None = None) -> bool:
    if found:
        return found.needs_tiebreak
    throws = pending.throws
    return bool(throws.red and throws.blue and not pending.row.ruling and winner_by_dice(throws) is None)


def roll_the_rest(pending: Pending, *, sides: int, rng: Random, purses: bool = True) -> Throws:
    """Dice that are already on the table stay as they are."""
    wanted = dice_wanted(pending)
    rolled = {
        name: Roll.of([rng.randint(1, sides) for _ in range(wanted[name])])
        for name in rolls_missing(pending, purses=purses)
    }
    throws = with_rolls(pending.throws, rolled)
    return throws if pending.row.ruling else _break_tie(throws, sides, rng)


def with_real_dice(pending: Pending, rolls: Mapping[str, Roll], tiebreak: tuple[int, int] | None) -> Throws:
    throws = with_rolls(pending.throws, rolls)
    if "red" in rolls or "blue" in rolls:
        throws = replace(throws, red_first=(), blue_first=())
    return replace(throws, tiebreak=(*throws.tiebreak, tiebreak)) if tiebreak else throws


def rerolled(pending: Pending, dice: Mapping[str, Collection[int]], *, sides: int, rng: Random) -> Throws:
    return _break_tie(thrown_again(pending.throws, dice, sides=sides, rng=rng), sides, rng)


def thrown_again(throws: Throws, dice: Mapping[str, Collection[int]], *, sides: int, rng: Random) -> Throws:
    """`dice` gives, for each roll, the places of the dice to throw again. A bare total is thrown again whole."""
    rolls = {}
    for name, places in dice.items():
        old = getattr(throws, name)
        faces = old.faces or (None,) * old.count
        rolls[name] = Roll.of(
            [
                rng.randint(1, sides) if face is None or place in places else face
                for place, face in enumerate(faces)
            ]
        )
    return with_rolls(throws, rolls)


def report_of(
    pending: Pending, effects: CardPlay | None = None, found: Resolution | None = None
) -> MatchReport:
    """With `effects`, only a ruling is declared. The purses then go by the winner that was `found`."""
    throws, ruling = pending.throws, pending.row.ruling
    declared = None if ruling == "none" else ruling or (None if effects else winner_by_dice(throws))
    winner = found.winner if found else declared
    red, blue = (
        CornerReport(
            wrestler=pending.wrestlers[index],
            player=corner.player,
            roll=getattr(throws, corner.side),
            tiebreak=tuple(pair[index] for pair in throws.tiebreak),
            purse=(throws.winner_purse if corner.side == winner else throws.loser_purse) if winner else None,
            extra_dice=corner.extra,
            first_faces=(throws.red_first, throws.blue_first)[index],
        )
        for index, corner in enumerate(pending.corners)
    )
    no_contest = ruling == "none" if effects else declared is None
    return MatchReport(red, blue, pending.event, declared, no_contest, effects=effects)


def with_rolls(throws: Throws, rolls: Mapping[str, Roll]) -> Throws:
    now: dict[str, Any] = {name: rolls.get(name) or getattr(throws, name) for name in ROLLS}
    # A tie-break belongs to the match dice that were tied.
    rest = replace(throws, tiebreak=(), stood="") if {"red", "blue"} & set(rolls) else throws
    return replace(rest, **now)


def _break_tie(throws: Throws, sides: int, rng: Random) -> Throws:
    while throws.red and throws.blue and winner_by_dice(throws) is None:
        throws = replace(throws, tiebreak=(*throws.tiebreak, (rng.randint(1, sides), rng.randint(1, sides))))
    return throws
