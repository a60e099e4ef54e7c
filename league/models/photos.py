from django.db import models

from league.models.cards import Belt, Card
from league.models.journal import Fact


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
