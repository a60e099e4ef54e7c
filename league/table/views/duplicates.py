"""A result or a pick that another phone has entered since this one's page was drawn."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import QuerySet
from django.http import HttpRequest

from league.cards.queries.decks import CARD_DECKS
from league.journal import dependencies
from league.journal.actions.entries import changes_by_others, record_duplicate
from league.matches.forms import ResultForm
from league.matches.proposals.match import propose_match
from league.matches.proposals.report import MatchReport
from league.models import Entry, Holding, Match, Payment, TitleChange
from league.notes.views import with_notes
from league.phrases import listed
from league.refusal import Overtaken
from league.table.forms import PickForm
from league.table.queries.proposed import MatchProposal
from league.table.queries.results import Result
from league.table.queries.table import Table
from league.table.views.waiting import is_from_an_earlier_session, round_shown
from league.web.decorators import stamp_of
from league.web.responses import refusals_on, say_already_recorded, whole_number


def is_duplicate_result(request: HttpRequest, table: Table, form: ResultForm) -> bool:
    """Whether all that the form says is recorded already.

    If only its outcome is, the form is given an error that says what differs.
    """
    if not form.is_valid() or is_from_an_earlier_session(request, table):
        return False
    report = form.report()
    number = whole_number(request.POST.get("entered_in")) or round_shown(request) or table.round.number
    same_round = [result for result in table.results if result.round_number == number]
    alike = {result.id: result for result in same_round if _has_the_outcome(table, result, report)}
    if not alike or not (first := _entered_elsewhere(request, Match.live.filter(pk__in=alike))):
        return False
    result = alike[Match.live.filter(pk__in=alike, entry=first).earliest("pk").pk]
    proposal = propose_match(table, with_notes(request, report))
    differences = list(_differences(table, result, report, proposal))
    if _belts_differ(first, result, report, proposal):
        # What this phone entered next rests on another champion, so that must be looked at too.
        differences.append("the belts")
    elif differences:
        record_duplicate(stamp_of(request), first, differs=True)
    else:
        # The page's script offers to save it after all, as it may be a second match.
        _count_once(request, first, tags="duplicate")
        return True
    with refusals_on(request, form):
        raise Overtaken(
            f"{first.author} was first: “{first.summary}”. Yours differs in {listed(differences)}, "
            "and is not saved. Discard it and fix theirs, or save it again if it is another match."
        )
    return False


def is_duplicate_pick(request: HttpRequest, table: Table, form: PickForm) -> bool:
    """Whether that player is already recorded as drafting that card or stack."""
    if not form.is_valid():
        return False
    picked = form.picked()
    theirs = {"session": table.session, "player": form.cleaned_data["player"].id}
    same: QuerySet[Payment] | QuerySet[Holding]
    if isinstance(picked, int):
        same = Payment.live.filter(**theirs, kind=Payment.Kind.DRAFT, amount=picked)
    elif isinstance(picked, tuple):
        kind, name = picked
        card = CARD_DECKS[kind].find(table.campaign, name)
        same = Holding.live.filter(**theirs, how=Holding.How.DRAFTED, card=card)
    else:
        same = Holding.live.filter(**theirs, how=Holding.How.DRAFTED, card=picked.id)
    if first := _entered_elsewhere(request, same):
        _count_once(request, first)
    return first is not None


def _entered_elsewhere(
    request: HttpRequest, facts: QuerySet[Match] | QuerySet[Payment] | QuerySet[Holding]
) -> Entry | None:
    """The first entry that wrote one of these unknown to this phone."""
    unknown = changes_by_others(stamp_of(request))
    writers = set(facts.values_list("entry", flat=True)) if unknown else set()
    return next((entry for entry in unknown if entry.pk in writers), None)


def _count_once(request: HttpRequest, first: Entry, *, tags: str = "") -> None:
    record_duplicate(stamp_of(request), first)
    text = f"Already recorded: {first.summary}. {first.author} was first, and it counts once."
    say_already_recorded(request, text, tags=tags)


def _has_the_outcome(table: Table, result: Result, report: MatchReport) -> bool:
    """The scorebook puts its winner in the red corner."""
    cards = table.catalogue.cards
    recorded = [cards[result.winner_id].id, cards[result.loser_id].id]
    entered = [report.red.wrestler.id, report.blue.wrestler.id]
    if report.no_contest:
        return not result.winner and set(recorded) == set(entered)
    return bool(result.winner) and recorded == entered


def _differences(table: Table, result: Result, report: MatchReport, proposal: MatchProposal) -> Iterator[str]:
    """What the form leaves out is no difference."""
    if proposal.event and proposal.event is not table.catalogue.cards.get(result.event_id or 0):
        yield "the event"
    if proposal.dice and proposal.dice != result.dice:
        yield "the dice"
    if _money_differs(result, report, proposal):
        yield "the money"
    if report.non_title != result.non_title:
        yield "being non-title"
    if proposal.note and proposal.note != result.note:
        yield "the note"
    if proposal.stars and proposal.stars != result.stars:
        yield "the stars"


def _money_differs(result: Result, report: MatchReport, proposal: MatchProposal) -> bool:
    paid = Counter(Payment.live.filter(match=result.id).values_list("player", "kind", "amount"))
    proposed = Counter((payout.player.id, payout.kind, payout.amount) for payout in proposal.payouts)
    cards = report.effects
    if cards and (cards.by_hand or cards.choices.on or cards.choices.off or cards.choices.amounts):
        return proposed != paid
    # What cards pay by themselves can change once the first result has moved a belt or used a limit.
    return any(kind != Payment.Kind.EFFECT for _, kind, _ in proposed - paid)


def _belts_differ(first: Entry, result: Result, report: MatchReport, proposal: MatchProposal) -> bool:
    won = set(TitleChange.live.filter(match=result.id).values_list("belt", flat=True))
    # The loser still has these. The entry read only those that they had at the time.
    left = [belt for belt in proposal.belts_won if dependencies.champion(belt.id) in first.reads]
    return bool(report.declines & won or report.stakes - won or {belt.id for belt in left} - won)
