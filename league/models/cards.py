"""The catalogue: a campaign's cards, belts and stickers, their photos, and its players."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from league.models.campaigns import ARTICLE_LENGTH, NAME_LENGTH
from league.models.journal import LIVE, Fact

TEXT_LENGTH = 2000
MOST_DICE = 20
MOST_DOLLARS = 999_999
MOST_SPACES = 20
MOST_IN_DECK = 99
MOST_STICKER_CASH = 999


def _between(low: int, high: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Named(Fact):
    """A fact that is looked up by its name, through `key` (see league.names)."""

    name = models.CharField(max_length=NAME_LENGTH)
    key = models.TextField(editable=False)
    retired = models.BooleanField(default=False)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "key"], condition=LIVE, name="%(class)s_name_is_unique"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Player(Named):
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")


class Belt(Named):
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")


class Plot(Named):
    text = models.TextField(blank=True, max_length=TEXT_LENGTH)
    effects = models.JSONField(default=list, blank=True)
    copies = models.PositiveSmallIntegerField(default=1, validators=_between(0, MOST_IN_DECK))


class Card(Named):
    """A card that takes stickers. The kinds share a table so that drafts and placements need one key."""

    class Kind(models.TextChoices):
        WRESTLER = "wrestler"
        TERRITORY = "territory"
        EVENT = "event"

    kind = models.CharField(max_length=12, choices=Kind)
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")

    # Wrestlers
    hometown = models.CharField(max_length=NAME_LENGTH, blank=True)
    height = models.CharField(max_length=40, blank=True)
    weight = models.CharField(max_length=40, blank=True)
    ability = models.TextField(blank=True, max_length=TEXT_LENGTH)
    persona = models.TextField(blank=True, max_length=TEXT_LENGTH)
    item = models.TextField(blank=True, max_length=TEXT_LENGTH)
    biography = models.TextField(blank=True, default="", max_length=ARTICLE_LENGTH)
    # Sentences: see league.rules.effects.
    ability_effects = models.JSONField(default=list, blank=True)
    persona_effects = models.JSONField(default=list, blank=True)
    item_effects = models.JSONField(default=list, blank=True)
    # Wrestlers and events
    skills = models.JSONField(default=list, blank=True)
    # Events
    city = models.CharField(max_length=NAME_LENGTH, blank=True)
    winner_dice = models.PositiveSmallIntegerField(null=True, blank=True, validators=_between(0, MOST_DICE))
    loser_dice = models.PositiveSmallIntegerField(null=True, blank=True, validators=_between(0, MOST_DICE))
    # Territories
    cities = models.JSONField(default=list, blank=True)
    # Events and territories
    text = models.TextField(blank=True, max_length=TEXT_LENGTH)
    effects = models.JSONField(default=list, blank=True)
    spaces = models.PositiveSmallIntegerField(default=2, validators=_between(0, MOST_SPACES))
    # The assistant has asked for whatever is blank here, so a blank now means "none".
    asked = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "kind", "key"], condition=LIVE, name="card_name_is_unique"
            )
        ]


class Sticker(Named):
    class Kind(models.TextChoices):
        ABILITY = "ability"
        PERSONA = "persona"
        ITEM = "item"
        VENUE = "venue"
        BUSINESS = "business"

    GOES_ON = {
        "ability": "wrestler",
        "persona": "wrestler",
        "item": "wrestler",
        "venue": "event",
        "business": "territory",
    }

    # Blank until the sticker is first placed, for one that was entered by name alone.
    kind = models.CharField(max_length=12, choices=Kind, blank=True)
    text = models.TextField(blank=True, max_length=TEXT_LENGTH)
    skill = models.CharField(max_length=NAME_LENGTH, blank=True)
    city = models.CharField(max_length=NAME_LENGTH, blank=True)
    dice = models.SmallIntegerField(default=0, validators=_between(-MOST_DICE, MOST_DICE))
    cash = models.SmallIntegerField(default=0, validators=_between(-MOST_STICKER_CASH, MOST_STICKER_CASH))
    effects = models.JSONField(default=list, blank=True)


class Skill(Fact):
    """A skill's icon, or what a former name became. Cards name their skills, and need no row here."""

    name = models.CharField(max_length=NAME_LENGTH)
    key = models.TextField(editable=False)
    icon = models.CharField(max_length=24)
    renamed_to = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], condition=LIVE, name="skill_name_is_unique")
        ]


class Photo(Fact):
    """A small JPEG of a wrestler or a belt. The latest live one is shown."""

    card = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    belt = models.ForeignKey(Belt, models.CASCADE, null=True, related_name="+")
    # Of the picture. It is the photo's address, so that a phone can keep it for good.
    digest = models.CharField(max_length=32, db_index=True)
    jpeg = models.BinaryField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(card__isnull=True, belt__isnull=False)
                | models.Q(card__isnull=False, belt__isnull=True),
                name="photo_is_of_one_thing",
            )
        ]
