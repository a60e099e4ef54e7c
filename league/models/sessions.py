"""Game nights, with their seats and rounds, and the seasons that they fall into."""

from django.db import models

from league.models.campaigns import NAME_LENGTH, SHOW_NAME_LENGTH, HouseRules
from league.models.cards import Belt, Card, Player
from league.models.journal import LIVE, Fact

GOAL_LENGTH = 300


class Season(Fact):
    """The nights after the season before it, up to a point in the order of play. The latest has no end.

    The end is a date and a session number rather than a session, so it outlives a night that is taken back.
    """

    name = models.CharField(max_length=NAME_LENGTH)
    key = models.TextField(editable=False)
    last_date = models.DateField(null=True)
    last_number = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], condition=LIVE, name="season_name_is_unique"),
        ]

    def __str__(self) -> str:
        return self.name


class Session(Fact, HouseRules):
    """A game night. Numbered as entered and ordered by date, so a backdated one lands where it belongs."""

    FEWEST_PLAYERS = 2
    MOST_PLAYERS = 5
    ROUNDS = 3

    number = models.PositiveIntegerField()
    date = models.DateField()
    ended = models.BooleanField(default=False)
    # Its matches have no payments, so a player's cash is known only by counting their pile.
    results_only = models.BooleanField(default=False)
    # Before 0.3.0 only the takes counted, and those nights keep their verdicts.
    territory_goals_count_effects = models.BooleanField(default=False)
    # Of the score sheet this session came from, so that the same sheet is not imported twice.
    sheet_digest = models.CharField(max_length=64, blank=True)
    show_name = models.CharField(max_length=SHOW_NAME_LENGTH, blank=True, default="")
    write_up = models.TextField(blank=True, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], condition=LIVE, name="session_number_once")
        ]
        indexes = [
            models.Index(fields=["campaign", "date", "number"]),
            models.Index(
                fields=["campaign", "number"], condition=LIVE & models.Q(ended=False), name="open_sessions"
            ),
        ]

    def __str__(self) -> str:
        return f"Session {self.number}"

    @property
    def pays_in_full(self) -> bool:
        """With results only, the records do not know what a payer holds."""
        return self.debt == "yes" or self.results_only


class GoalKind(models.TextChoices):
    BELT = "belt"
    UNBEATEN = "unbeaten"
    WINS = "wins"
    WINNING_RECORD = "winning_record"
    STREAK = "streak"
    EARNINGS = "earnings"
    TERRITORIES = "territories"
    RICHEST = "richest"
    BEAT_PLAYER = "beat_player"
    BEAT_WRESTLER = "beat_wrestler"
    WIN_WITH = "win_with"


class Seat(Fact):
    """A player's place at one session, with their goal for the night."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    # The computer makes this seat's moves, while the assistant is on.
    computer = models.BooleanField(default=False)
    goal = models.CharField(max_length=GOAL_LENGTH, blank=True)
    # Blank for a goal that only the players can judge. See league.goals.queries.judging.
    goal_kind = models.CharField(max_length=16, choices=GoalKind, blank=True, default="")
    goal_amount = models.PositiveIntegerField(null=True)
    goal_belt = models.ForeignKey(Belt, models.CASCADE, null=True, related_name="+")
    goal_wrestler = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    goal_rival = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # As it was given on the night. With `goal_judged`, the verdict is whatever the records say now.
    goal_met = models.BooleanField(null=True)
    goal_judged = models.BooleanField(default=False)
    reward_skipped = models.BooleanField(default=False)
    # Round numbers. A player who sat down for the draft joined in round 0.
    joined_in = models.PositiveSmallIntegerField(default=0)
    left_in = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "player"], condition=LIVE, name="one_seat_a_player"),
            models.UniqueConstraint(fields=["session", "number"], condition=LIVE, name="one_player_a_seat"),
        ]


class Round(Fact):
    DRAFT = 0

    session = models.ForeignKey(Session, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    # Seat numbers in groups, poorest group first. A group of several is a tie awaiting its roll-off.
    turn_order = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], condition=LIVE, name="round_number_once")
        ]


class Happening(Fact):
    """A fact with a place in the order of play.

    One with no round happened after its session ended; one with no session, before the first.
    """

    session = models.ForeignKey(Session, models.CASCADE, null=True, related_name="+")
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="+")
    position = models.BigIntegerField()

    class Meta:
        abstract = True


PLAY_ORDER = (
    models.F("session__date").asc(nulls_first=True),
    models.F("session__number").asc(),
    models.F("position").asc(),
    models.F("id").asc(),
)
