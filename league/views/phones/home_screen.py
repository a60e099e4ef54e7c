from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse

from league.views.reading import outside_one_moment


@outside_one_moment
@login_not_required
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": "Ringside",
        "short_name": "Ringside",
        "description": "The record book at the table",
        "start_url": reverse("front"),
        # As "standalone", an iPhone would keep separate cookies and offer no way back from a download.
        "display": "minimal-ui",
        "background_color": "#1b1714",
        "theme_color": "#1b1714",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
