"""The plot cards that the computer plays between matches, and those that it gives away after one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from league.assisted.proposals.pending import carried_out
from league.cards.queries.catalogue import CardFace
from league.computer.decisions.draft import appraise
from league.computer.decisions.effects import Use
from league.computer.decisions.seat_view import Decision, SeatView
from league.computer.decisions.stickers import choose_sticker
from league.models import Plot, Session, Sticker
from league.phrases import dollars
from league.rules.effects.vocabulary import CASH_ACTIONS
from league.table.queries.proposed import Payout
from league.table.queries.table import Seated
from league.titles.queries.champions import HeldBelt

# In dollars, roughly.
_UNSEEN_CARD_WORTH = 2.0
_DIE_WORTH = 1.5
_ACTION_WORTH = {"win_instead": 3.0, "reroll": 2.0, "no_contest": 0.5, "share_plots": 0.5}
_LEAST_GAIN = 0.5


@dataclass(frozen=True)
class PlotPlay:
    """One way to play a card, and all that would follow from it."""

    use: Use
    # To the card's questions.
    answers: Mapping[str, str]
    payouts: Sequence[Payout]
    belts: Sequence[tuple[HeldBelt, CardFace | None]]
    cards: Sequence[tuple[CardFace, Seated]]
    # Those who would lose a plot card. Which one is not known until it is taken.
    robbed: Sequence[Seated]
    # The stickers drawn for it, and where one may go.
    stickers: Sequence[Sticker] = ()
    sticker_spots: Sequence[CardFace] = ()
    extra_match: Sequence[Seated] = ()
    is_rematch: bool = False


def choose_plot(view: SeatView, plays: Sequence[PlotPlay]) -> Decision[PlotPlay | None]:
    options: list[Decision[PlotPlay | None]] = [Decision(None, "Its cards can wait.", _LEAST_GAIN)]
    for play in plays:
        worth = view.lead(_gains(view, play))
        reason = f"That is worth about {dollars(max(round(worth), 1))} to it."
        if sticker := choose_sticker(view, play.stickers, play.sticker_spots):
            worth, reason = worth + sticker.worth, "A sticker lasts for good."
        if play.extra_match:
            reason = "Another match means another purse."
        options.append(Decision(play, reason, worth))
    return view.decide(options)


def _gains(view: SeatView, play: PlotPlay) -> dict[int, float]:
    table = view.table
    gains: dict[int, float] = defaultdict(float)
    for payout in play.payouts:
        gains[payout.player.id] += payout.amount
    for belt, champion in play.belts:
        for wrestler, sign in ((belt.holder, -1), (champion, 1)):
            if wrestler and (player := table.holder(wrestler)):
                gains[player.id] += sign * view.belt_worth
    night_left = max(1 - len(table.results) / (Session.ROUNDS * len(table.players)), 0)
    for card, taker in play.cards:
        for player, sign in ((table.holder(card), -1), (taker, 1)):
            if player:
                roster = [other for other in table.roster(player) if other is not card]
                gains[player.id] += sign * night_left * appraise(view, card, roster).worth
    for player in play.robbed:
        gains[player.id] -= _UNSEEN_CARD_WORTH
        gains[view.me.id] += _UNSEEN_CARD_WORTH
    for player in play.extra_match:
        gains[player.id] += sum(view.odds.purses(None)) / 2
    return gains


def choose_gift(view: SeatView, drawn: Sequence[Plot], *, loser: Seated, winner: Seated) -> Decision[Plot]:
    """Which of the cards that were drawn after a match goes to its winner."""
    options = []
    for plot in drawn:
        worth = _plot_worth(plot) * (view.lead({winner.id: 1}) - view.lead({loser.id: 1}))
        options.append(Decision(plot, "It kept the one that it liked better.", worth))
    return view.decide(options)


def _plot_worth(plot: Plot) -> float:
    """Nothing, for a card whose text is left to the table."""
    worth = 0.0
    for effect in carried_out(plot):
        action = effect.actions[0]
        if action.kind == "dice":
            worth += abs(action.number) * _DIE_WORTH
        elif action.kind in CASH_ACTIONS and len(effect.actions) == 1 and action.who != "both":
            worth += action.number or _UNSEEN_CARD_WORTH
        else:
            worth += _ACTION_WORTH.get(action.kind, 1)
    return worth
