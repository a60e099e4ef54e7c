"""A campaign, with its house rules and switches."""

import secrets
from typing import ClassVar

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

NAME_LENGTH = 200
FEWEST_SIDES = 4
MOST_SIDES = 20

# Limits on the group's notes. Each note is a column of the thing that it is about.
SHOW_NAME_LENGTH = 80
# A promo, or a note on a match.
REMARK_LENGTH = 500
# A write-up, or a biography.
ARTICLE_LENGTH = 4000
MOST_STARS = 5


def new_mark() -> str:
    return secrets.token_hex(8)


def new_identity() -> str:
    return secrets.token_urlsafe(16)


class HouseRules(models.Model):
    """Set on a campaign and copied to each session, which keeps the rules it started with."""

    # Every score sheet that Ringside has written states these.
    FIRST_NAMES = ("die_sides", "pawns", "territory_dice", "debt", "carry_cash", "absent_champion", "win_by")
    NAMES = (*FIRST_NAMES, "sticker_rewards")

    die_sides = models.PositiveSmallIntegerField(
        "Sides on a die",
        default=6,
        validators=[MinValueValidator(FEWEST_SIDES), MaxValueValidator(MOST_SIDES)],
    )
    pawns = models.PositiveSmallIntegerField("Pawns each", default=2, choices={2: "2", 3: "3", 4: "4"})
    territory_dice = models.CharField(
        "A territory collects on",
        max_length=8,
        default="match",
        choices={"match": "Match and tie-break dice", "all": "Purse dice too"},
    )
    debt = models.CharField(
        "When a player cannot pay",
        max_length=8,
        default="no",
        choices={"no": "They pay what they hold", "yes": "They go below zero"},
    )
    carry_cash = models.CharField(
        "A player starts a session with",
        max_length=8,
        default="no",
        choices={"no": "Nothing", "yes": "What they last ended with"},
    )
    absent_champion = models.CharField(
        "A champion who is not drafted",
        max_length=8,
        default="dormant",
        choices={
            "dormant": "Keeps the belt",
            "vacate": "Vacates the belt",
            "reveal": "Keeps it, but is always in the draft",
        },
    )
    win_by = models.CharField(
        "The night is won by",
        max_length=8,
        default="cash",
        choices={"cash": "The richest player", "goals": "Everyone who met their goal"},
    )
    sticker_rewards = models.CharField(
        "A sticker is earned",
        max_length=8,
        default="no",
        choices={"no": "When the table agrees", "goals": "By meeting your goal"},
    )

    class Meta:
        abstract = True


class Keep(models.TextChoices):
    """How much of a night Ringside keeps. Each level includes those before it."""

    WINNERS = "winners", "Who won"
    MONEY = "money", "And money"
    DICE = "dice", "And the dice"


class RealCampaigns(models.Manager["Campaign"]):
    """Without the practice rounds."""

    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(practice=False)


class Campaign(HouseRules):
    GALAXY_RULES = ("galaxy_ties", "galaxy_loser_can_win")

    name = models.CharField(max_length=NAME_LENGTH)
    key = models.TextField(unique=True, editable=False)
    # Tells it from a campaign of another data folder that is served at the same address.
    # Phones keep what is waiting to be saved under it, so it never changes.
    mark = models.CharField(max_length=16, default=new_mark, editable=False)
    # Says which campaign a backup is of. Unlike the mark, it goes with it to any new address.
    identity = models.CharField(max_length=100, default=new_identity, editable=False)
    archived = models.BooleanField(default=False)
    # One person's round against the computer, which their next replaces. It is in no list or backup.
    practice = models.BooleanField(default=False, editable=False)
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    # The revision at which a backup was last restored. Forms shown before it describe other records.
    restored_at = models.PositiveBigIntegerField(default=0, editable=False)
    first_session = models.PositiveIntegerField(default=1)
    assistant = models.BooleanField(default=False)
    booking_board = models.BooleanField(default=True)
    plot_hands = models.BooleanField(default=False)
    # Whether the table carries out the cards' effects.
    effects = models.BooleanField(default=True)
    # Whether nights are played with counted piles in place of purses. Each session keeps its own copy.
    results_only = models.BooleanField(default=False)
    # Whether the card game works out each bout from the cards shown.
    galaxy_referee = models.BooleanField(default=True)
    galaxy_ties = models.CharField(
        "Tied wrestling cards",
        max_length=8,
        default="table",
        choices={"table": "Go face up", "hand": "Return to their hands"},
    )
    galaxy_loser_can_win = models.CharField(
        "A player who is out",
        max_length=8,
        default="no",
        choices={"no": "Cannot win", "yes": "Can still win on belts"},
    )

    objects: ClassVar[models.Manager["Campaign"]] = models.Manager()
    real: ClassVar[models.Manager["Campaign"]] = RealCampaigns()

    def __str__(self) -> str:
        return self.name

    @property
    def keeps(self) -> Keep:
        if self.assistant:
            return Keep.DICE
        return Keep.WINNERS if self.results_only else Keep.MONEY

    def rule_in_words(self, name: str) -> str:
        """A house rule and its value, as the journal tells of a change to it."""
        column = next(column for column in self._meta.concrete_fields if column.name == name)
        value = getattr(self, name)
        return f"“{column.verbose_name}” to “{dict(column.flatchoices).get(value, value)}”"


class LastBackup(models.Model):
    """When a campaign was last saved to a file outside the data folder."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    taken_at = models.DateTimeField()
    # Blank for the command.
    taken_by = models.CharField(max_length=NAME_LENGTH, blank=True)
    # That of the latest change to the journal that it holds.
    revision = models.PositiveBigIntegerField()
