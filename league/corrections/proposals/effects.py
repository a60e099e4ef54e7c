"""What cards' effects do in a result that is amended or inserted."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from league.corrections.queries.results import Correction
from league.matches.proposals.match import propose_match
from league.matches.proposals.reading import collecting_territories, read_match
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport
from league.matches.queries import card_payments, recorded_lines, recorded_payouts, recorded_uses, used_later
from league.models import Card, CornerDice, Match, Payment
from league.rules.effects.reading import stored_effects
from league.rules.effects.setting import Choices, Pick
from league.rules.effects.vocabulary import CASH_ACTIONS
from league.sides import SIDES
from league.table.queries.moments import restore_effects
from league.table.queries.proposed import Corner, EffectLine, MatchProposal, Payout, Roll
from league.table.queries.table import Table
from league.titles.queries.handovers import belts_moved_in


@dataclass(frozen=True)
class _Recorded:
    report: MatchReport
    lines: list[EffectLine]
    payouts: list[Payout]
    # To each corner's total.
    added: dict[str, int]


def with_effects(correction: Correction, *, work_out: bool, amounts: Mapping[str, int]) -> Correction:
    """`correction` has a proposal without them. `amounts` are by the keys of its card payments."""
    table, match, proposal = correction.table, correction.match, correction.proposal
    assert proposal
    if match is None:
        if work_out:
            proposal = _worked_out(correction, _report(table, proposal), CardPlay())
    else:
        was = _recorded(table, match)
        work_out = match.with_effects and (work_out or _is_another_match(was.report, proposal))
        proposal = _worked_out_again(correction, was) if work_out else _as_recorded(proposal, was)
    payments = tuple(card_payments(proposal.payouts))
    changed = [payout for paid in payments for payout in paid.at(amounts.get(paid.key, paid.amount))]
    removed = {paid.payouts[0].effect for paid in payments} - {payout.effect for payout in changed}
    lines = proposal.effects and tuple(
        line for line in proposal.effects if line.key not in removed or _does_more_than_pay(line)
    )
    payouts = (*(payout for payout in proposal.payouts if payout.kind != Payment.Kind.EFFECT), *changed)
    return replace(
        correction,
        proposal=replace(proposal, effects=lines, payouts=payouts),
        card_payments=payments,
        worked_out=work_out,
    )


def _does_more_than_pay(line: EffectLine) -> bool:
    effects = stored_effects(tuple(filter(None, line.sentence.split("; "))))
    kinds = (action.kind for effect in effects for action in effect.actions)
    return bool(line.part.plot) or any(kind not in CASH_ACTIONS for kind in kinds)


def _recorded(table: Table, match: Match) -> _Recorded:
    cards, uses = table.catalogue.cards, recorded_uses(match, table.catalogue)
    lines, payouts = list(recorded_lines(table, uses)), list(recorded_payouts(table, match, uses))
    dice = {rolled.side: rolled for rolled in CornerDice.live.filter(match=match, count__gt=0)}
    paid = {p.card.id: p.amount for p in payouts if p.card and p.kind != Payment.Kind.EFFECT}

    def corner(side: str) -> CornerReport:
        wrestler, rolled = cards[getattr(match, f"{side}_id")], dice.get(side)
        return CornerReport(
            wrestler,
            player=table.seated(getattr(match, f"{side}_player_id")),
            roll=Roll(rolled.count, rolled.total, tuple(rolled.faces)) if rolled else None,
            tiebreak=tuple(rolled.tiebreak) if rolled else (),
            paid=paid.get(wrestler.id),
        )

    moved = belts_moved_in(match.pk, table.catalogue)
    report = MatchReport(
        red=corner("red"),
        blue=corner("blue"),
        event=cards.get(match.event_id or 0),
        winner=match.winner or None,
        no_contest=not match.winner,
        dice=0,
        declines=frozenset(belt.id for belt in table.belts) - moved,
        wins=moved,
        takes=paid,
        also_collect=frozenset([*paid, *(line.part.card.id for line in lines if line.part.card)]),
    )
    return _Recorded(report, lines, payouts, {side: rolled.added for side, rolled in dice.items()})


def _same_wrestlers(was: MatchReport, now: MatchProposal) -> bool:
    return was.red.wrestler is now.red.wrestler and was.blue.wrestler is now.blue.wrestler


def _is_another_match(was: MatchReport, now: MatchProposal) -> bool:
    return not _same_wrestlers(was, now) or was.event is not now.event or (was.winner or "") != now.winner


def _as_recorded(proposal: MatchProposal, was: _Recorded) -> MatchProposal:
    paid = [payout for payout in was.payouts if payout.kind == Payment.Kind.EFFECT]
    managers = [(getattr(was.report, side).player, getattr(proposal, side).player) for side in SIDES]
    stays = "The cards’ payments stay with the same players, unless you have the effects worked out again."
    another = _is_another_match(was.report, proposal)
    return replace(
        proposal,
        red=replace(proposal.red, added=was.added.get("red", 0)),
        blue=replace(proposal.blue, added=was.added.get("blue", 0)),
        effects=tuple(replace(line, decided=line.decided and not another) for line in was.lines) or None,
        payouts=(*proposal.payouts, *paid),
        warnings=(*proposal.warnings, *[stays] * bool(paid and any(a is not b for a, b in managers))),
    )


def _report(table: Table, proposal: MatchProposal) -> MatchReport:
    """The result with its purses, takes and belts settled, so that only the effects are left to work out."""
    paid = {payout.card.id: payout.amount for payout in proposal.payouts if payout.card}
    won = frozenset(belt.id for belt in proposal.belts_won)

    def corner(known: Corner) -> CornerReport:
        return CornerReport(known.wrestler, known.player, paid=paid.get(known.wrestler.id))

    return MatchReport(
        red=corner(proposal.red),
        blue=corner(proposal.blue),
        event=proposal.event,
        winner=proposal.winner or None,
        no_contest=not proposal.winner,
        dice=0,
        declines=frozenset(belt.id for belt in table.belts) - won,
        wins=won,
        takes=paid,
    )


def _worked_out(correction: Correction, report: MatchReport, play: CardPlay) -> MatchProposal:
    table, proposal = correction.table, correction.proposal
    assert proposal
    later = used_later(table, correction.position)
    lines = read_match(table, replace(report, effects=play)).lines
    spent = [line for line in lines if line.status == "applied" and _is_spent(table, line, later)]
    choices = replace(play.choices, off=play.choices.off | {line.key for line in spent})
    plain = propose_match(table, report)
    worked = propose_match(table, replace(report, effects=replace(play, choices=choices)))
    return replace(
        proposal,
        red=replace(proposal.red, added=worked.red.added),
        blue=replace(proposal.blue, added=worked.blue.added),
        effects=worked.effects,
        payouts=(*proposal.payouts, *(p for p in worked.payouts if p.kind == Payment.Kind.EFFECT)),
        warnings=(
            *proposal.warnings,
            *(w for w in worked.warnings if w not in plain.warnings and not w.startswith("The dice say")),
            *dict.fromkeys(f"{line.part.name} was used later, so it does nothing here." for line in spent),
        ),
    )


def spent_later(correction: Correction, report: MatchReport) -> set[str]:
    """The keys of its lines whose limit a later match has used."""
    table, later = correction.table, used_later(correction.table, correction.position)
    return {line.key for line in read_match(table, report).lines if _is_spent(table, line, later)}


def _is_spent(table: Table, line: EffectLine, later: Sequence[tuple[str, int]]) -> bool:
    """Later matches keep what they had, so a limit that one of them used is not there for this one."""
    # An event's keys end in a corner, and its corners share the limit.
    rounds = {number for key, number in later if key.split(".")[:2] == line.key.split(".")[:2]}
    return bool(rounds) if line.limit == "session" else line.limit == "round" and table.round.number in rounds


def _worked_out_again(correction: Correction, was: _Recorded) -> MatchProposal:
    table, match, proposal = correction.table, correction.match, correction.proposal
    assert match and proposal
    by_hand = {line.key: line for line in was.lines if not line.sentence}
    used = {line.key: line for line in was.lines if line.sentence}
    plots = tuple((line.part.plot, line.player) for line in used.values() if line.part.plot and line.player)
    restore_effects(table, match, [plot for plot, _ in plots])
    picks = {
        key: Pick(line.chosen_side, line.chosen_player.id if line.chosen_player else None, line.die)
        for key, line in used.items()
    }
    play = _as_played(table, was, CardPlay(Choices(on=picks), plots))

    report, same_wrestlers = _report(table, proposal), _same_wrestlers(was.report, proposal)
    if same_wrestlers:
        red, blue = (
            replace(getattr(report, side), roll=then.roll, tiebreak=then.tiebreak)
            for side, then in zip(SIDES, (was.report.red, was.report.blue), strict=True)
        )
        report = replace(report, red=red, blue=blue)
    if report.event is was.report.event:
        report = replace(report, also_collect=was.report.also_collect)
    still_chosen = {
        line.key: picks[line.key]
        for line in read_match(table, replace(report, effects=play)).lines
        if line.key in used and _still_stands(used[line.key], line, same_wrestlers=same_wrestlers)
    }
    worked = _worked_out(correction, report, replace(play, choices=replace(play.choices, on=still_chosen)))

    kept = {key: line for key, line in by_hand.items() if _card_is_in(table, line, report)}
    entered = (p for p in was.payouts if p.kind == Payment.Kind.EFFECT and (p.effect in kept or not p.effect))
    return replace(
        worked,
        effects=(*(worked.effects or ()), *kept.values()),
        payouts=(*worked.payouts, *(_with_its_manager(payout, worked) for payout in entered)),
    )


def _as_played(table: Table, was: _Recorded, play: CardPlay) -> CardPlay:
    """Adds what was switched off or changed, which shows only as a difference from what the cards would do."""
    by_the_cards = propose_match(table, replace(was.report, effects=play))
    off = frozenset(line.key for line in by_the_cards.applied) - play.choices.on.keys()
    choices = replace(play.choices, off=off)
    by_the_cards = propose_match(table, replace(was.report, effects=replace(play, choices=choices)))
    amounts = dict(_changed_amounts(list(play.choices.on), was.payouts, by_the_cards.payouts))
    return replace(play, choices=replace(choices, amounts=amounts))


def _changed_amounts(
    keys: Sequence[str], recorded: Sequence[Payout], due: Sequence[Payout]
) -> Iterator[tuple[str, int]]:
    for key in keys:
        paid, owed = ([payout for payout in payouts if payout.effect == key] for payouts in (recorded, due))
        differs = Counter(p.amount for p in paid) != Counter(p.amount for p in owed)
        if differs and owed and not any("cut from" in payout.working for payout in paid):
            yield key, abs(paid[-1].amount) if paid else 0


def _still_stands(then: EffectLine, now: EffectLine, *, same_wrestlers: bool) -> bool:
    """A choice goes with whoever made it, and an answer with the wrestlers that it was about."""
    if not (now.optional or now.needs):
        return same_wrestlers
    card = now.part.card
    return now.player is then.player or bool(
        card and card.kind == Card.Kind.WRESTLER and card is then.part.card
    )


def _card_is_in(table: Table, line: EffectLine, report: MatchReport) -> bool:
    card = line.part.card
    if card is None:
        return True
    if card.kind == Card.Kind.TERRITORY:
        return card.id in report.also_collect or card in collecting_territories(table, report.event)
    return card in (report.red.wrestler, report.blue.wrestler, report.event)


def _with_its_manager(payout: Payout, proposal: MatchProposal) -> Payout:
    corners = (corner for corner in (proposal.red, proposal.blue) if corner.wrestler is payout.card)
    return next((replace(payout, player=corner.player) for corner in corners), payout)
