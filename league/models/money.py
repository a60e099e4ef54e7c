"""Cash, and the challenges that move it between players."""

import re
from typing import Any

from django.db import models

from league.models.cards import Card, Player
from league.models.effects import EffectUse
from league.models.matches import Match
from league.models.sessions import Happening
from league.models.table import Callout


class Challenge(Happening):
    challenger = models.ForeignKey(Player, models.CASCADE, related_name="+")
    challenged = models.ForeignKey(Player, models.CASCADE, related_name="+")
    offer = models.PositiveIntegerField()
    accepted = models.BooleanField()
    callout = models.ForeignKey(Callout, models.CASCADE, null=True, editable=False, related_name="+")
    # One that was made from the board keeps its promo on its callout.
    promo = models.TextField(blank=True, default="")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(challenger=models.F("challenged")), name="two_players_a_challenge"
            )
        ]


class Payment(Happening):
    """A player's cash is the sum of these in one session. No total is stored."""

    class Kind(models.TextChoices):
        CARRIED = "carried"
        DRAFT = "draft"
        PURSE = "purse"
        TERRITORY = "territory"
        CHALLENGE = "challenge"
        CHANGE = "change"
        COUNT = "count"
        EFFECT = "effect"

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    amount = models.IntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    reason = models.TextField()
    # The wrestler or territory that earned it.
    card = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    use = models.ForeignKey(EffectUse, models.CASCADE, null=True, related_name="+")
    challenge = models.ForeignKey(Challenge, models.CASCADE, null=True, related_name="+")
    # Of an effect's: the other party is a player, and the payee's row follows the payer's.
    between_players = models.BooleanField(default=False)
    # Of an effect's: the payer could not pay it all.
    cut_short = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(session__isnull=False), name="payment_is_in_a_session"),
            models.CheckConstraint(
                condition=models.Q(amount__gte=0) | ~models.Q(kind__in=["draft", "purse", "territory"]),
                name="earnings_are_not_negative",
            ),
        ]


def flags_in_reason(reason: str) -> dict[str, Any]:
    """An effect's payment's flags, for a score sheet or an older archive, which has only its reason."""
    return {
        "between_players": bool(re.search(r" \((to|from) .+\)$", reason)),
        "cut_short": bool(re.search(r"cut from \$[0-9]+\)$", reason)),
    }
