"""The match in the ring with its cards: what it waits for, and the dice that the app rolls next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

from league.assisted.proposals.offers import Offers
from league.assisted.proposals.plots import belongs_in_a_match
from league.assisted.proposals.throws import (
    dice_wanted,
    needs_tiebreak,
    report_of,
    roll_the_rest,
    rolls_missing,
    thrown_again,
    with_rolls,
)
from league.assisted.queries import ChangeNames, Changes, load_hands
from league.cards.queries.catalogue import parts_of
from league.matches.proposals.reading import Reading, read_match
from league.matches.proposals.report import CardPlay, HandPayment, MatchReport
from league.matches.proposals.setting import read_dice
from league.matches.queries import line_key, pending_uses, recorded_lines
from league.models import EffectUse, Plot
from league.rules.effects.reading import stored_effects
from league.rules.effects.resolving import Resolution
from league.rules.effects.setting import Choices, Pick
from league.rules.odds import to_reroll
from league.sides import SIDES, winner_first
from league.table.queries.pending import Pending, Throws
from league.table.queries.proposed import EffectLine, Roll
from league.table.queries.table import Seated, Table

_PURSES = ("winner_purse", "loser_purse")


@dataclass(frozen=True)
class AssistedMatch:
    """With no `play`, no effect is carried out, and there is no `reading`."""

    table: Table
    pending: Pending
    play: CardPlay | None = None
    reading: Reading | None = None
    uses: Sequence[EffectUse] = ()

    @property
    def found(self) -> Resolution | None:
        return self.reading.resolution if self.reading else None

    @property
    def names(self) -> ChangeNames:
        return ChangeNames(self.table, self.pending, self.uses)

    @property
    def changes(self) -> Changes:
        return self.names.read(self.pending.row.changes) if self.pending.row.changes else {}

    @property
    def stakes(self) -> frozenset[int]:
        """The vacant belts that were put up before the roll."""
        return frozenset(map(int, self.changes.get("stakes", ())))

    @property
    def turns_on_a_title(self) -> bool:
        """A card in play asks whether a belt is at stake."""
        if not self.reading:
            return False
        cards = (*self.pending.wrestlers, self.pending.event, *self.reading.territories)
        sentences = [sentence for card in cards for part in parts_of(card) for sentence in part.effects]
        return any("title match" in sentence.lower() for sentence in sentences)

    @property
    def offers(self) -> Offers:
        assert self.reading
        return Offers(self.table, self.reading)

    @property
    def rolls_missing(self) -> list[str]:
        return rolls_missing(self.pending, self.found, purses=not self.table.session.results_only)

    @property
    def needs_tiebreak(self) -> bool:
        return needs_tiebreak(self.pending, self.found)

    @property
    def can_be_answered(self) -> bool:
        """Somebody could still change the dice or the decision, and the players have not let it stand."""
        stood = self.pending.throws.stood
        if not self.reading or self.pending.row.ruling or stood == "result":
            return False
        return self.offers.could_change_the_result(only_the_decision=stood == "tie")

    def report(self) -> MatchReport:
        return replace(report_of(self.pending, self.play, self.found), stakes=self.stakes)

    def with_throws(self, throws: Throws) -> "AssistedMatch":
        pending = replace(self.pending, throws=throws)
        dice = read_dice(report_of(pending, self.play))
        return replace(
            self, pending=pending, reading=self.reading and self.reading.again(self.table, dice=dice)
        )

    def with_choices(self, choices: Choices) -> "AssistedMatch":
        """A tie-break goes if they leave no tie to break."""
        assert self.play and self.reading
        reading = self.reading.again(self.table, choices=choices)
        match = replace(self, play=replace(self.play, choices=choices), reading=reading)
        unbroken = match.with_throws(replace(self.pending.throws, tiebreak=()))
        return match if unbroken.needs_tiebreak or self.pending.row.ruling else unbroken

    def let_stand(self) -> "AssistedMatch":
        return self.with_throws(
            replace(self.pending.throws, stood="tie" if self.needs_tiebreak else "result")
        )

    def rolled_on(self, rng: Random) -> Throws:
        """As far as it can go before somebody could use a card. Dice on the table stay as they are."""
        sides = self.table.session.die_sides
        if not self.reading:
            return roll_the_rest(
                self.pending, sides=sides, rng=rng, purses=not self.table.session.results_only
            )
        match = self._rolled(SIDES, rng)
        while match.needs_tiebreak and not match.can_be_answered:
            throws, pair = match.pending.throws, (rng.randint(1, sides), rng.randint(1, sides))
            match = match.with_throws(replace(throws, tiebreak=(*throws.tiebreak, pair)))
        return (match if match.can_be_answered else match._rolled(_PURSES, rng)).pending.throws

    def _rolled(self, names: Sequence[str], rng: Random) -> "AssistedMatch":
        """Those that are missing, and then the rerolls that nobody chooses."""
        sides, wanted = self.table.session.die_sides, dice_wanted(self.pending, self.found)
        missing = [name for name in self.rolls_missing if name in names]
        rolls = {name: Roll.of([rng.randint(1, sides) for _ in range(wanted[name])]) for name in missing}
        throws = with_rolls(self.pending.throws, rolls)
        if "red" in rolls:
            throws = replace(throws, red_first=rolls["red"].faces)
        if "blue" in rolls:
            throws = replace(throws, blue_first=rolls["blue"].faces)
        match = self.with_throws(throws)
        forced = [(name, which) for name, which in match._forced_rerolls() if name in rolls]
        return match.with_throws(match.rerolled(forced, rng)) if forced else match

    def _forced_rerolls(self) -> list[tuple[str, str]]:
        assert self.found
        corners = self.found.state.corners
        return [
            *((side, which) for side in SIDES for which in corners[side].rerolls),
            *((self._purse_of(side), which) for side in SIDES for which in corners[side].purse_rerolls),
        ]

    def _purse_of(self, side: str) -> str:
        assert self.found
        return dict(zip(winner_first(self.found.winner, *SIDES), _PURSES, strict=True))[side]

    def rerolls_of(self, key: str) -> list[tuple[str, str]]:
        """The rolls on the table that this effect throws again, and which of their dice."""
        assert self.found
        named = (
            (side if action.kind == "reroll" else self._purse_of(side), action.word)
            for line in self.found.lines
            for action, sides in line.done
            for side in sides
            if line.key == key and action.kind in ("reroll", "reroll_purse")
        )
        return [
            (name, which)
            for name, which in named
            if (roll := getattr(self.pending.throws, name)) and roll.count
        ]

    def rerolled(self, rerolls: Iterable[tuple[str, str]], rng: Random) -> Throws:
        throws = self.pending.throws
        for name, which in rerolls:
            places = to_reroll(getattr(throws, name).faces, which)
            throws = thrown_again(throws, {name: places}, sides=self.table.session.die_sides, rng=rng)
        return throws


def read_pending(
    table: Table, pending: Pending, *, with_effects: bool = True, plots: Iterable[tuple[Plot, Seated]] = ()
) -> AssistedMatch:
    """`plots` could be played, besides those in the hands that Ringside keeps. Effects that were used always count."""
    uses = pending_uses(pending.row) if table.campaign.effects else []
    if not (table.campaign.effects and (with_effects or uses)):
        return AssistedMatch(table, pending)
    used = {line_key(use, table.catalogue): use for use in uses}
    off = AssistedMatch(table, pending, uses=uses).changes.get("off", ())
    choices = Choices({key: _pick(table, use) for key, use in used.items()}, frozenset(" ".join(off).split()))
    played = [(use.plot, table.seated(use.player_id)) for use in uses if use.plot and use.player_id]
    playable = (pair for pair in (*plots, *_in_hands(table)) if belongs_in_a_match(pair[0]))
    play = _with_those_who_left(
        table, pending, CardPlay(choices, tuple(dict.fromkeys([*played, *playable]))), used
    )
    unread = AssistedMatch(table, pending, play, uses=uses)
    return replace(unread, reading=read_match(table, unread.report()))


def _pick(table: Table, use: EffectUse) -> Pick:
    return Pick(use.chosen_side, use.chosen_player_id and table.seated(use.chosen_player_id).id, use.die)


def _in_hands(table: Table) -> list[tuple[Plot, Seated]]:
    if not table.campaign.plot_hands:
        return []
    hands = load_hands(table)
    return [(plot, player) for player in table.players for plot in hands.of(player)]


def _with_those_who_left(
    table: Table, pending: Pending, play: CardPlay, used: dict[str, EffectUse]
) -> CardPlay:
    """The effect that swapped a wrestler out left with them. Its limit and its price stay."""
    earlier, prices = list[EffectLine](), list[HandPayment]()
    for line in recorded_lines(table, used):
        card, effects = line.part.card, stored_effects([line.sentence])
        swaps = any(action.kind == "substitute" for effect in effects for action in effect.actions)
        if swaps and card and line.part.space and card not in pending.wrestlers:
            sticker = next((s for s in card.stickers if s.placement_id == used[line.key].placement_id), None)
            part = replace(line.part, sticker=sticker)
            earlier.append(replace(line, part=part, limit=effects[0].limit))
            if effects[0].cost and line.player:
                prices.append(HandPayment(line.player, -effects[0].cost, part, f"price{len(prices)}"))
    return replace(play, earlier=tuple(earlier), by_hand=tuple(prices))
