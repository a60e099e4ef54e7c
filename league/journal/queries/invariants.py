"""What must hold of the database and of each campaign. Each check yields what is wrong."""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum

from league.journal.queries.schema import campaign_tables, links_of, record_tables, rows_of, table_name
from league.models import (
    Belt,
    Campaign,
    Card,
    Edit,
    EffectUse,
    Entry,
    Fact,
    Happening,
    Payment,
    Player,
    Round,
    Season,
    Seat,
    Session,
    TitleChange,
)
from league.prepared import Blank, Prepared
from league.sides import winner_first

_EXAMPLES = 5
# The rows that are wrong, and what to say of each one's id.
_Check = tuple[QuerySet[Any], str]


def database_problems() -> Iterator[str]:
    """PostgreSQL has no check of its own files that an ordinary user may run."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA integrity_check({_EXAMPLES})")
            for (text,) in cursor.fetchall():
                if text != "ok":
                    yield f"The database file is damaged: {text}"
    for table, model in campaign_tables().items():
        if model is not Campaign:
            strays = model._base_manager.exclude(campaign__in=Campaign.objects.all())
            yield from _each(strays, f"{table} {{}} belongs to no campaign")


def campaign_problems(campaign: Campaign) -> Iterator[str]:
    """Each names a row by its table and id, with a few examples of a kind at most."""
    if broken := list(_failed(_link_checks, campaign)):
        # The other checks follow those links.
        yield from broken
        return
    yield from _failed(_voiding_checks, campaign)
    for check in (_journal, _edits, _sessions, _cash, _effects, _titles, _seasons):
        yield from check(campaign)


def _each(rows: QuerySet[Any], problem: str, column: str = "pk") -> Iterator[str]:
    for (value,) in _examples(rows, column):
        yield problem.format(value)


def _examples(rows: QuerySet[Any], column: str = "pk") -> QuerySet[Any, Any]:
    return rows.order_by(column).values_list(column)[:_EXAMPLES]


@cache
def _compiled(checks: Callable[[Blank], Iterator[_Check]]) -> list[tuple[Prepared[Any], str]]:
    """There are hundreds of these, and building each takes longer than running it."""
    return [(Prepared(partial(_examples, rows)), problem) for rows, problem in checks(Blank("campaign"))]


def _failed(checks: Callable[[Blank], Iterator[_Check]], campaign: Campaign) -> Iterator[str]:
    for examples, problem in _compiled(checks):
        for (pk,) in examples.rows(campaign=campaign.pk):
            yield problem.format(pk)


def _link_checks(campaign: Blank) -> Iterator[_Check]:
    for table, model in campaign_tables().items():
        for column, target in links_of(model).items():
            if target is not Campaign and table_name(target) in campaign_tables():
                linked = rows_of(model, campaign).exclude(**{column: None})
                ours = rows_of(target, campaign).filter(pk=OuterRef(column))
                strays = linked.exclude(Exists(ours))
                yield strays, f"{table} {{}} has a {column} that is not in this campaign"


def _journal(campaign: Campaign) -> Iterator[str]:
    entries = Entry.objects.filter(campaign=campaign)
    yield from _each(entries.filter(summary=""), "entry {} was never finished")
    yield from _each(entries.filter(changed__gt=campaign.revision), "entry {} is ahead of the campaign")
    histories = entries.values_list("pk", "voided", "revision", "flips", "changed").iterator()
    odd = [history[0] for history in histories if not _flips_agree(*history[1:])]
    for pk in odd[:_EXAMPLES]:
        yield f"entry {pk} disagrees with its own undos and redos"


def _flips_agree(voided: bool, revision: int, flips: object, changed: int) -> bool:
    if not isinstance(flips, list):
        return False
    return voided == len(flips) % 2 and changed == [revision, *flips][-1]


def _voiding_checks(campaign: Blank) -> Iterator[_Check]:
    for table, model in record_tables().items():
        if not issubclass(model, Fact):
            continue
        rows = rows_of(model, campaign)
        standing = rows.filter(voided=False)
        outlived = standing.filter(entry__voided=True)
        yield outlived, f"{table} {{}} stands, but its journal entry is undone"
        struck = Edit.live.filter(campaign=campaign, model=table, field="voided").values("row")
        lost = rows.filter(voided=True, entry__voided=False).exclude(pk__in=struck)
        yield lost, f"{table} {{}} is voided, but no journal entry voided it"
        for column, target in links_of(model).items():
            if issubclass(target, Fact):
                hanging = standing.filter(**{f"{column.removesuffix('_id')}__entry__voided": True})
                yield hanging, f"{table} {{}} rests on a {table_name(target)} that is undone"
        if issubclass(model, Happening):
            astray = standing.exclude(round=None).exclude(round__session=F("session"))
            yield astray, f"{table} {{}} is in a round of another session"


def _edits(campaign: Campaign) -> Iterator[str]:
    """Undo puts back an edit's earlier value, so its later one must be the present one."""
    latest: dict[tuple[str, str], dict[int, Any]] = {}
    edits = Edit.live.filter(campaign=campaign).order_by("entry__revision", "id")
    for table, column, row, after in edits.values_list("model", "field", "row", "after").iterator():
        latest.setdefault((table, column), {})[row] = after
    # A restore renames a campaign whose name is taken.
    for name in ("name", "key"):
        latest.pop(("campaign", name), None)
    for (table, column), values in latest.items():
        model = record_tables()[table]
        if not issubclass(model, Fact | Campaign):
            # A match in progress also changes outside the journal.
            continue
        present = dict(rows_of(model, campaign.pk).values_list("pk", column))
        wrong = (row for row, after in values.items() if _as_journalled(present.get(row)) != after)
        for row in islice(wrong, _EXAMPLES):
            yield f"the {column} of {table} {row} is not what the journal last set it to"


def _as_journalled(value: Any) -> Any:
    return json.loads(json.dumps(value, cls=DjangoJSONEncoder))


def _sessions(campaign: Campaign) -> Iterator[str]:
    sessions = Session.live.filter(campaign=campaign)
    if sessions.filter(ended=False).count() > 1:
        yield "more than one session is being played"
    unseated = sessions.exclude(Exists(Seat.live.filter(session=OuterRef("pk"))))
    yield from _each(unseated, "session {} has no players", "number")
    rounds = Round.live.filter(campaign=campaign)
    undrafted = sessions.exclude(Exists(rounds.filter(session=OuterRef("pk"), number=Round.DRAFT)))
    yield from _each(undrafted, "session {} has no draft", "number")
    before = rounds.filter(session=OuterRef("session"), number=OuterRef("number") - 1)
    skipped = rounds.filter(number__gt=Round.DRAFT).exclude(Exists(before))
    yield from _each(skipped, "session {} is missing a round", "session__number")


def _cash(campaign: Campaign) -> Iterator[str]:
    payments = Payment.live.filter(campaign=campaign)
    by_challenge = payments.exclude(challenge=None).values("challenge")
    totals = by_challenge.annotate(sum=Sum("amount"), n=Count("id"))
    unbalanced = totals.filter(~Q(sum=0) | ~Q(n=2)).order_by("challenge")[:_EXAMPLES]
    for row in unbalanced:
        yield f"the payments of challenge {row['challenge']} do not balance"
    yield from _each(payments.filter(match__voided=True), "payment {} is for a match that does not stand")

    person = _after_merges(Player, campaign)
    seats = Seat.live.filter(campaign=campaign).values_list("session__number", "player")
    paid = payments.values_list("session__number", "player").distinct()
    strangers = {(n, person[pk]) for n, pk in paid} - {(n, person[pk]) for n, pk in seats}
    for number, pk in sorted(strangers)[:_EXAMPLES]:
        yield f"player {pk} has cash in session {number}, but no seat"


def _effects(campaign: Campaign) -> Iterator[str]:
    in_matches = EffectUse.live.filter(campaign=campaign).exclude(match=None)
    yield from _each(in_matches.filter(match__voided=True), "effectuse {} is in a match that does not stand")
    elsewhere = in_matches.exclude(round=F("match__round"))
    yield from _each(elsewhere, "effectuse {} is not in its match’s round")
    paid = Payment.live.filter(campaign=campaign).exclude(use=None)
    yield from _each(paid.filter(use__voided=True), "payment {} is from an effect that does not stand")
    mislabelled = paid.exclude(kind=Payment.Kind.EFFECT)
    yield from _each(mislabelled, "payment {} is from an effect, but of another kind")
    astray = paid.filter(use__match__isnull=False).exclude(match=F("use__match"))
    yield from _each(astray, "payment {} is not in its effect’s match")


def _titles(campaign: Campaign) -> Iterator[str]:
    merged = Belt.live.filter(campaign=campaign).exclude(merged_into=None)
    adrift = merged.exclude(merged_into__voided=False, merged_into__merged_into=None)
    yield from _each(adrift, "belt {} is merged into one that does not stand")
    card = _after_merges(Card, campaign)
    won = TitleChange.live.filter(campaign=campaign).exclude(match=None).order_by("pk")
    yield from _each(won.filter(match__voided=True), "titlechange {} is from a match that does not stand")
    results = won.values_list("pk", "wrestler", "match__winner", "match__red", "match__blue")
    for pk, wrestler, winner, red, blue in results:
        if not winner or card[wrestler] != card[winner_first(winner, red, blue)[0]]:
            yield f"titlechange {pk} gives a belt to a wrestler who did not win its match"


def _after_merges(model: type[Player] | type[Card], campaign: Campaign) -> dict[int, int]:
    merged = dict(rows_of(model, campaign.pk).values_list("pk", "merged_into"))
    ends = {}
    for pk in merged:
        end, passed = pk, set()
        while merged[end] and end not in passed:
            passed.add(end)
            end = merged[end]
        ends[pk] = end
    return ends


def _seasons(campaign: Campaign) -> Iterator[str]:
    ends = list(Season.live.filter(campaign=campaign).values_list("last_date", "last_number"))
    if ends and ends.count((None, None)) != 1:
        yield f"{ends.count((None, None))} seasons are running, where there should be one"
