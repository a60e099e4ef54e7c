"""Correcting old results: say what happened, see what it would change, save."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.forms import BoundField
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from league.corrections.actions.results import at_gap, at_match
from league.corrections.forms.nights import ReasonForm
from league.corrections.forms.results import FixForm
from league.corrections.past import correct_in_place
from league.corrections.queries.account import NeedsPreview
from league.corrections.queries.nights import neighbours
from league.corrections.queries.results import Correction
from league.corrections.views.preview import preview_page
from league.journal.queries.entries import correction_journal, corrections_in
from league.matches.forms import NewCardsForm
from league.matches.proposals.chips import refuse_if_paid_twice
from league.matches.proposals.match import proposal_of
from league.matches.views.match_form import form_context, form_preview, with_new_cards
from league.models import Campaign, Match, Round, Session
from league.notes.views import with_notes
from league.record_book.queries.night import load_night
from league.refusal import Refusal
from league.table.queries.moments import table_before
from league.table.queries.results import load_results
from league.table.queries.table import load_table
from league.web.access import Role, Visit, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import (
    REFUSED,
    done,
    form_page,
    numbered_session,
    posted,
    refusals_on,
    to,
    whole_number,
)

_TONIGHTS_REASON = "Fixed at the table"


def may_correct(visit: Visit, session: Session) -> bool:
    """Whoever runs the campaign may correct any night, and a player the one being played."""
    return visit.runs_campaign or (visit.can_play and not session.ended)


@campaign_view(get=Role.ORGANISER)
def corrections(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    session = numbered_session(campaign, number)
    lines = load_night(load_table(campaign, session)).results
    corrected = corrections_in(session)
    rounds = []
    for round_ in _rounds(session):
        own = [line for line in lines if line.result.round_number == round_.number]
        rounds.append((round_, [(line, corrected.get(line.result.id)) for line in own]))
    earlier, later = (
        night if night and night.date == session.date else None for night in neighbours(session)
    )
    context = {
        "session": session,
        "rounds": rounds,
        "journal": correction_journal(session),
        "earlier": earlier,
        "later": later,
    }
    return render(request, "corrections/session.html", context)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def amend(request: HttpRequest, campaign: Campaign, match_id: int) -> HttpResponse:
    return _retell(request, at_match(_standing(request, campaign, match_id)), "Fix a result")


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def void(request: HttpRequest, campaign: Campaign, match_id: int) -> HttpResponse:
    voiding = at_match(_standing(request, campaign, match_id))
    form = ReasonForm(posted(request), example="logged twice")
    if not voiding.table.session.ended:
        form.waive_reason()
    if request.POST.get("step") != "edit" and form.is_valid():
        with refusals_on(request, form):
            return _correct(request, voiding, form)
    context = _context(request, voiding, "Void a result")
    return form_page(request, form, "corrections/void.html", **context)


@campaign_view(get=Role.ORGANISER)
def insert(request: HttpRequest, campaign: Campaign, number: int, round_number: int) -> HttpResponse:
    session = numbered_session(campaign, number)
    rounds = {round_.number: round_ for round_ in _rounds(session)}
    if round_number not in rounds:
        raise Http404
    before = None
    if match_id := whole_number(request.GET.get("before")):
        before = get_object_or_404(Match.objects, session=session, round__number=round_number, pk=match_id)
    return _retell(request, at_gap(rounds[round_number], before=before), "Insert a result")


def _rounds(session: Session) -> list[Round]:
    """Those that were played and, if the session ended early, the next one."""
    rounds = list(Round.live.filter(session=session, number__gt=Round.DRAFT).order_by("number"))
    if session.ended and len(rounds) < Session.ROUNDS:
        rounds.append(Round(session=session, number=len(rounds) + 1))
    return rounds


def _standing(request: HttpRequest, campaign: Campaign, match_id: int) -> Match:
    match = get_object_or_404(Match.objects, campaign=campaign, pk=match_id)
    if not (match.session and may_correct(visit_of(request), match.session)):
        raise PermissionDenied
    if match.voided:
        raise Refusal(f"{match} has been voided or undone, so there is nothing to correct.")
    return match


def _retell(request: HttpRequest, blank: Correction, heading: str) -> HttpResponse:
    """The table's match form, as the table stood then."""
    if "as_entered" in request.GET:
        form = FixForm(request.GET, blank=blank, unfinished=True)
        return render(request, "matches/match_form.html#preview", form_preview(form, form.reading))
    data, step, adding = posted(request), request.POST.get("step"), NewCardsForm()
    if data and NewCardsForm(data).is_wanted():
        data, adding = with_new_cards(request)
        blank, step = replace(blank, table=table_before(blank.table.round, blank.position)), "edit"
    elif data and step == "swap":
        data = _swapped(data)
        # A night that has ended needs a reason first.
        step = "edit" if blank.table.session.ended and not data.get("reason") else step
    form = FixForm(data, blank=blank, unfinished=step == "edit")
    if not form.unfinished and form.is_valid():
        with refusals_on(request, form):
            reading = form.reading()
            refuse_if_paid_twice(reading)
            proposal = proposal_of(reading.retold(with_notes(request, reading.report)))
            return _correct(request, replace(blank, proposal=proposal), form, form.questions)
    context = (
        _context(request, blank, heading) | form_context(form, adding) | form_preview(form, form.reading)
    )
    status = REFUSED if form.errors or adding.errors else 200
    return render(request, "corrections/fix.html", context, status=status)


def _swapped(data: QueryDict) -> QueryDict:
    """The wrestlers change places with their managers. The winner's purse stays the winner's."""
    swapped = data.copy()
    for part in ("", "_player", "_manager"):
        one, other = f"winner{part}", f"loser{part}"
        swapped[one], swapped[other] = data.get(other, ""), data.get(one, "")
    return swapped


def _correct(
    request: HttpRequest, correction: Correction, form: ReasonForm, questions: Sequence[BoundField] = ()
) -> HttpResponse:
    """The preview, or the save that accepts it."""
    stamp = stamp_of(request, reason=form.cleaned_data["reason"] or _TONIGHTS_REASON)
    for question in questions:
        if not question.value() and request.POST.get("step") == "save":
            form.add_error(question.name, "Tap one before saving.")
            stamp = replace(stamp, previewed="")
    try:
        change = correct_in_place(stamp, correction)
    except NeedsPreview as unseen:
        stamp.campaign.refresh_from_db()
        return preview_page(request, unseen.account, data=form.data, questions=questions)
    return done(request, change.entry, then=_onward(request, correction))


def _context(request: HttpRequest, correction: Correction, heading: str) -> dict[str, Any]:
    recorded = load_results(Match.live.filter(pk=correction.match.pk))[0] if correction.match else None
    return {
        "heading": heading,
        "cancel": _onward(request, correction),
        "correction": correction,
        "recorded": recorded,
    }


def _onward(request: HttpRequest, correction: Correction) -> str:
    """Tonight's fixes lead back to the table, unless they began at the list of corrections."""
    session = correction.table.session
    from_the_list = correction.match is None or ("listed" in request.GET and visit_of(request).runs_campaign)
    if session.ended or from_the_list:
        return to(session.campaign, "corrections", session.number)
    return to(session.campaign, "table")
