"""Correcting old results: say what happened, see what it would change, save."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from league.actions.amending.corrections import at_gap, at_match, correct_result, rehearse
from league.assistant.corrections import propose_correction
from league.forms.corrections import RetellForm, VoidForm
from league.models import Campaign, Match, Round, Session
from league.records.amending.corrections import Correction, correction_journal, corrections_in
from league.records.history.night import load_night
from league.records.play.results import load_results
from league.records.play.table import load_table
from league.refusal import Refusal
from league.views.access import Role
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to, whole_number

# The preview has controls of its own for these, and carries the rest of the form hidden.
_ASKED_IN_PREVIEW = ("offered", "taken", "later_reigns")


@door(get=Role.OWNER)
def corrections(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    session = get_object_or_404(Session.live, campaign=campaign, number=number)
    lines, corrected = load_night(load_table(campaign, session)).results, corrections_in(session)
    rounds = [
        (
            round_,
            [
                (line, corrected.get(line.result.id))
                for line in lines
                if line.result.round_number == round_.number
            ],
        )
        for round_ in _rounds(session)
    ]
    context = {"session": session, "rounds": rounds, "journal": correction_journal(session)}
    return render(request, "corrections/session.html", context)


@door(get=Role.OWNER)
def amend(request: HttpRequest, campaign: Campaign, match_id: int) -> HttpResponse:
    return _retell(request, at_match(_standing(campaign, match_id)), "Amend a result")


@door(get=Role.OWNER)
def void(request: HttpRequest, campaign: Campaign, match_id: int) -> HttpResponse:
    return _correct(
        request, at_match(_standing(campaign, match_id)), VoidForm(posted(request)), "Void a result"
    )


@door(get=Role.OWNER)
def insert(request: HttpRequest, campaign: Campaign, number: int, round_number: int) -> HttpResponse:
    session = get_object_or_404(Session.live, campaign=campaign, number=number)
    if (round_ := next((r for r in _rounds(session) if r.number == round_number), None)) is None:
        raise Http404
    before = None
    if match_id := whole_number(request.GET.get("before")):
        before = get_object_or_404(Match.objects, session=session, round__number=round_number, pk=match_id)
    return _retell(request, at_gap(round_, before=before), "Insert a result")


def _rounds(session: Session) -> list[Round]:
    """Those that were played and, if the session ended early, the next one."""
    rounds = list(Round.live.filter(session=session, number__gt=Round.DRAFT).order_by("number"))
    if session.ended and len(rounds) < Session.ROUNDS:
        rounds.append(Round(session=session, number=len(rounds) + 1))
    return rounds


def _standing(campaign: Campaign, match_id: int) -> Match:
    match = get_object_or_404(Match.objects, campaign=campaign, pk=match_id)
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
    results = to(table.campaign, "corrections", table.session.number)
    context: dict[str, Any] = {"heading": heading, "cancel": results, "correction": correction}
    if correction.match:
        context["recorded"] = load_results(Match.live.filter(pk=correction.match.pk))[0]
    if step in ("swap", "edit"):
        # Still being filled in, so nothing is missing yet.
        form.errors.clear()
    elif form.is_valid():
        stamp, choice = (
            stamp_of(request, reason=form.cleaned_data["reason"]),
            form.cleaned_data["later_reigns"],
        )
        with refusals_on(request, form):
            if isinstance(form, RetellForm):
                correction = context["correction"] = propose_correction(correction, form.retelling())
            context["carried"] = list(_carried(form))
            kept = context["changes"] = context["kept"] = rehearse(stamp, correction=correction)
            if kept.conflicts:
                context["dropped"] = rehearse(stamp, correction=correction, later_reigns="drop")
                context["changes"] = context["dropped"] if choice == "drop" else kept
            if step == "save":
                entry = correct_result(stamp, correction=correction, later_reigns=choice or None)
                return done(request, entry, then=results)
    page = "preview" if "changes" in context else "form"
    return form_page(request, form, f"corrections/{page}.html", **context)


def _carried(form: VoidForm) -> Iterator[tuple[str, str]]:
    return (
        (name, form.data[name]) for name in form.fields if name in form.data and name not in _ASKED_IN_PREVIEW
    )
