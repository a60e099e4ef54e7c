"""Importing a spreadsheet after a preview, and downloading one."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from league.cards.queries.decks import BELTS, DECKS
from league.cards.starter import lacks_starter_cards
from league.models import Campaign
from league.spreadsheets.columns import KINDS
from league.spreadsheets.export import export_text, template_text
from league.spreadsheets.forms import SpreadsheetForm, chosen_columns, column_chooser
from league.spreadsheets.importing import import_file
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, named_file, posted, refusals_on, to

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
    context: dict[str, Any] = {"kind": kind, "labels": _LABELS, "tab": "more"}
    if form.is_valid() and "amend" not in request.POST:
        data, title = form.cleaned_data["data"], form.cleaned_data.get("title")
        choices, changed = chosen_columns(request.POST, data, kind)
        # Nothing is imported in a way that has not been previewed.
        confirmed = bool(form.cleaned_data["previewed"]) and not changed and "again" not in request.POST
        replace = context["replace"] = "replace" in request.POST or request.POST.get("again") == "replacing"
        with refusals_on(request, form, lock=False):
            outcome = import_file(
                stamp_of(request),
                kind,
                data,
                title=title,
                dry_run=not confirmed,
                choices=choices,
                replace=replace,
            )
            if confirmed:
                messages.success(request, outcome.summary)
                then = to(campaign, "deck", kind) if kind in DECKS else to(campaign, _LANDING[kind])
                return done(request, None, then=then)
        context["chooser"] = column_chooser(data, kind, choices)
        pasted = form.data.get("rows", "").strip() and form.data["rows"]
        if not form.errors:
            # What they confirm is the campaign as previewed, not as it was when they chose the file.
            visit_of(request).based_on = None
            context |= {"outcome": outcome, "title": title, "previewed": form.packed(), "pasted": pasted}
            return render(request, "spreadsheets/preview.html", context | {"heading": "Preview"})
        if context["chooser"] and not pasted:
            context["kept"] = form.packed()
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
        **context,
    )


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
