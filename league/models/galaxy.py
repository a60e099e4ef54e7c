"""Galaxy Wrestling Federation, the card game.

A card is kept as it is written: `4>2`, `V`, or its value alone.
"""

from django.db import models

from league.models.cards import Player
from league.models.journal import LIVE, Fact

# The real card faces are not published.
STAND_IN_DECK = ("1>3", "1>4", "2>4", "2>5", "3>5", "3>1", "4>1", "4>2", "5>2", "5>3")


class GalaxyDeck(Fact):
    """The latest one is what new games are dealt."""

    cards = models.JSONField()


class GalaxyGame(Fact):
    """Keeps the deck and the house rules that it started with."""

    FEWEST_PLAYERS = 2
    MOST_PLAYERS = 5

    number = models.PositiveIntegerField()
    date = models.DateField()
    deck = models.JSONField()
    galaxy_ties = models.CharField(max_length=8)
    galaxy_loser_can_win = models.CharField(max_length=8)
    ended = models.BooleanField(default=False)
    sheet_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], condition=LIVE, name="game_number_once")
        ]

    def __str__(self) -> str:
        return f"Game {self.number}"


class GalaxySeat(Fact):
    game = models.ForeignKey(GalaxyGame, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    place = models.PositiveSmallIntegerField(help_text="Clockwise from the first player, who is 0.")
    # Only for a game logged as a final score. Otherwise belts are counted from the bouts.
    final_belts = models.PositiveSmallIntegerField(null=True)
    # The verdict, given when the game ends.
    out = models.BooleanField(default=False)
    won = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "player"], condition=LIVE, name="one_hand_a_player"),
            models.UniqueConstraint(fields=["game", "place"], condition=LIVE, name="one_player_a_hand"),
        ]


class GalaxyBout(Fact):
    """Players are given by their seats' places. A bout logged by its result alone has no challenger."""

    game = models.ForeignKey(GalaxyGame, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=8, blank=True, choices={"strength": "Strength", "speed": "Speed"})
    challenger = models.PositiveSmallIntegerField(null=True)
    challenger_card = models.CharField(max_length=8, blank=True)
    opponent = models.PositiveSmallIntegerField(null=True)
    opponent_card = models.CharField(max_length=8, blank=True)
    interrupter = models.PositiveSmallIntegerField(null=True)
    interrupter_card = models.CharField(max_length=8, blank=True)
    target = models.PositiveSmallIntegerField(null=True)
    winner = models.PositiveSmallIntegerField(null=True, help_text="Who took a belt, if anyone.")
    cut_short = models.BooleanField(default=False, help_text="A failed interrupt ended the game first.")
    why = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], condition=LIVE, name="bout_number_once"),
            models.CheckConstraint(
                condition=models.Q(challenger__isnull=True) | ~models.Q(challenger=models.F("opponent")),
                name="two_players_a_bout",
            ),
        ]


class GalaxyFaceUp(Fact):
    """A card that a bout left on the table."""

    bout = models.ForeignKey(GalaxyBout, models.CASCADE, related_name="+")
    place = models.PositiveSmallIntegerField()
    card = models.CharField(max_length=8)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["bout", "place"], condition=LIVE, name="one_card_a_bout")
        ]
