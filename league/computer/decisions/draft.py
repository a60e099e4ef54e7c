"""The computer's goal for the night, and its picks in the draft."""

from collections.abc import Sequence

from league.cards.queries.catalogue import CardFace
from league.computer.decisions.seat_view import Decision, SeatView, by_name
from league.models import Card, Session
from league.phrases import counted, dollars
from league.rules.effects.reading import stored_effects
from league.rules.effects.sentences import Effect
from league.rules.money import collects
from league.rules.turns import PICKS_EACH
from league.table.proposals import needs_wrestler_now, picks_made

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
# That an effect's condition holds.
_CHANCE_OF_A_TEST = 0.5
# In dollars a night.
_EFFECT_WORTH = 1.5
_FIRST_WRESTLER_WORTH = 20
# Its skills or its cities have not been entered.
_UNKNOWN_CARD_WORTH = 3.5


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
    roster, sure_of = view.table.roster(view.me), _wrestlers_to_come(view, len(wrestlers))
    weakest_first = sorted(by_name(wrestlers), key=lambda card: _purses_gained(view, card, ()))
    options: list[Decision[CardFace | int]] = []
    for card in by_name(cards):
        leftovers = [other for other in weakest_first if other is not card]
        options.append(appraise(view, card, roster, leftovers[:sure_of]))
    for amount in stacks:
        reason = f"No card left should bring in more than {dollars(amount)}."
        options.append(Decision(amount, reason if cards else "It is the largest stack left.", amount))
    return view.decide(options)


def _wrestlers_to_come(view: SeatView, left: int) -> int:
    """How many it can count on getting with its later picks, out of its share of those left."""
    later_picks = PICKS_EACH - picks_made(view.table, view.me) - 1
    share = left // len(view.table.players)
    return max(min(later_picks, share - 1), 0)


def appraise(
    view: SeatView, card: CardFace, roster: Sequence[CardFace], to_come: Sequence[CardFace] = ()
) -> Decision[CardFace]:
    """What the card would add over a whole night, to that roster and the wrestlers still to join it."""
    if card.kind != Card.Kind.WRESTLER:
        return _territory(view, card)
    others = [*roster, *to_come]
    worth = _purses_gained(view, card, others) + len(view.table.belts_of(card)) * view.belt_worth
    worth += _EFFECT_WORTH * bool(card.printed_effects) + card.cash_bonus
    worth += 0 if card.skills else _UNKNOWN_CARD_WORTH
    worth += 0 if others else _FIRST_WRESTLER_WORTH
    return Decision(card, _why_this_wrestler(view, card, roster), worth)


def _most_dice(view: SeatView, wrestlers: Sequence[CardFace]) -> list[int]:
    """At each event."""
    most = [0] * len(view.odds.events)
    for wrestler in wrestlers:
        most = list(map(max, most, view.odds.dice_everywhere(wrestler)))
    return most


def _purses_gained(view: SeatView, card: CardFace, others: Sequence[CardFace]) -> float:
    odds, gained = view.odds, 0.0
    dice = zip(odds.events, _most_dice(view, others), odds.dice_everywhere(card), strict=True)
    for event, before, after in dice:
        if after > before:
            won, lost = odds.purses(event)
            gained += (odds.chance(after, USUAL_DICE) - odds.chance(before, USUAL_DICE)) * (won - lost)
    return gained / max(len(odds.events), 1) * _MATCHES_EACH


def _why_this_wrestler(view: SeatView, card: CardFace, roster: Sequence[CardFace]) -> str:
    dice = view.odds.dice_everywhere(card)
    improved = sum(
        after > max(before, 1) for before, after in zip(_most_dice(view, roster), dice, strict=True)
    )
    events = f"{improved} of {counted(len(dice), 'event')}"
    if belts := view.table.belts_of(card):
        return f"{card.name} holds {belts[0].title}."
    if not improved:
        return "A spare wrestler is the best of what is left." if roster else "It needs a wrestler."
    return (
        f"More dice than the rest of its roster at {events}." if roster else f"Two dice or more at {events}."
    )


def _territory(view: SeatView, card: CardFace) -> Decision[CardFace]:
    if not card.all_cities:
        reason = "Its cities are not entered, but it should collect somewhere."
        return Decision(card, reason, _UNKNOWN_CARD_WORTH)
    events = view.odds.events
    if not (hosted := [event for event in events if collects(card.all_cities, event.city)]):
        return Decision(card, "It is the best of what is left.")
    matches_at_each = Session.ROUNDS * len(view.table.players) / len(events)
    worth = matches_at_each * sum(_dice_rolled_at(view, event) + card.cash_bonus for event in hosted)
    for effect in stored_effects(card.printed_effects) if view.table.campaign.effects else ():
        times = matches_at_each * len(hosted) * _CHANCE_OF_A_TEST ** len(effect.every_test)
        worth += _dollars_from(view, effect) * (min(times, 1) if effect.limit == "session" else times)
    where = f"{len(hosted)} of {counted(len(events), 'event')}"
    return Decision(card, f"It collects at {where}, about {dollars(max(round(worth), 1))} a night.", worth)


def _dice_rolled_at(view: SeatView, event: CardFace) -> int:
    """By both corners. Where winning pays no more, they hold dice back."""
    won, lost = view.odds.purses(event)
    return 2 * USUAL_DICE + (1 if won > lost else -1)


def _dollars_from(view: SeatView, effect: Effect) -> float:
    action = effect.actions[0]
    if action.kind == "collect_die":
        return (view.table.session.die_sides + 1) / 2
    return action.number if action.kind == "collect" else 0
