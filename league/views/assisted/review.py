"""The assistant's proposal for a match whose dice are in, for the players to change and save."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.datastructures import MultiValueDict
from django.views.decorators.http import require_POST

from league.actions.play.matches import record_match
from league.actions.play.ring import remember_changes
from league.assistant.matches import propose_match
from league.assistant.ring import needs_tiebreak, report_of, rolls_missing
from league.assistant.tape import free_text, tale_of_the_tape
from league.forms.assisted.ring import ReviewForm
from league.models import Match
from league.phrases import counted, ordinal
from league.records.play.proposals import MatchProposal
from league.records.play.ring import Ring, lift_later_stickers, load_ring, ring_of
from league.records.play.table import Table
from league.records.titles.lineage import load_lineages
from league.refusal import AlreadyRecorded, Overtaken, Refusal
from league.views.assisted.steps import step
from league.views.doors import done, refusals_on, stamp_of, table_door, whole_number
from league.views.play.announcements import announce
from league.views.play.tiles import event_tile


def review_page(
    request: HttpRequest, table: Table, ring: Ring, form: ReviewForm | None = None
) -> HttpResponse:
    form = form or ReviewForm(MultiValueDict(ring.pending.changes), table=table, ring=ring)
    return step(
        request,
        table,
        "review",
        form,
        ring=ring,
        event=event_tile(table, ring.event),
        tape=[(corner, getattr(ring.throws, corner.side)) for corner in tale_of_the_tape(table, ring)],
        effects=free_text(table, ring),
        **_outcome(table, ring, form.data),
    )


def _outcome(table: Table, ring: Ring, data: Any) -> dict[str, Any]:
    form = ReviewForm(data, table=table, ring=ring)
    report = report_of(ring)
    proposal = propose_match(table, form.applied_to(report) if form.is_valid() else report)
    return {"proposal": proposal, "history": _history(table, proposal)}


def _history(table: Table, proposal: MatchProposal) -> str:
    """What a change of one belt means for its lineage."""
    if len(proposal.belts_won) != 1:
        return ""
    lineages = load_lineages(table.campaign, table.box, as_of=table.session)
    lineage = next(lineage for lineage in lineages if lineage.belt.pk == proposal.belts_won[0].id)
    times = 1 + sum(reign.wrestler is proposal.winning.wrestler for reign in lineage.reigns)
    ended = lineage.current
    ends = f" · takes it from {ended.ring_name}" if ended else ""
    after = f" after {counted(ended.defences, 'defence')}" if ended and ended.defences else ""
    caught_up = table.campaign.first_session > 1 or any(reign.how == "past" for reign in lineage.reigns)
    return f"{ordinal(times).capitalize()} reign{' on record' * caught_up}{ends}{after}"


def _ring_ready_to_save(table: Table, pending_id: int, data: Any) -> Ring:
    ring = load_ring(table)
    if ring is None or ring.pending.pk != pending_id:
        if saved := Match.live.filter(campaign=table.campaign, pending=pending_id).first():
            raise _already_saved(table, saved, data)
        raise Refusal("That match is no longer in the ring.")
    if not ring.picks_are_in or rolls_missing(ring) or needs_tiebreak(ring):
        raise Refusal("That match still has dice to roll.")
    lift_later_stickers(table, ring)
    return ring


def _already_saved(table: Table, saved: Match, data: Any) -> AlreadyRecorded:
    words = f"{saved.entry.author} was first: “{saved.entry.summary}”. It is paid once."
    assert saved.pending
    ring = ring_of(table, saved.pending, table.box.cards[saved.pending.event_id])
    if ring.picks_are_in:
        form = ReviewForm(data, table=table, ring=ring)
        if form.is_valid() and form.changes() not in ({}, saved.pending.changes):
            words += " Your changes to it were not used: tap the result to correct it."
    return AlreadyRecorded(words)


@table_door()
def preview(request: HttpRequest, table: Table, pending_id: int) -> HttpResponse:
    try:
        context = _outcome(table, _ring_ready_to_save(table, pending_id, request.GET), request.GET)
    except Refusal as refusal:
        context = {"problem": str(refusal)}
    return render(request, "assisted/review.html#preview", context)


@table_door()
@require_POST
def save(request: HttpRequest, table: Table, pending_id: int) -> HttpResponse:
    ring = _ring_ready_to_save(table, pending_id, request.POST)
    form = ReviewForm(request.POST, table=table, ring=ring)
    if form.is_valid():
        with refusals_on(request, form):
            if whole_number(request.POST.get("seen")) != ring.pending.changed:
                raise Overtaken("This match changed on another screen. Check it, and save again.")
            proposal = propose_match(table, form.applied_to(report_of(ring)))
            record_match(stamp_of(request), table=table, proposal=proposal)
            remember_changes(ring, form.changes())
            announce(request, proposal)
            return done(request, None)
    return review_page(request, table, ring, form)
