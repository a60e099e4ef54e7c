"""What cards' effects do in a result that is amended or inserted."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from league.corrections.queries.results import Correction
from league.matches.proposals.lines import WordedLine, actions_of
from league.matches.proposals.match import outcome_of, proposal_of, word_warnings
from league.matches.proposals.reading import Reading, read_match
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport, StatedEffects
from league.matches.queries import card_payments, recorded_lines, recorded_payouts, recorded_uses, used_later
from league.models import Card, CornerDice, Match, Payment
from league.rules.effects.vocabulary import CASH_ACTIONS
from league.rules.match.dice import decide
from league.rules.match.known import Choices, Pick
from league.rules.match.warnings import WarningKind
from league.sides import SIDES
from league.table.queries.moments import restore_effects
from league.table.queries.proposed import EffectLine, Payout
from league.table.queries.table import Table
from league.throws import Roll, Throws
from league.titles.queries.handovers import belts_moved_in

_PAYMENTS_STAY = (
    "The cards’ payments stay with the same players, unless you have the effects worked out again."
)


@dataclass(frozen=True)
class _Recorded:
    """A stored match, as the report that would enter it again and what its effects did."""

    report: MatchReport
    effects: StatedEffects

    def has_the_wrestlers_of(self, now: MatchReport) -> bool:
        return all(self.report.corner(side).wrestler is now.corner(side).wrestler for side in SIDES)

    def is_the_match_of(self, now: MatchReport) -> bool:
        same_result = self.report.event is now.event and self.report.declared == now.declared
        return same_result and self.has_the_wrestlers_of(now)


def effects_after(
    blank: Correction, report: MatchReport, *, work_out: bool
) -> tuple[StatedEffects | None, bool]:
    """What the effects do in the corrected result, and whether they were worked out for it."""
    table, match = blank.table, blank.match
    if match is None:
        if not work_out:
            return None, False
        return _worked_out(blank, read_match(table, replace(report, effects=CardPlay()))), True
    was = _recorded(table, match)
    work_out = match.with_effects and (work_out or not was.is_the_match_of(report))
    effects = _worked_out_again(blank, was, report) if work_out else _as_recorded(table, was, report)
    if was.has_the_wrestlers_of(report):
        warnings = (*effects.warnings, *_against_the_dice(was.report.throws, report, effects))
        effects = replace(effects, red_odds=match.red_odds, warnings=warnings)
    return effects, work_out


def with_amounts(effects: StatedEffects, amounts: Mapping[str, int]) -> StatedEffects:
    """`amounts` are by the keys of its card payments. An effect that only paid goes with its payments."""
    payouts: list[Payout] = []
    for paid in card_payments(effects.payouts):
        payouts += paid.at(amounts.get(paid.key, paid.amount))
    unpaid = {payout.effect for payout in effects.payouts} - {payout.effect for payout in payouts}
    lines = [line for line in effects.lines if line.key not in unpaid or _does_more_than_pay(line)]
    return replace(effects, lines=tuple(lines), payouts=tuple(payouts))


def spent_later(place: Correction, reading: Reading) -> list[WordedLine]:
    """Later matches keep what they had, so a limit that one of them used is not there for this one."""
    spent, later = [], used_later(place.table, place.position)
    for line in reading.lines:
        # An event's keys end in a corner, and its corners share the limit.
        rounds = {number for key, number in later if key.split(".")[:2] == line.key.split(".")[:2]}
        if (line.limit == "session" and rounds) or (
            line.limit == "round" and place.table.round.number in rounds
        ):
            spent.append(line)
    return spent


def _does_more_than_pay(line: EffectLine) -> bool:
    return bool(line.part.plot) or any(
        action.kind not in CASH_ACTIONS for action in actions_of(line.sentence)
    )


def _recorded(table: Table, match: Match) -> _Recorded:
    cards, uses = table.catalogue.cards, recorded_uses(match, table.catalogue)
    lines, payouts = tuple(recorded_lines(table, uses)), list(recorded_payouts(table, match, uses))
    dice = {rolled.side: rolled for rolled in CornerDice.live.filter(match=match, count__gt=0)}
    rolls = {side: Roll(rolled.count, rolled.total, tuple(rolled.faces)) for side, rolled in dice.items()}
    tiebreaks = [dice[side].tiebreak if side in dice else () for side in SIDES]
    earned = {paid.card.id: paid.amount for paid in payouts if paid.card and paid.kind != Payment.Kind.EFFECT}
    red, blue = cards[match.red_id], cards[match.blue_id]
    report = MatchReport(
        red=CornerReport(red, table.seated(match.red_player_id), paid=earned.get(red.id)),
        blue=CornerReport(blue, table.seated(match.blue_player_id), paid=earned.get(blue.id)),
        event=cards.get(match.event_id or 0),
        throws=Throws(rolls.get("red"), rolls.get("blue"), tuple(zip(*tiebreaks, strict=False))),
        winner=match.winner,
        no_contest=not match.winner,
        dice=0,
        takes=earned,
        also_collect=frozenset([*earned, *(line.part.card.id for line in lines if line.part.card)]),
        handovers=dict.fromkeys(belts_moved_in(match.pk, table.catalogue), True),
        other_belts_stay=True,
    )
    added = {side: rolled.added for side, rolled in dice.items()}
    return _Recorded(report, StatedEffects(lines, _by_effects(payouts), added))


def _by_effects(payouts: list[Payout] | tuple[Payout, ...]) -> tuple[Payout, ...]:
    return tuple(payout for payout in payouts if payout.kind == Payment.Kind.EFFECT)


def _as_recorded(table: Table, was: _Recorded, report: MatchReport) -> StatedEffects:
    effects, reading = was.effects, read_match(table, report)
    if not was.is_the_match_of(report):
        effects = replace(effects, lines=tuple(replace(line, decided=False) for line in effects.lines))
    new_manager = any(was.report.corner(side).player is not reading.player(side) for side in SIDES)
    return replace(effects, warnings=(_PAYMENTS_STAY,)) if effects.payouts and new_manager else effects


def _against_the_dice(throws: Throws, report: MatchReport, effects: StatedEffects) -> list[str]:
    if not (throws.red and throws.blue) or any(line.decided for line in effects.lines):
        return []
    by_the_dice = decide(
        [throws.red.total + effects.added["red"], *throws.tiebreak_of("red")],
        [throws.blue.total + effects.added["blue"], *throws.tiebreak_of("blue")],
    )
    if by_the_dice and report.declared not in ("", by_the_dice):
        name = report.corner(by_the_dice).wrestler.name
        return [f"The dice say that {name} won. They stay on record as rolled."]
    return []


def _worked_out(place: Correction, reading: Reading) -> StatedEffects:
    spent = [line for line in spent_later(place, reading) if line.status == "applied"]
    reading = reading.with_choices(reading.known.choices.without(line.key for line in spent))
    proposal = proposal_of(reading)
    # The rest of the result is as somebody has just told it, so only what the effects add is news.
    plain = outcome_of(read_match(place.table, replace(reading.report, effects=None))).warnings
    news = [each for each in outcome_of(reading).warnings if each not in plain]
    names = dict.fromkeys(line.part.name for line in spent)
    return StatedEffects(
        lines=tuple(proposal.applied),
        payouts=_by_effects(proposal.payouts),
        added={"red": proposal.red.added, "blue": proposal.blue.added},
        warnings=(
            *word_warnings(place.table, news, reading.report),
            *(f"{name} was used later, so it does nothing here." for name in names),
        ),
    )


def _worked_out_again(place: Correction, was: _Recorded, report: MatchReport) -> StatedEffects:
    """With the cards as they were, and whichever of the players' choices still make sense."""
    table, match = place.table, place.match
    assert match
    used = {line.key: line for line in was.effects.lines if line.sentence}
    plots = tuple((line.part.plot, line.player) for line in used.values() if line.part.plot and line.player)
    restore_effects(table, match, [plot for plot, _ in plots])
    picks = {key: _pick(line) for key, line in used.items()}
    choices = _as_played(table, was, CardPlay(Choices(on=picks), plots))

    same_wrestlers = was.has_the_wrestlers_of(report)
    # A territory whose effects came up then is still in play, even if it took nothing.
    in_play = was.report.also_collect if report.event is was.report.event else frozenset()
    collecting = {card.id for card in read_match(table, report).territories}
    reading = read_match(
        table,
        replace(
            report,
            throws=was.report.throws if same_wrestlers else Throws(),
            dice=report.dice or 0,
            also_collect=in_play,
            no_take=report.no_take | (in_play - collecting),
            waived=report.waived | {WarningKind.AGAINST_THE_DICE},
            effects=CardPlay(choices, plots),
        ),
    )
    still_chosen = {}
    for line in reading.lines:
        if line.key in used and _still_stands(used[line.key], line, same_wrestlers=same_wrestlers):
            still_chosen[line.key] = picks[line.key]
    worked = _worked_out(place, reading.with_choices(replace(choices, on=still_chosen)))
    return _with_those_by_hand(worked, was, reading)


def _pick(line: EffectLine) -> Pick:
    return Pick(line.chosen_side, line.chosen_player.id if line.chosen_player else None, line.die)


def _as_played(table: Table, was: _Recorded, play: CardPlay) -> Choices:
    """What was switched off or changed shows only as a difference from what the cards would do."""
    reading = read_match(table, replace(was.report, effects=play))
    applied = {line.key for line in reading.state.lines if line.status == "applied"}
    choices = play.choices.without(applied - play.choices.on.keys())
    by_the_cards, amounts = proposal_of(reading.with_choices(choices)).payouts, {}
    for key in choices.on:
        paid = [payout for payout in was.effects.payouts if payout.effect == key]
        owed = Counter(payout.amount for payout in by_the_cards if payout.effect == key)
        differs = Counter(payout.amount for payout in paid) != owed
        if owed and differs and not any(payout.cut_short for payout in paid):
            amounts[key] = abs(paid[-1].amount) if paid else 0
    return replace(choices, amounts=amounts)


def _still_stands(then: EffectLine, now: WordedLine, *, same_wrestlers: bool) -> bool:
    """A choice goes with whoever made it, and an answer with the wrestlers that it was about."""
    if not (now.optional or now.rule.effect.needs):
        return same_wrestlers
    card = now.part.card
    on_the_same_wrestler = bool(card and card.kind == Card.Kind.WRESTLER and card is then.part.card)
    return on_the_same_wrestler or now.player is then.player


def _with_those_by_hand(worked: StatedEffects, was: _Recorded, reading: Reading) -> StatedEffects:
    """A payment entered by hand stays while its card is in the match, and follows a wrestler's manager."""
    report = reading.report
    managers = {report.corner(side).wrestler: reading.player(side) for side in SIDES}
    in_the_match = (None, *managers, report.event, *reading.territories)
    lines = [line for line in was.effects.lines if not line.sentence and line.part.card in in_the_match]
    keys = {"", *(line.key for line in lines)}
    payouts = []
    for payout in was.effects.payouts:
        if payout.effect in keys:
            player = managers.get(payout.card) if payout.card else None
            payouts.append(replace(payout, player=player or payout.player))
    return replace(worked, lines=(*worked.lines, *lines), payouts=(*worked.payouts, *payouts))
