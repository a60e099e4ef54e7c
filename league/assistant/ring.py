"""A match in progress: what it still needs, rolling its dice, and the report it comes to."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from random import Random

from league.assistant.match_report import CornerReport, MatchReport
from league.assistant.tape import dice_for
from league.models import Card
from league.records.cards.box import CardFace
from league.records.play.proposals import Roll
from league.records.play.ring import ROLLS, Ring, Throws
from league.records.play.table import Table
from league.rules.dice import decide


def cards_to_ask_about(table: Table, ring: Ring) -> list[CardFace]:
    """Cards that lack something the rules need. Only a payout is asked for twice: a match cannot do without."""
    event = ring.event
    unsure = [wrestler for wrestler in ring.wrestlers if not wrestler.skills]
    unsure += [event] if not (event.skills and event.city) else []
    unsure += [territory for territory in table.held(Card.Kind.TERRITORY) if not territory.cities]
    cards = [card for card in unsure if not card.asked]
    return cards if event.payout or event in cards else [*cards, event]


def dice_wanted(ring: Ring) -> dict[str, int]:
    """How many dice each of the match's four rolls takes."""
    red, blue = (dice_for(ring, corner)[1] for corner in ring.corners)
    return dict(zip(ROLLS, (red, blue, ring.event.winner_dice or 0, ring.event.loser_dice or 0), strict=True))


def winner_by_dice(throws: Throws) -> str | None:
    if not (throws.red and throws.blue):
        return None
    red, blue = zip((throws.red.total, throws.blue.total), *throws.tiebreak, strict=True)
    return decide(red, blue)


def rolls_missing(ring: Ring) -> list[str]:
    """A result that the players have ruled on needs no more match dice; a no contest, no purses either."""
    needed = {"": ROLLS, "none": ()}.get(ring.pending.ruling, ROLLS[2:])
    return [name for name in needed if getattr(ring.throws, name) is None]


def needs_tiebreak(ring: Ring) -> bool:
    throws = ring.throws
    return bool(throws.red and throws.blue and not ring.pending.ruling and winner_by_dice(throws) is None)


def roll_the_rest(ring: Ring, *, sides: int, rng: Random) -> Throws:
    """Dice that are already on the table stay as they are."""
    wanted = dice_wanted(ring)
    rolled = {
        name: Roll.of([rng.randint(1, sides) for _ in range(wanted[name])]) for name in rolls_missing(ring)
    }
    throws = _with(ring.throws, rolled)
    return throws if ring.pending.ruling else _break_tie(throws, sides, rng)


def with_real_dice(ring: Ring, rolls: Mapping[str, Roll], tiebreak: tuple[int, int] | None) -> Throws:
    throws = _with(ring.throws, rolls)
    return replace(throws, tiebreak=(*throws.tiebreak, tiebreak)) if tiebreak else throws


def rerolled(ring: Ring, dice: Mapping[str, Collection[int]], *, sides: int, rng: Random) -> Throws:
    """`dice` gives, for each roll, the places of the dice to throw again. A bare total is thrown again whole."""
    rolls = {}
    for name, places in dice.items():
        old = getattr(ring.throws, name)
        faces = old.faces or (None,) * old.count
        rolls[name] = Roll.of(
            [
                rng.randint(1, sides) if face is None or place in places else face
                for place, face in enumerate(faces)
            ]
        )
    return _break_tie(_with(ring.throws, rolls), sides, rng)


def report_of(ring: Ring) -> MatchReport:
    throws, ruling = ring.throws, ring.pending.ruling
    winner = None if ruling == "none" else ruling or winner_by_dice(throws)
    red, blue = (
        CornerReport(
            wrestler=ring.wrestlers[index],
            player=corner.player,
            roll=getattr(throws, corner.side),
            tiebreak=tuple(pair[index] for pair in throws.tiebreak),
            purse=(throws.winner_purse if corner.side == winner else throws.loser_purse) if winner else None,
            extra_dice=corner.extra,
        )
        for index, corner in enumerate(ring.corners)
    )
    return MatchReport(red=red, blue=blue, event=ring.event, winner=winner, no_contest=winner is None)


def _with(throws: Throws, rolls: Mapping[str, Roll]) -> Throws:
    now = {name: rolls.get(name) or getattr(throws, name) for name in ROLLS}
    # A tie-break belongs to the match dice that were tied.
    return Throws(**now, tiebreak=() if {"red", "blue"} & set(rolls) else throws.tiebreak)


def _break_tie(throws: Throws, sides: int, rng: Random) -> Throws:
    while throws.red and throws.blue and winner_by_dice(throws) is None:
        throws = replace(throws, tiebreak=(*throws.tiebreak, (rng.randint(1, sides), rng.randint(1, sides))))
    return throws
