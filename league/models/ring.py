from django.db import models

from league.models.campaigns import Campaign
from league.models.cards import Card, Player
from league.models.journal import Entry
from league.models.sessions import Round


class PendingMatch(models.Model):
    """A match in progress, which is not yet a fact: secret picks and rolled dice wait here, outside the journal.

    It is over while a Match whose entry stands points to it, so undoing that entry reopens it with its dice.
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
    # See league.records.play.ring.Throws.
    throws = models.JSONField(default=dict)
    # The campaign's revision when the first dice landed; 0 until then.
    rolled_at = models.PositiveBigIntegerField(default=0)
    # "red", "blue" or "none" where the players overruled the dice.
    ruling = models.CharField(max_length=4, blank=True)

    # The entry that last put its event or a pawn on the board. While that is undone, the match is not open.
    booked_by = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    # Beyond the round's one match a player.
    extra = models.BooleanField(default=False)
    # The lines that were changed, for when Undo reopens the match. See league.records.play.ring_changes.
    changes = models.JSONField(default=dict)

    called_off = models.BooleanField(default=False)
    # The campaign's revision at the last change, to catch a Save made on an older picture.
    changed = models.PositiveBigIntegerField(default=0)
