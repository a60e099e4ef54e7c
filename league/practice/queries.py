"""Where a practice has got to."""

from league.assisted.queries import Draw, load_hands, plot_deck
from league.cards.queries.decks import STICKERS
from league.models import Challenge, Placement, PlotMove, Sticker
from league.table.queries.table import Seated, Table


def learner_at(table: Table) -> Seated | None:
    """The person being coached, which is only in a practice's first round."""
    if not table.campaign.practice or table.round.number != 1:
        return None
    return next((player for player in table.players if not player.computer), None)


def sticker_to_place(table: Table) -> Sticker | None:
    """What the round earns the learner, until a sticker has been placed in it."""
    if Placement.live.filter(round=table.round).exists():
        return None
    return STICKERS.in_use(table.campaign).filter(kind="ability", dice=1).order_by("id").first()


def learners_draw(table: Table) -> Draw | None:
    """The plot cards that the learner has to share out before the round goes on."""
    if (learner := learner_at(table)) is None:
        return None
    hands = load_hands(table)
    for draw in hands.draws_due:
        if draw.loser is learner and (draw.cards or len(plot_deck(table, hands)) >= 2):
            return draw
    return None


def revisions_of_plots_played(table: Table) -> set[int]:
    """Of the journal entries in which a plot card was played this round."""
    played = PlotMove.live.filter(round=table.round, how=PlotMove.How.PLAYED)
    return set(played.values_list("entry__revision", flat=True))


def revisions_of_answers(table: Table) -> set[int]:
    """Of those in which a challenge was accepted or declined."""
    return set(Challenge.live.filter(round=table.round).values_list("entry__revision", flat=True))
