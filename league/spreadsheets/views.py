"""Importing a spreadsheet after a preview, and downloading one."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from league.cards.queries.decks import BELTS, DECKS
from league.cards.starter import lacks_starter_cards
from league.decoding import Undecodable
from league.models import Campaign
from league.refusal import AlreadyRecorded, Refusal
from league.spreadsheets.columns import KINDS
from league.spreadsheets.export import export_text, template_text
from league.spreadsheets.forms import SpreadsheetForm
from league.spreadsheets.importing import import_rows
from league.spreadsheets.preview import Preview, encodings_to_offer
from league.spreadsheets.questions import Unanswered
from league.spreadsheets.sheet import read_sheet
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import REFUSED, done, form_page, named_file, posted, refusals_on, to, whole_number

_NOT_DECKS = {"titles": "Title histories", "matches": "Matches"}
_LANDING = {"titles": "titles", "matches": "records"}
_LABELS = {kind: DECKS[kind].label if kind in DECKS else _NOT_DECKS[kind] for kind in KINDS}


@campaign_view(get=Role.OWNER)
def import_export(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "spreadsheets/menu.html", {"lacks_starter": lacks_starter_cards(campaign)})


@campaign_view(get=Role.OWNER, lock=False)
def spreadsheet(request: HttpRequest, campaign: Campaign, kind: str) -> HttpResponse:
    _check(kind)
    form = SpreadsheetForm(
        posted(request), request.FILES or None, kind=kind, title=request.GET.get("title", "")
    )
    if form.is_valid() and "amend" not in request.POST:
        with refusals_on(request, form, lock=False):
            return _preview_or_import(request, campaign, request.POST.get("kind", kind), form)
    return form_page(
        request,
        form,
        "spreadsheets/spreadsheet.html",
        heading="Spreadsheets",
        button="Preview",
        cancel=to(campaign, "import-export"),
        columns=template_text(kind).partition("\n")[0].split(","),
        belts=BELTS.unmerged(campaign),
        html=form.pasted_html() if form.is_bound else "",
        kind=kind,
        labels=_LABELS,
        tab="more",
    )


def _preview_or_import(
    request: HttpRequest, campaign: Campaign, kind: str, form: SpreadsheetForm
) -> HttpResponse:
    data, answers = form.cleaned_data["data"], form.answers()
    # Nothing is imported in a way that has not been previewed.
    looks_again = form.new_answers() or {"again", "edit", "take_back", "kind"} & request.POST.keys()
    confirmed = bool(form.cleaned_data["previewed"]) and not looks_again
    preview = Preview(editing=whole_number(request.POST.get("edit") or request.POST.get("row")))
    try:
        preview.sheet = read_sheet(data, kind, answers)
        preview.outcome = import_rows(stamp_of(request), preview.sheet, dry_run=not confirmed)
    except Unanswered as unanswered:
        preview.questions = unanswered.questions
    except Refusal as refusal:
        has_nothing_to_show = not (
            preview.sheet or form.cleaned_data["steps"] or isinstance(refusal, Undecodable)
        )
        if has_nothing_to_show or isinstance(refusal, AlreadyRecorded):
            raise
        preview.refusal = str(refusal)
    if confirmed and preview.outcome:
        messages.success(request, preview.outcome.summary)
        then = to(campaign, "deck", kind) if kind in DECKS else to(campaign, _LANDING[kind])
        return done(request, None, then=then)
    # What they confirm is the campaign as previewed, not as it was when they chose the file.
    campaign.refresh_from_db()
    visit_of(request).based_on = None
    context = {"preview": preview, "form": form, "kind": kind, "heading": "Preview", "tab": "more"}
    context |= {"encodings": encodings_to_offer(data, answers), "answers": answers}
    return render(request, "spreadsheets/preview.html", context, status=200 if preview.outcome else REFUSED)


@campaign_view(get=Role.OWNER)
def export(request: HttpRequest, campaign: Campaign, kind: str) -> HttpResponse:
    _check(kind)
    return _download(export_text(campaign, kind), f"{campaign.name[:60]} {kind}")


@campaign_view(get=Role.OWNER)
def template(request: HttpRequest, campaign: Campaign, kind: str) -> HttpResponse:
    _check(kind)
    return _download(template_text(kind), f"{kind} template")


def _check(kind: str) -> None:
    if kind not in KINDS:
        raise Http404


def _download(text: str, name: str) -> HttpResponse:
    # Without the byte order mark, Excel reads UTF-8 as Windows-1252.
    content = text.encode("utf-8-sig")
    return named_file(f"{slugify(name, allow_unicode=True)}.csv", content, "text/csv; charset=utf-8")
