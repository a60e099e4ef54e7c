"""A match in progress, and one that has been fought."""

from django.db import models

from league.models.campaigns import MOST_STARS, NAME_LENGTH, Campaign
from league.models.cards import Card, Player
from league.models.journal import LIVE, Entry, Fact
from league.models.sessions import Happening, Round


class Side(models.TextChoices):
    RED = "red"
    BLUE = "blue"


class PendingMatch(models.Model):
    """A match in progress, which is not yet a fact.

    Secret picks and rolled dice wait here, outside the journal. It is over while a Match
    whose entry stands points to it, so undoing that entry reopens it with its dice.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    event = models.ForeignKey(Card, models.CASCADE, related_name="+")

    red = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    blue = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    red_player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    blue_player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # Whose phone made the only pick so far, and so may see it. None is the owner's device.
    picked_by = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    # Dice added or taken away by free text, and how many the player chose to roll (None: all).
    red_extra = models.SmallIntegerField(default=0)
    blue_extra = models.SmallIntegerField(default=0)
    red_count = models.PositiveSmallIntegerField(null=True)
    blue_count = models.PositiveSmallIntegerField(null=True)
    # How many they had earned when they chose, so that a later card changes the count too.
    red_count_of = models.PositiveSmallIntegerField(null=True)
    blue_count_of = models.PositiveSmallIntegerField(null=True)
    # Every die thrown so far, as `Throws` stores them.
    throws = models.JSONField(default=dict)
    # The campaign's revision when the first dice landed; 0 until then.
    rolled_at = models.PositiveBigIntegerField(default=0)
    # "red", "blue" or "none" where the players overruled the dice.
    ruling = models.CharField(max_length=4, blank=True)

    # The entry that last put its event or a pawn on the board. While that is undone, the match is not open.
    booked_by = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    # Beyond the round's one match a player.
    extra = models.BooleanField(default=False)
    # The lines that were changed, for when Undo reopens the match.
    changes = models.JSONField(default=dict)
    # What computer seats picked and how many dice they chose, with their reasons.
    computer_moves = models.JSONField(default=dict)

    called_off = models.BooleanField(default=False)
    # The campaign's revision at the last change, to catch a Save made on an older picture.
    changed = models.PositiveBigIntegerField(default=0)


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
    # No belt moves or is defended, apart from any that its belt terms put up or give to the winner.
    non_title = models.BooleanField(default=False)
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
