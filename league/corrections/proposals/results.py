"""From what somebody says really happened to a report that keeps whatever they left alone."""

from dataclasses import dataclass, replace

from league.cards.queries.catalogue import CardFace
from league.corrections.proposals.recorded import Recorded, pays_by_itself
from league.corrections.queries.results import Correction, load_stored
from league.matches.proposals.lines import WordedLine
from league.matches.proposals.reading import Reading, read_match, undecided_territories
from league.matches.proposals.remembering import payable_parts
from league.matches.proposals.report import CardPlay, HandPayment, MatchReport, StatedEffects
from league.matches.queries import card_payments, line_key, part_key, used_later
from league.rules.match.known import Choices
from league.sides import SIDES
from league.table.queries.moments import restore_effects
from league.table.queries.proposed import Payout
from league.table.queries.table import Seated
from league.titles.queries.terms import terms_of


def recorded_at(blank: Correction) -> Recorded | None:
    """The match that is being fixed. The table's cards get back the effects that they had in it."""
    table, match = blank.table, blank.match
    if match is None:
        return None
    stored = load_stored(match, table.catalogue)
    restore_effects(table, match, stored.plots)
    return Recorded(table, stored, terms_of(match, table.belts, table.catalogue))


@dataclass(frozen=True)
class AsPlayed:
    """What the players must have tapped, for the cards to do what is recorded."""

    play: CardPlay
    # The keys of what no tap would give now, such as the payment of a sticker that has been removed.
    stated: frozenset[str]


def as_played(recorded: Recorded) -> AsPlayed:
    assert recorded.report.effects
    overridden, picks = recorded.overridden(), recorded.report.effects.choices.on
    off = overridden if recorded.match.with_effects else recorded.automatic()
    off = off - recorded.lines.keys()
    fresh = recorded.proposal(off)
    applied = {line.key for line in fresh.applied}
    amounts, stated = {}, {""}
    for key in overridden & recorded.lines.keys():
        paid = recorded.paid_by(key)
        payees = {payout.player.id for payout in fresh.payouts if payout.effect == key}
        differs_in_amount = all(payout.player.id in payees and not payout.cut_short for payout in paid)
        if key in applied and differs_in_amount:
            amounts[key] = abs(paid[-1].amount) if paid else 0
        else:
            stated.add(key)
    by_hand = []
    for key in recorded.lines.keys() - picks.keys():
        if payment := _by_hand(recorded, key):
            by_hand.append(payment)
        else:
            stated.add(key)
    untapped = read_match(recorded.table, replace(recorded.report, effects=CardPlay()))
    by_itself = {line.key for line in untapped.lines if line.status == "applied"}
    on = {key: pick for key, pick in picks.items() if key not in by_itself and key not in stated}
    by_hand.sort(key=lambda payment: payment.key)
    return AsPlayed(CardPlay(Choices(on, frozenset(off), amounts), by_hand=tuple(by_hand)), frozenset(stated))


def _by_hand(recorded: Recorded, key: str) -> HandPayment | None:
    card, paid = recorded.lines[key].part.card, recorded.paid_by(key)
    wanted = line_key(recorded.uses[key], recorded.table.catalogue)
    for part in payable_parts(card) if card and len(paid) == 1 and paid[0].amount else ():
        if part_key(part) == wanted:
            return HandPayment(paid[0].player, paid[0].amount, part, key, as_well=True)
    return None


def recorded_player(recorded: Recorded | None, wrestler: CardFace) -> Seated | None:
    corners = [recorded.report.corner(side) for side in SIDES] if recorded else []
    return next((corner.player for corner in corners if corner.wrestler is wrestler), None)


def amended(recorded: Recorded, stated: frozenset[str], told: MatchReport) -> MatchReport:
    """`told` has its winner in the red corner, and knows nothing of what the form cannot show."""
    was = recorded.report
    # Whoever stays in the match stays in their corner, so that their dice stay theirs.
    if told.blue.wrestler is was.red.wrestler or told.red.wrestler is was.blue.wrestler:
        told = replace(told, red=told.blue, blue=told.red, winner="blue")
    same_wrestlers = all(told.corner(side).wrestler is was.corner(side).wrestler for side in SIDES)
    if same_wrestlers:
        red, blue = (replace(told.corner(side), allowed=was.corner(side).allowed) for side in SIDES)
        told = replace(told, red=red, blue=blue, throws=was.throws, dice=told.dice or 0)
    if (told.dice or None) == (was.dice or None):
        told = replace(told, dice=was.dice)
    if told.event is was.event:
        told = _with_its_territories(recorded, told)
    if told.effects is None or was.effects is None:
        return told
    if not (same_wrestlers and told.event is was.event and told.declared == was.declared):
        # It is another match, in which the cards do what they would have done.
        stated = frozenset(
            key for key in stated if not (key in recorded.lines and recorded.lines[key].sentence)
        )
    choices = told.effects.choices
    play = replace(told.effects, plots=was.effects.plots, choices=choices.without(stated))
    return replace(told, effects=play, stated=_as_changed(recorded.stated(stated - choices.off), choices))


def _with_its_territories(recorded: Recorded, told: MatchReport) -> MatchReport:
    """Cards and stickers may have been edited since, which must not move money that nobody asked to move."""
    was = recorded.report
    has_a_switch = {card.id for card in undecided_territories(recorded.table, told.event)}
    collect = (was.also_collect - has_a_switch) | told.also_collect
    if told.dice != was.dice:
        return replace(told, also_collect=collect)
    retold = told.no_take | told.takes.keys()
    kept = [take for take in was.stated_takes if take.card and take.card.id in collect - retold]
    no_take = (was.no_take - (collect - was.also_collect)) | told.no_take
    return replace(told, also_collect=collect, stated_takes=tuple(kept), no_take=no_take)


def _as_changed(stated: StatedEffects, choices: Choices) -> StatedEffects | None:
    payouts: list[Payout] = []
    for payment in card_payments(stated.payouts):
        payouts += payment.at(choices.amounts.get(payment.payouts[0].effect, payment.amount))
    return replace(stated, payouts=tuple(payouts)) if stated.lines or payouts else None


def read_in_place(place: Correction, report: MatchReport, *, is_play: bool = False) -> Reading:
    """A match that has later ones after it. A limit that a player spent in one of those is not there for it.

    An effect that pays by itself is used at its first chance, and the later match then goes without. But not
    in a result that `is_play`, since that money has just been handed over at the table.
    """
    reading = read_match(place.table, report)
    limited = [line for line in reading.lines if line.limit and (is_play or not pays_by_itself(line))]
    if report.effects and (spent := [line.key for line in limited if _is_spent(place, line)]):
        return reading.with_choices(report.effects.choices.without(spent))
    return reading


def _is_spent(place: Correction, line: WordedLine) -> bool:
    # An event's keys end in a corner, and its corners share the limit.
    later = used_later(place.table, place.position)
    rounds = {number for key, number in later if key.split(".")[:2] == line.key.split(".")[:2]}
    return bool(rounds) if line.limit == "session" else place.table.round.number in rounds
