from django.db import models

from league.models.cards import Player, Plot
from league.models.matches import Match
from league.models.sessions import Happening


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
    # The match whose draw this is part of.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
