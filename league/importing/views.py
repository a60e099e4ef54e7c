"""One page for importing anything. It finds out what it was handed, and passes it to that kind's own page."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import resolve, reverse

from league.backups.dropped import nights_dropped
from league.backups.forms import TOLD_ALREADY
from league.backups.identity import counterparts
from league.backups.reader import Archive
from league.backups.restore import campaigns_here, own_backup
from league.cards.card_sets.importing import import_card_set, plan_import
from league.cards.card_sets.reader import read_card_set
from league.cards.starter import lacks_starter_cards
from league.importing.forms import ImportForm
from league.importing.recognising import FileType, table_kinds
from league.models import Campaign
from league.phrases import counted, listed
from league.spreadsheets.views import KIND_LABELS
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.fields import Option
from league.web.responses import done, form_page, posted, refusals_on, to


@dataclass(frozen=True)
class Question:
    """A tap on one of the options sends the form again, with its key as `choice`."""

    heading: str
    text: str
    options: list[Option]


@campaign_view(get=Role.ORGANISER, lock=False)
def import_anything(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    question = None
    if form.is_valid():
        with refusals_on(request, form, lock=False):
            answer = _IMPORTERS[form.cleaned_data["type"]](request, campaign, form)
            if isinstance(answer, HttpResponse):
                return answer
            question = answer
            form.keep_file()
    return form_page(
        request,
        form,
        "importing/import.html",
        question=question,
        lacks_starter=not question and lacks_starter_cards(campaign),
        cancel=to(campaign, "settings"),
        online_only=True,
        tab="more",
    )


def _table(request: HttpRequest, campaign: Campaign, form: ImportForm) -> HttpResponse | Question:
    if (kind := request.POST.get("choice")) not in KIND_LABELS:
        kind, ranked = table_kinds(form.cleaned_data["data"])
        if kind is None:
            options = [Option(each, KIND_LABELS[each], each) for each in ranked]
            return Question("What is in it?", "Ringside cannot tell from its headings.", options)
        label = KIND_LABELS[kind].lower()
        messages.info(request, f"Read as {label}. If that is wrong, tap Back and choose what it holds.")
    return _hand_over(request, to(campaign, "spreadsheet", kind))


def _score_sheets(request: HttpRequest, campaign: Campaign, form: ImportForm) -> HttpResponse:
    request.FILES.setlist("chosen", form.uploads())
    return _hand_over(request, to(campaign, "sheets"), pasted=form.cleaned_data["rows"], ask="yes")


def _card_set(request: HttpRequest, campaign: Campaign, form: ImportForm) -> HttpResponse | Question:
    given = form.cleaned_data
    card_set = read_card_set(given["data"] if given["file"] else given["rows"].encode("utf-8-sig"))
    plan = plan_import(campaign, card_set)
    if request.POST.get("choice") != "cards" and (plan.new or plan.changes):
        changes = [f"adds {counted(len(plan.new), 'card')}"] if plan.new else []
        changes += [f"updates {counted(len(plan.changes), 'card')}"] if plan.changes else []
        options = [Option("cards", "Import it", None, f"It {listed(changes)}. One Undo takes it back")]
        return Question("This is a card set", f"It has {card_set.contents}.", options)
    imported = import_card_set(stamp_of(request), card_set)
    messages.success(request, imported.summary)
    return done(request, None, warnings=imported.warnings, then=to(campaign, "deck", "wrestlers"))


def _backup(request: HttpRequest, campaign: Campaign, form: ImportForm) -> HttpResponse | Question:
    if not visit_of(request).is_owner:
        return _own_backup(request, campaign, form)
    if (choice := request.POST.get("choice")) in ("replace", "copy"):
        return _hand_over(request, reverse("restore"), as_copies=choice, told=TOLD_ALREADY)
    file = form.cleaned_data["file"]
    archived = Archive(file, file.name).checked()
    if here := [one.name for one in counterparts(archived, campaigns_here()) if one]:
        options = [
            Option("replace", "Go back to it", None, f"Replaces {listed(here)}. A snapshot is saved first"),
            Option("copy", "Keep both", None, "The backup is added as a copy"),
        ]
    else:
        options = [Option("copy", "Restore it", None, "It is added beside your other campaigns")]
    holds = f"It holds {listed(one.name for one in archived)}. {nights_dropped(archived, campaigns_here())}"
    return Question("This is a backup", holds.strip(), options)


def _own_backup(request: HttpRequest, campaign: Campaign, form: ImportForm) -> HttpResponse | Question:
    """An organiser can only take their campaign back to a backup of its own."""
    if request.POST.get("choice") == "replace":
        return _hand_over(request, to(campaign, "campaign-restore"), told=TOLD_ALREADY)
    file = form.cleaned_data["file"]
    own = own_backup(campaign, Archive(file, file.name).checked(), source=file.name)
    option = Option("replace", "Go back to it", None, f"Replaces {campaign.name}. A snapshot is saved first")
    holds = f"It holds {own.name}. {nights_dropped([own], [campaign])}"
    return Question("This is a backup", holds.strip(), [option])


_IMPORTERS = {
    FileType.TABLE: _table,
    FileType.SCORE_SHEET: _score_sheets,
    FileType.CARD_SET: _card_set,
    FileType.BACKUP: _backup,
}


def _hand_over(request: HttpRequest, address: str, **fields: str) -> HttpResponse:
    """Answers as if the form, with these fields added, had been sent there.

    It passes by the middleware, so hand only the owner to a page that is not a `campaign_view`.
    """
    sent = request.POST.copy()
    for name, value in fields.items():
        sent[name] = value
    request.POST, request.path = sent, address  # type: ignore[assignment]
    route = resolve(address)
    response: HttpResponse = route.func(request, **route.kwargs)
    return response
