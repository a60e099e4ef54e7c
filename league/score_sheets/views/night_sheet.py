"""The page that takes a whole night, its paper twin, and the service worker that keeps it."""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse

import league
from league.cards.queries.decks import PLOTS, STICKERS
from league.corrections.queries.account import NeedsPreview
from league.goals.queries.wording import wording
from league.journal.actions.entries import Stamp
from league.models import AdvancePromo, Campaign, GoalKind, Session
from league.notes.queries import load_call_outs
from league.score_sheets.queries import NextNight, load_next_night
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view
from league.web.middleware import outside_one_moment
from league.web.responses import REFUSED, to, whole_number

# Plain HTTP allows no service worker, so there the browser's own cache is all that can open the page offline.
_KEPT_BY_THE_BROWSER = f"private, max-age={60 * 24 * 60 * 60}"
_SIZES = range(Session.FEWEST_PLAYERS, Session.MOST_PLAYERS + 1)
_USUAL_SIZE = 4
# By number of players: a round has one match for each, and a small group has lines to spare.
_MATCH_LINES = {2: 3, 3: 4, 4: 4, 5: 5}
_NOTE_LINES = {2: 8, 3: 5, 4: 5, 5: 3}
# Each kind with its amount.
_USUAL_GOALS = {
    GoalKind.BELT: None,
    GoalKind.RICHEST: None,
    GoalKind.UNBEATEN: None,
    GoalKind.WINNING_RECORD: None,
    GoalKind.WINS: 4,
    GoalKind.STREAK: 3,
    GoalKind.EARNINGS: 50,
    GoalKind.TERRITORIES: 15,
}
_STATIC = Path(league.__file__).parent / "static"
# The static files that the service worker keeps.
_ASSET_PATTERNS = (
    "icon.svg",
    "fonts/oswald.css",
    "fonts/*.woff2",
    "styles/ringside.css",
    "styles/score_sheets/night_sheet.css",
    "scripts/web/page.js",
    "scripts/sharing/copy_and_download.js",
    "scripts/score_sheets/night_sheet/*.js",
)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def night_sheet(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if "Ringside-Forget" in request.headers:
        # An answer that may not be stored takes the place of the cached page.
        return HttpResponse(status=204)
    coming = load_next_night(campaign)
    waiting = AdvancePromo.live.filter(campaign=campaign, session=None)
    context = {
        "coming": coming,
        "known": _known(campaign, coming),
        "call_outs": load_call_outs(waiting, coming.catalogue),
    }
    response = render(request, "score_sheets/night_sheet/page.html", context)
    response["Cache-Control"] = _KEPT_BY_THE_BROWSER
    return response


def _known(campaign: Campaign, coming: NextNight) -> dict[str, Any]:
    """The names that the page offers, each with a word about it."""
    stickers = STICKERS.in_use(campaign)
    return {
        "results_only": campaign.results_only,
        "players": [[person.name, ""] for person in coming.people],
        "wrestlers": [[card.name, ""] for card in coming.catalogue.deck("wrestler")],
        "territories": [[card.name, "Territory"] for card in coming.catalogue.deck("territory")],
        "events": [[card.name, card.city] for card in coming.catalogue.deck("event")],
        "stickers": [[sticker.name, sticker.kind.title()] for sticker in stickers],
        "belts": [[belt.name, ""] for belt in coming.belts],
        "plots": [[plot.name, ""] for plot in PLOTS.in_use(campaign)],
        "goals": [[goal, ""] for goal in _goals(coming)],
    }


def _goals(coming: NextNight) -> list[str]:
    """Some that Ringside can judge."""
    belts = [wording(GoalKind.BELT, subject=belt.name) for belt in coming.belts]
    return [*(wording(kind, amount) for kind, amount in _USUAL_GOALS.items()), *belts]


@campaign_view(get=Role.PLAYER, post=Role.PLAYER, lock=False)
def send(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Previews the night, or with `save` stores it."""
    from league.score_sheets.night_sheet.sending import preview_night, save_night

    if request.method != "POST":
        return redirect(to(campaign, "night-sheet"))
    saving = "save" in request.POST
    text, keeps_later = request.POST.get("night", ""), request.POST.get("later") == "keep"
    stamp = Stamp(
        campaign, visit_of(request).author, keeps_later=keeps_later, previewed=request.POST.get("shown", "")
    )
    overtaken = False
    try:
        answer = save_night(stamp, text) if saving else preview_night(stamp, text)
    except NeedsPreview:
        answer, saving, overtaken = preview_night(stamp, text), False, True
    if answer.refusal:
        return JsonResponse({"refusal": answer.refusal, **asdict(answer.spot)}, status=REFUSED)
    if answer.questions:
        html = render_to_string("score_sheets/night_sheet/question.html", {"answer": answer}, request)
        return JsonResponse({"html": html, "saved": False})
    saved = not answer.changed if answer.earlier else saving
    context = {"answer": answer, "saved": saved, "overtaken": overtaken}
    html = render_to_string("score_sheets/night_sheet/answer.html", context, request)
    return JsonResponse({"html": html, "saved": saved})


@campaign_view()
def paper_sheet(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """A blank sheet to print, for as many players as asked or as played last time."""
    coming = load_next_night(campaign)
    wanted = (whole_number(request.GET.get("players")), len(coming.last_players), _USUAL_SIZE)
    size = next(size for size in wanted if size and size in _SIZES)
    context = {
        "coming": coming,
        "size": size,
        "sizes": _SIZES,
        "seats": range(size),
        "rounds": range(1, Session.ROUNDS + 1),
        "match_lines": range(_MATCH_LINES[size]),
        "note_lines": range(_NOTE_LINES[size]),
    }
    return render(request, "print/paper_sheet.html", context)


@outside_one_moment
@login_not_required
def service_worker(request: HttpRequest) -> HttpResponse:
    """The static files' address changes with any of them, and a browser replaces a worker whose text has changed."""
    edition = {
        "name": settings.STATIC_URL,
        "offline": reverse("offline"),
        "assets": [static(name) for name in _assets()],
    }
    worker = json.dumps(static("scripts/score_sheets/service_worker.js"))
    script = f"self.edition = {json.dumps(edition)};\nimportScripts({worker});\n"
    return HttpResponse(script, content_type="text/javascript")


@cache
def _assets() -> list[str]:
    paths = []
    for pattern in _ASSET_PATTERNS:
        paths += sorted(_STATIC.glob(pattern))
    return [path.relative_to(_STATIC).as_posix() for path in paths]


@outside_one_moment
@login_not_required
def out_of_reach(request: HttpRequest) -> HttpResponse:
    """What the service worker shows for any other page while the server cannot be reached."""
    return render(request, "score_sheets/night_sheet/offline.html")
