"""A stored match as the engine's input again, with whatever the players overrode going in."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from league.belt_terms import BeltTerms
from league.cards.queries.catalogue import CardFace, parts_of
from league.corrections.queries.results import StoredMatch
from league.matches.proposals.match import propose_match
from league.matches.proposals.reading import read_match
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport, StatedEffects, with_terms
from league.matches.queries import payout_of, recorded_lines
from league.models import Card, KeptEffect, Payment
from league.prepared import Blank, Prepared
from league.rules.effects.reading import stored_effects
from league.rules.effects.sentences import Effect
from league.rules.effects.vocabulary import CASH_ACTIONS
from league.rules.match.known import Choices, Pick
from league.rules.match.lines import lines_of
from league.table.queries.proposed import EffectLine, MatchProposal, Payout
from league.table.queries.table import Table
from league.throws import Roll, Throws

# What an effect can hang on: kinds of test, who is richest, a payer's running out, and a limit.
ANYTHING_EARLIER = frozenset(
    {
        "champion",
        "title_match",
        "title_change",
        "has_lost",
        "richer",
        "poorer",
        "richest",
        "shortfall",
        "limit",
    }
)
_KEPT = Prepared(lambda: KeptEffect.live.filter(match=Blank("match")).values_list("card_id", "tag"))


class Recorded:
    """`table` is as it stood going in, and its cards and the stored plot cards have the effects that they had then."""

    def __init__(self, table: Table, stored: StoredMatch, terms: BeltTerms) -> None:
        self.table, self.terms = table, terms
        self.match, self.uses, self.dice = stored.match, stored.uses, stored.dice
        self.lines = {line.key: line for line in recorded_lines(table, stored.uses)}
        self.payouts = list(_payouts(table, stored))

    @cached_property
    def report(self) -> MatchReport:
        """Its corners, dice, purses, takes and belts, with every effect that it used switched on."""
        table, match = self.table, self.match
        takes = tuple(payout for payout in self.payouts if payout.kind == Payment.Kind.TERRITORY)
        named = [*(take.card for take in takes), *(line.part.card for line in self.lines.values())]
        used = [line for line in self.lines.values() if line.sentence]
        report = MatchReport(
            red=self._corner("red"),
            blue=self._corner("blue"),
            event=table.catalogue.cards.get(match.event_id or 0),
            winner=match.winner or None,
            no_contest=not match.winner,
            throws=self._throws(),
            dice=match.dice,
            stated_takes=takes,
            no_take=frozenset(table.holders),
            also_collect=frozenset(card.id for card in named if card and card.kind == Card.Kind.TERRITORY),
            effects=CardPlay(
                Choices(on={line.key: _pick(line) for line in used}),
                plots=tuple((line.part.plot, line.player) for line in used if line.part.plot and line.player),
            ),
        )
        return with_terms(report, self.terms)

    def _corner(self, side: str) -> CornerReport:
        wrestler = self.table.catalogue.cards[getattr(self.match, f"{side}_id")]
        purses = [
            paid.amount for paid in self.payouts if paid.kind == Payment.Kind.PURSE and paid.card is wrestler
        ]
        player = self.table.seated(getattr(self.match, f"{side}_player_id"))
        allowed = self.dice[side].allowed if side in self.dice else None
        return CornerReport(wrestler, player, paid=sum(purses) if purses else None, allowed=allowed)

    def _throws(self) -> Throws:
        rolls = {side: Roll(dice.count, dice.total, tuple(dice.faces)) for side, dice in self.dice.items()}
        red, blue = self.dice.get("red"), self.dice.get("blue")
        tiebreak = tuple(zip(red.tiebreak, blue.tiebreak, strict=False)) if red and blue else ()
        return Throws(rolls.get("red"), rolls.get("blue"), tiebreak)

    @cached_property
    def effects(self) -> dict[str, tuple[int, str]]:
        """The card's id and the tag of each effect that could come up or did, by its key. Plot cards have none."""
        reading = read_match(self.table, self.report)
        effects = {}
        for rule in lines_of(reading.known.setting):
            if card := reading.parts[rule.source.key].card:
                effects[rule.key] = card.id, rule.key.partition(".")[2]
        for key, line in self.lines.items():
            if line.part.card and line.tag:
                effects[key] = line.part.card.id, line.tag
        return effects

    def automatic(self) -> set[str]:
        """The keys of the cards' effects that wait for nobody."""
        rules = lines_of(read_match(self.table, self.report).known.setting)
        return {rule.key for rule in rules if not (rule.optional or rule.effect.needs)}

    def paid_by(self, key: str) -> list[Payout]:
        return _paid_by(self.payouts, [key])

    def carriers(self, keys: Collection[str]) -> set[tuple[int, str]]:
        return {self.effects[key] for key in keys if key in self.effects}

    def stated(self, keys: Collection[str]) -> StatedEffects:
        """What those effects did, as it is recorded."""
        return StatedEffects(
            lines=tuple(line for key, line in self.lines.items() if key in keys),
            payouts=tuple(_paid_by(self.payouts, keys)),
            added={side: dice.added for side, dice in self.dice.items()},
            red_odds=self.match.red_odds,
        )

    def proposal(self, kept: Collection[str]) -> MatchProposal:
        """What the cards do, apart from those effects and the payments by hand, which stay as recorded."""
        play = self.report.effects
        assert play
        by_hand = {"", *(key for key, line in self.lines.items() if not line.sentence)}
        play = replace(play, choices=replace(play.choices, off=frozenset(kept)))
        report = replace(self.report, effects=play, stated=self.stated({*kept, *by_hand}))
        return propose_match(self.table, report)

    def differences(self, proposal: MatchProposal) -> list[str]:
        """The keys of the effects that do something else in it. Those that are not recorded come first."""
        applied = dict.fromkeys(line.key for line in proposal.applied)
        differing = [key for key in applied if key not in self.lines]
        for key in self.lines:
            if key not in applied or _amounts(proposal.payouts, key) != _amounts(self.payouts, key):
                differing.append(key)
        return differing

    def overridden(self) -> set[str]:
        """The keys of the effects that were switched off, changed or kept, whether or not that was noted."""
        cards = self.table.catalogue.cards
        noted = {(cards[card_id].id, tag) for card_id, tag in _KEPT.rows(match=self.match.pk)}
        kept = {key for key, effect in self.effects.items() if effect in noted} if noted else set()
        # One at a time, since each can change what the payers of the others could afford.
        while differing := [key for key in self.differences(self.proposal(kept)) if key not in kept]:
            kept.add(differing[0])
        return kept

    def following(self, overridden: set[str]) -> MatchProposal:
        """With the payments that happen by themselves worked out afresh, and all else as recorded."""
        kept = set(overridden)
        while True:
            proposal = self.proposal(kept)
            lines = {**self.lines, **{line.key: line for line in proposal.applied}}
            staying = [key for key in self.differences(proposal) if not pays_by_itself(lines[key])]
            if not set(staying) - kept:
                return proposal
            kept.update(staying)


def _paid_by(payouts: Iterable[Payout], keys: Collection[str]) -> list[Payout]:
    return [paid for paid in payouts if paid.effect in keys and paid.kind == Payment.Kind.EFFECT]


def _amounts(payouts: Iterable[Payout], key: str) -> Counter[tuple[int, int]]:
    return Counter((paid.player.id, paid.amount) for paid in _paid_by(payouts, [key]))


def _payouts(table: Table, stored: StoredMatch) -> Iterator[Payout]:
    keys = {use.pk: key for key, use in stored.uses.items()}
    for paid in stored.payments:
        key = keys.get(paid.use_id or 0, "")
        yield replace(payout_of(table, paid, stored.uses[key].name if key else ""), effect=key)


def _pick(line: EffectLine) -> Pick:
    return Pick(line.chosen_side, line.chosen_player.id if line.chosen_player else None, line.die)


def pays_by_itself(line: EffectLine) -> bool:
    """Nobody chose it, it moves cash, and the result did not hang on it."""
    if line.part.plot or line.decided or not line.sentence:
        return False
    return any(map(_pays_unasked, stored_effects((line.sentence,))))


def _pays_unasked(effect: Effect) -> bool:
    pays = any(action.kind in CASH_ACTIONS for action in effect.actions)
    return pays and not (effect.optional or effect.needs)


def payments_hang_on(card: CardFace, failing: frozenset[str]) -> set[str | int]:
    """What could change the payments that the card makes by itself: some of `ANYTHING_EARLIER`, and its own id.

    `failing` are the kinds of test that the match fails both before the change and after it.
    """
    found = set[str | int]().union(*(_hangs_on(part.effects, failing) for part in parts_of(card)))
    return found | {card.id} if "limit" in found else found


@lru_cache(maxsize=1024)
def _hangs_on(sentences: tuple[str, ...], failing: frozenset[str]) -> frozenset[str]:
    effects, found = [], set()
    for effect in stored_effects(sentences):
        if failing.isdisjoint(test.kind for test in effect.tests):
            effects.append(effect)
    # One that asks whether "this was used" hangs on whatever the others do.
    for effect in effects if any(map(_pays_unasked, effects)) else ():
        found |= {test.kind for test in effect.every_test}
        if effect.limit:
            found.add("limit")
        for action in effect.actions:
            found |= action.parties & {"richest"}
            # A payer pays no more than they hold.
            if action.kind.startswith("pay"):
                found.add("shortfall")
    return frozenset(found)
