"""What the group arranges between nights. None of it binds the night itself."""

from django.db import models

from league.models.campaigns import NAME_LENGTH
from league.models.cards import Player
from league.models.journal import Fact
from league.models.sessions import Session


class ShowDate(Fact):
    """When the next show is to be. The latest one stands, and one with no date clears it."""

    # Counts the shows that were given a date, so that a calendar knows one that has moved.
    show = models.PositiveIntegerField()
    date = models.DateField(null=True)
    # As the clocks read where the group meets.
    time = models.TimeField(null=True)
    place = models.CharField(max_length=NAME_LENGTH, blank=True)


class AdvancePromo(Fact):
    """One player calls out another before a night. Unlike a challenge, it has no offer or answer."""

    # The night that it ran on. None while it waits for one.
    session = models.ForeignKey(Session, models.CASCADE, null=True, related_name="+")
    challenger = models.ForeignKey(Player, models.CASCADE, related_name="+")
    challenged = models.ForeignKey(Player, models.CASCADE, related_name="+")
    promo = models.TextField()
