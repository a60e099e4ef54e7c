"""The service worker, and the page that it shows in place of the browser's error."""

import json
from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse

import league
from league.views.reading import outside_one_moment

_STATIC = Path(league.__file__).parent / "static"
_ASSETS = [
    path.relative_to(_STATIC).as_posix()
    for pattern in (
        "icon.svg",
        "fonts/oswald.css",
        "fonts/*.woff2",
        "styles/ringside.css",
        "styles/night_sheet.css",
        "scripts/page.js",
        "scripts/night_sheet/*.js",
    )
    for path in sorted(_STATIC.glob(pattern))
]


@outside_one_moment
@login_not_required
def service_worker(request: HttpRequest) -> HttpResponse:
    """The static files' address changes with any of them, and a browser replaces a worker whose text has changed."""
    edition = {
        "name": settings.STATIC_URL,
        "offline": reverse("offline"),
        "assets": [static(name) for name in _ASSETS],
    }
    worker = json.dumps(static("scripts/service_worker.js"))
    script = f"self.edition = {json.dumps(edition)};\nimportScripts({worker});\n"
    return HttpResponse(script, content_type="text/javascript")


@outside_one_moment
@login_not_required
def out_of_reach(request: HttpRequest) -> HttpResponse:
    return render(request, "night_sheet/offline.html")
