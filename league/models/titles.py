"""The facts that a belt's lineage is folded from."""

import calendar
import datetime
import re

from django.db import models

from league.models.campaigns import NAME_LENGTH
from league.models.cards import Belt, Card, Player
from league.models.journal import LIVE, Fact
from league.models.matches import Match
from league.models.sessions import Happening
from league.phrases import full_date


class TitleChange(Happening):
    """A belt was won in a match, awarded, or (with no wrestler) vacated.

    The previous champion, reign numbers and defences are derived by league.titles.queries.
    """

    # The note on a vacancy that the `absent_champion` house rule made. Stored, and in score sheets.
    NOT_DRAFTED = "the champion was not drafted"

    belt = models.ForeignKey(Belt, models.CASCADE, related_name="+")
    wrestler = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    ring_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    note = models.TextField(blank=True)
    # An award to the holder, or a vacancy of a vacant belt. An earlier night may yet make it count.
    changed_nothing = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["belt", "session"])]
        constraints = [
            models.UniqueConstraint(fields=["match", "belt"], condition=LIVE, name="belt_moves_once_a_match"),
            models.CheckConstraint(
                condition=models.Q(match__isnull=True) | models.Q(wrestler__isnull=False),
                name="belt_is_won_by_someone",
            ),
        ]


class BeltTerm(Happening):
    """What the players said about a belt, kept even if it changed nothing at the time."""

    class Kind(models.TextChoices):
        # If the loser holds it, they keep it.
        LEFT = "left"
        # If it is vacant, the winner takes it.
        PUT_UP = "put_up"
        # The winner takes it, whoever holds it.
        WON = "won"
        # Said at a draft, so with no match: an undrafted champion keeps it, despite the house rule.
        DORMANT = "dormant"

    belt = models.ForeignKey(Belt, models.CASCADE, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)


class PastReign(Fact):
    """A reign, or (with no wrestler) a vacancy, from before the group used Ringside."""

    belt = models.ForeignKey(Belt, models.CASCADE, related_name="+")
    order = models.PositiveIntegerField()
    wrestler = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    ring_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    date = models.DateField(null=True)
    # Shown in place of a date that is partial or could not be read.
    date_text = models.CharField(max_length=NAME_LENGTH, blank=True)
    event_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    city = models.CharField(max_length=NAME_LENGTH, blank=True)
    days = models.PositiveIntegerField(null=True)
    defences = models.PositiveIntegerField(null=True)
    note = models.TextField(blank=True)
    # False for a reign that its source leaves unnumbered.
    counted = models.BooleanField(default=True)
    # Its source says that what came next is unrecorded, so the next date is not its end.
    before_gap = models.BooleanField(default=False)
    # The date that Catch up gave, which outlasts any import.
    since = models.DateField(null=True)
    # No imported history has this reign: it is here because Catch up named today's champion.
    from_catch_up = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["belt", "order"], condition=LIVE, name="past_reigns_in_order")
        ]

    @property
    def when(self) -> str:
        return full_date(self.date) if self.date else self.date_text or "date unknown"

    @property
    def whose(self) -> str:
        return f"{self.ring_name}’s reign" if self.ring_name else "a vacancy"

    @property
    def date_parts(self) -> tuple[int, ...]:
        """The year, month and day, as far as they are known."""
        if self.date:
            return self.date.year, self.date.month, self.date.day
        # The first is blank, and so matches a year by itself.
        months = list(calendar.month_name)
        partial = re.fullmatch(rf"({'|'.join(months)}) ?([0-9]{{4}})", self.date_text)
        if partial is None:
            return ()
        month, year = partial[1], int(partial[2])
        return (year, months.index(month)) if month else (year,)

    def could_begin_on(self, date: datetime.date) -> bool:
        return self.date_parts == (date.year, date.month, date.day)[: len(self.date_parts)]
