"""A pending match as the engine reads it, from the picks, dice and choices stored so far."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from league.assisted.proposals.offers import Offers
from league.assisted.queries import ChangeNames, Changes, load_hands
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import PLOTS
from league.matches.proposals.lines import WordedLine
from league.matches.proposals.reading import Reading, read_match
from league.matches.proposals.report import CardPlay, CornerReport, HandPayment, MatchReport
from league.matches.queries import line_key, pending_uses, recorded_lines
from league.models import Card, EffectUse, Plot
from league.rules.effects.reading import stored_effects
from league.rules.effects.sentences import Effect
from league.rules.effects.vocabulary import AFTER_THE_ROLL, TIMING_TESTS, Stage
from league.rules.match.engine import Need
from league.rules.match.known import Choices, Pick
from league.rules.match.lines import first_stage, lines_of
from league.rules.match.rolling import Roller
from league.rules.match.state import MatchState
from league.sides import SIDES
from league.table.queries.pending import Pending
from league.table.queries.proposed import EffectLine
from league.table.queries.table import Seated, Table
from league.throws import Throws

_IN_A_MATCH = {"opponent", "winner", "loser", "both"}


@dataclass(frozen=True)
class AssistedMatch:
    """`pending` stays as it is stored, while `throws` has any dice that were added since."""

    pending: Pending
    reading: Reading
    uses: Sequence[EffectUse]
    names: ChangeNames
    # What the players have changed in it, as a form would send it.
    changes: Changes

    @property
    def table(self) -> Table:
        return self.reading.table

    @property
    def state(self) -> MatchState:
        return self.reading.state

    @property
    def throws(self) -> Throws:
        return self.reading.report.throws

    @property
    def needs_dice(self) -> bool:
        return isinstance(self.reading.answer, Need)

    @property
    def rolls_missing(self) -> Mapping[str, int]:
        answer = self.reading.answer
        return answer.rolls if isinstance(answer, Need) else {}

    @cached_property
    def offers(self) -> Offers:
        return Offers(self.reading)

    @property
    def turns_on_a_title(self) -> bool:
        """A card in play asks whether a belt is at stake."""
        for line in lines_of(self.reading.known.setting):
            if not line.is_plot and any(test.kind == "title_match" for test in line.effect.every_test):
                return True
        return False

    def with_throws(self, throws: Throws) -> "AssistedMatch":
        return replace(self, reading=self.reading.again(throws=throws))

    def with_choices(self, choices: Choices) -> "AssistedMatch":
        """A tie-break goes if they leave no tie to break."""
        match = replace(self, reading=self.reading.with_choices(choices))
        unbroken = match.with_throws(replace(self.throws, tiebreak=()))
        return match if unbroken.state.needs_tiebreak or self.pending.row.ruling else unbroken

    def let_stand(self, rng: Random) -> Throws:
        """Nobody answers the roll. Where the app has the dice, it rolls on."""
        stood = replace(self.throws, stood="tie" if self.state.needs_tiebreak else "result")
        return self.with_throws(stood).rolled_on(rng) if stood.in_app else stood

    def after_using(
        self, lines: Sequence[WordedLine], pick: Pick, throws: Throws, rng: Random
    ) -> tuple[list[WordedLine], Throws]:
        """The lines and dice to store, for an offer that is among its choices. `throws` has its rerolls."""
        if lines[0].rule.effect.offered_at in AFTER_THE_ROLL:
            # The others may want to answer it.
            throws = replace(throws, stood="")
        if throws.in_app:
            throws = self.with_throws(throws).rolled_on(rng)
        applied = [
            line for line in self.reading.lines if line.key == lines[0].key and line.status == "applied"
        ]
        if not applied:
            # Its moment is still to come.
            chosen = self.table.seats.get(pick.player or 0)
            applied = [
                replace(line, chosen_side=pick.side, chosen_player=chosen, die=pick.die) for line in lines
            ]
        return applied, throws

    def roller(self, rng: Random) -> Roller:
        return Roller(rng, sides=self.table.session.die_sides)

    def rolled_on(self, rng: Random) -> Throws:
        """With the dice that the app rolls next."""
        return self.roller(rng).roll_on(self.reading.known)


def read_pending(
    table: Table, pending: Pending, *, plots: Iterable[tuple[Plot, Seated]] = ()
) -> AssistedMatch:
    """`plots` could be played, besides those in the hands that Ringside keeps."""
    row = pending.row
    uses = pending_uses(row) if table.campaign.effects else []
    names = ChangeNames(table, pending, uses)
    changes = names.read(row.changes)
    red, blue = (
        CornerReport(
            wrestler, corner.player, extra_dice=corner.extra, count=corner.count, count_of=corner.count_of
        )
        for wrestler, corner in zip(pending.wrestlers, pending.corners, strict=True)
    )
    report = MatchReport(
        red=red,
        blue=blue,
        event=pending.event,
        throws=pending.throws,
        waits_for_purses=True,
        winner=row.ruling if row.ruling in SIDES else None,
        no_contest=row.ruling == "none",
        stakes=frozenset(map(int, changes.get("stakes", ()))),
        effects=_card_play(table, pending, uses, changes, plots) if table.campaign.effects else None,
    )
    return AssistedMatch(pending, read_match(table, report), uses, names, changes)


def _card_play(
    table: Table,
    pending: Pending,
    uses: Sequence[EffectUse],
    changes: Changes,
    plots: Iterable[tuple[Plot, Seated]],
) -> CardPlay:
    used = {line_key(use, table.catalogue): use for use in uses}
    on = {key: _pick(table, use) for key, use in used.items()}
    off = frozenset(" ".join(changes.get("off", ())).split())
    played = plots_played(table, uses)
    held = _in_hands(table)
    playable = [(plot, player) for plot, player in (*plots, *held) if belongs_in_a_match(plot)]
    earlier, prices = _of_those_who_left(table, pending, used)
    return CardPlay(
        choices=Choices(on, off),
        plots=tuple(dict.fromkeys([*played, *playable])),
        unseen_answers=_unseen_answers(table, {player for _, player in (*played, *held)}),
        by_hand=tuple(prices),
        earlier=tuple(earlier),
    )


def plots_played(table: Table, uses: Iterable[EffectUse]) -> list[tuple[Plot, Seated]]:
    """The plot cards among a pending match's uses, each with who played it."""
    return [(use.plot, table.seated(use.player_id)) for use in uses if use.plot and use.player_id]


def _pick(table: Table, use: EffectUse) -> Pick:
    chosen = table.seated(use.chosen_player_id).id if use.chosen_player_id else None
    return Pick(use.chosen_side, chosen, use.die)


def _in_hands(table: Table) -> list[tuple[Plot, Seated]]:
    if not table.campaign.plot_hands:
        return []
    hands, held = load_hands(table), []
    for player in table.players:
        held += [(plot, player) for plot in hands.of(player)]
    return held


def _unseen_answers(table: Table, holders: set[Seated]) -> frozenset[Stage]:
    """When the deck's cards answer a roll, if one person has a hand to keep from another.

    `holders` came to the match with cards, so playing the last one does not change the answer.
    """
    if not table.campaign.plot_hands or len(table.people) < 2 or holders.isdisjoint(table.people):
        return frozenset()
    stages = {first_stage(carried_out(plot)) for plot in PLOTS.in_use(table.campaign)}
    return frozenset(stage for stage in AFTER_THE_ROLL if stage in stages)


def _of_those_who_left(
    table: Table, pending: Pending, used: dict[str, EffectUse]
) -> tuple[list[EffectLine], list[HandPayment]]:
    """The effect that swapped a wrestler out left with them. Its limit and its price stay."""
    earlier: list[EffectLine] = []
    prices: list[HandPayment] = []
    for line in recorded_lines(table, used):
        card = line.part.card
        if not (card and line.part.space) or card in pending.wrestlers:
            continue
        for effect in stored_effects([line.sentence]):
            if any(action.kind == "substitute" for action in effect.actions):
                stickers = {sticker.placement_id: sticker for sticker in card.stickers}
                part = replace(line.part, sticker=stickers.get(used[line.key].placement_id or 0))
                earlier.append(replace(line, part=part, limit=effect.limit))
                if effect.cost and line.player:
                    prices.append(HandPayment(line.player, -effect.cost, part, f"price{len(prices)}"))
    return earlier, prices


def carried_out(plot: Plot) -> list[Effect]:
    """Its effects that do more than remind."""
    return [effect for effect in stored_effects(plot.effects) if not effect.only_reminds]


def belongs_in_a_match(plot: Plot) -> bool:
    """While one is pending. Any other card is carried out at once."""
    for effect in carried_out(plot):
        if effect.offered_at < Stage.CASH or any(test.kind not in TIMING_TESTS for test in effect.every_test):
            return True
        for action in effect.actions:
            if action.parties & _IN_A_MATCH or action.kind in ("rematch", "share_plots"):
                return True
    return False


def cards_to_ask_about(table: Table, pending: Pending) -> list[CardFace]:
    """Cards that lack something the rules need.

    Only a payout is asked for twice, since a match cannot do without one.
    """
    event = pending.event
    unsure = [wrestler for wrestler in pending.wrestlers if not wrestler.skills]
    if not (event.skills and event.city):
        unsure.append(event)
    unsure += [territory for territory in table.held(Card.Kind.TERRITORY) if not territory.cities]
    cards = [card for card in unsure if not card.asked]
    if not (event.payout or table.session.results_only or event in cards):
        cards.append(event)
    return cards
