"""What is laid on the table: the draft pool, held cards, the booking board and stickers."""

from django.db import models

from league.models.cards import Card, Player, Sticker
from league.models.journal import LIVE, Fact
from league.models.sessions import Happening


class Reveal(Happening):
    """A card turned up for the draft."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "card"], condition=LIVE, name="card_revealed_once")
        ]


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


class Booking(Happening):
    """An event turned up for a round. Events are played in the order they were revealed."""

    event = models.ForeignKey(Card, models.CASCADE, related_name="+")
    # The table chose not to play it, say because one of its players went home.
    scratched = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "event"], condition=LIVE, name="event_booked_once")
        ]


class Pawn(Happening):
    """A player's claim on one of an event's two spaces."""

    booking = models.ForeignKey(Booking, models.CASCADE, related_name="pawns")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    space = models.PositiveSmallIntegerField(choices={1: "first", 2: "second"})
    # Accepting a challenge uses a pawn but not a turn.
    by_challenge = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["booking", "space"], condition=LIVE, name="one_pawn_a_space")
        ]


class Callout(Fact):
    """A challenge made from the board. It is answered once a Challenge points to it."""

    booking = models.ForeignKey(Booking, models.CASCADE, related_name="callouts")
    challenger = models.ForeignKey(Player, models.CASCADE, related_name="+")
    challenged = models.ForeignKey(Player, models.CASCADE, related_name="+")
    offer = models.PositiveIntegerField()
    promo = models.TextField(blank=True, default="")


class Placement(Happening):
    """A sticker on a card. Which are covered follows from their order, and is not stored."""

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
