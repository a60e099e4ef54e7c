"""What the assistant lays out: the draft pool, and a round's events with their pawns."""

from django.db import models

from league.models.cards import Card, Player
from league.models.journal import LIVE, Fact
from league.models.sessions import Happening


class Reveal(Happening):
    """A card turned up for the draft."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "card"], condition=LIVE, name="card_revealed_once")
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
