"""Putting a misspelt name right wherever the past has kept a copy of it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Model, Q

from league.cards.queries.identity import family, misspelt_subject
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter
from league.journal.queries.schema import table_name
from league.models import (
    Card,
    Edit,
    EffectUse,
    Match,
    Named,
    PastReign,
    Payment,
    Player,
    Plot,
    Seat,
    Sticker,
    TitleChange,
)
from league.models.campaigns import NAME_LENGTH

# A row, its column, and what that should say.
_Fix = tuple[Model, str, str]


def write_respelling(writer: EntryWriter, row: Named, wrong: str) -> None:
    """Undone rows are put right too, since they may be redone."""
    fixes = [*_in_ledgers(row, wrong), *_in_effects(row, wrong)]
    if isinstance(row, Card):
        writer.writes(misspelt_subject(row.pk, wrong))
        writer.reads(*_replaced_by_corrections(row, wrong))
        fixes += _in_results_and_reigns(row, wrong)
    write_fixes(writer, fixes)


def _replaced_by_corrections(card: Card, wrong: str) -> Iterator[str]:
    """A correction keeps the names that it exchanged, so its Undo or Redo would bring the misspelling back."""
    columns = {Card.Kind.WRESTLER: ["red_name", "blue_name"], Card.Kind.EVENT: ["event_name"]}
    edits = Edit.objects.filter(
        campaign=card.campaign_id, model=table_name(Match), field__in=columns.get(Card.Kind(card.kind), [])
    )
    for edit in edits.filter(entry__kind="correction"):
        if wrong == (edit.after if edit.voided else edit.before):
            yield dependencies.field(Match, edit.row, edit.field)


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
        for fact in model.objects.filter(its_own, **{column: wrong}):
            yield fact, column, card.name


def _in_ledgers(row: Named, wrong: str) -> Iterator[_Fix]:
    related, pattern = _mentions(row, wrong)
    payments = Payment.objects.filter(related, campaign=row.campaign_id, reason__contains=wrong)
    for payment in payments.exclude(kind=Payment.Kind.EFFECT).select_related("match"):
        # Longer names come first, so that the Rex of Rex Junior is passed over.
        names = "".join(f"{re.escape(name)}|" for name in _longer_names(payment, wrong))
        reason = re.sub(
            rf"(?<!\w)(?:{names}(?P<ours>{pattern}))(?!\w)",
            lambda found: row.name if found["ours"] else found[0],
            payment.reason,
        )
        if reason != payment.reason:
            yield payment, "reason", reason


def _in_effects(row: Named, wrong: str) -> Iterator[_Fix]:
    """An effect's payment has the effect's name, and then in brackets the other player's."""
    paid = Payment.objects.filter(campaign=row.campaign_id, kind=Payment.Kind.EFFECT, reason__contains=wrong)
    if isinstance(row, Player):
        other = re.compile(rf"( \((?:to|from) ){re.escape(wrong)}(?=(?:, cut from \$\d+)?\)$)")
        their_nights = Seat.objects.filter(player__in=family(row)).values("session")
        for payment in paid.filter(between_players=True, session__in=their_nights):
            if other.search(payment.reason):
                yield payment, "reason", other.sub(lambda found: found[1] + row.name, payment.reason)
        return
    named = EffectUse.objects.filter(_effects_on(row), campaign=row.campaign_id, name__startswith=wrong)
    uses = {use.pk: use for use in named if use.name in (wrong, f"{wrong}’s {use.space}")}
    for use in uses.values():
        yield use, "name", (row.name + use.name.removeprefix(wrong))[:NAME_LENGTH]
    for payment in paid.filter(use__in=named, reason__startswith=wrong):
        if payment.use_id in uses:
            yield payment, "reason", row.name + payment.reason.removeprefix(wrong)


def _effects_on(row: Named) -> Q:
    if isinstance(row, Card):
        return Q(card__in=family(row), placement=None)
    if isinstance(row, Sticker):
        return Q(placement__sticker=row)
    return Q(plot=row) if isinstance(row, Plot) else Q(pk__in=[])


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


def write_fixes(writer: EntryWriter, fixes: Iterable[_Fix]) -> None:
    """Unlike `writer.edit`, this does not rely on the rows, so their entries can still be undone."""
    edits = []
    for fact, column, text in fixes:
        model = type(fact)
        subject = dependencies.field(model, fact.pk, column)
        writer.reads(subject)
        writer.writes(subject)
        edits.append(writer.new_edit(model, fact.pk, column, getattr(fact, column), text))
        model._base_manager.filter(pk=fact.pk).update(**{column: text})
    Edit.objects.bulk_create(edits)
