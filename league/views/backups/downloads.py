from tempfile import SpooledTemporaryFile

from django.http import FileResponse
from django.utils import timezone
from django.utils.text import slugify

from league.exchange.archive.layout import SUFFIX
from league.exchange.archive.reading import MEGABYTE
from league.exchange.archive.writing import write_archive
from league.models import Campaign


def archive_response(campaign: Campaign | None) -> FileResponse:
    """Written in full before it is sent, so a slow phone holds no transaction open."""
    # Most archives stay in memory, and can still be downloaded from a server whose disk is full.
    file = SpooledTemporaryFile(16 * MEGABYTE)  # noqa: SIM115
    write_archive(file, campaign_id=campaign.pk if campaign else None)
    file.seek(0)
    stem = slugify(campaign.name, allow_unicode=True)[:60] if campaign else "all-campaigns"
    name = f"{stem or 'campaign'}-{timezone.localdate()}{SUFFIX}"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")
