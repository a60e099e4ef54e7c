"""A player's card: their record, and the wrestler who has won most for them."""

from league.commentary.queries.player_card import PlayerCard
from league.drawing.canvas import RED
from league.models import Campaign
from league.sharing.pictures.feed_card import FeedCard


def player_png(campaign: Campaign, words: PlayerCard) -> bytes:
    """One who has no win yet gets their initial in place of a portrait."""
    card = FeedCard(campaign, words.announcement)
    if words.wrestler:
        card.portrait(words.wrestler, top=200)
    else:
        initial = next(filter(str.isalnum, words.player.name), "?")
        card.shout(initial, 520, baseline=700)
    card.caption(words.player.name, words.nights, words.figures, words.best_with, ground=RED)
    return card.png(words.dated)
