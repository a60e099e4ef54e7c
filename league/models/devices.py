"""Who has been let into a campaign. None of this was played, so none of it can be undone."""

from django.db import models

from league.models.campaigns import NAME_LENGTH, Campaign
from league.models.cards import Player


class Invite(models.Model):
    class Kind(models.TextChoices):
        PLAYER = "player"
        SPECTATOR = "spectator"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    code = models.CharField(max_length=32, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "kind"], name="one_invite_of_a_kind")]


class Device(models.Model):
    """One browser's place in one campaign: a player's seat or, with no player, a spectator's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # A digest of the browser's cookie, so that a copy of the database signs nobody in.
    key = models.CharField(max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    make = models.CharField(max_length=40)
    joined_at = models.DateTimeField(auto_now_add=True)
    # The owner has let it run the campaign. It is not the player's, so it never moves with a seat.
    organises = models.BooleanField(default=False)

    # False from when it takes a seat that has a phone or secrets until somebody agrees.
    confirmed = models.BooleanField(default=True)
    # Meanwhile, its address on the Wi-Fi, which other browsers on the same handset share.
    address = models.CharField(max_length=45, blank=True, default="")
    # Who agreed, and when.
    agreed_by = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    moved_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "campaign"], name="one_place_a_device")]
