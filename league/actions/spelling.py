"""Putting a misspelt name right wherever the past has kept a copy of it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Model, Q

from league.actions import subjects
from league.actions.deeds import Deed
from league.models import Card, Edit, Match, Named, PastReign, Payment, Player, Sticker, TitleChange
from league.records.amending.appearances import family
from league.records.cards.former_names import SPELLING, misspelt_subject
from league.records.storage.schema import table_name

# A row, its column, and what that should say.
_Fix = tuple[Model, str, str]


def write_respelling(doing: Deed, row: Named, wrong: str) -> None:
    """Undone rows are put right too, since they may be redone."""
    doing.entry.kind = SPELLING
    fixes = [*_in_ledgers(row, wrong)]
    if isinstance(row, Card):
        doing.writes(misspelt_subject(row.pk, wrong))
        fixes += _in_results_and_reigns(row, wrong)
    _write(doing, fixes)


def _in_results_and_reigns(card: Card, wrong: str) -> Iterator[_Fix]:
    ids = family(card)
    copies: list[tuple[Any, str, Q]] = [
        (Match, "red_name", Q(red__in=ids)),
        (Match, "blue_name", Q(blue__in=ids)),
        (Match, "event_name", Q(event__in=ids)),
        (TitleChange, "ring_name", Q(wrestler__in=ids)),
        (PastReign, "ring_name", Q(wrestler__in=ids)),
    ]
    if card.kind == Card.Kind.EVENT:
        copies.append((PastReign, "event_name", Q(campaign=card.campaign_id)))
    for model, column, its_own in copies:
        yield from ((fact, column, card.name) for fact in model.objects.filter(its_own, **{column: wrong}))


def _in_ledgers(row: Named, wrong: str) -> Iterator[_Fix]:
    related, pattern = _mentions(row, wrong)
    payments = Payment.objects.filter(related, campaign=row.campaign_id, reason__contains=wrong)
    for payment in payments.select_related("match"):
        # Longer names come first, so that the Rex of Rex Junior is passed over.
        names = "".join(f"{re.escape(name)}|" for name in _longer_names(payment, wrong))
        reason = re.sub(
            rf"(?<!\w)(?:{names}(?P<ours>{pattern}))(?!\w)",
            lambda found: row.name if found["ours"] else found[0],
            payment.reason,
        )
        if reason != payment.reason:
            yield payment, "reason", reason


def _mentions(row: Named, wrong: str) -> tuple[Q, str]:
    """The payments whose reasons can name it, and how it stands in them. Other things may share its name."""
    name = re.escape(wrong)
    if isinstance(row, Player):
        ids = family(row)
        challenges = Q(challenge__challenger__in=ids) | Q(challenge__challenged__in=ids)
        return challenges, rf"^{name}(?= accepted | declined )|(?:(?<=accepted )|(?<=declined )){name}(?=’s )"
    if isinstance(row, Sticker):
        return Q(match__isnull=False), rf"(?<=, ){name}(?= [+−]\$)"
    if not isinstance(row, Card):
        return Q(pk__in=[]), name
    ids = family(row)
    if row.kind == Card.Kind.EVENT:
        return Q(match__event__in=ids, match__event_name=wrong), rf"(?<= at ){name}"
    if row.kind == Card.Kind.TERRITORY:
        return Q(card__in=ids), rf"^{name}(?= at | \(|$)"
    wrestled = Q(match__red__in=ids, match__red_name=wrong) | Q(match__blue__in=ids, match__blue_name=wrong)
    return wrestled & ~Q(kind=Payment.Kind.TERRITORY), name


def _longer_names(payment: Payment, wrong: str) -> list[str]:
    if payment.kind == Payment.Kind.TERRITORY or payment.match is None:
        return []
    return [name for name in (payment.match.red_name, payment.match.blue_name) if len(name) > len(wrong)]


def _write(doing: Deed, fixes: Iterable[_Fix]) -> None:
    """Unlike `Deed.edit`, this does not rely on the rows, so the deeds that wrote them can still be undone."""
    edits = []
    for fact, column, text in fixes:
        model = type(fact)
        subject = subjects.field(model, fact.pk, column)
        doing.reads(subject)
        doing.writes(subject)
        change = {"field": column, "before": getattr(fact, column), "after": text}
        edits.append(
            Edit(campaign=doing.campaign, entry=doing.entry, model=table_name(model), row=fact.pk, **change)
        )
        model._base_manager.filter(pk=fact.pk).update(**{column: text})
    Edit.objects.bulk_create(edits)
