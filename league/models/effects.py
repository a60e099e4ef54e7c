"""Plot cards changing hands, and what cards' effects did."""

from django.db import models

from league.models.campaigns import NAME_LENGTH
from league.models.cards import Card, Player, Plot
from league.models.journal import Fact
from league.models.matches import Match, PendingMatch, Side
from league.models.sessions import Happening
from league.models.table import Placement


class PlotMove(Happening):
    """A plot card drawn by a player, given to one, or played by one. Hands are folded from these."""

    class How(models.TextChoices):
        DRAWN = "drawn"
        GIVEN = "given"
        PLAYED = "played"

    plot = models.ForeignKey(Plot, models.CASCADE, related_name="+")
    how = models.CharField(max_length=8, choices=How)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    giver = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # The match whose draw this is part of, or whose result it was entered with.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")


class EffectUse(Happening):
    """What a card's effect did. It is never carried out again, whatever the card says later.

    One with a match counts toward the effect's limit. One with only a pending match is a
    choice made while that match was in progress.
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


class KeptEffect(Fact):
    """An effect that pays what the match records, or nothing, whatever changes before that match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    card = models.ForeignKey(Card, models.CASCADE, related_name="+")
    # As an EffectUse has it.
    tag = models.CharField(max_length=24)
