from django.db import models

from league.models.campaigns import NAME_LENGTH
from league.models.cards import Belt, Card, Player
from league.models.journal import LIVE, Fact
from league.models.matches import Match
from league.models.sessions import Happening


class TitleChange(Happening):
    """A belt was won in a match, awarded, or (with no wrestler) vacated.

    The previous champion, reign numbers and defences are derived: see league.records.titles.lineage.
    """

    belt = models.ForeignKey(Belt, models.CASCADE, related_name="+")
    wrestler = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    ring_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    note = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["belt", "session"])]
        constraints = [
            models.UniqueConstraint(fields=["match", "belt"], condition=LIVE, name="belt_moves_once_a_match"),
            models.CheckConstraint(
                condition=models.Q(match__isnull=True) | models.Q(wrestler__isnull=False),
                name="belt_is_won_by_someone",
            ),
        ]


class PastReign(Fact):
    """A reign, or (with no wrestler) a vacancy, from before the group used Ringside."""

    belt = models.ForeignKey(Belt, models.CASCADE, related_name="+")
    order = models.PositiveIntegerField()
    wrestler = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    ring_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    date = models.DateField(null=True)
    # Shown in place of a date that is partial or could not be read.
    date_text = models.CharField(max_length=NAME_LENGTH, blank=True)
    event_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    city = models.CharField(max_length=NAME_LENGTH, blank=True)
    days = models.PositiveIntegerField(null=True)
    defences = models.PositiveIntegerField(null=True)
    note = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["belt", "order"], condition=LIVE, name="past_reigns_in_order")
        ]
