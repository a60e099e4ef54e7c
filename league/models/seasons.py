from django.db import models

from league.models.campaigns import NAME_LENGTH
from league.models.journal import LIVE, Fact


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
