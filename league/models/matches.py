from django.db import models

from league.models.campaigns import NAME_LENGTH
from league.models.cards import Card, Player
from league.models.journal import LIVE, Fact
from league.models.ring import PendingMatch
from league.models.sessions import Happening
from league.models.words import MOST_STARS


class Side(models.TextChoices):
    RED = "red"
    BLUE = "blue"


class Match(Happening):
    """Keeps the names and odds it was fought with, whatever becomes of the cards."""

    event = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    event_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    city = models.CharField(max_length=NAME_LENGTH, blank=True)
    red = models.ForeignKey(Card, models.CASCADE, related_name="+")
    red_name = models.CharField(max_length=NAME_LENGTH)
    red_player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    blue = models.ForeignKey(Card, models.CASCADE, related_name="+")
    blue_name = models.CharField(max_length=NAME_LENGTH)
    blue_player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    winner = models.CharField(max_length=4, choices=Side, blank=True, help_text="Blank for a no contest.")
    dice = models.PositiveSmallIntegerField(null=True, help_text="The count that territories collected on.")
    red_odds = models.FloatField(null=True, help_text="Red's chance with the dice that were rolled.")
    with_effects = models.BooleanField(default=False, editable=False)
    pending = models.ForeignKey(PendingMatch, models.CASCADE, null=True, editable=False, related_name="+")
    note = models.TextField(blank=True, default="")
    stars = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.CheckConstraint(condition=~models.Q(red=models.F("blue")), name="two_wrestlers_a_match"),
            models.CheckConstraint(
                condition=models.Q(winner__in=["red", "blue", ""]), name="winner_was_in_the_match"
            ),
            models.CheckConstraint(condition=models.Q(round__isnull=False), name="match_is_in_a_round"),
            models.CheckConstraint(
                condition=models.Q(stars__range=(1, MOST_STARS)), name="one_to_five_stars"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.red_name} v {self.blue_name}"


class CornerDice(Fact):
    """What one corner rolled. The lists of faces are empty where only a total was given."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    side = models.CharField(max_length=4, choices=Side)
    allowed = models.PositiveSmallIntegerField(null=True)
    count = models.PositiveSmallIntegerField()
    total = models.PositiveSmallIntegerField()
    # To the total, by cards' effects.
    added = models.SmallIntegerField(default=0)
    faces = models.JSONField(default=list)
    tiebreak = models.JSONField(default=list)
    purse = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "side"], condition=LIVE, name="one_roll_a_corner")
        ]
