from django.db import models

from league.models.campaigns import NAME_LENGTH
from league.models.cards import Card, Player, Plot
from league.models.matches import Match, Side
from league.models.placements import Placement
from league.models.ring import PendingMatch
from league.models.sessions import Happening


class EffectUse(Happening):
    """What a card's effect did. It is never carried out again, so editing the card changes nothing here.

    One with a match counts toward the effect's limit. One with only a pending match is a choice made in the ring.
    """

    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    pending = models.ForeignKey(PendingMatch, models.CASCADE, null=True, related_name="+")

    # Where the effect is: on a plot card, or on a card, in a printed space or on one of its stickers.
    plot = models.ForeignKey(Plot, models.CASCADE, null=True, related_name="+")
    card = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    placement = models.ForeignKey(Placement, models.CASCADE, null=True, related_name="+")
    space = models.CharField(max_length=12, blank=True)
    # Tells it from the others there. Blank for a plot card, and for a payment entered by hand.
    tag = models.CharField(max_length=24, blank=True)

    name = models.CharField(max_length=NAME_LENGTH)
    sentence = models.TextField(blank=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # Without it the match would have gone another way.
    decided = models.BooleanField(default=False)

    chosen_side = models.CharField(max_length=4, choices=Side, blank=True)
    chosen_player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    die = models.PositiveSmallIntegerField(null=True)
