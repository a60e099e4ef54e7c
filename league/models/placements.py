"""Where things are: a card in a player's hands tonight, a sticker on a card for good."""

from django.db import models

from league.models.cards import Card, Player, Sticker
from league.models.journal import LIVE
from league.models.sessions import Happening


class Holding(Happening):
    """A card came to a player, or left play. The latest one in a session says who holds it."""

    class How(models.TextChoices):
        DRAFTED = "drafted"
        JOINED = "joined"
        TRADED = "traded"
        RELEASED = "released"

    card = models.ForeignKey(Card, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    how = models.CharField(max_length=12, choices=How)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["session", "card"], condition=LIVE & models.Q(how="drafted"), name="card_drafted_once"
            )
        ]


class Placement(Happening):
    """Which stickers are covered follows from their order and the card's spaces, and is not stored."""

    sticker = models.ForeignKey(Sticker, models.CASCADE, related_name="+")
    card = models.ForeignKey(Card, models.CASCADE, related_name="+")
    # The player whose reward this is, for meeting their goal in the session.
    earned_by = models.ForeignKey(Player, models.CASCADE, null=True, editable=False, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["session", "earned_by"], condition=LIVE, name="one_reward_a_night"
            )
        ]

    def __str__(self) -> str:
        return f"{self.sticker} on {self.card}"
