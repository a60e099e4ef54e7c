"""The journal's entries, and the facts that they write."""

from functools import cached_property
from typing import ClassVar, Self, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from league.models.campaigns import NAME_LENGTH, Campaign

LIVE = models.Q(voided=False)
_F = TypeVar("_F", bound="Fact")


class Entry(models.Model):
    """Something that a person did. The facts that it wrote point to it."""

    ORGANISERS_KINDS = ("campaign", "house rules", "correction", "import", "merge", "season")
    # Stored, so it keeps its first name.
    NOTES = "words"
    # A date or a call-out for the night to come. It changes nothing that was played.
    NEXT_SHOW = "next show"
    # A seat moving to another phone, or a change of organiser. It writes no facts, so there is nothing to undo.
    SEAT_MOVE = "seat move"
    # All that is laid out before a practice round begins.
    PRACTICE = "practice"
    LASTING_KINDS = (SEAT_MOVE, PRACTICE)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    session = models.ForeignKey("Session", models.CASCADE, null=True, related_name="entries")
    round_number = models.PositiveSmallIntegerField(null=True)
    kind = models.CharField(max_length=24)
    summary = models.TextField()
    reason = models.TextField(blank=True)
    author = models.CharField(max_length=NAME_LENGTH)
    # Made with no tap, at a table with a computer seat. It is undone with the person's move before it.
    by_computer = models.BooleanField(default=False)
    token = models.CharField(max_length=64)
    recorded_at = models.DateTimeField(auto_now_add=True)
    voided = models.BooleanField(default=False)
    # A part has no line of its own in the journal, and is undone and redone with the whole.
    part_of = models.ForeignKey("self", models.CASCADE, null=True, editable=False, related_name="+")

    # Campaign revisions: when the entry was done, each undo and redo since, and the latest of them all.
    revision = models.PositiveBigIntegerField()
    flips = models.JSONField(default=list)
    changed = models.PositiveBigIntegerField()

    # What the entry relied on and what it changed. See league.journal.dependencies.
    reads = models.JSONField(default=list)
    writes = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "journal"
        constraints = [models.UniqueConstraint(fields=["campaign", "token"], name="token_counts_once")]
        indexes = [
            models.Index(fields=["campaign", "changed"]),
            models.Index(fields=["campaign", "revision"]),
            models.Index(
                fields=["campaign", "revision"], condition=models.Q(kind="correction"), name="corrections"
            ),
        ]

    def __str__(self) -> str:
        return self.summary

    def was_live_at(self, revision: int) -> bool:
        flips_by_then = sum(flip <= revision for flip in self.flips)
        return self.revision <= revision and flips_by_then % 2 == 0


class LiveFacts(models.Manager[_F]):
    def get_queryset(self) -> models.QuerySet[_F]:
        return self._standing.all()

    @cached_property
    def _standing(self) -> models.QuerySet[_F]:
        """Never run. Copying it is quicker than building the filter again."""
        return super().get_queryset().filter(voided=False)


class Fact(models.Model):
    """A row written by an entry. Undo voids it; nothing deletes it. Read through `live`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", editable=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+", editable=False)
    # Each fact has its own flag so that unique constraints can cover live rows only.
    voided = models.BooleanField(default=False, editable=False)

    objects: ClassVar[models.Manager[Self]] = models.Manager()
    live: ClassVar[LiveFacts[Self]] = LiveFacts()

    class Meta:
        abstract = True


class Edit(Fact):
    """One field of one row, before and after an entry changed it."""

    model = models.CharField(max_length=40)
    row = models.PositiveBigIntegerField()
    field = models.CharField(max_length=40)
    before = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(null=True, encoder=DjangoJSONEncoder)

    class Meta:
        indexes = [models.Index(fields=["model", "row"])]
