"""The scripts that every page loads, sent as one file, which packs far smaller than they do apart."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

from league.web.middleware import outside_one_moment

_FOLDER = Path(__file__).parent.parent / "static/scripts"
# In the order that they run.
SCRIPTS = (
    "web/page.js",
    "web/requests.js",
    "devices/sign_out.js",
    "web/refresh.js",
    "devices/outbox_store.js",
    "devices/outbox.js",
    "devices/outbox_lines.js",
    "devices/updates.js",
    "devices/live.js",
    "web/half_entered.js",
    "table/draft.js",
    "matches/card_lines.js",
    "matches/scorebook_preview.js",
    "matches/scorebook.js",
    "matches/scorebook_rounds.js",
    "matches/scorebook_events.js",
    "notes/writing.js",
    "score_sheets/unsent_night.js",
    "web/tile_search.js",
    "sharing/copy_and_download.js",
    "goals/choosing.js",
    "spreadsheets/pasted_table.js",
    "spreadsheets/kept_preview.js",
    "cards/card_form.js",
    "cards/sticker_picker.js",
    "assisted/real_dice.js",
    "assisted/rolling.js",
    "galaxy/bout.js",
)


@outside_one_moment
@login_not_required
@cache_control(public=True, max_age=settings.WHITENOISE_MAX_AGE)
def joined_scripts(request: HttpRequest) -> HttpResponse:
    """Pages ask for it by an address that changes whenever a static file does."""
    joined = b"\n".join((_FOLDER / name).read_bytes() for name in SCRIPTS)
    return HttpResponse(joined, content_type="text/javascript; charset=utf-8")
