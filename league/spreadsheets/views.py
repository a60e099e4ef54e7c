"""Importing a spreadsheet after a preview, and downloading one."""

import json
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from league.cards.queries.decks import BELTS, DECKS
from league.corrections.queries.account import NeedsPreview
from league.decoding import Undecodable
from league.journal.actions.entries import check_stamp
from league.models import Campaign
from league.refusal import AlreadyRecorded, Refusal
from league.spreadsheets.columns import COLUMNS, KINDS, label_of
from league.spreadsheets.csv_text import FOR_EXCEL
from league.spreadsheets.export import export_text, template_columns, template_text
from league.spreadsheets.forms import SpreadsheetForm
from league.spreadsheets.importing import import_rows
from league.spreadsheets.newcomers import Outcome
from league.spreadsheets.preview import answers_for_all, encodings_to_offer
from league.spreadsheets.questions import Unanswered
from league.spreadsheets.sheet import Sheet, read_sheet
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import REFUSED, done, form_page, named_file, posted, refusals_on, to, whole_number

_NOT_DECKS = {"titles": "Title histories", "matches": "Matches"}
_LANDING = {"titles": "titles", "matches": "records"}
KIND_LABELS = {kind: DECKS[kind].label if kind in DECKS else _NOT_DECKS[kind] for kind in KINDS}


@campaign_view(get=Role.ORGANISER, lock=False)
def spreadsheet(request: HttpRequest, campaign: Campaign, kind: str) -> HttpResponse:
    # A preview may find that its file is of another kind.
    _check(kind := request.POST.get("kind", kind))
    form = SpreadsheetForm(
        posted(request), request.FILES or None, kind=kind, title=request.GET.get("title", "")
    )
    if form.is_valid() and "amend" not in request.POST:
        with refusals_on(request, form, lock=False):
            return _preview_or_import(request, kind, form)
    return form_page(
        request,
        form,
        "spreadsheets/spreadsheet.html",
        heading="Spreadsheets",
        button="Preview",
        cancel=to(campaign, "import-export"),
        columns=template_columns(kind),
        belts=BELTS.unmerged(campaign),
        html=form.pasted_html() if form.is_bound else "",
        kind=kind,
        labels=KIND_LABELS,
        tab="more",
    )


def _preview_or_import(request: HttpRequest, kind: str, form: SpreadsheetForm) -> HttpResponse:
    visit, data, answers = visit_of(request), form.cleaned_data["data"], form.answers()
    sheet, outcome, questions = None, None, []
    confirmed = form.is_confirmed()
    context: dict[str, Any] = {"form": form, "kind": kind, "heading": "Preview", "tab": "more"}
    try:
        sheet = read_sheet(data, kind, answers)
        outcome, confirmed = _as_previewed(request, sheet) if confirmed else (_preview(request, sheet), False)
    except Unanswered as unanswered:
        questions = list(unanswered.questions)
    except Refusal as refusal:
        can_go_on = sheet or form.cleaned_data["steps"] or isinstance(refusal, Undecodable)
        if isinstance(refusal, AlreadyRecorded) or not can_go_on:
            raise
        context["refusal"] = refusal
    if outcome and confirmed:
        messages.success(request, outcome.summary)
        landing = ("deck", kind) if kind in DECKS else (_LANDING[kind],)
        return done(request, None, then=to(visit.campaign, *landing))
    # What they confirm is the campaign as previewed, not as it was when they chose the file.
    visit.campaign.refresh_from_db()
    visit.based_on = None
    editing = whole_number(request.POST.get("edit") or request.POST.get("row"))
    context |= {"sheet": sheet, "outcome": outcome, "questions": questions, "answers": answers}
    context["editing"] = sheet and next((row for row in sheet.rows if row.number == editing), None)
    is_undated = kind == "titles" and sheet and "date" not in sheet.layout.places
    context["may_run_backwards"] = kind == "matches" or is_undated
    context["steps"] = json.dumps(form.cleaned_data["steps"])
    context["for_all"] = answers_for_all(questions)
    context["encodings"] = encodings_to_offer(data, answers.get("encoding", ""))
    context["fields"] = {column: label_of(column) for column in COLUMNS[kind]}
    return render(request, "spreadsheets/preview.html", context, status=200 if outcome else REFUSED)


def _preview(request: HttpRequest, sheet: Sheet) -> Outcome:
    return import_rows(stamp_of(request), sheet, dry_run=True)


def _as_previewed(request: HttpRequest, sheet: Sheet) -> tuple[Outcome, bool]:
    """Imports it, or else previews it again if it would no longer do what was shown."""
    visit = visit_of(request)
    if visit.based_on not in (None, visit.campaign.revision):
        check_stamp(stamp_of(request))
        visit.based_on = None
        outcome = _preview(request, sheet)
        if outcome.digest != request.POST.get("outcome"):
            messages.warning(
                request, "The campaign has changed, so nothing was saved. Check this new preview."
            )
            return outcome, False
    try:
        return import_rows(stamp_of(request), sheet, dry_run=False), True
    except NeedsPreview:
        messages.warning(request, "Nothing is saved yet. Check what this does to your records.")
        return _preview(request, sheet), False


@campaign_view(get=Role.ORGANISER)
def export(request: HttpRequest, campaign: Campaign, kind: str) -> HttpResponse:
    _check(kind)
    return _download(export_text(campaign, kind), f"{campaign.name[:60]} {kind}")


@campaign_view(get=Role.ORGANISER)
def template(request: HttpRequest, campaign: Campaign, kind: str) -> HttpResponse:
    _check(kind)
    return _download(template_text(kind), f"{kind} template")


def _check(kind: str) -> None:
    if kind not in KINDS:
        raise Http404


def _download(text: str, name: str) -> HttpResponse:
    content = text.encode(FOR_EXCEL)
    return named_file(f"{slugify(name, allow_unicode=True)}.csv", content, "text/csv; charset=utf-8")
