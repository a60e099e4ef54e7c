"""Correcting old results: say what happened, see what it would change, save."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from league.corrections.actions.results import LaterReigns, at_gap, at_match, correct_result, rehearse
from league.corrections.forms.results import RetellForm, VoidForm
from league.corrections.proposals.results import propose_correction
from league.corrections.queries.consequences import Consequences
from league.corrections.queries.nights import neighbours
from league.corrections.queries.results import Correction
from league.journal.queries.entries import correction_journal, corrections_in
from league.models import Campaign, Match, Round, Session
from league.record_book.queries.night import load_night
from league.refusal import Refusal
from league.table.queries.results import load_results
from league.table.queries.table import load_table
from league.table.views.table import numbered_session
from league.web.access import Role, Visit, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, posted, refusals_on, to, whole_number

# The preview has controls of its own for these, and carries the rest of the form hidden.
_ASKED_IN_PREVIEW = ("offered", "taken", "later_reigns")
_TONIGHTS_REASON = "Fixed at the table"


def preview_context(form: VoidForm, rehearse: Callable[[LaterReigns], Consequences]) -> dict[str, Any]:
    """Tries the change keeping later reigns and, if some are in conflict, dropping them."""
    kept = rehearse("keep")
    dropped = rehearse("drop") if kept.conflicts else kept
    carried = (name for name in form.fields if name in form.data and name not in _ASKED_IN_PREVIEW)
    return {
        "kept": kept,
        "dropped": dropped,
        "changes": dropped if form.cleaned_data["later_reigns"] == "drop" else kept,
        "carried": [(name, form.data[name]) for name in carried],
    }


def may_correct(visit: Visit, session: Session) -> bool:
    """The owner may correct any night, and a player the one that is being played."""
    return visit.is_owner or (visit.can_play and not session.ended)


@campaign_view(get=Role.OWNER)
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
    return _correct(request, voiding, VoidForm(posted(request)), "Void a result")


@campaign_view(get=Role.OWNER)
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
    data = posted(request)
    if data and data.get("step") == "swap":
        data = _swapped(data)
    return _correct(request, blank, RetellForm(data, blank=blank), heading)


def _swapped(data: QueryDict) -> QueryDict:
    """The wrestlers change places with their managers. The winner's purse stays the winner's."""
    swapped = data.copy()
    for one, other in (("winner", "loser"), ("winner_player", "loser_player")):
        swapped[one], swapped[other] = data.get(other, ""), data.get(one, "")
    return swapped


def _correct(request: HttpRequest, correction: Correction, form: VoidForm, heading: str) -> HttpResponse:
    table, step = correction.table, request.POST.get("step")
    tonight, onward = not table.session.ended, _onward(request, correction)
    context: dict[str, Any] = {"heading": heading, "cancel": onward, "correction": correction}
    if tonight:
        form.waive_reason()
    if correction.match:
        context["recorded"] = load_results(Match.live.filter(pk=correction.match.pk))[0]
    # The wrong winner is the usual slip, so tonight a swap goes straight to its preview.
    if step == "edit" or (step == "swap" and not (tonight and form.is_valid())):
        # Still being filled in, so nothing is missing yet.
        form.errors.clear()
    elif form.is_valid():
        stamp = stamp_of(request, reason=form.cleaned_data["reason"] or _TONIGHTS_REASON)
        with refusals_on(request, form):
            if isinstance(form, RetellForm):
                correction = context["correction"] = propose_correction(correction, form.retelling())
            context |= preview_context(
                form, lambda choice: rehearse(stamp, correction=correction, later_reigns=choice)
            )
            if step == "save":
                chosen = form.cleaned_data["later_reigns"] or None
                entry = correct_result(stamp, correction=correction, later_reigns=chosen)
                return done(request, entry, then=onward)
    page = "preview" if "changes" in context else "form"
    # Only a save can wait for the connection: there is no preview without it.
    return form_page(request, form, f"corrections/{page}.html", online_only=page == "form", **context)


def _onward(request: HttpRequest, correction: Correction) -> str:
    """Tonight's fixes lead back to the table, unless they began at the list of corrections."""
    session = correction.table.session
    from_the_list = correction.match is None or ("listed" in request.GET and visit_of(request).is_owner)
    if session.ended or from_the_list:
        return to(session.campaign, "corrections", session.number)
    return to(session.campaign, "table")
