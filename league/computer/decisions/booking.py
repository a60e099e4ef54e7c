"""Where the computer puts its pawns, whom it challenges, and how it answers."""

from dataclasses import dataclass
from statistics import fmean

from league.assisted.proposals.booking import layout_of
from league.cards.queries.catalogue import CardFace
from league.computer.decisions.seat_view import Decision, SeatView
from league.phrases import dice_count, dollars
from league.rules.turns import Layout
from league.table.proposals import propose_challenge
from league.table.queries.board import Board, Called, Slot
from league.table.queries.table import Seated

_HIGHEST_OFFER = 5
# A challenge that promises fewer dollars than this is not worth holding up the table.
_LEAST_GAIN = 0.5


@dataclass(frozen=True)
class Offer:
    challenged: Seated
    dollars: int


def choose_space(view: SeatView, board: Board) -> Decision[Slot] | None:
    """None if the rules leave its pawn nowhere to go."""
    layout = layout_of(view.table, board)
    free = [slot for slot in board.slots if slot.is_open and view.me not in slot.players]
    safe = layout.safe_events(view.me.id)
    options = []
    for slot in [slot for slot in free if slot.id in safe] or free:
        reason = f"Up to {dice_count(view.odds.most_dice(view.me, slot.event))} there"
        if slot.players:
            rival = slot.players[0]
            reason += f", against {rival.name}’s {view.odds.most_dice(rival, slot.event)}"
        elif slot.event.payout:
            reason += f", and it pays {slot.event.payout}"
        options.append(Decision(slot, f"{reason}.", _space_worth(view, slot, layout)))
    return view.decide(options) if options else None


def choose_challenge(view: SeatView, board: Board, slot: Slot) -> Decision[Offer | None]:
    """Having taken the event's first space. It expects to be answered as it would answer."""
    layout = layout_of(view.table, board)
    able = [rival for rival in view.rivals if slot.id in layout.safe_events(rival.id)]
    options: list[Decision[Offer | None]] = [Decision(None, "No challenge would pay.", _LEAST_GAIN)]
    if not able or view.table.session.results_only:
        return options[0]
    against = {rival: _match_worth(view, slot.event, rival) for rival in able}
    unchallenged = fmean(against.values())
    for rival in able:
        theirs = view.imagined_for(rival)
        reluctance = _reluctance(theirs, board, layout, slot)
        for offer in range(1, min(view.me.cash, _HIGHEST_OFFER) + 1):
            accepted, declined = (_payment(view, view.me, rival, offer, each) for each in (True, False))
            if theirs.lead(accepted) - reluctance >= theirs.lead(declined):
                worth = against[rival] - unchallenged + view.lead(accepted)
                ours, other = (view.odds.most_dice(player, slot.event) for player in (view.me, rival))
                reason = f"Up to {dice_count(ours)} there, against {rival.name}’s {other}."
            else:
                worth = view.lead(declined)
                reason = f"Other events suit {rival.name} better, so they may pay to stay out of this one."
            options.append(Decision(Offer(rival, offer), reason, worth))
    return view.decide(options)


def choose_answer(view: SeatView, board: Board, called: Called) -> Decision[bool]:
    """Whether to accept."""
    layout, slot = layout_of(view.table, board), called.slot
    challenger, offer = called.challenger, called.offer
    if not layout.pawns_left.get(view.me.id):
        return Decision(False, "It has no pawns left.")
    if layout.can_be_filled() and slot.id not in layout.safe_events(view.me.id):
        return Decision(False, "Accepting would leave someone with no event to enter.")
    accepted, declined = (_payment(view, challenger, view.me, offer, each) for each in (True, False))
    ours, theirs = (view.odds.most_dice(player, slot.event) for player in (view.me, challenger))
    dice = f"{dice_count(ours)} against {theirs}"
    fee, fine = accepted[view.me.id], -declined[view.me.id]
    yes = f"{dice}, and it is paid {dollars(fee)}." if fee else f"{dice} will do."
    no = f"With {dice}, it would rather " + (f"pay {dollars(fine)}." if fine else "wrestle elsewhere.")
    worth = view.lead(accepted) - _reluctance(view, board, layout, slot)
    return view.decide([Decision(True, yes, worth), Decision(False, no, view.lead(declined))])


def _payment(
    view: SeatView, challenger: Seated, challenged: Seated, offer: int, accepted: bool
) -> dict[int, int]:
    terms = propose_challenge(
        view.table, challenger=challenger, challenged=challenged, offer=offer, accepted=accepted
    )
    paid = terms.paid if accepted else -terms.paid
    return {challenger.id: -paid, challenged.id: paid}


def _reluctance(view: SeatView, board: Board, layout: Layout, slot: Slot) -> float:
    """How much better its last pawn would do on another event."""
    safe = layout.safe_events(view.me.id)
    others = [other for other in board.slots if other.id in safe and other is not slot]
    worths = sorted((_space_worth(view, other, layout) for other in others), reverse=True)
    for_the_last_pawn = worths[layout.pawns_left[view.me.id] - 1 :]
    return fmean(for_the_last_pawn) - _space_worth(view, slot, layout) if for_the_last_pawn else 0


def _space_worth(view: SeatView, slot: Slot, layout: Layout) -> float:
    rivals = slot.players or [rival for rival in view.rivals if layout.pawns_left[rival.id]] or view.rivals
    return fmean([_match_worth(view, slot.event, rival) for rival in rivals])


def _match_worth(view: SeatView, event: CardFace, rival: Seated) -> float:
    odds, me = view.odds, view.me
    chance = odds.chance(odds.most_dice(me, event), odds.most_dice(rival, event))
    won, lost = view.result_worth(event, me.id, rival.id), view.result_worth(event, rival.id, me.id)
    return chance * won + (1 - chance) * lost
