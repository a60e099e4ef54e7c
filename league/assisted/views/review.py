"""The assistant's proposal for a match whose dice are in, for the players to change and save."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.datastructures import MultiValueDict
from django.views.decorators.http import require_POST

from league.assisted.actions.pending import remember_changes
from league.assisted.forms.pending import ReviewForm
from league.assisted.proposals.pending import AssistedMatch, read_pending
from league.assisted.queries import ChangeNames
from league.assisted.views.automatic import open_the_next_match
from league.assisted.views.steps import cards_context, match_context, step
from league.belt_terms import NOTHING_SAID
from league.commentary.queries.track_record import track_record_at
from league.computer.turns.match import with_belts_decided
from league.corrections.past import playing
from league.matches.actions import record_match
from league.matches.proposals.chips import refuse_if_paid_twice
from league.matches.proposals.match import proposal_of
from league.matches.proposals.reading import Reading
from league.matches.queries import pending_uses
from league.matches.views.card_lines import card_lines, follow_up
from league.matches.views.match_form import belt_switches
from league.models import Campaign, Match
from league.notes.views import add_to_saved, as_entered, with_notes
from league.phrases import counted_at_least, listed, ordinal
from league.refusal import AlreadyRecorded, Overtaken, Refusal
from league.rules.match.engine import Need
from league.sides import SIDES, winner_first
from league.table.queries.pending import lift_later_stickers, load_pending, pending_of
from league.table.queries.proposed import MatchProposal
from league.table.queries.table import Table
from league.titles.views import announce
from league.web.access import Role
from league.web.decorators import NO_SESSION, campaign_view, stamp_of, table_of, table_view
from league.web.responses import done, refusals_on, say_already_recorded, whole_number

# Kept with a pending match, but no change to its result.
_NOT_CHANGES = ("off", "rematch", "note", "stars")


def review_page(request: HttpRequest, match: AssistedMatch, form: ReviewForm | None = None) -> HttpResponse:
    """With the changes that the players have made, or that an undone result had."""
    table = match.table
    changes, belts_decided = with_belts_decided(match)
    form = form or ReviewForm(MultiValueDict(changes), table=table, pending=match.pending)
    outcome = _outcome(request, match, form.data)
    return step(request, table, "review", form, belts_decided=belts_decided, **outcome)


def _outcome(request: HttpRequest, match: AssistedMatch, data: Any) -> dict[str, Any]:
    table = match.table
    reading = _with_changes(match, ReviewForm(data, table=table, pending=match.pending))
    proposal = proposal_of(reading)
    changed = replace(match, reading=reading)
    context = {
        **match_context(changed),
        "proposal": proposal,
        "history": _history(table, proposal),
        "defence": _defence(table, proposal),
        "at_stake": listed(belt.title for belt in (*proposal.belts_won, *proposal.defended)),
        "belts_changed": proposal.terms != NOTHING_SAID,
    }
    context |= belt_switches(table, proposal, data, rematch="rematch" in match.changes)
    if not table.campaign.effects:
        return context
    cards, off_earlier = card_lines(reading, proposal), match.reading.known.choices.off
    cards["off"] = {key: name for key, name in cards["off"].items() if key not in off_earlier}
    in_play = cards_context(request, changed, is_final=True)
    in_play["in_force"] = [pair for pair in in_play["in_force"] if pair[0].key not in cards["off"]]
    return {**context, **in_play, "cards": cards}


def _with_changes(match: AssistedMatch, form: ReviewForm) -> Reading:
    reading = match.reading
    if form.is_valid():
        reading = reading.retold(form.applied_to(reading.report))
    if isinstance(reading.answer, Need):
        # A change can give a no contest a winner, for whom nobody rolled a purse.
        reading = reading.again(waits_for_purses=False)
    if match.pending.row.extra:
        # A rematch begins with every belt switched off, whoever holds it.
        loser = winner_first(reading.state.winner, *SIDES)[1]
        theirs = reading.known.setting.belts_of(loser)
        said = reading.report
        reading = reading.again(declines=said.declines.intersection(theirs))
        if "rematch" in match.changes:
            switched_on = said.stakes.union(theirs) - said.declines.intersection(theirs)
            reading = reading.again(declines=frozenset(), stakes=switched_on, non_title=True)
    return reading


def _history(table: Table, proposal: MatchProposal) -> str:
    """What a change of one belt means for its lineage."""
    if len(proposal.belts_won) != 1:
        return ""
    [belt], record = proposal.belts_won, track_record_at(table)
    ended = record.belt(belt.id)
    times = 1 + ended.reigns[proposal.winning.wrestler.id]
    ends = f" · takes it from {belt.holder.name}" if belt.holder else ""
    defences = counted_at_least(ended.defences, "defence", more=ended.more_defences)
    after = f" after {defences}" if ended.defences else ""
    return f"{ordinal(times).capitalize()} reign{' on record' * record.caught_up}{ends}{after}"


def _defence(table: Table, proposal: MatchProposal) -> str:
    """Each belt that the winner keeps, and which defence this is, if that is known."""
    told = []
    for belt in proposal.defended:
        reign = track_record_at(table).belt(belt.id)
        count = "" if reign.more_defences else f" · {ordinal(reign.defences + 1)} defence"
        told.append(f"{belt.title[:1].upper()}{belt.title[1:]}{count}")
    return "; ".join(told)


def _ready_to_save(table: Table, pending_id: int, data: Any) -> AssistedMatch:
    pending = load_pending(table)
    if pending is None or pending.row.pk != pending_id:
        if saved := Match.live.filter(campaign=table.campaign, pending=pending_id).first():
            raise _already_saved(table, saved, data)
        raise Refusal("That match is no longer in the ring.")
    if pending.picks_are_in:
        lift_later_stickers(table, pending)
        match = read_pending(table, pending)
        if not match.needs_dice:
            return match
    raise Refusal("That match still has dice to roll.")


def _was_first(saved: Match) -> str:
    return f"{saved.entry.author} was first: “{saved.entry.summary}”. It is paid once."


def _already_saved(table: Table, saved: Match, data: Any) -> AlreadyRecorded:
    words = _was_first(saved)
    assert saved.pending
    pending = pending_of(table, saved.pending, table.catalogue.cards[saved.pending.event_id])
    if pending.picks_are_in:
        form = ReviewForm(data, table=table, pending=pending)
        used = {name: values for name, values in saved.pending.changes.items() if name not in _NOT_CHANGES}
        names = ChangeNames(table, pending, pending_uses(saved.pending))
        if form.is_valid() and names.stored(form.changes()) not in ({}, used):
            words += " Your changes to it were not used: tap the result to correct it."
    return AlreadyRecorded(words)


@table_view
def preview(request: HttpRequest, table: Table, pending_id: int) -> HttpResponse:
    try:
        context = _outcome(request, _ready_to_save(table, pending_id, request.GET), request.GET)
    except Refusal as refusal:
        context = {"problem": str(refusal)}
    return render(request, "assisted/preview.html", context)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
@require_POST
def save(request: HttpRequest, campaign: Campaign, pending_id: int) -> HttpResponse:
    if (table := table_of(request)) is None:
        # A note on the night's last match may still be being typed when another phone ends the night.
        if late := Match.live.filter(campaign=campaign, pending=pending_id).first():
            say_already_recorded(request, _was_first(late))
            return add_to_saved(request, late)
        raise Refusal(NO_SESSION)
    try:
        match = _ready_to_save(table, pending_id, request.POST)
    except AlreadyRecorded as first:
        say_already_recorded(request, str(first))
        return add_to_saved(request, Match.live.get(campaign=campaign, pending=pending_id))
    pending = match.pending
    form = ReviewForm(request.POST, table=table, pending=pending)
    if form.is_valid():
        with refusals_on(request, form):
            if whole_number(request.POST.get("seen")) != pending.row.changed:
                raise Overtaken("This match changed on another screen. Check it, and save again.")
            reading = _with_changes(match, form)
            refuse_if_paid_twice(reading)
            proposal = proposal_of(reading.retold(with_notes(request, reading.report)))
            stamp = stamp_of(request)
            with playing(stamp, table.session) as change:
                entry = change.entry = record_match(stamp, table=table, proposal=proposal)
            kept = {name: said for name, said in pending.row.changes.items() if name in ("off", "rematch")}
            remember_changes(pending, match.names.stored(form.changes()) | kept | as_entered(request))
            announce(request, proposal)
            if not (then := follow_up(request, table, reading.lines, entry)):
                open_the_next_match(request, table)
            return done(request, None, then=then)
    return review_page(request, match, form)
