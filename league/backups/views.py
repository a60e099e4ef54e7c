"""Downloading and restoring.

The owner's restore can add a campaign, so it stands outside any one. An organiser's can only
replace their campaign with its own backup.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from league.backups.actions import note_backup
from league.backups.dropped import nights_dropped
from league.backups.forms import BackupFileForm, RestoreSnapshotForm, UploadBackupForm
from league.backups.layout import SUFFIX
from league.backups.reader import MEGABYTE, Archive
from league.backups.redaction import has_secrets_in_play
from league.backups.restore import (
    Restored,
    RestorePoint,
    campaigns_here,
    own_restore_points,
    restore,
    restore_only,
    restore_points,
)
from league.backups.writer import write_archive
from league.journal.queries.entries import journal_revision
from league.models import Campaign
from league.phrases import listed
from league.refusal import Refusal
from league.web.access import OWNER_NAME, Role, visit_of
from league.web.decorators import campaign_view
from league.web.fields import Form
from league.web.middleware import outside_one_moment
from league.web.responses import form_page, posted, to

_RECEIPT = "Ringside-Receipt"


@campaign_view(get=Role.ORGANISER)
@require_safe
def campaign_backups(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if visit_of(request).is_owner:
        points = [point for point in restore_points() if point.replaces == campaign]
    else:
        points = own_restore_points(campaign)
    return render(request, "backups/campaign.html", {"points": points})


@outside_one_moment
@campaign_view(get=Role.PLAYER, post=Role.PLAYER, lock=False)
def download_campaign(request: HttpRequest, campaign: Campaign) -> Any:
    """For players too, since the owner's device may be the very computer that keeps the records."""
    visit = visit_of(request)
    if request.method == "POST":
        return _received(request, [campaign], taken_by=visit.author)
    receipt = _receipt([campaign])
    response = _archive_response(campaign, with_secrets=visit.runs_campaign)
    if visit.runs_campaign or not has_secrets_in_play(campaign.pk):
        response[_RECEIPT] = receipt
    return response


@campaign_view(get=Role.ORGANISER, lock=False)
def upload_own(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = BackupFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        with _refused_on(form, "file"):
            arrivals = Archive(file, file.name).checked()
            form.check_told(nights_dropped(arrivals, [campaign]))
            return _done(request, restore_only(campaign, arrivals, source=file.name))
    return form_page(
        request,
        form,
        heading="Restore a backup",
        intro=f"This takes {campaign.name} back to one of its own backups. A snapshot is saved first.",
        button="Restore",
        cancel=to(campaign, "campaign-backups"),
        online_only=True,
        tab="more",
    )


@campaign_view(get=Role.ORGANISER, lock=False)
def own_snapshot(request: HttpRequest, campaign: Campaign, name: str) -> HttpResponse:
    points = {point.snapshot.name: point for point in own_restore_points(campaign)}
    if (point := points.get(name)) is None:
        raise Http404
    form = Form(posted(request))
    if form.is_valid():
        with _refused_on(form, None), point.snapshot.path.open("rb") as file:
            arrivals = Archive(file, "The snapshot").checked()
            return _done(request, restore_only(campaign, arrivals, source="The snapshot"))
    context = {"point": point, "cancel": to(campaign, "campaign-backups"), "online_only": True, "tab": "more"}
    return form_page(request, form, "backups/snapshot.html", dropped=_dropped_by(point), **context)


@require_safe
def backups(request: HttpRequest) -> HttpResponse:
    """Every campaign's backups, and the snapshots of campaigns that are no longer here."""
    points = [point for point in restore_points() if point.replaces is None]
    context = {"points": points, "campaigns": Campaign.real.order_by("-id")}
    return render(request, "backups/all.html", context)


@outside_one_moment
def download_all(request: HttpRequest) -> Any:
    campaigns = campaigns_here()
    if request.method == "POST":
        return _received(request, campaigns, taken_by=OWNER_NAME)
    receipt = _receipt(campaigns)
    response = _archive_response(None, with_secrets=True)
    response[_RECEIPT] = receipt
    return response


def upload(request: HttpRequest) -> HttpResponse:
    form = UploadBackupForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        with _refused_on(form, "file"):
            arrivals = Archive(file, file.name).checked()
            as_copies = form.cleaned_data["as_copies"]
            form.check_told("" if as_copies else nights_dropped(arrivals, campaigns_here()))
            return _done(request, restore(arrivals, source=file.name, as_copies=as_copies))
    return form_page(
        request,
        form,
        heading="Restore a backup",
        intro="The whole file is checked first. Campaigns that are not in it stay as they are.",
        button="Restore",
        cancel=reverse("backups"),
    )


def snapshot(request: HttpRequest, name: str, number: int) -> HttpResponse:
    """Restores one campaign from a snapshot. `number` is the id that it has there."""
    points = {(point.snapshot.name, point.archived.id): point for point in restore_points()}
    if (point := points.get((name, number))) is None:
        raise Http404
    form = RestoreSnapshotForm(posted(request), replaces=point.replaces)
    if form.is_valid():
        # The page named nothing that it would replace.
        as_copies = form.cleaned_data.get("as_copies", True)
        with _refused_on(form, None), point.snapshot.path.open("rb") as file:
            arrivals = [one for one in Archive(file, "The snapshot").checked() if one.id == number]
            return _done(request, restore(arrivals, source="The snapshot", as_copies=as_copies))
    cancel = to(point.replaces, "campaign-backups") if point.replaces else reverse("backups")
    return form_page(
        request, form, "backups/snapshot.html", point=point, dropped=_dropped_by(point), cancel=cancel
    )


def _dropped_by(point: RestorePoint) -> str:
    """Blank for a damaged snapshot too, which is refused when it is restored."""
    if point.replaces:
        with suppress(Refusal), point.snapshot.path.open("rb") as file:
            arrivals = [one for one in Archive(file, "The snapshot").checked() if one.id == point.archived.id]
            return nights_dropped(arrivals, [point.replaces])
    return ""


def _archive_response(campaign: Campaign | None, *, with_secrets: bool) -> FileResponse:
    """Written in full before it is sent, so a slow phone holds no transaction open."""
    # Most archives stay in memory, and can still be downloaded from a server whose disk is full.
    file = SpooledTemporaryFile(16 * MEGABYTE)  # noqa: SIM115
    write_archive(file, campaign_id=campaign.pk if campaign else None, with_secrets=with_secrets)
    file.seek(0)
    stem = slugify(campaign.name, allow_unicode=True)[:60] if campaign else "all-campaigns"
    name = f"{stem or 'campaign'}-{timezone.localdate()}{SUFFIX}"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")


def _receipt(campaigns: Iterable[Campaign]) -> str:
    """The page sends it back once it has the whole file, since a download can be cut.

    Make it before the archive, so that it claims nothing that was saved meanwhile.
    """
    revisions = {campaign.pk: journal_revision(campaign) for campaign in campaigns}
    return signing.dumps(revisions, salt=_RECEIPT, compress=True)


def _received(request: HttpRequest, campaigns: Iterable[Campaign], *, taken_by: str) -> HttpResponse:
    try:
        revisions = signing.loads(request.headers.get(_RECEIPT, ""), salt=_RECEIPT)
    except signing.BadSignature:
        return HttpResponse(status=400)
    for campaign in campaigns:
        if str(campaign.pk) in revisions:
            note_backup(campaign, revisions[str(campaign.pk)], taken_by=taken_by)
    return HttpResponse(status=204)


@contextmanager
def _refused_on(form: Form, field: str | None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, f"{refusal} Nothing was changed.")


def _done(request: HttpRequest, restored: Restored) -> HttpResponse:
    saved = " What it replaced is among the snapshots, under Backups." if restored.saved else ""
    messages.success(request, f"Restored {listed(map(str, restored.campaigns))}.{saved}")
    if len(restored.campaigns) == 1:
        return redirect(to(restored.campaigns[0], "home"))
    return redirect("campaigns")
