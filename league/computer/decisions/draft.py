"""The computer's goal for the night, and its picks in the draft."""

from collections.abc import Sequence

from league.cards.queries.catalogue import CardFace
from league.computer.decisions.seat_view import Decision, SeatView, by_name
from league.models import Card, Session
from league.phrases import counted, dollars
from league.table.proposals import needs_wrestler_now

# Ringside can judge each of these by itself.
STOCK_GOALS = (
    "Win a belt",
    "Go unbeaten",
    "Win 4 matches",
    "Win more than I lose",
    "Earn $45",
    "Earn $5 from territories",
)
# The dice of an opponent who is not known yet.
USUAL_DICE = 2
_MATCHES_EACH = 2 * Session.ROUNDS
# In dollars a night.
_EFFECT_WORTH = 1.5
_FIRST_WRESTLER_WORTH = 20


def choose_goal(view: SeatView) -> Decision[str]:
    """A winning record is the one that playing for cash is likeliest to meet."""
    options = [Decision("Win more than I lose", "It suits playing for the purses.")]
    if any(not belt.retired for belt in view.table.belts) and view.table.session.win_by == "cash":
        options.append(Decision("Win a belt", "There is gold to be had tonight."))
    return view.decide(options)


def choose_draft_pick(
    view: SeatView, cards: Sequence[CardFace], stacks: Sequence[int]
) -> Decision[CardFace | int]:
    """One of the cards, or the dollars in one of the stacks. There must be something left."""
    wrestlers = [card for card in cards if card.kind == Card.Kind.WRESTLER]
    if wrestlers and needs_wrestler_now(view.table, view.me):
        cards, stacks = wrestlers, ()
    roster = view.table.roster(view.me)
    options: list[Decision[CardFace | int]] = list(appraise(view, by_name(cards), roster))
    for amount in stacks:
        reason = f"No card left should bring in more than {dollars(amount)}."
        options.append(Decision(amount, reason if cards else "It is the largest stack left.", amount))
    return view.decide(options)


def appraise(
    view: SeatView, cards: Sequence[CardFace], roster: Sequence[CardFace]
) -> list[Decision[CardFace]]:
    """What each card would add to that roster over a whole night."""
    best_so_far = [0] * len(view.odds.events)
    for wrestler in roster:
        best_so_far = list(map(max, best_so_far, view.odds.dice_everywhere(wrestler)))
    appraised = []
    for card in cards:
        is_wrestler = card.kind == Card.Kind.WRESTLER
        appraised.append(
            _wrestler(view, card, best_so_far, roster) if is_wrestler else _territory(view, card)
        )
    return appraised


def _wrestler(
    view: SeatView, card: CardFace, best_so_far: list[int], roster: Sequence[CardFace]
) -> Decision[CardFace]:
    odds, gained, improved = view.odds, 0.0, 0
    dice = odds.dice_everywhere(card)
    for event, before, after in zip(odds.events, best_so_far, dice, strict=True):
        if after > before:
            won, lost = odds.purses(event)
            gained += (odds.chance(after, USUAL_DICE) - odds.chance(before, USUAL_DICE)) * (won - lost)
            improved += after > 1
    belts = view.table.belts_of(card)
    worth = gained / max(len(dice), 1) * _MATCHES_EACH + len(belts) * view.belt_worth
    worth += _EFFECT_WORTH * bool(card.printed_effects) + card.cash_bonus
    events = f"{improved} of {counted(len(dice), 'event')}"
    if belts:
        reason = f"{card.name} holds {belts[0].title}."
    elif not improved:
        reason = "A spare wrestler is the best of what is left." if roster else "It needs a wrestler."
    elif roster:
        reason = f"More dice than the rest of its roster at {events}."
    else:
        reason = f"Two dice or more at {events}."
    return Decision(card, reason, worth + (0 if roster else _FIRST_WRESTLER_WORTH))


def _territory(view: SeatView, card: CardFace) -> Decision[CardFace]:
    events = view.odds.events
    hosted = view.odds.events_in(card)
    matches = hosted / max(len(events), 1) * Session.ROUNDS * len(view.table.players)
    take = 2 * USUAL_DICE + card.cash_bonus + bool(card.printed_effects)
    if not hosted:
        return Decision(card, "It is the best of what is left.")
    reason = f"It collects at {hosted} of {counted(len(events), 'event')}, about {dollars(take)} a time."
    return Decision(card, reason, matches * take)
